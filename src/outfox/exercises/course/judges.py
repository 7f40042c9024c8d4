"""Judges each lesson by its proof, and shows the smallest world that was lost."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.robot.failures import ending_of, never_started, watchable
from outfox.robot import visibility
from outfox.robot.lessons.course import Course
from outfox.robot.lessons.lesson import Lesson
from outfox.robot.proof.challenge import Challenge
from outfox.robot.proof.tally import Proof
from outfox.robot.rules import Ending
from outfox.robot.runs import Run
from outfox.runner.connection import Connect
from outfox.runner.program import Program
from outfox.runner.robot.lesson_program import for_lesson, is_started
from outfox.runner.robot.referee import Referee


class Proofs:
    """A proof for each lesson. One process plays them all, unless a function is broken."""

    def __init__(
        self, program: Program, course: Course, lessons: list[Lesson], connect: Connect
    ) -> None:
        self.program = program
        self.by_lesson: dict[str, Proof] = {}
        self.timed_out = False
        self._lessons = lessons
        batches: dict[Program, dict[str, Challenge]] = {}
        for lesson in lessons:
            to_run, challenge = for_lesson(program, lesson, course)
            batches.setdefault(to_run, {})[lesson.id] = challenge
        for to_run, challenges in batches.items():
            referee = Referee(to_run, connect)
            proofs = referee.prove_all(list(challenges.values()))
            self.by_lesson |= dict(zip(challenges, proofs, strict=True))
            self.timed_out |= referee.timed_out

    def require_loaded(self) -> None:
        runs = [proof.smallest for proof in self.by_lesson.values()]
        if len(runs) > 1 and (run := never_started(runs)):
            raise Wrong(ending_of(run, self.program))

    @cached_property
    def untried(self) -> list[Lesson]:
        runs = {lesson: self.by_lesson[lesson.id].smallest for lesson in self._lessons}
        return [
            each for each, run in runs.items() if run and not _is_tried(each, run, self.program)
        ]

    def notes(self) -> list[Failure]:
        return []  # each run has its own


@contextmanager
def played(
    course: Course, exercise: Exercise, program: Program, connect: Connect
) -> Iterator[Proofs]:
    marked = {criterion.id for criterion in exercise.marked}
    yield Proofs(program, course, [each for each in course.lessons if each.id in marked], connect)


def judge_lesson(lesson: Lesson, proofs: Proofs) -> None:
    proof = proofs.by_lesson[lesson.id]
    if proof.proved:
        return
    run = proof.smallest
    if run is None:
        raise Wrong(Failure(summary=" ".join(proof.summary)))
    if lesson in proofs.untried:
        raise Wrong(_not_started(proofs.untried[0]))
    if run.ending is Ending.NOT_ATTEMPTED:
        raise Wrong(ending_of(run, proofs.program))
    raise Wrong(_loss(lesson, proof, run, proofs.program))


def _is_tried(lesson: Lesson, run: Run, program: Program) -> bool:
    if is_started(program, lesson):
        return True
    if run.ending is not Ending.NOT_ATTEMPTED:
        return lesson.starter.endswith("pass")  # so something else has played, such as any_level
    # A note on a def says that it is misspelt or misplaced.
    def_lines = {function.line for function in program.outline.functions}
    return any(note.line in def_lines for note in run.notes)


def _not_started(first: Lesson) -> Failure:
    return Failure(
        happened="This lesson is not started yet.",
        advice=f"Your next lesson is {first.number}, {first.title}.",
        not_started=True,
    )


def _loss(lesson: Lesson, proof: Proof, run: Run, program: Program) -> Failure:
    has_many = len(lesson.worlds) > 1
    world = ["--map", run.level.map] if has_many else []
    seed = ["--seed", str(run.seed)] if proof.tally.used_chance else []
    return replace(
        watchable(ending_of(run, program), program, "--lesson", lesson.id, *world, *seed),
        summary=f"{proof.summary[0]} This is the smallest." if has_many else "",
        given="\n".join([*visibility.draw(run.level), lesson.call(run.level)]).rstrip(),
    )
