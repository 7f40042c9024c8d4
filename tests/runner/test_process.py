import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from outfox import limits
from outfox.__main__ import PROBES
from outfox.exercises import catalogue, judging
from outfox.robot import Ending, Level
from outfox.robot.proof.challenge import Challenge
from outfox.runner.process import starting
from outfox.runner.process.parent import Child, Confinement, RunnerError, memory_of
from outfox.runner.robot.referee import Referee
from tests.commands import PATIENCE
from tests.exercises.support import model_answer, work
from tests.robot.programs import WINNER, function, program, source
from tests.systems import needs_memory_limit


def confined(**settings):
    return partial(Child, confinement=Confinement(**settings))


PATIENT = confined(run_timeout=PATIENCE)
SHORT = [(None, Level("RF"))]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def test_one_long_operation_is_killed_and_costs_only_its_own_level():
    stuck = function("move_forward()\nprint('here')\nsum(range(10**14))", "level_one")
    referee = Referee(program(WINNER, top=stuck), confined(run_timeout=0.7))
    first, second = referee.play([(1, Level("RF")), (2, Level("RF"))])
    assert (first.ending, first.line, first.game.moves, first.output) == ("endless", 5, 1, "here\n")
    assert second.ending is Ending.WON
    assert referee.timed_out


def test_the_parent_ends_a_child_whose_own_watchdog_is_off():
    body = "import faulthandler\nfaulthandler.cancel_dump_traceback_later()\nsum(range(10**14))"
    assert Referee(program(body), confined(run_timeout=0.2)).play(SHORT)[0].ending is Ending.ENDLESS


def test_a_program_that_is_slow_on_every_corridor_is_ended_by_its_total_timeout():
    slow = program("sum(range(10**6))\n" + WINNER)
    referee = Referee(slow, confined(run_timeout=PATIENCE, total_timeout=0.3))
    proof = referee.prove()
    assert (proof.proved, proof.smallest, proof.tally.failed) == (False, None, 0)
    assert "runs together" in proof.summary[-1]
    assert referee.timed_out


def test_a_challenge_that_kills_the_process_costs_only_itself():
    top = function("import os\nos.abort()", "fatal")
    challenges = [Challenge([Level("RF")], [name]) for name in ("any_level", "fatal", "any_level")]
    [run], proofs = Referee(program(WINNER, top), PATIENT).check(SHORT, challenges)
    assert run.ending is Ending.WON
    assert [proof.proved for proof in proofs] == [True, False, True]


def test_a_confinement_prepares_the_child_before_the_job():
    with pytest.raises(RunnerError, match="Program"):  # a Program has no len()
        Referee(program(WINNER), confined(prepare="builtins:len")).play(SHORT)


def test_a_counted_loop_is_not_a_timeout():
    referee = Referee(program("while True:\n    pass"), PATIENT)
    assert (referee.play(SHORT)[0].ending, referee.timed_out) == (Ending.ENDLESS, False)


@needs_memory_limit
@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("", "x = [0] * 10**9"),
        ("x = []\n", "while True: x.append(bytes(10**6))"),
        ("x = []\nwhile True: x.append(bytes(10**6))\n", WINNER),
    ],
)
def test_a_huge_list_passes_the_memory_limit_on_every_level(top, body):
    for run in Referee(program(body, top=top), PATIENT).play(SHORT * 2):
        assert run.ending is Ending.ERROR
        assert "512 MB" in run.message
        assert run.line


def test_a_crash_of_python_itself_is_an_error_at_its_line():
    run = Referee(program("import os\nos.abort()"), PATIENT).play(SHORT)[0]
    assert run.ending is Ending.ERROR
    assert run.line == 4 or sys.platform == "win32"


def test_a_program_may_go_to_its_own_folder_and_write_past_the_console():
    body = "import os, sys\nos.chdir(os.path.dirname(__file__))\n"
    body += "os.write(1, b'junk\\n')\nprint('junk', file=sys.__stdout__)\n" + WINNER
    assert Referee(program(body), PATIENT).play(SHORT)[0].ending is Ending.WON


