"""A course: chapters and their lessons, in order. It is ours, or ends with a teacher's chapter."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from outfox.errors import InputError
from outfox.robot.lessons.lesson import Lesson
from outfox.wording import shortened


@dataclass(frozen=True)
class Course:
    titles: tuple[str, ...] = ()  # of the chapters
    lessons: tuple[Lesson, ...] = ()

    @property
    def chapters(self) -> dict[int, str]:
        return dict(enumerate(self.titles, 1))

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(lesson.id for lesson in self.lessons)

    def up_to(self, chapter: int) -> "Course":
        lessons = tuple(lesson for lesson in self.lessons if lesson.chapter <= chapter)
        return Course(self.titles[:chapter], lessons)

    def with_chapter(self, title: str, tables: Iterable[Mapping[str, Any]]) -> "Course":
        """Each table has a lesson's fields, but for its two numbers."""
        lessons = list(self.lessons)
        for table in tables:
            fields: dict[str, Any] = {"starter": f"def {table['id']}():\n    pass", **table}
            lessons.append(Lesson(number=len(lessons) + 1, chapter=len(self.titles) + 1, **fields))
        return Course((*self.titles, title), tuple(lessons))

    def find(self, name: str) -> Lesson:
        """By its id or its number."""
        wanted = name.strip().removesuffix("()").lower().replace("-", "_").replace(" ", "_")
        for lesson in self.lessons:
            if wanted in (lesson.id.lower(), str(lesson.number)):
                return lesson
        nearest, last = get_close_matches(wanted, self.ids, 1), len(self.lessons)
        advice = f"Did you mean {nearest[0]}?" if nearest else f"The lessons are 1 to {last}."
        raise InputError(f"There is no lesson {shortened(name)!r}. {advice}")

    def after(self, lesson: Lesson) -> Lesson | None:
        return self.lessons[lesson.number] if lesson.number < len(self.lessons) else None
