"""A saved game resumes on what it showed. The samples were played by the releases themselves."""

import pytest

from outfox.hangman.patterns import spelt_board
from outfox.web.bridge import hangman as bridge
from outfox.web.bridge import old_hangman
from tests.web.browser.visitor import sample

GAMES = [game for name in ("0.1.0", "0.2.0") for game in sample(f"hangman-{name}.json")]
SETUP = {"length": 4, "lives": 4, "seed": "1", "text": "bill\nfill\nhill\ncave\ndart"}


def board_of(view):
    return "".join(letter or "_" for letter in view["board"])


def fits(word, view):
    return spelt_board(word, view["guessed"]) == board_of(view)


def played_out(setup, view):
    """As the page does, with no memory in the bridge. Gives the word at the end."""
    for letter in "etaoinshrdlcumwfgypbvkjxqzαοσνλδεό":
        if not view["over"]:
            view = bridge.guess(setup | {"word": view["fitting"]}, view["guessed"], letter)
    return "".join(bridge.reveal(setup | {"word": view["fitting"]}, view["guessed"])["word"])


@pytest.mark.parametrize(
    "game",
    [pytest.param(game, marks=[pytest.mark.slow] * bool(n % 10)) for n, game in enumerate(GAMES)],
)
def test_a_game_of_a_release_shows_what_it_showed_and_ends_on_a_word_of_today(game):
    saved = game["saved"]
    setup = {key: value for key, value in saved.items() if key in bridge.Setup._fields}
    setup |= old_hangman.upgrade(setup, saved["guessed"], saved.get("checksum", ""))
    view = bridge.start(setup, saved["guessed"])
    assert (board_of(view), view["lives"]) == (game["board"], game["lives"])
    if view["over"]:
        assert played_out(setup, view) == game["word"]
    else:
        fitting = [
            word for word in bridge.word_list_of(bridge.read_setup(setup)) if fits(word, view)
        ]
        assert played_out(setup, view) in fitting if fitting else view["stuck"]


@pytest.mark.parametrize("host", ["evil", "greedy", "honest"])
def test_a_game_goes_on_from_its_board_whatever_the_host_would_now_say(host):
    setup = SETUP | {"host": host, "word": "cave"}
    view = bridge.start(setup, "az")
    assert (board_of(view), view["lives"]) == ("_a__", 3)
    assert played_out(setup, view) in (["cave"] if host == "honest" else ["cave", "dart"])


@pytest.mark.parametrize("host", ["evil", "greedy", "honest"])
def test_a_word_that_has_left_the_list_is_shown_only_if_it_was_shown_before(host):
    setup = SETUP | {"host": host, "word": "pill"}
    assert played_out(setup, bridge.start(setup, "il")) in ("bill", "fill", "hill")
    assert played_out(setup, bridge.start(setup, "wxyz")) == "pill"
    assert bridge.explain(setup, "wxyz")["dodges"]
    for text in SETUP["text"], "cat":
        stuck = bridge.start(setup | {"text": text}, "pz")
        assert (board_of(stuck), stuck["lives"], stuck["stuck"]) == ("p___", 3, True)
