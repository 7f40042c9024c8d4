"""A student keeps their row and its adjustment, however a later download names their work."""

import zipfile

import pytest

from outfox.exercises import catalogue
from outfox.marking.marks import Wait
from outfox.marking.runner import InProcessRunner
from tests.exercises.support import SAMPLES, WORD_FILE
from tests.marking.classroom import Classroom, FakeRunner


class SignedRunner(FakeRunner):
    def check_all(self, exercise, programs):
        for label, work in programs:
            yield label, self.result(exercise, work.text.split()[-1])


def signed(name, score):
    return f"# Name: {name}\ndef letter_pattern(): return {score}"


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.runner = SignedRunner()
    return room


def test_an_adjustment_follows_its_student_when_drive_numbers_the_files_anew(room):
    room.grade({"hangman.py": signed("Ann", 4), "hangman(1).py": signed("Bo", 5)})
    room.adjust("Bo,,9,")
    swapped = {"hangman.py": signed("Bo", 5), "hangman(1).py": signed("Ann", 4)}
    assert room.grade(swapped) == {"Ann": 4, "Bo": 9}


@pytest.mark.parametrize(
    ("file", "scores"), [("alee", {"alee": 9}), ("main", {"Ann Lee": 5, "main": 9})]
)
def test_a_name_that_is_added_later_keeps_only_a_row_that_spells_it(room, file, scores):
    room.grade({f"{file}.py": signed("", 4)})
    room.adjust(f"{file},,9,")
    assert room.grade({f"{file}.py": signed("Ann Lee", 5)}) == scores


@pytest.mark.parametrize(("file", "name"), [("hangman", "An Ng"), ("main", "Mai Tran")])
def test_a_short_name_inside_a_files_name_does_not_take_its_row(room, file, name):
    room.grade({f"{file}.py": signed("", 4)})
    room.adjust(f"{file},,9,")
    assert room.grade({f"{file}.py": signed(name, 5)}) == {name: 5, file: 9}


def test_namesakes_wait_until_the_teacher_says_whose_each_is(room):
    files = {"hangman.py": signed("Sam", 4), "hangman(1).py": signed("Sam", 5)}
    assert room.grade(files) == {"Sam (hangman(1))": None, "Sam (hangman)": None}
    assert {mark.waits for mark in room.outcome.marks} == {(Wait.SAME_NAME,)}
    room.adjust("Sam (hangman),,7,")
    files["hangman(1).py"] = signed("Sam Ode", 5)
    assert room.grade(files) == {"Sam (hangman)": 7, "Sam Ode": 5}


def test_a_second_program_with_a_marked_students_name_makes_both_wait(room):
    room.grade({"hangman.py": signed("Sam", 4)})
    files = {"hangman.py": signed("Sam", 4), "hangman(1).py": signed("Sam", 5)}
    assert room.grade(files) == {"Sam": None, "Sam (hangman(1))": None}


def test_unreadable_work_waits_and_empty_work_has_a_mark(room):
    files = {"a.docx": WORD_FILE, "b.rar": "Rar!", "c/notes.txt": "Sorry.", "d.py": signed("", 4)}
    assert room.grade(files) == {"a": None, "b": None, "c": 0, "d": 4}


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_an_earlier_releases_rows_keep_their_labels_and_adjustments(tmp_path, release):
    """Those releases called Bo "hangman(1)". Only 0.2 had adjustments, and gave him 9."""
    with zipfile.ZipFile(SAMPLES / f"classroom-{release}.zip") as archive:
        archive.extractall(tmp_path)
    room = Classroom(tmp_path)
    room.exercise, room.runner = catalogue.built_in("hangman"), InProcessRunner()
    before = {row["student"]: float(row["score"]) for row in room.table("grades.csv")}
    assert room.grade() == before
    assert sorted(mark.name for mark in room.outcome.marks) == ["Ann Lee", "Bo Yu"]
    bo = (tmp_path / "class" / "hangman(1).py").read_text()
    assert room.grade({"hangman(2).py": f"{bo}\nx = 1"}) == before


def test_a_score_for_a_document_does_not_pass_to_another_that_takes_its_name(room):
    one, other, program = "%PDF-1.4\n1", "%PDF-1.4\n2", {"hangman(2).py": signed("Ann", 4)}
    room.grade({"hangman.pdf": one, "hangman(1).pdf": other} | program)
    room.adjust("hangman,,9,\nhangman(1),,2,")
    assert room.grade() == {"Ann": 4, "hangman": 9, "hangman(1)": 2}
    swapped = {"hangman.pdf": other, "hangman(1).pdf": one} | program
    assert room.grade(swapped) == {"Ann": 4, "hangman": None, "hangman(1)": None}
    assert "from 9 to no mark, as the work" in room.said
    assert "is called hangman(1) in this download" in room.said


def test_a_named_students_new_document_is_new_work(room):
    room.grade({"Ann.pdf": "%PDF-1.4\n1", "Bo.py": signed("", 4)})
    room.adjust("Ann,,9,")
    assert room.grade({"Ann.pdf": "%PDF-1.4\n2", "Bo.py": signed("", 4)})["Ann"] == 9
    assert "Ann has handed in new work" in room.said


def test_unnamed_late_work_does_not_take_the_row_of_an_earlier_file_of_its_name(room):
    room.grade({"W3/hangman.py": signed("", 4), "W3/hangman(1).py": signed("", 5)})
    room.adjust("hangman,,9,")
    everyone = {"hangman": 9, "hangman (another)": 7, "hangman(1)": 5}
    assert room.grade({"W3/hangman.py": signed("", 7)}, download="late") == everyone
    assert room.grade(download="late") == room.grade() == everyone


def test_one_late_program_in_the_classs_folder_goes_by_its_name_in_any_capitals(room):
    room.grade({"W3/hangman.py": signed("Ann Lee", 4), "W3/hangman(1).py": signed("Bo", 5)})
    assert room.grade({"W3/hangman.py": signed("ann lee", 8)}) == {"Ann Lee": 8, "Bo": 5}
    assert "Cy" in room.grade({"Cy/hangman.py": signed("Cyril", 8)})
