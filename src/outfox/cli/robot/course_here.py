"""The course of a student's folder, which has their teacher's lessons if it was handed out so."""

from pathlib import Path

from outfox.errors import InputError
from outfox.robot.lessons.catalogue import LESSONS_COPY, OURS
from outfox.robot.lessons.course import Course
from outfox.robot.lessons.lesson import Lesson

_NOT_OURS = "{cause}\nA lesson of your teacher's is known only in the folder that they gave you."


def lesson_in(course: Course, name: str) -> Lesson:
    try:
        return course.find(name)
    except InputError as error:
        raise InputError(_NOT_OURS.format(cause=error)) if course is OURS else error from None


def course_beside(program: str | Path) -> Course:
    folder = Path(program).parent
    if not (folder / LESSONS_COPY).is_file():
        return OURS
    # Imported late, as they are slow to load.
    from outfox.exercises.assignment import load
    from outfox.exercises.exercise import ASSIGNMENT_FILE

    return load(folder / ASSIGNMENT_FILE).course or OURS
