"""Each run starts as the first did, and knows its world only through its sensors."""

import builtins
import logging
import math

import pytest

from outfox.robot import Ending, Level, move_forward
from outfox.robot.proof.challenge import Challenge
from outfox.runner import program as programs
from outfox.runner.connection import InProcess
from outfox.runner.robot.referee import Referee
from tests.robot.programs import WINNER, program, source

# Each leaves something behind, and fails if it finds that from an earlier run.
LEFTOVERS = [
    "assert not hasattr(move_forward, 'k'); move_forward.k = 1",
    "assert not vars(grab_flag); vars(grab_flag)[str(7)] = 1",
    "assert ultrasonic.__doc__; ultrasonic.__doc__ = ''",
    "assert not hasattr(__builtins__, 'k'); __builtins__.k = 1",
    "import builtins; assert not hasattr(builtins, 'k'); builtins.k = 1",
    "import math; assert math.pi > 3; math.pi = 3",
    "import math; assert not hasattr(math, 'k' * 2); setattr(math, 'k' * 2, 1)",
    "m = __import__('math'); assert not hasattr(m, 'k'); m.k = 1",
    "import sys; m = sys.modules['math']; assert not hasattr(m, 'k'); m.k = 1",
    "import sys; assert len(sys.argv) == 1; sys.argv.append('x')",
    "import sys; assert sys.getrecursionlimit() != 1234; sys.setrecursionlimit(1234)",
    "import os; assert 'ROBOT_K' not in os.environ; os.environ['ROBOT_K'] = '1'",
    "import os.path; assert not hasattr(os.path, 'k'); os.path.k = 1",
    "from string import Template; assert not hasattr(Template, 'k'); Template.k = 1",
    "import outfox.robot; assert not hasattr(outfox.robot, 'k'); outfox.robot.k = 1",
    "from outfox.robot import Level; assert not hasattr(Level, 'k'); Level.k = 1",
    "import logging; log = logging.getLogger('r'); assert not log.handlers\n"
    "log.addHandler(logging.StreamHandler())",
    "import logging; root = logging.getLogger(); assert root.level != 7; root.setLevel(7)",
]


def prove(learner):
    return Referee(learner, InProcess).prove(4)


@pytest.mark.parametrize("top", LEFTOVERS)
def test_nothing_is_left_from_an_earlier_run(top):
    proof = prove(program(WINNER, top + "\n"))
    assert proof.proved, proof.smallest.message
    assert not (vars(move_forward) or hasattr(builtins, "k") or hasattr(math, "k"))
    assert logging.getLogger().level != 7


def test_a_count_kept_on_a_command_does_not_hide_a_loss():
    body = (
        "move_forward.runs = getattr(move_forward, 'runs', 0) + 1\n"
        f"if move_forward.runs < 2 and ultrasonic() == 0:\n    return\n{WINNER}"
    )
    assert prove(program(body)).smallest.level.map == "RBF"


def test_a_submodule_stays_in_its_package():
    top = "import wsgiref\nimport wsgiref.util\nwsgiref.util.guess_scheme({})\n"
    assert prove(program(WINNER, top)).proved


def test_a_program_that_remembers_in_a_file_is_not_proved(folder):
    top = "import os\nagain = os.path.exists('seen')\nopen('seen', 'w').close()\n"
    proof = prove(program(f"if again:\n    turn_left()\n    turn_right()\n{WINNER}", top))
    assert (proof.tally.failed, proof.proved) == (0, False)
    assert "same readings" in proof.summary[-1]


@pytest.mark.parametrize(
    "peek",
    [
        "from outfox.robot.commands import ride",
        "from outfox.robot.commands import *; active_game.tiles",
        "import outfox.robot.commands as inside; inside.active_game.tiles",
        "from outfox import robot; vars(robot.commands)['active_game']",
        "move_forward.__globals__",
        "getattr(move_forward, '__globals__')",
        "import gc; gc.unfreeze(); [o.tiles for o in gc.get_objects() if hasattr(o, 'tiles')]",
    ],
)
def test_reading_our_own_objects_is_refused(peek):
    [run], [proof] = Referee(program(WINNER, peek + "\n"), InProcess).check(
        [(1, Level("RF"))], [Challenge([Level("RF")])]
    )
    assert (run.ending, run.line, proof.proved) == (Ending.ERROR, 2, False)
    assert "refused" in run.advice


def test_a_peek_in_another_file_is_refused_too(folder):
    (folder / "eyes.py").write_text("from outfox.robot.commands import active_game\n")
    (folder / "robot.py").write_text(source(WINNER, "try:\n    import eyes\nexcept:\n    pass\n"))
    assert "refused" in prove(programs.load("robot.py")).smallest.advice


def test_a_robot_that_sets_its_own_position_is_told_that_the_replay_disagrees():
    top = "from outfox.robot.commands import ride\n"
    run = prove(program("ride.position = 1\ngrab_flag()", top)).smallest
    assert (run.line, "replay disagrees" in run.advice) == (4, True)


@pytest.mark.parametrize(
    "habit",
    [
        "from outfox.robot.commands import move_forward, grab_flag",
        "from outfox.robot.levels import Level",
        "active_game = True\nprint(active_game)",
        "class Robot:\n    def __init__(self):\n        self.active_game = self.position = 0",
        "import inspect\nprint(inspect.currentframe().f_locals.keys())",
        "run()\ninput('Press Enter to close')",
        "run(int(input('Which level? ')))",
    ],
)
def test_a_harmless_habit_is_not_refused(habit):
    assert prove(program(WINNER, habit + "\n")).proved
