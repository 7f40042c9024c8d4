import json

import pytest

from outfox.robot.lessons.catalogue import LESSONS
from tests.commands import outfox
from tests.robot.answers import ANSWERS, solved
from tests.web.test_lessons_bridge import FIRST, ROAD

KEY_MS = 250
NO_BEND = "def hairpin():\n    move_forward()\n    grab_flag()\n"
THREE_STAIRS = """def tall_stairs():
    for stair in range(3):
        move_forward()
        turn_left()
        move_forward()
        turn_right()
    grab_flag()
"""


@pytest.fixture(scope="module")
def student(visit):
    with visit(viewport={"width": 1366, "height": 768}) as visitor:
        yield visitor


def type_over_pass(visitor, *lines):
    visitor.page.locator(".cm-content:visible").click()  # well below the last line
    visitor.page.keyboard.type("\n".join(lines), delay=KEY_MS)


def test_a_beginner_is_led_from_the_home_page_through_the_first_lessons(student):
    student.go()
    student.page.get_by_role("link", name="Start lesson 1").click()
    student.hears("press Run")
    type_over_pass(student, "move_forward(3)", "grab_flag()")
    student.press("Run")
    student.press("On to lesson 2")
    student.hears("Press Hint")
    student.expect("#course-heading").to_be_focused()
    student.expect(".cm-content:visible").to_have_text("def long_road():    pass")
    student.press("Hint")
    student.expect("#lesson-hints > li").to_have_count(1)
    type_over_pass(student, "mo")
    student.sees(".cm-tooltip-autocomplete [aria-selected=true]", "move_forward()")
    student.page.wait_for_timeout(KEY_MS)
    student.page.keyboard.press("Tab")
    student.page.keyboard.type("12\ngrab_flag()", delay=KEY_MS)
    student.sees(".cm-content:visible", "move_forward(12)    grab_flag()")
    student.press("Run")
    student.press("On to lesson 3")
    for part in "#lesson-text", ".cm-content:visible", ".maze:visible", "#lesson-run":
        student.expect(part).to_be_in_viewport(ratio=0.99)
    assert student.barriers() == []


def test_the_fox_hands_back_the_smallest_world_lost_to_be_stepped_through(student):
    student.go("#lesson/tall_stairs")
    student.hears("8 worlds")
    student.write_program(THREE_STAIRS)
    student.press("Run")
    student.press("Watch the smallest")
    student.sees("#lesson-title", "World 1 of 8")
    student.sees(".fault-line:visible", "grab_flag()")
    student.page.locator("#lesson-slider").fill("0")
    student.press("Forward a turn")
    student.press("Forward a turn")
    student.sees(".step-line:visible", "turn_left()")
    student.sees("#lesson-variables", "stair = 0")
    assert "facing up" in student.page.locator(".maze:visible").get_attribute("aria-label")


def test_a_deleted_def_line_is_offered_back(student):
    student.go("#lesson/rockfall")
    student.sees("#course-heading", "Rockfall")
    student.write_program("move_forward(9)")
    student.press("Run")
    student.press("Add it for me")
    student.press("Run")
    student.hears("A boulder is in front of it")


def test_check_download_and_open_agree_with_the_command_line(student, folder):
    student.go("#lesson/first_steps")
    student.sees("#course-heading", "First steps")
    three_chapters = solved(1, 2, 3).replace(ANSWERS["hairpin"].solution, NO_BEND)
    student.open_file("Open a .py file", "course.py", three_chapters.encode())
    student.press("It is mine, and so is the work that is open")
    student.hears("I have opened course.py")
    program = student.download("Download course.py", folder)
    last_line = outfox("check", "course", program).stdout.splitlines()[-1]
    assert last_line == f"{sum(x.chapter <= 3 for x in LESSONS) - 1} of {len(LESSONS)} points."
    student.press("Check")
    student.sees("#lesson-result .total", last_line)
    student.sees("#lesson-result .first .place", "Line 3: grab_flag()")
    student.page.set_viewport_size({"width": 320, "height": 640})
    assert student.barriers() == []
    student.press("Watch it")
    student.hears("grabbed at nothing")
    student.sees("#course-heading", "The hairpin bend")


def test_progress_and_hints_outlast_a_reload_and_need_no_python(learner):
    learner.go("#lesson")
    learner.press("Hint")
    learner.press("Another hint")
    record = json.loads(learner.storage()["outfox.course"]) | {"done": ["first_steps"]}
    learner.page.evaluate("text => localStorage['outfox.course'] = text", json.dumps(record))
    learner.page.reload()
    learner.expect("#lesson-hints > li").to_have_count(2)
    learner.page.get_by_role("link", name="All lessons").click()
    learner.sees("#course-total", f"1 of {len(LESSONS)} lessons done")
    assert learner.barriers() == []
    learner.page.get_by_role("link", name="Go on with lesson 2").click()
    learner.sees("#course-heading", "2. The long road")


