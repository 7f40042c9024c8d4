"""Small helpers for the sentences that outfox prints."""

from collections.abc import Iterable

_CONTROL_CODES = [*range(0x20), *range(0x7F, 0xA0)]
_DIRECTION_OVERRIDES = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_SURROGATES = range(0xD800, 0xE000)
_ESCAPES = {
    code: ascii(chr(code))[1:-1]
    for code in [*_CONTROL_CODES, *_DIRECTION_OVERRIDES, *_SURROGATES]
    if chr(code) not in "\n\t"
}


def printable(text: str) -> str:
    """Spell out every character that a terminal would obey rather than show."""
    return text.translate(_ESCAPES)


def count(number: int, noun: str, plural: str | None = None) -> str:
    """`1 move`, `2 moves`, `20,481 corridors`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def shortened(text: str, width: int = 60) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."
