"""A window or a library that we lack is undecided. Absent or plainly wrong work has a mark."""

from functools import cache

import pytest

from outfox.exercises import catalogue
from tests.exercises.support import (
    HERE,
    check,
    check_in_child,
    model_answer,
    starter,
)

HOUSE = (HERE / "house_cases" / "right.py.txt").read_text(encoding="utf-8")


def answer(exercise):
    return {"house": HOUSE, "course": starter("course")}.get(exercise) or model_answer(exercise)


def reasons(result):
    return [each.failure for each in result.checks if each.status == "undecided" and each.failure]


@pytest.mark.parametrize("exercise", catalogue.IDS)
def test_a_missing_library_leaves_every_point_open(exercise):
    result = check(exercise, f"import fancy_colours\n{answer(exercise)}")
    assert (result.undecided, result.has_our_fault) == (result.max_score, False)
    [reason] = reasons(result)
    assert (reason.place.line, "fancy_colours" in reason.advice) == (1, True)


@cache
def has_tkinter():
    """Where programs are checked. It may be installed, and still not load there."""
    return not check_in_child("hangman", "import tkinter").undecided


@pytest.mark.parametrize("exercise", ["robot", "hangman", "hangman-game"])
@pytest.mark.parametrize("top", ["import tkinter\ntkinter.Tk()", "import turtle\nturtle.dot()"])
def test_a_window_is_never_opened_and_leaves_every_point_open(exercise, top):
    result = check_in_child(exercise, f"{top}\n{answer(exercise)}")
    assert result.undecided == result.max_score
    if has_tkinter():
        assert "opens a window" in reasons(result)[0].cause


def test_only_the_checks_that_meet_the_need_are_open():
    needy = "def level_one():\n    import msvcrt_two\ndef level_two():\n    oops()\n"
    result = check("robot", f"{model_answer('robot')}\n{needy}")
    assert [each.status for each in result.checks[1:4]] == ["undecided", "failed", "passed"]


def test_a_library_that_the_program_can_do_without_costs_nothing():
    top = "try:\n    import fancy_colours\nexcept ImportError:\n    pass\n"
    assert check("hangman", top + model_answer("hangman")).score == 10


@pytest.mark.parametrize(
    "line", ["import randon", "import Random", "import math.sqrt", "from math import root"]
)
def test_an_import_that_is_wrong_anywhere_is_a_failure(line):
    result = check("hangman", f"{line}\n{model_answer('hangman')}")
    assert (result.checks[0].status, result.undecided) == ("failed", 0)


@pytest.mark.parametrize("exercise", catalogue.IDS)
def test_absent_and_plainly_wrong_work_has_a_mark(exercise):
    for text in "", starter(exercise), "print('Hello')\n", "Dear teacher, I was ill.\n":
        result = check(exercise, text, searches=True)
        assert (result.score, result.undecided, result.if_mended) == (0, 0, None)
