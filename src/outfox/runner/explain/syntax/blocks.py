"""Mistakes in how the lines of a file are indented, and in which line belongs to which."""

import re
from collections.abc import Iterator
from itertools import pairwise

from outfox.runner.explain.mistakes import Mistake
from outfox.runner.explain.syntax.line import BLOCK, code_of, indent_of, shape_of
from outfox.runner.explain.syntax.trial import Trial, Verdict

_FOLLOWS = {"else": "if|elif", "elif": "if|elif", "except": "try|except", "finally": "try|except"}
_FURTHEST = 200  # lines to look back
_NEARBY = 12  # lines of code that may be the one out of place


def code_above(lines: list[str], line: int) -> list[int]:
    """The numbers of the lines of code before this one, nearest first."""
    numbers = range(min(line - 1, len(lines)), max(line - _FURTHEST, 0), -1)
    return [number for number in numbers if code_of(lines[number - 1])]


def explain_indent(error: SyntaxError, trial: Trial, line: int) -> Mistake:
    lines, above = trial.lines, code_above(trial.lines, line)
    own = indent_of(lines[line - 1])
    if header := re.search(r"expected an indented block.* on line (\d+)", error.msg):
        return _missing_block(int(header[1]), line, lines)
    if not above:
        return Mistake(line, "The first line of a program must have no spaces before it.")
    previous = indent_of(lines[above[0] - 1])
    if isinstance(error, TabError) or (previous and {" ", "\t"} <= set(own + previous)):
        return Mistake(
            line,
            "Tabs and spaces are mixed at the start of these lines. They look alike, but Python "
            "counts them differently. Start each line with spaces only, four for each step in.",
        )
    if "unexpected indent" in error.msg:
        return _too_far_in(trial, line, above)
    levels = {len(indent_of(lines[number - 1])): number for number in reversed(above[:20])}
    fitting = [
        f"line {number}"
        for width, number in sorted(levels.items())
        if abs(width - len(own)) < 4
        and trial.verdict({line: " " * width + lines[line - 1].lstrip()})
    ]
    remedy = f"Line it up with {' or '.join(fitting)}." if fitting else "Use four spaces a step."
    return Mistake(line, f"The indent of this line matches none above it. {remedy}")


def misplaced_above(trial: Trial, line: int) -> Mistake | None:
    """An earlier line than Python's, if moving it leaves the file more regular than any other."""
    above = code_above(trial.lines, line)[:_NEARBY]
    numbers = code_above(trial.lines, line + _NEARBY)[::-1]
    # Tabs, and lines in three quotes, have no width to compare.
    if (
        not above
        or line not in numbers
        or any(re.search("\t|'''|\"\"\"", trial.lines[n - 1]) for n in numbers)
    ):
        return None
    widths = {number: len(indent_of(trial.lines[number - 1])) for number in numbers}
    openers = {number for number in numbers if code_of(trial.lines[number - 1]).endswith(":")}
    header = re.match(rf"{BLOCK}\b[^:]*:.*[^:]$", shape_of(code_of(trial.lines[above[0] - 1])))
    is_next_part = re.match(r"(?:def|elif|else|except)\b", code_of(trial.lines[line - 1]))
    if header and widths[line] > widths[above[0]] + 1 and not is_next_part:
        advice = "The lines below are moved in, so the code after this colon needs its own line."
        return Mistake(above[0], advice)
    below = dict(pairwise(numbers))
    steps = [widths[b] - widths[a] for a, b in below.items() if a in openers]
    step = max((4, 2, 3, 8), key=lambda width: steps.count(width) + (width == 4))

    def irregular(at: dict[int, int]) -> int:
        return sum(width % step != 0 for width in at.values()) + sum(
            at[b] != at[a] + step if a in openers else at[b] > at[a] for a, b in below.items()
        )

    moves = [
        (score, number, width)
        for number in widths.keys() & {line, *above}
        for width in range(0, min(widths[number], 40) + 2 * step, step)
        if (score := irregular(widths | {number: width})) < irregular(widths)
        and not trial.lines[number - 1].startswith("def ")  # it would land in the function above
        and (number == line or number not in openers or widths[below[number]] == width + step)
        and trial.verdict({number: " " * width + trial.lines[number - 1].lstrip()})
        is Verdict.COMPILES
    ]
    best = [move for move in moves if move[0] == min(moves)[0]]
    if len(best) != 1 or best[0][1] == line:
        return None
    _, number, width = best[0]
    if line in openers and widths[line] == width > widths[number]:
        return None  # a block that is too far in is as likely
    side = "out" if widths[number] < width else "in"
    advice = f"This line is further {side} than fits the lines round it. It should have {width}"
    return Mistake(number, f"{advice} spaces before it, not {widths[number]}.")


