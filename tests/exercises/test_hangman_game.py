import re
from dataclasses import replace

import pytest

from outfox.errors import InputError
from outfox.exercises import catalogue, handout, judging
from outfox.exercises.hangman_game import large_list, screens
from outfox.exercises.hangman_game.judges import challenges
from outfox.exercises.hangman_game.probe import job
from tests.exercises.support import check_in_child, edited, named, right_answers, starter, work

GAME = catalogue.built_in("hangman-game")
MODEL = GAME.model_answer()
ANSWERS = right_answers("hangman_game")
# The long list takes most of a check's time, so only the tests that are about it play it.
QUICK = replace(GAME, left_out=frozenset({"large_list", "how_fast"}))
PART_ONE = replace(GAME, left_out=frozenset(c.id for c in GAME.criteria if c.part == 2))

NO_INT = """read_words("words.txt")
    size = input("How many letters? ")
    words = [word for word in words if len(word) == size]"""
NEW_BOARD = "board = board_for(words[0], guessed)\n"
FAMILY = "        words = largest_family(words, guessed)\n"
CHOICE = "max(families.values(), key=len)"
READ = "file.read().split()"
LOSE = 'print("You lose. The word was", words[0])'
BOARD = '        print(" ".join(board), "  lives:", lives)\n'
HONEST = ("    guessed = []\n", "    guessed, words = [], [__import__('random').choice(words)]\n")
FIRST_PLACE = (
    "if letter in guessed:\n            board",
    "if letter in set(guessed) - set(board):\n            board",
)
SHORT = """size, lives = 5, 7
word, guessed = next(w for w in open("words.txt").read().split() if len(w) == size), ""
while len(set(guessed) - set(word)) < lives and set(word) - set(guessed):
    letter = input("".join(c if c in guessed else "_" for c in word) + " Letter: ")
    if len(letter) != 1 or not letter.isalpha():
        continue
    guessed += letter
print(word)
"""

# Each slip: the checks that it fails, a piece of what is said, and the old and new text.
SLIPS = {
    "no first board": ("board", "first guess", BOARD, f"        if guessed:\n    {BOARD}"),
    "other blanks": ("board", '"?"', '+= "_"', '+= "?"', '"_" in', '"?" in'),
    "main is not called": ("board", "never calls", "    main()\n", "    pass\n"),
    "line ends kept": ("word_file", "end of its line", READ, "file.readlines()"),
    "own words": ("word_file", "from a file", 'read_words("words.txt")', '["cat", "dog", "hen"]'),
    "length is one out": ("word_file", "Asked for", "== length", "== length + 1"),
    "first place only": ("hits", "not all are shown", *FIRST_PLACE),
    "a life too many": ("lives", "ends after 6 misses", "while lives > 0", "while lives >= 0"),
    "hits cost too": ("lives", "With hits", "if letter not in board:", "if True:"),
    "repeats cost": ("repeats", "repeated letter", "elif letter in guessed", "elif False"),
    "digits cost": ("nonsense", '"7"', " or not letter.isalpha()", ""),
    "neighbours cost": (
        "nonsense", '"ab"', "len(letter) != 1 or not letter.isalpha()",
        "letter not in 'abcdefghijklmnopqrstuvwxyz'",
    ),
    "error is hidden": (
        "loss", 'print("You lose." + words)', LOSE, 'print("You lose." + words)',
        "    main()\n", "    try:\n        main()\n    except Exception:\n        pass\n",
    ),
    "never won": ("win", "asks for another", ' and "_" in board', ""),
    "word not shown": ("loss", "not shown", LOSE, 'print("You lose.")'),
    "error on losing": ("loss", "line", LOSE, 'print("You lose." + words)'),
    "old word shown": (
        "loss", "does not fit", "    guessed = []\n", "    guessed, first = [], words[0]\n",
        LOSE, 'print("You lose.", first)',
    ),
    "honest": ("dodges", "honest", *HONEST),
    "smallest family": ("evil", "could keep", "max(", "min("),
    "one word once it is hit": (
        "evil", "could keep", CHOICE, f"{CHOICE}[: 1 + 99 * (len(guessed) < 2)]",
    ),
    "beats only the family before it": (
        "evil", "could keep", f"return {CHOICE}",
        "all_of = list(families.values())\n"
        "    larger = [b for a, b in zip(all_of, all_of[1:]) if len(b) > len(a)]\n"
        "    return (all_of[:1] + larger)[-1]",
    ),
    "prints the count": ("secret", "how many", FAMILY, f"{FAMILY}        print(len(words))\n"),
    "prints the words": ("secret", "prints the word", FAMILY, f"{FAMILY}        print(words)\n"),
    "ends with all words": ("secret", "At the end", LOSE, 'print("You lose.", words)'),
    "prints the boards": ("secret", "boards", CHOICE, f"print(*families, sep=';') or {CHOICE}"),
}  # fmt: skip


