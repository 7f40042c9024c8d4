"""Find my bug: the check's result, with the lines to suspect."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from outfox.exercises import judging
from outfox.exercises.results import Result
from outfox.web.bridge import Json
from outfox.web.bridge.exercises.checking import laid_out
from outfox.web.bridge.exercises.connection import connecting
from outfox.web.bridge.exercises.desk import exercise_named, files_of

if TYPE_CHECKING:
    from outfox.exercises.suspects import Suspect

Hear = Callable[[Any], None]  # a job's news, or else how far the search has got


def find(
    exercise: str,
    source: str,
    own: Mapping[str, str] = {},
    report: Hear = lambda news: None,
    lost: Sequence[Json] = (),
) -> Json:
    with files_of(exercise, source, own).unpacked() as program:
        connect = connecting(report, lost)
        found = judging.find(exercise_named(exercise), program, connect, on_progress=report)
    return laid_out(found[0], program) | _findings(*found)


def find_in_lesson(
    exercise: str, lesson: str, codes: Mapping[str, str], report: Hear, lost: Sequence[Json] = ()
) -> Json:
    """A suspect's place has a lesson's id for its `file`, since it may be in borrowed code."""
    from outfox.exercises.course.course_file import by_lesson
    from outfox.web.bridge.lesson_alone import LessonAlone
    from outfox.web.bridge.lessons import course_of

    course, texts = exercise_named(exercise), by_lesson(course_of(exercise), codes)
    alone = LessonAlone(next(each for each in texts if each.id == lesson), texts)
    course = replace(course, left_out=frozenset(each.id for each in course.criteria) - {lesson})

    def placed(suspect: "Suspect") -> "Suspect":
        lender, line = alone.place(suspect.place.line) or (None, 0)
        place = replace(suspect.place, file=lender.id if lender else lesson, line=line)
        return suspect._replace(place=place)

    with files_of(exercise, "", {}).unpacked() as empty:
        program = replace(alone.program, folder=empty.folder)
        connect = connecting(report, lost)
        result, suspects = judging.find(course, program, connect, on_progress=report)
    return laid_out(result, program) | _findings(result, list(map(placed, suspects)))


def _findings(result: Result, suspects: "Sequence[Suspect]") -> Json:
    from outfox.exercises.suspects import NOT_FOUND, NOTHING_FAILS

    return {
        "suspects": [each._asdict() | {"place": asdict(each.place)} for each in suspects],
        "why_none": NOT_FOUND if result.first_to_mend else NOTHING_FAILS,
    }
