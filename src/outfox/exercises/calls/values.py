"""Values as Python literals, the form in which they are kept, sent and shown. None is ever run."""

import ast
import math
from collections.abc import Iterator, Sequence
from itertools import count
from numbers import Integral, Number

LONGEST = 40_000  # characters
NOT_DATA = object()

_DEEPEST = 50
_MOST_BITS = 13_000  # Python will not write out a number of over 4,300 digits
_TOLERANCE = 1e-9


class NotData(Exception):
    """A value has no literal, or too long a one."""


def literal(value: object) -> str:
    """A subclass, such as a Counter, is written as its plain kind."""
    text = repr(value) if _is_texts(value) else _literal(value, count(), 0)
    if len(text) > LONGEST:
        raise NotData
    return text


def as_arguments(values: Sequence[object]) -> str:
    """As between the brackets of a call."""
    return literal(list(values))[1:-1]


def parsed(text: str) -> object:
    """NOT_DATA if it is no literal."""
    try:
        return ast.literal_eval(text) if len(text) <= LONGEST else NOT_DATA
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return NOT_DATA


def arguments_in(text: str) -> list[object] | None:
    values = parsed(f"[{text}]")
    return values if isinstance(values, list) else None


def same(expected: object, got: object) -> bool:
    """As by `==`, but floats need only be close."""
    if expected == got:
        return True
    if isinstance(expected, int | float) and isinstance(got, int | float):
        try:
            is_float = float in (type(expected), type(got))
            return is_float and math.isclose(expected, got, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
        except OverflowError:
            return False
    if isinstance(expected, list | tuple) and isinstance(got, type(expected)):
        return len(expected) == len(got) and all(map(same, expected, got))
    if isinstance(expected, dict) and isinstance(got, dict):
        return expected.keys() == got.keys() and all(same(expected[k], got[k]) for k in expected)
    return False


def size(value: object) -> tuple[float, float]:
    """How many items it has, and then how far its numbers are from 0."""
    if isinstance(value, int | float):
        return 0, min(abs(value), 1e300) + (value < 0) / 2
    if isinstance(value, str | bytes):
        return len(value), 0
    if not isinstance(value, list | tuple | set | dict):
        return 0, 0
    sizes = list(map(size, value.items() if isinstance(value, dict) else value))
    return len(sizes) + sum(items for items, _ in sizes), sum(far for _, far in sizes)


def _is_texts(value: object) -> bool:
    """Whether it is a short list of plain strings: the commonest, and `repr` is quick."""
    if type(value) is not list or not set(map(type, value)) <= {str}:
        return False
    return len(value) + sum(map(len, value)) <= LONGEST


def _literal(value: object, written: Iterator[int], depth: int) -> str:
    if next(written) > LONGEST or depth > _DEEPEST:
        raise NotData
    if isinstance(value, dict):
        keys = [_literal(key, written, depth + 1) for key in value]
        items = [_literal(item, written, depth + 1) for item in value.values()]
        return f"{{{', '.join(map('{}: {}'.format, keys, items))}}}"
    if not isinstance(value, list | tuple | set | frozenset):
        return _single(value)
    items = [_literal(item, written, depth + 1) for item in value]
    if isinstance(value, list):
        return f"[{', '.join(items)}]"
    if isinstance(value, tuple):
        return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"
    return f"{{{', '.join(sorted(items))}}}" if items else "set()"


def _single(value: object) -> str:
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        value = value.item()  # type: ignore[attr-defined]
    if value is None or isinstance(value, bool):
        return repr(value)
    if isinstance(value, str) and len(value) <= LONGEST:
        return str.__repr__(value)
    if isinstance(value, bytes) and len(value) <= LONGEST:
        return bytes.__repr__(value)
    if isinstance(value, Integral):
        if int(value).bit_length() > _MOST_BITS:
            raise NotData
        return repr(int(value))
    if isinstance(value, Number) and not isinstance(value, complex):  # a Fraction or Decimal too
        return _float(value)
    raise NotData


def _float(value: Number) -> str:
    try:
        number = float(value)  # type: ignore[arg-type]
    except (OverflowError, ValueError, TypeError):
        raise NotData from None
    if math.isnan(number):
        raise NotData
    return repr(number).replace("inf", "1e999")