def check(text, exercise=QUICK, **data):
    files = work("hangman-game", text)._replace(data={f"{n}.txt": t for n, t in data.items()})
    return judging.check_in_process(exercise, files, searches=False)


def failed(result):
    return " ".join(each.id for each in result.failures)


def test_model_answer_gets_full_marks_and_both_measures():
    result = check_in_child("hangman-game", MODEL)
    assert (result.score, result.max_score) == (20, 20)
    misses, steps = result.measures
    yours, least, most, ours = map(int, re.findall(r"\d+", result.checks[-2].message)[2:])
    assert least <= yours == misses.value <= most < ours
    assert steps.value == challenges.GREEDY_STEPS


def test_our_fast_answer_takes_the_steps_that_the_report_says():
    result = check((GAME.material / "fast.py.txt").read_text(encoding="utf-8"), GAME)
    assert result.score == 20
    assert result.measures[1].value == challenges.OUR_STEPS < challenges.GREEDY_STEPS / 10


def test_untouched_starter_scores_nothing():
    result = check(starter("hangman-game"))
    assert result.score == 0
    assert "Next is step 1" in result.failures[0].message


@pytest.mark.parametrize("style", ANSWERS)
def test_right_answer_in_another_style_loses_no_mark(style):
    result = check(ANSWERS[style])
    assert (failed(result), result.score) == ("", result.max_score)
    assert ("Say who has won" in named(result, "full board").remark) == (style == "random_length")


@pytest.mark.parametrize(
    "prompt", ["Would you like which letter? ", "A letter, or restart? ", "Type, and press Enter: "]
)
def test_prompt_for_a_letter_may_sound_like_another_question(prompt):
    empty_line_costs = "len(letter) != 1 or not letter.isalpha()", "letter and not letter.isalpha()"
    program = edited(MODEL, "Guess a letter: ", prompt, *empty_line_costs)
    assert failed(check(program, PART_ONE)) == "nonsense"


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.slow
def test_slip_fails_only_its_own_check_and_fits_a_screen(slip):
    checks, said, *changes = SLIPS[slip]
    result = check(edited(MODEL, *changes))
    assert failed(result) == checks
    assert said in result.failures[0].message
    assert len(result.failures[0].text(76).split("\n")) <= 18
    if not {"dodges", "evil"} & set(checks.split()):
        assert result.score >= result.max_score - 2


@pytest.mark.parametrize(
    "ending",
    [
        'print("It was", words[0], "- maybe you win next time. You won\'t!")',
        'print("Hanged! It was", "-".join(words[0].upper()))',
        'exit("You lose. The word was " + words[0])',
    ],
)
def test_loss_may_be_told_in_any_way(ending):
    assert failed(check(edited(MODEL, LOSE, ending), PART_ONE)) == ""


