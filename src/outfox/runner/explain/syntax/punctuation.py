"""Repairs to quotes, brackets, colons, commas and equals signs."""

import re
from collections.abc import Iterator
from itertools import pairwise

from outfox.runner.explain.syntax.facts import LONE_QUOTE
from outfox.runner.explain.syntax.line import (
    BLOCK,
    NAME,
    PARTNERS,
    Line,
    Repair,
    Rewrite,
    still_open,
)
from outfox.runner.explain.syntax.oddness import likeliest

_VALUE_START = rf"(?:{NAME}|[\d\"\[{{]|True\b|False\b|None\b)"
_VALUE_END = rf"(?:{NAME}|\b\d[\d.]*(?![\w.])|\"\x01*\"|[)\]}}]|\bTrue\b|\bFalse\b|\bNone\b)"
_LONE_EQUALS = r"(?<![-=!<>:+*/%])=(?!=)"


def quotes(line: Line) -> Iterator[Repair]:
    yield from _quote_inside_text(line)
    if _lone_quote(line):
        yield from _unpaired_quote(line)


def _quote_places(line: Line) -> list[int]:
    return [match.start() for match in re.finditer("[\"']", line.code)]


def _lone_quote(line: Line) -> str | None:
    lone = re.search(r"[\"']", re.sub(r'"\x01*"', "", line.shape))
    return lone[0] if lone else None


def _lone_quote_in_braces(line: Line) -> str | None:
    """Those of an f-string, where quotes count again."""
    texts = (line.code[slice(*text.span())] for text in line.find(r'\bf"\x01*"'))
    fields = (field for text in texts for field in re.findall(r"\{[^{}]*\}", text))
    return next((mark for field in fields for mark in "'\"" if field.count(mark) % 2), None)


def _quote_inside_text(line: Line) -> Iterator[Repair]:
    code, marks = line.code, _quote_places(line)
    if not marks:
        return
    first, last = marks[0], marks[-1]
    mark, inner = code[first], code[first + 1 : last]
    other = "'" if mark == '"' else '"'
    # A quote with a letter straight after it opens nothing that Python can use.
    is_inner = re.search(r"\"\x01*\"\w", line.shape) and not re.search(
        rf"{mark} *[+,] *\w|\w *[+,] *{mark}", inner
    )
    if (
        code[last] == mark
        and mark in inner
        and is_inner
        and not any(map(line.names.has, re.findall(r"\"\x01*\" *(\w+) *[\"(\[]", line.shape)))
    ):
        reason = (
            f"The {mark} inside this text ends it too early. Put the other kind of quote round "
            "the text."
        )
        yield Repair(f"{code[:first]}{other}{inner}{other}{code[last + 1 :]}", reason)


def _unpaired_quote(line: Line) -> Iterator[Repair]:
    code, marks = line.code, _quote_places(line)
    for start, end in pairwise(marks):
        if code[end - 1] == "\\" and code[start] == code[end]:
            reason = (
                "A \\ just before a quote stops it from closing the text. For a backslash, write "
                "two."
            )
            yield Repair(line.put(end, end, "\\"), reason)
        if code[start] != code[end] and not code[end + 1 : end + 2].isalpha():
            reason = "Text must end with the same kind of quote that it starts with."
            yield Repair(line.put(end, end + 1, code[start]), reason)
    for at in reversed(marks):
        before, after = code[:at], code[at + 1 :]
        if re.fullmatch(r"[)\]:]*| *[,+].*", after) and re.search(r"[^\s(\[,=+] ?$", before):
            for opening in reversed(list(re.finditer(r"[(\[=] *|[,+] *(?=\w+$)", before))):
                reason = "This text has a closing quote, but no opening quote."
                yield Repair(line.put(opening.end(), opening.end(), code[at]), reason)
        elif not before[-1:].isalnum() or before.endswith(("(f", " f")):
            yield from _closed_text(line, at)


def _closed_text(line: Line, at: int) -> Iterator[Repair]:
    reason = "This text has an opening quote, but no closing quote."
    ends = [
        match.start()
        for match in re.finditer(r", *[\"']| ?[+,] *(\w+)", line.code)
        if match.start() > at + 1 and (not match[1] or match[1] in line.names.variables)
    ]
    tail = len(line.code.rstrip(")]}:,"))
    for end in [*ends, *range(len(line.code), max(tail, at + 1) - 1, -1)]:
        yield Repair(line.put(end, end, line.code[at]), reason)


