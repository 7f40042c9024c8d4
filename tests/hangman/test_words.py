from itertools import product

import pytest

from outfox import InputError, hangman, limits
from outfox.hangman import messages
from outfox.hangman.history import history_of
from outfox.hangman.packed import PackedWords, merged
from outfox.hangman.words import lengths_there_are, notes_on, parse_words

CLEAN = ["été", "chat", "chien"]


def load(folder, data):
    (folder / "words.txt").write_bytes(data)
    return hangman.load_words("words.txt")


@pytest.mark.parametrize(
    "data",
    [
        "été\nchat\nchien\n".encode(),
        "été\r\nchat\r\nchien".encode("utf-8-sig"),
        "été\rchat\rchien\r".encode("utf-16"),
        "  ÉTÉ \n\nChat\nchat\n\u00a0chien\n".encode(),
        "e\u0301te\u0301\nchat\nchien\n".encode(),
        '"été",\nchat,\n,\n\u200fchien\t\n'.encode(),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(folder, data):
    words = load(folder, data)
    assert (list(words), len(words), words.warnings) == (CLEAN, 3, ())


def test_a_list_read_as_windows_1252_gets_a_warning(folder):
    words = load(folder, "\n".join(CLEAN).encode("cp1252"))
    assert list(words) == CLEAN
    assert "Windows-1252, which gives these letters: é." in words.warnings[0]
    assert '"CSV UTF-8"' in words.warnings[0]


def test_entries_with_more_than_letters_are_skipped_and_counted():
    words = parse_words("My spelling list\ndon't\nice-cream\nb2b\ncat\n")
    assert list(words) == ["cat"]
    assert "Skipped 4 entries" in words.warnings[0]


@pytest.mark.parametrize(
    ("typed", "word"),
    [("Straße", "straße"), ("ΟΔΟΣ", "οδος"), ("οδος", "οδος"), ("İz", "iz"), ("हिंदी", "हिंदी")],
)
def test_a_letter_stays_one_letter_when_its_case_is_folded(typed, word):
    assert list(parse_words(typed)) == [word]


@pytest.mark.parametrize(("text", "cause"), [("", "no words"), ("b2b\nice cream", '"b2b"')])
def test_a_list_with_no_usable_word_is_an_error(folder, text, cause):
    with pytest.raises(InputError, match=f"words.txt: .*{cause}"):
        load(folder, text.encode())


def test_a_list_past_the_limit_is_refused(folder):
    with (folder / "huge.txt").open("wb") as file:
        file.truncate(limits.WORD_LIST_BYTES + 1)
    with pytest.raises(InputError, match="64 MB"):
        hangman.load_words("huge.txt")


def test_no_word_is_lost_between_the_pieces_of_a_long_list():
    words = list(hangman.load_words())
    assert list(parse_words(",".join(words + words[::-1]))) == words
    rows = (f'{word},"a\n""{word}"", b"' for word in words)
    assert list(parse_words("\n".join(["Word,Meaning", *rows]))) == words


def test_runs_of_words_merge_in_order_and_without_repeats():
    words = [f"{number * 7919 % 90_001:05}" for number in range(120_000)]
    runs = [PackedWords.of(words[start : start + 40_000], 5) for start in (0, 40_000, 80_000)]
    assert list(merged(runs, 5)) == sorted(set(words))


def test_a_programs_own_list_has_no_heading():
    assert hangman.new_game(["word", "ward"], 4).possible == ("ward", "word")


def test_the_notes_count_what_was_read_and_what_was_repeated():
    notes = notes_on(parse_words("cat\nCat\ndog", "pets.txt"))
    assert notes == ["pets.txt: Read 2 words.", "pets.txt: Left out 1 repeated word."]


@pytest.mark.parametrize(
    ("listed", "typed", "word"),
    [
        ("ήλιος", "ήλιοσ", "ήλιος"),
        ("ΣΟΦΟΣ", "ςοφ", "σοφος"),
        ("מלך", "מלכ", "מלך"),
        ("KAPI\nİNEKLER", "KAPI", "kapı"),
        ("İNEK", "İNEK", "inek"),
        ("SKIP", "SKIP", "skip"),
    ],
)
def test_a_word_is_shown_as_it_was_spelt_and_guessed_by_plain_letters(listed, typed, word):
    game = hangman.new_game(parse_words(listed), len(word))
    for letter in typed:
        game, message = messages.respond(game, letter)
        assert message.startswith("Yes")
    assert (game.board, game.word, history_of(game).board(len(typed))) == (word, word, word)


def test_of_a_list_with_a_family_for_every_word_a_game_uses_a_sample():
    words = parse_words("\n".join(map("".join, product("ab", repeat=15))))
    game = hangman.new_game(words, 15, host="greedy")
    assert 1000 < len(game.possible) < len(words) == 2**15
    assert all(word in words for word in game.possible)
    solution = hangman.solve(words, 15, 0)
    assert solution.words == 2**15
    assert solution.at_least <= 1 == solution.at_most


def test_a_word_too_long_to_play_is_refused_and_the_rest_are_played():
    words = parse_words("cat\n" + "a" * 501)
    assert hangman.new_game(words, 3).possible == ("cat",)
    with pytest.raises(InputError, match="500 letters"):
        hangman.new_game(words, 501)


def test_runs_of_lengths_are_named_by_their_ends():
    words = parse_words("\n".join("a" * length for length in (3, 4, 6, 7, 8, 9, 12)))
    assert lengths_there_are(words) == "3, 4, 6 to 9 and 12"
