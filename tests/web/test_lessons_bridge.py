import pytest

from outfox.exercises import catalogue, handout
from outfox.robot.lessons.catalogue import LESSONS
from outfox.web import robot_material
from tests.robot import answers
from tests.robot.answers import solved
from tests.web.test_bridge import answer, ask

ANSWERS = solved()
STARTERS = {lesson.id: lesson.starter + "\n" for lesson in LESSONS}
FIRST = "def first_steps():\n    move_forward(3)\n    grab_flag()\n"
ROAD = "def long_road():\n    move_forward(12)\n    grab_flag()\n"


def run(lesson, world=None, /, **codes):
    world = ask("lessons.show", lesson=lesson, world=world)["world"]
    parameters = {"lesson": lesson, "world": world, "codes": STARTERS | codes, "report": True}
    return ask("lessons.run", on_progress=lambda progress: None, **parameters)


def test_a_file_with_no_headings_is_cut_into_lessons_that_each_win():
    codes = ask("lessons.split", source=ANSWERS)
    assert list(codes) == list(STARTERS)
    for name in "labyrinth", "treasure_trail", "caves":  # with a helper, an argument, recursion
        assert run(name, **{name: codes[name]})["done"]


def test_a_helper_goes_with_the_lesson_that_calls_it():
    helper = "def go():\n    move_forward()\n"
    above = ask("lessons.split", source=f"{FIRST}\n{helper}\ndef long_road():\n    go()\n")
    below = ask("lessons.split", source=f"def first_steps():\n    go()\n\n{helper}\n{ROAD}")
    assert (above["first_steps"], below["long_road"]) == (FIRST, ROAD)


@pytest.mark.parametrize(
    "code",
    [
        "import math\n\n# mine\ndef go():\n    pass\n\n\n" + ROAD,
        "    move_forward()\n\n    grab_flag()\n",
        "def long_road(:\n\t'''\n",
        FIRST,
        "\n",
    ],
    ids=["helpers", "no def", "broken", "another lesson's", "empty"],
)
def test_open_takes_back_what_download_gave(code):
    own = {"first_steps": FIRST, "long_road": code}
    assert ask("lessons.split", source=ask("lessons.join", codes=STARTERS | own)) == own


def test_a_handed_out_file_keeps_what_was_added_above_its_first_lesson():
    source = handout.starter(catalogue.built_in("course"))
    assert ask("lessons.split", source=source) == {}
    opened = ask("lessons.split", source="# by Sam\nimport math\n" + source)
    assert (
        opened["first_steps"].split() == f"# by Sam import math {STARTERS['first_steps']}".split()
    )


def test_a_file_with_no_lesson_is_refused():
    assert "no lesson in it" in answer("lessons.split", source="print(1)")["refused"]


def test_a_helper_from_an_earlier_lesson_can_be_called_and_its_lines_are_placed_there():
    played = run(
        "hairpin",
        first_steps="def drive():\n    move_forward(2)\n",
        hairpin="def hairpin():\n    drive()\n    grab_flag()\n",
    )
    places = [(frame["lesson"], frame["line"]) for frame in played["frames"] if not frame["minor"]]
    assert (places[1], places[-1]) == (("first_steps", 2), ("hairpin", 3))


def test_a_later_lessons_empty_helper_does_not_replace_the_learners():
    code = "def dig_to_wall():\n    move_forward(3)\ndef first_steps():\n    dig_to_wall()\n"
    assert run("first_steps", first_steps=code + "    grab_flag()\n")["done"]


def test_a_lesson_borrows_imports_and_values_but_nothing_that_it_does_not_use():
    lent = "import math\nFAR = math.isqrt(9)\nunused = 1 / 0\n" + ROAD
    assert run("first_steps", first_steps=FIRST.replace("3", "FAR"), long_road=lent)["done"]


def test_a_broken_helper_is_explained_in_the_lesson_that_it_was_borrowed_from():
    lent = FIRST + "def drive():\n    move_forward(12\n"
    played = run("long_road", first_steps=lent, long_road="def long_road():\n    drive()\n")
    assert (played["ending"], played["lesson"], played["line"]) == ("error", "first_steps", 5)
    assert (
        "line 4 of lesson 1. Here, Python counts that as line 4" in played["remarks"][-1]["advice"]
    )


def checked(**codes):
    parameters = {"exercise": "course", "codes": STARTERS | codes, "report": True}
    result = ask("course_check.check", on_progress=lambda news: None, **parameters)
    failed = {each["id"]: each["failures"][0] for each in result["checks"] if each["failures"]}
    return result["score"], failed


def test_advice_that_names_a_second_line_counts_as_the_editor_does():
    code = "def long_road():\n    move_forward(far)\n    far = 12\n    grab_flag()\n"
    played = run("long_road", first_steps=FIRST, long_road=code)
    score, failed = checked(first_steps=FIRST, long_road=code)
    place = failed["long_road"]["place"]
    assert (score, played["line"], place["file"], place["line"]) == (1, 2, "long_road", 2)
    assert "line 3" in played["remarks"][0]["advice"]
    assert "line 3" in failed["long_road"]["happened"]


