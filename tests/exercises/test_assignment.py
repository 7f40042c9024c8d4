import json

import pytest

from outfox import InputError
from outfox.exercises import assignment, catalogue, handout, judging
from outfox.exercises.assignment.idea_probe import ideas_used
from tests.commands import outfox
from tests.exercises.support import model_answer, mutant, starter, work, write_folder

STEPS = "from outfox.robot import *\ndef any_level():\n    move_forward(2)\n    grab_flag()\n"
OWN_LEVELS = """
exercise = "robot"
title = "Week <3>: *robots*"   # the second level is a trap
parts = [1]
requires = ["loop"]
late_penalty = 10
levels = "../maps/ours.txt"
[points]
level_11 = 4
level_13 = 0
"""


def loaded(folder, text):
    return assignment.load(write_folder(folder, {"a.toml": text}) / "a.toml")


@pytest.mark.parametrize("name", catalogue.IDS)
def test_the_file_that_assign_writes_changes_nothing_and_names_every_check(folder, name):
    assert outfox("assign", name, "--out", "a.toml").returncode == 0
    usual, text = catalogue.built_in(name), (folder / "a.toml").read_text("utf-8")
    assert assignment.load(folder / "a.toml").fingerprint == usual.fingerprint
    assert all(f"{key} = " in text for key in [*usual.with_own, *(c.id for c in usual.criteria)])
    assert outfox("assign", name, "--out", "a.toml").returncode == 2


@pytest.mark.parametrize("name", catalogue.IDS)
def test_one_part_alone_is_handed_out_and_marked(folder, name):
    for part in catalogue.built_in(name).parts:
        exercise = loaded(folder, f'exercise = "{name}"\nparts = [{part}]')
        assert {criterion.part for criterion in exercise.marked} - {None} == {part}
        assert f"marked out of {exercise.points(part)} point" in handout.handout(exercise)
        compile(handout.starter(exercise), "starter", "exec")


def test_a_students_check_gives_the_mark_that_grade_does(folder):
    files = {"set/a.toml": OWN_LEVELS, "maps/ours.txt": "ROF\nROOF\nRF\n", "class/ann.py": STEPS}
    write_folder(folder, files)
    assert outfox("new", "set/a.toml", "week").returncode == 0
    text = (folder / "week/handout.md").read_text("utf-8")
    assert text.startswith(r"# Week \<3\>: \*robots\*")
    assert "Part 2" not in text
    assert all(said in text for said in ("(5 points)", "**a loop**", "10% of the 6 points"))
    assert "trap" not in (folder / "week/assignment.toml").read_text("utf-8")

    checked = json.loads(outfox("check", "week/assignment.toml", "class/ann.py", "--json").stdout)
    scores = {check["id"]: check["score"] for check in checked["checks"]}
    assert scores == {"runs": 0, "level_11": 4, "level_12": 0, "uses_loop": 0}
    assert "--levels levels.txt --level 12" in checked["checks"][2]["message"]
    outfox("grade", "set/a.toml", "class", "--out", "marks")
    [graded] = json.loads((folder / "marks/grades.json").read_text("utf-8"))["students"]
    assert (graded["checks"], graded["max_score"]) == (checked["checks"], 6)
    assert "assignment.toml" in outfox("check", "robot", "week").stderr


def test_only_a_change_that_affects_marks_changes_the_fingerprint(folder):
    def fingerprint(lines):
        return loaded(folder, f'exercise = "hangman"\n{lines}').fingerprint

    assert fingerprint('title = "x"\nlate_penalty = 5') == fingerprint("")
    changes = ["", "parts = 1", 'requires = "loop"', "[points]\ntruthful = 7"]
    assert len(set(map(fingerprint, changes))) == len(changes)


