import json

import pytest

from outfox.runner.connection import InProcess
from outfox.runner.process import parent
from tests.commands import LEFT, RIGHT, ROOT, Terminal, outfox, outfox_process, python
from tests.robot.programs import IMPORT, NO_BOULDERS, TWO_BOULDERS, WINNER, source

LEVEL_ONE = IMPORT + "def levelOne(): moveForward(9); grabFlag()\n"


@pytest.fixture(autouse=True)
def no_child_process(monkeypatch):
    monkeypatch.setattr(parent, "Child", InProcess)


@pytest.fixture
def write(folder):
    def write(text, name="robot.py", encoding="utf-8"):
        (folder / name).write_bytes(text.encode(encoding))
        return name

    return write


def results(*arguments):
    finished = outfox("robot", "run", *arguments, "--json")
    return finished.returncode, json.loads(finished.stdout)["results"]


def test_levels_not_attempted_fail_only_when_asked_for(write):
    status, played = results(write(LEVEL_ONE))
    assert (status, [result["ending"] for result in played]) == (0, ["won"] + ["not_attempted"] * 9)
    assert played[0] | {"message": ""} == {
        "level": 1,
        "ending": "won",
        "moves": 9,
        "time": 40,
        "message": "",
        "line": 2,
        "output": "",
    }
    assert results("robot.py", "--level", 2)[0] == 1


def test_winning_every_level_suggests_a_proof_with_the_name_quoted(write):
    finished = outfox("robot", "run", write(source(TWO_BOULDERS), "my robot.py"))
    assert finished.returncode == 0
    assert "Won 10 of 10 levels" in finished.stdout
    assert "outfox robot prove 'my robot.py'" in finished.stdout.replace('"', "'")


def test_json_is_alone_on_stdout_whatever_the_program_prints(write):
    status, [result] = results(write(source("print('{oops')\n" + WINNER)), "--map", "rbf")
    assert (status, result["level"], result["output"]) == (0, None, "{oops\n")


def test_prints_stay_text_and_survive_an_ascii_console(write):
    write(source("print('\\x1b[2J\\u2603')\n" + WINNER), encoding="utf-16")
    finished = outfox_process(
        "robot", "run", "robot.py", "--level", 1, env={"PYTHONIOENCODING": "ascii"}
    )
    assert "line 3   prints: \\x1b[2J\\u2603" in finished.stdout


def test_level_file_levels_are_numbered_from_eleven(write):
    write("ROOBOF\nrobboofo time=12 hidden\n", "levels.txt")
    status, played = results(write(source(WINNER)), "--levels", "levels.txt")
    assert (status, [(r["level"], r["time"]) for r in played]) == (0, [(11, 24), (12, 12)])
    listed = outfox("robot", "levels", "--levels", "levels.txt").stdout
    assert "R O O B O F" in listed
    assert "B B" not in listed


def test_random_level_prints_the_command_that_repeats_it(write):
    first = outfox("robot", "run", write(source(WINNER)), "--level", 0).stdout
    assert outfox(*first.split("again:  outfox")[1].split()).stdout == first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "robto.py"], "robto.py: There is no such file. Did you mean robot.py?"),
        (["run", "robot.py", "--level", "11"], "The levels are 1 to 10"),
        (["run", "robot.py", "--map", "RXF"], "--map, column 2: 'X' is not a tile"),
        (["run", "robot.py", "--map", ""], "no robot"),
        (["run", "robot.py", "--map", "RF", "--level", "1"], "leave out --level"),
        (["run", "robot.py", "--record", "robot.py"], "never overwrites"),
        (["prove", "robot.py", "--tiles", "17"], "limit of 16"),
    ],
)
def test_bad_usage_is_status_two_with_the_cause(write, folder, arguments, message):
    write(LEVEL_ONE)
    finished = outfox("robot", *arguments)
    assert (finished.returncode, finished.stdout) == (2, "")
    assert message in finished.stderr
    assert (folder / "robot.py").read_text() == LEVEL_ONE


def test_a_syntax_error_is_a_result_told_once(write):
    finished = outfox("robot", "run", write(source("while True\n    pass")))
    assert (finished.returncode, finished.stdout.count("must end with a colon")) == (1, 1)


def test_an_error_in_a_helper_is_shown_with_the_calls_that_led_there(write):
    helper = "import random\ndef pick(ways):\n    return random.choice(ways)\n"
    program = write(source("move_forward(pick([]))") + "\n" + helper)
    chain = outfox("robot", "run", program).stdout.partition("The calls that led there:\n")[2]
    calls = [line.split(":  ")[-1].strip() for line in chain.splitlines()[:3]]
    assert calls == ["move_forward(pick([]))", "return random.choice(ways)", "inside random.choice"]
    assert "led there" not in outfox("robot", "run", write(source("1 / 0"))).stdout


