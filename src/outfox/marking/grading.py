"""Marks each submission. A mark goes into the journal as soon as it is known."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from outfox import __version__
from outfox.errors import InputError
from outfox.exercises import judging
from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure, Undecided
from outfox.exercises.results import Result
from outfox.exercises.student_files import StudentFiles
from outfox.marking.journal import Journal, digest_of
from outfox.marking.marks import Marking
from outfox.marking.runner import Programs, Runner
from outfox.marking.similarity.near_copy import is_near_copy
from outfox.marking.submissions import find_program
from outfox.marking.submissions.archives import Upload

OnProgress = Callable[[int, int], None]  # hears how many are marked, and of how many


class Marked(NamedTuple):
    markings: dict[str, Marking]  # by label
    resumed: int  # how many of them an earlier run had finished


def mark_each(
    exercise: Exercise,
    labels: Sequence[str],
    program_of: Callable[[str], StudentFiles | Marking],
    journal: Journal,
    runner: Runner,
    on_progress: OnProgress,
) -> Marked:
    markings: dict[str, Marking] = {}
    running: dict[str, StudentFiles] = {}
    resumed = 0

    def add(label: str, marking: Marking) -> None:
        markings[label] = marking
        on_progress(len(markings), len(labels))

    def unmarked() -> Programs:
        nonlocal resumed
        for label in labels:
            work = program_of(label)
            if isinstance(work, Marking):
                add(label, work)
            elif finished := journal.finished(key_of(exercise, label, work)):
                resumed += 1
                add(label, replace(finished, notes=tuple(work.notes)))
            else:
                running[label] = work
                yield label, work

    on_progress(0, len(labels))
    for label, result in runner.check_all(exercise, unmarked()):
        work = running.pop(label)
        marking = _marking(exercise, work, result, runner)
        if is_final(result):
            journal.keep(key_of(exercise, label, work), label, marking)
        add(label, marking)
    return Marked(markings, resumed)


def is_final(result: Result) -> bool:
    """If not, another run may do better."""
    return not (result.has_our_fault or result.timed_out)


def mark_alone(exercise: Exercise, files: Sequence[Upload], runner: Runner) -> Marking:
    work = program_in(exercise, files)
    if isinstance(work, Marking):
        return work
    [(_, result)] = runner.check_all(exercise, [("", work)])
    return _marking(exercise, work, result, runner)


def no_points(exercise: Exercise, reason: str) -> Marking:
    """For a student who has no program that can be run."""
    return Marking(judging.not_run(exercise, Failure(happened=reason)), "")


def program_in(exercise: Exercise, files: Sequence[Upload]) -> StudentFiles | Marking:
    try:
        return find_program.chosen(exercise, files)
    except InputError as problem:
        return no_points(exercise, str(problem))
    except Undecided as unreadable:
        return Marking(judging.undecided(exercise, unreadable.failure), "")


def renewed(exercise: Exercise, marking: Marking) -> Marking:
    """A marking that came from no program gets today's checks and points. Any other stands."""
    runs = marking.result.checks[0]
    if marking.file or not runs.failure:
        return marking
    result = judging.undecided if runs.status == "undecided" else judging.not_run
    return replace(marking, result=result(exercise, runs.failure))


def _marking(exercise: Exercise, work: StudentFiles, result: Result, runner: Runner) -> Marking:
    is_copied = is_near_copy(exercise, work.whole_text)
    return Marking(result, runner.protection, work.name, is_copied, tuple(work.notes))


def key_of(exercise: Exercise, student: str, work: StudentFiles) -> str:
    """A finished mark stands for as long as the program, the exercise and outfox are the same."""
    files = [work.name, work.text, sorted(work.helpers.items()), sorted(work.data.items())]
    return digest_of([__version__, exercise.fingerprint, student, *files])
