import ast
import os
import subprocess
import threading
from dataclasses import replace
from pathlib import Path
from string import Formatter

import pytest

from outfox import marking
from outfox.exercises import catalogue, judging
from outfox.marking.notices import Kind
from outfox.marking.runner import InProcessRunner
from outfox.marking.whole_class import Request, mark_class
from tests.exercises.support import model_answer, mutant, undecided, write_folder

HANGMAN = catalogue.built_in("hangman")
CLASS = {
    "Ann Lee_1_assignsubmission_file/hangman.py": model_answer("hangman"),
    "Bo Yu_2_assignsubmission_file/hangman.py": mutant("hangman", "return best", "return words"),
    "Cy Ng_3_assignsubmission_file/essay.txt": "No program.",
}
SHEET = "Identifier,Full name,Grade\n" + "".join(
    f"Participant {id},{name},\n" for id, name in enumerate(["Ann Lee", "Bo Yu", "Cy Ng"], 1)
)


@pytest.fixture
def asked(tmp_path):
    write_folder(tmp_path / "class", CLASS | {"sheet.csv": SHEET})
    sheet = tmp_path / "class" / "sheet.csv"
    return Request(HANGMAN, tmp_path / "class", tmp_path / "marks", gradebook=sheet)


def fields(outcome):
    return {notice.kind: notice.fields for notice in outcome.notices}


def test_class_is_marked_with_no_terminal_threads_or_child_processes(asked, monkeypatch, capfd):
    used = []
    for owner, name in [(threading.Thread, "start"), (subprocess.Popen, "__init__"), (os, "fork")]:
        monkeypatch.setattr(owner, name, lambda *_, name=name: used.append(name), raising=False)
    progress, heard = [], []
    outcome = mark_class(asked, InProcessRunner(), lambda *now: progress.append(now), heard.append)
    assert [mark.score for mark in outcome.marks] == [10, 4, 0]
    assert (used, tuple(capfd.readouterr())) == ([], ("", ""))
    assert progress == [(done, 3) for done in range(4)]
    assert heard == outcome.notices
    assert fields(outcome)[Kind.NO_PROGRAM] == {"students": ["Cy Ng"]}
    assert fields(outcome)[Kind.UPLOAD]["path"] == asked.out / "gradebook.csv"
    on_disk = {path for path in asked.out.rglob("*") if path.is_file()}
    assert set(outcome.files) == on_disk - {asked.out / "journal.jsonl", asked.out / ".lock"}


@pytest.mark.parametrize("is_ours", [False, True])
def test_undecided_points_give_no_score_and_only_our_fault_is_checked_again(
    asked, monkeypatch, is_ours
):
    checked = []

    def check(exercise, work):
        checked.append(work)
        if is_ours:
            raise RuntimeError("ours")
        return replace(undecided("").result, exercise=exercise.id)

    monkeypatch.setattr(judging, "check_in_process", check)
    for _ in range(2):
        outcome = mark_class(asked, InProcessRunner())
        assert [mark.score for mark in outcome.marks] == [None, None, 0]
        assert outcome.has_our_fault == is_ours
        rows = fields(outcome)[Kind.WAITING]["rows"]
        assert [row.fields["student"] for row in rows] == ["Ann Lee", "Bo Yu"]
        assert ("a fault in outfox" in str(rows[0])) == is_ours
        assert fields(outcome)[Kind.UPLOAD]["number"] == 1
    assert len(checked) == (4 if is_ours else 2)
    write_folder(asked.out, {"adjustments.csv": "student,id,score\nAnn Lee,1,8\n"})
    assert mark_class(asked, InProcessRunner()).marks[0].score == 8


def test_each_notice_is_given_just_the_fields_that_its_sentence_names():
    """mypy cannot see into a sentence."""
    calls = [
        node
        for path in Path(marking.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func).startswith("Kind.")
    ]
    assert calls
    for call in calls:
        kind = Kind[ast.unparse(call.func).split(".")[1]]
        named = {name for _, name, _, _ in Formatter().parse(kind.value) if name}
        given = {keyword.arg for keyword in call.keywords}
        assert given == named or None in given, kind


def test_a_students_name_stays_text_in_a_notice():
    notice = Kind.LATE(students=["{students.__class__}", "Lee, Sam"])
    assert str(notice) == "Late: {students.__class__}; Lee, Sam."
