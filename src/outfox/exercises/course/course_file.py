"""course.py, joined from the lessons that the page edits one at a time, and cut up again."""

import ast
import re
from collections.abc import Container, Mapping
from typing import NamedTuple

from outfox.exercises import catalogue
from outfox.exercises.course.renaming import without_clashes
from outfox.robot.lessons.course import Course
from outfox.robot.lessons.lesson import FIRST_LINE, Lesson
from outfox.runner.guard.counters import tree_or_empty
from outfox.runner.outline import outline_of
from outfox.runner.program import Program
from outfox.runner.robot.lesson_program import is_broken, sections_of

Codes = dict[str, str]  # the text of every lesson on offer, by id

_NAME_LINE = "# Name:"

# The two marks of the file's format. A lesson's number may have changed since it was written.
_SET_ASIDE = "#| "
_HEADING = re.compile(r"# Lesson (\d+): (.*?)\s*")


class Place(NamedTuple):
    lesson: Lesson
    line: int  # in that lesson's editor


class CourseFile:
    """A lesson that was `won` is there as its winning answer, whatever has been tried since."""

    def __init__(
        self, codes: Mapping[Lesson, str], won: Mapping[Lesson, str] = {}, author: str = ""
    ) -> None:
        codes = {**codes, **won}
        # With no win to protect, the teacher had better see the error.
        tries = {lesson: code for lesson, code in codes.items() if won and lesson not in won}
        aside = {lesson for lesson, code in codes.items() if _spills_over(code)}
        aside |= {lesson for lesson, code in tries.items() if _may_stop_the_file(code)}
        live = {lesson: code for lesson, code in started(codes).items() if lesson not in aside}
        live = without_clashes(live, won.keys() & live.keys())
        own = {name for code in live.values() for name in outline_of(code).top_level}
        lines = [" ".join([_NAME_LINE, *author.split()]), FIRST_LINE]
        self._starts: dict[Lesson, int] = {}
        for lesson, code in {**codes, **live}.items():
            if is_starter(lesson, code) and own & outline_of(code).top_level.keys():
                continue  # its empty function would take the place of the learner's
            prefix = _SET_ASIDE if lesson in aside else ""
            lines += ["", "", f"# Lesson {lesson.number}: {lesson.title}"]
            self._starts[lesson] = len(lines)
            lines += [prefix + line for line in code.rstrip().split("\n")]
        self.source = "\n".join([*lines, ""])

    def place(self, line: int | None) -> Place | None:
        before = [Place(each, (line or 0) - start) for each, start in self._starts.items()]
        return next((place for place in reversed(before) if place.line > 0), None)


def by_lesson(course: Course, codes: Mapping[str, str]) -> dict[Lesson, str]:
    return {lesson: codes[lesson.id] for lesson in course.lessons if lesson.id in codes}


def started(codes: Mapping[Lesson, str]) -> dict[Lesson, str]:
    return {lesson: code for lesson, code in codes.items() if not is_starter(lesson, code)}


def is_starter(lesson: Lesson, code: str) -> bool:
    return code.strip() == lesson.starter


def split(course: Course, source: str) -> dict[Lesson, str]:
    """Each lesson's code: from its heading or, if it has none, from its first function."""
    lines = source.split("\n")
    headed = {_headed_by(course, line) for line in lines}
    found: dict[Lesson, list[str]] = {}
    current: list[str] = []  # until a lesson begins, what stands above the first
    by_name = {name: each for each in course.lessons for name in outline_of(each.starter).top_level}
    owners = {each.line: by_name.get(each.name) for each in outline_of(source).matching(".*")}
    for number, line in enumerate(lines, 1):
        owner = owners.get(number)
        heading = _headed_by(course, line)
        if lesson := heading or (None if owner in headed else owner):
            moved = 0 if not found else len(current) if heading else _end_of_use(current, by_name)
            above, current[moved:] = current[moved:], []
            current = found.setdefault(lesson, [])
            current += above
        if not heading and (found or not _is_handed_out(line)):
            current.append(line)
    return {lesson: _taken_up("\n".join(text)) for lesson, text in found.items()}


def _end_of_use(lines: list[str], given: Container[str]) -> int:
    """Where a lesson with no heading ends. Helpers that it never calls are the next one's."""
    outline = outline_of("\n".join(lines))
    functions = outline.matching(".*")
    last_own = max((each.line for each in functions if each.name in given), default=0)
    for function in functions:
        above = (each for each in outline.statements if each.line < function.line)
        if function.line > last_own and not any(function.name in each.names for each in above):
            return function.line - 1
    return len(lines)


def _is_handed_out(line: str) -> bool:
    """Whether it is the name, the import, or one of the comments that the starter has below."""
    if line.startswith(_NAME_LINE):
        return True
    template = catalogue.built_in("course").starter_template().partition("{% for")[0]
    for given in filter(None, template.split("\n")):
        start, blank, _ = given.partition("{{")
        if line.rstrip() == given or (blank and line.startswith(start)):
            return True
    return False


def _headed_by(course: Course, line: str) -> Lesson | None:
    """The number only decides between lessons with one title."""
    if not (heading := _HEADING.fullmatch(line)):
        return None
    titled = [each for each in course.lessons if each.title == heading[2]]
    return max(titled, key=lambda each: str(each.number) == heading[1], default=None)


def _taken_up(code: str) -> str:
    lines = code.rstrip().lstrip("\n").split("\n")
    if all(line.startswith(_SET_ASIDE.strip()) for line in lines):
        lines = [line[len(_SET_ASIDE) :] for line in lines]
    return "\n".join([*lines, ""])


def _spills_over(code: str) -> bool:
    """Whether what stands above its first def would spoil the lesson before it in the file."""
    statements = outline_of(code).statements
    decorators = [each.line for each in statements if each.code.startswith("@") and not each.indent]
    lines = sections_of(code)[0].text.split("\n")
    return is_broken("\n".join(lines[: decorators[0] - 1] if decorators else lines))


def _may_stop_the_file(code: str) -> bool:
    """Whether it runs as the file loads. A broken function only costs the lessons that use it."""
    for section in sections_of(code):
        if is_broken(section.text):
            if re.search(r"'{3}|\"{3}", section.text):  # it may run on into the next lessons
                return True
        elif not all(map(_is_inert, tree_or_empty(Program("", section.text)).body)):
            return True
    return False


def _is_inert(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.FunctionDef):
        return isinstance(statement, ast.ImportFrom) and ast.unparse(statement) == FIRST_LINE
    header = [statement.args, *statement.decorator_list, *filter(None, [statement.returns])]
    values = (node for part in header for node in ast.walk(part) if isinstance(node, ast.expr))
    return all(isinstance(value, ast.Constant) for value in values)