def test_proof_reports_every_field(write):
    finished = outfox_process("robot", "prove", write(source(NO_BOULDERS)), "--json")
    proof = json.loads(finished.stdout)
    assert finished.returncode == 1
    assert "boulder" in proof["smallest"].pop("message")
    assert proof == {
        "proved": False,
        "corridors": 20481,
        "checked": 20481,
        "failed": 16398,
        "deterministic": True,
        "smallest": {"map": "RBF", "ending": "out_of_time", "line": 4},
        "endings": {"out_of_time": 16398},
        "worst_moves": None,
        "best_worst_moves": 21,
    }


def test_proof_draws_the_smallest_corridor_and_its_command_replays_it(write):
    report = outfox("robot", "prove", write(source(TWO_BOULDERS)), "--tiles", 6).stdout
    assert "    R B B B F\n" in report
    replayed = outfox(*report.split("Watch it:  outfox")[1].split())
    assert replayed.returncode == 1
    assert "stopped by a boulder" in replayed.stdout


def test_run_at_the_end_of_a_file_plays_under_plain_python(write):
    write("raise SystemExit('the wrong random')", "random.py")
    finished = python(write(LEVEL_ONE + "run(1)\n"))
    assert (finished.returncode, finished.stderr) == (0, "")
    assert finished.stdout.count("Level 1: won") == 1


def test_run_relays_into_an_editors_output_window(write):
    write(LEVEL_ONE + "run(1)\n")
    editor = (
        "import io, runpy, sys; sys.stdout = window = io.StringIO(); "
        "runpy.run_path('robot.py', run_name='__main__'); "
        "sys.__stdout__.write(window.getvalue().upper())"
    )
    assert "LEVEL 1: WON" in python("-c", editor).stdout


def test_a_stray_command_under_plain_python_gives_no_traceback(write):
    finished = python(write(IMPORT + "move_forward()\n"))
    assert "robot.py, line 2: move_forward() was called while no level" in finished.stderr
    assert "Traceback" not in finished.stderr


def test_a_record_replays_without_its_program(write, folder):
    write(source("ultrasonic\n" + NO_BOULDERS))
    live = outfox("robot", "run", "robot.py", "--level", 9, "--record", "run.json")
    assert "line 3:  ultrasonic\n" in live.stdout
    (folder / "robot.py").unlink()
    replayed = outfox("replay", "run.json")
    assert (replayed.returncode, replayed.stdout.strip()) == (0, live.stdout.strip())


def test_a_record_of_format_one_still_opens():
    replayed = outfox("replay", ROOT / "tests/robot/record-format-1.json").stdout
    assert "prints: off we go" in replayed
    assert "The robot grabbed the flag after 3 moves." in replayed


@pytest.mark.parametrize(
    ("old", "new"), [('"g"', '"x"'), ('"g"', '"u"'), ('"RBF', '"RBB'), ('"won"', "1")]
)
def test_a_damaged_record_is_refused(write, old, new):
    text = (ROOT / "tests/robot/record-format-1.json").read_text()
    finished = outfox("replay", write(text.replace(old, new), "run.json"))
    assert finished.returncode == 2
    assert "run.json: This game record is damaged" in finished.stderr


def test_an_ascii_terminal_animates_the_run_beside_the_current_line(write):
    arguments = "robot", "run", write(source(WINNER)), "--level", 10
    with Terminal(*arguments, env={"PYTHONIOENCODING": "ascii"}) as terminal:
        screen = terminal.wait_for(">   4          if ultrasonic() == 0:")
        assert "(hidden map)" in screen
        assert "_O=O_" in screen
        terminal.press(" ")
        assert terminal.wait_for_exit() == 0
        assert "Level 10: won" in terminal.text
        assert b"\\u" not in terminal.raw


def test_terminal_replay_steps_both_ways():
    with Terminal("replay", ROOT / "tests/robot/record-format-1.json") as terminal:
        terminal.wait_for("step ")
        terminal.press("\x1b[F")
        assert "─O═O─" in terminal.wait_for("got the flag!")
        terminal.press(LEFT)
        assert "moves left: 9" in terminal.wait_for("light_sensor(): True")
        terminal.press("\x1b[H" + RIGHT * 3)
        assert "moves left: 12   ultrasonic(): 0" in terminal.wait_for("step 3 of")
        terminal.press("q")
        assert terminal.wait_for_exit() == 0
