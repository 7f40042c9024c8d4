import csv
import io
import os
from contextlib import nullcontext

import pytest

from outfox import InputError
from outfox.marking.adjustments.applying import adjust
from outfox.marking.marks import Adjustment, Wait
from outfox.marking.submissions import archives, by_student
from outfox.marking.submissions.submission import Student, Submission
from tests.exercises.support import write_folder
from tests.marking.classroom import Classroom

CLASS = {"Zoë": "0042", "Ben": "12345678", "=Cy": None, "Łucja": None}
HEADER = "student,id,score,comment\n"
WITH_STYLE = "student,id,score,comment,extra,style"


@pytest.fixture
def room(tmp_path, monkeypatch):
    """Any name and id will do, since the download is not read."""

    def opened(*arguments):
        [file] = [each for each in archives.in_folder(tmp_path / "class") if each.opener]
        submissions = [
            Submission(name, Student(name, None, id), room.is_late, (file,))
            for name, id in room.students.items()
        ]
        return nullcontext(by_student.Download(["a test"], submissions, [], set(), set()))

    monkeypatch.setattr(by_student, "opened", opened)
    room = Classroom(tmp_path)
    room.students, room.is_late = CLASS, False
    return room


def run(room, saved=None, students=CLASS, work="7"):
    """Each student's adjustment, after the teacher has saved these bytes or this text."""
    if saved is not None:
        write_folder(room.out, {"adjustments.csv": saved})
    room.students = students
    room.grade({"hangman.py": work})
    marks = room.outcome.marks
    return {mark.label: mark.adjustment for mark in marks if mark.adjustment != Adjustment()}


def rows(room, encoding="utf-8-sig", separator=","):
    text = (room.out / "adjustments.csv").read_bytes().decode(encoding)
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def test_each_student_gets_one_empty_row_which_changes_nothing(room):
    for _ in range(2):
        assert run(room) == {}
    assert rows(room) == [
        ["student", "id", "score", "comment", "extra"],
        ["'=Cy", "", "", "", ""],
        ["Ben", "12345678", "", "", ""],
        ["Zoë", "0042", "", "", ""],
        ["Łucja", "", "", "", ""],
    ]


@pytest.mark.parametrize(
    "saved",
    [
        HEADER + "Zoë,0042,7.5,Très bien\nBen,12345678,0,\n'=Cy,,,Ask\nŁucja,,9,",
        "student;id;score;comment\r\nZoë;42;7,5;Très bien\r\nBen;1,2E+07;0;\r\n"
        "'=Cy;;;Ask\r\n?ucja;;9;\r\n;;;\r\n".encode("windows-1252"),
        "Comment\tseen\t Score\tID\tStudent\n\t\t9.0E+00\t\tŁucja\nAsk\tx\t\t\t=Cy\n"
        "\t\t0\t12345678.0\tBen\nTrès bien\t\t7.5\t42\tzoe\u0308\n".encode("utf-16"),
        (
            "Week 3\n\n"
            + HEADER
            + ',42,"7,5",Très bien\nBenjamin,12345678,0\n=Cy,,,Ask\nŁucja,,9\nŁucja,,,\nNobody,,,\n'
        ).encode("utf-8-sig"),
        # A spreadsheet that expects semicolons has each row in one cell.
        HEADER + '"Zoë,""42"",""7,5"",""Très bien"""\n"Ben,"""",""0"","""""\n=Cy;;;Ask\nŁucja\t\t9',
        # Sorted, with the header among the rows.
        "=Cy,,,Ask\nBen,12345678,0,\n" + HEADER + "Zoë,42,7.5,Très bien\nŁucja,,9,",
    ],
)
def test_file_means_the_same_however_it_was_saved_and_is_left_as_it_is(room, saved):
    assert {name: each[:2] for name, each in run(room, saved).items()} == {
        "Zoë": (7.5, "Très bien"),
        "Ben": (0, ""),
        "=Cy": (None, "Ask"),
        "Łucja": (9, ""),
    }
    data = saved.encode() if isinstance(saved, str) else saved
    assert (room.out / "adjustments.csv").read_bytes() == data


@pytest.mark.parametrize(
    ("before", "newcomer", "after"),
    [
        ("windows-1252", "Noé", "windows-1252"),
        ("windows-1252", "李明", "utf-8-sig"),
        ("utf-16", "李明", "utf-16"),
    ],
)
def test_new_rows_follow_the_files_columns_and_change_no_cell(room, before, newcomer, after):
    saved = 'Week 3\r\nscore;mine;student;comment\r\n7,5;x;Zoë;"Two\nlines; fine"'.encode(before)
    run(room, saved, {"Zoë": None, newcomer: None})
    assert rows(room, after, ";") == [
        ["Week 3"],
        ["score", "mine", "student", "comment"],
        ["7,5", "x", "Zoë", "Two\nlines; fine"],
        ["", "", newcomer, ""],
    ]
    assert "count for nothing: mine." in room.said


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        *(
            (f"Ben,,{score},", "from 0 to 10")
            for score in ("good", "-1", "+2", "11", "nan", "7/10", "70%")
        ),
        ("Benn,,5,", "No student"),
        ("Ben,999,5,", "No student"),
        ("Ben,5,,", "No student"),
        (",1.2E+07,5,", "No student"),
        (",,5,", "has no student"),
        ("Ben,42,5,", "could be Ben or Zoë"),
        ("??,,5,", "could be 李明 or 王芳.*CSV UTF-8"),
        ("7,,5,\n7,,,", "could be 007 or 7"),
        ("Zoë,,2,", "Line 2 is for Zoë as well"),
        ("Ben,,7,5,", "more cells"),
        ("Ben,,7,Good, mostly", "more cells"),
        ('Ben,,7,"Good\nŁucja,,3,', "not closed"),
    ],
)
def test_row_that_is_not_clear_is_named_and_the_file_is_untouched(room, row, cause):
    saved = f'{HEADER}Zoë,,1,"Two\nlines"\n{row}\n'
    with pytest.raises(InputError, match=f"line 4: .*{cause}"):
        run(room, saved, CLASS | dict.fromkeys(["李明", "王芳", "7", "007"]))
    assert (room.out / "adjustments.csv").read_bytes() == saved.encode()


