"""Repairs to the words of a line: keywords, names, numbers, and text without its quotes."""

import keyword
import re
from collections.abc import Iterator

from outfox.runner.explain.mistakes import edit_distance
from outfox.runner.explain.syntax.line import KEYWORD, NAME, Line, Repair, Rewrite

_STARTERS = ["if", "elif", "else", "for", "while", "def", "return", "import", "from", "class"]
_STARTERS += ["try", "except", "finally", "with", "global", "del", "raise", "assert"]
_JOINERS = ["in", "and", "or", "not", "import", "as", "is", "if", "else", "for", "lambda"]
_ELSEWHERE = {"define": "def", "foreach": "for", "catch": "except", "throw": "raise"}
_ELSEWHERE |= {"include": "import", "using": "import", "otherwise": "else", "when": "if"}
_ELSEWHERE |= {"of": "in", "delete": "del", "elseif": "elif"}


def capital_keyword(line: Line) -> Iterator[Repair]:
    for match in line.find(rf"{NAME}(?! *=[^=])"):
        word, small = match[0], match[0].lower()
        if small in (_JOINERS if match.start() else _STARTERS) and not line.names.has(word):
            code = (
                re.sub(rf"\b{word}\b", small, line.code)
                if '"' not in line.shape
                else line.put(*match.span(), small)
            )
            yield Repair(code, f"Python writes its own words in small letters: {small}")


def respelt_keyword(line: Line) -> Iterator[Repair]:
    for match in line.find(rf"(?<!\.){NAME}(?! *[=.])"):
        word = match[0]
        if line.names.has(word) or len(word) > 12 or (len(word) == 1 and match.start()):
            continue
        choices = _JOINERS if match.start() else _STARTERS
        if (meant := _ELSEWHERE.get(word.lower())) in choices:
            yield Repair(
                line.put(*match.span(), meant), f"Python has no {word}. Its word is {meant}."
            )
        distance = {other: edit_distance(word.lower(), other) for other in choices}
        for meant in sorted(choices, key=lambda one: (distance[one], len(set(word) ^ set(one)))):
            allowed = 2 if len(meant) > 5 and len(word) > 3 else 1
            if distance[meant] <= allowed and (len(word) > 1 or word in meant):
                yield Repair(
                    line.put(*match.span(), meant),
                    f"Python does not know {word}. It looks like a slip for {meant}.",
                )


def keyword_run_together(line: Line) -> Iterator[Repair]:
    for match in line.find(
        r"^(?:def|while|elif|if|for|import|from|class)(?=\w)|(?<= )(?:in|import)(?=\w)"
    ):
        if not line.names.has(re.split(r"\W", line.code[match.start() :])[0]):
            yield Repair(
                line.put(match.end(), match.end(), " "), f"There must be a space after {match[0]}."
            )


def keyword_as_name(line: Line) -> Iterator[Repair]:
    places = [
        rf"\b({KEYWORD})(?= *[-+*]?=[^=])",
        rf"(?:^def +|^class +|^for +(?!in (?!in))|\bas +|\w\.)({KEYWORD})",
    ]
    if line.code.startswith("def "):
        places.append(rf"[(,] *({KEYWORD})(?= *[,)])")
    for match in (match for place in places for match in line.find(place)):
        reason = f"{match[1]} is one of Python's own words, so it cannot be a name. Choose another."
        yield Repair(line.put(*match.span(1), f"my_{match[1].lower()}"), reason)


def name_in_pieces(line: Line) -> Iterator[Repair]:
    words = rf"{NAME}(?:(?: +|-)\w+)+"
    places = (
        rf"^({words})(?= *[-+]?=[^=])|^(?:def|class) +({words})(?= *\()|^class +({words}):"
        rf"|^for +({words})(?= in\b)"
    )
    for match in line.find(places):
        name = match[match.lastindex or 0]
        if not name.startswith("print "):
            yield _joined(line, *match.span(match.lastindex or 0))


def known_name_in_pieces(line: Line) -> Iterator[Repair]:
    for match in line.find(rf"(?=({NAME} +\w+))"):
        parts = match[1].split()
        if line.names.has("_".join(parts)):
            yield _joined(line, *match.span(1))


def call_in_pieces(line: Line) -> Iterator[Repair]:
    for match in line.find(rf"^{NAME} +({NAME})(?=\()"):
        if not line.names.has(match[1]):
            yield _joined(line, *match.span())


