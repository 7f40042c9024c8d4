import re

import pytest

from outfox import hangman
from tests.commands import outfox
from tests.web.browser.visitor import MARKUP, PHONE

GUESSES = "eaoiustrnlcdhpmbgfywkvzxjq"


@pytest.fixture(scope="module")
def player(visit):
    with visit(**PHONE) as visitor:
        visitor.go("#hangman")
        visitor.hears("I am thinking of a word")
        visitor.page.get_by_text("Your own words").click()
        yield visitor


def new_game(player, letters, lives=10, host="evil", seed="", words=""):
    player.fill(letters=letters, lives=lives, seed=seed, words=words)
    player.page.select_option("[name=host]", host)
    player.press("New game")


@pytest.mark.parametrize(("host", "length"), [("evil", 7), ("honest", 4)])
def test_a_seed_gives_the_same_game_as_on_the_command_line(player, host, length):
    options = f"--host={host}", f"--length={length}", "--lives=6", "--seed=11"
    printed = outfox("hangman", "play", *options, stdin="\n".join(GUESSES)).stdout
    ending = re.search(r'You (win|lose).*The word was "\w+"\.', printed)[0]
    new_game(player, length, lives=6, host=host, seed=11)
    player.hears(f"a word of {length} letters")
    player.type(GUESSES)
    player.hears(ending)

    game = hangman.new_game(hangman.load_words(), length, 6, host, seed=11)
    for row in player.page.locator("#hangman-dodges > li").all():
        game = game.guess(GUESSES[len(game.guessed)])
        assert f"{len(game.possible):,} word" in row.locator(".kept").text_content()
    assert game.over or len(game.possible) == 1


def test_an_own_list_in_another_alphabet_is_won_by_touch(player):
    new_game(player, 4, words=f"Лиса\n{MARKUP}\nёж")
    player.hears("a word of 4 letters")
    player.hears("1 entry")
    for letter in "ЛИСА":
        player.page.get_by_role("button", name=letter, exact=True).tap()
    player.hears('You win, with 0 misses! The word was "лиса".')
    player.expect("img").to_have_count(0)
    player.press("See how I dodged")
    player.expect("#hangman-reveal-title").to_be_in_viewport()
    assert player.barriers() == []


def test_a_miss_pops_a_balloon_and_a_repeat_costs_nothing(player):
    new_game(player, 3, lives=5, words="fox")
    player.hears("a word of 3 letters")
    player.type("zoZ")
    player.hears("already guessed z")
    player.expect("#hangman-sky").to_have_accessible_name(re.compile("4 balloons"))
    player.expect("#hangman-board").to_have_accessible_name("The word: blank, o, blank")
    player.expect(".letters .miss").to_have_accessible_name("Z, a miss")
    assert player.barriers() == []


def test_an_opened_list_without_that_length_says_which_there_are(player):
    player.fill(letters=9)
    player.open_file("Open a list", "spelling.csv", "café;tête\r\n".encode("cp1252"))
    player.hears("I cannot start that game.")
    player.hears("4")
    player.fill(letters=4)
    player.press("New game")
    player.hears("spelling.csv")
    player.expect(".letters >> text=Ê").to_be_visible()
    player.press("Stop using spelling.csv")
