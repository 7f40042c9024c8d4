"""`outfox grade` from one run to the next, with checking stood in for."""

import csv
import shutil
import zipfile

import pytest

from outfox.cli.classroom import class_view
from outfox.exercises import judging
from outfox.marking import grading
from outfox.marking.runner import InProcessRunner
from tests.commands import outfox
from tests.exercises.support import mark, write_folder

CANVAS = 'Student,ID,Section,Lab (7)\n"Lee, Ann",1,,{}\n"Yu, Bo",2,,{}\n'
MOODLE = (
    "Identifier,Full name,Status,Grade\n"
    "Participant 1,Ann Lee,Submitted for grading - 1 day late,\n"
    "Participant 2,Bo Yu,Draft (not submitted),\n"
)


@pytest.fixture(autouse=True)
def each_program_is_its_score(monkeypatch):
    monkeypatch.setattr(
        judging, "check_in_process", lambda _, work: mark("", int(work.text)).result
    )
    monkeypatch.setattr(class_view, "SandboxRunner", lambda *jobs, **rest: InProcessRunner())


def grade(folder, files, book=None, exercise="robot", more=(), status=0):
    write_folder(
        folder, {**{f"class/{name}": text for name, text in files.items()}, "b": book or ""}
    )
    options = ["--gradebook", "b"] if book else []
    result = outfox("grade", exercise, "class", "--out", "marks", *options, *more)
    assert result.returncode == status, result.stderr
    return result.stdout + result.stderr


def uploaded(folder):
    lines = (folder / "marks" / "gradebook.csv").read_text("utf-8").splitlines()
    return [line.rpartition(",")[2] for line in lines[1:]]


def afresh(folder, files, *arguments, **options):
    """With a new download in place of the last."""
    shutil.rmtree(folder / "class")
    return grade(folder, files, *arguments, **options)


def column(folder, file, name):
    with (folder / "marks" / file).open(encoding="utf-8-sig") as lines:
        return [row[name] for row in csv.DictReader(lines)]


def adjust(folder, rows):
    write_folder(folder, {"marks/adjustments.csv": f"student,id,score,comment\n{rows}\n"})


def test_second_run_finds_its_column_again_and_leaves_what_the_teacher_changed(folder):
    said = grade(folder, {"lee_1_90_r.py": "3", "yu_2_91_r.py": "4"}, CANVAS.format("", ""))
    assert "Read 2 students, as a Canvas download." in said
    assert "export it afresh" in grade(folder, {}, CANVAS.format("", ""))
    said = grade(folder, {"lee_1_92_r-1.py": "9"}, CANVAS.format("3.00", "6.00"))
    assert uploaded(folder) == ["9.00"]
    assert "Yu, Bo (6.00, not 4.00)" in said


def test_run_without_a_gradebook_leaves_no_stale_file_to_upload(folder):
    grade(folder, {"lee_1_90_r.py": "3"}, CANVAS.format("", ""))
    assert "gradebook.csv had an earlier run's marks" in grade(folder, {})
    assert not (folder / "marks" / "gradebook.csv").exists()


@pytest.mark.parametrize(
    ("name", "warns"), [("lee_1_90_r.py", False), ("lee1_question_5_90_r.py", True)]
)
def test_canvas_quiz_cannot_bring_the_late_penalty_and_says_so(folder, name, warns):
    write_folder(folder, {"week.toml": 'exercise = "robot"\nlate_penalty = 20'})
    assert ("No late penalty" in grade(folder, {name: "7"}, exercise="week.toml")) == warns


def test_moodles_worksheet_names_drafts_and_brings_the_late_penalty(folder):
    write_folder(folder, {"week.toml": 'exercise = "robot"\nlate_penalty = 20'})
    files = {f"{who}_assignsubmission_file/r.py": "7" for who in ("Ann Lee_1", "Bo Yu_2")}
    assert "No late penalty is taken" in grade(folder, files, exercise="week.toml")
    said = grade(folder, files, MOODLE, "week.toml")
    assert uploaded(folder) == ["5.00", "7.00"]
    assert "Late: Ann Lee." in said and "a draft, and marked all the same: Bo Yu." in said


TWO = {"lee_1_90_r.py": "3", "yu_2_91_r.py": "4"}
BLANK = CANVAS.format("", "")


