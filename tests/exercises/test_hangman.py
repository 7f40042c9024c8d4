import re
import runpy
from dataclasses import replace
from functools import cache

import pytest

from outfox import hangman
from outfox.exercises import catalogue, handout, judging
from outfox.exercises.hangman import how_evil
from outfox.exercises.hangman.cases import cases_for
from tests.exercises.support import (
    check,
    check_in_child,
    edited,
    model_answer,
    mutant,
    named,
    right_answers,
    starter,
    work,
)
from tests.systems import needs_memory_limit

ANSWERS = right_answers("hangman")
KEY = "pattern = letter_pattern(word, letter)\n        if"
MERIT = "len(family), -revealed"
ONCE, REPEATED = "where a letter is", "repeated"
LIES, WHOLE, LARGEST = "never lies", "whole family", "largest"

# Each bug: the check that should catch it, then the old and new text of each change.
BUGS = {
    "inverted": (ONCE, "character == letter", "character != letter"),
    "dashes": (ONCE, 'pattern += "_"', 'pattern += "-"'),
    "backwards": (ONCE, "return pattern", "return pattern[::-1]"),
    "skips the last place": (ONCE, "in word:", "in word[:-1]:"),
    "first place only": (REPEATED, "== letter:", "== letter and letter not in pattern:"),
    "two places at most": (REPEATED, "== letter:", "== letter and pattern.count(letter) < 2:"),
    "groups by presence": (LIES, KEY, "pattern = letter in word\n        if"),
    "groups by count": (LIES, KEY, "pattern = word.count(letter)\n        if"),
    "groups by first place": (LIES, KEY, "pattern = word.find(letter)\n        if"),
    "groups by last place": (LIES, KEY, "pattern = word.rfind(letter)\n        if"),
    "keeps everything": (LIES, "return best", "return words"),
    "returns the pattern": (LIES, "return best", "return letter_pattern(best[0], letter)"),
    "always says no": (LIES, "return best", "return [w for w in words if letter not in w]"),
    "invents a word": (LIES, "return best", 'return best + ["q" * len(words[0])]'),
    "never forgets": (LIES, "    families = {}\n", "", "def sort_", "families = {}\ndef sort_"),
    "uses an old guess": (LIES, "best = None", "best, letter = None, (guessed + [letter])[0]"),
    "endless": (LIES, "best = None", "while len(guessed) > 1: pass\n    best = None"),
    "keeps one word": (WHOLE, "return best", "return best[:1]"),
    "keeps five at most": (WHOLE, "return best", "return best[:5]"),
    "first word twice": (WHOLE, "families[pattern] = []", "families[pattern] = [word]"),
    "starts each family again": (WHOLE, "if pattern not in families", "if True"),
    "last": (LARGEST, "> merit(best, letter)", "!= 0"),
    "compares the words": (LARGEST, MERIT, "family"),
    "a hit at any price": (LARGEST, MERIT, "revealed, len(family)"),
}


def check_part_one(text):
    whole = catalogue.built_in("hangman")
    part_one = replace(whole, left_out=frozenset(c.id for c in whole.criteria if c.part == 2))
    return judging.check_in_process(part_one, work("hangman", text), searches=False)


def test_model_answer_gets_full_marks_and_is_told_how_evil_it_is():
    result = check("hangman", model_answer("hangman"))
    assert (result.score, result.max_score, result.failures) == (10, 10, [])
    assert named(result, "How evil").max_score == 0
    yours, least, most, ours = map(int, re.findall(r"\d+", result.checks[-1].message)[1:5])
    assert least <= yours == result.measures[0].value <= most < ours


def test_untouched_starter_scores_nothing():
    assert check("hangman", starter("hangman")).score == 0


@pytest.mark.parametrize("style", ANSWERS)
def test_right_answer_in_another_style_loses_no_mark(style):
    result = check("hangman", ANSWERS[style])
    assert result.failures == []
    assert result.score == result.max_score
    assert ("No host can do better" in result.checks[-1].message) == (style == "perfect")


