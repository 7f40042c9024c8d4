"""What ends a program in the sandbox, and whose doing that is."""

import os
import signal
import sys
from dataclasses import replace

import pytest

from outfox.exercises import catalogue
from outfox.marking.sandbox import missing_modules
from outfox.marking.sandbox.sandbox_runner import SandboxRunner
from outfox.marking.sandbox.workers import Limits
from tests import commands
from tests.exercises.support import model_answer, work, write_folder
from tests.marking.sandbox.conftest import UNFENCED

pytestmark = pytest.mark.usefixtures("workers")

HANGMAN = catalogue.built_in("hangman")
RIGHT = model_answer("hangman")
ENDLESS = "sum(range(10**14))\n"


def results(programs, limits, exercise=HANGMAN):
    works = [(name, work("hangman", text)) for name, text in programs.items()]
    return dict(SandboxRunner(jobs=1, limits=limits).check_all(exercise, works))


def test_fuel_ends_what_counts_cannot_and_that_is_a_mark():
    stalls = UNFENCED + "while True:\n    host.refuel(); sum(range(10**4))\n"
    found = results({"stuck": ENDLESS, "stalls": stalls}, Limits(fuel=2 * 10**8))
    assert [(each.score, each.undecided, each.timed_out) for each in found.values()] == [
        (0, 0, False)
    ] * 2
    assert "taking too long" in found["stuck"].failures[0].message
    assert "runs together" in found["stalls"].failures[0].message


def test_clocks_run_on_fuel_and_chance_is_seeded(value_of):
    code = "import time, random\nsum(range(1000))\n[time.process_time(), random.random()]"
    assert value_of("hangman", code) == value_of("hangman", code)


def test_what_the_clock_stops_is_undecided_and_the_next_program_is_marked():
    found = results({"stuck": ENDLESS, "next": "x"}, Limits(fuel=10**15, seconds=1))
    assert (found["stuck"].undecided, found["stuck"].timed_out) == (10, True)
    assert not found["stuck"].has_our_fault
    assert found["next"].checks


def test_killed_worker_spoils_only_the_program_that_it_had(grade, workers):
    for worker in workers._idle:
        os.kill(worker._process.pid, signal.SIGTERM)
        worker._process.wait()
    for _ in list(workers._idle):
        result = grade("hangman", work("hangman", RIGHT))
        assert (result.undecided, result.timed_out, result.has_our_fault) == (10, True, False)
    assert grade("hangman", work("hangman", RIGHT)).score == 10


def test_full_disk_spoils_the_mark(grade, monkeypatch):
    def full(path, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pathlib.Path.write_bytes", full)
    result = grade("hangman", work("hangman", RIGHT))
    assert (result.undecided, result.timed_out, result.has_our_fault) == (10, True, False)


def test_memory_and_files_together_stay_within_512_mb(value_of):
    code = """
def fails(action):
    try:
        action()
    except (MemoryError, OSError) as error:
        return type(error).__name__
large = fails(lambda: open("a", "wb", 0).truncate(65 << 20))
kept = bytes(400 << 20)
[large, fails(lambda: [open(name, "wb", 0).truncate(40 << 20) for name in "bcd"])]
"""
    assert value_of("robot", code) == ["OSError", "MemoryError"]


def test_recursion_ends_as_it_does_under_plain_python(value_of):
    code = """
import functools
@functools.cache
def depth(n):
    return n and depth(n - 1) + 1
class Loop:
    def __str__(self):
        return str(self)
try:
    str(Loop())
except RecursionError:
    caught = True
[depth(1_300), caught]
"""
    assert value_of("hangman", code) == [1_300, True]


def test_fault_is_ours_if_the_model_answer_meets_it_too(grade):
    upset = grade("hangman", work("hangman", "import json\njson.dumps = None\n" + RIGHT))
    assert (upset.undecided, upset.has_our_fault) == (10, False)

    def probe(exercise, program, connect):
        with connect("outfox.runner.no_such_module:run", program, None) as job:
            list(job)

    broken = results({"right": RIGHT}, Limits(), replace(HANGMAN, probe=probe))["right"]
    assert (broken.undecided, broken.has_our_fault) == (10, True)


def test_fault_is_ours_if_the_program_cannot_have_caused_it():
    def probe(exercise, program, connect):
        if "odd" in program.source:
            raise KeyError("a bug that the model answer does not meet")
        return HANGMAN.probe(exercise, program, connect)

    plain = "import random\nfrom pathlib import Path\nodd = [random.random(), __name__]\nodd[0] = 1"
    doubtful = [
        "import json as odd",
        "from random import _os as odd",
        "import random as odd\nodd.Random = None",
        "odd = print.__self__",
        "odd = (n for n in []).gi_frame",
        "exec('odd')",
        "odd = __import__",
    ]
    programs = {text: text for text in [plain, *doubtful]}
    found = results(programs, Limits(), replace(HANGMAN, probe=probe))
    assert {each.undecided for each in found.values()} == {10}
    assert [text for text, each in found.items() if each.has_our_fault] == [plain]


def test_program_that_asks_for_the_system_hears_of_one_that_it_knows(value_of):
    code = """
import getpass, platform, sysconfig, uuid
platform.platform(), uuid.uuid4(), sysconfig.get_config_vars()
[sys.platform, platform.system(), os.name, getpass.getuser()]
"""
    assert value_of("hangman", code) == ["linux", "Linux", "posix", "student"]


def test_pure_library_imports_with_its_data(value_of):
    code = "import mdurl, importlib.metadata as m\n[mdurl.encode('é'), m.version('mdurl') > '']"
    assert value_of("hangman", code) == ["%C3%A9", True]


@pytest.mark.parametrize("module", ["numpy", "msvcrt"])
def test_program_that_needs_what_the_sandbox_lacks_waits(grade, module):
    gives_up = f"try:\n    import {module}\nexcept ImportError:\n    exit()\n"
    result = grade("hangman", work("hangman", gives_up + RIGHT))
    assert result.undecided == 10
    assert f"imports {module}" in "".join(check.message for check in result.checks)


def test_program_that_does_without_it_has_its_mark(grade):
    does_without = "try:\n    import winsound\nexcept ImportError:\n    pass\n"
    assert grade("hangman", work("hangman", does_without + RIGHT)).score == 10


def test_check_says_beforehand_that_a_program_will_wait(folder):
    write_folder(folder, {"a.py": f"import mdurl, os\n{RIGHT}\ndef f():\n    import numpy\n"})
    said = commands.outfox("check", "hangman", "a.py").stderr
    assert "imports numpy," in said and "mdurl" not in said


def test_each_standard_module_is_in_the_sandbox_or_known_to_be_missing(value_of):
    public = {name for name in sys.stdlib_module_names if not name.startswith("_")}
    code = f"""
from importlib.util import find_spec
[name for name in {public} - set(sys.modules) if not find_spec(name)]
"""
    assert set(value_of("hangman", code)) <= missing_modules.STANDARD