def wrong_bracket(line: Line) -> Iterator[Repair]:
    for match in line.find(r"[)\]}]"):
        opened = line.open_at(match.start())
        is_doubled = line.shape[: match.start()].endswith(match[0])
        unopened = f"This {match[0]} closes a bracket that was never opened."
        if not opened:
            for call in line.find(rf"({NAME}) *(?={_VALUE_START})"):
                if call[1] in line.names.functions or line.shape[: call.start()].endswith("."):
                    reason = f"The opening bracket after {call[1]} is missing."
                    yield Repair(line.put(call.end(1), call.end(), "("), reason)
            opener = next(one for one, partner in PARTNERS.items() if partner == match[0])
            if (start := re.match(r"\w+ *= *(?=[^(\[{]*,)", line.shape)) is not None:
                yield Repair(line.put(start.end(), start.end(), opener), unopened)
            reason = f"{unopened} Take it out, or add its {opener}."
            yield Repair(line.put(*match.span(), ""), reason, is_guess=not is_doubled)
        elif (wanted := PARTNERS[opened[-1]]) != match[0]:
            reason = f"This {opened[-1]} cannot be closed with {match[0]}. Its partner is {wanted}."
            yield Repair(line.put(*match.span(), wanted), reason)
            yield Repair(line.put(match.start(), match.start(), wanted), _never_closed(opened[-1]))
            if line.shape[match.end() :].startswith(wanted):
                swapped = line.put(match.start(), match.end() + 1, wanted + match[0])
                yield Repair(swapped, "These brackets close in the wrong order.")
            yield Repair(line.put(*match.span(), ""), unopened, is_guess=not is_doubled)


def unclosed_bracket(line: Line) -> Iterator[Repair]:
    opened = still_open(line.shape) or line.inside[-1:]
    if not opened or line.code.endswith(tuple(PARTNERS)):
        return
    closers = "".join(PARTNERS[bracket] for bracket in reversed(opened))
    ends = [len(line.code.removesuffix(":"))]
    # `if len(word > 3:` compares the length, and `row[0 = 1` stores in the item.
    if re.search(r"\w[(\[]", line.shape) and not line.code.startswith(("print", "def ")):
        signs = line.find(r" *(?:[=!<>]=|[<>]| = )")
        ends = [
            m.start() for m in signs if re.search(r"\w[(\[][^()\[\]]*$", line.shape[: m.start()])
        ] + ends
    for end in ends:
        yield Repair(line.put(end, end, closers), _never_closed(opened[0]), len(opened) > 1)


def _never_closed(bracket: str) -> str:
    return f"A {bracket} is never closed. Every bracket needs its partner."


def lost_quote(line: Line) -> Iterator[Repair]:
    usual, lone = list(quotes(line)), _lone_quote(line) or _lone_quote_in_braces(line)
    if not lone or line.inside or (lone == "'" and any(_quote_inside_text(line))):
        return iter(usual)
    anywhere = [Repair(line.put(at, at, lone), LONE_QUOTE) for at in _boundaries(line.code)]
    anywhere += [Repair(line.put(at, at + 1, ""), LONE_QUOTE) for at in _quote_places(line)]
    return iter(likeliest(line, [*usual, *_undoubled(line, lone), *anywhere], LONE_QUOTE) or usual)


def _undoubled(line: Line, signs: str) -> Iterator[Repair]:
    for sign in re.finditer(rf"([{re.escape(signs)}])(?=\1)", line.code):
        yield Repair(line.put(*sign.span(), ""), f"There is one {sign[0]} too many here.")


def lost_bracket(line: Line) -> Iterator[Repair]:
    usual = [*wrong_bracket(line), *unclosed_bracket(line)]
    if line.inside or not usual:
        return iter(usual)
    anywhere = []
    for opener, closer in PARTNERS.items():
        surplus = line.shape.count(opener) - line.shape.count(closer)
        if surplus > 0:
            places = [at for at in reversed(_boundaries(line.shape)) if line.code[at - 1] != " "]
            anywhere += [Repair(line.put(at, at, closer), _never_closed(opener)) for at in places]
        elif surplus < 0:
            reason = f"This line has a {closer} whose {opener} is missing."
            places = [at for at, next_one in enumerate(line.code) if next_one != " "]
            anywhere += [Repair(line.put(at, at, opener), reason) for at in places]
    fact = _unpaired_brackets(line.shape) or usual[0].reason
    return iter(likeliest(line, [*usual, *anywhere, *_undoubled(line, "([)]")], fact) or usual)


def _unpaired_brackets(shape: str) -> str | None:
    for opener, closer in PARTNERS.items():
        if (opened := shape.count(opener)) != (closed := shape.count(closer)):
            trouble = (
                f"{opener} is never closed" if opened > closed else f"{closer} was never opened"
            )
            return f"A {trouble}: this line has {opened} of {opener} and {closed} of {closer}."
    return None


def _boundaries(code: str) -> list[int]:
    return [match.start() for match in re.finditer(r"(?<!\w)|(?!\w)", code)]


def missing_colon(line: Line) -> Iterator[Repair]:
    if (start := re.match(rf"({BLOCK}|match|case)\b", line.code)) and not line.code.endswith(":"):
        yield Repair(f"{line.code}:", f"A line that starts with {start[1]} must end with a colon.")


def colon_inside(line: Line) -> Iterator[Repair]:
    if re.match(rf"{BLOCK}\b", line.code) and not line.opens_block:
        for gap in line.find(r"(?<=\S) +(?:then +)?(?=\w+\(|\w+ *[-+]?=[^=]|return\b|break\b)"):
            code = line.put(*gap.span(), ":\n    ")
            yield Repair(code, "A colon must come before the code that belongs inside this line.")


