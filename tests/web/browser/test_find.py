"""Find my bug in the page."""

import pytest

from outfox.robot.lessons.catalogue import LESSONS
from tests.exercises.support import edited, mutant
from tests.robot.answers import solution


@pytest.fixture(scope="module")
def student(visit):
    with visit() as visitor:
        yield visitor


def test_the_search_can_be_stopped_and_the_repair_is_the_last_hint(student):
    student.go("#code/hangman")
    student.write_program(mutant("hangman", "append(word)", "append(pattern)"))
    student.press("Check")
    student.press("Find my bug")
    student.hears("Looking for your bug")
    student.press("Stop")
    student.hears("Stopped.")
    student.press("Find my bug")
    student.hears("Look at line 22.")
    student.hears("Take the call choose_family(")
    student.press("Give me a hint")
    student.expect("#bench-says").not_to_contain_text("append(word)")
    student.press("Show me the repair")
    student.hears("append(word)")
    assert not student.barriers()


def test_a_robot_with_no_line_to_blame_is_offered_the_stepper(student):
    student.go("#robot")
    student.write_program("from outfox.robot import *\ndef level_ten():\n    turn_left()\n")
    student.press("Check")
    student.press("Find the line")
    student.hears("I found no line to blame.")
    student.press("Step through it")
    student.hears("Not this time.")


def test_a_lesson_is_searched_alone(student):
    student.go("#lesson/1")
    student.write_program(edited(solution(LESSONS[0]), "move_forward", "turn_left"))
    student.press("Check")
    student.press("Find the line")
    student.hears("Look at line")
