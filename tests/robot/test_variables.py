"""The learner's variables, as each step of a run shows them."""

import pytest

from outfox.robot import Ending, Level
from outfox.robot.frames import frames_of
from outfox.runner.robot.simulator import Simulator
from tests.robot.programs import program

CORRIDOR = Level("ROOOF")


def played(body, top="", level=CORRIDOR):
    with Simulator(program(body, top)) as simulator:
        return simulator.run(level)


def shown(run):
    return [
        {"*" * changed + name: value for name, value, changed in frame.variables}
        for frame in frames_of(run)[1:]
    ]


def test_the_running_functions_variables_and_the_files_own_are_shown_with_what_changed():
    top = "import math\nfrom string import *\nGOAL = 4\ndef go(far):\n    move_forward(far)\n"
    run = played("n = 0\nultrasonic()\ngo(1)\nlight_sensor()\nn += 1\nprint(n)", top)
    assert shown(run) == [
        {"*n": "0", "*GOAL": "4"},
        {"*far": "1", "GOAL": "4"},
        {"n": "0", "GOAL": "4"},
        {"*n": "1", "GOAL": "4"},
    ]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("[1, 'a', None, (2,), {3: 4.5}]", "[1, 'a', None, (2,), {3: 4.5}]"),
        ("{10, 9}", "{9, 10}"),
        ("set()", "set()"),
        ("''", "''"),
        ("[7] * 10**6", "[7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, ...] (1,000,000 items)"),
        ("10**9999", "<a huge number>"),
        ("[]; x.append(x)", "[[[[...]]]]"),
        ("__import__('collections').Counter('aa')", "{'a': 2}"),
        ("'a\\x1b'", r"'a\x1b'"),
    ],
)
def test_a_value_is_shown_briefly(code, text):
    assert shown(played(f"x = {code}\nultrasonic()")) == [{"*x": text}]


@pytest.mark.parametrize("base", ["object", "list", "dict", "int", "str", "set"])
def test_showing_a_value_runs_none_of_the_programs_code(base):
    methods = "__repr__ = __str__ = __iter__ = __len__ = __getitem__ = __getattribute__ = items"
    top = f"class Loud({base}):\n    {methods} = lambda *_: print('ran')\n"
    run = played("x = Loud()\ny = [x]\nmove_forward(4)\ngrab_flag()", top)
    assert (run.ending, run.output) == (Ending.WON, "")
    assert set(shown(run)[-1]) == {"x", "y"}


def test_an_error_ends_with_the_variables_at_its_line():
    run = played("row = [1]\nmove_forward()\nat = 1\nrow[at]")
    assert (frames_of(run)[-1].line, shown(run)[-1]) == (6, {"row": "[1]", "*at": "1"})


def test_late_in_a_long_run_no_variables_are_shown_rather_than_stale_ones():
    body = "a = b = c = [0] * 30\nfor n in range(2000):\n    destroy_boulder()"
    variables = shown(played(body, level=Level("RF", 2000)))
    assert (variables[500]["*n"], variables[-1]) == ("500", {})
