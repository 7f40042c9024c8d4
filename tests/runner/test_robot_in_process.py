import random
import sys
from dataclasses import replace

import pytest

from outfox.robot import Ending, Level, move_forward, play
from outfox.runner import program as programs
from outfox.runner.connection import InProcess
from outfox.runner.process.parent import Child
from outfox.runner.program import Program
from outfox.runner.robot.referee import Referee
from outfox.runner.robot.simulator import Simulator
from tests.robot.programs import IMPORT, WINNER, function, program, source


def run(learner, number=None, corridor="RF"):
    with Simulator(learner) as simulator:
        return simulator.run(Level(corridor), number)


@pytest.mark.parametrize(
    ("number", "name"), [(1, "level_one"), (10, "levelTen"), (11, "level_11"), (3, "anyLevel")]
)
def test_a_level_runs_its_function_under_any_spelling(number, name):
    text = IMPORT + function("moveForward(); destroyBolder(); lightSensor(); grabFlag()", name)
    assert run(Program("robot.py", text), number).ending is Ending.WON


@pytest.mark.parametrize("body", ["pass", "...", '"""To do."""', '"""To do."""\npass'])
def test_a_function_with_no_body_leaves_its_level_to_any_level(body):
    own = function(body, "level_one")
    assert run(program(WINNER, top=own), 1).ending is Ending.WON
    assert run(Program("robot.py", IMPORT + own), 1).ending is Ending.NOT_ATTEMPTED


def test_a_loop_on_the_sensors_keeps_each_reading_once():
    result = run(program("while not light_sensor():\n    ultrasonic()"))
    assert (result.ending, result.actions) == (Ending.ENDLESS, ["l", "u"])


def test_a_program_may_wrap_its_console_in_utf8():
    top = "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\n"
    assert run(program("print('déjà')\ngrab_flag()", top=top)).output == "déjà\n"


def test_a_levels_own_function_goes_before_any_level():
    assert run(program(WINNER, top=function("return", "level_one")), 1).ending is Ending.STOPPED


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n    pass",
        "while True:\n  try:\n    while True: ultrasonic()\n  except:\n    pass",
        "while True:\n  try:\n    for _ in iter(int, 1): pass\n  finally:\n    continue",
        "sum(1 for _ in iter(int, 1))",
        "any(map(lambda n: False, iter(int, 1)))",
        "def f(n):\n    if n:\n        f(n - 1)\n        f(n - 1)\nf(60)",
        "import time\nwhile True:\n    time.sleep(1)",
        "try:\n    while True: pass\nexcept:\n    pass\nmove_forward()\ngrab_flag()",
    ],
)
def test_what_would_never_end_is_ended_by_counting(body):
    assert run(program(body)).ending is Ending.ENDLESS


@pytest.mark.parametrize(("turns", "ending"), [(99_999, Ending.WON), (100_000, Ending.ENDLESS)])
def test_the_limit_is_a_hundred_thousand_turns_and_calls(turns, ending):
    body = f"for _ in range({turns}):\n    pass\nmove_forward()\ngrab_flag()"
    assert run(program(body)).ending is ending


def test_a_bare_except_cannot_undo_an_ending():
    body = "while True:\n    try:\n        move_forward()\n    except:\n        print('again')"
    result = run(program(body))
    assert (result.ending, result.line, result.output) == (Ending.CRASHED, 5, "")


@pytest.mark.parametrize("leave", ["exit()", "import sys; sys.exit(3)", "import os; os._exit(0)"])
def test_exiting_is_stopping(leave):
    result = run(program(f"move_forward()\n{leave}"))
    assert (result.ending, result.line) == (Ending.STOPPED, 4)


def test_a_sleep_is_skipped():
    assert run(program("import time\ntime.sleep(600)\n" + WINNER)).ending is Ending.WON


def test_a_flood_of_prints_is_an_error_and_at_most_a_megabyte_is_kept():
    result = run(program("while True:\n    print('x' * 500)"))
    assert result.ending is Ending.ERROR
    assert 1_000_000 < len(result.output) <= 1024 * 1024


