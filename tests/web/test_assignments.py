"""Assignments as a link carries them, and as a file of saved work holds their programs."""

import base64
import json
import re
import zlib
from urllib.parse import quote

import pytest

from outfox import InputError
from outfox.exercises import catalogue, hand_in
from outfox.exercises.assignment import carried
from outfox.exercises.assignment.copies import with_copies
from outfox.robot.lessons.catalogue import LESSONS
from outfox.web import material
from outfox.web.bridge import exercises, linked
from tests.exercises import hand_ins
from tests.exercises.authored_support import authored

LESSON = '[[lesson]]\nid = "go"\ntitle = "Go"\ntext = "Go."\nmaps = ["ROF"]\n'
OWN_LESSONS = 'exercise = "course"\nlessons = "assignment-lessons.toml"'


def text_of(toml, **files):
    named = {f"assignment-{name.replace('_', '.')}": text for name, text in files.items()}
    return json.dumps({"assignment.toml": toml, **named})


def week(name, kind="house", more=""):
    return carried.from_text(text_of(f'exercise = "{kind}"\nid = "{name}"\n{more}'))


@pytest.mark.parametrize("kind", catalogue.IDS)
def test_a_link_gives_what_the_site_would_carry(kind):
    exercise = week("неделя.3/a", kind, 'preface = "Due 3/4: soon"\ncontinues.id = "2"')
    assert linked.read(exercise.assignment_text) == material.of_assignment(exercise)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[", "damaged"),
        ("[" * 100_000, "damaged"),
        ('{"assignment.toml": 3}', "damaged"),
        ('{"assignment.toml": "", "../assignment-a.txt": ""}', "damaged"),
        (text_of('exercise = "house"\nhandout = "../../notes.md"'), "damaged"),
        (text_of('exercise = "house"\nformat = 2'), "^assignment.toml, line 2: .* update outfox"),
        (text_of('exercise = "house"\nhouse = "assignment-house.txt"'), "assignment-house.txt"),
        (text_of(OWN_LESSONS, lessons_toml=LESSON + 'starter = "def go(): 1"'), "Python code"),
    ],
    ids=range(8),
)
def test_a_bad_link_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        linked.read(text)


def test_a_link_cannot_bring_a_starter_or_a_call(folder):
    checks = 'title = "T"\n[[check]]\ncall = "f"\nexamples = ["1"]'
    own = with_copies(authored(folder / "own", checks, "def f(n: bool):\n    return n\n"))
    assert carried.from_text(own.assignment_text).title == "T"
    with pytest.raises(InputError, match="Python code"):
        linked.read(own.assignment_text)


def test_no_text_of_a_link_becomes_a_line_of_the_starter():
    breaks = json.dumps("a\nplanted()\rplanted()\u2028'''\"\"\"planted()")
    messages = f'exercise = "house"\ntitle = {breaks}\nid = {breaks}\n[messages]\nkey = {breaks}'
    chapter = LESSON.replace('"Go"', breaks)
    for text in text_of(messages), text_of(OWN_LESSONS, lessons_toml=chapter):
        starter = linked.read(text)["starter"]
        lines = [line for line in starter.splitlines() if "planted" in line]
        assert lines and all(line.lstrip().startswith("#") for line in lines)


def test_the_finished_game_is_played_in_the_teachers_house():
    house = "******\n*t @ *\n******"
    text = text_of('exercise = "house"\nhouse = "assignment-house.txt"', house_txt=house)
    [packed] = re.findall(r"#house/1/([\w-]+)", str(linked.read(text)["handout"]))
    assert zlib.decompress(base64.urlsafe_b64decode(packed + "==")).decode() == house


def test_check_says_what_the_teacher_has_still_to_give():
    styled = week("a", "hangman", "[teacher]\nstyle = 3")
    said = exercises.check(styled.assignment_text, "")["to_come"]
    assert f"out of {styled.points() + 3}" in said and "3 points from your teacher" in said
    assert exercises.check("hangman", "")["to_come"] == ""


def program(exercise, topics):
    content = hand_in.content_of(exercise, "work.json", hand_ins.saved_work(topics))
    if content.doubt:
        hand_in.require_program(exercise, "work.json", content)
    return content.text


def test_each_week_is_marked_on_its_own_program():
    names = ["week3", "week3.files", "週/4"]
    topics = {f"set/house/{quote(name, safe='')}/%2F/program": f"# {name}\n" for name in names}
    topics["assignment.house"] = "# old\n"
    assert [program(week(name), topics) for name in names] == [f"# {name}\n" for name in names]
    assert program(week("week3", "hangman"), topics) == ""


@pytest.mark.parametrize(
    "topics",
    [
        {"set/house/week3/%2F/program": "x = 3"},
        {"set/hangman/week2/%2F/program": "x = 2", "assignment.house": "x = 1"},
        {"set/house/week4/%2F/about": {"title": "Week 4"}, "code.house": "x = 0"},
        {"set/house/week4/%2F/program": "x = 4", "set/house/week4/link-1/program": "x = 5"},
    ],
)
def test_a_program_that_may_be_another_weeks_is_left_to_the_teacher(topics):
    with pytest.raises(InputError, match="from the page, and use that file"):
        program(week("week4"), topics)


def test_of_two_teachers_weeks_with_one_id_each_gets_their_own():
    ours, theirs = week("week3"), week("week3", more='title = "Theirs"')
    topics = {}
    for origin, each in enumerate([ours, theirs]):
        topics[f"set/house/week3/link-{origin}/about"] = {"version": each.assignment_version}
        topics[f"set/house/week3/link-{origin}/program"] = f"x = {origin}\n"
    assert [program(ours, topics), program(theirs, topics)] == ["x = 0\n", "x = 1\n"]


def test_a_course_is_marked_on_its_own_lessons():
    topic, code = f"lesson.{LESSONS[0].id}", f"def {LESSONS[0].id}():\n    move_forward({{}})\n"
    topics = {topic: code.format(1), f"set/course/week1/%2F/{topic}": code.format(2)}
    assert "move_forward(2)" in program(week("week1", "course"), topics)
    assert "move_forward(1)" in program(catalogue.built_in("course"), topics)