def equals_for_comparing(line: Line) -> Iterator[Repair]:
    reason = "One = stores a value. To ask whether two things are equal, use two: =="
    if re.match(r"(?:if|elif|while|assert)\b|print\(.*[^\w ,].*=(?! *\")", line.shape) or re.search(
        r"\bif\b.*=", line.shape
    ):
        stored = re.sub(r"^(\w+ *= )?.*", r"\1", line.code)  # this = is meant
        repairs = Rewrite(_LONE_EQUALS, "==", reason)(line)
        yield from (repair for repair in repairs if repair.code.startswith(stored))


def dictionary_signs(line: Line) -> Iterator[Repair]:
    reason = "In a dictionary, a colon goes between a key and its value."
    signs = [
        m for m in line.find(rf" *(?:=>|{_LONE_EQUALS}) *") if line.open_at(m.start()).endswith("{")
    ]
    code = line.code
    for sign in reversed(signs):
        code = f"{code[: sign.start()]}: {code[sign.end() :]}"
    yield Repair(code, reason)
    for gap in line.find(r"(?:^|[{,]) *\"\x01*\"( +|[,;] *)(?=\S)"):
        if line.open_at(gap.start(1)).endswith("{") and (
            re.search("[:;]", line.shape) or line.inside
        ):
            yield Repair(line.put(*gap.span(1), ": "), reason)


def call_without_brackets(line: Line) -> Iterator[Repair]:
    end = len(line.code.removesuffix(":"))
    for match in line.find(rf"(?<!def )({NAME}) *(?={_VALUE_START})(?!\[)"):
        name, is_method = match[1], line.shape[: match.start()].endswith(".")
        if (name in line.names.functions and name not in line.names.variables) or is_method:
            reason = f"What you give to {name} goes in round brackets."
            signs = [] if name == "print" else list(line.find(r" *[=!<>]=?| (?:and|or)\b"))
            for stop in [*(sign.start() for sign in signs if sign.start() > match.end()), end]:
                yield Repair(
                    line.put(match.end(1), stop, f"({line.code[match.end() : stop]})"), reason
                )


def nothing_between_values(line: Line) -> Iterator[Repair]:
    gaps = [
        m for m in line.find(rf"{_VALUE_END}(?=( *){_VALUE_START})") if not _is_one_value(line, m)
    ]
    if not gaps or not (between := _what_goes_between(line, gaps[0])):
        return
    for chosen in [gaps[:1]] if "=" in between.code else [gaps, *([gap] for gap in gaps)]:
        code = line.code
        for gap in reversed(chosen):
            code = code[: gap.start(1)] + between.code + code[gap.end(1) :]
        yield between._replace(code=code)


def _what_goes_between(line: Line, gap: re.Match[str]) -> Repair | None:
    """A repair whose code is just the sign. None where several signs would do."""
    before, after = line.shape[: gap.end()], line.shape[gap.end(1)]
    is_listed = line.open_at(gap.end()) or re.match(r"(?:from|global)\b", line.code)
    is_by_text = '"' in (before[-1], after)
    if is_by_text and ("+" in line.shape or not is_listed) and re.search(r"=|\(|^return", before):
        return Repair(" + ", "To join two pieces of text, put a + between them.")
    if is_listed and (is_by_text or (gap[1] and not re.search(r"[-+*/]|[)\]] ", line.shape))):
        return Repair(", ", "A comma is missing between two things here.")
    return None if gap.start() else Repair(" = ", "To store a value, use =.", is_odd=True)


def _is_one_value(line: Line, gap: re.Match[str]) -> bool:
    following = line.shape[gap.end(1)]
    return following == "[" or (
        following == '"' and (gap[0] in ("f", "r", "b") or gap[0].endswith('"'))
    )


def comma_at_the_end(line: Line) -> Iterator[Repair]:
    goes_on = line.inside or line.opens_block
    if goes_on and line.open_at(len(line.code)) and re.search(rf"{_VALUE_END}$", line.shape):
        yield Repair(f"{line.code},", "A comma is missing at the end of this line.")


MISPLACED_SIGNS = (
    Rewrite(r"\b(end|sep) *(?=\")", "{1}=", "An = is missing after {1}."),
    Rewrite(r", *,", ",", "There are two commas here, with nothing between them."),
    Rewrite(
        r"^((?:from|import|global) .*),$", "{1}", "Nothing follows the last comma, so take it out."
    ),
    Rewrite(r"(?<=\w)\(\) *(\d+)$", "({1})", "The number goes between the brackets."),
    Rewrite(
        r"(?<=\w\()(?<!print\(|input\(|range\()(\w+) *: *",
        "{1}=",
        "A value with a name takes =, not a colon.",
    ),
    Rewrite(r"(?<=\brange\()(\w+) *: *", "{1}, ", "range takes commas between its numbers."),
    Rewrite(
        rf"^(?!{BLOCK}\b)(.*\S) *:$",
        "{1}",
        "Only a line that opens a block, such as if, for or def, ends with a colon.",
    ),
)