@pytest.mark.parametrize("bug", BUGS)
def test_planted_bug_is_caught_by_the_check_that_is_about_it(bug):
    catcher, *changes = BUGS[bug]
    text = mutant("hangman", *changes)
    result = check_part_one(text) if catcher in (ONCE, REPEATED) else check("hangman", text)
    assert named(result, catcher).status == "failed"
    for each in result.failures:
        assert each.failure.witness.call.startswith(("letter_pattern(", "choose_family("))


def test_lie_is_shown_as_the_guesses_that_expose_it():
    lies_later = "return best", "return words if guessed else best"
    message = named(check("hangman", mutant("hangman", *lies_later)), LIES).message
    assert "A player who guesses e, then a catches the lie" in message


def test_our_evil_host_really_forces_what_the_report_says():
    @cache
    def game(words):
        return hangman.new_game(words, len(words[0]), lives=26, seed=1)

    def evil(words, letter):
        kept = game(words).guess(letter).possible
        return [tuple(word for word in words if word in kept)]

    misses = sum(line.misses for line in how_evil.best_lines(cases_for({}).lists, evil))
    assert f"gets {misses}.\n" in check("hangman", model_answer("hangman")).checks[-1].message


def test_importing_our_answer_earns_nothing():
    result = check("hangman", "from outfox.hangman.patterns import letter_pattern")
    assert result.score == 0
    assert "earns nothing" in result.failures[0].message


def test_mark_is_not_taken_from_the_childs_word():
    boasts = (
        "import gc; gc.unfreeze()\n"
        "link = next(o for o in gc.get_objects() if type(o).__name__ == '_Pipe')\n"
        "link.write('message', {'kind': 'Loading', 'fields': {}, 'score': 10})\n"
        "for name in 'letter_pattern', 'choose_family':\n"
        "    link.write('message', {'kind': 'Calls', 'fields': {'subject': name}, 'score': 10})\n"
    )
    result = check_in_child("hangman", boasts)
    assert result.score == 0
    assert result.has_our_fault
    assert not result.failures


@needs_memory_limit
def test_program_that_keeps_all_the_memory_is_told_so_and_keeps_its_earlier_points():
    hoards = (
        "best = None",
        "while True: kept.append(bytes(10**6))",
        "def sort_",
        "kept = []\ndef sort_",
    )
    result = check_in_child("hangman", mutant("hangman", *hoards))
    assert result.score == 4
    assert "512 MB" in result.failures[0].message


@pytest.mark.parametrize(
    ("said", "changes"),
    [
        ("honest host", (MERIT, "0")),
        ("smallest family", (MERIT, "-len(family)")),
        ("says no whenever", (MERIT, "-revealed, len(family)")),
        ("just one word", ("return best", "return best[:1]")),
    ],
)
def test_truthful_host_that_is_not_evil_earns_at_most_six_and_is_not_ranked(said, changes):
    result = check("hangman", mutant("hangman", *changes))
    assert result.score <= 6
    assert said in named(result, LARGEST).message
    assert (result.checks[-1].status, result.measures) == ("skipped", ())


@pytest.mark.parametrize(
    ("said", "changes"),
    [
        ("line 12:  print(pattern)\nThis function prints", ("return pattern", "print(pattern)")),
        ("inside the loop", ("    return pattern", "        return pattern")),
        ("has no return", ("return pattern", "pattern")),
        ("a list, and not a string", ("return pattern", "return list(pattern)")),
        ("no function called", ("def letter_pattern", "def blanks")),
    ],
)
def test_wrong_pattern_names_its_cause(said, changes):
    assert said in check_part_one(mutant("hangman", *changes)).failures[0].message


def test_wrong_pattern_costs_only_part_one():
    assert check("hangman", mutant("hangman", "return pattern", "print(pattern)")).score == 6


