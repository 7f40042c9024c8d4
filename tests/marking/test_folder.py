"""A folder of marks from one run to the next."""

import sys

import pytest

from outfox import InputError
from outfox.exercises import handout
from outfox.marking import changes, journal
from tests.exercises.support import WORD_FILE, write_folder
from tests.marking.classroom import Classroom

THREE = {"ann_1_90_h.py": "3", "bo_2_91_h.py": "4", "cy_3_92_h.docx": b"\x00" + WORD_FILE}
TWO = {"ann_1_90_h.py": "3", "bo_2_91_h.py": "4"}
MORE_POINTS = "[points]\npattern = 12"  # out of 20


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def refused(room, cause, *arguments, **options):
    before = room.saved()
    with pytest.raises(InputError, match=cause):
        room.grade(*arguments, **options)
    assert room.saved() == before


def test_another_assignment_is_refused_unless_it_has_the_same_id(room):
    room.grade(TWO)
    room.assign(name="next")
    refused(room, 'another assignment, "week".*id = "week"')
    room.assign('id = "week"\ntitle = "New"', name="next")
    assert room.grade({"ann_1_95_h.py": "9"}) == {"ann": 9, "bo": 4}


@pytest.mark.parametrize("change", ["parts = [1]", 'words = "ours.txt"'])
def test_other_parts_or_data_need_an_earlier_program_that_is_not_the_starter(room, change):
    write_folder(room.folder, {"ours.txt": "\n".join(a + b + "t" for a in "bcfhm" for b in "aeio")})
    room.runner.result = lambda exercise, word, result=room.runner.result: result(exercise, "0")
    untouched = {"di_4_93_h.py": handout.starter(room.exercise)}
    room.grade(TWO | untouched)
    room.assign(change)
    untouched = {"di_4_93_h.py": handout.starter(room.exercise)}
    refused(room, "set differently", {"ann_1_95_h.py": "9"} | untouched)
    assert len(room.grade({"bo_2_91_h.py": "4"})) == 3


def test_absent_students_keep_their_rows_and_pages_and_follow_every_change(room):
    first = room.grade(THREE)
    pages = {path: data for path, data in room.saved().items() if path.parent.name == "feedback"}
    assert room.grade({"di_LATE_4_93_h.py": "5"}) == first | {"di": 5}
    assert "keep their rows: ann, bo and cy." in room.said
    assert len(pages) == 3 and pages.items() <= room.saved().items()
    assert room.runner.checked == ["3", "4", "5"]

    room.assign(MORE_POINTS)
    assert room.grade()["ann"] == 6
    assert {row["max_score"] for row in room.table("grades.csv")} == {"20"}
    room.adjust("bo,2,11,See me.")
    assert room.grade()["bo"] == 11
    assert "See me." in (room.out / "feedback" / "bo.html").read_text("utf-8")
    assert room.grade(drop_absent=True) == {"di": 10}
    assert "no longer in the class: bo." in room.said
    assert [path.name for path in (room.out / "feedback").iterdir()] == ["di.html"]


def test_a_late_copy_of_an_absent_students_program_is_found_and_takes_no_row(room):
    program = "7\n" + room.exercise.model_answer()
    room.grade({"Ann Lee.py": program, "Bo Yu.py": "2"})
    assert list(room.grade({"Cy Ng.py": program})) == ["Ann Lee", "Bo Yu", "Cy Ng"]
    assert room.outcome.marks[2].similar_to == ("Ann Lee",)


def test_a_namesake_who_comes_later_gets_a_row_and_a_page_of_their_own(room):
    room.grade({"sam_1_90_h.py": "3"})
    room.adjust("sam,1,8,")
    assert room.grade({"sam_2_91_h.py": "4"}) == {"sam (1)": 8, "sam (2)": 4}
    assert room.grade({"sam_1_90_h.py": "3"}) == {"sam (1)": 8, "sam (2)": 4}
    assert sorted(p.stem for p in (room.out / "feedback").iterdir()) == ["sam (1)", "sam (2)"]


def test_rows_of_a_layout_that_was_wrong_do_not_stay(room):
    files = {"Owls/ann.py": "1", "Owls/bo.py": "2", "Foxes/cy.py": "3"}
    assert list(room.grade(files, layout="NAME")) == ["Foxes", "Owls"]
    assert list(room.grade(layout="*/NAME")) == ["ann", "bo", "cy"]


def test_another_classs_gradebook_is_refused(room):
    room.grade(TWO)
    refused(room, "another class", {"di_4_93_h.py": "5"}, "Student,ID,Hangman (7)\nDi,4,\n")


