import json
import zipfile

from tests.commands import outfox
from tests.exercises.support import right_answers, write_zip

GRADE = ("grade", "hangman", "class.zip", "--out", "marks", "--gradebook", "sheet.csv")
SHEET = "Identifier,Full name,Grade\nParticipant 1,Ann Alpha,\nParticipant 2,Ben Beta,\n"


def hand_in(folder, programs):
    files = {f"{who}_assignsubmission_file/hangman.py": text for who, text in programs.items()}
    write_zip(folder / "class.zip", files)
    (folder / "sheet.csv").write_text(SHEET)


def test_copy_is_flagged_and_the_teachers_mark_reaches_every_file_and_outlasts_new_work(folder):
    original = right_answers("hangman")["beginner"]
    hand_in(folder, {"Ann Alpha_1": original, "Ben Beta_2": "unfinished = ("})
    assert outfox(*GRADE).returncode == 0
    marks = folder / "marks"

    (marks / "adjustments.csv").write_text("student,id,score,comment\nBen Beta,2,lots,\n")
    refused = outfox(*GRADE)
    assert refused.returncode == 2 and "adjustments.csv, line 2" in refused.stderr

    (marks / "adjustments.csv").write_text("student;id;score;comment\nBen Beta;2;4,5;See me.\n")
    hand_in(folder, {"Ann Alpha_1": original, "Ben Beta_2": original})
    assert "Ben Beta has handed in new work, which gets" in outfox(*GRADE).stdout
    ann, ben = json.loads((marks / "grades.json").read_text())["students"]
    assert (ann["score"], ann["similar_to"]) == (ann["max_score"], ["Ben Beta"])
    assert (ben["score"], ben["adjusted"]) == (4.5, True)
    with zipfile.ZipFile(marks / "feedback.zip") as archive:
        page = archive.read("Ben Beta_2_assignsubmission_file_feedback.html")
    assert page == (marks / "feedback" / "Ben Beta.html").read_bytes()
    assert b"4.5 of" in page and b"See me." in page and b"Alpha" not in page


def test_another_exercises_download_does_not_write_over_the_classs_marks(folder):
    def everything():
        return {path: path.read_bytes() for path in (folder / "marks").rglob("*.*")}

    robot, *_ = right_answers("robot").values()
    robots = dict.fromkeys(["Ann Alpha_1", "Ben Beta_2"], robot)
    hand_in(folder, robots)
    for _ in range(2):  # there are no other marks to lose
        assert "no file to upload" in outfox(*GRADE).stdout
    hand_in(folder, dict.fromkeys(robots, "unfinished = ("))
    assert outfox(*GRADE).returncode == 0
    before = everything()

    hand_in(folder, robots)
    refused = outfox(*GRADE)
    assert refused.returncode == 2 and "right download" in refused.stderr
    assert everything() == before
