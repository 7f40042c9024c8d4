"""Find my bug names a line only once its repair has been checked."""

import json
from dataclasses import replace

import pytest

from outfox.exercises import catalogue, judging, suspects
from outfox.exercises.finding import ranking
from outfox.exercises.finding.budgets import WHEN_ASKED
from outfox.exercises.finding.candidates import edited as with_edit
from outfox.exercises.finding.code import Code
from outfox.exercises.finding.replayer import Replayer
from outfox.exercises.finding.reports import Version
from outfox.exercises.student_files import FilesAsFound, StudentFiles
from outfox.exercises.witness import Witness
from outfox.marking import checking
from outfox.robot.lessons.catalogue import LESSONS
from outfox.runner.connection import InProcess
from outfox.runner.process.parent import Child
from outfox.runner.program import Program
from outfox.web.bridge import exercises as page
from tests.commands import Terminal, outfox
from tests.exercises.authored_support import authored
from tests.exercises.support import HERE, edited, model_answer, mutant, starter, work
from tests.robot.answers import solution

HOUSE = (HERE / "house_cases" / "right.py.txt").read_text(encoding="utf-8")
ROBOT = mutant("robot", "ultrasonic() == 0", "ultrasonic() == 1")
WARM_UP = mutant("warm-up", "position -= 1", "position += 1")
SMALL = WHEN_ASKED._replace(batches=(40,), checks=3)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """The same search, which ends sooner when the repair is a likely one."""
    monkeypatch.setattr(suspects, "WHEN_ASKED", WHEN_ASKED._replace(batches=(40, 80, 400)))


def found(exercise, text, connect=InProcess, **listeners):
    with work(exercise, text).unpacked() as program:
        return judging.find(catalogue.built_in(exercise), program, connect, **listeners)[1]


def repairs_of(source):
    program, spectrum = Program("a.py", source), ranking.Spectrum()
    spectrum.add([range(1, len(program.lines) + 1)], fails=True)
    candidates = ranking.ranked(Code(program, ()), spectrum, (), WHEN_ASKED.max_cost)
    return [with_edit(program.lines, each.edit) for each in candidates]


@pytest.mark.parametrize(
    ("exercise", "text", "line", "what_it_did"),
    [
        (
            "house",
            edited(HOUSE, "house[trow][tcol]", "house[tcol][trow]"),
            'if house[tcol][trow] == "*":',
            "Its condition is",
        ),
        (
            "hangman",
            mutant("hangman", "append(word)", "append(pattern)"),
            "families[pattern].append(pattern)",
            "Take the call choose_family(",
        ),
        (
            "hangman-game",
            mutant("hangman-game", "if letter not in board", "if letter in board"),
            "if letter in board:",
            "with these lines typed",
        ),
        ("warm-up", WARM_UP, "position += 1", "After it, position is"),
        ("robot", ROBOT, "if ultrasonic() == 1:", "which the robot loses"),
    ],
    ids=["house", "hangman", "hangman-game", "warm-up", "robot"],
)
@pytest.mark.slow
def test_the_line_is_named_with_what_it_did(exercise, text, line, what_it_did):
    first = found(exercise, text)[0]
    assert first.place.code == line
    assert what_it_did in first.what_it_did
    assert first.repair.split("\n")[0].endswith(line)


@pytest.mark.parametrize(
    ("right", "typed", "line"), [("n * 2", "n + 2", 2), ("age >= 18", "age > 18", 4)]
)
def test_a_teachers_own_exercise_is_searched_in_its_calls_and_dialogs(tmp_path, right, typed, line):
    answer = "def twice(n):\n    return n * 2\nage = int(input())\n"
    answer += "if age >= 18:\n    print('adult')\n"
    checks = '[[check]]\ncall = "twice"\n[[check]]\nid = "age"\ntyped = [18]\nshows = ["adult"]\n'
    exercise = authored(tmp_path, checks, answer, "def twice(r):\n    return (r.randint(0, 9),)\n")
    with StudentFiles(exercise.program_name, edited(answer, right, typed)).unpacked() as program:
        (suspect,) = judging.find(exercise, program, InProcess)[1]
    assert suspect.place.line == line


