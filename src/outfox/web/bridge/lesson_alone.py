"""One lesson as a program: the editor's text, and below it what that borrows from other lessons.

So Python counts the lesson's lines as the editor does.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from outfox import robot
from outfox.exercises.course.course_file import Place, started
from outfox.robot.lessons.lesson import Lesson
from outfox.robot.levels import ANY_LEVEL
from outfox.runner.guard.counters import tree_or_empty
from outfox.runner.outline import Statement, outline_of, reachable
from outfox.runner.program import Program
from outfox.runner.robot.lesson_code import names_set_by
from outfox.web.bridge import robot_runs


class _Block(NamedTuple):
    """A statement at the margin, such as a def, with the lines that belong to it."""

    lesson: Lesson
    lines: range
    defines: set[str]
    uses: set[str]


class LessonAlone:
    def __init__(self, lesson: Lesson, codes: Mapping[Lesson, str]) -> None:
        lines = codes[lesson].split("\n")
        self._places = [Place(lesson, line) for line in range(1, len(lines) + 1)]
        self.notices: list[str] = []  # for advice that names a line below the editor's last
        for block in _borrowed(lesson, codes):
            self.notices.append(
                f"This lesson borrows code from line {block.lines.start} of lesson "
                f"{block.lesson.number}. Here, Python counts that as line {len(lines) + 1}."
            )
            self._places += [Place(block.lesson, line) for line in block.lines]
            lines += codes[block.lesson].split("\n")[block.lines.start - 1 : block.lines.stop - 1]
        program = robot_runs.program_of("course.py", "\n".join(lines))
        self.program = replace(program, imported=robot.__name__)

    def place(self, line: int | None) -> Place | None:
        return self._places[min(line, len(self._places)) - 1] if line else None


def _borrowed(lesson: Lesson, codes: Mapping[Lesson, str]) -> list[_Block]:
    """What the lesson uses and does not define, from the last started lesson that does."""
    own = list(_blocks(lesson, codes[lesson]))
    lenders = {each: code for each, code in started(codes).items() if each != lesson}
    others = [block for each, code in lenders.items() for block in _blocks(each, code)]
    owners = {name: block.lesson for block in [*others, *own] for name in block.defines}

    def defining(name: str) -> list[_Block]:
        return [each for each in others if name in each.defines and each.lesson == owners[name]]

    # Any name may come from an import of "*".
    wanted = {"*", lesson.id}.union(*(block.uses for block in own))
    if not outline_of(codes[lesson]).written(lesson.id):
        wanted.update(ANY_LEVEL)
    needed = reachable(wanted, lambda name: set[str]().union(*(b.uses for b in defining(name))))
    found = [block for name in needed for block in defining(name)]
    return [block for block in others if block in found]


def _blocks(lesson: Lesson, code: str) -> Iterator[_Block]:
    outline, text = outline_of(code), code.split("\n")
    names = {function.line: function.name for function in outline.matching(".*")}
    groups: list[list[Statement]] = []
    for statement in outline.statements:
        if not groups or not (statement.indent or groups[-1][-1].code.startswith("@")):
            groups.append([])
        groups[-1].append(statement)
    for group in groups:
        first, last = group[0].line, group[-1].last_line
        # A function is known even if Python cannot read it, so that its error gets explained.
        defines = {names[each.line] for each in group if each.line in names}
        for node in tree_or_empty(Program("", "\n".join(text[first - 1 : last]))).body:
            defines |= names_set_by(node)
        uses = {name for statement in group for name in statement.names}
        yield _Block(lesson, range(first, last + 1), defines, uses)