def indents_that_fit(trial: Trial, line: int) -> Iterator[tuple[Mistake, str]]:
    """This line, or one just above it, with another indent under which the file compiles."""
    lines, above = trial.lines, code_above(trial.lines, line)
    nearby = code_above(lines, line + _NEARBY)[: 3 * _NEARBY]
    indents = {indent_of(lines[number - 1]) for number in nearby}
    indents |= {indent_of(lines[number - 1]) + "    " for number in above[:1]}
    for number in [line, *above[:_NEARBY]]:
        own = indent_of(lines[number - 1])
        for indent in sorted(indents - {own}, key=lambda each: (abs(len(each) - len(own)), each)):
            text = indent + lines[number - 1].lstrip()
            if trial.verdict({number: text}) is Verdict.COMPILES:
                advice = f"This line should have {len(indent.expandtabs(4))} spaces before it."
                yield Mistake(number, advice), text


def once_indented(trial: Trial, line: int, header: str) -> tuple[Verdict, str]:
    """The verdict on a mended header after a second step, and that step in words.

    An editor indents only what it can read. It leaves the block of a broken header level with it,
    and a broken else inside its if.
    """
    own, code = indent_of(header), header.lstrip()
    word, name, *_ = re.split(r"\W+", code)
    if word == "def" and any(f.name == name and f.line != line for f in trial.outline.functions):
        return Verdict.NO_BETTER, ""  # it may be meant as a call
    if word in _FOLLOWS and not _has_partner(trial.lines, line, word):
        for number in code_above(trial.lines, line):
            text = trial.lines[number - 1]
            if len(indent_of(text)) < len(own):
                moved = indent_of(text) + code
                verdict = trial.verdict({line: moved}) or trial.verdict(
                    {line: f"{moved}\n{own}pass"}
                )
                return verdict, f"Then line it up with line {number}."
    verdict = trial.verdict({line: f"{header}\n{own} pass"})
    return verdict, "Then move the lines that belong inside it in by four spaces."


def _too_far_in(trial: Trial, line: int, above: list[int]) -> Mistake:
    previous = trial.lines[above[0] - 1]
    if not indent_of(previous) and re.fullmatch(r"\w+\([\w, ]*\)", code := code_of(previous)):
        name = code.partition("(")[0]
        if name != "print" and all(each.name != name for each in trial.outline.functions):
            advice = (
                "The lines below are moved in, but this line opens no block. If it is to start a "
                f"function, write: def {code}:"
            )
            return Mistake(above[0], advice)
    advice = "This line is moved in further than the one above, which does not end with a colon."
    if re.match(r"(?:return|break|continue)\b", code_of(previous)):
        return Mistake(line, advice)  # level with that, it would never run
    return Mistake(line, f"{advice} Line the two up.")


