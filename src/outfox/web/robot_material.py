"""What the site carries for the course and the robot's room, cut down to a teacher's assignment."""

import json
import re

from outfox.bundle import Files
from outfox.exercises import catalogue
from outfox.exercises.exercise import Exercise
from outfox.exercises.robot.levels import levels_of
from outfox.robot import level_file, rules
from outfox.robot.lessons.catalogue import LESSONS, OURS
from outfox.robot.lessons.lesson import Lesson
from outfox.robot.levels import NUMBERED_LEVELS
from outfox.web.bridge import lessons
from outfox.web.markdown import as_elements

_COMMAND = re.compile(rf"\b({'|'.join(rules.COMMAND_NAMES.values())})\(")


def page_files(assignment: Exercise | None) -> Files:
    """The lessons can be read while Python is still loading."""
    name, exercise = _exercise("course", assignment)
    points = {criterion.id: criterion.points for criterion in exercise.marked}
    offered = lessons_offered(assignment)
    course = {
        "exercise": name,
        "title": exercise.title,
        "chapters": {lesson.chapter: exercise.parts[lesson.chapter] for lesson in offered},
        "lessons": [_lesson(lesson) | {"points": points[lesson.id]} for lesson in offered],
    }
    return {"exercises/lessons.json": json.dumps(course).encode()}


def lessons_offered(assignment: Exercise | None) -> list[Lesson]:
    _, exercise = _exercise("course", assignment)
    marked = {criterion.id for criterion in exercise.marked}
    return [lesson for lesson in (exercise.course or OURS).lessons if lesson.id in marked]


def robot_room(assignment: Exercise | None) -> dict[str, object]:
    """For robot.html. Each level is a built-in one's number, or else a level file's line."""
    name, exercise = _exercise("robot", assignment)
    marked = {criterion.id for criterion in exercise.marked}
    return {
        "exercise": name,
        "title": exercise.title if exercise is assignment else "Robot maze",
        "levels": {
            number: number if number in NUMBERED_LEVELS else level_file.as_line(level)
            for number, level in levels_of(exercise).items()
            if f"level_{number}" in marked
        },
    }


def _exercise(wanted: str, assignment: Exercise | None) -> tuple[str, Exercise]:
    """The name by which the page asks for it, and the exercise."""
    if assignment and assignment.room == wanted:
        return "assignment", assignment
    return wanted, catalogue.built_in(wanted)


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
