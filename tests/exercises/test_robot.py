import pytest

from outfox.exercises import judging
from outfox.exercises.robot import judges
from outfox.exercises.robot.exercise import EXERCISE
from outfox.robot.proof.challenge import ALL_CORRIDORS, Challenge
from outfox.robot.proof.worlds import Corridors
from tests.commands import ROOT
from tests.exercises.support import (
    check,
    check_in_child,
    model_answer,
    mutant,
    named,
    right_answers,
    starter,
    work,
)

ANSWERS = right_answers("robot")
LOOP, BLOCKED = "while not light_sensor():", "if ultrasonic() == 0:"
LIMITED = BLOCKED, "if ultrasonic() == 0 and next(tries, 0):"
FIRST, BOULDER = "Level 1", "Level 5"

# Each bug: the first check that should catch it, then the old and new text of each change.
BUGS = {
    "never grabs": (FIRST, "grab_flag()", "pass"),
    "grab without brackets": (FIRST, "grab_flag()", "grab_flag"),
    "grabs inside the loop": (FIRST, "    grab_flag()", "        grab_flag()"),
    "grabs a tile late": (FIRST, "grab_flag()", "move_forward(); grab_flag()"),
    "inverted loop": (FIRST, "not light_sensor()", "light_sensor()"),
    "sensor without brackets": (FIRST, "light_sensor()", "light_sensor"),
    "if for while": (FIRST, "while not", "if not"),
    "wrong sensor": ("Level 2", LOOP, "while ultrasonic():"),
    "fixed distance": ("Level 2", LOOP, "for tile in range(9):"),
    "backwards": (FIRST, "move_forward()", "move_backwards()"),
    "two tiles a step": (FIRST, "move_forward()", "move_forward(2)"),
    "moves without brackets": (FIRST, "move_forward()", "move_forward"),
    "drives to the end": ("Level 2", "move_forward()", "move_forward(ultrasonic())"),
    "moves only when blocked": (FIRST, "        move_forward()", "            move_forward()"),
    "dawdles": (FIRST, "move_forward()", "move_forward(); [destroy_boulder() for _ in range(4)]"),
    "never destroys": (BOULDER, "destroy_boulder()", "pass"),
    "misspelt": (BOULDER, "destroy_boulder()", "destroy_rock()"),
    "destroys too soon": (BOULDER, BLOCKED, "if ultrasonic() == 1:"),
    "ultrasonic without brackets": (BOULDER, "ultrasonic()", "ultrasonic"),
    "destroys once": ("Level 10", *LIMITED, LOOP, f"tries = iter([1])\n    {LOOP}"),
    "no import": ("can be run", "from outfox.robot import *", ""),
    "no colon": ("can be run", LOOP, LOOP[:-1]),
    "steps before it looks": ("Proof", LOOP, f"move_forward(2)\n    {LOOP}"),
    "overshoots a boulder": ("Proof", "destroy_boulder()", "destroy_boulder(); move_forward(2)"),
    "gambles": (
        "Proof",
        "    grab_flag()",
        "    import random; random.random() < 2 and grab_flag()",
    ),
}


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    monkeypatch.setattr("outfox.runner.guard.guard.Guard.__init__.__defaults__", (200,))
    monkeypatch.setattr(judges, "ALL_CORRIDORS", Challenge(Corridors(6)))


def test_model_answer_gets_full_marks(monkeypatch):
    monkeypatch.setattr(judges, "ALL_CORRIDORS", ALL_CORRIDORS)
    result = check("robot", model_answer("robot"))
    assert (result.score, result.max_score, result.failures) == (15, 15, [])
    assert "20,481" in named(result, "Proof").message


def test_model_answer_is_the_published_example():
    example = (ROOT / "examples" / "robot" / "wins_everywhere.py").read_text(encoding="utf-8")
    assert example.endswith(model_answer("robot"))


def test_untouched_starter_scores_nothing():
    result = check("robot", starter("robot"))
    assert result.score == 0
    assert "any_level() has no commands" in named(result, "Proof").message
    assert "add a function for this level" in named(result, "Level 2").message
    assert all(each.failure.not_started for each in result.failures)


def test_a_misspelt_function_is_a_failure_and_not_work_to_do():
    result = check("robot", mutant("robot", "any_level", "any_levle"))
    assert not result.failures[0].failure.not_started


def test_one_wrong_level_costs_one_point():
    result = check("robot", f"{model_answer('robot')}\ndef level_two():\n    grab_flag()\n")
    assert (result.score, [check.id for check in result.failures]) == (14, ["level_2"])


@pytest.mark.parametrize("style", ANSWERS)
def test_right_answer_in_another_style_loses_no_mark(style):
    assert check("robot", ANSWERS[style]).score == 15


@pytest.mark.parametrize("bug", BUGS)
def test_planted_bug_is_caught_by_the_check_that_is_about_it(bug):
    catcher, *changes = BUGS[bug]
    assert catcher in check("robot", mutant("robot", *changes)).failures[0].name


def test_robot_that_wins_the_ten_levels_is_shown_the_smallest_corridor_that_it_loses():
    result = check("robot", mutant("robot", *LIMITED, LOOP, f"tries = iter([1, 1])\n    {LOOP}"))
    assert result.score == 10
    assert "R B B B F" in named(result, "Proof").message
    assert "outfox robot run robot.py --map RBBBF" in named(result, "Proof").message


def test_hidden_map_stays_hidden():
    result = check("robot", mutant("robot", "grab_flag()", "pass"))
    assert "R O O O O O O O O F" in named(result, "Level 1").message
    assert "R O" not in named(result, "Level 6").message


def test_program_that_only_the_clock_can_stop_is_not_waited_for_ten_times():
    stuck = "def any_level():\n    sum(range(10**14))"
    result = check_in_child("robot", stuck, run_timeout=0.2)
    assert (result.score, result.timed_out) == (0, True)
    assert "taking too long" in result.failures[0].message


def test_a_quiet_mistake_is_the_cause_and_the_ending_is_what_happened():
    result = check("robot", mutant("robot", "light_sensor()", "light_sensor"))
    failure = named(result, "Level 1").failure
    assert "brackets" in failure.cause
    assert failure.place.code.startswith("while not light_sensor")
    assert failure.happened.startswith("The robot grabbed at nothing")


@pytest.mark.parametrize(("rows", "drawn"), [(2, "# > . F #"), (40, "a large map")])
def test_a_teachers_maze_is_drawn_in_a_few_lines(folder, rows, drawn):
    (folder / "ours.txt").write_text("/".join(["ROF", *["OWO"] * (rows - 1)]))
    exercise = EXERCISE.with_own["levels"].apply(EXERCISE, folder / "ours.txt")
    files = work("robot", mutant("robot", "grab_flag()", "pass"))
    given = judging.check_in_process(exercise, files).failures[0].failure.given
    assert drawn in given
    assert given.count("\n") < 12