@pytest.mark.parametrize("theirs", ["6.00", "EX"])
def test_an_older_export_does_not_undo_what_the_teacher_changed(folder, theirs):
    for book in (BLANK, CANVAS.format("3.00", "4.00"), CANVAS.format("3.00", theirs)):
        grade(folder, TWO, book)
    assert f"Yu, Bo ({theirs} in another export" in grade(folder, {}, BLANK)
    assert uploaded(folder) == ["3.00"]
    grade(folder, {"yu_2_91_r.py": "5"}, CANVAS.format("3.00", "4.00"))
    assert uploaded(folder) == []
    grade(folder, {}, BLANK, more=["--replace-marks"])
    assert uploaded(folder) == ["3.00", "5.00"]


def test_score_given_under_another_maximum_is_not_uploaded(folder):
    write_folder(folder, {"more.toml": 'exercise = "robot"\nid = "robot"\n[points]\nproof = 20'})
    grade(folder, TWO, BLANK)
    adjust(folder, "yu,2,7.5,")
    assert "You gave Yu, Bo 7.5 of 15" in grade(folder, {}, BLANK, "more.toml")
    assert uploaded(folder) == ["3.00"]


def test_late_work_is_marked_alone_and_a_row_goes_only_on_request(folder):
    grade(folder, {"ann.py": "1", "bo.py": "2", "cy.py": "3"})
    assert "keep their rows: bo and cy." in afresh(folder, {"ann.py": "9"})
    assert column(folder, "grades.csv", "score") == ["9", "2", "3"]
    grade(folder, {}, more=["--drop-absent"])
    assert column(folder, "grades.csv", "score") == ["9"]


@pytest.mark.parametrize("name", ["robot", "escape"])
def test_adjustment_does_not_pass_to_another_student_when_drive_renumbers(folder, name):
    grade(folder, {f"{name}.py": "1", f"{name}(1).py": "2"})
    adjust(folder, f"{name}(1),,9,")
    for _ in range(2):
        said = grade(folder, {f"{name}(1).py": "5", f"{name}(2).py": "2"})
        assert f"is called {name}(2)" in said
        assert column(folder, "grades.csv", "score") == ["1", "5", "2"]
    adjust(folder, f"{name}(2),,9,")
    grade(folder, {})
    assert column(folder, "grades.csv", "score") == ["1", "5", "9"]


def test_program_that_was_passed_over_and_a_workbook_that_is_not_read_are_named(folder):
    write_folder(folder, {"marks/adjustments.xlsx": ""})
    said = grade(folder, {"ann/robot.py": "1", "ann/robot_fixed.py": "9", "bo/robot.py": "2"})
    assert "ann: Marked robot.py, not robot_fixed.py." in said
    assert "adjustments.xlsx is not read" in said
    report = (folder / "marks" / "report.html").read_text("utf-8")
    assert "robot_fixed.py" in report.split("Worth a look")[1].split("</section>")[0]


def test_namesakes_can_be_told_apart_by_the_gradebooks_names(folder):
    book = BLANK.replace("Yu, Bo", "Lee, Ann")
    said = grade(folder, {"lee_LATE_1_90_r.py": "3", "lee_LATE_2_91_r.py": "4"}, book)
    assert "Late: Lee, Ann (1); Lee, Ann (2)." in said
    assert column(folder, "adjustments.csv", "name") == ["Lee, Ann (1)", "Lee, Ann (2)"]


def test_moodles_zip_has_only_those_whom_the_worksheet_shows_to_be_no_group(folder):
    files = {f"{who}_assignsubmission_file/r.py": "7" for who in ("Ann Lee_1", "Red Foxes_2")}
    grade(folder, files, MOODLE)
    with zipfile.ZipFile(folder / "marks" / "feedback.zip") as archive:
        assert [name.split("_")[0] for name in archive.namelist()] == ["Ann Lee"]
    assert "give Moodle's worksheet" in grade(folder, files)
    assert not (folder / "marks" / "feedback.zip").exists()


def test_another_exercises_download_is_named_first_and_nothing_is_to_be_uploaded(
    folder, monkeypatch
):
    monkeypatch.setattr(
        judging, "check_in_process", lambda exercise, _: grading.no_points(exercise, "No.").result
    )
    said = grade(folder, dict.fromkeys(TWO, "def letter_pattern(a, b):\n    return a"), BLANK)
    assert "like the hangman exercise" in said.partition("Marked")[0]
    assert not (folder / "marks" / "gradebook.csv").exists()
