"""Work that is on its way is told what is right so far, and what comes next."""

import pytest

from outfox.exercises import catalogue, handout
from tests.web.test_bridge import ask

GREET = "    print('Hello,', input('Name? '))"


def begun(exercise, *bodies):
    """The starter, with these in place of its first few `pass` lines."""
    source = handout.starter(catalogue.built_in(exercise))
    for body in bodies:
        source = source.replace("    pass", body, 1)
    return source


def check(exercise, source):
    return ask("exercises.check", exercise=exercise, source=source)


@pytest.mark.parametrize("exercise", ["warm-up", "house", "robot", "hangman"])
def test_a_starter_has_no_failure_and_is_told_where_to_begin(exercise):
    result = check(exercise, begun(exercise))
    assert (result["score"], result["first"], result["right_so_far"]) == (0, None, "")
    assert "in place of its pass" in result["hint"]


@pytest.mark.parametrize(
    ("exercise", "body", "right", "next_function"),
    [
        ("warm-up", GREET, "greet", "there_and_back"),
        ("house", "    return house[row][col] != '*'", "check_north", "check_east"),
    ],
)
def test_one_right_function_leads_to_the_next(exercise, body, right, next_function):
    source = begun(exercise, body)
    result = check(exercise, source)
    assert right in result["right_so_far"]
    assert next_function in result["hint"]
    above = source.split("\n")[: result["hint_line"]]
    assert above[-1] == "    pass"
    assert above[-3].startswith(f"def {next_function}(")


def test_a_run_that_calls_nothing_says_so():
    def remark(source):
        asked = {"exercise": "warm-up", "source": source, "started": 0, "typed": []}
        return ask("exercises.run", **asked)["remark"]

    assert "no line calls greet" in remark(begun("warm-up", GREET))
    assert remark(begun("warm-up", GREET) + "greet()\n") == remark(begun("warm-up")) == ""
