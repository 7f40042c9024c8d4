import pytest

from outfox.robot import Level, rules
from outfox.robot.frames import frames_of
from outfox.robot.messages import describe
from outfox.robot.visibility import known_map_after
from outfox.runner.robot.simulator import Simulator
from tests.robot.programs import program
from tests.robot.reference import all_corridors


def hidden(corridor):
    return Level(corridor, 30, map_allowed=False)


def test_ultrasonic_shows_what_is_free_but_not_where_the_flag_is():
    assert str(known_map_after(hidden("ROFOBO"), "u").view()) == "? R - - - B ?"


def test_tiles_that_the_robot_stood_on_or_bumped_are_uncovered():
    assert str(known_map_after(hidden("ROFOBO"), ["f9"]).view()) == "? O O F R B ?"


def test_arriving_beside_a_boulder_does_not_uncover_it():
    assert str(known_map_after(hidden("ROBF"), "f").view()) == "? O R ?"


@pytest.mark.parametrize("script", ["", "b", "f g", "d f l", "f2 d f", "f2 f2 f2"])
def test_nothing_shown_depends_on_tiles_beyond_the_robots_reach(script):
    shown, script = {}, script.split()
    for corridor in all_corridors(9)[::3]:
        if len(corridor) > 7:  # three commands reach six tiles at most
            level = hidden(corridor)
            known_map = known_map_after(level, script)
            told = (
                known_map.view(),
                describe(level, rules.replay(known_map_after(level).game, script), script),
            )
            reach = max(known_map.sensed)[0] + 1
            assert shown.setdefault(corridor[:reach], told) == told
            assert reach <= 7


def test_a_long_drive_is_shown_tile_by_tile_and_readings_go_stale():
    with Simulator(
        program("ultrasonic()\nprint('hi')\nmove_forward(3)\nlight_sensor()")
    ) as simulator:
        frames = frames_of(simulator.run(Level("ROOF")))
    assert [
        (f.line, f.known_map.game.position, f.moves_left, f.ultrasonic, f.light_sensor)
        for f in frames
    ] == [
        (None, 0, 16, None, None),
        (3, 0, 16, 3, None),
        (4, 0, 16, 3, None),
        (5, 1, 15, None, None),
        (5, 2, 14, None, None),
        (5, 3, 13, None, None),
        (6, 3, 13, None, True),
    ]
    assert [frame.output for frame in frames if frame.output] == ["hi\n"]
