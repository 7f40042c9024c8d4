import pytest

from outfox import InputError, hangman, limits
from outfox.hangman.words import lengths_there_are, parse_words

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
        '"été",chat;\n,chien\t\n'.encode(),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(folder, data):
    words = load(folder, data)
    assert (list(words), len(words), words.warnings) == (CLEAN, 3, ())


def test_a_list_read_as_windows_1252_gets_a_warning(folder):
    words = load(folder, "\n".join(CLEAN).encode("cp1252"))
    assert list(words) == CLEAN
    assert "Windows-1252" in words.warnings[0]


def test_entries_with_more_than_letters_are_skipped_and_counted():
    words = parse_words("My spelling list\ndon't\nice-cream\nb2b\ncat\n")
    assert list(words) == ["cat"]
    assert "Skipped 4 entries" in words.warnings[0]


@pytest.mark.parametrize(
    ("typed", "word"),
    [("Straße", "straße"), ("ΟΔΟΣ", "οδοσ"), ("οδος", "οδοσ"), ("İz", "iz"), ("हिंदी", "हिंदी")],
)
def test_a_letter_stays_one_letter_when_its_case_is_folded(typed, word):
    assert list(parse_words(typed)) == [word]


@pytest.mark.parametrize(("text", "cause"), [("", "no words"), ("1. cat\n2. dog", '"1. cat"')])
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
    assert list(parse_words(",".join(words * 2))) == words


def test_runs_of_lengths_are_named_by_their_ends():
    words = parse_words("\n".join("a" * length for length in (3, 4, 6, 7, 8, 9, 12)))
    assert lengths_there_are(words) == "3, 4, 6 to 9 and 12"
