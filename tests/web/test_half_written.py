"""Work that is on its way is told what is right so far, and what comes next."""

import re

import pytest

from outfox.exercises import catalogue, handout, judging
from outfox.runner.connection import InProcess
from tests.exercises.support import HERE, work
from tests.web.test_bridge import ask

HOUSE = (HERE / "house_cases" / "right.py.txt").read_text(encoding="utf-8")
GREET = "    print('Hello,', input('Name? '))"
BOARD = "    return ''.join(each if each in guessed else '_' for each in word)"
WORD = """    length = int(input("How many letters? "))
    left = [word for word in words if len(word) == length]
    word = random.choice(left)
"""
FAMILY = """    families = {}
    for word in words:
        families.setdefault(board_for(word, guessed), []).append(word)
    return max(families.values(), key=len)"""
EVIL_LOOP = """    lives, guessed, every = int(input("Lives? ")), [], left
    while lives and "_" in board_for(left[0], guessed):
        print(board_for(left[0], guessed), "lives", lives)
        letter = input("Guess: ")
        if len(letter) == 1 and letter.isalpha() and letter not in guessed:
            guessed.append(letter)
            left = largest_family({words}, guessed)
            lives -= letter not in left[0]
    print("You win" if lives else "You lose", left[0])
"""


def begun(exercise, *bodies):
    """The starter, with these in place of its first few `pass` lines."""
    source = handout.starter(catalogue.built_in(exercise))
    for body in bodies:
        source = source.replace("    pass", body, 1)
    return source


def check(exercise, source):
    return ask("exercises.check", exercise=exercise, source=source)


@pytest.mark.parametrize("exercise", ["warm-up", "house", "robot", "hangman", "hangman-game"])
def test_a_starter_has_no_failure_and_is_told_where_to_begin(exercise):
    result = check(exercise, begun(exercise))
    assert (result["score"], result["first"], result["right_so_far"]) == (0, None, "")
    assert "in place of its pass" in result["hint"]


@pytest.mark.parametrize(
    ("exercise", "body", "right", "next_function"),
    [
        ("warm-up", GREET, "greet", "there_and_back"),
        ("house", "    return house[row][col] != '*'", "check_north", "check_east"),
    ],
)
def test_one_right_function_leads_to_the_next(exercise, body, right, next_function):
    source = begun(exercise, body)
    result = check(exercise, source)
    assert right in result["right_so_far"]
    assert next_function in result["hint"]
    above = source.split("\n")[: result["hint_line"]]
    assert above[-1] == "    pass"
    assert above[-3].startswith(f"def {next_function}(")


def test_a_run_that_calls_nothing_says_so():
    def remark(source):
        asked = {"exercise": "warm-up", "source": source, "started": 0, "typed": []}
        return ask("exercises.run", **asked)["remark"]

    assert "no line calls greet" in remark(begun("warm-up", GREET))
    assert remark(begun("warm-up", GREET) + "greet()\n") == remark(begun("warm-up")) == ""


def game(main, *bodies):
    return begun("hangman-game", *bodies).replace("    # Your game", f"{main}    # Your game")


@pytest.mark.parametrize(("main", "step"), [("", "step 2"), (WORD, "step 3")])
def test_the_hangman_game_is_led_from_step_to_step(main, step):
    result = check("hangman-game", game(main, BOARD))
    assert (result["score"], result["first"]) == (0, None)
    assert "board_for works" in result["right_so_far"]
    assert step in result["hint"]


def test_a_wrong_board_is_not_called_right():
    result = check("hangman-game", game(WORD, BOARD.replace(" in guessed", " not in guessed")))
    assert (result["first"], result["right_so_far"]) == ("board", "")
    assert "'_pp_e'" in result["checks"][1]["message"]


@pytest.mark.parametrize("length", "345678")
def test_the_starters_list_has_words_of_every_usual_length(length):
    asked = {"exercise": "hangman-game", "started": 0, "typed": [[length, 0]]}
    assert ask("exercises.run", source=game(WORD, BOARD), **asked)["failure"] is None


@pytest.mark.parametrize("words", ["words", "every"])
@pytest.mark.slow
def test_a_host_that_forgets_which_words_are_left_is_shown_the_guess(words):
    source = game(WORD + EVIL_LOOP.format(words=words), BOARD, "    ...", FAMILY)
    result = check("hangman-game", source)
    [failure] = next(each for each in result["checks"] if each["id"] == result["first"])["failures"]
    assert failure["cause"].startswith(f"After {failure['witness']['typed'][-1]}, ")
    assert "words that are left" in failure["advice"]


def part_one(source):
    """A whole house game, with the starter's stubs for part 2 and no word of keys or doors."""
    for name in ("is_door", "get_key", "can_unlock"):
        source = re.sub(rf"(def {name}\(.*\n)(?:    .*\n)+", r"\1    pass\n", source)
        source = re.sub(rf"(?<!def ){name}\(.*?\)", "False", source)
    return re.sub(r'print\("(You found a key|Sorry, the door|You unlocked).*', "pass", source)


def test_a_house_without_its_part_2_has_no_failure_and_is_led_on():
    result = check("house", part_one(HOUSE))
    assert (result["score"], result["first"]) == (15, None)
    assert "is_door" in result["hint"]


@pytest.mark.slow
def test_a_slip_in_part_1_is_found_while_part_2_is_not_written():
    loop = "    while found < total:\n"
    source = part_one(HOUSE).replace(loop, f"{loop}        found = 0\n")
    with work("house", source).unpacked() as program:
        _, suspects = judging.find(catalogue.built_in("house"), program, InProcess)
    assert [each.place.code.strip() for each in suspects] == ["found = 0"]
