"""One lesson as a program: the editor's text, and below it what that borrows from other lessons.

So Python counts the lesson's lines as the editor does.
"""

from collections.abc import Mapping
from dataclasses import replace

from outfox import robot
from outfox.exercises.course.blocks import Block, blocks_of
from outfox.exercises.course.course_file import Place, started
from outfox.robot.lessons.lesson import Lesson
from outfox.robot.levels import ANY_LEVEL
from outfox.runner.outline import outline_of, reachable
from outfox.web.bridge import robot_runs


class LessonAlone:
    def __init__(self, lesson: Lesson, codes: Mapping[Lesson, str]) -> None:
        lines = codes[lesson].split("\n")
        self._places = [Place(lesson, line) for line in range(1, len(lines) + 1)]
        self.notices: list[str] = []  # for advice that names a line below the editor's last
        borrowed = ""
        for lender, block in _borrowed(lesson, codes):
            self.notices.append(
                f"This lesson borrows code from line {block.lines.start} of lesson "
                f"{lender.number}. Here, Python counts that as line {len(lines) + 1}."
            )
            self._places += [Place(lender, line) for line in block.lines]
            lines += block.text.split("\n")
            borrowed += f"\n\n# From lesson {lender.number}:\n{block.text}\n"
        program = robot_runs.program_of("course.py", "\n".join(lines))
        self.program = replace(program, imported=robot.__name__)
        # What the page keeps of a win. Joined, the two need no other lesson, which may change.
        self.answer = {"won": codes[lesson], "borrowed": borrowed}

    def place(self, line: int | None) -> Place | None:
        return self._places[min(line, len(self._places)) - 1] if line else None


def _borrowed(lesson: Lesson, codes: Mapping[Lesson, str]) -> list[tuple[Lesson, Block]]:
    """What the lesson uses and does not define, from the last started lesson that does."""
    own = [(lesson, block) for block in blocks_of(codes[lesson])]
    lenders = {each: code for each, code in started(codes).items() if each != lesson}
    others = [(each, block) for each, code in lenders.items() for block in blocks_of(code)]
    owners = {name: each for each, block in [*others, *own] for name in block.defines}

    def uses(name: str) -> set[str]:
        defining = (b for each, b in others if name in b.defines and each == owners[name])
        return set[str]().union(*(block.uses for block in defining))

    # Any name may come from an import of "*".
    wanted = {"*", lesson.id}.union(*(block.uses for _, block in own))
    if not outline_of(codes[lesson]).written(lesson.id):
        wanted.update(ANY_LEVEL)
    needed = reachable(wanted, uses)
    return [
        (each, block)
        for each, block in others
        if any(owners[name] == each for name in needed & block.defines)
    ]