def test_each_changed_mark_is_listed_once_with_its_cause(room, monkeypatch):
    room.grade(TWO)
    assert "Changed" not in room.said
    room.grade({"ann_1_95_h.py": "9"})
    assert "run:\n  ann: from 3 to 9, as the work changed.\n" in room.said
    room.assign(MORE_POINTS)
    room.grade()
    assert "bo: from 4 to 8, as the assignment changed." in room.said
    room.adjust("bo,2,1,")
    room.grade()
    assert "run:\n  bo: from 8 to 1, as adjustments.csv changed.\n" in room.said
    room.grade()
    assert "Changed" not in room.said
    for module in (changes, sys.modules["outfox.marking.grading"]):
        monkeypatch.setattr(module, "__version__", "9.9")
    room.runner.is_overloaded = True
    room.grade()
    assert "ann: from 18 to no mark, as outfox changed." in room.said


def test_a_mark_that_the_computer_spoilt_is_neither_kept_nor_uploaded(room):
    book = "Student,ID,Hangman (7)\nAnn,1,\nBo,2,\n"
    room.runner.is_overloaded = True
    assert room.grade(TWO, book) == {"ann": None, "bo": None}
    assert room.table("gradebook.csv") == []
    room.runner.is_overloaded = False
    assert room.grade({"bo_2_91_h.py": "4"}, book) == {"ann": 3, "bo": 4}
    assert "ann: from no mark to 3, on being checked again." in room.said.replace("Ann", "ann")


def test_a_second_run_at_once_says_so_and_changes_nothing(room):
    room.grade(TWO)
    with journal.opened(room.out, "hangman"):
        refused(room, "Another outfox", {"ann_1_95_h.py": "9"})
    assert room.grade()["ann"] == 9


def test_the_page_marks_a_class_without_the_locking_library(room, monkeypatch):
    monkeypatch.setitem(sys.modules, "filelock", None)
    monkeypatch.setattr(journal, "sys", type("Page", (), {"platform": "emscripten"}))
    assert room.grade(TWO) == {"ann": 3, "bo": 4}


def test_a_stopped_run_leaves_the_class_as_it_was(room, monkeypatch):
    def stop(exercise, word):
        raise KeyboardInterrupt

    room.grade(TWO)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(room.runner, "result", stop)
        room.grade({"ann_1_95_h.py": "0", "zed_9_96_h.py": "0"})
    assert room.grade({"bo_2_91_h.py": "4"}) == {"ann": 3, "bo": 4}


def test_our_own_file_to_upload_is_not_taken_for_an_export(room):
    room.grade(TWO, "Student,ID,Hangman (7)\nAnn,1,\n")
    refused(room, "file that outfox writes", gradebook=room.out / "gradebook.csv")


def test_marking_the_first_download_again_does_not_undo_a_resubmission(room):
    room.grade({"Ann.py": "3", "Bo.py": "4"})
    room.grade({"Ann.py": "9"}, download="late")
    assert room.grade() == room.grade(drop_absent=True) == {"Ann": 9, "Bo": 4}
    assert "Read 2 students" in room.said and "a later download had: Ann." in room.said
    assert "Not in this download" not in room.said
    assert room.grade({"Ann.py": "3"}, download="renamed") == {"Ann": 3, "Bo": 4}
    assert room.grade(download="late") == {"Ann": 3, "Bo": 4}


def test_an_edit_to_a_download_and_its_undoing_are_both_marked(room):
    assert [room.grade({"Ann.py": text})["Ann"] for text in "393"] == [3, 9, 3]


def test_the_same_program_handed_in_to_canvas_again_is_later_work(room):
    room.grade(TWO)
    room.grade({"ann_1_95_h.py": "9"}, download="late")
    assert room.grade(TWO)["ann"] == 9
    assert room.grade({"ann_1_99_h.py": "3"})["ann"] == 3


def test_one_file_in_place_of_a_download_is_explained(room):
    write_folder(room.folder, {"ann.py": "3"})
    refused(room, "put it in a folder", download="ann.py")


def test_feedback_is_not_to_be_handed_back_while_its_marks_wait(room):
    room.assign("[teacher]\nstyle = 2")
    room.grade({"ann_1_90_h.py": "undecided", "bo_2_91_h.py": "4"})
    assert "no mark yet for 2 students" in room.said
    assert "for style" not in room.said  # Ann needs a score, and points beside that are refused
    room.adjust("ann,1,5,\nbo,2,,1", "student,id,score,style")
    room.grade()
    assert "no mark yet" not in room.said