def test_host_that_relies_on_its_own_blanks_keeps_its_points():
    counts = "family[0].count(letter)", 'letter_pattern(family[0], letter).index("-")'
    dashes = 'pattern += "_"', 'pattern += "-"', "return pattern", 'return pattern + "-"'
    assert check("hangman", mutant("hangman", *counts, *dashes)).score == 6


def test_slip_with_no_known_cause_gets_no_advice():
    for bug in "backwards", "never forgets":
        failure = check("hangman", mutant("hangman", *BUGS[bug][1:])).failures[0].failure
        assert (failure.cause, failure.advice) == ("", "")


def test_host_that_keeps_nothing_is_told_when():
    result = check("hangman", mutant("hangman", *BUGS["always says no"][1:]))
    assert "Every word has a" in result.failures[0].message


@pytest.mark.parametrize(
    "habit",
    [
        "name = input('Your name? ')",
        "size = int(input('Length? '))\nwhile input('Ready? ') != 'yes': pass",
        "name = input('Name? ')\nlives = int(input('Lives? '))",
        "if input('Ready? ') != 'y': exit()\nsize = int(input('Length? '))",
        "while input('¿Listo? ') != 'sí': pass",
        "if input('Bereit? ') != 'jawohl': exit()",
        "WORDS = open('dictionary.txt').read().split()",
    ],
)
def test_habit_at_the_top_of_the_file_costs_nothing(habit):
    assert check_part_one(f"{habit}\n{model_answer('hangman')}").score == 4


def test_functions_behind_a_question_that_cannot_be_answered_are_undecided():
    result = check("hangman", f"while input() != str(6 * 7): pass\n{model_answer('hangman')}")
    assert (result.undecided, result.failures, result.has_our_fault) == (10, [], False)


def test_whole_game_is_pointed_to_its_own_exercise():
    result = check("hangman", model_answer("hangman-game"))
    assert "hangman-game" in result.failures[0].message


def test_starters_game_takes_a_set_and_mixed_lengths_and_keeps_the_secret(
    tmp_path, monkeypatch, capsys
):
    host = mutant("hangman", "return best", "return set(best)")
    program = edited(starter("hangman"), "def main", f"{host}\ndef main")
    assert check("hangman", program).score == 10
    (tmp_path / "hangman.py").write_text(program, encoding="utf-8")
    (tmp_path / "words.txt").write_text("at\nit\ncat\ncot\nhorse\nhouse\n")
    letters = iter("zaitcohrseu")
    monkeypatch.setattr("builtins.input", lambda prompt: next(letters))
    runpy.run_path(str(tmp_path / "hangman.py"), run_name="__main__")
    *turns, ending = capsys.readouterr().out.splitlines()
    assert all(re.fullmatch(r"[\w ]+lives: \d+", turn) for turn in turns)
    assert ending.startswith("You win!")


def test_teachers_list_in_another_alphabet_is_handed_out_and_used(tmp_path):
    words = ["νερό", "γάλα", "μήλο", "ξύλο", "ζώνη", "γάτα", "ήλιος"]
    (path := tmp_path / "list.txt").write_text("\n".join(words), encoding="utf-8")
    exercise = catalogue.built_in("hangman")
    exercise = exercise.with_own["words"].apply(exercise, path)
    assert sorted(handout.files(exercise)["words.txt"].split()) == sorted(words)
    right, honest = (
        judging.check_in_process(exercise, work("hangman", text))
        for text in (model_answer("hangman"), mutant("hangman", MERIT, "0"))
    )
    assert (right.score, honest.score) == (10, 6)
    assert "γάλα" in honest.failures[0].message


def test_a_try_out_that_crashes_below_the_functions_is_told_and_costs_nothing():
    result = check("hangman", f"{model_answer('hangman')}\nprint(letter_pattern('cat'))\n")
    assert (result.score, [failed.id for failed in result.failures]) == (10, ["top_level"])
