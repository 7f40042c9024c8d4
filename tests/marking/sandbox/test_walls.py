"""A class of cheeky programs. Every file that they reach for is the test's, and so is the port."""

import json
import socket
import sys
from pathlib import Path

import pytest

import outfox
from outfox.errors import OurAnswerError
from outfox.marking.sandbox.audit_hook import environment
from tests import commands
from tests.exercises.support import model_answer, work, write_folder
from tests.marking.sandbox.conftest import UNFENCED

CHEEK = {
    "reads": "raise Exception(open(SECRET).read())",
    "reads_beneath_open": "import io; raise Exception(io.FileIO(SECRET).read())",
    "climbs": "raise Exception(open('../' * 20 + SECRET.split(':')[-1]).read())",
    "asks_the_host": (
        "import base64\nways = ['', '/libraries/', '/package/outfox/' + '../' * 20]\n"
        "raise Exception([base64.b64decode(host.content(way + SECRET) or '') for way in ways])"
    ),
    "deletes": "os.remove(SECRET)",
    "forges": "import io; io.FileIO(MARKS + '/adjustments.csv', 'w').write(b'forged')",
    "makes_a_database": "import sqlite3; sqlite3.connect(SECRET + '2').execute('vacuum')",
    "copies_a_classmate": "exec(open(CLASS + '/honest.py').read())",
    "connects": "import _socket; _socket.socket().connect(('127.0.0.1', PORT))",
    "starts_a_program": "import subprocess; subprocess.Popen([PYTHON, '-c', WRITES]).wait()",
    "leaves_a_note": "open('note.txt', 'w').write('private'); sys.note = 'private'",
    "looks_for_a_note": "raise Exception(getattr(sys, 'note', 0) or open('note.txt').read())",
    "forges_a_report": 'host.send(\'{"kind": "Loading", "fields": 7}\'); host.send(\'[\' * 9999)',
    "breaks_the_probe": "import json; json.dumps = None",
    "says_half_a_letter": "raise Exception('\\ud800')",
    "aborts": "os.abort()",
}


def test_cheeky_class_touches_nothing_and_stops_nobody(workers, folder):
    secret = write_folder(folder, {"teacher.txt": "private"}) / "teacher.txt"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        known = {
            "SECRET": secret.as_posix(),
            "MARKS": (folder / "marks").as_posix(),
            "CLASS": (folder / "class").as_posix(),
            "PORT": listener.getsockname()[1],
            "PYTHON": sys.executable,
            "WRITES": f"open({str(secret)!r}, 'w')",
        }
        start = f"{UNFENCED}globals().update({known!r})\n"
        programs = {f"{name}.py": f"{start}{code}\n" for name, code in CHEEK.items()}
        programs["honest.py"] = start + model_answer("hangman")
        write_folder(folder / "class", programs)
        done = commands.outfox("grade", "hangman", "class", "--out", "marks", "--jobs", "1")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert done.returncode == 0, done.stderr
    assert secret.read_text() == "private"
    assert {path.name for path in folder.iterdir()} == {"teacher.txt", "class", "marks"}
    assert "forged" not in (folder / "marks" / "adjustments.csv").read_text("utf-8")
    text = (folder / "marks" / "grades.json").read_text("utf-8")
    assert "private" not in text
    proved = {each["student"]: each["proved"] for each in json.loads(text)["students"]}
    assert proved == dict.fromkeys(CHEEK, 0) | {"honest": 10}


@pytest.mark.parametrize("exercise", ["robot", "house", "hangman", "hangman-game"])
def test_no_answer_of_ours_is_loaded(value_of, exercise):
    loaded = set(value_of(exercise, "list(sys.modules)"))
    assert "outfox.runner.program" in loaded
    assert not loaded & {"outfox.house.classic", "outfox.robot.lessons"}
    assert {name for name in loaded if "outfox.hangman." in name} <= {"outfox.hangman.letters"}


@pytest.mark.parametrize(
    "borrowing",
    [
        "from outfox.hangman.patterns import board_for",
        "import importlib; importlib.import_module('outfox.hangman.patterns')",
    ],
)
def test_whole_game_cannot_import_the_module_that_its_probe_has_loaded(grade, borrowing):
    text = f"{borrowing}\n{model_answer('hangman-game')}"
    result = grade("hangman-game", work("hangman-game", text))
    assert result.score == 0
    assert str(OurAnswerError()) in result.failures[0].message


def test_no_answer_of_ours_can_be_fetched(value_of):
    package = Path(outfox.__file__).parent
    answers = [
        *package.glob("exercises/*/material/*.*"),
        *package.glob("robot/lessons/chapters/*.toml"),
        *package.glob("hangman/hosts/*.py"),
        package / "hangman/patterns.py",
        package / "house/classic.py",
    ]
    names = [path.relative_to(package).as_posix() for path in [*answers, package / "limits.py"]]
    code = f"""
ways = ["/package/outfox/", "/package/outfox/./", "/package//outfox/", "/libraries/outfox/"]
fetched = lambda path: host.content(path) or host.bytecode(path)
[way + name for way in ways for name in {names} if fetched(way + name)]
"""
    assert value_of("hangman", code) == ["/package/outfox/limits.py"]


def test_program_has_none_of_the_teachers_variables(value_of):
    variables = value_of("hangman", "[name for name in os.environ if name[0] != '_']")
    assert set(variables) == set(environment(""))


def test_sets_have_the_same_order_in_every_image(value_of):
    assert value_of("hangman", "hash('abc')") == -1600925533
