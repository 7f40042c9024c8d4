"""A failure and a pass each have a witness, and what cannot be judged is undecided."""

import re
import subprocess
import sys

import pytest

from tests.exercises.support import HERE, check, edited, named, starter, write_folder

PLAIN = (HERE / "house_cases" / "right.py.txt").read_text(encoding="utf-8")
FUNCTIONS = PLAIN[: PLAIN.index("def main")]
PART_ONE = (
    PLAIN[: PLAIN.index("def is_door")]
    + PLAIN[PLAIN.index("def main") : PLAIN.index("        if is_door(")]
    + PLAIN[PLAIN.index("        if get_treasure(") :]
)
DRAWS = "        print_house(house, row, col)\n"
LOOP = "    while found < total:\n"
RIDDLE = "while input('The password? ') != str(6 * 7 * 1001): pass\n"


def with_status(result, status):
    return [each.id for each in result.checks if each.status == status]


def plain_python(folder, text, witness):
    write_folder(folder, {**witness.files, "house.py": text})
    code = f"from house import *\n{witness.call}" if witness.call else None
    command = [sys.executable, *(["-c", code] if code else ["house.py"])]
    typed = "".join(f"{line}\n" for line in witness.typed)
    return subprocess.run(command, input=typed, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    "slip",
    [
        ("tcol = col - 1", "tcol = col + 1"),
        ("found = found + 1", "found = 1"),
        ('key")\n                continue', 'key")'),
        ('ways + "w "', "ways"),
    ],
)
def test_witness_of_a_game_shows_the_same_under_plain_python(folder, slip):
    text = edited(PLAIN, *slip)
    failures = check("house", text).failures
    assert failures
    for witness in (each.failure.witness for each in failures):
        shown = witness.transcript
        for line in witness.typed:  # a pipe does not echo them
            prompt = "file: " if line == "house.txt" else "way? "
            shown = shown.replace(f"{prompt}{line}\n", prompt, 1)
        assert plain_python(folder, text, witness).stdout.split() == shown.split()


def test_witness_of_a_function_is_a_call_that_can_be_run(folder):
    text = edited(PLAIN, "return unlocked[int(", "return unlocked[5 + int(")
    (failed,) = check("house", text).failures
    assert "IndexError" in plain_python(folder, text, failed.failure.witness).stderr


@pytest.mark.parametrize("wall_test", ["house[trow][tcol]", "house[tcol][trow]"])
def test_part_two_earns_nothing_without_its_code(wall_test):
    result = check("house", edited(PART_ONE, 'house[trow][tcol] == "*"', f'{wall_test} == "*"'))
    assert [each.id for each in result.checks if each.part == 2 and each.score] == []
    assert result.undecided == 0


def test_treasure_earns_nothing_without_its_code():
    start = PART_ONE.index("        if get_treasure(")
    pick_up = PART_ONE[start : PART_ONE.index("        row = trow")]
    text = edited(PART_ONE, pick_up, "", "house[trow][tcol] ==", "house[tcol][trow] ==")
    assert {"treasure", "winning"}.isdisjoint(with_status(check("house", text), "passed"))


@pytest.mark.parametrize("turns", ["if True:", "while True:"])
def test_game_that_ignores_its_command_earns_nothing_for_commands(turns):
    game = f"house = build_house()\n{turns}\n    print_house(house, 1, 3)\n    way = input('? ')\n"
    passed = with_status(check("house", FUNCTIONS + game), "passed")
    assert "opening" in passed
    assert {"nonsense", "quitting"}.isdisjoint(passed)


@pytest.mark.parametrize(
    ("changes", "proved", "said"),
    [
        ((LOOP, f"    {RIDDLE}{LOOP}"), 11, "The password?"),
        ((DRAWS, "        for line in house: print(*map(ord, line))\n"), 11, "print_house"),
        (("            break\n", f"            {RIDDLE}            break\n"), 29, "The password?"),
        (("def is_door", f"{RIDDLE}def is_door"), 5, "above the first input()"),
    ],
)
def test_what_cannot_be_answered_or_read_is_undecided(changes, proved, said):
    result = check("house", edited(PLAIN, *changes))
    assert (result.score, result.undecided, result.failures) == (proved, 30 - proved, [])
    assert not result.has_our_fault
    assert any(said in each.message for each in result.checks)


def test_game_that_asks_a_name_and_never_starts_has_a_mark():
    text = edited(PLAIN, "def main():\n", "def main():\n    name = input()\n", "< total", "> total")
    result = check("house", text)
    assert (result.score, result.undecided) == (11, 0)


def test_game_that_plainly_never_draws_the_house_has_a_mark():
    result = check("house", edited(PLAIN, DRAWS, ""))
    assert (result.score, result.undecided) == (11, 0)


@pytest.mark.parametrize(
    "changes",
    [
        (
            "    row = 1\n    col = 3\n",
            "    row = int(input('F '))\n    col = int(input('C '))\n",
        ),
        (LOOP, "    name = input('Nom ? ')\n    age = int(input('Âge ? '))\n" + LOOP),
        (
            '("Which way? ")\n',
            '("Which way? ")\n        while command not in ("n", "e", "s", "w", "q"):\n'
            '            command = input("Otra vez: ")\n',
        ),
        ('if __name__ == "__main__":\n    main()', ""),
    ],
)
def test_game_with_other_questions_is_not_left_undecided(changes):
    assert check("house", edited(PLAIN, *changes)).score == 30


def test_print_in_place_of_return_is_one_cause_with_each_line():
    checks = PLAIN[PLAIN.index("def check_north") : PLAIN.index("def get_treasure")]
    text = edited(PLAIN, checks, re.sub("return (.*)", r"print(\1)", checks))
    failures = [each.failure for each in check("house", text).failures]
    assert len({failure.root for failure in failures}) == 1
    assert len({failure.place.line for failure in failures}) == 4
    assert "prints its answer" in failures[0].cause


def test_picture_before_the_loop_is_pointed_out_and_waits():
    result = check("house", edited(PLAIN, LOOP + DRAWS, DRAWS[4:] + LOOP), searches=True)
    assert (result.if_mended, result.repair.place.code) == (30, DRAWS.strip())
    assert named(result, "each turn shows").status != "passed"


def test_starter_has_no_picture_to_leave_before_the_loop():
    main = starter("house").partition("def main")[2]
    assert "print_house" not in "".join(line.partition("#")[0] for line in main.split("\n"))


def test_untouched_starter_is_not_written_yet():
    result = check("house", starter("house"))
    assert (result.score, result.undecided, len(result.failures)) == (0, 0, 9)
    assert all(each.is_to_do and "not written yet" in each.message for each in result.failures)


def test_input_above_the_loop_is_shown_with_a_command():
    asks, loop = '    command = input("Which way? ")\n', "    while found < total:\n"
    failure = (
        check("house", edited(PLAIN, f"    {asks}", "", loop, asks + loop)).failures[0].failure
    )
    assert "never reads a command" in failure.cause
    assert failure.witness.to_type == "house.txt, n"