@pytest.mark.parametrize(
    "header",
    [
        "Ben,,5,",
        "student,score,Score",
        "student,score,Comments",
        "student,score,Extras",
        'student,id,score,comment;\n"Ben,"""","""",""""";5',
    ],
)
def test_header_must_say_where_the_scores_are(room, header):
    with pytest.raises(InputError, match=r"line 1: .*column"):
        run(room, header)


def test_a_workbook_with_newer_edits_stops_the_run(room):
    run(room)
    workbook = write_folder(room.out, {"adjustments.xlsx": ""}) / "adjustments.xlsx"
    os.utime(room.out / "adjustments.csv", (1000, 1000))
    with pytest.raises(InputError, match=r"Save it as adjustments\.csv"):
        run(room)
    os.utime(workbook, (0, 0))
    run(room)
    assert "adjustments.xlsx is not read" in room.said


def test_adjustment_outlasts_new_work_and_is_flagged_until_the_teacher_edits_it(room):
    run(room)
    assert run(room, HEADER + "Ben,,5,\n", work="8") == {"Ben": Adjustment(5, "", True)}
    assert run(room, work="8") == {"Ben": Adjustment(5, "", True)}
    assert "Ben has handed in new work, which gets 8 of 10 points." in room.said
    assert run(room, HEADER + "Ben,,5,Seen\n", work="8") == {"Ben": Adjustment(5, "Seen")}


@pytest.mark.parametrize("answer", ["15,", "7.5,Seen"])
def test_score_given_under_another_maximum_is_questioned_until_it_is_edited(room, answer):
    run(room)
    room.assign("[teacher]\nstyle = 10")
    for saved in (HEADER + "Ben,,7.5,\nZoë,,0,\n", None):
        assert [each.was_out_of for each in run(room, saved).values()] == [10, None]
    assert run(room, f"{HEADER}Ben,,{answer}")["Ben"].was_out_of is None


@pytest.mark.parametrize(("score", "points"), [(15, "pattern = 12"), (4, "largest_family = 0")])
def test_score_that_was_changed_along_with_the_maximum_is_not_questioned(room, score, points):
    run(room, HEADER + "Ben,,8,")
    room.assign(f"[points]\n{points}")
    assert run(room, f"{HEADER}Ben,,{score},")["Ben"].was_out_of is None


def test_teachers_points_get_a_column_and_the_mark_waits_for_them(room):
    run(room, HEADER + "Ben,,,Neat\n")
    room.assign("late_penalty = 10\n[teacher]\nstyle = 10")
    room.is_late = True
    run(room)
    assert rows(room)[:2] == [[*HEADER.strip().split(","), "style"], ["Ben", "", "", "Neat", ""]]
    assert {mark.waits for mark in room.outcome.marks} == {(Wait.TEACHER_POINTS,)}
    room.adjust('Ben,,,,"−1,5",8\nZoë,,,,+2,0\nŁucja,,,,3,\n=Cy,,20,,,', WITH_STYLE)
    assert room.grade() == {"=Cy": 20, "Ben": 11.5, "Zoë": 7, "Łucja": None}


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (",,,4", '"style" should be a number from 0 to 3'),
        (",,lots,", '"extra" should be a number from -13 to 13'),
        ("9,,1,", 'whole mark, out of 13, so "extra"'),
        ("9,,,0", 'whole mark, out of 13, so "style"'),
        (",,1,5,", "more cells"),
    ],
)
def test_points_that_could_not_count_are_refused(room, cells, cause):
    room.assign("[teacher]\nstyle = 3")
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        run(room, f"{WITH_STYLE}\nBen,,{cells}")


def test_a_program_can_write_in_a_students_row_as_the_teacher_would(room):
    run(room, "score;student;mine\n7,5;Zoë;x\n")
    _, ben, zoe, _ = room.outcome.marks
    adjust(room.exercise, room.out, ben, {"extra": -1.5, "comment": '=Good; "very"'})
    before = room.saved()
    with pytest.raises(InputError, match="whole mark"):
        adjust(room.exercise, room.out, zoe, {"extra": 1})
    with pytest.raises(ValueError, match="no column"):
        adjust(room.exercise, room.out, zoe, {"student": "Ben"})
    assert room.saved() == before
    adjust(room.exercise, room.out, zoe, {"score": None, "extra": 1})
    assert run(room) == {
        "Ben": Adjustment(None, '=Good; "very"', extra=-1.5),
        "Zoë": Adjustment(extra=1),
    }
    assert ["", "Zoë", "x", "1", ""] in rows(room, separator=";")
    assert "'=Good" in (room.out / "adjustments.csv").read_text("utf-8")
