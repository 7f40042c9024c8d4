import re

import pytest

from outfox import robot
from outfox.runner import program
from outfox.runner.robot.simulator import Simulator
from tests.commands import ROOT

LEVELS_WON = {
    "fixed_steps.py": [1, 5],
    "a_loop.py": [2],
    "using_light_sensor.py": [1, 2, 3, 4, 6, 7, 8],
    "using_ultrasonic.py": [3, 4],
    "follows_the_wall.py": list(range(1, 11)),
    "wins_everywhere.py": list(range(1, 11)),
}
# Each program in the tutorial, in order: the levels it wins, and the smallest corridor it loses.
TUTORIAL = [
    ([1], None),
    ([1, 2], None),
    ([3], None),
    ([5], None),
    ([1, 2, 3, 4, 6, 7, 8], "RBF"),
    (list(range(1, 11)), "RBBBF"),
    (list(range(1, 11)), "proved"),
]


def levels_won(simulator):
    return [
        n for n in range(1, 11) if simulator.run(robot.generate(n), n).ending is robot.Ending.WON
    ]


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/robot/*.py")), ids=lambda p: p.name)
def test_example_wins_its_levels(path):
    with Simulator(program.load(path)) as simulator:
        assert levels_won(simulator) == LEVELS_WON[path.name]


def test_the_example_that_wins_everywhere_wins_random_levels():
    with Simulator(program.load(ROOT / "examples/robot/wins_everywhere.py")) as simulator:
        assert {simulator.run(robot.generate(0, seed), 0).ending for seed in range(50)} == {"won"}


def test_tutorial_programs_do_what_the_tutorial_says():
    page = (ROOT / "docs/robot-tutorial.md").read_text(encoding="utf-8")
    sources = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    for source, (won, smallest) in zip(sources, TUTORIAL, strict=True):
        with Simulator(program.Program("robot.py", source)) as simulator:
            assert levels_won(simulator) == won
            if smallest:
                proof = simulator.prove(8)
                assert ("proved" if proof.proved else proof.smallest.level.map) == smallest
