"""Renames what two lessons call by one name, so that in one file each still does what it did."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from outfox.exercises.course.blocks import Block, blocks_of
from outfox.robot.lessons.lesson import Lesson
from outfox.robot.levels import ANY_LEVEL
from outfox.runner.outline import COMMENT_OR_STRING, outline_of, reachable
from outfox.runner.robot.lesson_program import is_broken

_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
_FIELD = re.compile(r"\{[^{}]*\}")

Meaning = tuple[str, ...]  # equal for two definitions if either will do for both


def without_clashes(codes: Mapping[Lesson, str], won: Collection[Lesson]) -> dict[Lesson, str]:
    """`go` in lesson 26 becomes `go_26`. No line is added or moved."""
    blocks = {lesson: list(blocks_of(code)) for lesson, code in codes.items()}
    meanings = {lesson: _meanings(lesson, code, blocks[lesson]) for lesson, code in codes.items()}
    # A name stays with its last definition, as in Python, unless something has a better claim.
    kept = {name: meaning for each in meanings.values() for name, meaning in each.items()}
    for lesson in won:
        used = set[str]().union(*(block.uses for block in blocks[lesson]))
        kept |= dict.fromkeys(used - meanings[lesson].keys(), ())  # commands, and imports
    kept |= {each.id: own[each.id] for each, own in meanings.items() if each.id in own}

    taken = set(_NAME.findall("\n".join(codes.values())))
    result = {}
    for lesson, code in codes.items():
        clashing = [name for name, meaning in meanings[lesson].items() if kept[name] != meaning]
        result[lesson] = _renamed(
            code, {name: _new(name, lesson, code, taken) for name in clashing}
        )
    return result


def _meanings(lesson: Lesson, code: str, blocks: list[Block]) -> dict[str, Meaning]:
    """Only sound functions can be shared: a second copy of a value would count as another line."""
    defining: dict[str, list[int]] = defaultdict(list)
    for index, block in enumerate(blocks):
        for name in () if block.is_import else block.defines:
            defining[name].append(index)

    def used_by(index: int) -> list[int]:
        return [each for name in blocks[index].uses for each in defining.get(name, ())]

    def meaning(name: str) -> Meaning:
        needed = [blocks[index] for index in reachable(defining[name], used_by)]
        if is_broken(code) or not all(block.is_function for block in needed):
            return (lesson.id,)
        return tuple(sorted(block.text for block in needed))

    return {name: meaning(name) for name in defining}


def _new(name: str, lesson: Lesson, code: str, taken: set[str]) -> str:
    if name in ANY_LEVEL and not outline_of(code).written(lesson.id):
        return lesson.id  # it is what plays this lesson
    new = f"{name}_{lesson.number}"
    while new in taken:
        new += "_"
    return new


def _renamed(code: str, names: Mapping[str, str]) -> str:
    """Comments and strings stay as they are, but for the fields of an f-string."""

    def in_code(text: str) -> str:
        return _NAME.sub(lambda name: names.get(name[0], name[0]), text)

    pieces, position = [], 0
    for match in COMMENT_OR_STRING.finditer(code):
        text = match[0]
        if match["formatted"]:
            text = _FIELD.sub(lambda field: in_code(field[0]), text)
        pieces += [in_code(code[position : match.start()]), text]
        position = match.end()
    return "".join([*pieces, in_code(code[position:])])
