"""Makes an exercise of a course: a point for each lesson, and a part for each chapter."""

from functools import partial
from pathlib import Path

from outfox.exercises.course import judges
from outfox.exercises.course.samples import samples
from outfox.exercises.exercise import Criterion, Exercise
from outfox.robot.lessons.course import Course
from outfox.runner.robot.vocabulary import vocabulary_of

_HANDED_OUT = ("id", "number", "chapter", "title", "idea", "starter")


def built(course: Course) -> Exercise:
    lessons = course.lessons
    return Exercise(
        id="course",
        title="The robot course",
        parts=course.chapters,
        criteria=tuple(
            Criterion(
                lesson.id,
                lesson.chapter,
                f"{lesson.number}. {lesson.title}",
                1,
                partial(judges.judge_lesson, lesson),
            )
            for lesson in lessons
        ),
        probe=partial(judges.played, course),
        samples=partial(samples, course),
        material=Path(__file__).with_name("material"),
        given_code="\n\n".join(lesson.starter for lesson in lessons),
        functions="|".join(course.ids),
        has_everyday_names=True,
        has_sensors=True,
        vocabulary=vocabulary_of,
        room="course",
        course=course,
        settings={
            "lessons": [{key: getattr(each, key) for key in _HANDED_OUT} for each in lessons]
        },
    )
