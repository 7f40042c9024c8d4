"""What a learner is shown and told of a maze."""

import pytest
from hypothesis import assume, given, settings

from outfox import robot
from outfox.robot import Level, level_file, rules
from outfox.robot.frames import frames_of
from outfox.robot.messages import describe
from outfox.robot.visibility import UNKNOWN, draw, known_map_after
from outfox.runner.program import Program
from outfox.runner.robot.simulator import Simulator
from tests.robot.mazes import mazes, scripts
from tests.robot.programs import program
from tests.robot.test_rules import call


def test_a_maze_is_drawn_with_its_rim_and_a_corridor_as_its_letters():
    assert draw("RW/BF") == ["# # # #", "# > # #", "# B F #", "# # # #"]
    assert draw("ROBF") == ["R O B F"]


@pytest.mark.parametrize("line", ["row/wob/foo", "ROW / WOB / FOO", "R O W/W O B/ F O O # mine"])
def test_a_maze_may_be_typed_with_spaces_or_small_letters(line):
    assert level_file.parse(line) == Level("ROW/WOB/FOO", 36)


def test_a_hidden_maze_shows_what_was_met_or_sensed():
    level = Level("ROW/WOB/FOO", map_allowed=False)
    assert known_map_after(level, "uf>ufa<a").view().lines() == [
        "? ? ? ? ?",
        "? . . # ?",
        "? ? > B ?",
        "? ? - ? ?",
        "? ? # ? ?",
    ]


def until_it_ends(level, script):
    game, done = rules.new_game(level.map, level.time), []
    for action in script:
        if not game.ending:
            game, done = rules.after(game, action), [*done, action]
    return game, done


@settings(max_examples=150)
@given(mazes(), scripts)
def test_a_hidden_maze_looks_the_same_as_a_larger_one_that_agrees_on_what_is_known(maze, script):
    assume("/" in maze and rules.fewest_moves(maze) is not None)
    rows = [f"OW{row}WO" for row in maze.split("/")]
    above = ["O" * len(rows[0]), "W" * len(rows[0])]
    shown = []
    for each in maze, "/".join([*above, *rows, *reversed(above)]):
        level = Level(each, 200 + len(each), map_allowed=False)
        game, done = until_it_ends(level, script)
        shown.append((known_map_after(level, done).view().lines(), describe(level, game, done)))
    assert shown[0] == shown[1]


@given(mazes(), scripts)
def test_what_is_known_of_a_hidden_maze_is_true(maze, script):
    assume(rules.fewest_moves(maze) is not None)
    known = known_map_after(Level(maze, map_allowed=False), script)
    whole = known_map_after(Level(maze), script)
    assert known.tile(known.game.place) != UNKNOWN
    for place in known.sensed:
        assert whole.tile(place) in known.tile(place).replace("-", "OF")


@pytest.mark.parametrize(
    ("line", "script", "told"),
    [
        ("ROW/WOB/FOO", "> f", "drove into a wall while facing down. On the map, the flag is 2 ti"),
        ("ROW/WOB/FOO", "b", "backed into a wall while facing right."),
        ("ROW/WOB/FOO", "f g", "the flag is 1 tile to the left and 2 tiles down."),
        ("ROW/WOB/FOO", "f > f <", "A boulder is in front of it"),
        ("RO/FO", "> f", "It reached the flag, so the next command"),
        ("RO/FO", "> f f", "It reached the flag, so the next command"),
        ("RO/FO", "> f3", "The number is too big: the robot was on the flag after 1 tile."),
        ("ROOF", "f b f30", "The number is too big: the robot was on the flag after 3 tiles."),
        ("RO/FO/OO hidden", "> f2", "on the flag earlier, and drove on. On the map, the flag is 1"),
        ("RO/FO", "f b " * 9, "allows 16 moves. It kept coming back to the same tiles."),
        ("RO/FO hidden", "f b " * 9, "it has used all the moves that this level allows."),
        ("ROF", "< < f", "drove into a wall while facing left."),
    ],
)
def test_each_way_to_lose_is_told(line, script, told):
    result = robot.play(level_file.parse(line), lambda: [call(robot, a) for a in script.split()])
    assert told in result.message


@pytest.mark.parametrize("turns", [1001, 1002, 1003])
def test_a_spinning_robot_leaves_few_steps_that_still_lead_to_its_ending(turns):
    body = f"for _ in range({turns}):\n    turn_right()\n    ultrasonic()\nmove_forward()"
    with Simulator(program(body)) as simulator:
        run = simulator.run(Level("OOO/ORO/OOF"))
    assert len(run.steps) < 100
    assert run.game.place == {1001: (1, 2), 1002: (0, 1), 1003: (1, 0)}[turns]


def test_a_turn_makes_a_reading_stale():
    with Simulator(program("ultrasonic()\nturn_right()\nultrasonic()")) as simulator:
        frames = frames_of(simulator.run(Level("ROO/FOO")))
    assert [frame.ultrasonic for frame in frames] == [None, 2, None, 1]


def test_a_programs_own_turn_left_below_the_import_is_the_one_that_runs():
    source = "from outfox.robot import *\ndef turn_left():\n    print('mine')\n"
    source += "def any_level():\n    turn_left()\n"
    with Simulator(Program("robot.py", source)) as simulator:
        run = simulator.run(Level("RF"))
    assert (run.output, run.actions) == ("mine\n", [])
