"""Check, in the course. The points are those that a teacher gets for the file that Download gives.

A lesson that fails there is then checked alone, so that its advice counts lines as the editor does.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from outfox.exercises import judging
from outfox.exercises.course.course_file import Codes, CourseFile, Place, by_lesson
from outfox.exercises.failure import Failure
from outfox.exercises.results import Check
from outfox.robot.lessons.lesson import Lesson
from outfox.web.bridge import Json
from outfox.web.bridge.exercises.checking import laid_out
from outfox.web.bridge.exercises.connection import Tell, connecting
from outfox.web.bridge.exercises.desk import exercise_named, files_of
from outfox.web.bridge.lesson_alone import LessonAlone
from outfox.web.bridge.lessons import course_of

_SPOILT = (
    "This lesson wins by itself. But your lessons are marked as one program, and there the code "
    "of another lesson spoils it. Look for two functions with the same name."
)


def check(exercise: str, codes: Codes, report: Tell, lost: Sequence[Json] = ()) -> Json:
    """Each place has a lesson's id for its `file`, and its `line` in that lesson."""
    course, connect = exercise_named(exercise), connecting(report, lost)
    texts = by_lesson(course_of(exercise), codes)
    lessons, file = {lesson.id: lesson for lesson in texts}, CourseFile(texts)

    def failure_alone(lesson: Lesson) -> Failure | None:
        alone = LessonAlone(lesson, texts)
        others = frozenset(each.id for each in course.criteria) - {lesson.id}
        program = replace(alone.program, folder=whole.folder)
        checks = judging.check(replace(course, left_out=others), program, connect).checks
        failure = next((each.failure for each in checks if each.failure), None)
        return failure and _placed(failure, alone.place)

    def explained(check: Check) -> Check:
        if not check.failure or check.failure.not_started:
            return check
        failure = _placed(check.failure, file.place)
        # An error that stops the whole file is that of the lesson in which it lies.
        lesson = lessons.get(check.id) or (failure.place and lessons[failure.place.file])
        if lesson and check.status == "failed" and not result.timed_out:
            failure = failure_alone(lesson) or Failure(happened=_SPOILT, place=failure.place)
        return replace(check, failure=failure)

    with files_of(exercise, file.source, {}).unpacked() as whole:
        result = judging.check(course, whole, connect)
        checks, repair = tuple(map(explained, result.checks)), result.repair
        place = repair and _placed(Failure(place=repair.place), file.place).place
        repair = replace(repair, place=place) if repair and place else None
        return laid_out(replace(result, checks=checks, repair=repair), whole)


def _placed(failure: Failure, place_of: Callable[[int], Place | None]) -> Failure:
    place = failure.place
    if place:
        found = place_of(place.line)
        place = replace(place, file=found.lesson.id, line=found.line) if found else None
    notes = tuple(_placed(note, place_of) for note in failure.notes)
    return replace(failure, place=place, notes=notes)
