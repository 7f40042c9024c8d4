import pytest

from outfox import InputError, house
from outfox.house import Outcome, messages
from outfox.house.mapfile import parse

HALL = parse("********\n*0@5 tt*\n********")


def after(steps, plan=HALL):
    game = house.new_game(plan)
    for step in steps:
        game = game.move(step)
    return game


def test_a_wall_costs_no_move():
    game = after("n")
    assert (game.position, game.moves, game.outcome) == ((1, 2), 0, Outcome.BLOCKED)
    assert messages.after_move(game) == ["You cannot go that way."]


def test_locked_door_is_listed_but_not_entered():
    game = after("e")
    assert (game.directions, game.position, game.moves) == ("ew", (1, 2), 0)
    assert messages.after_move(game) == ["Sorry, the door is locked and you do not have the key"]


def test_a_key_leaves_the_map():
    assert messages.after_move(after("w")) == ["You found a key!"]
    assert "0" not in str(after("we"))


def test_an_unlocked_door_stays_and_its_key_is_kept():
    assert messages.after_move(after("wee")) == ["You unlocked the door."]
    game = after("weee")
    assert game.keys == {0}
    assert str(game).split("\n")[1] == "*  5@tt*"


def test_the_last_treasure_wins_at_once():
    game = after("weeee")
    assert messages.after_move(game) == ["You found a treasure! You now have 1 of 2."]
    assert not game.won
    game = game.move("e")
    assert (game.won, game.found, game.moves) == (True, 2, 6)
    assert messages.after_move(game)[-1].startswith("Congratulations")


def test_a_move_leaves_the_game_before_it_unchanged():
    game = after("")
    game.move("w")
    assert game == after("")


@pytest.mark.parametrize("move", ["x", "", "ne", None, 3])
def test_a_malformed_move_is_an_error(move):
    with pytest.raises(ValueError, match="not a direction"):
        after("").move(move)


def test_there_is_no_move_after_the_end():
    with pytest.raises(ValueError, match="over"):
        after("weeeee").move("w")


def test_a_direction_may_be_spelled_out_in_any_case():
    assert after([" West "]) == after("w")


def test_beyond_the_map_is_wall_and_nothing_wraps_round():
    plan = parse("@ *t\n 0\n* * ")
    assert after("nw", plan).moves == 0
    assert after("see", plan).position == (1, 1)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("*****\n* t@*\n*****", (1, 3)),
        ("  *****\n  * t *\n  *****", (1, 3)),  # not in the margin
        ("*******\n* * t *\n*******", (1, 3)),  # not in the cupboard
        ("******\n* 5t *\n******", (1, 4)),
        ("* *\n***\n t*", (2, 0)),  # no cell between walls wins
        (" *****\n * *t*\n *****", (0, 0)),  # no cell wins
    ],
)
def test_the_start_is_the_mark_else_the_first_floor_that_wins(text, start):
    assert house.new_game(parse(text)).position == start


def test_a_given_start_comes_before_the_mark():
    assert house.new_game(HALL, (1, 4)).position == (1, 4)


@pytest.mark.parametrize(
    ("start", "problem"),
    [((0, 0), "is a wall"), ((1, 1), "is a key"), ((1, 5), "is a treasure"), ((-1, 2), "not on")],
)
def test_a_start_must_be_floor(start, problem):
    with pytest.raises(InputError, match=problem):
        house.new_game(HALL, start)
