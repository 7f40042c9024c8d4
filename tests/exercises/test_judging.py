import builtins
import os
import random
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from outfox.exercises import catalogue, handout, judging
from outfox.exercises.failure import Failure, Place
from outfox.exercises.results import Result
from tests.exercises.support import check, check_in_child, model_answer, mutant, starter, work

LIAR = mutant("hangman", "return best", "return words")


@pytest.mark.parametrize("exercise", catalogue.IDS)
def test_checks_have_ids_of_their_own_and_the_handout_has_their_points(exercise):
    exercise = catalogue.built_in(exercise)
    ids = [criterion.id for criterion in exercise.criteria]
    assert len({*ids, judging.RUNS.id}) == len(ids) + 1
    assert {other for c in exercise.criteria for other in [*c.needs, *c.excused_by]} <= {*ids}
    assert sum(map(exercise.points, exercise.parts or [None])) == exercise.points()
    dearer = tuple(replace(each, points=each.points * 7) for each in exercise.criteria)
    text = handout.handout(replace(exercise, criteria=dearer))
    assert all(f"({exercise.points(part) * 7} points)" in text for part in exercise.parts)


@pytest.mark.parametrize("exercise", catalogue.IDS)
@pytest.mark.slow
def test_a_child_and_this_process_give_the_same_result(exercise):
    assert check(exercise, starter(exercise)) == check_in_child(exercise, starter(exercise))


def test_a_check_in_this_process_leaves_it_as_it_was():
    def state():
        patched = builtins.open, builtins.__import__, os.system, sys.stdout, sys.excepthook
        return patched, sys.gettrace(), random.getstate(), Path.cwd(), list(sys.path)

    before = state()
    own_name = 'input("Please enter the house file: ").strip()', '"maps/mine.txt"'
    assert check("house", mutant("house", *own_name)).score == 30
    assert state() == before


def test_a_failure_keeps_its_fields_through_the_journal():
    result = check("hangman", mutant("hangman", "return best", "return bset"))
    failure = result.failures[0].failure
    assert (failure.place.code, failure.given[:14]) == ("return bset", "choose_family(")
    assert Result.from_stored(result.stored()) == result


def test_a_failure_that_is_left_out_is_told_by_the_first_check_that_needs_it():
    exercise = replace(catalogue.built_in("hangman"), left_out=frozenset({"truthful"}))
    result = judging.check_in_process(exercise, work("hangman", LIAR))
    assert [(c.id, "catches the lie" in c.message) for c in result.failures] == [
        ("whole_family", True)
    ]
    assert "keeps a whole family" in result.checks[-1].remark
    right = judging.check_in_process(exercise, work("hangman", model_answer("hangman")))
    assert (right.score, right.max_score) == (9, 9)
    assert exercise.fingerprint != catalogue.built_in("hangman").fingerprint


def test_a_cause_leads_and_a_command_is_never_broken():
    failure = Failure(
        cause="West adds to col.",
        place=Place("a.py", 3, "col += 1"),
        happened="the player goes east, and so away from the key",
        command=("robot", "run", "a.py"),
    )
    assert failure.text(40, lambda *words: " ".join(["py start.py", *words])).splitlines() == [
        "a.py, line 3:  col += 1",
        "West adds to col.",
        "Happened: the player goes east, and so",
        "          away from the key",
        "Try:      Watch it, in your program's folder:  py start.py robot run a.py",
    ]


def test_a_quiet_mistake_is_called_the_cause_only_if_mending_it_passes_the_check():
    always = "if character == letter:", "if character == letter or '_':"
    result = check("hangman", mutant("hangman", *always))
    assert "or '_'" in result.failures[0].failure.place.code
    assert result.checks[0].notes == ()

    harmless = "return best", "letter.upper()\n    return words"
    result = check("hangman", mutant("hangman", *harmless))
    assert result.failures[0].failure.place is None
    assert [note.place.code for note in result.checks[0].notes] == ["letter.upper()"]
