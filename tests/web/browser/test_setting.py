"""The form at #teacher. tests/web/test_setting_bridge.py has its rules."""

import random
import string

from outfox.exercises import assignment
from outfox.exercises.assignment import carried
from tests.web.browser.visitor import MARKUP, link_to, text_in

HOUSE = "*******\n*@ 0 5t\n*******"


def follow(teacher, link):
    teacher.page.get_by_role("link", name=link, exact=True).click()


def start_form(teacher, exercise, title):
    teacher.go("#teacher/set")
    teacher.sees("#teacher-form-says", "Marked out of")
    teacher.choose(exercise)
    teacher.fill(title=title)


def make_link(teacher):
    teacher.press("Make the link")
    teacher.expect("#teacher-link").to_be_visible()
    return teacher.page.locator("#teacher-link-text").input_value()


def set_by(link):
    return carried.from_text(text_in(link))


def test_a_pupil_loads_nothing_of_the_teachers(quick):
    asked = []
    quick.page.on("request", lambda request: asked.append(request.url))
    quick.go("#code/house")
    quick.expect(".cm-content:visible").to_be_visible()
    assert [url for url in asked if "teacher" in url or "js/marking/" in url] == []
    follow(quick, "For teachers")
    quick.sees("h1:visible", "For teachers")
    assert quick.barriers() == []


def test_a_mistake_is_beside_its_field_and_a_draft_outlasts_a_reload(quick):
    start_form(quick, "The treasure house", MARKUP)
    quick.fill(data=quick.url + link_to("house", HOUSE))
    quick.expect("#teacher-look svg").to_be_visible()
    quick.page.get_by_text("Points for each check").click()
    quick.page.get_by_label("walls stop the player").fill("lots")
    quick.page.reload()
    quick.sees('[data-field="points.walls"] .mistake', "whole number")
    quick.press("Make the link")
    quick.expect('[name="points.walls"]').to_be_focused()
    assert quick.barriers() == []
    quick.page.get_by_label("walls stop the player").fill("5")
    exercise = set_by(make_link(quick))
    assert (exercise.title, exercise.max_mark) == (MARKUP, 34)
    assert exercise.assignment_files["assignment-house.txt"].strip() == HOUSE
    quick.expect("h1:visible").to_have_text(MARKUP)
    quick.expect("#teacher-link-long").to_be_empty()
    assert quick.barriers() == []
    assert not any(key.startswith("outfox.") for key in quick.storage())


def test_only_a_correction_keeps_an_id(quick, tmp_path):
    links = []
    for _ in range(2):
        start_form(quick, "The treasure house", "Week 1")
        links.append(make_link(quick))
    follow(quick, "Correct it")
    quick.expect("[name=title]").to_have_value("Week 1")
    quick.fill(preface="Due on Monday.")
    namesake, first, corrected = map(set_by, [*links, make_link(quick)])
    assert namesake.assignment_id != first.assignment_id == corrected.assignment_id
    file = quick.download("Download its .toml file", tmp_path)
    assert assignment.load(file).preface == corrected.preface == "Due on Monday."
    quick.press("Take it off my list")
    quick.press("Take it off")
    quick.expect("#teacher-sets li").to_have_count(1)
    quick.page.get_by_text("Set on another computer?").click()
    quick.fill(link=links[1])
    quick.press("Add it to my list")
    quick.expect("#teacher-link-text").to_have_value(links[1])


def test_a_table_asks_for_its_column_and_a_long_link_is_pointed_out(quick):
    letters = random.Random(0)
    rows = [
        ["".join(letters.choices(string.ascii_lowercase, k=6)) for _ in "ab"] for _ in range(300)
    ]
    start_form(quick, "Evil hangman", "Spelling")
    quick.fill(data="\n".join(map(";".join, [["Mot", "Traduction"], *rows])))
    quick.sees("[data-field=column] .mistake", "Several columns")
    quick.page.get_by_label("Column that has the words").select_option("2")
    quick.sees("#teacher-look", "300 words")
    assert set(set_by(make_link(quick)).settings["words"].split()) == {row[1] for row in rows}
    quick.sees("#teacher-link-long", "course sites")