@pytest.mark.parametrize(
    ("checks", "cause", "changes"),
    [
        ("runs", "int(input(", ('ask_for_words(read_words("words.txt"))', NO_INT)),
        ("dodges", "throws it away", ("words = largest_family", "largest_family")),
        (
            "hits",
            "worked out once",
            (f"        {NEW_BOARD}", "", "not in board", "not in words[0]"),
        ),
    ],
)
def test_quiet_mistake_is_named_and_costs_no_rule_that_is_kept(checks, cause, changes):
    result = check(edited(MODEL, *changes))
    assert failed(result) == checks
    assert cause in result.failures[0].failure.cause


@pytest.mark.parametrize("otherwise", ["len(f)", "ord(f[0][0])"])
@pytest.mark.slow
def test_host_that_says_no_whenever_it_can_forces_enough_misses(otherwise):
    choice = f"max(families.values(), key=lambda f: (guessed[-1] not in f[0], {otherwise}))"
    many_lives = 'ask_number("How many lives? ")', "12"
    assert failed(check(edited(MODEL, CHOICE, choice, *many_lives))) == ""


@pytest.mark.slow
def test_greedy_host_that_forgets_its_misses_pays_only_for_the_lie():
    forgets = "        kept = largest_family(words, guessed)\n"
    forgets += "        words = kept if letter in kept[0] else words\n"
    result = check(
        edited(
            MODEL,
            FAMILY,
            forgets,
            f"    {NEW_BOARD}        if",
            f"    {NEW_BOARD.replace('words', 'kept')}        if",
        )
    )
    assert "truthful" in failed(result)
    assert (named(result, "forces as many").status, result.measures) == ("passed", ())


def test_honest_host_earns_part_one_and_no_place_in_the_ranking():
    result = check(edited(MODEL, *HONEST))
    assert (result.score, result.measures) == (10, ())


def test_game_that_heeds_no_letter_earns_only_the_board():
    assert check("while True:\n    input('_ _ _ _ _ Guess a letter: ')").score == 1


def test_host_that_lies_is_shown_the_lie_and_not_ranked():
    result = check(
        edited(
            MODEL,
            FAMILY,
            "        words = [largest_family(all_of, guessed[-1])[0]]\n",
            "    guessed = []\n",
            "    guessed, all_of = [], words\n",
        )
    )
    assert "truthful" in failed(result)
    assert result.measures == ()


def test_lie_is_shown_at_the_turn_at_which_a_letter_moves():
    anew = FAMILY, "        words = largest_family(all_of, guessed)\n"
    kept = "    guessed = []\n", "    guessed, all_of = [], words\n"
    failure = named(check(edited(MODEL, *anew, *kept), PART_ONE), "never lies").failure
    *_, before, _ = re.findall(r"(?m)^(.*)   lives", failure.witness.transcript)
    for due in failure.expected.split(" or "):
        assert screens.continues(due, before.replace(" ", ""))


def test_search_of_a_long_list_for_each_word_is_stopped_by_the_count(monkeypatch):
    monkeypatch.setattr(job, "STEPS_FOR_THE_LARGE_LIST", 300_000)
    reading = "words = []\n        for word in file.read().split():\n"
    reading += "            if word not in words: words.append(word)\n        return words"
    result = check(edited(MODEL, f"return {READ}", reading), GAME)
    assert (failed(result), result.timed_out) == ("large_list", False)
    assert result.failures[0].failure.place.code == "if word not in words: words.append(word)"


@pytest.mark.slow
def test_loops_in_a_second_file_are_counted_too(monkeypatch):
    monkeypatch.setattr(job, "STEPS_FOR_THE_LARGE_LIST", 500_000)
    slow = "def tidy(words):\n    return [w for w in words if [v for v in words if v == w]]\n"
    program = "from lists import tidy\n" + edited(MODEL, "return words\n", "return tidy(words)\n")
    result = judging.check_in_process(GAME, work("hangman-game", program, lists=slow), False)
    assert (failed(result), result.timed_out) == ("large_list", False)


