"""The warm-up. After a change to its folder, `outfox check` that folder to draw its cases."""

import shutil

import pytest

from outfox.exercises import catalogue, judging
from outfox.exercises.authored import loading
from tests.exercises.support import check, model_answer, mutant, right_answers, starter

ANSWERS = right_answers("warm_up") | {"model": model_answer("warm-up")}


@pytest.mark.parametrize("name", ANSWERS)
def test_a_right_answer_in_any_style_earns_everything(name):
    result = check("warm-up", ANSWERS[name])
    assert result.total == "20 of 20 points.", [each.message for each in result.checks]


def test_its_cases_are_those_of_its_folder_as_it_is_now():
    warm_up = catalogue.built_in("warm-up")
    assert loading.from_folder(warm_up.material.folder, None).settings == warm_up.settings


def test_it_opens_with_windows_line_ends_and_a_stray_file(tmp_path):
    warm_up = catalogue.built_in("warm-up")
    copy = shutil.copytree(warm_up.material.folder, tmp_path / "material")
    for path in filter(lambda each: each.is_file(), copy.iterdir()):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert loading.built_in(copy).settings == warm_up.settings
    shutil.copy(copy / "fruit.txt", copy / "fruit - Copy.txt")
    assert loading.built_in(copy).points() == 20


def test_the_starter_has_everything_to_do():
    assert all(each.is_to_do for each in check("warm-up", starter("warm-up")).checks[1:])


def test_a_game_with_one_of_its_names_is_not_taken_for_it():
    game = catalogue.built_in("hangman-game")
    assert judging.other_exercise(game, "def read_words():\n    return []") is None
    assert judging.other_exercise(game, ANSWERS["model"]).id == "warm-up"


@pytest.mark.parametrize(
    ("old", "new", "failing", "said"),
    [
        ('"Hello,", name', '"Hello, name"', "greet", 'it shows "Ada"'),
        ('"Hello,", name', '"Hello, Ada"', "greet_again", "Grace Hopper"),
        ("int(input(", "(input(", "there_and_back", "1717"),
        ('["n", "e", "s", "w"]', '"nesw"', "ask_direction", "it returns ''"),
        ('or w: ").lower()', 'or w: ")', "ask_direction_capital", "asks again"),
        ("while direction", "if direction", "ask_direction", "it returns 'w'"),
        ("return direction", "print(direction)", "ask_direction", "prints its answer"),
        ('elif command == "w"', "else", "pace_nonsense", "it returns -4"),
        ('command == "q"', 'command == "quit"', "pace", "asks again"),
        ('row[place] = " "', 'row[place] == " "', "pick_up", "it leaves ['t'] as it is"),
        ("return True", 'return "True"', "pick_up", "without quotes"),
        ("house[row][col]", "house[col][row]", "drop_key", "drop_key([[' ', ' ']], 0, 1)"),
        ("[place for", "[word.index(letter) for", "places_of", "it returns [0, 0]"),
        (
            "word in words if",
            "word in [words.pop(0) for _ in words[:]] if",
            "words_of_length",
            "changes",
        ),
        ("line.strip() for", "line for", "read_words", "end of a line"),
        ('rstrip("\\n")', "strip()", "read_house", "cottage.txt"),
    ],
)
def test_a_beginners_mistake_is_shown(old, new, failing, said):
    failures = check("warm-up", mutant("warm-up", old, new)).failures
    assert failures[0].id == failing and said in failures[0].message