def test_a_win_that_the_moves_do_not_show_is_not_believed():
    game = "getattr(__import__('outfox').robot.commands, 'active' + '_game')"
    body = f"{game}.tiles = 'FFWWWW'\ngrab_flag()"
    referee = Referee(program(body), PATIENT)
    [run] = referee.play(SHORT)
    assert (run.ending, "the replay disagrees" in run.advice) == (Ending.NO_FLAG, True)
    assert referee.prove(4).tally.failed == 17


@pytest.mark.parametrize(("free", "corridor"), [(1, "RF"), (7, "RFOOOOOO")])
def test_a_proof_names_the_corridor_on_which_the_process_died(free, corridor):
    body = f"if ultrasonic() == {free}:\n    import os\n    os.abort()\n{WINNER}"
    proof = Referee(program(body), PATIENT).prove(9)
    assert (proof.smallest.level.map, proof.smallest.ending) == (corridor, Ending.ERROR)
    assert "partial" in proof.summary[-1]


def test_a_failure_of_our_own_is_reported_as_ours():
    with Child("outfox.runner.robot.jobs:missing", program("pass"), {}) as child:  # noqa: SIM117
        with pytest.raises(RunnerError, match="missing"):
            list(child)


@pytest.mark.skipif(sys.platform == "win32", reason="uses ps")
def test_ps_tells_how_much_memory_a_process_holds():
    assert 5 * 2**20 < memory_of(os.getpid()) < 2**34


@on_linux
@pytest.mark.parametrize("busy", ["", "    move_forward()\n    move_backwards()\n"])
def test_on_macos_a_program_that_takes_the_memory_is_stopped_even_if_busy(monkeypatch, busy):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(limits, "PROGRAM_MEMORY_BYTES", 100 * limits.MB)  # not in the child
    body = (
        f"x = b'x' * {150 * limits.MB}\nfor _ in range(400):\n    select([], [], [], 0.05)\n{busy}"
    )
    learner = program(body, top="from select import select\n")
    [run] = Referee(learner, PATIENT).play([(None, Level("ROF", time=1000))])
    assert (run.ending, "memory" in run.message) == (Ending.ERROR, True)


def test_a_python_that_was_started_early_serves_the_next_child_in_its_place(folder, monkeypatch):
    monkeypatch.setenv("SECRET", "1")
    starting.start_early("outfox.runner.robot.jobs", isolated=True)
    monkeypatch.setattr(sys, "executable", "no second Python")
    (folder / "here").mkdir()
    body = "import os\nprint(os.getcwd()[-4:], os.getenv('SECRET'), os.getenv('GIVEN'))"
    connect = confined(
        folder=str(folder / "here"), environment={"GIVEN": "2"}, run_timeout=PATIENCE
    )
    assert Referee(program(body), connect).play(SHORT)[0].output == "here None 2\n"


@pytest.mark.parametrize("exercise", PROBES)
def test_the_module_that_is_loaded_early_is_the_exercises_probe(exercise):
    jobs = []

    def connect(job, program, request):
        jobs.append(job.partition(":")[0])
        raise RunnerError

    with work(exercise, model_answer(exercise)).unpacked() as answer:
        judging.check(catalogue.built_in(exercise), answer, connect)
    assert jobs[0] == PROBES[exercise]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return ") Z " in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return True


STARTS_A_PROCESS = """\
import os, subprocess, threading
helper = subprocess.Popen(["sleep", "600"])
with open("pids.tmp", "w") as file:
    print(os.getpid(), helper.pid, file=file)
os.rename("pids.tmp", "pids")
"""


@on_linux
def test_no_process_outlives_a_run(folder):
    Referee(program(STARTS_A_PROCESS), PATIENT).play(SHORT)
    wait_until(lambda: all(map(is_gone, (folder / "pids").read_text().split())))


@on_linux
@pytest.mark.parametrize(("sent", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_no_process_outlives_outfox(folder, sent, status):
    (folder / "robot.py").write_text(source(STARTS_A_PROCESS + "threading.Event().wait()"))
    command = [sys.executable, "-m", "outfox", "robot", "run", "robot.py"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as outfox:
        wait_until((folder / "pids").exists)
        outfox.send_signal(getattr(signal, sent))
        assert outfox.wait() == status
        assert b"Traceback" not in outfox.stderr.read()
    wait_until(lambda: all(map(is_gone, (folder / "pids").read_text().split())))
