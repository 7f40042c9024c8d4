"""Starting Python is what costs time, so these tests share one tab."""

import json
import re

import pytest

from outfox import hangman
from outfox.hangman import defaults
from tests.commands import outfox
from tests.web.browser.visitor import MARKUP, sample

KEY_MS = 250  # a person's pace
SMALL_PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
RHYMES = "bill\nfill\nhill\ncave"
TELLING = re.compile("evil|fox|host|cheat|trick|dodg|sly|honest|greedy|seed|famil", re.IGNORECASE)


@pytest.fixture(scope="module")
def tab(visit):
    with visit(**SMALL_PHONE) as visitor:
        visitor.go("#guess")
        visitor.hears(f"a word of {defaults.LENGTH} letters")
        visitor.expect("#hangman-lives").to_have_text(str(defaults.LIVES))
        yield visitor


@pytest.fixture
def player(tab):
    return at(tab, "#hangman")


@pytest.fixture
def teacher(tab):
    return at(tab, "#guess")


def at(visitor, address):
    visitor.page.keyboard.press("Escape")
    visitor.go(address)
    visitor.expect("h1:visible").to_have_text("Hangman" if address == "#guess" else "Evil hangman")
    return visitor


def open_settings(player):
    player.press("Settings")
    player.expect("#hangman-settings").to_be_visible()


def start(player):
    player.press("Start the game")
    player.expect("#hangman-settings").to_be_hidden()


def new_game(player, words, lives=5, host=None, **fields):
    open_settings(player)
    player.fill(words=words, lives=lives, **fields)
    if host:
        player.page.select_option("[name=host]", host)
    start(player)


def types(player, keys):
    player.page.keyboard.type(keys, delay=KEY_MS)


def has_missed(player, letters):
    player.expect("#hangman-missed").to_have_text(letters)


def hints_at_the_trick(player):
    """In what is seen, and in what a screen reader says."""
    page = player.page
    read = page.title() + page.inner_text("body") + page.locator("body").aria_snapshot()
    foxes = page.locator("use[href*=fox]:visible").count()
    return TELLING.findall(read) + ["a picture of the fox"] * foxes


def test_a_class_learns_nothing_until_the_teacher_shows_it(teacher):
    assert hints_at_the_trick(teacher) == []
    open_settings(teacher)
    teacher.fill(words=f"{RHYMES}\nice cream", lives=1)
    teacher.sees("#hangman-list", "4 words")
    teacher.expect("[name=words]").to_have_css("-webkit-text-security", "disc")
    assert not re.search("bill|cream", teacher.page.inner_text("body"))
    assert hints_at_the_trick(teacher) == teacher.barriers() == []
    start(teacher)
    types(teacher, "z")
    teacher.hears("The word was")
    assert hints_at_the_trick(teacher) == []

    teacher.press("Look back at the game")
    teacher.expect("#hangman-reveal-title").to_be_in_viewport()
    for words in "No word had been picked", "could not have been won", "needs 3 lives":
        teacher.sees("#hangman-reveal", words)
    assert hints_at_the_trick(teacher) != []
    assert teacher.barriers() == []
    teacher.press("Play with 3 lives")
    teacher.expect("#hangman-lives").to_have_text("3")
    assert hints_at_the_trick(teacher) == []


def test_no_game_starts_while_a_list_is_refused_or_in_doubt(teacher):
    open_settings(teacher)
    teacher.fill(letters=4)
    before = teacher.storage()["outfox.guess"]
    table = "Mot;Traduction\nCafé;Coffee\nThé;Tea\n".encode("mac-roman")
    for name, content, why in ("a.pdf", b"%PDF-", "PDF document"), ("a.csv", table, "Choose one"):
        teacher.open_file("Open a list", name, content)
        teacher.sees("#hangman-list", why)
        teacher.press("Start the game")
    assert "Mot" not in teacher.page.inner_text("#hangman-settings")
    teacher.page.select_option("[name=column]", "Mot")
    teacher.sees("#hangman-list", 'letters: Ž. If they are not yours, save it again as "CSV UTF-8"')
    teacher.press("Start the game")
    assert teacher.barriers() == []
    assert teacher.storage()["outfox.guess"] == before

    teacher.open_file("Open a list", "a.csv", table.decode("mac-roman").encode())
    teacher.sees("#hangman-list", "Choose one")
    teacher.page.select_option("[name=column]", "Mot")
    teacher.expect("#hangman-sizes li").to_have_text(["3 letters: 1 word", "4 letters: 1 word"])
    start(teacher)
    teacher.hears("a word of 4 letters")
    teacher.press("New game")
    teacher.hears("a word of 3 letters")


def test_a_game_saved_by_the_first_release_comes_back_as_it_was_shown(player):
    other = player.in_another_tab()
    other.go("notices.txt")
    player.hears("I am thinking")
    saved = json.dumps(sample("hangman-0.1.0.json")[0]["saved"])
    other.page.evaluate("(game) => localStorage['outfox.hangman'] = game", saved)
    other.page.close()
    has_missed(player, "O T")
    player.expect("#hangman-board").to_have_accessible_name("The word: blank, a, blank, e, s")
    player.expect("#hangman-lives").to_have_text("8")
    types(player, "q")
    has_missed(player, "O T Q")
    assert re.fullmatch(".a.es", json.loads(player.storage()["outfox.hangman"])["word"])


