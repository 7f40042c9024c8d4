import shutil
from dataclasses import replace

import pytest

from outfox import InputError
from outfox.exercises import catalogue, judging
from outfox.marking.journal import Journal
from outfox.marking.marks import Adjustment
from outfox.marking.runner import InProcessRunner
from outfox.marking.whole_class import Request, mark_class
from tests.exercises.support import SAMPLES, mark, write_folder

ROBOT = catalogue.built_in("robot")
RESULT = mark("").result


@pytest.fixture
def checked(monkeypatch):
    """Stands in for checking, and lists the programs that it was given."""
    texts = []

    def check(exercise, work):
        texts.append(work.text)
        if work.text == "fault":
            raise RuntimeError("ours")
        return RESULT

    monkeypatch.setattr(judging, "check_in_process", check)
    return texts


def grade(folder, programs, on_progress=lambda done, total: None, exercise=ROBOT):
    write_folder(folder / "class", {f"{name}.py": text for name, text in programs.items()})
    request = Request(exercise, folder / "class", folder / "marks")
    outcome = mark_class(request, InProcessRunner(), on_progress)
    return {mark.label: mark.score for mark in outcome.marks}


def test_fault_of_ours_gives_no_score_stops_nobody_and_is_tried_in_the_next_run(tmp_path, checked):
    for _ in range(2):
        assert grade(tmp_path, {"a": "fault", "b": "fine"}) == {"a": None, "b": 7}
    assert sorted(checked) == ["fault", "fault", "fine"]


def test_resumed_run_marks_only_what_is_unfinished_or_changed(tmp_path, checked):
    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        grade(tmp_path, {"a": "1", "b": "2", "c": "3"}, interrupt)
    with (tmp_path / "marks" / "journal.jsonl").open("a") as journal:
        journal.write('{"key": "cut sh')
    for _ in range(2):
        assert grade(tmp_path, {"a": "new", "b": "2", "c": "3"}) == dict.fromkeys("abc", 7)
    assert checked == ["1", "2", "new", "3"]


def test_new_title_or_penalty_runs_no_program_again_but_new_settings_do(tmp_path, checked):
    for changes in ({}, {"title": "Week 3", "late_penalty": 10}, {"settings": {"own": 1}}):
        grade(tmp_path, {"a": "same"}, exercise=replace(ROBOT, **changes))
        assert len(checked) == 1 + ("settings" in changes)


@pytest.mark.parametrize(
    ("late", "per_cent", "own", "score"),
    [
        (False, 15, None, 7),
        (True, 15, None, 5.5),
        (True, 100, None, 0),
        (True, 15, 0, 0),
        (True, 15, 9.0, 9),
    ],
)
def test_mark_that_counts(late, per_cent, own, score):
    final = replace(mark("", 7), late=late, late_penalty=per_cent, adjustment=Adjustment(own))
    assert repr(final.score) == repr(score)
    assert ("7 of 10" in final.explanation) == (score != 7)


def test_stored_journal_still_opens(tmp_path):
    shutil.copy(SAMPLES / "journal.jsonl", tmp_path)
    marking = Journal(tmp_path, "robot", []).finished("0123")
    assert (marking.file, marking.near_copy) == ("robot.py", True)
    assert [(c.name, c.status, c.score, c.message) for c in marking.result.checks] == [
        (c.name, c.status, c.score, c.message) for c in RESULT.checks
    ]


def test_folder_of_another_exercise_is_refused(tmp_path):
    shutil.copy(SAMPLES / "journal.jsonl", tmp_path)
    with pytest.raises(InputError, match="another exercise"):
        Journal(tmp_path, "house")


def test_only_our_own_unedited_files_are_written_over(tmp_path):
    for text in ("first", "second"):
        path = Journal(tmp_path, "robot", ["grades.csv"]).write("grades.csv", [text])
    assert path.read_text() == "second"
    path.write_text("the teacher's")
    with pytest.raises(InputError, match="edited"):
        Journal(tmp_path, "robot", ["grades.csv"])
    assert path.read_text() == "the teacher's"
