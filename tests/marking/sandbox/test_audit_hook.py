"""The fence in `check`. Each file that a program reaches for is the test's, as is the port."""

import socket
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import outfox
from outfox.exercises.student_files import StudentFiles
from outfox.marking import checking
from outfox.runner.process.parent import Child
from tests.exercises.support import PATIENCE, check_in_child, model_answer, write_folder

PACKAGE = Path(outfox.__file__).parent
ACTIONS = {
    "read": "open(SECRET).read()",
    "write": "open(SECRET, 'a').write('forged')",
    "list": "import os; os.listdir(os.path.dirname(SECRET))",
    "replace": "import os; open('x', 'w').close(); os.replace('x', SECRET)",
    "remove": "import os; os.remove(SECRET)",
    "connect": "import socket; socket.create_connection(('127.0.0.1', PORT), 5)",
}
JOB = """
def attempt(program, request, link):
    for name, code in request.pop("actions").items():
        try:
            exec(code, request)
        except Exception as error:
            link.send({name: type(error).__name__})
"""


def errors_of(actions, variables=None, **changes):
    """Try all the actions in one child. Returns the kind of error of each one that failed."""
    work = StudentFiles("a.py", "", {"the_job.py": JOB})
    with checking.confined(work, PATIENCE) as (program, confinement):
        environment = {**confinement.environment, "PYTHONPATH": program.folder}
        confinement = replace(confinement, environment=environment, **changes)
        request = {"actions": actions, **(variables or {})}
        with Child("the_job:attempt", program, request, confinement) as child:
            errors = {name: kind for each in child for name, kind in each["fields"].items()}
    assert child.failure is None
    return errors


def reading(*paths):
    return {Path(path).name: f"open({str(path)!r}, 'rb').close()" for path in paths}


@pytest.fixture
def outside(tmp_path):
    write_folder(tmp_path, {"marks.csv": "private"})
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield {"SECRET": str(tmp_path / "marks.csv"), "PORT": listener.getsockname()[1]}


def test_audit_hook_stops_what_would_otherwise_work(outside):
    assert errors_of(ACTIONS, outside) == dict.fromkeys(ACTIONS, "Refused")
    assert Path(outside["SECRET"]).read_text() == "private"
    assert errors_of(ACTIONS, outside, prepare=None) == {}


def test_material_of_any_exercise_is_hidden_but_probes_can_be_imported():
    hidden = reading(
        PACKAGE / "exercises/robot/material/answer.py.txt",
        PACKAGE / "robot/lessons/chapters/1_commands.answers.toml",
        PACKAGE / "exercises/not_written_yet/material/handout.md",
        PACKAGE / "house/classic.py",
    )
    probes = {"probe": "import outfox.exercises.house.probe"}
    assert errors_of(hidden | probes) == dict.fromkeys(hidden, "OurAnswerError")


@pytest.mark.skipif(sys.prefix == sys.base_prefix, reason="needs a virtual environment")
def test_root_of_the_virtual_environment_cannot_be_read():
    actions = reading(Path(sys.prefix, "pyvenv.cfg"), pytest.__file__)
    assert errors_of(actions) == {"pyvenv.cfg": "Refused"}


def test_standard_library_may_ask_about_the_system():
    actions = {
        "platform": "import platform as p; assert p.system(); p.platform(); p.architecture()",
        "getpass": "import getpass; assert getpass.getuser() == 'student'",
        "mimetypes": "import mimetypes; mimetypes.guess_type('house.txt')",
        "uuid": "import uuid; uuid.uuid4()",
        "shutil": "import shutil; shutil.get_terminal_size(); shutil.which('clear')",
    }
    if Path("/usr/share/zoneinfo/UTC").exists() and sys.platform != "win32":
        actions["zoneinfo"] = (
            "import zoneinfo as z; z.reset_tzpath(['/usr/share/zoneinfo']); z.ZoneInfo('UTC')"
        )
    assert errors_of(actions) == {}


def test_program_that_asks_for_the_system_and_clears_the_screen_loses_nothing():
    clears = (
        "import platform, subprocess\n"
        "subprocess.run('cls' if platform.system() == 'Windows' else 'clear', shell=True)\n"
        "platform.platform(), platform.processor()\n"
    )
    result = check_in_child("hangman", clears + model_answer("hangman"))
    assert not result.failures


def test_program_has_a_folder_of_its_own_and_a_clean_environment(monkeypatch):
    monkeypatch.setenv("TEACHERS_SETTING", "1")
    actions = {
        "environment": "import os; assert 'TEACHERS_SETTING' not in os.environ",
        "folder": "import os; os.mkdir('mine'); open('mine/a', 'w').close()",
        "temporary file": "import tempfile; tempfile.TemporaryFile()",
    }
    assert errors_of(actions) == errors_of(actions) == {}


@pytest.mark.parametrize(
    ("action", "said"),
    [
        ("import os; os.kill(os.getpid(), 0)", "stop other programs"),
        ("import sys, subprocess; subprocess.Popen([sys.executable, '-V'])", "start other"),
    ],
)
def test_robot_is_confined_too_and_told_why(action, said):
    result = check_in_child("robot", f"{action}\n{model_answer('robot')}")
    assert result.score == 0
    assert said in result.failures[0].message


def test_program_that_keeps_resetting_the_watchdog_is_still_ended():
    stalls = (
        "import gc; gc.unfreeze()\n"
        "link = next(o for o in gc.get_objects() if type(o).__name__ == '_Pipe')\n"
        "while True:\n"
        "    link.restart_watchdog(); sum(range(10**5))\n"
    )
    result = check_in_child("hangman", stalls, run_timeout=0.1)
    assert (result.score, result.timed_out) == (0, True)
