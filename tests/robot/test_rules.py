from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outfox import robot
from outfox.robot import Ending, Level, commands, rules
from tests.robot.mazes import mazes, scripts
from tests.robot.reference import Over, ReferenceRobot


def call(owner, action):
    steps = [int(action[1:])] if action[1:] else []
    return getattr(owner, rules.COMMAND_NAMES[action[0]])(*steps)


@settings(max_examples=300)
@given(mazes(), st.integers(0, 14), scripts)
def test_rules_and_fast_commands_agree_with_the_reference_robot(maze, time, script):
    reference, expected = ReferenceRobot(maze, time), []
    with suppress(Over):
        for action in script:
            expected.append(call(reference, action))

    game, readings = rules.new_game(maze, time), []
    for action in script:
        reading, game = rules.reading(game, action), rules.after(game, action)
        if not game.ending:
            readings.append(reading)
    assert readings == expected
    assert (game.moves, game.ending) == (reference.moves, reference.ending)
    assert complex(*game.place) == reference.position
    assert complex(*rules.FACINGS[game.facing]) == reference.heading
    for place, tile in reference.tiles.items():
        assert game.tiles[int(place.imag * game.stride + place.real)] == tile

    heard, answers = [], []
    commands.active_game.game = rules.new_game(maze, time)
    commands.active_game.call(
        lambda: [answers.append(call(robot, a)) for a in script], heard.append
    )
    assert (commands.active_game.game, answers) == (game, expected)
    assert heard == script[: len(heard)]


@settings(max_examples=40)
@given(mazes(most_rows=3, most_columns=3))
def test_fewest_moves_equals_breadth_first_search(maze):
    games, moves = {rules.new_game(maze, 99)}, 0
    while moves < 20 and not any(map(rules.on_flag, games)):
        ways = [">" * turns + action for turns in range(4) for action in "fd"]
        games = {rules.replay(game, way)._replace(heading=1) for game in games for way in ways}
        games, moves = {game for game in games if not game.ending}, moves + 1
    assert rules.fewest_moves(maze) == (moves if moves < 20 else None)


@pytest.mark.parametrize(
    ("maze", "time", "script", "ending", "moves"),
    [
        ("ROF", 2, "f2 g", Ending.WON, 2),
        ("ROF", 2, "f2 d", Ending.OUT_OF_TIME, 2),
        ("ROF", None, "f9", Ending.CRASHED, 3),
        ("ROF", None, "b", Ending.CRASHED, 1),
        ("ROBF", None, "f9 g", Ending.NO_FLAG, 1),
        ("RBF", None, "f9 f0", Ending.STOPPED, 1),
        ("FOR", None, "b2 g", Ending.WON, 2),
    ],
)
def test_endings_and_the_moves_they_use(maze, time, script, ending, moves):
    result = robot.play(Level(maze, time), lambda: [call(robot, a) for a in script.split()])
    assert (result.ending, result.moves) == (ending, moves)


def test_first_ending_stands_whatever_the_program_catches():
    def stubborn():
        with suppress(BaseException):
            robot.grab_flag()
        with suppress(BaseException):
            robot.move_forward()
        with suppress(BaseException):
            robot.grab_flag()
        raise RuntimeError

    result = robot.play(Level("RF"), stubborn)
    assert (result.ending, result.moves) == (Ending.NO_FLAG, 0)
    assert result.line == stubborn.__code__.co_firstlineno + 2


@pytest.mark.parametrize("steps", ["3", 1.5, -1, None, True, [1]])
def test_malformed_steps_are_an_error_and_use_no_move(steps):
    result = robot.play(Level("ROOOF"), lambda: robot.move_forward(steps))
    assert (result.ending, result.moves) == (Ending.ERROR, 0)
    assert "whole number of steps" in result.message


def test_a_whole_float_and_a_huge_number_are_step_counts():
    assert robot.play(Level("ROF"), lambda: robot.move_forward(4 / 2)).moves == 2
    assert robot.play(Level("ROF"), lambda: robot.move_forward(10**5000)).ending is Ending.CRASHED


def test_a_program_may_play_another_level_in_the_middle_of_its_own():
    def outer():
        robot.move_forward()
        assert robot.play(Level("RF"), robot.grab_flag).ending is Ending.NO_FLAG
        robot.grab_flag()

    assert robot.play(Level("RF"), outer).ending is Ending.WON


def test_a_command_with_no_level_raises_value_error():
    with pytest.raises(ValueError, match="no level was being played"):
        robot.ultrasonic()


@pytest.mark.parametrize(
    ("forbidden", "advice"),
    [("light_sensor", r"light_sensor\(\) is switched off"), (commands.STEP_COUNTS, "one tile at")],
)
def test_a_forbidden_command_is_refused_before_it_is_done(forbidden, advice):
    def program():
        robot.move_forward()
        robot.lightSensor()
        robot.move_forward(2)

    commands.active_game.game = rules.new_game("ROOF")
    with pytest.raises(ValueError, match=advice):
        commands.active_game.call(program, [].append, {forbidden})
    assert commands.active_game.moves == 1
