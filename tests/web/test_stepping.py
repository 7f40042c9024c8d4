"""The stepper's recordings: of a game, of a failure's witness, and of a robot."""

import sys

import pytest

from outfox.exercises import catalogue
from outfox.runner.line_recorder import GAP
from outfox.web.bridge import exercises, robot
from tests.exercises.support import HERE, edited, model_answer, mutant

GAME = """\
def double(number):
    return (number
            * 2)

total = 0
while total < 100:
    total += double(int(input("? ")))
    print(total)
"""


def step(source, *lines, exercise="house", **more):
    return exercises.step(exercise, source, 1.0, [(line, 1.0) for line in lines], **more)


def screen(turn):
    return "".join(frame["output"] for frame in turn["frames"])


def last_variables(turn):
    return [frame["variables"] for frame in turn["frames"] if "variables" in frame][-1]


def test_a_turn_has_each_line_with_its_calls_variables_and_prints():
    trace = sys.gettrace()
    turn = step(GAME, "1", "5")
    assert [
        (
            frame["line"],
            [name for name, _ in frame["calls"]][1:],
            frame["variables"],
            frame["output"],
        )
        for frame in turn["frames"]
    ] == [
        (None, [], {"total": "2"}, "? 1\n2\n? 5\n"),
        (7, [], {"total": "2"}, ""),
        (1, ["double"], {"number": "5", "total": "2"}, ""),
        (2, ["double"], {"number": "5", "total": "2"}, ""),
        (7, [], {"total": "12"}, ""),
        (8, [], {"total": "12"}, "12\n"),
        (6, [], {"total": "12"}, ""),
        (7, [], {"total": "12"}, "? "),
    ]
    assert turn["frames"][3]["caption"].endswith("gives 10")
    assert (turn["turn"], turn["waiting"], turn["cut"], sys.gettrace()) == (2, True, False, trace)


def test_a_game_that_now_ends_sooner_opens_at_its_last_turn():
    turn = step(GAME, "50", "1", "1")
    assert (turn["turn"], turn["waiting"], screen(turn)) == (1, False, "? 50\n100\n")


def test_an_error_is_the_last_step_with_the_variables_at_its_line():
    turn = step("def f(row):\n    at = 1\n    row[at]\nf([0])")
    assert turn["frames"][-1]["calls"] == (("<module>", 4), ("f", 3))
    assert (last_variables(turn), turn["failure"]["place"]["line"]) == (
        {"row": "[0]", "at": "1"},
        3,
    )


def test_a_program_that_cannot_be_read_has_its_error():
    for call in "", "f()":
        assert step("def f()\n    pass", call=call)["failure"]["place"]["line"] == 1


def test_a_long_turn_keeps_its_start_and_its_end_and_says_so():
    turn = step("input()\nfor n in range(50_000):\n    last = n\nprint('done')", "")
    counts = [frame.get("variables", {}).get("last") for frame in turn["frames"]]
    assert turn["cut"] and len(counts) < 2_000 and {"0", "49998", "49999"} < set(counts)
    assert [frame["caption"] for frame in turn["frames"]].count(GAP) == 1
    assert turn["frames"][-1]["output"] == "done\n"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("[list('*t*\\n'), list('* \\n')]", "*t*\n* "),
        ("[['a'] * 101] * 2", "\n".join(["a" * 100 + "…"] * 2)),
        ("[['', 'ab'], ['c', 'd']]", "[['', 'ab'], ['c', 'd']]"),
        ("[['a'], [1]]", "[['a'], [1]]"),
        ("['ab', 'cd']", "['ab', 'cd']"),
    ],
)
def test_only_a_list_of_lists_of_characters_is_a_grid(value, text):
    assert last_variables(step(f"x = {value}")) == {"x": text}


@pytest.mark.parametrize(
    "source",
    [
        "class A:\n    def __repr__(self):\n        while True: print(1)\na = A()\nb = [[a], [a]]",
        "def g():\n    yield 1\n    yield 2\nit = g()\nfor n in it:\n    print(n)",
        "import random\nfor n in range(900):\n    x = random.random()\nprint(x)",
        "def f():\n    try: return f()\n    except RecursionError: return 1\nprint(f())",
        "def f(n):\n    return n and 1 + f(n - 1)\nprint(f(1200))",
        "for n in range(900):\n    open('log', 'a').write('x')\nprint(len(open('log').read()))",
        "while True:\n    try:\n        print(input())\n    except:\n        print('no')",
        "print(sum([n for n in range(200_000)]))\nexit('Bye')",
    ],
)
def test_recording_does_not_change_what_a_program_does(source):
    ran, turn = exercises.run("house", source, 1.0), step(source)
    assert (screen(turn), turn["waiting"], turn["failure"]) == (ran["output"], ran["waiting"], None)


def test_an_object_shows_its_attributes_unless_that_would_run_its_code():
    source = (
        "class Player:\n    def __init__(self):\n        self.row = 1\n"
        "class Sly:\n    __dict__ = property(print)\n"
        "me, sly = Player(), Sly()\nme.row += 1"
    )
    turn = step(source)
    assert (last_variables(turn), screen(turn)) == (
        {"me": "<Player {'row': 2}>", "sly": "<Sly>"},
        "",
    )


def test_a_call_is_stepped_although_the_file_starts_a_game():
    source = "def f(n):\n    print(n)\n    return n + 1\nprint('Welcome')\ninput()"
    turn = step(source, call="n = 2\nf(n)")
    assert [frame["line"] for frame in turn["frames"]] == [None, 1, 2, 3]
    assert (screen(turn), turn["frames"][-1]["caption"]) == ("2\n", "return n + 1  → gives 3")