def test_a_download_or_an_open_says_that_it_waits_behind_the_program_and_outlasts_stop(quick):
    running = []

    def answer(route):
        name, _ = route.request.post_data_json
        if name in ("lessons.run", "course_check.check"):
            running.append(route)  # a program that never ends
        elif name == "files.read_program":
            route.fulfill(json={"value": saved.replace("# mine", "# opened")})
        else:
            route.continue_()

    quick.page.context.route("**/ask", answer)
    quick.go("#lesson")
    quick.write_program("move()  # mine")
    quick.press("Run")
    quick.waits_until(lambda: len(running) == 1)
    with quick.page.expect_download() as started:
        quick.page.click("#lesson-download")
        quick.hears("wait until your program ends")
        quick.press("Stop")
    saved = started.value.path().read_text(encoding="utf-8")
    assert "# mine" in saved

    quick.press("Run")
    quick.waits_until(lambda: len(running) == 2)
    quick.open_file("Open a .py file", "course.py", saved.encode())
    quick.hears("Opening course.py")
    quick.press("Stop")
    quick.press("It is mine, and so is the work that is open")
    quick.sees(".cm-content:visible", "# opened")


def points_of_download(visitor, folder, button="Download course.py"):
    program = visitor.download(button, folder)
    return outfox("check", "course", program).stdout.splitlines()[-1].split()[0]


def test_the_ticks_are_what_the_download_earns(visit, folder):
    with visit() as pupil:
        # As outfox 0.2.0 left it: lesson 1 was won and started again, and lesson 3 never won.
        history = {"past": [{"value": {"source": FIRST}}], "future": []}
        earlier = {
            "outfox.course": {"done": ["first_steps", "hairpin"], "hints": {}},
            "outfox.lesson.first_steps": {"source": LESSONS[0].starter, "history": history},
        }
        pupil.go()
        for key, record in earlier.items():
            saved = [key, json.dumps(record | {"format": 1})]
            pupil.page.evaluate("([key, text]) => localStorage[key] = text", saved)
        pupil.go("#course")
        pupil.sees("#course-total", "1 of 39")

        pupil.go("#lesson/long_road")
        pupil.sees("#course-heading", "The long road")
        pupil.write_program(ROAD)
        pupil.press("Run")
        pupil.hears("Got the flag")
        pupil.press("Start again")
        assert points_of_download(pupil, folder) == "2"
        pupil.press("Bring it back")
        pupil.sees(".cm-content:visible", "move_forward(12)")

        pupil.open_file("Open a .py file", "course.py", solved(2).encode())
        pupil.press("It is mine, and so is the work that is open")
        pupil.page.get_by_role("link", name="All lessons").click()
        pupil.sees("#course-total", "5 of 39")
        pupil.open_file("Open a course.py", "course.py", f"# Name: Zoë\n{solved(3)}".encode())
        pupil.press("It is mine, and so is the work that is open")
        pupil.hears("9 of 39 points")
        pupil.expect("#work-pupil").to_have_text("Zoë")
        assert points_of_download(pupil, folder) == "9"
        assert points_of_download(pupil, folder, "Hand in") == "9"

        pupil.open_file("Open a course.py", "course.py", f"# Name: Bo\n{solved(2)}".encode())
        pupil.press("Keep it apart")
        pupil.expect("#work-pupil").to_have_text("Bo")
        pupil.sees("#course-total", "3 of 39")
        assert pupil.barriers() == []


def test_a_step_that_prints_what_it_should_leads_to_the_next(student):
    student.go("#lesson/short_cut")
    student.sees("#lesson-step", "Step 1 of 4")
    student.write_program(ANSWERS["short_cut"].steps[0].replace("0, 1", "1, 0"))
    student.press("Run")
    student.hears("Step 1 does not work yet")
    student.hears("It prints “1 0” where it should print “0 1”.")
    student.write_program(ANSWERS["short_cut"].steps[0])
    student.press("Run")
    student.press("On to step 2")
    student.sees("#lesson-step", "turns any direction")
    assert student.barriers() == []


def test_after_the_lessons_the_warm_up_leads_from_one_function_to_the_next(student):
    student.go("#code/warm-up")
    student.hears("Read the handout")
    student.page.locator(".cm-line:visible", has_text="pass").nth(1).click()
    student.type("print('Hello,', input())")
    student.press("Run")
    student.hears("no line calls greet")
    student.press("Check")
    student.hears("Right so far")
    student.press("Go to line 13")
    student.type("steps = 1")
    student.expect(".cm-line:visible >> nth=12").to_have_text("steps = 1")
