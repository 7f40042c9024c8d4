"""A program that is right under plain Python is right here."""

import os
import signal
import subprocess
import sys

import pytest

from outfox.exercises import catalogue
from outfox.exercises.student_code import StudentCode
from outfox.marking import checking
from outfox.marking.sandbox.sandbox_runner import SandboxRunner
from outfox.runner.connection import InProcess
from outfox.runner.guard import threads
from outfox.runner.guard.surroundings import without_terminal_codes
from tests.exercises import habits
from tests.exercises.habits import FUNCTIONS, HABITS, TYPED
from tests.exercises.support import PATIENCE, check, check_in_child, edited, model_answer
from tests.systems import needs_memory_limit

# These meet the audit hook, the limits on a process, or its real descriptors.
IN_A_CHILD = [
    "own file",
    "declared encoding",
    "doctest",
    "unittest",
    "logging",
    "threads that are joined",
    "rewrapped streams",
    "getpass",
    "colours and a clear screen",
    "temporary file",
    "own file with a standard name",
]


@pytest.fixture(autouse=True)
def _ctrl_c():
    handler = signal.getsignal(signal.SIGINT)
    yield
    signal.signal(signal.SIGINT, handler)


class Unwatched:
    def restart_watchdog(self):
        pass


def printed_here(work):
    """By each of two whole runs, since the first must leave nothing for the second."""
    with work.unpacked() as program, StudentCode(program, Unwatched(), ()) as student:
        os.chdir(program.folder)
        outputs = []
        for _ in range(2):
            error = student.attempt(lambda: student.start("__main__"), iter(TYPED).__next__)
            assert error is None or isinstance(error, SystemExit)
            outputs.append("".join(student.output))
        os.chdir("..")
    return outputs


def printed_by_python(folder):
    run = subprocess.run(
        [sys.executable, "-BSu", "-X", "utf8", "hangman.py"],
        cwd=folder,
        input="\n".join([*TYPED, ""]),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=True,
    )
    return run.stdout


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.slow
def test_a_habit_prints_what_python_prints_and_costs_nothing(habit, folder):
    work = habits.saved(habit, folder)
    assert habits.problems(habits.checked(work, InProcess)) == []
    if habit != "getpass":  # under Python it asks the real terminal
        expected = without_terminal_codes(printed_by_python(folder))
        assert list(map(without_terminal_codes, printed_here(work))) == [expected] * 2


@pytest.mark.parametrize("habit", IN_A_CHILD)
def test_a_habit_costs_nothing_in_a_child(habit, folder):
    work = habits.saved(habit, folder)
    result = checking.check(catalogue.built_in("hangman"), work, run_timeout=PATIENCE)
    assert habits.problems(result) == []


@pytest.mark.slow
def test_no_habit_costs_anything_in_the_sandbox(tmp_path_factory):
    names = HABITS if os.environ.get("OUTFOX_EVERY_BUG") == "1" else [*IN_A_CHILD, "inspect"]
    works = [(habit, habits.saved(habit, tmp_path_factory.mktemp("own"))) for habit in names]
    results = SandboxRunner(jobs=1).check_all(catalogue.built_in("hangman"), works)
    found = {habit: habits.problems(result) for habit, result in results}
    assert found == {habit: [] for habit in names}


@pytest.mark.parametrize("habit", [name for name in HABITS if "threading" in HABITS[name]])
def test_threads_take_turns_where_python_has_none(habit, folder, monkeypatch):
    monkeypatch.setattr(threads, "_HAS_THREADS", False)
    assert printed_here(habits.saved(habit, folder)) == [printed_by_python(folder)] * 2


@pytest.mark.parametrize(
    "block",
    [
        "if __name__ == '__main__':\n    while True: pass",
        "if '__main__' == __name__ and 1:\n    letter_pattern = None",
        "def start():\n    if __name__ in ['__main__']:\n        globals().clear()\nstart()",
    ],
)
def test_the_main_block_is_not_run_while_functions_are_checked(block):
    assert check("hangman", FUNCTIONS + block).score == 10


@pytest.mark.parametrize("setting", ["BLANK = '_'", "set_up()"])
def test_the_main_block_is_run_if_the_functions_need_what_it_sets(setting):
    source = edited(FUNCTIONS, '"_"', "BLANK")
    source += "def set_up():\n    global BLANK\n    BLANK = '_'\n"
    source += f"if __name__ == '__main__':\n    {setting}\n    input()\n"
    assert check("hangman", source).score == 10


@needs_memory_limit
def test_numpy_reserves_no_memory_for_each_core():
    pytest.importorskip("numpy")
    top = "import os, numpy\nassert os.environ['OPENBLAS_NUM_THREADS'] == '1'\n"
    assert check_in_child("hangman", top + FUNCTIONS).score == 10


def test_a_game_with_a_clock_in_the_background_is_right_in_every_run():
    top = HABITS["a clock in the background"].replace("timer.cancel()\n", "")
    assert check_in_child("hangman-game", top + model_answer("hangman-game")).score == 20


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_input_is_ours_even_on_a_real_terminal():
    script = (
        "from outfox.runner.guard.guard import Guard, Program\n"
        "with Guard(Program('a.py', 'assert input() == \"ours\"')) as guard:\n"
        "    guard.on_input = lambda: 'ours'\n"
        "    error = guard.attempt(guard.fresh_variables)\n"
        "raise SystemExit(bool(error))"
    )
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"the terminal's\n")
    status = subprocess.call([sys.executable, "-c", script], stdin=terminal, stdout=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert status == 0