def replayed(exercise, source):
    """Each failure that has begun, and the turn of its witness that goes wrong."""
    checks = exercises.check(exercise, source)["checks"]
    failures = [check["failures"][0] for check in checks if check["status"] == "failed"]
    assert failures
    for failure in failures:
        witness = failure["witness"]
        typed = [(line, 0) for line in witness["typed"][: witness["turn"]]]
        seed, files, call = witness["seed"] or 0, witness["files"], witness["call"]
        yield failure, exercises.step(exercise, source, seed, typed, files, call)


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("house", "return row, col + 1", "return row, col - 1"),
        ("hangman-game", "lives -= 1", "lives -= 2"),
    ],
)
def test_a_games_witness_shows_the_screen_that_the_check_saw(exercise, old, new):
    for failure, turn in replayed(exercise, mutant(exercise, old, new)):
        seen = failure["witness"]["transcript"].removeprefix("...").strip()
        assert seen and screen(turn).strip().endswith(seen)


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        ("house", mutant("house", "in DOORS", 'in "5678"')),
        ("hangman", mutant("hangman", "return pattern", "return pattern[::-1]")),
        (
            "hangman",
            "kept = []\n" + mutant("hangman", "return best", "kept.extend(best); return kept"),
        ),
    ],
    ids=["house", "hangman", "remembers"],
)
def test_a_calls_witness_returns_what_the_check_saw(exercise, source):
    for failure, turn in replayed(exercise, source):
        assert turn["frames"][-1]["caption"].rpartition("gives ")[2] in failure["happened"]


def test_a_functions_dialog_and_files_are_replayed():
    starter = catalogue.built_in("warm-up").starter_template()
    source = (
        "def there_and_back():\n    print(input('Steps? ') * 2)\n"
        "def read_words(file_name):\n    return open(file_name).read().split()[:1]\n"
    )
    (dialog, asked), *_, (call, read) = replayed("warm-up", starter + source)
    assert screen(asked).strip() == dialog["witness"]["transcript"].strip() != ""
    assert read["frames"][-1]["caption"].rpartition("gives ")[2] in call["happened"]


def test_a_file_that_fails_at_its_start_is_watched_to_its_error():
    [(failure, turn)] = replayed("house", "rooms = 3\nprint(rooms / 0)")
    assert turn["failure"]["place"] == failure["place"]
    assert "witness" not in exercises.check("house", "print(")["checks"][0]["failures"][0]


def test_a_failure_that_no_one_turn_shows_is_watched_in_a_new_game():
    right = (HERE / "house_cases" / "right.py.txt").read_text(encoding="utf-8")
    source = edited(right, "if check_north(house, row - 1, col)", 'if house[row - 1][col] != "*"')
    [turn] = [turn for each, turn in replayed("house", source) if "has_no_turn" in each]
    assert turn["waiting"] and turn["turn"] == 0


def house_with(*lines):
    given = catalogue.built_in("house").starter_template().partition("{% if 1 in parts %}")[0]
    body = "".join(f"    {line}\n" for line in ["house = build_house()", *lines])
    return f"{given[given.index('def ') :]}def main():\n{body}main()\n"


@pytest.mark.parametrize(
    ("line", "typed", "own", "inside"),
    [
        ("print_house(1, 3, house)", "house.txt", "print_house(1, 3, house)", "hidden = house"),
        ("print_house(house, 99, 3)", "house.txt", "print_house(house, 99, 3)", "hidden = house"),
        ("pass", "", "house = build_house()", "with open("),
        ("import random; random.choice([])", "house.txt", "random.choice", "inside random.choice"),
    ],
)
def test_an_error_in_given_code_or_a_library_is_shown_at_the_own_call(line, typed, own, inside):
    source = house_with(line)
    failures = [exercises.run("house", source, 0, [(typed, 0)])["failure"]]
    if typed:
        checks = exercises.check("house", source)["checks"]
        told = [each for check in checks for each in check["failures"] if "witness" in each]
        failures += [each for each in told if "has_no_turn" not in each]
        assert failures[1:]
    for failure in failures:
        chain = failure["happened"].partition("The calls that led there:")[2]
        assert own in failure["place"]["code"] and own in chain and inside in chain


def test_endless_printing_in_given_code_is_shown_at_the_own_call():
    source = house_with("while True:", "    print_house(house, 1, 3)")
    failure = exercises.run("house", source, 0, [("house.txt", 0)])["failure"]
    assert failure["place"]["code"] == "print_house(house, 1, 3)"
    assert "a loop that never ends" in failure["happened"]


def test_an_error_in_a_given_function_that_has_been_changed_is_shown_there():
    source = model_answer("house").replace(
        "def print_house(", "def print_house(*_):\n  1/0\ndef x("
    )
    assert (
        exercises.run("house", source, 0, [("house.txt", 0)])["failure"]["place"]["code"] == "1/0"
    )


def robot_frames(body):
    return robot.run(f"from outfox.robot import *\ndef any_level():\n{body}", "ROF")["frames"]


def test_every_line_of_a_robots_program_is_a_step_and_its_commands_are_its_turns():
    frames = robot_frames("    far = 1\n    far += 1\n    move_forward(far)\n    grab_flag()")
    steps = [(frame["line"], frame["minor"]) for frame in frames[2:]]
    assert steps == [(2, True), (3, True), (4, True), (5, False), (5, False), (6, False)]
    assert frames[4]["variables"] == {"far": "2"}


def test_a_robot_that_thinks_for_long_keeps_its_commands_and_its_last_lines():
    frames = robot_frames("    for n in range(9000):\n        m = n\n    move_forward(2)\n    1/0")
    assert len(frames) < 2_000 and GAP in [frame["caption"] for frame in frames]
    assert {"n": "8999", "m": "8998"} in [frame.get("variables") for frame in frames]
    assert frames[-1]["position"] == 2
