"""Draws small values for annotations. Only this module imports hypothesis."""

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


def can_draw(kind: object) -> bool:
    """Whether all of its values are plain data, of kinds that the teacher has named."""
    inner = [each for each in get_args(kind) if each is not Ellipsis]
    if get_origin(kind) is Literal:
        return all(type(each) in _SIMPLE for each in inner)
    if get_origin(kind) in _CONTAINERS:
        return bool(inner) and all(map(can_draw, inner))
    return kind is None or kind in _SIMPLE


def draw(
    kinds: Sequence[Any], constants: Sequence[int | str], number: int, seed: str
) -> list[tuple[object, ...]]:
    """About `number` tuples. The answer's own constants are where its behaviour changes."""
    _keep_small(constants)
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


def _keep_small(constants: Sequence[int | str]) -> None:
    """So that repeats and ties come up."""
    edges = sorted({c + step for c in constants if isinstance(c, int) for step in (-1, 0, 1)})
    words = [c for c in constants if isinstance(c, str)]
    numbers = [st.integers(0, 4), st.integers(-5, 9), st.integers(-20, 20)]
    texts = [st.text(letters, max_size=longest) for letters, longest in _ALPHABETS.items()]
    if edges:
        numbers.append(st.sampled_from(edges))
    if words:
        texts += [st.sampled_from(words), st.text(sorted({"a", *"".join(words)}), max_size=8)]
    whole = st.one_of(numbers)
    quarters = st.integers(-80, 80).map(lambda n: n / 4)  # which floats hold exactly
    st.register_type_strategy(int, whole)
    st.register_type_strategy(float, st.one_of(whole.map(float), quarters))
    # The strings of one case are all of one style, so that they often match.
    st.register_type_strategy(str, st.shared(st.sampled_from(texts)).flatmap(lambda style: style))
