"""The ticks are what the download earns, whatever is in the editors by then."""

import json
from dataclasses import replace

import pytest

from outfox.exercises import catalogue, judging, saved_work
from outfox.exercises.student_files import StudentFiles
from tests.web.test_bridge import ask
from tests.web.test_lessons_bridge import FIRST, ROAD, STARTERS, run

COURSE = catalogue.built_in("course")
BEND = "def hairpin():\n    turn_left()\n"
TRAIL = """def go(far):
    move_forward(far)
    turn_right()

def treasure_trail(distances):
    for far in distances:
        go(far)
    grab_flag()
"""
MESSAGE = """def go(letter):
    if letter == "F":
        move_forward()
    elif letter == "L":
        turn_left()
    else:
        turn_right()

def secret_message(message):
    for letter in message:
        go(letter)
    grab_flag()
"""


def win(lesson, **codes):
    return "".join(run(lesson, **codes)["answer"].values())


def earned(source):
    """By the lessons that these tests use."""
    others = frozenset(STARTERS) - {"first_steps", "long_road", "treasure_trail", "secret_message"}
    work = StudentFiles("course.py", source)
    result = judging.check_in_process(replace(COURSE, left_out=others), work)
    return {check.id for check in result.checks if check.score}


def download(won, **codes):
    return ask("lessons.join", codes=STARTERS | codes, won=won)


def check(**parameters):
    parameters |= {"exercise": "course", "report": True, "codes": STARTERS | parameters["codes"]}
    return ask("course_check.check", on_progress=lambda news: None, **parameters)


@pytest.mark.parametrize("later", [STARTERS["first_steps"], FIRST.replace("3", "2"), "", "def ("])
def test_a_win_outlasts_a_later_try(later):
    won = {"first_steps": win("first_steps", first_steps=FIRST)}
    assert earned(download(won, first_steps=later)) == {"first_steps"}


def test_a_win_outlasts_a_change_to_the_helper_that_it_borrowed():
    lent = "FAR = 3\ndef go():\n    move_forward(FAR)\n" + BEND
    own = "def first_steps():\n    go()\n    grab_flag()\n"
    won = {"first_steps": win("first_steps", first_steps=own, hairpin=lent)}
    for later in lent, lent.replace("3", "2"), STARTERS["hairpin"]:
        assert earned(download(won, first_steps=own, hairpin=later)) == {"first_steps"}


def test_a_variable_named_like_a_lesson_borrows_nothing():
    own = "def first_steps():\n    hairpin = 3\n    move_forward(hairpin)\n    grab_flag()\n"
    assert win("first_steps", first_steps=own, hairpin=BEND) == own


def test_helpers_of_one_name_each_serve_their_own_lesson():
    codes = {"treasure_trail": TRAIL, "secret_message": MESSAGE}
    source = download({name: win(name, **codes) for name in codes}, **codes)
    assert earned(source) == set(codes)
    assert ask("lessons.split", source=source) == codes | {
        "treasure_trail": TRAIL.replace("go(", "go_26(")
    }


def test_renaming_reaches_the_fields_of_a_string_and_not_its_words():
    own = 'far = 3\ndef first_steps():\n    move_forward(int(f"{far}"))  # far\n    grab_flag()\n'
    source = download({"first_steps": own, "hairpin": "far = 'far'\n" + BEND})
    assert earned(source) == {"first_steps"}
    assert 'f"{far_1}"))  # far\n' in source


@pytest.mark.parametrize(
    "mess",
    [
        "import nothing_here\n" + BEND,
        BEND + "print(1 / 0)\n",
        "def hairpin(far=unknown):\n    pass\n",
        "def hairpin():\n    '''\n",
        "def go(:\n" + BEND,
        "def go():\n    move_forward(3)\nturn_left()\n",
        "def grab_flag():\n    pass\n" + BEND,
        "def first_steps():\n    turn_left()\n",
        "from os import getcwd as go\n" + BEND,
    ],
)
def test_no_other_lesson_can_spoil_a_win(mess):
    own = "def go():\n    move_forward(3)\ndef first_steps():\n    go()\n    grab_flag()\n"
    won = {"first_steps": own, "treasure_trail": TRAIL}
    source = download(won, hairpin=mess, password=mess.replace("hairpin", "password"))
    assert earned(source) == set(won)


def test_check_finds_wins_that_were_never_run_and_explains_a_lesson_that_is_set_aside():
    codes = {"long_road": "import math\n" + ROAD, "hairpin": "import nothing_here\n" + BEND}
    result = check(codes=codes, won={"first_steps": FIRST})
    assert (result["score"], list(result["answers"])) == (2, ["long_road"])
    [failure] = next(each for each in result["checks"] if each["id"] == "hairpin")["failures"]
    assert (failure["place"]["file"], failure["place"]["line"]) == ("hairpin", 1)


def test_the_answer_behind_an_old_tick_is_found_in_its_history():
    versions = ["def first_steps(:", FIRST, STARTERS["first_steps"]]
    result = check(codes={}, earlier={"first_steps": versions, "long_road": []})
    assert result["score"] == 1
    assert result["answers"] == {"first_steps": {"won": FIRST, "borrowed": ""}}


def test_a_file_of_saved_work_earns_its_wins():
    topics = {"lesson.first_steps": {"format": 1, "source": "", "won": FIRST, "borrowed": ""}}
    saved = saved_work.read(COURSE, "my-work.json", json.dumps({"format": 1, "topics": topics}))
    assert saved.source == download({"first_steps": FIRST}, first_steps="")


@pytest.mark.parametrize(("typed", "name"), [("", ""), (" Zoë\nimport x", "Zoë import x")])
def test_the_download_has_a_line_for_the_name_which_open_reads_back(typed, name):
    source = ask("lessons.join", codes=STARTERS | {"first_steps": FIRST}, author=typed)
    assert source.split("\n")[0] == f"# Name: {name}".strip()
    assert ask("lessons.author_of", source=source) == name
    assert ask("lessons.split", source=source) == {"first_steps": FIRST}
