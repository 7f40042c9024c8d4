"""The course as a learner meets it: its commands, its one file, and its marks."""

import json
import shlex
from dataclasses import replace

import pytest

from outfox.exercises import assignment, catalogue, handout, judging
from outfox.robot.lessons.catalogue import LESSONS, find
from outfox.robot.lessons.lesson import FIRST_LINE
from tests.commands import outfox
from tests.exercises.support import check, edited, named, starter, work
from tests.robot.answers import solution, solved

SOLVED, TWO_CHAPTERS = solved(), solved(1, 2)
THREE_DONE = "\n".join([FIRST_LINE, *map(solution, LESSONS[:3]), *(x.starter for x in LESSONS[3:])])
WITH_HELPERS = solution(find("four_tunnels")) + solution(find("gold_mine"))


def check_chapters(text, *chapters):
    course = catalogue.built_in("course")
    others = frozenset(lesson.id for lesson in LESSONS if lesson.chapter not in chapters)
    return judging.check_in_process(
        replace(course, left_out=others), work("course", text), searches=False
    )


def lost(result):
    return [each.id for each in result.failures if not each.failure.not_started]


def test_the_solutions_earn_a_point_a_lesson():
    result = check("course", SOLVED)
    assert [(c.id, c.part, c.score) for c in result.checks[1:]] == [
        (lesson.id, lesson.chapter, 1) for lesson in LESSONS
    ]


def test_a_learner_who_has_done_three_lessons_is_shown_no_failure(folder):
    (folder / "course.py").write_text(THREE_DONE)
    said = outfox("check", "course").stdout
    assert f"3 of {len(LESSONS)} points." in said
    assert LESSONS[3].title in said
    assert "failed" not in said
    assert len(said.splitlines()) < 12


@pytest.mark.parametrize(
    "typo",
    [
        ("range(1, 8):", "range(1, 8)"),
        ("range(1, 8):", "range(1, 8:"),
        ("def spiral", "Def spiral"),
        ("def spiral():\n", "def spiral():\n\ndef other():\n"),
        ("        move_forward(length)\n", "        move_forward(length)\nturn_left()\n"),
        ("(length)\n        turn_left()\n    grab", "(length)\n        turn_left()\ngrab"),
        ("def spiral", "def spirall"),
    ],
)
def test_a_typo_in_one_lesson_costs_only_that_lesson(typo):
    result = check_chapters(edited(TWO_CHAPTERS, *typo), 1, 2)
    assert (result.score, lost(result)) == (result.max_score - 1, ["spiral"])


def test_a_broken_helper_is_shown_in_the_lesson_that_uses_it():
    result = check_chapters(
        TWO_CHAPTERS + edited(WITH_HELPERS, "range(distance):", "range(distance)"), 3, 6
    )
    assert (result.score, lost(result)) == (1, ["gold_mine"])
    assert "range(distance)" in named(result, "gold mine").message


def test_a_helper_that_a_later_one_replaces_is_named():
    result = check_chapters(TWO_CHAPTERS + WITH_HELPERS.replace("dig_tiles", "dig_to_wall"), 6)
    [spoilt] = [each for each in result.checks if each.id in lost(result)]
    assert spoilt.id == "four_tunnels"
    assert "defined twice" in spoilt.message


def test_the_command_in_a_failure_replays_the_smallest_world_under_the_limits(folder):
    wasteful = "def rubble():\n while not light_sensor():\n  destroy_boulder()\n  move_forward()\n"
    (folder / "course.py").write_text(text := TWO_CHAPTERS + wasteful + " grab_flag()")
    [command] = [c.failure.command for c in check_chapters(text, 4).failures if c.id == "rubble"]
    assert shlex.join(command) == "robot run course.py --lesson rubble --map RFO"
    [run] = json.loads(outfox(*command, "--json").stdout)["results"]
    assert (run["ending"], run["time"]) == ("out_of_time", 1)


def test_a_chapter_is_handed_out_and_marked_alone(folder):
    (folder / "a.toml").write_text('exercise = "course"\nparts = [2]')
    exercise = assignment.load(folder / "a.toml")
    for text in handout.starter(exercise), handout.handout(exercise):
        assert "quarry" in text
        assert "first_steps" not in text
    result = judging.check_in_process(exercise, work("course", SOLVED))
    assert result.score == result.max_score == sum(lesson.chapter == 2 for lesson in LESSONS)


def test_the_starter_has_every_lesson_and_none_counts_as_started():
    assert all(lesson.starter in starter("course") for lesson in LESSONS)
    assert lost(check("course", starter("course"))) == []


def test_the_list_of_lessons():
    listed = json.loads(outfox("robot", "lessons", "--json").stdout)["lessons"]
    stairs = {"id": "stairs", "title": "Up the stairs", "chapter": 2, "idea": "for loops"}
    assert listed[find("stairs").number - 1] == stairs | {"worlds": 1}
    assert all(lesson.id in outfox("robot", "lessons").stdout for lesson in LESSONS[::19])


def test_a_lesson_is_read_without_its_hints_and_they_come_one_at_a_time():
    read = outfox("robot", "lessons", "rubble").stdout
    hint = outfox("robot", "lessons", find("rubble").number, "--hint", "1").stdout
    assert all(said in read for said in ("R B O O B F O", "no moves to spare", "--hint 1"))
    assert ("one tile at a time" in read, "one tile at a time" in hint) == (False, True)
    assert "smash only if" not in hint
    assert outfox("robot", "lessons", "--hint", "1").returncode == 2
    assert outfox("robot", "lessons", "99").returncode == 2
