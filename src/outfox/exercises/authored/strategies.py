"""Draws values for annotations. Only this module imports hypothesis."""

from collections.abc import Sequence
from string import ascii_letters
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import hypothesis
from hypothesis import strategies as st

from outfox.exercises.calls import values

_SIMPLE = (int, float, str, bool, NoneType)
_CONTAINERS = (list, tuple, set, dict, Union, UnionType)
_ALPHABETS = {"ab": 4, "aA ": 4, "aeiouEbnst ": 12, ascii_letters: 8}  # and the longest string
_MOST_ITEMS = 120
_SMALL = 20  # the largest number of most cases
# Marks and ages; years; and where a byte, a number of digits or a made-up "infinity" ends.
_LARGE = sorted(
    {
        *range(_SMALL + 1, 131),
        *range(-25, -106, -5),
        *range(200, 2_401, 100),
        *range(137, 2_400, 73),
        *(255, 256, 365, 999, 1_001, 9_999, 10_000, 10_001, -101, -1_001, -10_001),
    }
)
_LARGEST_FLOAT = 1_001  # beyond it, two right formulas may differ by more than the tolerance


def can_draw(kind: object) -> bool:
    """Whether all of its values are plain data, of kinds that the teacher has named."""
    inner = [each for each in get_args(kind) if each is not Ellipsis]
    if get_origin(kind) is Literal:
        return all(type(each) in _SIMPLE for each in inner)
    if get_origin(kind) in _CONTAINERS:
        return bool(inner) and all(map(can_draw, inner))
    return kind is None or kind in _SIMPLE


def draw(
    kinds: Sequence[Any], constants: Sequence[float | str], number: int, seed: str
) -> list[tuple[object, ...]]:
    """About `number` small tuples. The answer's own constants are where its behaviour changes."""
    _keep_small(constants)
    return _sample(kinds, number, seed)


def draw_large(kinds: Sequence[Any], number: int, seed: str) -> list[tuple[object, ...]]:
    """Up to `number` tuples, each with a large number in it."""
    if not any(map(_has_numbers, kinds)):
        return []
    _keep_small(())
    whole = st.one_of(st.sampled_from(_LARGE), st.integers(0, 9))
    st.register_type_strategy(int, whole)
    st.register_type_strategy(float, whole.filter(lambda n: abs(n) <= _LARGEST_FLOAT).map(float))
    return [each for each in _sample(kinds, number, seed) if _is_large(each)]


def _has_numbers(kind: object) -> bool:
    return kind in (int, float) or any(map(_has_numbers, get_args(kind)))


def _is_large(value: object) -> bool:
    if isinstance(value, list | tuple | set | dict):
        return any(map(_is_large, value.items() if isinstance(value, dict) else value))
    return isinstance(value, int | float) and abs(value) > _SMALL


def _sample(kinds: Sequence[Any], number: int, seed: str) -> list[tuple[object, ...]]:
    drawn = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=number,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        database=None,
        deadline=None,
    )
    @hypothesis.given(st.tuples(*map(st.from_type, kinds)))
    def collect(arguments: tuple[object, ...]) -> None:
        hypothesis.assume(values.size(arguments)[0] <= _MOST_ITEMS)
        drawn.append(arguments)

    collect()
    return drawn


def _keep_small(constants: Sequence[float | str]) -> None:
    """So that repeats and ties come up."""
    edges = sorted({c + step for c in constants if isinstance(c, int) for step in (-1, 0, 1)})
    words = [c for c in constants if isinstance(c, str)]
    numbers = [st.integers(0, 4), st.integers(-5, 9), st.integers(-_SMALL, _SMALL)]
    texts = [st.text(letters, max_size=longest) for letters, longest in _ALPHABETS.items()]
    if edges:
        numbers.append(st.sampled_from(edges))
    if words:
        texts += [st.sampled_from(words), st.text(sorted({"a", *"".join(words)}), max_size=8)]
    whole = st.one_of(numbers)
    floats = [whole.map(float), st.integers(-80, 80).map(lambda n: n / 4)]  # which are exact
    if fractions := [c for c in constants if isinstance(c, float)]:
        floats.append(st.sampled_from(fractions))
    st.register_type_strategy(int, whole)
    st.register_type_strategy(float, st.one_of(floats))
    # The strings of one case are all of one style, so that they often match.
    st.register_type_strategy(str, st.shared(st.sampled_from(texts)).flatmap(lambda style: style))
