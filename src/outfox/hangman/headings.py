"""Headings that look like a list's words, and are known only by where and how they stand."""

import re

_BLOCK_END = re.compile(r"\n\s*\n")
_LABELLED = re.compile(r"\s*([^\W\d]+):.*\n")
_INSTRUCTIONS = {"directions", "instructions", "homework"}
_FIELDS = {"class", "date", "due", "name", "note", "subject", "teacher", "title", "topic", "unit"}
_WORDS = {"word", "words", "vocabulary", "spelling", "spellings", "term", "terms"}
_BESIDE_WORDS = {"key", "list", "new", "sight", "target", "vocab"}


def names_words(line: str) -> bool:
    """Whether it is a heading such as "Key terms" or "Word 2"."""
    parts = set(re.findall(r"[^\W\d_]+", line.lower()))
    return bool(parts & _WORDS) and parts <= _WORDS | _BESIDE_WORDS


def stands_out(first: str, others: list[str]) -> bool:
    """Whether it alone has a capital letter, above two or more others."""
    return _has_capital(first) and len(others) > 1 and not any(map(_has_capital, others))


def without_labels(text: str) -> tuple[list[str], str]:
    """Lines such as "Directions: learn these" above `word: definition`, and the text below."""
    labels: list[str] = []
    while (line := _LABELLED.match(text)) and line[1][0].isupper():
        is_capitalised_list = text.rstrip().rpartition("\n")[2].lstrip()[:1].isupper()
        # In a list with capitals, "Date: a fruit" may well be an entry.
        if line[1].lower() not in _INSTRUCTIONS | (set() if is_capitalised_list else _FIELDS):
            break
        labels, text = [*labels, line[0].strip()], text[line.end() :]
        if len(labels) > len(_FIELDS):
            break
    return labels, text


def without_section_titles(text: str) -> tuple[list[str], str]:
    """Where empty lines part groups of small words, the line in another style above each group."""
    blocks = [block.strip().split("\n") for block in _BLOCK_END.split(text)]
    titled = [
        block
        for block in blocks
        if stands_out(block[0], block[1:]) and not re.search("[,;\t|]", block[0])
    ]
    if len(titled) < 2:
        return [], text
    titles = [block.pop(0) for block in titled]
    return titles, "".join(f"{line}\n" for block in blocks for line in block)


def doubtful(entries: str) -> str:
    """A word that heads the list or a group in it, and may be a name or a heading. Or ""."""
    blocks = [entries, *_BLOCK_END.split(entries, 100)]
    for first, *others in (block.strip().split("\n") for block in blocks):
        if first.strip().isalpha() and stands_out(first, others) and first.lower() not in others:
            return first
    return ""


def _has_capital(text: str) -> bool:
    return text != text.lower()
