import io
import re
from contextlib import redirect_stdout
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from outfox import house
from outfox.house import classic, messages
from outfox.house.rules import read_direction
from tests.commands import python
from tests.house.reference import untidy

COMMANDS = st.sampled_from([*"neswneswnesw", " North ", "E", "jump", ""])


def as_lists(plan):
    return [list(row + "\n") for row in str(plan).split("\n")]


def dialog_by_the_rules(plan, commands):
    game = house.new_game(plan)
    for command in commands:
        yield from str(game).split("\n")
        yield messages.ways_to_go(game) if game.directions else "You can go: "
        if command == "q":
            return
        if not read_direction(command):
            yield "The commands are n, e, s and w to move, and q to quit."
            continue
        game = game.move(command)
        yield from messages.after_move(game)
        if game.won:
            return


@given(st.integers(0, 10_000), st.lists(COMMANDS, min_size=30, max_size=80))
def test_the_model_answer_plays_exactly_as_the_rules_do(seed, commands):
    plan, commands = untidy(seed), [*commands, "q"]
    with (
        patch.object(classic, "build_house", return_value=as_lists(plan)),
        patch("builtins.input", side_effect=commands),
        redirect_stdout(io.StringIO()) as printed,
    ):
        classic.main()
    expected = "\n".join(dialog_by_the_rules(plan, commands))
    assert printed.getvalue() == re.sub(r" in \d+ moves?", "", expected) + "\n"  # it counts none


def test_print_house_leaves_the_house_unchanged(capsys):
    rooms = [list("*0t*\n")]
    classic.print_house(rooms, 0, 1)
    assert capsys.readouterr().out == "*@t*\n"
    assert rooms == [list("*0t*\n")]


def test_a_key_opens_its_own_door_and_no_other():
    rooms, unlocked = [list("156\n")], [False] * 5
    assert [classic.get_key(rooms, unlocked, 0, col) for col in (0, 0, 1)] == [True, False, False]
    assert unlocked == [False, True, False, False, False]
    assert [classic.can_unlock(rooms, unlocked, 0, col) for col in (1, 2)] == [False, True]


def test_the_model_answer_runs_as_a_program_on_a_pasted_house(folder):
    plan = house.load("classic")
    pasted = str(plan).replace(" ", "\u00a0").replace("\n", "\r\n\r\n")
    (folder / "home.txt").write_bytes(pasted.encode("windows-1252"))
    typed = "\n".join(["home.txt", *house.solve(plan).route])
    result = python("-m", "outfox.house.classic", stdin=typed)
    assert result.stdout.startswith("Please enter the house file: ")
    assert result.stdout.splitlines()[-1].startswith("Congratulations")
    assert (result.returncode, result.stderr) == (0, "")
