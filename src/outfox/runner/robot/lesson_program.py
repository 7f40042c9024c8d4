"""Gets a learner's file ready for one lesson, though the file holds all the others too."""

import ast
from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from outfox.robot.lessons.catalogue import OURS
from outfox.robot.lessons.course import Course
from outfox.robot.lessons.lesson import Lesson
from outfox.robot.levels import ANY_LEVEL
from outfox.robot.proof.challenge import Challenge
from outfox.runner.guard import counters
from outfox.runner.outline import Statement, outline_of, reachable
from outfox.runner.program import Program
from outfox.runner.robot import lesson_code, placement
from outfox.wording import listing


class Section(NamedTuple):
    """From one def at the margin to the next, so with any line that has strayed out of it."""

    name: str | None  # None for what stands above the first def
    text: str
    statements: list[Statement]

    @property
    def code(self) -> list[tuple[int, str]]:
        """For comparing two sections, whatever their comments and empty lines."""
        return [(statement.indent, statement.code) for statement in self.statements]


def for_lesson(
    program: Program, lesson: Lesson, course: Course = OURS
) -> tuple[Program, Challenge]:
    """The program to run, and what it must win."""
    program = _without_broken_others(program, lesson)
    program = placement.without_own_calls(program, course.ids)
    return program, _challenge(
        lesson, course.ids, _objection(lesson, _code_played(program, lesson))
    )


@lru_cache(maxsize=128)  # a class's programs share each challenge, and so its replays
def _challenge(lesson: Lesson, ids: tuple[str, ...], objection: str) -> Challenge:
    return Challenge(
        lesson.worlds,
        functions=(lesson.id, *ANY_LEVEL),
        other_functions=list(ids),
        forbidden=frozenset(lesson.commands_off),
        arguments=lesson.arguments if lesson.has_arguments else {},
        objection=objection,
    )


def is_started(program: Program, lesson: Lesson) -> bool:
    """Whether any function of the lesson's starter has been changed."""
    starter = {section.name: section.code for section in sections_of(lesson.starter)[1:]}
    return any(starter.get(s.name, s.code) != s.code for s in sections_of(program.source))


@lru_cache(maxsize=128)
def sections_of(source: str) -> list[Section]:
    outline, lines = outline_of(source), [line + "\n" for line in source.split("\n")]
    functions = outline.matching(".*")
    names = [None, *(function.name for function in functions)]
    starts = [1, *(function.line for function in functions), len(lines) + 1]
    statements: list[list[Statement]] = [[] for _ in names]
    for statement in outline.statements:
        statements[bisect_right(starts, statement.line) - 1].append(statement)
    texts = ["".join(lines[start - 1 : end - 1]) for start, end in pairwise(starts)]
    texts[-1] = texts[-1].removesuffix("\n")
    return list(map(Section, names, texts, statements))


def _objection(lesson: Lesson, code: list[ast.stmt]) -> str:
    if loops := sorted(lesson_code.loops_in(code) & set(lesson.loops_off)):
        fault = f"The robot found the flag, but this lesson allows no {listing(loops, 'or')} loop."
        return f"{fault} Let a function call itself instead." if lesson.loops_off[1:] else fault
    if lesson.most_lines and (lines := lesson_code.line_count(code)) > lesson.most_lines:
        fault = (
            f"The robot found the flag, but your code for this lesson has {lines} lines, and the "
            f"limit is {lesson.most_lines}."
        )
        advice = f"This lesson's idea will make it shorter: {lesson.idea}."
        return f"{fault} {advice}" if lesson.idea else fault
    if lesson.must_use and lesson_code.keywords_in(code).isdisjoint(lesson.must_use):
        return (
            "The robot found the flag, and that is a good start. But this lesson is for practising "
            f"{lesson.words_to_use}, which your code does not use yet."
        )
    return ""


def _code_played(program: Program, lesson: Lesson) -> list[ast.stmt]:
    tree = counters.tree_or_empty(program)
    for name in lesson.id, *ANY_LEVEL:
        code = lesson_code.reached(tree, name)
        if code and (not isinstance(code[0], counters.Function) or counters.has_body(code[0])):
            return code
    return []


def _without_broken_others(program: Program, lesson: Lesson) -> Program:
    """One mistake would stop the whole file, so leave out each broken function that isn't needed.

    Its lines are left empty, so that the others keep their numbers.
    """
    if not is_broken(program.source):
        return program
    sections = sections_of(program.source)
    calls: dict[str | None, set[str]] = {}
    for section in sections:
        calls.setdefault(section.name, set()).update(*(each.calls for each in section.statements))
    played = [lesson.id] if program.outline.written(lesson.id) else [lesson.id, *ANY_LEVEL]
    needed = reachable(played, lambda name: calls.get(name, ()))
    kept = [
        "\n" * text.count("\n") if name and name not in needed and is_broken(text) else text
        for name, text, _ in sections
    ]
    return replace(program, source="".join(kept))


@lru_cache(maxsize=128)
def is_broken(source: str) -> bool:
    """Whether Python refuses it, or a command has strayed out of its function."""
    try:
        tree = Program("", source).tree
        compile(tree, "", "exec", dont_inherit=True)
    except counters.COMPILE_ERRORS:
        return True
    outside = [each for each in tree.body if not isinstance(each, counters.Function | ast.ClassDef)]
    return any(map(lesson_code.action_count, outside))
