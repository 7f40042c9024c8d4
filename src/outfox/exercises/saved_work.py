"""The program that the page's file of saved work holds for an exercise."""

import json
import re
from typing import TYPE_CHECKING, Any, NamedTuple

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.exercises.exercise import Exercise

if TYPE_CHECKING:
    from outfox.robot.lessons.course import Course

FORMAT = 1

# As backup.js writes it. The second form knows a file that an editor or a mail has damaged.
_MARK = re.compile(
    r'\s*\{.*?"outfox"\s*:\s*"saved work"|.{0,100}"outfox"\s*:.{0,400}"topics"\s*:', re.DOTALL
)
_DAMAGED = "This file of saved work is damaged or cut short. Save it again, and hand that in."
_NEWER = "A newer outfox saved this work. Upgrade outfox to read it."
_TOO_LONG = "This saved work has too long a program. The limit for a program is {megabytes} MB."

Topics = dict[str, dict[str, Any]]


class SavedWork(NamedTuple):
    source: str  # empty if there is none for this exercise
    files: dict[str, str]
    author: str


def topic(exercise: Exercise, *, is_assignment: bool) -> str:
    """Where the page saves the program. It outlasts a change, such as a new part."""
    return f"assignment.{exercise.id}" if is_assignment else f"code.{exercise.id}"


def is_saved_work(text: str) -> bool:
    return bool(_MARK.match(text))


def read(exercise: Exercise, name: str, text: str) -> SavedWork:
    try:
        saved = json.loads(text)
        topics = saved["topics"]
        if any(each["format"] > FORMAT for each in [saved, *topics.values()]):
            raise InputError(_NEWER)
        source, files = _program(exercise, topics)
        _check_size(source)
        for text_of_file in files.values():
            _check_size(text_of_file)
        author = (saved.get("name") or "").strip()
    except InputError as problem:
        raise InputError(problem.cause, name) from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(_DAMAGED, name) from None
    return SavedWork(textfile.tidy(source), files, author)


def _check_size(text: str) -> None:
    if len(text.encode()) > limits.PROGRAM_BYTES:
        raise InputError(_TOO_LONG.format(megabytes=limits.PROGRAM_BYTES // limits.MB))


def _program(exercise: Exercise, topics: Topics) -> tuple[str, dict[str, str]]:
    if exercise.course:
        return _course(exercise, exercise.course, topics), {}
    # A class may work on a site that was built without its assignment, or the other way round.
    places = [topic(exercise, is_assignment=False), topic(exercise, is_assignment=True)]
    if exercise.room == "robot":
        places.insert(0, "program")
    for place in reversed(places) if exercise.assignment_files else places:
        if source := topics.get(place, {}).get("source"):
            return source, topics.get(f"{place}.files", {}).get("files", {})
    return "", {}


def _course(exercise: Exercise, course: "Course", topics: Topics) -> str:
    """As Download joins it: the lessons that are set, after any earlier ones that were started."""
    # Imported late, as the lessons are slow to load and only this exercise needs them.
    from outfox.exercises.course.course_file import CourseFile

    marked = {criterion.id for criterion in exercise.marked}
    last = max((lesson.number for lesson in course.lessons if lesson.id in marked), default=0)
    lessons = course.lessons[:last]
    saved = {each: topics.get(f"lesson.{each.id}", {}) for each in lessons}
    codes = {
        lesson: fields.get("source", lesson.starter)
        for lesson, fields in saved.items()
        if fields.get("source") or fields.get("won") or lesson.id in marked
    }
    won = {
        lesson: fields["won"] + fields.get("borrowed", "")
        for lesson, fields in saved.items()
        if fields.get("won")
    }
    _check_size("".join((codes | won).values()))  # before the joining, which reads them all
    has_work = won or any(fields.get("source") for fields in saved.values())
    author = topics.get("course", {}).get("author", "")
    return CourseFile(codes, won, author).source if has_work else ""