def test_prints_are_kept_with_their_line_and_in_order():
    result = run(program("print('a', 1)\nmove_forward()\nprint('b', end='')\ngrab_flag()"))
    steps = [step[:3] for step in result.steps]
    assert steps == [(3, None, "a 1\n"), (4, "f", ""), (5, None, "b"), (6, "g", "")]


def test_a_recursive_robot_can_cross_the_longest_corridor():
    body = "if light_sensor():\n    grab_flag()\nmove_forward()\nany_level()"
    assert run(program(body), corridor="R" + "O" * 998 + "F").ending is Ending.WON


def test_counters_leave_the_meaning_of_a_program_alone():
    top = (
        "from dataclasses import dataclass\n@dataclass\nclass Plan:\n    'doc'\n    steps: 'int'\n"
        "    twice = [n * 2 for n in range(3)]\n    def go(self):\n        'goes'\n"
        "        return (lambda: 0)()\n"
    )
    body = "assert Plan.go.__doc__ == 'goes' and Plan(1).go() == 0 and Plan.twice == [0, 2, 4]\n"
    assert run(program(body + WINNER, top)).ending is Ending.WON


def test_run_does_nothing_under_outfox():
    assert run(Program("robot.py", source(WINNER) + "run(1)\n")).ending is Ending.WON


def test_a_learners_other_file_starts_fresh_too(folder):
    (folder / "memory.py").write_text("calls = []\n")
    body = "memory.calls.append(1)\nassert len(memory.calls) == 1\n" + WINNER
    (folder / "robot.py").write_text(source(body, top="import memory\n"))
    with Simulator(programs.load("robot.py")) as simulator:
        assert simulator.prove(4).proved
    assert "memory" not in sys.modules


def test_the_guard_puts_python_back_as_it_was():
    before = sys.stdout, sys.stdin, sys.path[:], sys.getrecursionlimit()
    run(program("import sys\nsys.stdout = None\nsys.path.append('x')\nsys.setrecursionlimit(500)"))
    assert (sys.stdout, sys.stdin, sys.path, sys.getrecursionlimit()) == before


def test_a_failure_is_a_line_and_advice_until_it_is_shown():
    result = run(program("ultrasonic\nmove_forward(5)"))
    [note] = result.notes
    assert (result.line, note.line) == (4, 3)
    assert result.advice.startswith("The robot drove into the wall.")
    assert result.full_message == (
        f"robot.py, line 4:  move_forward(5)\n{result.advice}\n\n"
        f"robot.py, line 3:  ultrasonic\n{note.advice}"
    )


def test_a_referee_gives_the_same_runs_in_this_process_as_in_a_child():
    own = function("ultrasonic\nprint(random.random())\nmove_forwad()", "level_one")
    learner = program(WINNER, top="import random\n" + own)
    levels = [(1, Level("ROF")), (2, Level("RBF"))]
    here = Referee(learner, InProcess).play(levels, 7)
    assert [result.ending for result in here] == [Ending.ERROR, Ending.WON]
    assert here == Referee(learner, Child).play(levels, 7)


@pytest.mark.parametrize("top", ["import random\n", "import random\nmove_forward()\n"])
def test_a_referee_in_this_process_restores_random_numbers_and_the_excepthook(top):
    before = random.getstate(), sys.excepthook
    Referee(program("random.random()", top), InProcess).prove(3)
    assert (random.getstate(), sys.excepthook) == before


def test_a_referee_in_this_process_leaves_a_game_under_way_as_it_was():
    def robot():
        move_forward()
        Referee(program(WINNER), InProcess).play([(None, Level("RBBF"))])
        move_forward(9)

    result = play(Level("ROOF"), robot)
    undisturbed = play(Level("ROOF"), lambda: (move_forward(), move_forward(9)))
    assert result == replace(undisturbed, line=result.line)
    assert result.line == robot.__code__.co_firstlineno + 3


@pytest.mark.parametrize("ending", ["any_level()  # go", "def main():\n    any_level()\nmain()"])
def test_a_file_that_ends_by_calling_its_own_robot_wins(ending):
    assert run(Program("robot.py", f"{source(WINNER)}{ending}\n")).ending is Ending.WON
