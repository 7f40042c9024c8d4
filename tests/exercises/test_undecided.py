"""A fault of ours is never the learner's."""

import json
import sys
from dataclasses import replace

import pytest

from outfox.exercises import catalogue, judging
from outfox.exercises.assignment import ideas
from outfox.exercises.failure import Failure, Undecided, Wrong
from outfox.exercises.house import probe
from outfox.exercises.results import Result
from outfox.runner.connection import InProcess
from outfox.runner.process.parent import Child
from outfox.web.bridge import exercises as page
from tests.commands import outfox
from tests.exercises.support import model_answer, work


def checked(exercise, connect=InProcess):
    with work(exercise.id, model_answer(exercise.id)).unpacked() as program:
        return judging.check(exercise, program, connect)


def garbling(old, new):
    class Garbled(InProcess):
        def __iter__(self):
            for message in super().__iter__():
                yield json.loads(json.dumps(message).replace(old, new))

    return Garbled


def with_judges(**errors):
    def raising(error):
        def judge(evidence):
            raise error

        return judge

    exercise = catalogue.built_in("hangman")
    criteria = [
        replace(each, judge=raising(errors[each.id])) if each.id in errors else each
        for each in exercise.criteria
    ]
    return replace(exercise, criteria=tuple(criteria))


def statuses(result):
    return {check.id: check.status for check in result.checks if check.status != "passed"}


def assert_costs_nothing(result):
    assert set(statuses(result).values()) == {"undecided"}
    assert result.score + result.undecided == result.max_score
    assert result.has_our_fault


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("house", '"treasures":', '"tresures":'),
        ("house", '"Games"', '"Gmaes"'),
        ("house", '"mended: keys"', '"mended: kyes"'),
        ("house", '"has_as_written": false', '"has_as_written": "no"'),
        ("hangman", '"problem":', '"porblem":'),
        ("hangman", '"is_behind_a_question":', '"is_behind_a_qeustion":'),
        ("hangman-game", '"reads_a_file":', '"reads_file":'),
    ],
)
def test_a_misspelt_report_costs_nothing(exercise, old, new):
    assert_costs_nothing(checked(catalogue.built_in(exercise), garbling(old, new)))


def test_a_misspelt_report_of_ideas_costs_nothing():
    exercise = ideas.requiring(catalogue.built_in("hangman"), ["loop"])
    assert_costs_nothing(checked(exercise, garbling('"ideas":', '"idaes":')))


def test_a_probe_that_crashes_keeps_the_points_proved_so_far(monkeypatch):
    monkeypatch.delattr(probe, "find_controls")
    result = checked(catalogue.built_in("house"))
    assert_costs_nothing(result)
    assert result.score == 11  # the functions
    assert "find_controls" in next(check.message for check in result.checks if check.failure)


@pytest.mark.parametrize(
    ("exercise", "name"),
    [
        ("house", "house.controls.Commands.spelt"),
        ("hangman-game", "dialog.questions._literals"),
    ],
)
def test_a_crash_in_answering_input_is_not_the_programs_error(monkeypatch, exercise, name):
    monkeypatch.delattr(f"outfox.exercises.{name}")
    assert_costs_nothing(checked(catalogue.built_in(exercise)))


@pytest.mark.parametrize("exercise", catalogue.IDS)
def test_a_child_that_crashes_in_our_code_costs_nothing(exercise):
    def without_request(job, program, request):
        return Child(job, program, None)

    result = checked(catalogue.built_in(exercise), without_request)
    assert_costs_nothing(result)


def test_a_python_that_cannot_start_costs_nothing(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no such python")
    assert_costs_nothing(checked(catalogue.built_in("hangman"), Child))


def test_a_judge_that_crashes_leaves_open_its_check_and_those_that_need_it():
    result = checked(with_judges(truthful=KeyError("wrods")))
    assert_costs_nothing(result)
    assert set(statuses(result)) == {"truthful", "whole_family", "largest_family", "how_evil"}
    assert (result.to_json()["score"], result.to_json()["undecided"]) == (4, 6)
    assert result.total == "4 of 10 points, and 6 undecided."
    assert Result.from_stored(json.loads(json.dumps(result.stored()))) == result


def test_a_judge_can_say_that_it_cannot_tell():
    result = checked(with_judges(pattern=Undecided(Failure(cause="It opens a window."))))
    assert (result.undecided, result.has_our_fault) == (2, False)
    assert result.checks[2].message == "It opens a window."


def test_a_check_that_needs_a_failed_one_is_skipped_whatever_else_is_open():
    exercise = with_judges(whole_family=Undecided(Failure()), largest_family=Wrong(Failure()))
    assert statuses(checked(exercise))["how_evil"] == "skipped"


def test_a_failure_that_an_open_check_might_excuse_is_open_too():
    exercise = with_judges(pattern=Undecided(Failure()), repeated_letter=Wrong(Failure()))
    assert statuses(checked(exercise)) == {"pattern": "undecided", "repeated_letter": "undecided"}


def test_an_open_check_that_is_left_out_is_told_by_the_first_that_needs_it():
    exercise = with_judges(truthful=Undecided(Failure(cause="It opens a window.")))
    result = checked(replace(exercise, left_out=frozenset({"truthful"})))
    assert result.undecided == 5
    assert [c.id for c in result.checks if "window" in c.message] == ["whole_family"]


@pytest.mark.parametrize(
    ("error", "status"), [(KeyError("wrods"), 70), (Undecided(Failure(cause="wrods")), 1)]
)
def test_check_shows_the_reason_once(monkeypatch, tmp_path, error, status):
    exercise = with_judges(truthful=error)
    monkeypatch.setattr(catalogue, "built_in", lambda name: exercise)
    (tmp_path / "mine.py").write_text(model_answer("hangman"))
    run = outfox("check", "hangman", str(tmp_path / "mine.py"))
    assert run.returncode == status
    assert "undecided ?/1 choose_family never lies" in run.stdout
    assert run.stdout.count("wrods") == 1
    assert "failed" not in run.stdout


def test_the_page_opens_the_first_check_that_is_undecided(monkeypatch):
    monkeypatch.delattr(probe, "find_controls")
    result = page.check("house", model_answer("house"))
    [first] = [check for check in result["checks"] if check["id"] == result["first"]]
    assert first["status"] == "undecided"
    assert "find_controls" in first["failures"][0]["cause"]
