"""Several assignments on one site, and those that come by link."""

import json
from contextlib import contextmanager

import pytest

from outfox.exercises import saved_work
from outfox.web import builder, packages
from tests.exercises import hand_ins
from tests.web import chromium
from tests.web.browser import stand_ins
from tests.web.browser.visitor import link_to, sample
from tests.web.test_assignments import text_of, week

MINE = "def check_north(house, row, col):\n    return 'mine'\n"
EDITOR, NOTE = ".cm-content:visible", "#assignment-note"
TERM = [
    ("週.3", "house", 'title = "Week 3"\nparts = [1]'),
    ("week4", "house", 'title = "Week 4"\ncontinues.id = "週.3"'),
    ("maze", "robot", 'title = "Maze"\nparts = [1]\n[points]\nlevel_1 = 0'),
    ("one", "course", 'title = "First lessons"\nparts = [1]'),
    ("three", "course", 'title = "Last lessons"\nparts = [3]\ncontinues.id = "two"'),
    ("two", "course", 'title = "More lessons"\nparts = [1, 2]\ncontinues.id = "one"'),
]


@pytest.fixture(scope="module")
def term(archives, visit):
    """The same site at a/ and at b/."""
    pinned = {package: archives[package] for package in packages.pinned()}
    site = builder.build(pinned, *(week(*each) for each in TERM))
    site = stand_ins.with_worker(site, stand_ins.ASKS_THE_SERVER)
    files = {f"{at}/{path}": site[path] for at in "ab" for path in site}

    @contextmanager
    def visiting():
        with visit(root) as pupil:
            yield pupil

    with chromium.running(stand_ins.server_with_bridge(files)) as root:
        yield visiting


def opens(pupil, address, title):
    pupil.go(address)
    pupil.sees("h1:visible", title)


def link(title, more="", name="week3"):
    return link_to("set", text_of(f'exercise = "house"\nid = "{name}"\ntitle = "{title}"\n{more}'))


def test_a_week_goes_on_from_the_one_before_and_never_changes_it(term, folder):
    with term() as pupil:
        opens(pupil, "a/#assignment/week4", "Week 4")
        pupil.sees(NOTE, "goes on from “Week 3”, but this browser has no work")
        opens(pupil, "a/#assignment/週.3", "Week 3")
        pupil.write_program(MINE)
        opens(pupil, "a/#assignment/week4", "Week 4")
        pupil.sees(NOTE, "starts with a copy")
        pupil.sees(EDITOR, "'mine'")
        assert "def get_key" in pupil.download("Download house.py", folder).read_text("utf-8")
        pupil.write_program("fourth = 4\n")
        opens(pupil, "a/#assignment/週.3", "Week 3")
        pupil.sees(EDITOR, "'mine'")
        pupil.write_program(better := MINE.replace("mine", "better"))
        opens(pupil, "a/#assignment/week4", "Week 4")
        pupil.sees(EDITOR, "fourth")
        assert pupil.barriers() == []
        pupil.press("Start from “Week 3”")
        pupil.sees(EDITOR, "'better'")
        pupil.press("Undo")
        pupil.sees(EDITOR, "fourth")

        opens(pupil, "b/#assignment/week4", "Week 4")
        pupil.expect(EDITOR).not_to_contain_text("fourth")
        opens(pupil, "a/", "Your assignments")
        pupil.sees("#assignments-list li:nth-child(2)", "Started")
        pupil.sees("#assignments-list li:nth-child(3)", "Not started")
        pupil.press("My work")
        text = pupil.download("Save my work to a file", folder).read_text("utf-8")
    assert saved_work.read(week(*TERM[0]), "work.json", text).source == better


def test_the_earlier_week_may_come_in_a_file_of_saved_work(term):
    saved = hand_ins.saved_work({"set/house/%E9%80%B1.3/%2Fhome%2F/program": MINE})
    with term() as pupil:
        opens(pupil, "a/#assignment/week4", "Week 4")
        pupil.press("My work")
        pupil.open_file("Restore from a file", "my-work.json", saved.encode())
        pupil.sees("#work-result", "restored")
        pupil.page.keyboard.press("Escape")
        pupil.sees(EDITOR, "'mine'")


