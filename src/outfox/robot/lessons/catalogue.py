"""The chapters and their lessons, in order, as read from chapters/*.toml.

Beside each chapter in the source lies NAME.answers.toml, which only the tests read.
"""

from pathlib import Path
from typing import Any

import tomli

from outfox.robot.lessons.course import Course
from outfox.robot.lessons.lesson import Step

LESSONS_COPY = "assignment-lessons.toml"  # a teacher's chapter, as it is handed out


def _read() -> Course:
    course = Course()
    files = Path(__file__).parent.glob("chapters/*.toml")
    for path in sorted(file for file in files if ".answers" not in file.suffixes):
        content = tomli.loads(path.read_text(encoding="utf-8"))
        tables = [{key: _tidied(each[key]) for key in each} for each in content["lesson"]]
        course = course.with_chapter(content["title"], tables)
    return course


def _tidied(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_tidied, value))
    if isinstance(value, dict):
        return Step(**{key: _tidied(text) for key, text in value.items()})
    return value.strip() if isinstance(value, str) else value


OURS = _read()
CHAPTERS, LESSONS, find = OURS.chapters, OURS.lessons, OURS.find
