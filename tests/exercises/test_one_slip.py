"""One slip does not sink a mark unseen."""

from dataclasses import replace

import pytest

from outfox.exercises import catalogue, causes, judging, repairs
from outfox.exercises.failure import Failure, Place
from outfox.exercises.finding.candidates import Slip
from outfox.exercises.results import Check, Repair, Result
from outfox.runner.connection import InProcess
from outfox.web.bridge import exercises as page
from tests.commands import outfox
from tests.exercises.support import HERE, check, edited, model_answer, mutant, starter, work

HOUSE = (HERE / "house_cases" / "one_loop.py.txt").read_text(encoding="utf-8")
PART_1 = replace(
    house := catalogue.built_in("house"),
    parts={1: house.parts[1]},
    criteria=tuple(each for each in house.criteria if each.part != 2),
)
SHOW, LOOP = "        print_house(house, row, col)\n", "    while found < total:\n"
NO_COLON = edited(HOUSE, '== "q":', '== "q"')


def checked(text, exercise=PART_1):
    """The result, and how many programs were run for it."""
    programs = set()

    def connect(job, program, request):
        programs.add(program.source)
        return InProcess(job, program, request)

    with work(exercise.id, text).unpacked() as program:
        return judging.check(exercise, program, connect), len(programs)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (NO_COLON, 'elif command == "q"'),
        (edited(HOUSE, "    found = 0", "     found = 0"), "found = 0"),
        (edited(HOUSE, "    total = 0", "    totl = 0"), "totl = 0"),
        (edited(HOUSE, 'print("east")', 'pirnt("east")'), 'pirnt("east")'),
        (edited(HOUSE, "line.count", "line.cuont"), 'total = total + line.cuont("t")'),
        (edited(HOUSE, "    found = 0", "    found = math.floor(0)"), "found = math.floor(0)"),
        (
            edited(HOUSE, 'col] != "*"', 'col] = " " or house[row][col] != "*"'),
            'return house[row][col] = " " or house[row][col] != "*"',
        ),
        (edited(HOUSE, '== "n":', '== "n" or "N":'), 'if command == "n" or "N":'),
    ],
    ids=["colon", "indent", "variable", "function", "method", "import", "equals", "quiet"],
)
def test_a_line_that_costs_over_a_third_is_named_with_the_points_if_mended(text, line):
    result, _ = checked(text)
    assert (result.if_mended, result.repair.place.code) == (result.max_score, line)
    assert result.score < 10
    assert result.first_to_mend.failure.place.code == line


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (edited(HOUSE, LOOP + SHOW, SHOW[4:] + LOOP), SHOW.strip()),
        (edited(HOUSE, "found < total", "found > total"), "while found > total:"),
        (edited(HOUSE, 'new_col] == "*"', 'new_col] != "*"'), 'if house[new_row][new_col] != "*":'),
    ],
    ids=["loop", "comparison", "opposite"],
)
@pytest.mark.slow
def test_so_is_a_slip_that_only_shows_in_what_the_program_does(text, line):
    result, _ = checked(text)
    assert (result.if_mended, result.repair.place.code) == (result.max_score, line)
    assert result.repair.advice in {slip.value for slip in Slip}  # and not the repair itself


@pytest.mark.parametrize("exercise", ["robot", "hangman", "hangman-game"])
def test_it_holds_in_every_exercise(exercise):
    head, _, tail = model_answer(exercise).rpartition("):\n")
    result = check(exercise, f"{head})\n{tail}")
    assert (result.score, result.if_mended) == (0, result.max_score)


def test_a_robot_without_its_import_and_a_game_that_is_never_started():
    assert check("robot", mutant("robot", "from outfox.robot import *", "")).if_mended == 15
    assert check("robot", mutant("robot", " move_forward()", " move_forwrad()")).if_mended == 15
    unstarted = model_answer("hangman-game").rpartition("main()")[0] + "pass\n"
    unstarted = unstarted.replace("def main(", "def go_and_play(")
    assert "Nothing calls go_and_play" in check("hangman-game", unstarted).repair.advice


def test_a_repair_that_earns_little_and_two_slips_leave_the_mark_as_it_is():
    broken_starter = edited(starter("hangman"), "):\n", ")\n")
    assert check("hangman", broken_starter, searches=True).if_mended is None
    assert checked(edited(NO_COLON, '== "n":', '== "n"'))[0].if_mended is None


def test_a_program_that_loses_a_third_or_less_is_checked_once():
    result, programs = checked(edited(HOUSE, 'print("Use n', 'pirnt("Use n'))
    assert (10 <= result.score < 15, programs) == (True, 1)


def test_the_search_is_bounded(monkeypatch):
    def endless(program, vocabulary):
        for number in range(10**9):
            yield repairs.Proposal(
                repairs.Mistake(1, "No."), replace(program, source=f"x = {number}\n(")
            )

    monkeypatch.setattr(repairs, "FOR_HEAVY_LOSSES", (endless,))
    assert checked(NO_COLON)[1] == 1 + causes._MOST_CHECKS


def test_a_crash_in_the_search_does_not_lose_the_result(monkeypatch):
    monkeypatch.setattr(repairs, "FOR_ANY_LOSS", (lambda program, vocabulary: 1 / 0,))
    result, _ = checked(edited(HOUSE, LOOP + SHOW, SHOW[4:] + LOOP))
    assert (result.score > 0, result.undecided, result.if_mended) == (True, 0, None)


def test_the_terminal_and_the_page_give_both_figures(tmp_path):
    text = mutant("hangman", "):\n", ")\n")
    (tmp_path / "hangman.py").write_text(text, encoding="utf-8")
    sentence, line, total = outfox("check", "hangman", tmp_path).stdout.splitlines()[-3:]
    assert (sentence, total) == (
        "With this one line mended, it gets 10 of 10 points:",
        "0 of 10 points.",
    )
    repair = page.check("hangman", text)["repair"]
    assert (repair["summary"], repair["place"]["code"] in line) == (sentence, True)


def test_a_repair_is_explained_even_if_no_failure_is_on_its_line():
    failed = Check("It plays", "failed", 0, 9, failure=Failure(happened="It stops."))
    repair = Repair(Place("a.py", 2, "totl = 0"), "Did you mean total?", 9)
    note = Result("house", (failed,), repair=repair).repair_note
    assert note.text() == "a.py, line 2:  totl = 0\nDid you mean total?"
    assert checked(NO_COLON)[0].repair_note is None
