"""Marks a class in parallel. Each mark goes into the journal as soon as it is known."""

import hashlib
import json
import queue
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from outfox import __version__
from outfox.classroom import checking, programs
from outfox.classroom.copies import is_near_copy
from outfox.classroom.handin import Handin
from outfox.classroom.journal import Journal
from outfox.classroom.marks import Mark, Marking
from outfox.classroom.sandbox import Sandbox
from outfox.classroom.submissions import Submission
from outfox.classroom.uploads import Upload
from outfox.errors import InputError
from outfox.runner import process

_GLANCE = 0.2  # seconds; Windows lets Ctrl-C through only between waits


class _Task(NamedTuple):
    submission: Submission
    handin: Handin
    key: str


def mark_class(
    exercise: str,
    submissions: Sequence[Submission],
    journal: Journal,
    sandbox: Sandbox,
    jobs: int,
    on_mark: Callable[[Mark, bool], None],
) -> list[Mark]:
    """A mark for each submission. `on_mark` also hears whether it came from an earlier run."""
    marks: dict[str, Mark] = {}

    def add(submission: Submission, marking: Marking, is_old: bool = False) -> None:
        mark = Mark(submission.label, submission.student, submission.late, marking)
        marks[mark.label] = mark
        on_mark(mark, is_old)

    def finish(task: _Task, marking: Marking) -> None:
        if not marking.fault:
            journal.keep(task.key, task.submission.label, marking)
        add(task.submission, replace(marking, notes=task.handin.notes))

    def unmarked() -> Iterator[_Task]:
        for submission in submissions:
            handin = _found(exercise, submission.files)
            if isinstance(handin, Marking):
                add(submission, handin)
            elif old := journal.finished(key := _key(submission.label, handin)):
                add(submission, replace(old, notes=handin.notes), is_old=True)
            else:
                yield _Task(submission, handin, key)

    def hurried(task: _Task) -> Marking:
        return _marked(exercise, task.handin, sandbox, process.PATIENCE)

    # Only the clock can make a mark depend on the machine, so what it stopped gets a quiet turn.
    timed_out = []
    for task, marking in _in_parallel(hurried, unmarked(), jobs):
        if marking.result.timed_out:
            timed_out.append(task)
        else:
            finish(task, marking)
    for task in timed_out:
        finish(task, _marked(exercise, task.handin, sandbox, checking.PATIENCE))
    return [marks[submission.label] for submission in submissions]


def mark_alone(exercise: str, files: Sequence[Upload], sandbox: Sandbox) -> Marking:
    handin = _found(exercise, files)
    if isinstance(handin, Marking):
        return handin
    marking = _marked(exercise, handin, sandbox, checking.PATIENCE)
    if marking.result.timed_out:
        marking = _marked(exercise, handin, sandbox, checking.PATIENCE)
    return replace(marking, notes=handin.notes)


def _found(exercise: str, files: Sequence[Upload]) -> Handin | Marking:
    try:
        return programs.chosen(exercise, files)
    except InputError as problem:
        return Marking(checking.unchecked(exercise, str(problem)), "")


def _marked(exercise: str, handin: Handin, sandbox: Sandbox, patience: float) -> Marking:
    try:
        result = checking.check(exercise, handin, sandbox, patience)
        copied = is_near_copy(exercise, handin.whole_text)
    except Exception as error:
        fault = f"Not marked: something went wrong inside outfox, not in this program. {error!r}"
        return Marking(checking.unchecked(exercise, fault), "", handin.name, fault=fault)
    return Marking(result, sandbox.protection, handin.name, copied)


def _key(student: str, handin: Handin) -> str:
    """A finished mark stands for as long as the program and outfox are the same."""
    facts = [__version__, student, handin.name, handin.text, sorted(handin.helpers.items())]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()


def _in_parallel(
    work: Callable[[_Task], Marking], tasks: Iterable[_Task], jobs: int
) -> Iterator[tuple[_Task, Marking]]:
    """Results as they finish, with only `jobs` programs in memory at a time.

    These threads only wait for child processes. Unlike a pool's they do not hold up Ctrl-C, and
    each child dies with this process.
    """
    finished: queue.SimpleQueue[tuple[_Task, Marking]] = queue.SimpleQueue()

    def next_finished() -> tuple[_Task, Marking]:
        while True:
            with suppress(queue.Empty):
                return finished.get(timeout=_GLANCE)

    running = 0
    for task in tasks:
        if running == jobs:
            yield next_finished()
            running -= 1
        threading.Thread(target=lambda t=task: finished.put((t, work(t))), daemon=True).start()
        running += 1
    for _ in range(running):
        yield next_finished()