def test_a_seed_gives_the_same_game_as_on_the_command_line(player):
    options = "--host=evil", "--length=7", "--lives=3", "--seed=11"
    printed = outfox("hangman", "play", *options, stdin="\n".join("eaoiustrnl")).stdout
    new_game(player, "", lives=3, host="evil", letters=7, seed=11)
    player.type("eaoiustrnl")
    player.hears(re.search(r'You lose.*The word was "\w+"\.', printed)[0])

    player.press("Could I have won?")
    player.sees("#hangman-reveal", "the seed 11")
    game = hangman.new_game(hangman.load_words(), 7, 3, "evil", seed=11)
    for row in player.page.locator("#hangman-dodges > li").all():
        game = game.guess("eaoiustrnl"[len(game.guessed)])
        assert f"{len(game.possible):,} word" in row.locator(".kept").text_content()
    assert game.over


def test_a_sitting_repeats_no_word_and_play_again_ignores_the_fields(player):
    new_game(player, "lamp\nfrog\nsock", lives=1, host="evil")
    open_settings(player)
    player.fill(letters="", lives=0)
    player.press("Cancel")
    endings = set()
    for _ in range(3):
        types(player, "z")
        player.hears("The word was")
        endings.add(player.page.inner_text("#hangman-board"))
        player.press("Play again")
    player.hears("I am thinking")
    assert len(endings) == 3


def test_a_russian_list_is_won_by_touch_and_the_honest_host_has_not_dodged(player):
    new_game(player, f"Лиса\n{MARKUP}\nёж", host="honest", letters=4)
    player.expect(".letters button").to_have_count(33)
    player.fill(letter="q")
    player.press("Guess")
    has_missed(player, "Q")
    for letter in "ЛИСА":
        player.page.get_by_role("button", name=letter, exact=True).tap()
    player.hears('You win, with 1 miss! The word was "лиса".')
    player.press("Look back at the game")
    player.sees("#hangman-reveal", "picked its word before your first guess")
    assert not re.search(
        "dodg|no choice|no word|have won", player.page.inner_text("#hangman-reveal")
    )
    player.expect("img").to_have_count(0)


def test_enter_and_space_after_some_letters_do_not_throw_the_game_away(player):
    new_game(player, "fox")
    player.page.locator("#hangman-again").press("Enter")
    types(player, "zo\n Z")
    player.hears("already guessed z")
    player.press("New game")
    has_missed(player, "")
    player.press("Undo: the game before")
    types(player, "q\n z")
    player.hears("already guessed z")
    has_missed(player, "Z Q")
    player.expect("#hangman-sky").to_have_accessible_name(re.compile("3 balloons"))
    player.expect("#hangman-board").to_have_accessible_name("The word: blank, o, blank")
    player.expect(".letters .miss >> nth=1").to_have_accessible_name("Z, a miss")
    assert player.barriers() == []


def test_an_opened_list_is_counted_and_its_game_outlasts_a_reload_and_a_second_tab(player):
    open_settings(player)
    player.fill(letters=9, lives=5)
    player.open_file("Open a list", "spelling.csv", "café;tête\r\n".encode("cp1252"))
    player.press("These letters are right")
    player.sees("#hangman-list", "spelling.csv has 2 words")
    player.sees("#hangman-preview", "café, tête")
    player.press("Previous list")
    player.expect("[name=words]").not_to_have_value(re.compile("café"))
    player.press("Next list")
    player.sees("#hangman-list", "spelling.csv has 2 words")
    player.expect("[name=letters]").to_have_value("4")
    player.fill(letters=9)
    player.press("Start the game")
    player.sees("#hangman-list", "No word has 9 letters")
    player.fill(letters=4)
    start(player)
    types(player, "z")
    has_missed(player, "Z")

    other = player.in_another_tab()
    other.go("#hangman")
    has_missed(other, "Z")
    other.expect(".letters >> text=Ê").to_be_visible()
    types(other, "q")
    has_missed(player, "Z Q")
    player.hears("another tab")
    other.press("New game")
    has_missed(player, "")
    other.page.close()

    long_list = b"lamp\nfrog\n" * 11_000
    open_settings(at(player, "#guess"))
    player.open_file("Open a list", "long.txt", long_list)
    player.sees("#hangman-list", "too long to keep")
    start(player)
    types(player, "x")
    has_missed(player, "X")

    player.page.reload()
    player.hears("long.txt is too long to keep in this browser")
    player.press("Open it again")
    player.open_file("Open a list", "long.txt", long_list)
    has_missed(player, "X")
    at(player, "#hangman").press("Undo: the game before")
    has_missed(player, "Z Q")
    player.press("Redo: the game after")
    has_missed(player, "")


def test_a_typed_list_outlasts_a_reload_escape_and_the_built_in_list(quick):
    quick.go("#hangman")
    open_settings(quick)
    quick.fill(words=RHYMES)
    quick.page.reload()
    for discard in lambda: quick.page.keyboard.press("Escape"), lambda: quick.press("Cancel"):
        open_settings(quick)
        quick.expect("[name=words]").to_have_value("")
        quick.press("Previous list")
        quick.expect("[name=words]").to_have_value(RHYMES)
        discard()
    open_settings(quick)
    quick.press("Previous list")
    quick.press("Use the built-in list")
    quick.sees("#hangman-list", "The built-in list has")
    quick.press("Previous list")
    start(quick)
    assert json.loads(quick.storage()["outfox.hangman"])["text"] == RHYMES


@pytest.mark.parametrize("address", ["#guess", "#hangman"])
def test_on_a_phone_the_board_and_every_key_are_in_sight(quick, address):
    quick.page.set_viewport_size({"width": 375, "height": 667})
    quick.go(address)
    quick.hears("I am thinking")
    for part in "#hangman-board", "#hangman-letters":
        quick.expect(part).to_be_in_viewport(ratio=1)
