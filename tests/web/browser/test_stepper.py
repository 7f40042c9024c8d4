"""Stepping at the workbench. The robot's is in test_robot.py and test_course.py."""

import pytest

from tests.exercises.support import model_answer, mutant
from tests.web.browser.visitor import MARKUP, PHONE


@pytest.fixture(scope="module")
def student(visit):
    with visit() as visitor:
        yield visitor


def is_on_screen(visitor, selector):
    box = visitor.page.locator(selector).bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= visitor.page.viewport_size["height"]


def test_a_game_is_stepped_by_line_and_by_turn_by_keyboard(student):
    student.go("#code/house")
    student.write_program(model_answer("house"))
    student.press("Run")
    student.sees("#bench-prompt", "house file")
    student.type("house.txt\ne\ns\n")
    student.expect("#bench-printed .typed").to_have_count(3)
    student.press("Step")
    student.sees("#bench-now", "Turn 3 of 3. You have typed “s”.")
    student.expect("#bench-next").to_be_focused()
    student.page.keyboard.press("Enter")
    student.sees(".step-line", "input(")
    student.expect("#bench-variables mark").to_have_text("'s'")
    student.sees("#bench-calls", "ask_command")
    student.page.locator("#bench-slider").fill("9")
    student.sees("#bench-variables .grid", " 0 *****")
    student.page.locator("#bench-slider").fill("0")
    for key in *["Shift+Tab"] * 5, "Enter":  # Step back
        student.page.keyboard.press(key)
    student.sees("#bench-now", "Turn 2 of 3. Line")
    student.press("Forward a turn")
    student.sees("#bench-now", "Turn 3 of 3")
    assert student.barriers() == []
    student.page.locator("#bench-answer-line").fill(MARKUP)
    student.press("Type it")
    student.sees("#bench-now", "Turn 4 of 4")
    student.sees("#bench-output", MARKUP)
    student.write_program("pass")
    student.expect("#bench-steps-stale").to_be_visible()


def test_a_failure_is_watched_on_a_phone(student):
    student.page.set_viewport_size(PHONE["viewport"])
    student.go("#code/house")
    student.write_program(mutant("house", "return row, col + 1", "return row, col - 1"))
    student.press("Check")
    student.page.locator(".first").get_by_role("button", name="Watch it").click()
    student.hears("went wrong in the check")
    student.sees("#bench-now", "You have typed “e”.")
    assert is_on_screen(student, "#bench-next") and is_on_screen(student, "#bench-variables")
    assert student.barriers() == []


def test_a_failures_buttons_are_in_view_above_its_picture(student):
    student.page.set_viewport_size({"width": 1280, "height": 720})
    student.go("#code/house")
    student.write_program(mutant("house", "return row, col + 1", "return row, col - 1"))
    student.press("Check")
    student.hears("Start with this one")
    student.expect(".first svg.evidence").to_be_visible()
    for label in "Watch it", "Find my bug":
        student.expect(f".first button:text('{label}')").to_be_in_viewport(ratio=1)


def test_a_robots_variables_are_beside_its_buttons_on_a_phone(student):
    student.page.set_viewport_size(PHONE["viewport"])
    student.go("#lesson/first_steps")
    student.write_program("def first_steps():\n    far = 1\n    far += 1\n    move_forward(far)")
    student.press("Run")
    student.hears("Not this time")
    student.page.locator("#lesson-slider").fill("2")
    student.press("Step forward")
    student.expect("#lesson-variables mark").to_have_text("2")
    assert is_on_screen(student, "#lesson-next") and is_on_screen(student, "#lesson-variables")
    assert student.barriers() == []


def test_a_lost_world_opens_where_it_goes_wrong(student):
    student.go("#lesson/first_steps")
    student.write_program("def first_steps():\n    move_forward(99)")
    student.press("Check")
    student.page.emulate_media(reduced_motion="no-preference")
    student.page.select_option("#lesson-speed", label="Slow")
    student.page.get_by_role("button", name="Watch it").first.click()
    student.expect("#lesson-slider").to_be_enabled()
    slider = student.page.locator("#lesson-slider")
    assert slider.input_value() == slider.get_attribute("max")
