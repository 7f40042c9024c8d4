"""The program that the page's file of saved work holds for an exercise."""

import json
import re
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import unquote

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.exercises import catalogue
from outfox.exercises.exercise import Exercise
from outfox.wording import listing, printable, shortened

if TYPE_CHECKING:
    from outfox.robot.lessons.course import Course

FORMAT = 1

# As work-file.js writes it. The second form knows a file that an editor or a mail has damaged.
_MARK = re.compile(
    r'\s*\{.*?"outfox"\s*:\s*"saved work"|.{0,100}"outfox"\s*:.{0,400}"topics"\s*:', re.DOTALL
)
_DAMAGED = "This file of saved work is damaged or cut short. Save it again, and hand that in."
_NEWER = "A newer outfox saved this work. Upgrade outfox to read it."
_TOO_LONG = "This saved work has too long a program. The limit for a program is {megabytes} MB."
_OTHER_WORK = (
    'This file of saved work has no program for the assignment "{id}", but has one for {others}. '
    "If that is the one, download it from the page, and use that file."
)
_SEVERAL = (
    'This file of saved work has different programs for assignments with the id "{id}", from '
    "several sites or links. Download the right one from the page, and use that file."
)
_FOR_ANOTHER = (
    'This file was handed in for "{title}", with the id "{theirs}", and not for "{id}". '
    "Mark it with that assignment, or hand in the right file."
)
_CORRECTED = (
    "This was written for another version of the assignment, so the student may have been shown "
    "other tasks or points."
)
# The topics of an assignment start with set/EXERCISE/ID/ORIGIN/, as in assignments/known.js.
_PREFIX = re.compile(r"set/([^/]+)/([^/]+)/[^/]+/")

Topics = dict[str, dict[str, Any]]


class SavedWork(NamedTuple):
    source: str  # empty if there is none for this exercise
    files: dict[str, str]
    author: str
    doubt: str  # that it is meant for this assignment, so that it must not be given nothing
    note: str  # for the teacher


class _OtherWorkError(InputError):
    pass


def id_of(exercise: Exercise) -> str:
    return exercise.assignment_id or exercise.id


def is_saved_work(text: str) -> bool:
    return bool(_MARK.match(text))


def read(exercise: Exercise, name: str, text: str) -> SavedWork:
    try:
        saved = json.loads(text)
        topics = saved["topics"]
        if any(each["format"] > FORMAT for each in [saved, *topics.values()]):
            raise InputError(_NEWER)
        try:
            doubt = _doubt(exercise, saved["for"]) if "for" in saved else ""
            source, files = _program(exercise, topics)
        except _OtherWorkError as other:
            source, files, doubt = "", {}, other.cause
        _check_size(source)
        for text_of_file in files.values():
            _check_size(text_of_file)
        note = _CORRECTED if source and _is_of_another_version(exercise, topics) else ""
        author = (saved.get("name") or "").strip()
    except InputError as problem:
        raise InputError(problem.cause, name) from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(_DAMAGED, name) from None
    return SavedWork(textfile.tidy(source), files, author, doubt, note)


def _doubt(exercise: Exercise, meant: dict[str, str]) -> str:
    """Hand in says what its file is for. A built-in exercise has no `id`, and may be any week's."""
    theirs = meant["id"] or meant["exercise"]
    if (meant["exercise"], theirs) == (exercise.id, id_of(exercise)):
        return ""
    title, theirs = (shortened(printable(each), 100) for each in (meant["title"], theirs))
    doubt = _FOR_ANOTHER.format(title=title, theirs=theirs, id=id_of(exercise))
    if meant["id"] or meant["exercise"] != exercise.id or _sets_other_tasks(exercise):
        raise _OtherWorkError(doubt)
    return doubt


def _sets_other_tasks(exercise: Exercise) -> bool:
    """Such as a teacher's own levels, which nobody saw who worked on the built-in exercise."""
    if exercise.id not in catalogue.IDS:
        return False
    usual = {each.id for each in catalogue.built_in(exercise.id).criteria}
    usual |= {f"uses_{idea}" for idea in exercise.requires}
    return any(each.id not in usual for each in exercise.marked)


def _check_size(text: str) -> None:
    if len(text.encode()) > limits.PROGRAM_BYTES:
        raise InputError(_TOO_LONG.format(megabytes=limits.PROGRAM_BYTES // limits.MB))


def _program(exercise: Exercise, topics: Topics) -> tuple[str, dict[str, str]]:
    """Work that may be another assignment's is never marked, nor is its owner given nothing."""
    prefixes = {found[0]: found for topic in topics if (found := _PREFIX.match(topic))}
    ids = {
        prefix: unquote(found[2])
        for prefix, found in prefixes.items()
        if unquote(found[1]) == exercise.id
    }
    work = {prefix: _under(prefix, exercise, topics) for prefix in ids}
    own = _of_this_version([each for each in ids if ids[each] == id_of(exercise)], exercise, topics)
    if written := [work[prefix] for prefix in own if work[prefix][0]]:
        if any(each != written[0] for each in written):
            raise _OtherWorkError(_SEVERAL.format(id=id_of(exercise)))
        return written[0]
    # A class may work on a site without its assignment, or on one of 0.2.0, which kept no id.
    unnamed = _unnamed(exercise, topics)
    if unnamed[0] and not (prefixes and exercise.assignment_files):
        return unnamed
    others = {f'"{printable(ids[each])}"' for each in ids if work[each][0]}
    if others := others | ({"practice, or from an earlier site"} if unnamed[0] else set()):
        names = shortened(listing(sorted(others)), 200)
        raise _OtherWorkError(_OTHER_WORK.format(id=id_of(exercise), others=names))
    return "", {}


def _of_this_version(prefixes: list[str], exercise: Exercise, topics: Topics) -> list[str]:
    """Two teachers may choose one id. If none is this very text, it has been corrected since."""
    version = exercise.assignment_version
    exact = [each for each in prefixes if topics.get(f"{each}about", {}).get("version") == version]
    return exact or prefixes


def _is_of_another_version(exercise: Exercise, topics: Topics) -> bool:
    versions = {
        fields.get("version")
        for topic, fields in topics.items()
        if (found := _PREFIX.match(topic))
        and (unquote(found[2]), topic) == (id_of(exercise), f"{found[0]}about")
    }
    # An exercise that is marked by its name has no files, and so no version to compare.
    is_known = versions and exercise.assignment_files
    return bool(is_known) and exercise.assignment_version not in versions


def _unnamed(exercise: Exercise, topics: Topics) -> tuple[str, dict[str, str]]:
    if exercise.course:
        return _under("", exercise, topics)
    places = ["program" if exercise.room else f"code.{exercise.id}", f"assignment.{exercise.id}"]
    found = [_at(place, topics) for place in places[:: -1 if exercise.assignment_files else 1]]
    return next((each for each in found if each[0]), ("", {}))


def _under(prefix: str, exercise: Exercise, topics: Topics) -> tuple[str, dict[str, str]]:
    if not exercise.course:
        return _at(f"{prefix}program", topics)
    own = {name.removeprefix(prefix): topics[name] for name in topics if name.startswith(prefix)}
    return _course(exercise, exercise.course, own), {}


def _at(topic: str, topics: Topics) -> tuple[str, dict[str, str]]:
    files = topics.get(f"{topic}.files", {}).get("files", {})
    return topics.get(topic, {}).get("source") or "", files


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
    return CourseFile(codes, won).source if has_work else ""
