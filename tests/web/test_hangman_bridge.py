import json
from string import ascii_lowercase

import pytest

from outfox.web.bridge import answer

SETUP = {"length": 4, "lives": 1, "host": "evil", "seed": "7", "text": "bill\nfill\nhill\ncave"}


def reply(name, /, **arguments):
    return json.loads(answer(f"hangman.{name}", json.dumps(arguments), print))


def ask(name, /, **arguments):
    return reply(name, **arguments)["value"]


def test_the_first_setup_starts_a_game():
    assert ask("start", setup=ask("first_setup")["setup"])["board"] == [None] * 5


@pytest.mark.parametrize(
    ("words", "letters", "size"),
    [
        ("fizz", ascii_lowercase, 26),
        ("niño", ascii_lowercase + "ñáé", 33),
        ("лиса", "лисаёъя", 33),
        ("οδός", "οδόσαω", 35),
        ("գիրք", "գիրքաբ", 38),
        ("一石二鸟", "", 0),
    ],
)
def test_the_keys_are_a_whole_alphabet(words, letters, size):
    keys = {key for key, _ in ask("start", setup=SETUP | {"text": words})["keys"]}
    assert keys >= set(letters)
    assert size <= len(keys) <= 1.2 * size


@pytest.mark.parametrize("field", ["length", "lives"])
@pytest.mark.parametrize("value", [None, 0, -1, 2.5])
def test_a_field_without_a_fit_number_is_refused_plainly(field, value):
    assert "whole number, 1 or more" in reply("start", setup=SETUP | {field: value})["refused"]


def test_turkish_gets_its_own_capital_of_i():
    assert ask("start", setup=SETUP | {"text": "kapı"})["capitals"] == {"i": "İ"}


def test_a_list_is_described_with_a_length_that_it_has():
    about = ask("describe", text="Words\ncat\ndog\nelephant", length=5)
    assert (about["count"], about["length"], about["sizes"]) == (3, 3, [[3, 2], [8, 1]])
    assert about["preview"] == ["cat", "dog", "elephant"]
    assert 'heading "Words"' in about["notes"][-1]


def test_the_words_that_the_page_passes_back_make_a_sitting():
    setup = SETUP
    for _ in range(4):
        assert ask("guess", setup=setup, guessed="", typed="Ж")["missed"] == ["ж"]
        ending = ask("reveal", setup=setup, guessed="ж", sitting=setup.get("shown", []))
        setup = setup | {"shown": ending["shown"]}
    assert sorted(setup["shown"]) == ["bill", "cave", "fill", "hill"]


def test_a_sitting_is_the_last_twenty_games():
    earlier = list(ascii_lowercase[:20])
    ending = ask("reveal", setup=SETUP, guessed="z", sitting=earlier)
    assert ending["shown"] == [*earlier[1:], "".join(ending["word"])]


def test_until_the_explanation_no_answer_shows_which_host_gave_it():
    def answers(host):
        setup = SETUP | {"host": host, "text": "cave"}
        return [
            ask("start", setup=setup),
            ask("guess", setup=setup, guessed="", typed="z"),
            ask("reveal", setup=setup, guessed="z"),
        ]

    assert answers("evil") == answers("greedy") == answers("honest")


def test_the_saved_text_of_an_opened_list_gives_the_same_words(tmp_path):
    (path := tmp_path / "fr.dic").write_bytes("café/S\r\ntête/SM\r\n".encode("cp1252"))
    opened = ask("describe", file=str(path))
    assert opened["preview"] == ["café", "tête"]
    assert ask("describe", text=opened["text"], name="fr.dic")["preview"] == opened["preview"]
    assert str(tmp_path) not in json.dumps(opened)


def test_a_list_too_long_to_save_is_known_by_its_words():
    long, again, other = (
        ask("describe", text=line * 30_000) for line in ("cat\n", "CAT\r\n", "dog\n")
    )
    assert long["text"] == ""
    assert long["fingerprint"] == again["fingerprint"] != other["fingerprint"]


def test_the_explanation_offers_lives_that_are_enough():
    told = ask("explain", setup=SETUP, guessed="z")
    assert (told["winnable"], told["enough_lives"]) == (False, 3)
    assert told["trick"].startswith("No word had been picked.")
    assert not ask("explain", setup=SETUP | {"host": "honest"}, guessed="z")["dodged"]


def test_a_list_of_several_languages_has_one_set_of_keys_with_every_letter():
    listed = ["niño", "środa", "straße", "лисички", "việt"]
    setup = SETUP | {"text": "\n".join(listed)}
    first, *others = (ask("start", setup=setup | {"length": len(w)})["keys"] for w in listed)
    assert all(keys == first for keys in others)
    assert {key for key, _ in first} >= set("".join(listed) + ascii_lowercase + "я")


def test_games_go_through_a_weeks_list_before_a_word_comes_again():
    week = ["cat", "bird", "frog", "horse", "giraffe"]
    setup = SETUP | {"text": "\n".join(week), "length": 5, "shown": []}
    for _ in range(10):
        shown = ask("reveal", setup=setup, guessed="z", sitting=setup["shown"])["shown"]
        setup |= {"shown": shown, "length": ask("length_after", setup=setup, sitting=shown)}
    assert sorted(shown[:5]) == sorted(week)
    assert {len(word) for word in shown[5:]} == {3, 4, 5, 7}


def test_with_one_word_of_its_length_no_trick_is_claimed():
    told = ask("explain", setup=SETUP | {"text": "cat\nbird"}, guessed="z")
    assert not told["dodged"]
    assert "picked its word before" in told["trick"]


def test_a_table_is_described_once_its_column_is_chosen():
    text = "Mot;Traduction\nChat;Cat\nLoup;Wolf"
    asked = ask("describe", text=text)
    assert "count" not in asked
    assert [each["value"] for each in asked["columns"]] == ["Mot", "1", "Traduction", "2", "all"]
    assert ask("describe", text=text, column="Mot")["preview"] == ["chat", "loup"]


@pytest.mark.parametrize(
    ("word", "encoding", "seen"), [("café", "mac-roman", "Ž"), ("środa", "cp1250", "œ")]
)
def test_a_list_that_is_not_utf_8_comes_with_its_doubtful_letters(tmp_path, word, encoding, seen):
    (path := tmp_path / "list.csv").write_bytes(word.encode(encoding))
    warning = ask("describe", file=str(path))["encoding_warning"]
    assert f"letters: {seen}." in warning
    assert "CSV UTF-8" in warning
