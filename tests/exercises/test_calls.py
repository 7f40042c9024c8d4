"""Values as literals, and texts on a screen."""

from collections import Counter, namedtuple
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outfox.exercises.authored import shows
from outfox.exercises.calls import values

KEYS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text("a'\"\\\n\0é", max_size=4)
)
VALUES = st.recursive(
    KEYS | st.binary(max_size=3) | st.sets(KEYS, max_size=3),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


@settings(max_examples=50)
@given(VALUES)
def test_a_value_comes_back_from_its_literal(value):
    back = values.parsed(values.literal(value))
    assert back == value and type(back) is type(value)


def test_other_kinds_are_written_as_plain_ones():
    point = namedtuple("point", "x y")(1, Fraction(1, 2))
    assert values.literal([Counter("aa"), point]) == "[{'a': 2}, (1, 0.5)]"


def test_what_is_no_plain_data_has_no_literal():
    loop = []
    loop.append(loop)
    for value in (object(), loop, float("nan"), 10**5000, "x" * 10**6, [[0] * 999] * 999):
        with pytest.raises(values.NotData):
            values.literal(value)


@pytest.mark.parametrize("text", ["print(1)", "x", "[" * 999, "-" * 9999 + "1", "{[]}", "\0"])
def test_code_is_never_run(text):
    assert values.parsed(text) is values.NOT_DATA


@pytest.mark.parametrize(
    ("expected", "got", "is_same"),
    [
        ([0.3, {"a": 1}], [0.1 + 0.2, {"a": 1.0000000000001}], True),
        (2, 2.0, True),
        (10**20, 10**20 + 1, False),
        (10**400, 1.0, False),
        (0.33, 1 / 3, False),
        ([1], (1,), False),
        ([1], [1, 1], False),
        (1, "1", False),
    ],
)
def test_only_floats_have_a_tolerance(expected, got, is_same):
    assert values.same(expected, got) == is_same


@pytest.mark.parametrize(
    ("text", "screen", "is_shown"),
    [
        ("Hello, Ada", "HELLO ,ada!", True),
        ("Hello, Ada", "Hello Ada", False),
        ("ça", "C\u0327a va", True),
        ("5", "It is 5.", True),
        ("5", "5.0", True),
        ("5", "total--5", True),
        ("2.5", "2.50", True),
        ("-5", "x = -5", True),
        ("is 5", "is5", True),
        ("1 2", "1\n2", True),
        ("5 km", "5.0km", True),
        *(("5", screen, False) for screen in ("15", "50", "-5", "0.5", "5.5", "5.05")),
        ("is 5", "is 55", False),
        ("2.5", "2.55", False),
        ("12", "1 2", False),
        ("1 2", "12", False),
    ],
)
def test_capitals_and_spacing_do_not_matter_but_a_number_is_whole(text, screen, is_shown):
    assert shows.holds(screen, text) == is_shown


def test_texts_come_in_order_and_not_from_a_rival():
    assert shows.first_missing(["a", "b", "a"], "a b") == 2
    assert shows.first_missing(["valid"], "It is invalid", ["invalid"]) == 0
    assert shows.first_missing(["valid"], "invalid, then valid", ["invalid"]) is None
