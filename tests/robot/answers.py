"""Each lesson's answers, as read from the file beside its chapter."""

from dataclasses import dataclass
from pathlib import Path

import tomli

from outfox.robot.lessons import catalogue
from outfox.robot.lessons.catalogue import LESSONS
from outfox.robot.lessons.lesson import FIRST_LINE

FILES = sorted(Path(catalogue.__file__).parent.glob("chapters/*.answers.toml"))


@dataclass
class Answers:
    solution: str
    wrong: list  # pairs: some text of the solution, and what a learner might write instead
    steps: tuple = ()  # a program for each of the lesson's steps but the last
    taught_in_words: str = ""  # code that the lesson's sentences explain, and no example shows


ANSWERS = {
    lesson: Answers(**fields)
    for path in FILES
    for lesson, fields in tomli.loads(path.read_text("utf-8")).items()
}


def solution(lesson):
    return ANSWERS[lesson.id].solution


def solved(*chapters):
    """A course.py that wins every lesson of these chapters, or of all."""
    chosen = [lesson for lesson in LESSONS if lesson.chapter in chapters or not chapters]
    return "\n\n".join([f"{FIRST_LINE}\n", *map(solution, chosen)])