def test_each_room_changes_with_the_assignment(term, folder):
    with term() as pupil:
        opens(pupil, "a/#assignment/maze", "Maze")
        pupil.sees("#robot-title", "Level 2")
        pupil.write_program("set_work = 1")
        opens(pupil, "a/#robot", "Robot maze")
        pupil.sees(NOTE, "only for practice")
        pupil.sees("#robot-title", "Level 1")
        pupil.expect(EDITOR).not_to_contain_text("set_work")
        opens(pupil, "a/#assignment/one/lesson/1", "1. ")
        pupil.write_program("first_week = 1")
        opens(pupil, "a/#lesson/1", "1. ")
        pupil.expect(EDITOR).not_to_contain_text("first_week")
        opens(pupil, "a/#assignment/two", "More lessons")
        pupil.page.locator("#course-continue").click()
        pupil.sees(EDITOR, "first_week")
        opens(pupil, "a/#assignment/three", "Last lessons")
        assert "first_week" in pupil.download("Download course.py", folder).read_text("utf-8")


def test_what_the_last_release_saved_is_offered_where_its_week_is_in_doubt(term):
    with term() as pupil:
        opens(pupil, "a/", "Your assignments")
        stored = sample("assignments-0.2.0.json")
        pupil.page.evaluate("stored => Object.assign(localStorage, stored)", stored)
        opens(pupil, "a/#assignment/maze", "Maze")
        pupil.sees(EDITOR, "old_robot")
        pupil.expect("#robot-levels .badge:visible").to_have_count(1)
        opens(pupil, "a/#assignment/週.3", "Week 3")
        pupil.expect(EDITOR).not_to_contain_text("old_house")
        pupil.press("Use my earlier work")
        pupil.sees(EDITOR, "old_house")
        pupil.sees("#bench-files", "mine.txt")
        pupil.press("Undo")
        pupil.sees(EDITOR, "older_house")
        assert stored.items() <= pupil.storage().items()


def test_a_file_of_the_last_release_holds_its_assignments_program():
    stored = sample("assignments-0.2.0.json")
    topics = {key.removeprefix("outfox."): json.loads(stored[key]) for key in stored}
    house = saved_work.read(week("any"), "work.json", hand_ins.saved_work(topics))
    assert (house.source, list(house.files)) == ("old_house = 1\n", ["mine.txt"])


def test_a_link_is_kept_corrected_and_told_from_another_teachers(quick):
    opens(quick, link("Ours", "parts = [1]") + ".", "Ours")
    quick.write_program(MINE)
    quick.go(link("Theirs"))
    quick.sees("#assignments-says", "Which is this?")
    assert quick.barriers() == []
    quick.press("It is a different assignment")
    quick.sees("h1:visible", "Theirs")
    quick.expect(EDITOR).not_to_contain_text("'mine'")
    quick.go(link("Mended"))
    quick.page.get_by_role("button", name="It corrects “Ours”").click()
    quick.sees(NOTE, "new functions are added")
    quick.page.reload()
    quick.sees("h1:visible", "Mended")
    quick.sees(EDITOR, "'mine'")
    opens(quick, link("Next", 'continues.id = "week3"', "week4"), "Next")
    quick.sees(EDITOR, "'mine'")
    for address, words in [
        (link("Cut")[:-9], "damaged"),
        (link("New").replace("/1/", "/2/"), "newer outfox"),
        (link_to("set", " " * 3_000_000), "too much"),
    ]:
        quick.go(address)
        quick.sees("#assignments-says", words)
    quick.expect("#assignments-list li").to_have_count(3)


def test_a_link_is_read_and_checked_by_the_pages_own_python(visit):
    exercise = week("a", "hangman", 'title = "By link"\nparts = [1]\npreface = "Due **soon**."')
    with visit() as pupil:
        opens(pupil, link_to("set", json.dumps(exercise.assignment_files)), "By link")
        pupil.sees("#bench-handout strong >> nth=0", "soon")
        pupil.press("Check")
        pupil.hears(f"0 of {exercise.points()} points.")
        assert any(exercise.assignment_version in topic for topic in pupil.storage())
