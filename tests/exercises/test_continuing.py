import pytest
from hypothesis import given
from hypothesis import strategies as st

from outfox import InputError
from outfox.exercises import assignment, catalogue, handout, judging
from outfox.exercises.continuing import continued
from outfox.exercises.student_files import StudentFiles
from outfox.runner.outline import outline_of
from tests.commands import outfox
from tests.exercises.support import write_folder

STUB = "def new():\n    pass\n    # Try the handout's plan.\n"
OLD = "def old():\n    return 1\n    # mine\n"
MAIN = "def main():\n    new()\n"
STARTER = f"def old():\n    pass\n\n\n{STUB}\n\n{MAIN}"
LINES = [*OLD.split("\n"), "def main(:", "main()", "x = (", '"""', "@a", "\t# c", "  y = \\", "\f"]


def started(earlier, exercise):
    return continued(earlier, exercise, handout.starter(exercise))


def carried_over(earlier, starter):
    return continued(earlier, catalogue.built_in("house"), starter)


def week(folder, text, name="week4.toml"):
    return assignment.load(write_folder(folder, {name: text}) / name)


@pytest.mark.parametrize(
    ("above", "below"),
    [
        (OLD, ""),
        (OLD, f"# The game\n{MAIN}main()\n"),
        (OLD, f"@cached\n{MAIN}"),
        (OLD, "while True:\n    new()\n"),
        (OLD, "KEYS = {'n': new}\n"),
        (f"LIVES = 3\n{OLD}", "if __name__ == '__main__':\n    old()\n"),
        ("# Name: Ann\n", f"print('Hello')\n{OLD}"),
        ("'''Mine.'''\nimport math\n", f"from mine import *\n{OLD}"),
        ("def old(:\n    print((1\n", MAIN),
        (OLD, "def other():\n    a()\nstrayed()\n    b()\n"),
    ],
)
def test_a_stub_goes_above_all_that_could_use_it(above, below):
    gap = "\n\n" if below else ""
    assert carried_over(above + below, STARTER) == f"{above}\n\n{STUB}{gap}{below}"


@pytest.mark.parametrize(
    "own", ["def new(:", "from mine import new", "new = old", "  def new(): 1"]
)
def test_a_stub_never_takes_the_place_of_the_students_own(own):
    assert carried_over(f"{own}\n{OLD}", STARTER) == f"{own}\n{OLD}"


def test_a_stub_brings_what_it_needs_and_an_empty_program_gets_the_starter():
    starter = "import math\nimport os\nSIDES = 4\ndef new():\n    return math.pi * SIDES\n"
    names = {}
    exec(carried_over(OLD, starter), names)
    assert (round(names["new"]()), "os" in names) == (13, False)
    assert carried_over(" \n", starter) == starter


@given(st.lists(st.sampled_from(LINES), min_size=1).map("\n".join).filter(str.strip))
def test_whatever_they_wrote_is_kept_whole_round_one_insertion(earlier):
    theirs = earlier.removesuffix("\n").split("\n")
    lines = carried_over(earlier, f"{STUB}").split("\n")[:-1]
    added = len(lines) - len(theirs)
    assert "def new():" in lines
    assert any(lines[:n] + lines[n + added :] == theirs for n in range(len(theirs) + 1))


@pytest.mark.parametrize("name", ["house", "hangman-game", "robot", "course"])
def test_part_two_gets_every_function_of_its_starter_once(folder, name):
    first = handout.starter(week(folder, f'exercise = "{name}"\nparts = [1]', "week3.toml"))
    exercise = week(folder, f'exercise = "{name}"\nparts = [2]\ncontinues = "week3.toml"')
    text = started(first, exercise)
    compile(text, name, "exec")
    wanted = {*outline_of(first).top_level, *outline_of(handout.starter(exercise)).top_level}
    assert sorted(each.name for each in outline_of(text).matching(".*")) == sorted(wanted)
    assert started(text, exercise) == text


def test_code_that_we_gave_last_week_earns_nothing_this_week(folder):
    first = handout.starter(week(folder, 'exercise = "hangman"\nparts = [1]', "week3.toml"))
    first = first.replace("pass\n", 'return "".join(c if c == letter else "_" for c in word)\n')
    exercise = week(folder, 'exercise = "hangman"\ncontinues = "week3.toml"')
    text = started(first, exercise)
    result = judging.check_in_process(exercise, StudentFiles("hangman.py", text))
    assert result.score == exercise.points(1)
    assert set(first.split("\n")) < set(text.split("\n"))
    for theirs in text, first.replace("max(", "min("):
        assert started(theirs, exercise) == theirs


def test_new_starts_from_a_copy_of_the_earlier_program_and_its_files(folder):
    right = "from outfox.robot import *\nimport mine\ndef first_steps():\n    mine.go()  # é\n"
    go = "from outfox.robot import *\ndef go():\n    move_forward(3)\n    grab_flag()\n"
    write_folder(folder, {"set/week3.toml": 'exercise = "course"', "old/mine.py": go})
    (folder / "old/course.py").write_bytes(saved := f"# coding: cp1252\n{right}".encode("cp1252"))
    write_folder(folder, {"set/week4.toml": 'exercise = "course"\ncontinues = "week3.toml"'})
    assert "--from EARLIER" in outfox("new", "set/week4.toml", "out").stdout
    assert assignment.load(folder / "out/assignment.toml").continues == "week3"

    command = "new", "out/assignment.toml", "next", "--from", "old"
    assert outfox(*command).returncode == 0
    carried = (folder / "next/course.py").read_bytes()
    assert carried.startswith(saved + b"\n\n# Lesson 2")
    helpers = {"mine.py": (folder / "next/mine.py").read_text()}
    work = StudentFiles("course.py", carried.decode("cp1252"), helpers)
    assert judging.check_in_process(catalogue.built_in("course"), work).score == 1
    assert "never overwrites" in outfox(*command).stderr
    assert "for the course exercise" in outfox("new", "house", "--from", "old/course.py").stderr


@pytest.mark.parametrize(
    ("earlier", "said"),
    [
        ('exercise = "house"\ncontinues = "week4.toml"', r"week3.toml, line 2: .* loop"),
        ('exercise = "house"\ncontinues = "week3.toml"', "loop: week4.toml > week3.toml > week3"),
        ('exercise = "robot"', "week4.toml, line 2: .* another exercise"),
        ('exercise = "house"\nid = "week4"', "Give each its own"),
        ('exercise = "house"\ncontinues = "gone.toml"', "week3.toml, line 2: .* no such file"),
    ],
)
def test_an_earlier_assignment_that_cannot_be_continued_is_refused(folder, earlier, said):
    write_folder(folder, {"week3.toml": earlier})
    with pytest.raises(InputError, match=said):
        week(folder, 'exercise = "house"\ncontinues = "week3.toml"')
