"""Runs beside the student's code, or the teacher's answer: makes the calls and types the lines."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from outfox.exercises.authored.reports import MOST_PRINTED, Request, Trial, Tried, Uses
from outfox.exercises.authored.starting import guarded, loadable
from outfox.exercises.calls import calling, values
from outfox.exercises.calls.outcome import Outcome
from outfox.exercises.reports import Loading
from outfox.exercises.student_code import OutOfInput, StudentCode
from outfox.runner.connection import Link
from outfox.runner.guard import halts
from outfox.runner.program import Program

_MOST_PAUSES = 50
_MOST_REPORTED = 2_000_000  # characters of one trial: far more than any check expects
_SHARE_IF_LARGE = 40  # of the turns, so that a slow method is given up on quickly
_TOO_MUCH = (halts.Endless, RecursionError, MemoryError)
_LONG_AGO = 1_000_000_000  # seconds after 1970


def run(program: Program, request: Request, link: Link) -> None:
    link.restart_watchdog()
    data = _Data(program, request.data)
    data.restore()
    if request.bans:
        from outfox.exercises.authored.forbidden import uses

        link.send(Uses(uses(program, request.bans, request.data)))
    for_calls, problem = loadable(program, request, link)
    link.send(Loading(problem=problem))
    if problem:
        return
    numbered = enumerate(request.trials)
    for is_call, trials in groupby(numbered, lambda pair: bool(pair[1].call)):
        with guarded(for_calls if is_call else program, request, link) as student:
            for number, trial in trials:
                data.restore()
                student.guard.turns = request.turns
                link.send(replace(_tried(student, trial, data, link), subject=str(number)))
    with guarded(program, request, link) as student:
        student.send_notes()


class _Data:
    """The exercise's files, which every call finds as they were handed out."""

    def __init__(self, program: Program, texts: Mapping[str, str]) -> None:
        folder = Path(program.folder or ".")
        self._files = {folder / name: text.encode() for name, text in texts.items()}
        self._stamps: dict[Path, tuple[float, int]] = {}

    def restore(self) -> None:
        for path, content in self._files.items():
            if path not in self._stamps or self._stamps[path] != _stamp(path):
                with suppress(OSError):  # the program has put a folder in its place
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
                    os.utime(path, (_LONG_AGO, _LONG_AGO))  # so that the quickest change shows
                self._stamps[path] = _stamp(path)


def _stamp(path: Path) -> tuple[float, int]:
    try:
        status = path.stat()
    except OSError:
        return 0, -1
    return status.st_mtime, status.st_size


def _tried(student: StudentCode, trial: Trial, data: _Data, link: Link) -> Tried:
    if trial.call:
        student.load(student.stop)
        if missing := student.missing(trial.call):
            return Tried(missing=missing)
        data.restore()
    return _calls(student, trial, data) if trial.typed is None else _dialog(student, trial, link)


def _calls(student: StudentCode, trial: Trial, data: _Data) -> Tried:
    outcomes: list[Outcome | None] = []
    error, room = None, _MOST_REPORTED
    kept = MOST_PRINTED if trial.keeps_printing else 200
    first_large = len(trial.arguments) - trial.large
    for number, arguments in enumerate(trial.arguments):
        if number == first_large:
            student.guard.turns //= _SHARE_IF_LARGE
        case = values.arguments_in(arguments) or []
        done, raised = calling.call_each(student, trial.call, [case], kept)
        data.restore()
        if number >= first_large and isinstance(raised, _TOO_MUCH):
            return Tried(outcomes, is_cut_short=True)
        outcomes += done or [None]
        was_stopped = isinstance(raised, halts.Halt | MemoryError)
        if raised and (was_stopped or not trial.goes_on):
            is_waiting = isinstance(raised, OutOfInput)
            error = student.explained(raised)
            return Tried(outcomes, error, was_stopped=was_stopped, is_waiting=is_waiting)
        if raised and not error:
            error = student.explained(raised)
        if (room := room - sum(len(text) for outcome in done for text in outcome)) < 0:
            break
    return Tried(outcomes, error)


def _dialog(student: StudentCode, trial: Trial, link: Link) -> Tried:
    from outfox.exercises.dialog.keyboard import Dialog, Keyboard

    lines, outcomes = list(trial.typed or ()), []
    most = len(lines) + _MOST_PAUSES

    def start() -> None:
        if trial.call:
            arguments = values.arguments_in(trial.arguments[0]) or []
            outcomes.append(calling.outcome_of(student.variables[trial.call], arguments))
        else:
            student.start("__main__")

    def typist(dialog: Dialog) -> str | None:
        """A pause such as "Press Enter" gets no line that is meant for a question."""
        if dialog.questions[-1].is_pause and lines[:1] != [""] and len(dialog.typed) < most:
            return ""
        return lines.pop(0) if lines else None

    dialog = Keyboard(student, link, start, kept=_MOST_REPORTED).run(typist)
    return Tried(
        outcomes or [Outcome()],
        student.explained(dialog.error) if dialog.error else None,
        was_stopped=dialog.ran_away,
        typed=dialog.typed,
        screens=dialog.screens,
        is_waiting=not dialog.is_over,
    )
