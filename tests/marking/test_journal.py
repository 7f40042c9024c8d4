import errno
import os

import pytest

from outfox import InputError
from outfox.marking.journal import Journal


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        (errno.ENOSPC, "Free some space"),
        (errno.EDQUOT, "Free some space"),
        (errno.EROFS, "read-only. Choose another folder"),
        (errno.EACCES, "Choose another folder"),
    ],
)
def test_a_failed_write_gets_true_advice_and_loses_nothing(tmp_path, code, advice):
    def failing():
        yield "half"
        raise OSError(code, os.strerror(code))

    Journal(tmp_path, "robot").write("grades.csv", ["before"])
    journal = Journal(tmp_path, "robot")
    with pytest.raises(InputError, match=advice):
        journal.write("grades.csv", failing())
    assert (tmp_path / "grades.csv").read_text() == "before"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["grades.csv", "journal.jsonl"]


def test_pages_are_rewritten_and_cleared_away_unless_the_teacher_edited_them(tmp_path):
    Journal(tmp_path, "robot").write_all((f"pages/{name}", ["old"]) for name in "abcd")
    for name in "bde":
        (tmp_path / "pages" / name).write_text("mine")
    journal = Journal(tmp_path, "robot")
    assert journal.write_all([("pages/a", [b"new"]), ("pages/b", [b"new"])]) == ["pages/b"]
    journal.remove_others("pages", keep=["pages/a", "pages/b"])
    left = {path.name: path.read_text() for path in (tmp_path / "pages").iterdir()}
    assert left == {"a": "new", "b": "mine", "d": "mine", "e": "mine"}


def test_an_edit_to_the_marks_is_kept_and_points_to_the_adjustments(tmp_path):
    Journal(tmp_path, "robot").write("grades.csv", ["ours"]).write_text("mine")
    with pytest.raises(InputError, match=r"in adjustments\.csv"):
        Journal(tmp_path, "robot", ["grades.csv"])
    assert (tmp_path / "grades.csv").read_text() == "mine"


def test_later_runs_remember_the_latest_of_each_fact(tmp_path):
    for facts in ({"a": [1], "b": 2}, {"a": [1, 3]}, {}):
        Journal(tmp_path, "robot").remember(facts)
    assert Journal(tmp_path, "robot").remembered == {"a": [1, 3], "b": 2}