def test_host_that_shirks_on_the_long_list_gets_no_figure_for_work():
    result = check(edited(MODEL, "            return words", "            return words[:99]"), GAME)
    assert [measure.name for measure in result.measures] == ["Misses forced"]


def test_own_files_keep_their_capitals_and_their_pictures():
    shouting = edited(
        MODEL,
        ".lower()",
        ".upper()",
        "    guessed = []\n",
        "    guessed = []\n    assert '+--+' in open('gallows.txt').read()\n",
    )
    result = check(shouting, words="CAT\nDOG\n", gallows="+--+\n|  O\n")
    assert result.score == result.max_score


@pytest.mark.parametrize(("name", "checks"), [("scrabble.txt", ""), ("words.txt", "hits lives")])
@pytest.mark.slow
def test_list_that_we_have_not_seen_may_be_in_capitals_unless_it_is_the_handouts(name, checks):
    result = check(edited(MODEL, ".lower()", ".upper()", "words.txt", name), PART_ONE)
    assert (failed(result), result.score == result.max_score) == (checks, not checks)


@pytest.mark.slow
def test_words_may_be_read_at_the_first_guess():
    late = """words, guessed, board, lives = None, "", "_____", 7
while lives and "_" in board:
    letter = input(f"{board} Letter: ")
    if len(letter) == 1 and letter.isalpha() and letter not in guessed:
        guessed, families = guessed + letter, {}
        for word in words or [w for w in open("words.txt").read().split() if len(w) == 5]:
            families.setdefault("".join(c if c in guessed else "_" for c in word), []).append(word)
        board, words = max(families.items(), key=lambda family: len(family[1]))
        lives -= letter not in board
print("It was", words[0])
"""
    result = check(late)
    assert (failed(result), result.score) == ("", result.max_score)


@pytest.mark.slow
def test_error_that_only_a_list_of_one_word_brings_costs_nothing():
    counted = "    guessed = []\n", "    guessed, others = [], len(set(words)) - 1\n"
    result = check(edited(MODEL, *counted, LOSE, f"1 / others; {LOSE}"), PART_ONE)
    assert (failed(result), result.score) == ("", result.max_score)


def test_game_that_needs_an_argument_is_undecided_and_shown_its_error():
    program = "import sys\n" + edited(MODEL, '"words.txt"', "sys.argv[9]")
    first = check(program).checks[0]
    assert first.status == "undecided"
    assert "sys.argv[9]" in first.failure.place.code


@pytest.mark.parametrize(
    ("before", "status"), [(FAMILY, "undecided"), (f"        return {READ}", "failed")]
)
@pytest.mark.slow
def test_stop_by_the_clock_is_a_failure_only_before_the_first_question(before, status):
    program = edited(MODEL, before, f"        9**9**9**9\n{before}")
    result = check_in_child("hangman-game", program, run_timeout=3)
    assert (result.checks[0].status, result.timed_out) == (status, True)


def test_teachers_list_in_another_alphabet_is_handed_out_and_played(tmp_path):
    words = [
        "кот",
        "кит",
        "рот",
        "рак",
        "мак",
        "лак",
        "бак",
        "дом",
        "сом",
        "ком",
        "лес",
        "мир",
        "пир",
        "тир",
        "зима",
        "лето",
        "школа",
    ]
    (path := tmp_path / "list.txt").write_text("\n".join(words), encoding="utf-8")
    exercise = GAME.with_own["words"].apply(QUICK, path)
    assert sorted(exercise.data(exercise)["words.txt"].split()) == sorted(words)
    russian_only = edited(MODEL, "not letter.isalpha()", 'not "а" <= letter <= "я"')
    assert failed(check(russian_only, exercise)) == ""
    assert failed(check(edited(russian_only, *HONEST), exercise)) == "dodges"


