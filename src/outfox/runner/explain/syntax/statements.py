"""Repairs to the form of a statement: def, for, else, import and assignment."""

import re
from collections.abc import Iterator

from outfox.runner.explain.syntax.line import KEYWORD, NAME, Line, Repair, Rewrite

FORMS = (
    Rewrite(
        r"^def +(\w+) *:?$", "def {1}():", "A function's name needs brackets and a colon after it."
    ),
    Rewrite(
        r"^def +(\w+) +(\w[\w, ]*?) *:?$",
        "def {1}({2}):",
        "In a def line, what the function takes goes in round brackets after its name.",
    ),
    Rewrite(r"^def +(\w+) *[\[{](.*)[\]}] *:$", "def {1}({2}):", "def takes round brackets."),
    Rewrite(
        r"^else\b *([^: ].*:)$",
        "elif {1}",
        "else takes no condition. Write else: alone, or use elif.",
    ),
    Rewrite(r"^elif *:$", "else:", "elif needs a condition, and else has none.", is_guess=True),
    Rewrite(r"^while *:$", "while True:", "while needs a condition. True keeps it going for ever."),
    Rewrite(
        r"^for +(?:in +)?(range\b.*)",
        "for i in {1}",
        "A for loop needs a variable and the word in.",
    ),
    Rewrite(
        r"^for +(\w+ *(?:[<>]|[!=]=).*)",
        "while {1}",
        "To repeat as long as something is true, use while.",
    ),
    Rewrite(
        r"^for +(\w+(?:, *\w+)*)(?: *[=:] *| +)(?!.*\bin\b)(?=[\w\[\"(])",
        "for {1} in ",
        "A for loop needs the word in after its variable.",
    ),
    Rewrite(
        r"(?<=^for )(\w+) +(\w+)(?= +in\b)|^(\w+) +(\w+)(?= *= *[^,(\[{]+(?:\(\))?,[^,]*$)",
        "{1}{3}, {2}{4}",
        "A comma is missing between these two variables.",
    ),
    Rewrite(
        rf"({NAME}(?:\[[^\]]*\]|\([^()]*\)|\.\w+)*)"
        r"((?: *[<>=!]=?| in )[^<>=]+? (?:and|or) +)(?=[<>]|[=!]=|(?:not )?in )",
        "{1}{2}{1} ",
        "Each side of and or or must be a whole question, so name {1} again.",
    ),
    Rewrite(
        r"^((?:if|elif|while) .* in )([^,()\[\]]+(?:,[^,()\[\]]+)+):$",
        "{1}[{2}]:",
        "After in, several values go in square brackets.",
    ),
    Rewrite(
        r"(?<=[\w)\]\"] )(?<!\bis )(?<!\bif )(?<!\bor )(?<!and )(?<!while )"
        r"not(?= [\d\"]| True| False)",
        "!=",
        "Python writes not equal as: !=",
    ),
    Rewrite(
        r"^import *[(\"]+([\w.]+)\)$",
        "import {1}",
        "An import takes just the module's name, with no brackets.",
    ),
    Rewrite(
        r"^global +(\w+)( *[-+]?=.*)",
        "global {1}\n{1}{2}",
        "global only names the variable. Give it its value on the next line.",
    ),
    Rewrite(r"^return *= *", "return ", "return needs no = after it."),
)


def missing_first_word(line: Line) -> Iterator[Repair]:
    if not line.opens_block or re.match(KEYWORD, line.code):
        return
    if re.fullmatch(rf"{NAME} *\([\w, ]*\) *:", line.shape):
        if re.split(r"\W", line.code)[0] not in line.names.functions:
            yield Repair(f"def {line.code}", "To make a function, start with def.")
    elif re.fullmatch(rf"{NAME} in range\(.*:", line.shape):
        yield Repair(f"for {line.code}", "A loop starts with the word for.")
    if re.fullmatch(r".*(?:[<>)]|[=!]=| in ).*:", line.shape):
        yield Repair(
            f"if {line.code}", "A word is missing before this condition: if, or while to repeat."
        )


def assignment_backwards(line: Line) -> Iterator[Repair]:
    for match in line.find(rf"^({NAME})\(([^()]+)\)(?= *[-+]?=[^=])"):
        if match[1] in line.names.variables:
            code = line.put(*match.span(), f"{match[1]}[{line.code[slice(*match.span(2))]}]")
            yield Repair(code, "To change an item of a list or dictionary, use square brackets.")
    reason = "= stores what is on its right in the name on its left, so {2} must come first."
    yield from Rewrite(rf"^(?!{KEYWORD})([^=]*[^=<>! ]) *= *({NAME})$", "{2} = {1}", reason)(line)
    reason = "A variable's name has no quotes round it."
    if quoted := re.match(r"[\"'](\w+)[\"'](?= *=[^=])", line.code):
        yield Repair(line.put(*quoted.span(), quoted[1]), reason)


def missing_keyword(line: Line) -> Iterator[Repair]:
    places = {
        "as": rf"^(?:with .*\)|except \w+|import [\w.]+(?= \w{{1,3}}$))( +)(?={NAME})",
        "in": rf"\bfor \w+( +)(?!in\b)|\b(?:if|elif|while|and|or) \"\x01*\"( +)(?={NAME})",
    }
    for word, place in places.items():
        for gap in line.find(place):
            reason = f"The word {word} is missing here."
            yield Repair(line.put(*gap.span(gap.lastindex or 0), f" {word} "), reason)


def two_statements(line: Line) -> Iterator[Repair]:
    second = rf"{NAME}(?:\.\w+)*(?:\(| *[-+]?=[^=])|(?:import|return|if|for|while|def|else|break)\b"
    for gap in line.find(rf"(?:(?<=[\w)\]\"])(?:, *| +and +| +)|(?<=\)))(?={second})"):
        before, after = line.shape[: gap.start()], line.shape[gap.end() :]
        is_statement = re.match(r"import\b|from\b|.*\)$", before) or "=" in before
        is_value = (
            "=" in before
            and not re.match(r"print\b|.*[=:]|return|break|import", after)
            and not before.endswith(")")
        )
        if (
            is_statement
            and not is_value
            and not line.open_at(gap.start())
            and not re.match(r"(?:if|elif|while|for)\b", before)
        ):
            yield Repair(
                line.put(*gap.span(), "\n"),
                "These are two instructions, and each needs a line of its own.",
            )
