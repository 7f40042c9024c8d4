"""What the site carries for the course and the robot's room."""

import re

from outfox.exercises.exercise import Exercise
from outfox.exercises.robot.levels import levels_of
from outfox.robot import level_file, rules
from outfox.robot.lessons.catalogue import LESSONS
from outfox.robot.lessons.lesson import Lesson
from outfox.robot.levels import NUMBERED_LEVELS
from outfox.web.bridge import lessons
from outfox.web.markdown import as_elements

_COMMAND = re.compile(rf"\b({'|'.join(rules.COMMAND_NAMES.values())})\(")


def for_room(exercise: Exercise) -> dict[str, object]:
    if exercise.room == "robot":
        return {"levels": _levels(exercise)}
    if not exercise.course:
        return {}
    points = {criterion.id: criterion.points for criterion in exercise.marked}
    offered = lessons_offered(exercise)
    last = max((lesson.number for lesson in offered), default=0)
    return {
        "chapters": {lesson.chapter: exercise.parts[lesson.chapter] for lesson in offered},
        "lessons": [_lesson(lesson) | {"points": points[lesson.id]} for lesson in offered],
        # Not set, but an earlier week's answer to one may hold a function that is still in use.
        "earlier": [each.id for each in exercise.course.lessons[:last] if each not in offered],
    }


def lessons_offered(exercise: Exercise) -> list[Lesson]:
    marked = {criterion.id for criterion in exercise.marked}
    lessons = exercise.course.lessons if exercise.course else ()
    return [lesson for lesson in lessons if lesson.id in marked]


def _levels(exercise: Exercise) -> dict[int, int | str]:
    """Each is a built-in one's number, or else a level file's line."""
    marked = {criterion.id for criterion in exercise.marked}
    return {
        number: number if number in NUMBERED_LEVELS else level_file.as_line(level)
        for number, level in levels_of(exercise).items()
        if f"level_{number}" in marked
    }


def _lesson(lesson: Lesson) -> dict[str, object]:
    so_far = LESSONS[: lesson.number]
    texts = [each.text for each in so_far] + [step.text for each in so_far for step in each.steps]
    read_so_far = " ".join(texts)
    # We cannot tell which commands a teacher has taught.
    known = _COMMAND.findall(read_so_far) if lesson in LESSONS else rules.COMMAND_NAMES.values()
    return {
        "id": lesson.id,
        "number": lesson.number,
        "chapter": lesson.chapter,
        "title": lesson.title,
        "idea": lesson.idea,
        "text": as_elements(lesson.text),
        "steps": [{"text": as_elements(text), "prints": prints} for text, prints in lesson.steps],
        "hints": [as_elements(hint) for hint in lesson.hints],
        "limits": lesson.limits,
        "starter": lesson.starter + "\n",
        "commands": sorted(set(known) - set(lesson.commands_off)),
        "countsMoves": lesson.spare_moves is not None,
        "worlds": len(lesson.worlds),
        "example": lessons.pictured(lesson, lesson.example),
    }
