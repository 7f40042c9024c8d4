"""A teacher's folder: its mistakes, its cases, and what is handed out of it."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from outfox import InputError
from outfox.cli.exercise_names import exercise_named
from outfox.exercises import assignment, handout
from outfox.exercises.assignment.copies import with_copies
from outfox.exercises.authored import kept_cases, loading, proving
from outfox.marking import teachers_code
from outfox.marking.exports import gradescope
from outfox.marking.marks import Mark, Marking
from outfox.marking.similarity.near_copy import is_near_copy
from outfox.marking.submissions.submission import Student
from outfox.web import builder
from tests.commands import outfox
from tests.exercises.authored_support import HERE, authored, result_of, teachers_folder
from tests.exercises.support import write_folder
from tests.web import fakes

CALL = '[[check]]\ncall = "twice"\n'
TWICE = "def twice(n):\n    return n + n  # SECRET\n"
INPUTS = "def twice(random):\n    return (random.randint(-4, 9),)  # SECRET\n"
WHOLE = (
    f'title = "Twice"\n{CALL}part = 1\n'
    '[[check]]\nid = "unseen"\ncall = "twice"\nexamples = ["\'SECRET\'"]\nhidden = true\n'
    'points = 2\npart = 1\n[[check]]\nid = "größe"\npoints = 4\nby_teacher = true\npart = 2\n'
)


def cases_of(path):
    kept = json.loads((path / "outfox-cases.json").read_text())
    return {name: each["expectation"]["cases"] for name, each in kept["checks"].items()}


@pytest.mark.parametrize(
    ("files", "place", "said"),
    [
        ({"checks": f"{CALL}{CALL}id = 'b'\npionts = 2"}, ("exercise.toml", 6), '"points"?'),
        ({"checks": f"{CALL}{CALL}"}, ("exercise.toml", 3), "An earlier check has the id"),
        ({"checks": f"{CALL}title = 'x'"}, ("exercise.toml", 3), "Move this line up"),
        ({"checks": f"{CALL}examples = ['Ada']"}, ("exercise.toml", 3), "quotes of its own"),
        ({"checks": f"{CALL}examples = ['open(1)']"}, ("exercise.toml", 3), "not plain values"),
        ({"checks": f"{CALL}examples = ['1, 2']"}, ("exercise.toml", 3), "fails on twice(1, 2)"),
        ({"checks": f"{CALL}examples = ['None']"}, ("answer.py", 2), "fails on twice(None)"),
        ({"checks": f"{CALL}by_teacher = true"}, ("exercise.toml", 2), "has no call"),
        ({"checks": "[check]\ncall = 'twice'"}, ("exercise.toml", 1), "two brackets"),
        ({"checks": "\n#\n[[check]]\nid = 'a'\ntyped = 1"}, ("exercise.toml", 2), "what to look"),
        ({"checks": "[[check]]\ncall = 'twise'"}, ("exercise.toml", 2), 'mean "twice"'),
        ({"checks": f"{CALL}[[check]]\nid = 'a'\nshows = 'Hi'"}, ("exercise.toml", 5), "itself"),
        ({"checks": f"{CALL}forbids = 'sum'", "answer": "def twice(n):\n return sum([n, n])"},
         ("exercise.toml", 3), "uses sum"),
        ({"answer": "def twice(n)\n    return 1"}, ("answer.py", 1), "colon"),
        ({"answer": f"{TWICE}1 / 0".replace("def", "1 / 0\ndef")}, ("answer.py", 1), "zero"),
        ({"answer": "def twice(n):\n    while n:\n        n -= 1"}, ("answer.py", 2), "endless"),
        ({"answer": "import random\ndef twice(n):\n    return random.random()"},
         ("answer.py", 2), "not repeatable"),
        ({"answer": "def twice(n, seen=[]):\n    seen.append(n)\n    return len(seen)"},
         ("answer.py", 1), "not repeatable"),
        ({"answer": "import datetime\ndef twice(n):\n    return datetime.date.today().year - n"},
         ("answer.py", 3), "not repeatable"),
        ({"answer": "def twice(n):\n    return object()"}, ("answer.py", 1), "cannot be compared"),
        ({"answer": "def twice(n):\n    return m"}, ("answer.py", 2), "No case is left"),
        ({"answer": "def twice(n):\n    return input()"}, ("answer.py", 2), "what is typed"),
        ({"checks": f"{CALL}check_arguments = false", "answer": "def twice(n):\n    pass"},
         ("exercise.toml", 3), "nothing to compare"),
        ({"starter": TWICE}, ("exercise.toml", 1), "already passes"),
        ({"inputs": None}, ("answer.py", 1), "No cases can be drawn"),
        ({"inputs": None, "answer": "def twice(n: list):\n    return n"}, ("answer.py", 1), "full"),
        ({"inputs": "def twice(random):\n    return 1"}, ("inputs.py", 1), "a tuple"),
        ({"inputs": "def twice(random):\n    return (len,)"}, ("inputs.py", 1), "kept as data"),
        ({"inputs": "def twice(random):\n    return (x,)"}, ("inputs.py", 2), "x"),
        ({"inputs": "def twise(random):\n    return (1,)"}, ("inputs.py", 1), 'mean "twice"'),
    ],
)  # fmt: skip
def test_a_mistake_has_its_file_and_line(tmp_path, files, place, said):
    with pytest.raises(InputError) as caught:
        authored(tmp_path, **{"checks": CALL, "answer": TWICE, "inputs": INPUTS} | files)
    error = caught.value
    assert (error.file, error.line) == (str(tmp_path / place[0]), place[1]), error
    assert said in error.cause
    assert not (tmp_path / "outfox-cases.json").exists()


def test_the_order_of_a_set_is_not_repeatable_and_an_answer_is_confined(folder):
    inputs = "def twice(random):\n    return (random.sample('abcdefgh', 6),)"
    teachers_folder(folder / "a", CALL, "def twice(words):\n    return list(set(words))", inputs)
    ran = outfox("check", "a")
    assert ran.returncode == 2 and "answer.py, line 1: The answer is not repeatable" in ran.stderr
    teachers_folder(
        folder / "b", CALL, f"x = open({str(folder / 'x')!r}, 'w')\ndef twice(n): return x", INPUTS
    )
    assert outfox("check", "b").returncode == 2 and not (folder / "x").exists()


def test_what_author_writes_is_checked_handed_out_and_assigned(folder):
    assert outfox("author", "random").returncode == 0
    assert outfox("author", "random").returncode == 2
    assert "4 of 4 points" in outfox("check", "random").stdout
    arguments = [eval(case[0]) for case in cases_of(folder / "random")["count_above"]]
    lengths = [len(numbers) for numbers, _ in arguments[:200]]
    assert len(arguments) >= 170 and lengths == sorted(lengths) and lengths[0] == 0
    assert sum(limit in numbers for numbers, limit in arguments) > 20

    (folder / "set").mkdir()
    assert outfox("assign", "random", "--out", "set/week.toml").returncode == 0
    assert outfox("new", "set/week.toml").returncode == 0
    checked = outfox("check", "my-random/assignment.toml", "my-random")
    assert checked.returncode == 1 and "to do" in checked.stdout and "0 of 4" in checked.stdout


def test_cases_stay_when_the_folder_moves_or_only_its_answer_changes(tmp_path, monkeypatch):
    first = authored(tmp_path / "a/twice", CALL, TWICE.replace("):", "):\n    assert n"), INPUTS)
    before = cases_of(tmp_path / "a/twice")["twice"]
    moved = shutil.move(tmp_path / "a", tmp_path / "b") / "twice"
    assert loading.from_folder(moved, None).fingerprint == first.fingerprint

    monkeypatch.setattr(proving._Prover, "_draw", lambda _, ids, n: (ids and pytest.fail()) or {})
    write_folder(moved, {"handout.md": "Other words."})
    assert loading.from_folder(moved, None).fingerprint == first.fingerprint
    write_folder(moved, {"answer.py": TWICE})
    assert loading.from_folder(moved, HERE).fingerprint != first.fingerprint
    assert cases_of(moved)["twice"] == [["0", ["0", "", "", ""]], *before]


def test_a_folder_that_cannot_be_written_keeps_its_cases_on_the_computer(tmp_path, monkeypatch):
    path, told = teachers_folder(tmp_path / "twice", CALL, TWICE, INPUTS), []
    write = kept_cases._written

    def refuse(target, text):
        if target.parent == path:
            raise PermissionError
        return write(target, text)

    monkeypatch.setattr(kept_cases, "_written", refuse)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    first = loading.from_folder(path, HERE._replace(tell=told.append))
    assert "cannot be written" in told[-1]
    monkeypatch.setattr(proving, "proved", None)
    copy = shutil.copytree(path, tmp_path / "elsewhere/twice")
    assert loading.from_folder(copy, HERE).fingerprint == first.fingerprint
    assert len(cases_of(copy)["twice"]) == 14


CLUTTER = [
    *("answer.py~", "#answer.py#", "answer.py.bak", "Copy of answer.py", "answer (1).py"),
    *("inputs.py.orig", "exercise.toml~", "week3.toml", ".answer.py.swp", ".git/config"),
    *("__pycache__/answer.cpython-311.pyc", "solution.py", "ann.py", "class.zip", "Answers.pdf"),
    *("marks/journal.jsonl", "marks/grades.csv", "handins/bob.py", "outfox-cases (1).json"),
]


@pytest.fixture
def cluttered(folder):
    others = dict.fromkeys(CLUTTER, "SECRET") | {"notes.txt": TWICE, "fox.png": b"\x89PNG"}
    others |= {"answers.txt": "yes\n", "tools.py": "", "data/a.txt": "1"}
    others["handout.md"] = "Use {{ 1 / 0 }}, import tools, data/a.txt and marks/grades.csv."
    return with_copies(authored(folder / "twice", WHOLE, TWICE, INPUTS, **others))


def test_nothing_private_reaches_a_student_or_a_site(folder, cluttered):
    written = handout.write_folder(cluttered, folder / "out")
    assert {path.relative_to(folder / "out").as_posix() for path in written} == {
        *("twice.py", "handout.md", "assignment.toml", "assignment-exercise.json"),
        *("answers.txt", "tools.py", "data/a.txt", "fox.png"),
    }
    builder.write(builder.build(fakes.archives(), cluttered), folder / "site")
    with zipfile.ZipFile(next(folder.glob("site/*/outfox.zip"))) as package:
        contents = [package.read(name) for name in package.namelist() if "/assignment" in name]
        assert not [
            name for name in package.namelist() if name.endswith(("/answer.py", "/inputs.py"))
        ]
    contents += [path.read_bytes() for path in [*written, *folder.glob("site/*/exercises/assign*")]]
    assert not [text for text in contents if b"SECRET" in text or b"unseen" in text]
    text = (folder / "out/handout.md").read_text("utf-8")
    assert "{{ 1 / 0 }}" in text and "out of 7 points. The check gives up to 1 " in text


def test_only_marking_runs_a_hidden_check(folder, cluttered):
    source = "def twice(n):\n    return n * 2 + 0"
    handout.write_folder(cluttered, folder / "out")
    copy = assignment.load(folder / "out/assignment.toml")
    assert (result_of(copy, source).total, copy.max_mark) == ("1 of 1 points.", 7)
    assert (result_of(cluttered, source).total, cluttered.max_mark) == ("1 of 3 points.", 7)
    refused = outfox("grade", "out/assignment.toml", "out", "--out", "marks")
    assert refused.returncode == 2 and "lacks the hidden checks" in refused.stderr

    gradescope.build(cluttered, folder / "auto.zip")
    with zipfile.ZipFile(folder / "auto.zip") as archive:
        archive.extractall(folder / "auto")
    marker = assignment.load(folder / "auto/assignment/assignment.toml")
    result = result_of(marker, source)
    shown = gradescope.results_of(Mark("", Student(""), False, Marking(result, "")), {"unseen"})
    assert result.total == "1 of 3 points." and "1 of" not in shown["output"]
    assert [test.get("visibility") for test in shown["tests"]] == [None, None, "after_published"]


def test_an_assignment_chooses_parts_and_points(folder, cluttered):
    text = 'exercise = "twice"\nparts = [1]\nrequires = "loop"\n[points]\nunseen = 5\n'
    exercise = assignment.load(write_folder(folder, {"a.toml": text}) / "a.toml", HERE)
    handout.write_folder(exercise, folder / "out")
    copy = assignment.load(folder / "out/assignment.toml")
    assert (exercise.points(), copy.points(), copy.max_mark) == (7, 2, 7)


def test_what_a_student_plants_is_not_run(folder, cluttered):
    handout.write_folder(cluttered, folder / "out")
    never = HERE._replace(started=None)
    for inside in ".", "mine":
        teachers_folder(folder / "out" / inside, CALL, TWICE, INPUTS)
    assert assignment.load(folder / "out/assignment.toml", never).max_mark == 7
    with pytest.raises(InputError, match="a student's folder"):
        loading.from_folder(folder / "out", never)


@pytest.mark.parametrize("named", [".", "mine", "assignment.toml"])
@pytest.mark.parametrize("typed", ["out", "out/assignment.toml", "out/exercise.toml"])
def test_nor_is_it_run_when_the_cases_have_been_deleted(folder, monkeypatch, named, typed):
    monkeypatch.setattr(teachers_code, "started", lambda *_: pytest.fail("It was run."))
    teachers_folder(folder / "out" / named, CALL, TWICE, INPUTS)
    teachers_folder(folder / "out", CALL, TWICE, INPUTS)
    if named != "assignment.toml":
        write_folder(folder, {"out/assignment.toml": f'exercise = "{named}"'})
    with pytest.raises(InputError):
        exercise_named(typed)


@pytest.mark.parametrize(
    ("old", "new"), [('"tools.py"', '"../tools.py"'), ('"id": "twice"', '"id": "../a"'), ("{", "")]
)
def test_a_damaged_copy_is_refused(folder, cluttered, old, new):
    files = {name: text.replace(old, new) for name, text in cluttered.assignment_files.items()}
    with pytest.raises(InputError, match="damaged"):
        assignment.load(write_folder(folder / "out", files) / "assignment.toml")


def test_a_short_answer_is_nobodys_own(cluttered):
    assert not is_near_copy(cluttered, TWICE)


def test_format_1_still_opens(folder):
    samples = Path(__file__).with_name("format-1")
    files = {path.stem: path.read_bytes() for path in (samples / "teacher").iterdir()}
    teachers = loading.from_folder(write_folder(folder / "twice", files), None)
    for exercise in teachers, assignment.load(samples / "student/assignment.toml"):
        result = result_of(exercise, files["answer.py"].decode())
        assert (result.total, exercise.max_mark) == ("3 of 3 points.", 4)