def test_a_slip_in_a_lesson_is_named_by_its_line_in_the_editor():
    lesson = next(each for each in LESSONS if "while not" in solution(each))
    code = edited(solution(lesson), "while not", "if not")
    answer = page.find_in_lesson("course", lesson.id, {lesson.id: code}, lambda news: None)
    place = answer["suspects"][0]["place"]
    assert (place["file"], "if not" in code.split("\n")[place["line"] - 1]) == (lesson.id, True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("for x in xs:\n    t = 0\n    t += x", "t = 0\nfor x in xs:\n    t += x"),
        ("a = 1\nc = input()\nwhile c:\n    f(c)", "a = 1\nwhile c:\n    c = input()\n    f(c)"),
        ("if a:\n\tf()\n\tg()", "if a:\n\tf()\ng()"),
        ("def f(a):\n    b = a + 1", "def f(a):\n    b = a + 1\n    return b"),
        ("n = 0\ndef f():\n    n += 1", "n = 0\ndef f():\n    global n\n    n += 1"),
        ("i = 0\nwhile i < 3:\n    f(i)", "i = 0\nwhile i < 3:\n    f(i)\n    i += 1"),
        ("é = 'ü'; ok = (é) < (2)", "é = 'ü'; ok = (é) <= (2)"),
        ("f()\nfor x in xs:\n    t += x", "f()\nt = 0\nfor x in xs:\n    t += x"),
        (
            "def f(a):\n    s = ''\n    s = s + a",
            "def f(a):\n    s = ''\n    s = s + a\n    print(s)",
        ),
        ("a = c == 'qiut'\nb = c == 'quit'", "a = c == \"quit\"\nb = c == 'quit'"),
        ("ok = a not in b", "ok = a in b"),
        ("name = 1\nprint('Hi {name}')", "name = 1\nprint(f'Hi {name}')"),
        ("f(r, c)\ng(h, r2, c2)", "f(r2, c2)\ng(h, r2, c2)"),
    ],
)
def test_the_repairs_undo_each_kind_of_slip(typed, meant):
    assert meant in repairs_of(typed)


def test_every_repair_is_a_change_and_nearly_all_are_python():
    source = model_answer("hangman-game")
    texts = repairs_of(source)[::7]
    assert source not in texts
    broken = [text for text in texts if not judging._can_be_read(Program("a.py", text))]
    assert len(broken) < len(texts) / 50


def test_no_line_is_blamed_if_no_repair_is_confirmed(monkeypatch):
    monkeypatch.setattr(suspects, "WHEN_ASKED", SMALL)
    assert found("robot", "from outfox.robot import *\ndef any_level():\n    print(1)\n") == []


def test_a_repair_that_spoils_a_passing_check_is_not_confirmed():
    right = judging.check_in_process(catalogue.built_in("warm-up"), work("warm-up", WARM_UP))
    swapped = tuple(
        replace(each, status="failed", score=0)
        if each.id == "greet"
        else replace(each, status="passed", score=9, failure=None)
        for each in right.checks
    )
    trial = suspects.Trial(None, None, replace(right, checks=swapped))
    assert trial.again.score > right.score
    assert list(suspects._confirmed(right, [trial])) == []


def test_a_repair_that_wins_only_some_checks_must_be_plausible():
    exercise = catalogue.built_in("warm-up")
    one_slip = judging.check_in_process(exercise, work("warm-up", WARM_UP), searches=False)
    two = edited(WARM_UP, "steps * 2", "steps * 3")
    two_slips = judging.check_in_process(exercise, work("warm-up", two), searches=False)
    likely, odd = (suspects.Trial(None, None, one_slip, each) for each in (True, False))
    assert list(suspects._confirmed(two_slips, [odd, likely])) == [likely]


@pytest.mark.parametrize("exercise", ["house", "hangman", "warm-up", "robot"])
@pytest.mark.slow
def test_a_program_that_fails_as_it_loads_is_searched_too(exercise):
    text = "size = 1 // 0\n" + model_answer(exercise)
    assert found(exercise, text)[0].place.line == 1


def test_right_work_and_work_that_is_not_started_are_not_searched():
    heard = []
    for text in model_answer("hangman"), starter("hangman"):
        assert found("hangman", text, on_progress=heard.append) == []
    assert heard == []


