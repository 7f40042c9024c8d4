"""The worlds of the lessons that fail, as samples."""

from collections.abc import Iterator
from dataclasses import replace

from outfox.exercises.course.judges import Proofs
from outfox.exercises.results import Result
from outfox.exercises.robot.samples import to_win
from outfox.exercises.samples import Sample, spread
from outfox.robot.lessons.course import Course
from outfox.runner.robot.lesson_program import for_lesson


def samples(course: Course, proofs: Proofs, result: Result) -> Iterator[Sample]:
    failing = {check.id for check in result.failures if not check.is_to_do}
    for lesson in course.lessons:
        if lesson.id in failing and (lost := proofs.by_lesson[lesson.id].smallest):
            # Whether a repair keeps to the lesson's limits is left to its check.
            challenge = replace(for_lesson(proofs.program, lesson, course)[1], objection="")
            yield to_win(challenge, lost.level, lost.seed)
            yield from (to_win(challenge, level) for level in spread(lesson.worlds, 8))