def _joined(line: Line, start: int, end: int) -> Repair:
    name = line.code[start:end]
    reason = "A name cannot have a space in it. Join its words with _."
    if "-" in name:
        reason = "A name cannot have a hyphen in it, because Python reads that as minus. Use _."
    return Repair(line.put(start, end, re.sub(r"[ -]+", "_", name)), reason)


def digit_first(line: Line) -> Iterator[Repair]:
    for match in line.find(r"(?<![\w.])(\d+(?:\.\d+)?)([^\W\d]\w*)"):
        number, rest = match.groups()
        is_named = re.match(r" *(=[^=]|\(| in\b)", line.shape[match.end() :])
        is_named = is_named or re.match(r"def\b", line.code)
        if number == "1" and f"l{rest}" in line.names.words:
            reason = f"{match[0]} starts with the digit 1, and l{rest} with the letter l."
            yield Repair(line.put(*match.span(), f"l{rest}"), reason)
        elif not is_named and number != "0" and line.names.has(rest):
            reason = f"To multiply, Python needs a * between {number} and {rest}."
            yield Repair(line.put(*match.span(), f"{number} * {rest}"), reason)
        elif is_named or "_" in rest:
            ordinal = {"1st": "first", "2nd": "second", "3rd": "third"}.get(match[0][:3])
            name = ordinal + match[0][3:] if ordinal else f"{rest.lstrip('_')}_{number}"
            yield Repair(line.put(*match.span(), name), "A name cannot start with a digit.")


def text_without_quotes(line: Line) -> Iterator[Repair]:
    """Words that the file does not know, where text is usual."""
    places = (
        r"\b(?:print|input)\((?P<text>[^\"()]+?)\)+$",
        r"^(?P<bare>print) +(?P<text>[^\"()]+)$",
        r"^(?:\w+ *=|return) +(?P<text>[^\"()\[\]=]+)$",
        r"^(?:if|elif|while) .*[=!]= *(?P<text>[^\"()=]+):$",
    )
    for match in (match for place in places for match in line.find(place)):
        text, is_bare = line.code[slice(*match.span("text"))], "bare" in match.groupdict()
        words = [word for word in re.findall(NAME, text) if len(word) > 1]
        unknown = [word for word in words if word not in line.names.variables]
        is_prose = re.search(r"[^\W\d][,:]? +\w|\w[!?:.]+ *$|\w@\w|://", text)
        is_code = re.search(r"[-+*/<>=] | (and|or|if) .*\d", text) or text.count("_")
        if (
            is_prose
            and not re.search("^['‘’]|['’]$|[“”]", text)
            and not is_code
            and 2 * len(unknown) > len(words)
            and not (match.re.pattern == places[2] and words[0] in line.names.functions)
        ):
            if is_bare:
                yield Repair(
                    f'print("{text}")',
                    "Text goes in quotes, and what print shows goes in round brackets.",
                )
            else:
                reason = "Text goes in quotes. Without them, Python reads these words as code."
                yield Repair(line.put(*match.span("text"), f'"{text}"'), reason)


def note_without_its_hash(line: Line) -> Iterator[Repair]:
    words = re.findall(r"(?<!\S)\w+", line.code)
    is_prose = re.fullmatch(r"[^\W\d][\w',.!?:/-]*( +[\w',.!?:/-]+)+", line.code)
    if (
        is_prose
        and len(words) > 2
        and not line.opens_block
        and not keyword.iskeyword(words[0])
        and not line.names.has(words[0])
    ):
        reason = (
            "Python cannot read these words as code. If they are a note, start the line with #."
        )
        yield Repair(f"# {line.code}", reason)


ODD_CHARACTERS = (
    Rewrite(r"(?<![\w.])0+(?=[1-9]\d*(?![\w.]))", "", "A whole number cannot start with 0."),
    Rewrite(
        r"\$(?=\d)|[£€](?=\d)",
        "",
        "A number is written without {0}. To show that sign, put it in quotes.",
    ),
    Rewrite(
        r"(?<![\w.])(\d+(?:\.\d+)?) ?%(?= *(?:$|[)*,:]))",
        "{1} / 100",
        "In Python % gives a remainder. For a percentage, divide by 100.",
    ),
)