@pytest.mark.parametrize(
    ("lines", "line", "said"),
    [
        ("titel = 'a'", 2, 'Did you mean "title"?'),
        ("parts = [3]", 2, "2 (every corridor)"),
        ("parts = []", 2, "at least one"),
        ("parts = '1'", 2, "parts = [1, 2]"),
        ("requires = ['loops']", 2, 'Did you mean "loop"?'),
        ("requires = [loop]", 2, 'in quotes: "loop"'),
        ("late_penalty = 0.1", 2, "write 10"),
        ("late_penalty = 10%", 2, "% sign"),
        ("title = Week 3", 2, '"Week 3"'),
        ("title = “Week 3”", 2, "curly"),
        ("title: 3", 2, "not a colon"),
        ('levels = "C:\\Users\\a.txt"', 2, "with /"),
        ("levels = 'nowhere.txt'", 2, "no such file"),
        ("house = 'a.txt'", 2, "no key for robot"),
        ("format = 2", 2, "update outfox"),
        ("exercise = 'house'", 2, "twice"),
        ("proof = 3", 2, "below the line"),
        ("[points]\n\nprof = 3", 4, 'Did you mean "proof"?'),
        ("[points]\nproof = -1", 3, "whole number"),
        ("[points]\nproof = true", 3, "whole number"),
        ("[points]\nparts = [1]", 3, "Move this line up"),
        ("parts = [2]\n[points]\nproof = 0", 3, "No check is left"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(folder, lines, line, said):
    with pytest.raises(InputError) as error:
        loaded(folder, f'exercise = "robot"\n{lines}\n')
    assert (error.value.line, said in error.value.cause) == (line, True), error.value


@pytest.mark.parametrize(
    ("name", "said"), [("huose", '"house"'), ("week3", '"week3.toml"'), ("a.py", "before the")]
)
def test_a_wrong_exercise_gets_the_nearest_name(folder, name, said):
    write_folder(folder, {"week3.toml": ""})
    result = outfox("check", name)
    assert (result.returncode, said in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("text", "ideas"),
    [
        ("def any_level():\n  while light_sensor(): move_forward()", {"loop", "sensor"}),
        ("def any_level():\n  for i in range(3): pass\n  ultrasonic()\nany_level()", set()),
        ("def unused():\n  while 1: unused()\ndef any_level():\n  grab_flag()", set()),
        ("def hop():\n  move_forward()\ndef level_one():\n  hop()", {"function"}),
        ("def hop():\n  pass\ndef level_one():\n  hop()", set()),
        ("def any_level():\n  any_level()", {"recursion"}),
        ("def a():\n  any_level()\ndef any_level():\n  a()", {"function", "recursion"}),
        ("def any_level(:", set()),
    ],
)
def test_an_idea_counts_only_in_code_that_is_used(text, ideas):
    assert set(ideas_used([text], catalogue.built_in("robot").functions, "")) == ideas


@pytest.mark.parametrize("name", catalogue.IDS)
def test_no_idea_is_found_in_a_starter(name):
    exercise = catalogue.built_in(name)
    assert list(ideas_used([starter(name)], exercise.functions, exercise.starter_template())) == []


def test_required_ideas_are_marked_beside_the_usual_checks(folder):
    exercise = loaded(folder, 'exercise = "hangman"\nrequires = ["loop", "recursion"]')
    result = judging.check_in_process(exercise, work("hangman", model_answer("hangman")))
    assert (result.total, result.failures[0].id) == ("11 of 12 points.", "uses_recursion")
    broken = judging.check_in_process(exercise, work("hangman", mutant("hangman", "):", ")")))
    assert broken.score == 0


def test_proof_is_judged_beside_a_required_idea_and_a_lone_level_that_crashes(folder):
    write_folder(folder, {"ours.txt": "ROOF\n"})
    exercise = loaded(folder, 'exercise = "robot"\nlevels = "ours.txt"\nrequires = ["loop"]')
    source = f"{model_answer('robot')}\ndef level_11():\n    mvoe()\n"
    result = judging.check_in_process(exercise, work("robot", source))
    assert (result.total, result.failures[0].id) == ("6 of 7 points.", "level_11")


def test_a_required_idea_earns_nothing_without_any_of_the_exercises_work(folder):
    exercise = loaded(folder, 'exercise = "robot"\nparts = [1]\nrequires = ["loop"]')
    loop = "for n in range(2):\n    print(n)\n"
    alone, other, own = (
        judging.check_in_process(exercise, work("robot", f"{function}{loop}"))
        for function in ("", "def get_key():\n    1\n", "def any_level():\n    1\n")
    )
    assert (alone.score, other.score, own.score) == (0, 0, 1)
    assert "for the house exercise" in other.failures[0].message


def test_robots_handout_coaches_only_the_levels_that_are_marked(folder):
    left_out = "".join(f"level_{n} = 0\n" for n in (1, 7, 8, 9, 10))
    text = handout.handout(loaded(folder, f'exercise = "robot"\n[points]\n{left_out}'))
    assert "Levels 2 to 5 show" in text and "Level 6 hides" in text and "--level 2" in text
    assert "Levels 9" not in text and "ten levels" not in text


def test_the_students_copy_keeps_the_id_and_the_teachers_points(folder):
    write_folder(
        folder, {"Week 4.toml": 'exercise = "hangman"\n[teacher]\n"good_naïve" = 3\nx = 0'}
    )
    assert outfox("new", "Week 4.toml", "week").returncode == 0
    copy = assignment.load(folder / "week/assignment.toml")
    assert (copy.assignment_id, copy.points(), copy.max_mark) == ("Week 4", 10, 13)
    text = (folder / "week/handout.md").read_text("utf-8")
    assert "out of 13 points" in text and "| good naïve (from your teacher) | 3 |" in text


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("x = {" + "a." * 20_000 + "a = 1}", "line 2: .*too many dots"),
        ('id = " "', "line 2: An id has"),
        ("id = 4", "line 2: .*wrong kind"),
        ("teacher = 3", "line 2: .*wrong kind"),
        ("[teacher]\nstyle = 1.5", "line 3: .*whole number"),
        ("[teacher]\nScore = 1", "line 3: .*column"),
        ("[teacher]\nstyle = 1\nStyle = 1", "line 4: .*column"),
        ('[teacher]\n"=1+1" = 1', "column"),
        ("[teacher]\npattern = 1", r"line 3: .*\[points\]"),
        ("[teacher]\nlate_penalty = 10", "line 3: Move this line up"),
        ("[teacher]\n" + "".join(f"a{n} = 1\n" for n in range(51)), "at most 50"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_id_points_or_key_is_refused(folder, lines, cause):
    with pytest.raises(InputError, match=cause):
        loaded(folder, f'exercise = "hangman"\n{lines}')
