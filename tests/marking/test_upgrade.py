"""Folders of marks that outfox 0.1 and 0.2 made, each zipped with its download and worksheet."""

import csv
import io
import json
import zipfile

import pytest

from outfox import InputError
from outfox.exercises import assignment, catalogue
from outfox.marking import journal
from outfox.marking.runner import InProcessRunner
from tests.exercises.support import SAMPLES
from tests.marking.classroom import Classroom

ANN, BO, DI = (f"{who}_assignsubmission_file/h.py" for who in ("Ann Lee_1", "Bo Yu_2", "Di Oh_4"))
SCORES = {
    "0.1": {"Ann Lee": 4, "Bo Yu": 0, "Cy Ng": 0},
    "0.2": {"Ann Lee": 3, "Bo Yu": 2.5, "Cy Ng": 0},
}


@pytest.fixture(params=SCORES)
def room(tmp_path, request):
    with zipfile.ZipFile(SAMPLES / f"folder-{request.param}.zip") as archive:
        archive.extractall(tmp_path)
    room = Classroom(tmp_path)
    room.release, own = request.param, tmp_path / "week3.toml"
    room.exercise = assignment.load(own) if own.exists() else catalogue.built_in("hangman")
    return room


def exported(room, **grades):
    """After the folder's file was uploaded, and these were changed on the site."""
    rows = room.table("gradebook.csv")
    for row in rows:
        row["Grade"] = grades.get(row["Full name"].split()[0], row["Grade"])
    text = io.StringIO()
    csv.writer(text).writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


def test_late_work_alone_leaves_every_row_and_page_as_it_was(room):
    pages = {path: data for path, data in room.saved().items() if path.parent.name == "feedback"}
    for _ in range(2):
        assert room.grade({ANN: "10"})["Bo Yu"] == SCORES[room.release]["Bo Yu"]
        assert [row["id"] for row in room.table("grades.csv")] == ["1", "2", "3"]
        changed = {path.stem for path in pages if pages[path] != room.saved()[path]}
        assert changed <= {"Ann Lee"}
    room.adjust("Bo Yu,2,6,Better.")
    assert room.grade({DI: "5"}) == {"Ann Lee": 10, "Bo Yu": 6, "Cy Ng": 0, "Di Oh": 5}
    assert "Better." in (room.out / "feedback" / "Bo Yu.html").read_text("utf-8")


def test_the_same_download_gives_the_same_marks_and_nothing_to_upload(room):
    room.runner = InProcessRunner()
    assert room.grade(None, exported(room)) == SCORES[room.release]
    assert not any(row["Grade"] for row in room.table("gradebook.csv"))
    assert "Changed" not in room.said and "new work" not in room.said


def test_its_marks_and_comments_on_the_site_are_told_from_the_teachers(room):
    book = exported(room, Bo="13.00")
    room.grade({DI: "5"})  # even after a run with no gradebook
    room.grade({ANN: "10", BO: "9"}, book)
    ann, *others = room.table("gradebook.csv")
    assert "Bo Yu" not in [row["Full name"] for row in others]
    assert (ann["Grade"], ann["Feedback comments"].count("<p>Failed:")) == (
        {"0.1": "20.00", "0.2": "18.00"}[room.release],
        1,
    )
    assert "Bo Yu (13.00, not" in room.said
    assert "as the work changed" in room.said or "as the work and" in room.said


def test_next_weeks_work_is_refused_and_a_new_title_is_not(room):
    room.assign('title = "Week 4"')
    room.runner, before = InProcessRunner(), room.saved()
    (room.folder / "class").rename(room.folder / "old")
    with pytest.raises(InputError, match="another assignment"):
        room.grade({ANN: "10"})
    assert room.saved() == before
    (room.folder / "class").rename(room.folder / "new")
    (room.folder / "old").rename(room.folder / "class")
    assert room.grade()["Ann Lee"] == 4


def test_a_row_that_outfox_failed_to_mark_waits_and_is_no_0(room):
    grades = json.loads((room.out / "grades.json").read_bytes())
    grades["students"][0] |= {"score": None, "protection": ""}
    with journal.opened(room.out, "hangman") as kept:
        kept.write("grades.json", [json.dumps(grades)])
    assert room.grade({DI: "5"})["Ann Lee"] is None


def test_under_new_points_an_absent_students_mark_keeps_its_share(room):
    book, title = exported(room, Ann="", Bo=""), room.exercise.title
    room.assign(f'title = "{title}"\n[points]\npattern = 12')
    room.adjust("Bo Yu,2,15,")
    room.grade({"Cy Ng_3_assignsubmission_file/h.py": "5"}, book)
    assert [row["Grade"] for row in room.table("gradebook.csv")] == ["8.00", "15.00", "10.00"]
