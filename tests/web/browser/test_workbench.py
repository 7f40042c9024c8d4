"""The exercises in the page. Starting Python is the slow part, so these tests share one tab."""

import os
import random

import pytest

from outfox.exercises import catalogue, hand_in, judging
from tests.exercises.habits import FUNCTIONS, HABITS
from tests.exercises.support import model_answer, mutant
from tests.web import planted_bugs
from tests.web.browser.visitor import MARKUP, PHONE

EVERY_BUG = os.environ.get("OUTFOX_EVERY_BUG") == "1"
SAMPLE = planted_bugs.BUGS if EVERY_BUG else random.Random(14).sample(planted_bugs.BUGS, 3)

_CHECK = """async ([exercise, source]) => {
    const { release } = document.documentElement.dataset;
    const load = (name) => import(`./${release}/js/workbench/${name}.js`);
    const [{ check }, { Jobs }] = await Promise.all([load("check"), load("jobs")]);
    return check(new Jobs("bench-progress"), { exercise, source });
}"""


@pytest.fixture(scope="module")
def student(visit):
    with visit() as visitor:
        visitor.go("#code/house")
        yield visitor


def run(student, source):
    student.write_program(source)
    student.press("Run")


def test_the_house_game_is_opened_played_checked_and_handed_in(student, folder):
    student.open_file("Open a .py file", "mine.py", model_answer("house").encode("utf-16"))
    student.hears("I have opened mine.py")
    student.press("Run")
    student.sees("#bench-prompt", "house file")
    student.type("house.txt\n" + "e\n" * 9 + "s\nq\n")  # without waiting for the questions
    student.hears("Your program has ended")
    printed = student.page.locator("#bench-printed").inner_text()
    assert (printed.count("@"), printed.count("You found a key!")) == (11, 1)

    student.press("Check")
    student.hears("30 of 30 points.")
    student.expect(".result > :last-child").to_have_text("30 of 30 points.")
    house = catalogue.built_in("house")
    downloaded = hand_in.from_file(house, student.download("Download house.py", folder))
    assert judging.check_in_process(house, downloaded).score == 30

    student.choose("Files")
    student.open_file("Add a file of your own", "mine.txt", b"****\n*@t*\n****\n")
    student.hears("I have added mine.txt")
    student.press("Check")
    student.hears("30 of 30 points.")
    student.write_program(edited := f"# since the check\n{downloaded.text}")
    student.press("Hand it in")
    student.page.get_by_label("Your name").fill("Zoë")
    with student.page.expect_download() as started:
        student.page.keyboard.press("Enter")
    started.value.save_as(file := folder / started.value.suggested_filename)
    handed_in = hand_in.from_file(house, file)
    assert (file.name, handed_in.text) == ("house-Zoë.json", edited)
    assert handed_in.data == {"mine.txt": "****\n*@t*\n****\n"}
    assert judging.check_in_process(house, handed_in).score == 30


def test_a_failure_is_drawn_and_can_be_read_on_a_phone(student):
    student.write_program(mutant("house", "return row, col + 1", "return row, col - 1"))
    student.press("Check")
    student.expect(".first svg.evidence").to_be_visible()
    size = student.page.viewport_size
    student.page.set_viewport_size(PHONE["viewport"])
    assert student.barriers() == []
    student.page.set_viewport_size(size)
    student.write_program("rooms = 3\nprint(room)\n")
    student.expect("#bench-stale").to_be_visible()
    student.press("Check")
    student.expect(".fault-line").to_have_text("print(room)")


def test_a_program_cannot_spoil_the_next(student):
    spoiler = "import json, os, random\nrandom.randint = 6\njson.loads = 6\nos.environ['X'] = '1'\n"
    run(student, f"{spoiler}print({MARKUP!r})\nprint(1 / 0)")
    student.hears("divides by zero")
    student.sees("#bench-printed", MARKUP)
    student.expect(".fault-line").to_have_text("print(1 / 0)")
    run(student, "import os, random\nprint(random.randint(7, 7), os.environ.get('X'))\ninput()")
    student.sees("#bench-printed", "7 None")
    student.press("Stop")
    student.expect("#bench-line").to_be_hidden()


def test_a_program_can_use_a_file_of_the_students_own(student):
    student.choose("Files")
    student.open_file("Add a file of your own", "mine.txt", "café\r\n".encode("cp1252"))
    student.press("Remove mine.txt")
    student.press("Undo a change of files")
    run(student, "print(open('mine.txt').read().split())")
    student.sees("#bench-printed", "['café']")


def test_deep_recursion_works_and_endless_recursion_is_shown_at_its_line(student):
    door = "class Door:\n  def __repr__(self): return repr(self)\n"
    run(student, HABITS["deep cache"] + door + "print(Door())")
    student.expect(".fault-line").to_contain_text("return repr(self)")
    student.sees("#bench-printed", "284812298")


def test_the_habits_of_right_programs_cost_nothing(student):
    for name, habit in HABITS.items():
        if "\n-- " not in habit and (EVERY_BUG or "thread" in habit):
            result = student.page.evaluate(_CHECK, ["hangman", habit + FUNCTIONS])
            assert result["score"] == 10, (name, result["checks"][0])


def test_check_gives_the_command_lines_marks(student):
    cheats = [("house", name, source) for name, source in planted_bugs.CHEATS.items()]
    for exercise, name, source in [*planted_bugs.planted(SAMPLE), *cheats]:
        in_page = planted_bugs.marks(student.page.evaluate(_CHECK, [exercise, source]))
        assert in_page == planted_bugs.on_the_command_line(exercise, source), name


def test_a_text_that_doubles_for_ever_is_explained_at_its_line(student):
    """Last, since its Python has to be replaced."""
    run(student, "s = 'x'\nwhile True:\n    s = s + s")
    student.hears("of memory")
    student.expect(".fault-line").to_have_text("    s = s + s")