def test_the_search_is_bounded_and_tells_its_progress(monkeypatch):
    monkeypatch.setattr(suspects, "WHEN_ASKED", SMALL._replace(work=30_000))
    heard = []
    found("warm-up", mutant("warm-up", "steps * 2", "steps // 7 - 40"), on_progress=heard.append)
    assert heard == sorted(heard)
    assert 0 < heard[0] < heard[-1] <= 1
    assert len(heard) < 20


def test_a_repair_that_brings_its_process_down_costs_only_itself():
    edits = [{1: ["print(1)"]}, {1: ["sum(range(10**14))"]}, {1: ["print(3)"]}]
    with checking.confined(work("house", "print(0)"), run_timeout=0.5) as (program, confinement):
        replayer = Replayer(program, lambda *job: Child(*job, confinement), 10**6)
        replayer.add([Witness()])
        replayed = replayer.replayed([Version(edit, [0]) for edit in edits])
        screens = [[each.seen.screens for each in replays] for replays in replayed]
    assert screens == [[("1\n",)], [], [("3\n",)]]


@pytest.mark.parametrize(
    ("start", "step"), [("[0]", "x.extend(x)"), ("3", "x = x * x"), ("0", "x = [x, x]")]
)
def test_a_repair_that_doubles_a_value_is_stopped_without_a_process_of_its_own(start, step):
    text = f"x = {start}\nfor turn in range(60):\n    pass\nprint(x)\n"
    with work("house", text).unpacked() as program:
        replayer = Replayer(program, InProcess, 10**6)
        replayer.add([Witness()])
        replayed = replayer.replayed([Version({3: [f"    {step}"]}, [0]), Version({}, [0])])
        assert [each.seen.is_broken for (each,) in replayed] == [True, False]


def test_an_edit_may_move_a_line_into_the_statement_above_or_out_of_it():
    text = "for x in 'ab':\n    y = x\n    print(1)\nprint(y)\n"
    edits = [{4: ["    print(y)"]}, {3: ["print(1)"]}, {2: ["    y ="]}]
    with work("house", text).unpacked() as program:
        replayer = Replayer(program, InProcess, 10**6)
        replayer.add([Witness()])
        replayed = replayer.replayed([Version(edit, [0]) for edit in edits])
        screens = [each.seen.screens for (each,) in replayed]
    assert screens == [("1\na\n1\nb\n",), ("1\nb\n",), ()]


def test_each_check_of_a_repair_finds_the_files_as_they_were_handed_in(tmp_path):
    (tmp_path / "mine.txt").write_text("mine", encoding="utf-8")
    files = FilesAsFound(str(tmp_path))
    for name in "mine.txt", "house.txt":
        (tmp_path / name).write_text("ours", encoding="utf-8")
    files.restore()
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"mine.txt": b"mine"}


@pytest.mark.slow
def test_the_terminal_keeps_the_repair_for_a_last_hint(tmp_path):
    (tmp_path / "warm_up.py").write_text(WARM_UP, encoding="utf-8")
    shown = outfox("check", "warm-up", tmp_path, "--find")
    assert "Look at this line:\n    warm_up.py, line 27:  position += 1" in shown.stdout
    assert "position -= 1" not in shown.stdout
    assert "position -= 1" in outfox("check", "warm-up", tmp_path, "--reveal").stdout
    fields = json.loads(outfox("check", "warm-up", tmp_path, "--find", "--json").stdout)
    assert fields["suspects"] == [{"file": "warm_up.py", "line": 27}]


@pytest.mark.slow
def test_the_page_gets_the_same_line_and_hears_the_progress():
    heard = []
    answer = json.loads(json.dumps(page.find("robot", ROBOT, report=heard.append)))
    assert answer["suspects"][0]["place"]["code"] == "if ultrasonic() == 1:"
    assert any(isinstance(each, float) for each in heard)


@pytest.mark.slow
def test_a_terminal_shows_the_progress_and_ctrl_c_leaves_the_result(tmp_path):
    text = edited(HOUSE, 'print("You can go:", ways)', "print()")
    (tmp_path / "house.py").write_text(text, encoding="utf-8")
    with Terminal("check", "house", tmp_path, "--find", rows=80) as terminal:
        terminal.wait_for("Looking for the line. Ctrl-C stops this.")
        terminal.press("\x03")
        assert terminal.wait_for_exit() == 130
        assert "of 30 points" in terminal.text
        assert "Looking for" not in terminal.text
        assert not terminal.screen.cursor.hidden