def _missing_block(header: int, line: int, lines: list[str]) -> Mistake:
    following = code_of(lines[line - 1]) if line > header else ""
    between = lines[header : line - 1 if following else line]
    commented = any(text.strip().startswith("#") for text in between)
    is_next_part = re.match(r"(def|class|else|elif|except)\b|run\(|if __name__", following)
    is_further_out = len(indent_of(lines[line - 1])) < len(indent_of(lines[header - 1]))
    is_method = lines[header - 1].startswith("class") and following.startswith("def")
    if following and (is_method or not is_next_part) and not is_further_out:
        return Mistake(
            line,
            f"Line {header} needs code inside it. If this belongs inside line {header}, move it "
            "in, four spaces further than that line.",
        )
    block = "function" if lines[header - 1].lstrip().startswith("def") else "block"
    contents = "only comments in it, and Python skips comments" if commented else "nothing in it"
    return Mistake(
        header,
        f"This {block} has {contents}. It needs a line of code below it, moved in four spaces "
        "further. Until you have one, write pass there.",
    )


def stray_branch(trial: Trial, line: int) -> Mistake | None:
    """An else, elif, except or finally that does not follow what it belongs to."""
    lines, text = trial.lines, trial.lines[line - 1]
    word = re.split(r"\W", code_of(text))[0]
    if word not in _FOLLOWS or _has_partner(lines, line, word):
        return None
    own, opener = indent_of(text), _FOLLOWS[word].partition("|")[0]
    between: list[int] = []  # level with it, since the nearest line that it could belong to
    for number in code_above(lines, line):
        indent, code = indent_of(lines[number - 1]), code_of(lines[number - 1])
        if re.match(rf"(?:{_FOLLOWS[word]})\b", code):
            if indent == own:
                return _interrupted(word, opener, number, between, lines, line) if between else None
            moves = ({line: indent + text.lstrip()}, _moved(lines, line, indent))
            if (len(indent) < len(own) or not between) and any(map(trial.verdict, moves)):
                advice = f"This {word} must be exactly under its {opener}."
                return Mistake(line, f"{advice} Line it up with line {number}.")
        elif indent == own:
            between.append(number)
        if len(indent) < len(own) and re.match(r"def\b", code):
            break
    if (
        between
        and re.match(r"(?:for|while|except)\b", code_of(lines[between[0] - 1]))
        and word == "else"
    ):
        return None
    return Mistake(
        line,
        f"This {word} has no {opener} lined up with it. It must come straight after the block of "
        "one, and start exactly under it.",
    )


def _has_partner(lines: list[str], line: int, word: str) -> bool:
    own = indent_of(lines[line - 1])
    level = (lines[n - 1] for n in code_above(lines, line) if indent_of(lines[n - 1]) <= own)
    return bool(re.match(rf"{own}(?:{_FOLLOWS[word]})\b", next(level, "")))


def _interrupted(
    word: str, opener: str, start: int, between: list[int], lines: list[str], line: int
) -> Mistake:
    first = between[-1]
    if re.match(r"else\b", code_of(lines[first - 1])):
        return Mistake(
            line,
            f"The else on line {first} is the last part of its {opener}, so no {word} can follow "
            "it. Put the other cases first, with elif.",
        )
    return Mistake(
        line,
        f"Line {first} is level with the {opener} on line {start}, so it ends it, and this {word} "
        f"is left with no {opener}. Move line {first} in by four spaces, or put it after the "
        f"{word} block.",
    )


def _moved(lines: list[str], line: int, indent: str) -> dict[int, str]:
    """This line and its block, moved together."""
    own = indent_of(lines[line - 1])
    changes = {line: indent + lines[line - 1].lstrip()}
    for number, text in enumerate(lines[line : line + _FURTHEST], line + 1):
        if code_of(text):
            if len(indent_of(text)) <= len(own):
                break
            changes[number] = indent + text[len(own) :]
    return changes


def try_without_except(lines: list[str], line: int) -> Mistake:
    tries = (n for n in code_above(lines, line) if re.match(r"try\b", code_of(lines[n - 1])))
    advice = (
        "This try needs an except straight after its block, lined up with it, to say what to do "
        "about an error."
    )
    return Mistake(next(tries, line), advice)