def test_an_error_that_stops_the_whole_file_is_shown_in_its_lesson():
    score, failed = checked(long_road="import nothing_here\n" + ROAD)
    place = failed["runs"]["place"]
    assert (score, place["file"], place["line"]) == (0, "long_road", 1)


@pytest.mark.parametrize("code", ["move_forward()\n", "    turn_left(\n", "def long_road(:\n"])
def test_a_mess_in_one_lesson_is_explained_there_and_spoils_no_other(code):
    assert run("first_steps", first_steps=FIRST, long_road=code)["done"]
    played = run("long_road", first_steps=FIRST, long_road=code)
    assert (played["won"], played["lesson"], played["line"]) == (False, "long_road", 1)


@pytest.mark.parametrize(
    ("code", "words", "missing"),
    [
        (FIRST + "turn_left()\n", "a part of first_steps()", None),
        ("move_forward()\n", "under the def line", "def first_steps():"),
    ],
    ids=["at the margin", "no def"],
)
def test_a_command_outside_the_function_is_explained_in_the_lessons_words(code, words, missing):
    played = run("first_steps", first_steps=code)
    assert words in played["remarks"][0]["advice"]
    assert played["missing"] == missing


def test_winning_the_pictured_world_hands_back_the_smallest_that_is_lost():

    code = ask("lessons.split", source=ANSWERS)["echo_cave"]
    played = run("echo_cave", echo_cave=code.replace("ultrasonic()", "4", 1))
    assert (played["won"], played["done"]) == (True, False)
    assert (played["smallest"]["world"], played["smallest"]["won"]) == (0, False)


def test_every_command_that_an_answer_needs_is_listed_by_then():
    lessons = robot_material.for_room(catalogue.built_in("course"))["lessons"]
    commands = {name for lesson in lessons for name in lesson["commands"]}
    codes = ask("lessons.split", source=ANSWERS)
    assert lessons[0]["commands"] == ["grab_flag", "move_forward"]
    for lesson in lessons:
        assert {name for name in commands if name in codes[lesson["id"]]} <= set(lesson["commands"])


@pytest.mark.parametrize("lesson", [each for each in LESSONS if each.steps], ids=lambda x: x.id)
def test_each_step_of_a_lesson_is_known_by_what_it_prints(lesson):
    programs = answers.ANSWERS[lesson.id].steps
    assert len(programs) == len(lesson.steps) - 1
    assert not any(run(lesson.id)["steps"])
    for index, code in enumerate(programs):
        for program in code, code.replace("print(", "print('so far:', "):
            played = run(lesson.id, **{lesson.id: program})
            assert (played["ending"], played["notes"]) == ("stopped", [])
            assert played["steps"] == [each == index for each in range(len(lesson.steps))]


@pytest.mark.parametrize(
    ("body", "works", "remark"),
    [
        ("print('key:', word[0])", True, ""),
        ("key = word[0]", False, "It prints nothing yet."),
        ("print(word[1])", False, "It prints “e” where it should print “b”."),
        ("print(word[0]); break", False, "It prints 1 line, and should print 3."),
        ("print(word); print(word[0])", True, "It prints 6 lines, and should print 3"),
    ],
)
def test_a_step_is_told_how_its_prints_differ(body, works, remark):
    code = f"def word_families(words):\n    for word in words:\n        {body}\n"
    played = run("word_families", word_families=code)
    assert (played["steps"][0], played["step_remarks"][0].split(". ")[0]) == (works, remark)


STAIR = "def stairs():\n    for s in range(6):\n        move_forward()\n        turn_left()\n"
SIDE = "def quarry():\n    for s in range(3):\n        for t in range(5):\n"


@pytest.mark.parametrize(
    ("lesson", "code", "line", "words"),
    [
        ("first_steps", "def first_steps():\n    pass\n", None, "in place of its pass"),
        (
            "first_steps",
            "def first_steps():\n    def example():\n        move_forward(3)\n        grab_flag()",
            2,
            "delete this line",
        ),
        (
            "stairs",
            STAIR + "        move_forward()\n        turn_right()\n        grab_flag()\n",
            7,
            "line up with the for on line 2",
        ),
        (
            "quarry",
            SIDE + "            destroy_boulder()\n            move_forward()\n"
            "        turn_right()\n        grab_flag()\n",
            7,
            "line up with the for on line 2",
        ),
        ("whirlpool", "def whirlpool():\n    whirlpool()\n", 2, "a case in which it stops"),
    ],
)
def test_a_first_try_is_told_its_cause(lesson, code, line, words):
    remark = run(lesson, **{lesson: code})["remarks"][0]
    assert (remark["line"], words in remark["advice"]) == (line, True)
    assert "while" not in remark["advice"]
