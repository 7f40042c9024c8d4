"""Repairs for what comes from elsewhere: other languages, mathematics and word processors."""

import re
import unicodedata
from collections.abc import Iterator

from outfox.runner.explain.syntax.line import BLOCK, NAME, Line, Repair, Rewrite

BRACES = (
    "Python does not use the braces { and } round a block. End the first line with a colon, "
    "and move the lines of the block in by four spaces."
)

_TYPE = (
    r"(?:int|float|bool|boolean|char|double|long|str|[Ss]tring|list|var|let|const|[Dd]im|[Ss]et)"
)
_PASTED = "It may come from a word processor or a web page."
_PLAIN = {"×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "²": "**2", "³": "**3"}
_PLAIN |= {"½": "0.5", "¼": "0.25", "¾": "0.75", "←": "="} | dict.fromkeys("–—−‐‑", "-")
_PLAIN |= dict.fromkeys("“”„«»″", '"') | dict.fromkeys("‘’‚′´", "'")


def strange_character(line: Line) -> tuple[str, str] | None:
    """The first character outside a string that has no place in Python, and what to say of it."""
    for character in line.shape:
        if character in "\"'" and line.shape.count(character) % 2:
            return None  # the rest of the line is in a string that was never closed
        if character.isascii() or f"a{character}".isidentifier():
            continue
        name = unicodedata.name(character, "strange character").lower()
        if _PLAIN.get(character) in ('"', "'"):
            return (
                character,
                f"This line has a curly quote. {_PASTED} Type straight quotes instead.",
            )
        if not character.isprintable():
            return character, (
                f"This line has a {name}, which you cannot see and Python cannot read. {_PASTED} "
                "Delete the spaces in the line, and type them again."
            )
        if character in _PLAIN or unicodedata.normalize("NFKC", character).isascii():
            return (
                character,
                f"Python does not know the character {character} ({name}). {_PASTED} Retype it.",
            )
        return character, (
            f"The character {character} ({name}) can only go in text, between quotes. "
            "A name is made of letters, digits and _."
        )
    return None


def retyped(line: Line) -> Iterator[Repair]:
    if found := strange_character(line):
        pairs = zip(line.code, line.shape, strict=True)
        code = "".join(_plain(real) if real == shown else real for real, shown in pairs)
        yield Repair(code.strip(), found[1])


def _plain(character: str) -> str:
    if character.isascii() or character in _PLAIN:
        return _PLAIN.get(character, character)
    if not character.isprintable():
        return " " if character.isspace() else ""
    plain = unicodedata.normalize("NFKC", character)
    return plain if plain.isascii() else character


def counting_loop(line: Line) -> Iterator[Repair]:
    in_java = (
        r"for *\( *(?:\w+ +)?(\w+) *= *(\w+) *; *\1 *(<=?) *([^;]+?) *; *(?:\1\+\+|\+\+\1"
        r"|\1 *\+= *1) *\) *[:{]?$"
    )
    in_words = r"(?i)for +(\w+) *(?:=|in |from ) *(\w+) *(to |\.\.\.?) *(\w+) *(?:do)?:?$"
    if match := re.match(in_java, line.code) or re.match(in_words, line.code):
        name, start, upto, stop = match.groups()
        if upto != "<":
            stop = str(int(stop) + 1) if stop.isdecimal() else f"{stop} + 1"
        numbers = stop if start == "0" else f"{start}, {stop}"
        reason = "Python counts with range, which stops just before its last number."
        yield Repair(f"for {name} in range({numbers}):", reason)


# Each of these is a mistake wherever it is found, so several may be needed on one line.
REPAIRS = (
    retyped,
    Rewrite(
        r"^(//|/\*|<!--|-- ) *(.*?) *(?:\*/|-->)?$",
        "# {2}",
        "In Python a comment starts with #, not with {1}.",
    ),
    Rewrite(
        r"(?<=[\w)\]\":;]) +// *(?=[A-Za-z]+ [A-Za-z]|$)|(?<=[:;]) *// *",
        "  # ",
        "In Python a comment starts with #, not with //.",
    ),
    Rewrite(
        r"^\d+[.:)]? +(?=[a-z]\w*(?:\(| ))",
        "",
        "No number goes before an instruction, whether as a line number or as a count.",
    ),
    counting_loop,
    Rewrite(
        r"^[Rr]epeat +until +(.+?):?$",
        "while not ({1}):",
        "Python has no repeat until. It has while not.",
    ),
    Rewrite(r"^until +(.+?):?$", "while not ({1}):", "Python has no until. It has while not."),
    Rewrite(
        r"^(?:[Rr]epeat +forever|[Ff]orever|loop) *:$",
        "while True:",
        "Python has a while loop for repeating for ever.",
    ),
    Rewrite(
        r"^([Rr]epeat|loop)\b *\(?(\w+)\)?(?: +times)? *:?$",
        "for i in range({2}):",
        "Python has no {1}.",
    ),
    Rewrite(
        r"^for +(\d+)(?: +times)? *:?$",
        "for i in range({1}):",
        "A for loop counts with a variable and range.",
    ),
    Rewrite(r"^for +each +(?=\w+ +in\b)", "for ", "Python writes for each as just: for"),
    Rewrite(r"^for *\((\w+ +in .*)\) *:$", "for {1}:", "A for line has no brackets round it."),
    Rewrite(
        r"^(?:(?:public|private|static) +)*(void|function|func|fun|int|boolean"
        r"|String) +(?=\w+ *\()",
        "def ",
        "In Python a function starts with def, not with {1}.",
    ),
    Rewrite(r"^(?:[Ee]lse *[Ii]f|elsif)\b", "elif", "Python writes else if as one word: elif"),
    Rewrite(r" *&& *", " and ", "Python writes && as a word: and"),
    Rewrite(r" *\|\| *", " or ", "Python writes || as a word: or"),
    Rewrite(r"([=!])==", "{1}=", "Python has no {0}. It compares with {1}="),
    Rewrite(r"=([<>!])(?= )|=([<>])", "{1}{2}=", "The equals sign comes second: {1}{2}="),
    Rewrite(r"<>|=/=|~=|\bnot *==?|\bis not equal to\b", "!=", "Python writes not equal as: !="),
    Rewrite(
        r"\bis *==?|\b(?:is )?equal to\b|(?<= )equals(?= )",
        "==",
        "To ask whether two things are equal, use just: ==",
    ),
    Rewrite(r"\bis +(?=[<>])", "", "A comparison with < or > needs no is."),
    Rewrite(r"\b(?:is )?(?:greater|more|bigger) than\b", ">", "Python writes {0} as a sign: >"),
    Rewrite(r"\b(?:is )?(?:less|smaller) than\b", "<", "Python writes {0} as a sign: <"),
    Rewrite(r"\bis +((?:not +)?in)\b", "{1}", "Python writes {0} without the is."),
    Rewrite(r"(//|\*\*|[-=<>!+*/]) +=(?!=)", "{1}=", "{1}= is one sign, with no space in it."),
    Rewrite(r"(?<![\w)\]\"])!(?!=) *(?=[\w(])", "not ", "Python writes ! as a word: not"),
    Rewrite(r"^([\w.\[\]]+) *([+-])\2 *;?$", "{1} {2}= 1", "Python has no {2}{2}."),
    Rewrite(
        rf"^({_TYPE}) +(?={NAME} *=)",
        "",
        "A Python variable needs no type or other word before it, so leave out {1}.",
    ),
    Rewrite(r"^(\w+) *:=", "{1} =", "To store a value, use = without the colon."),
    Rewrite(r"(?<== )new +(?=\w+\()", "", "Python makes an object without the word new."),
    Rewrite(r"(?<=[\w)] )(?:mod|MOD)(?= [\w(])", "%", "Python writes mod as a sign: %"),
    Rewrite(r"(?<=[\d)] )x(?= [\d(])|(?<=\w )x(?= \d)", "*", "Python multiplies with a star: *"),
    Rewrite(
        r"^((?:if|elif|while|for)\b.*?):? +(then|do|THEN) *:?$",
        "{1}:",
        "Python has no {2}. End the line with just a colon.",
    ),
    Rewrite(
        rf"^({BLOCK}\b[^;]*?) *;$",
        "{1}:",
        "This line must end with a colon (:), not a semicolon (;).",
    ),
    Rewrite(
        r"^([\w.]+ *= *)(.+?) *\? *(.+?) *: *(.+)$",
        "{1}{3} if {2} else {4}",
        "Python chooses between two values with if and else, not with ? and :.",
    ),
    Rewrite(
        r"^except +(\w+) *, *([a-z]\w*) *:",
        "except {1} as {2}:",
        "To give the error a name, use as.",
    ),
    Rewrite(
        r"^import +([\w, *]+?) +from +([\w.]+)$",
        "from {2} import {1}",
        "In an import, from comes first.",
    ),
    Rewrite(
        r"^import +([\w.]+?)[ .]*\*$",
        "from {1} import *",
        "To bring in everything from a module, start with from.",
    ),
    Rewrite(r"`([^`]*)`", '"{1}"', "The mark ` is not a quote in Python."),
)
