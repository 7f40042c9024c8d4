"""`check` and `grade` agree. A sample is tried, and with OUTFOX_EVERY_BUG=1 every program."""

import os

import pytest

from outfox.exercises import catalogue
from outfox.exercises.student_files import gathered
from outfox.marking import checking
from tests.exercises import test_robot
from tests.exercises.support import PATIENCE, mutant, right_answers
from tests.web.planted_bugs import CHEATS, planted

EXERCISES = ["robot", "house", "hangman", "hangman-game"]
BUGS = [
    *(("robot", name, mutant("robot", *bug[1:])) for name, bug in test_robot.BUGS.items()),
    *planted(),
]
RIGHT = [
    (exercise, name, text)
    for exercise in EXERCISES
    for name, text in right_answers(exercise.replace("-", "_")).items()
]


def sample(programs):
    """The last for each exercise."""
    if os.environ.get("OUTFOX_EVERY_BUG") != "1":
        programs = {each[0]: each for each in programs}.values()
    return [
        pytest.param(exercise, text, id=f"{exercise} {name}") for exercise, name, text in programs
    ]


def marks(result):
    checks = [(check.id, check.status, check.score) for check in result.checks]
    return checks, result.if_mended, result.has_our_fault


@pytest.mark.parametrize(
    ("exercise_id", "text"),
    [
        *sample(RIGHT),
        *sample(BUGS),
        *(pytest.param("house", text, id=name) for name, text in CHEATS.items()),
    ],
)
@pytest.mark.slow
def test_check_and_grade_give_the_same_marks(grade, exercise_id, text):
    exercise = catalogue.built_in(exercise_id)
    data = exercise.data(exercise)
    work = gathered(exercise.program_name, text, data, data.get)
    natively = checking.check(exercise, work, run_timeout=PATIENCE)
    assert marks(grade(exercise_id, work)) == marks(natively)


@pytest.mark.parametrize(
    ("exercise_id", "right", "slip"),
    [("hangman", "> merit(best", "< merit(best"), ("robot", "() == 0", "() != 0")],
)
@pytest.mark.slow
def test_they_find_the_same_slip_of_logic(grade, exercise_id, right, slip):
    exercise, text = catalogue.built_in(exercise_id), mutant(exercise_id, right, slip)
    work = gathered(exercise.program_name, text, [], {}.get)
    result = grade(exercise_id, work)
    assert (result.if_mended, slip in result.repair.place.code) == (result.max_score, True)
    assert result.repair == checking.check(exercise, work, run_timeout=PATIENCE).repair
