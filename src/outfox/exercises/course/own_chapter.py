"""Adds a teacher's chapter to the course, once its solutions have won all of its worlds."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from outfox.errors import InputError
from outfox.exercises.course import chapter_file
from outfox.exercises.course.building import built
from outfox.exercises.course.chapter_file import Entry
from outfox.exercises.course.judges import Proofs
from outfox.exercises.exercise import Exercise
from outfox.exercises.student_files import StudentFiles
from outfox.exercises.teachers_computer import TeachersComputer
from outfox.robot.lessons.catalogue import OURS
from outfox.robot.lessons.course import Course
from outfox.robot.lessons.lesson import FIRST_LINE, Lesson
from outfox.robot.proof.tally import Proof
from outfox.runner.robot.lesson_program import sections_of
from outfox.wording import shortened

_NO_SOLUTION = (
    "This lesson needs a solution, which students never see: solution = '''def {id}(): ...'''"
)
_LOSES = "The solution of {id} loses the world {map}. {why}"
_UNPROVED = "The solution of {id} cannot be proved. {why}"
_STARTER_WINS = "The starter of {id} wins every world already, so it leaves nothing to do."
_NOT_A_COPY = "This file has the name of the students' copy, which holds no solution. Rename it."
_CLASH = (
    "Another solution has a different function called {name}(). The lessons share one file, in "
    "which Python keeps only the last, so give this one another name."
)


def added(
    exercise: Exercise, path: Path, computer: TeachersComputer | None
) -> tuple[Exercise, str]:
    """After the exercise's parts. Also gives the text of the students' copy.

    With no `computer`, the file is such a copy, so it is not proved.
    """
    ours = OURS.up_to(max(exercise.parts, default=0))
    chapter = chapter_file.read(path, ours.ids)
    course = ours.with_chapter(chapter.title, [entry.fields for entry in chapter.entries])
    if computer:
        own = dict(zip(course.lessons[len(ours.lessons) :], chapter.entries, strict=True))
        _prove_solutions(course, own, computer)
        _refuse_winning_starters(course, own, computer)
    elif solved := [entry for entry in chapter.entries if entry.solution]:
        raise solved[0].table.error("solution", _NOT_A_COPY)
    whole = built(course)
    digest = hashlib.sha256("\n".join(chapter.file.lines).encode()).hexdigest()
    return replace(
        whole,
        parts={**exercise.parts, len(course.titles): chapter.title},
        left_out=exercise.left_out.intersection(ours.ids),
        settings={**whole.settings, "chapter": digest},
    ), chapter.students_copy


def _prove_solutions(course: Course, own: dict[Lesson, Entry], computer: TeachersComputer) -> None:
    """They are one program, as a student's are. Each stays on its lines, which advice may name."""
    lines, functions = [FIRST_LINE], dict[str | None, list[tuple[int, str]]]()
    for lesson, (_, solution, table) in own.items():
        if not solution:
            raise table.error("solution", _NO_SOLUTION.format(id=lesson.id))
        for section in sections_of(solution)[1:]:
            if functions.setdefault(section.name, section.code) != section.code:
                raise table.error("solution", _CLASH.format(name=section.name))
        start = table.line_of("solution") or table.first_line
        start += (
            table.lines[start - 1].rstrip().endswith(("'''", '"""'))
        )  # TOML drops that line end
        lines += [""] * (start - 1 - len(lines)) + solution.split("\n")
    for lesson, proof in _proofs(course, list(own), lines, computer).items():
        if not proof.proved:
            raise _loss(lesson, own[lesson], proof, lines)


def _loss(lesson: Lesson, entry: Entry, proof: Proof, lines: list[str]) -> InputError:
    table, run = entry.table, proof.smallest
    if not run:
        return table.error("solution", _UNPROVED.format(id=lesson.id, why=" ".join(proof.summary)))
    cause = _LOSES.format(id=lesson.id, map=shortened(run.level.map), why=run.advice)
    line = run.line_to_blame
    if line and line <= min(len(lines), len(table.lines)):
        code = lines[line - 1].strip()
        if code and code in table.lines[line - 1]:  # it is not, in a solution written with \n
            return InputError(cause, table.name, line)
    return table.error("solution", cause)


def _refuse_winning_starters(
    course: Course, own: dict[Lesson, Entry], computer: TeachersComputer
) -> None:
    if given := [lesson for lesson, entry in own.items() if "starter" in entry.fields]:
        lines = [FIRST_LINE, *(lesson.starter for lesson in own)]
        for lesson, proof in _proofs(course, given, lines, computer).items():
            if proof.proved:
                raise own[lesson].table.error("starter", _STARTER_WINS.format(id=lesson.id))


def _proofs(
    course: Course, lessons: list[Lesson], lines: Sequence[str], computer: TeachersComputer
) -> dict[Lesson, Proof]:
    files = StudentFiles("course.py", "\n".join([*lines, ""]))
    with computer.started(files, 0) as (program, connect):
        proofs = Proofs(program, course, lessons, connect).by_lesson
    return {lesson: proofs[lesson.id] for lesson in lessons}
