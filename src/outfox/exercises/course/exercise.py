"""The course as an exercise: a point for each lesson, and a part for each chapter."""

from functools import partial
from pathlib import Path

from outfox.exercises.course import judges
from outfox.exercises.exercise import Criterion, Exercise
from outfox.robot.lessons.catalogue import CHAPTERS, LESSONS
from outfox.runner.robot.vocabulary import vocabulary_of

_HANDED_OUT = ("id", "number", "chapter", "title", "idea", "starter")

EXERCISE = Exercise(
    id="course",
    title="The robot course",
    parts=CHAPTERS,
    criteria=tuple(
        Criterion(
            lesson.id,
            lesson.chapter,
            f"{lesson.number}. {lesson.title}",
            1,
            partial(judges.judge_lesson, lesson),
        )
        for lesson in LESSONS
    ),
    probe=judges.played,
    material=Path(__file__).with_name("material"),
    given_code="\n\n".join(lesson.starter for lesson in LESSONS),
    functions="|".join(lesson.id for lesson in LESSONS),
    has_everyday_names=True,
    has_sensors=True,
    vocabulary=vocabulary_of,
    room="course",
    settings={"lessons": [{key: getattr(each, key) for key in _HANDED_OUT} for each in LESSONS]},
)
