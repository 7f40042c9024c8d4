"""The choice of a table's column, wherever a word list is named."""

import json

import pytest

from outfox import InputError, hangman
from outfox.exercises.assignment import deriving
from tests.commands import outfox

FRENCH = ["chat", "loup", "ours", "veau"]
TABLE = "Mot;Traduction\nchat;cat\nloup;wolf\nours;bear\nveau;calf\n"
ASSIGNMENT = 'exercise = "hangman"\nwords = "fr.csv"\n'


@pytest.fixture(autouse=True)
def table(folder):
    (folder / "fr.csv").write_text(TABLE)


def words_of(folder, text, name="week.toml"):
    (folder / name).write_text(text)
    return deriving.load(folder / name).settings["words"].split()


@pytest.mark.parametrize("command", ["play", "solve"])
def test_the_command_line_stops_and_names_the_option(command):
    stopped = outfox("hangman", command, "--words=fr.csv", "--length=4")
    assert stopped.returncode == 2
    assert '1 ("Mot") and 2 ("Traduction"). Choose with --column NAME' in stopped.stderr


def test_the_command_line_and_a_program_take_the_column():
    options = "--words=fr.csv", "--length=4", "--column"
    assert json.loads(outfox("hangman", "solve", *options, "2", "--json").stdout)["words"] == 3
    played = outfox("hangman", "play", *options, "Mot", "--show-count", stdin="quit\n")
    assert "4 words still possible" in played.stdout
    assert list(hangman.load_words("fr.csv", column="Mot")) == FRENCH
    with pytest.raises(InputError, match="no columns"):
        hangman.load_words(column=1)


@pytest.mark.parametrize("column", ['"Mot"', "1"])
def test_an_assignment_hands_out_its_column(folder, column):
    assert words_of(folder, f"{ASSIGNMENT}column = {column}") == FRENCH
    for name, text in deriving.load(folder / "week.toml").assignment_files.items():
        (folder / name).write_text(text)
    assert deriving.load(folder / "assignment.toml").settings["words"].split() == FRENCH


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ASSIGNMENT, 'line 2: .*fr.csv: Several columns.*column = "NAME"'),
        (ASSIGNMENT + 'column = "Wort"', "line 3: .*No column has the heading"),
        (ASSIGNMENT + "column = true", "line 3: This is the wrong kind"),
        (ASSIGNMENT + "[points]\ncolumn = 1", "line 4: Move this line up"),
        ('exercise = "hangman"\ncolumn = 1', "line 2: This needs a table"),
    ],
)
def test_an_assignment_without_a_fit_column_says_what_to_write(folder, text, cause):
    with pytest.raises(InputError, match=cause):
        words_of(folder, text)


def test_a_folder_that_the_release_handed_out_keeps_its_words(folder):
    (folder / "assignment-words.txt").write_text(TABLE.replace("Mot", "Word"))
    (folder / "words.txt").write_text("\n".join(FRENCH))
    handed_out = 'format = 1\nexercise = "hangman"\nwords = "assignment-words.txt"\n'
    assert words_of(folder, handed_out, "assignment.toml") == FRENCH
