"""A fault of ours, in the robot's job or on the way from it, is never the learner's failure."""

from dataclasses import replace

import pytest

from outfox.exercises import catalogue, judging
from outfox.runner.connection import InProcess
from outfox.runner.program import Program
from outfox.runner.robot.step_recorder import StepRecorder
from tests.robot.programs import function, source

# It loses, so that even a lesson has a run whose steps are reported.
LOSER = Program("mine.py", source("move_forward()\ngrab_flag()") + function("pass", "first_steps"))
both_exercises = pytest.mark.parametrize("name", ["robot", "course"])


def check(name, connect):
    exercise = catalogue.built_in(name)
    others = {each.id for each in exercise.criteria} - {"level_1", "proof", "first_steps"}
    return judging.check(replace(exercise, left_out=frozenset(others)), LOSER, connect)


def assert_all_undecided(result):
    assert {each.status for each in result.checks} == {"undecided"}
    assert result.has_our_fault


@both_exercises
@pytest.mark.parametrize("kind", ["Step", "RunEnded", "ClaimBatch", "SearchEnded"])
@pytest.mark.parametrize("harm", ["garbled", "cut off"])
def test_a_report_that_does_not_arrive_whole(name, kind, harm):
    class Faulty(InProcess):
        def __iter__(self):
            for message in super().__iter__():
                if message["kind"] == kind and harm == "cut off":
                    return
                yield message | ({"fields": {"misspelt": 1}} if message["kind"] == kind else {})

    assert_all_undecided(check(name, Faulty))


@both_exercises
def test_our_own_error_under_one_of_the_learners_commands(monkeypatch, name):
    monkeypatch.setattr(StepRecorder, "add_action", lambda self, action: {}["misspelt"])
    assert_all_undecided(check(name, InProcess))
