"""The chapters and their lessons, in order, as read from chapters/*.toml.

Beside each chapter in the source lies NAME.answers.toml, which only the tests read.
"""

from difflib import get_close_matches
from pathlib import Path
from typing import Any

import tomli

from outfox.errors import InputError
from outfox.robot.lessons.lesson import Lesson
from outfox.wording import shortened


def _read() -> tuple[dict[int, str], tuple[Lesson, ...]]:
    titles: dict[int, str] = {}
    lessons: list[Lesson] = []
    files = Path(__file__).parent.glob("chapters/*.toml")
    for chapter, path in enumerate(sorted(f for f in files if ".answers" not in f.suffixes), 1):
        content = tomli.loads(path.read_text(encoding="utf-8"))
        titles[chapter] = content["title"]
        for table in content["lesson"]:
            fields = {"starter": f"def {table['id']}():\n    pass"} | table
            fields = {key: _tidied(value) for key, value in fields.items()}
            lessons.append(Lesson(number=len(lessons) + 1, chapter=chapter, **fields))
    return titles, tuple(lessons)


def _tidied(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_tidied, value))
    return value.strip() if isinstance(value, str) else value


CHAPTERS, LESSONS = _read()


def find(name: str) -> Lesson:
    """By its id or its number."""
    wanted = name.strip().removesuffix("()").lower().replace("-", "_").replace(" ", "_")
    for lesson in LESSONS:
        if wanted in (lesson.id, str(lesson.number)):
            return lesson
    nearest = get_close_matches(wanted, [lesson.id for lesson in LESSONS], 1)
    advice = f"Did you mean {nearest[0]}?" if nearest else f"The lessons are 1 to {len(LESSONS)}."
    raise InputError(f"There is no lesson {shortened(name)!r}. {advice}")


def after(lesson: Lesson) -> Lesson | None:
    return LESSONS[lesson.number] if lesson.number < len(LESSONS) else None
