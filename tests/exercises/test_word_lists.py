"""A word list that is accepted lets a student who follows the handout earn full marks."""

import re

import pytest

from outfox import InputError
from outfox.chance import Chance
from outfox.exercises import assignment, handout, judging
from outfox.exercises.hangman.word_lists import LONGEST_WORD
from outfox.exercises.student_files import StudentFiles
from tests.exercises.support import edited, model_answer, write_folder

EXERCISES = "hangman", "hangman-game"
HINDI = "काला माला ताला जाला नाला पानी रानी नानी"


def made_up(length):
    chance = Chance(length)
    return " ".join("".join(chance.choice("abcdefghij") for _ in range(length)) for _ in range(8))


def loaded(folder, name, words):
    files = {"a.toml": f'exercise = "{name}"\nwords = "w.txt"', "w.txt": words.replace(" ", "\n")}
    return assignment.load(write_folder(folder, files) / "a.toml")


def marked(exercise, text):
    files = StudentFiles(exercise.program_name, text, data=dict(exercise.data(exercise)))
    return judging.check_in_process(exercise, files, searches=False)


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize(
    "words",
    [
        "IŞIK ılık kedi kilo İnek sıra kapı için",
        "maße buße füße grüße spaß groß weiß",
        "ήλιος φίλος λόγος κήπος τόπος ύπνος",
        made_up(LONGEST_WORD),
        f"bill fill hill mill {made_up(600)}",
    ],
    ids=["Turkish", "German", "Greek", "longest", "too long"],
)
def test_model_answer_gets_full_marks(folder, name, words):
    exercise = loaded(folder, name, words)
    assert marked(exercise, exercise.model_answer()).score == exercise.points()


@pytest.mark.parametrize("name", EXERCISES)
def test_list_of_words_that_are_too_long_is_refused(folder, name):
    with pytest.raises(InputError, match=f"to {LONGEST_WORD} letters"):
        loaded(folder, name, made_up(600))


def test_advice_changes_for_signs_that_isalpha_refuses(folder):
    exercise = loaded(folder, "hangman-game", HINDI)
    (advice,) = set(re.findall(r"`(letter\.isalpha[^`]*)`", handout.handout(exercise)))
    signs = re.search("(?m)^SIGNS = .*\n", handout.starter(exercise))[0]
    follower = signs + edited(model_answer("hangman-game"), "letter.isalpha()", f"({advice})")
    assert marked(exercise, follower).score == marked(exercise, exercise.model_answer()).score
    assert "SIGNS" not in str(handout.files(loaded(folder, "hangman-game", "кот кит рот рак")))


def test_given_game_takes_a_sign_as_a_guess(folder, monkeypatch, capsys):
    exercise = loaded(folder, "hangman", "काला माला ताला जाला")
    write_folder(folder, exercise.data(exercise))
    game = {"__file__": str(folder / "hangman.py"), "__name__": "hangman"}
    exec(handout.starter(exercise) + exercise.model_answer(), game)
    guesses = iter("ालकमतज")
    monkeypatch.setattr("builtins.input", lambda prompt: next(guesses))
    game["main"]()
    assert "You win!" in capsys.readouterr().out