@pytest.mark.parametrize(
    ("words", "alphabet"),
    [("bill fill hill mill", "az"), ("кот кит рот рак", "ая"), ("φως πως των τον", "αω")],
)
def test_game_can_be_lost_on_a_teachers_list_with_few_letters(tmp_path, words, alphabet):
    (path := tmp_path / "list.txt").write_text(words.replace(" ", "\n"), encoding="utf-8")
    strict = edited(MODEL, "letter.isalpha()", '"{}" <= letter <= "{}"'.format(*alphabet))
    assert failed(check(strict, GAME.with_own["words"].apply(QUICK, path))) == ""


@pytest.mark.parametrize(
    "changes",
    [
        ("size, lives = 5, 7", "size, lives = 5, min(int(input('How many lives (1-6)? ')), 6)"),
        ("size, lives = 5, 7", "size, lives = map(int, input('Length and lives: ').split())"),
        ("    guessed += letter", "    guessed += letter * (input('Are you sure? y/n') == 'y')"),
        ("    guessed += letter", "    guessed += letter; input('[Enter]')"),
        ("    guessed += letter", "    guessed += letter; input('On to the next guess')"),
    ],
)
def test_other_questions_cost_nothing(changes):
    assert failed(check(edited(SHORT, *changes), PART_ONE)) == ""


def test_question_after_the_word_is_shown_is_not_for_a_letter():
    assert failed(check(SHORT + "\nprint(input('Guess another? '))", PART_ONE)) == ""


@pytest.mark.parametrize("words", ["cat\nfish\nhorse\n", "a\ni\no\nu\n"])
def test_teachers_list_with_no_choice_is_refused(tmp_path, words):
    (path := tmp_path / "list.txt").write_text(words)
    with pytest.raises(InputError, match="4 words of one length"):
        GAME.with_own["words"].apply(GAME, path)


def test_three_lists_are_handed_out():
    files = GAME.data(GAME)
    tiny, medium, whole = (set(files[f"words{n}.txt"].split()) for n in ("-tiny", "-medium", ""))
    assert tiny | medium < whole
    assert 6 <= len(tiny) <= 12 < 500 < len(medium) < 2_000


def test_handout_asks_only_for_what_is_marked():
    assert "100,000" in handout.handout(GAME)
    assert "100,000" not in handout.handout(QUICK)


def test_grouping_steps_print_what_the_handout_says(capsys):
    steps = re.findall(r"(?m)(?:^    .*\n)*^    print\(.*# (.*)\n", text := handout.handout(GAME))
    blocks = [each[0] for each in re.finditer(r"(?m)(?:^    .*\n)*^    print\(.*# .*\n", text)]
    for block in blocks:
        exec(f"if True:\n{block}", {})
    assert capsys.readouterr().out.splitlines() == steps != []


def test_long_list_has_100_000_different_words():
    assert len(set(large_list.as_text("esiarntolcdupmghbyfvkwzxqj", 5).split())) == 100_000


@pytest.mark.parametrize(
    "screen",
    [
        "_a__e",
        "Good guess: _ a_ _ e",
        "['_', 'A', '_', '_', 'E']",
        "-----\nSo far: -a--e (3 left)\n-----",
        "*****\n* Word: *a**e\n*****",
        " _____\n |   O\n__ a __ __ e",
        "Here is a _ a _ _ e, and you have tried a e",
        "a____\n____e\n_a__e",
    ],
)
def test_board_is_found_among_sentences_and_pictures(screen):
    [style] = {
        seen.style for seen in screens.showing("a", "", screen, "e") if seen.board == "_a__e"
    }
    assert screens.board_in(screen, 5, "ae", style).board == "_a__e"


@pytest.mark.parametrize("screen", ["--------", "_ _ _ _ _ _", "+---+", "a well-made game"])
def test_other_strokes_are_no_board(screen):
    assert not any(screens.board_in(screen, 5, "ae", screens.Style(blank)) for blank in "_-")
