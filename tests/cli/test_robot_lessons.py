import pytest

from outfox.invocation import outfox_command
from outfox.robot import level_file
from outfox.robot.lessons.catalogue import find
from tests.commands import Terminal, outfox
from tests.robot import answers

IMPORT = "from outfox.robot import *\n"


@pytest.fixture
def solved(folder):
    (folder / "course.py").write_text(answers.solved())


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("def first_steps():\n move_forward(3)\ngrab_flag()", "make it a part of first_steps()"),
        ("def first_steps():\n move_forward(3)\n grab_flag()\nfirst_steps()", ": won"),
        ("move_forward(3)", "under the def line of first_steps()"),
        ("", "Add this line"),
    ],
)
def test_advice_on_where_commands_go_names_the_lesson_and_no_level(folder, code, advice):
    (folder / "course.py").write_text(IMPORT + code)
    said = outfox("robot", "run", "course.py", "--lesson", 1).stdout
    assert advice in said
    assert "level_one" not in said


@pytest.mark.parametrize(
    ("verb", "worlds", "verdict"),
    [("run", ["--map", ">..#/##BF"], "any_maze: won"), ("prove", ["--size", "3x2"], "Proved!")],
)
def test_the_last_robot_plays_the_learners_own_mazes(solved, verb, worlds, verdict):
    advised = ["--lesson", "any_maze", *worlds]
    as_typed = outfox_command(*advised).removeprefix(outfox_command())
    assert as_typed in outfox("robot", verb, "course.py", *worlds).stdout
    assert verdict in outfox("robot", verb, "course.py", *advised).stdout
    assert outfox("robot", verb, "course.py", "--lesson", "code_book", *worlds).returncode == 2


@pytest.mark.parametrize("drawn", [">.#/#.F", "RO#/#OF", "# # # # #\n# > . # #\n# # . F #\n#####"])
def test_a_map_may_be_typed_as_it_is_drawn(drawn):
    assert level_file.parse_typed(drawn).map == "ROW/WOF"


def test_a_lesson_with_one_world_and_no_boulder_speaks_of_no_others(folder):
    (folder / "course.py").write_text(IMPORT + "def first_steps():\n grab_flag()")
    assert "smallest" not in outfox("robot", "prove", "course.py", "--lesson", 1).stdout
    assert "boulder" not in outfox("robot", "lessons", 1).stdout


def test_a_long_command_gets_a_line_of_its_own():
    said = outfox("robot", "lessons", "hurdles", env={"OUTFOX_COMMAND": "py outfox/start.py"})
    assert max(map(len, said.stdout.splitlines())) < 80


def test_a_long_lesson_waits_with_its_title_on_the_screen():
    with Terminal("robot", "lessons", "snail_shell") as terminal:
        assert f"Lesson {find('snail_shell').number}" in terminal.wait_for("Press Enter")
        terminal.press("\r\r\r")
        assert terminal.wait_for_exit() == 0
        assert b"Stuck?" in terminal.raw
