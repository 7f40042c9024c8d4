from dataclasses import replace

import pytest

from outfox.exercises.results import Check, Result
from outfox.exercises.teacher_check import TeacherCheck
from outfox.marking.marks import Adjustment, Mark, Marking, Wait
from outfox.marking.submissions.submission import Student

STYLE = (TeacherCheck("style", "style", 10),)


def mark_of(proved, undecided=0, result=None, file="robot.py", **fields):
    checks = (
        Check("right", "passed", proved, proved),
        Check("open", "undecided" if undecided else "passed", 0, undecided),
        Check("wrong", "failed", 0, 30 - proved - undecided),
    )
    marking = Marking(Result("robot", checks, **result or {}), "", file)
    return Mark("Ann", Student("Ann"), fields.pop("late", False), marking, **fields)


@pytest.mark.parametrize(
    ("mark", "reason"),
    [
        (mark_of(20, undecided=1), Wait.UNDECIDED),
        (mark_of(20, result={"timed_out": True}), Wait.CLOCK),
        (mark_of(20, shares_name=True), Wait.SAME_NAME),
        (mark_of(20, teacher_checks=STYLE), Wait.TEACHER_POINTS),
    ],
)
def test_a_mark_waits_until_the_teacher_gives_a_score(mark, reason):
    assert (mark.waits, mark.score, mark.to_json()["proved"]) == ((reason,), None, 20)
    assert replace(mark, adjustment=Adjustment(comment="Hm", extra=2)).score is None
    ended = replace(mark, adjustment=Adjustment(score=0))
    assert (ended.waits, ended.score) == ((), 0)


def test_the_teachers_points_and_extra_come_before_the_late_penalty():
    given = Adjustment(extra=-1.5, points={"style": 7})
    mark = mark_of(20, late=True, late_penalty=10, teacher_checks=STYLE, adjustment=given)
    assert (mark.score, mark.max_score) == (21.5, 40)
    assert mark.explanation == (
        "The checks gave 20 of 30 points. Your teacher gave 7 of 10 for style. "
        "Your teacher took off 1.5. Late work loses 4."
    )


def test_extra_can_pass_the_maximum_but_not_zero():
    assert mark_of(30, adjustment=Adjustment(extra=2)).score == 32
    assert mark_of(3, late=True, late_penalty=10, adjustment=Adjustment(extra=-5)).score == 0


def test_no_points_for_style_are_awaited_without_a_program():
    assert mark_of(0, file=None, teacher_checks=STYLE).score == 0
