import csv
import io

import pytest

from outfox import InputError
from outfox.marking.adjustments.applying import Adjustments
from outfox.marking.journal import Journal
from outfox.marking.marks import Adjustment
from outfox.marking.submissions.submission import Student, Submission
from tests.exercises.support import mark

CLASS = {"Zoë": "0042", "Ben": "12345678", "=Cy": None, "Łucja": None}
HEADER = "student,id,score,comment\n"


def run(folder, saved=None, students=CLASS, new_work=(), maximum=10):
    """Each student's adjustment, after the teacher has saved these bytes or this text."""
    if saved is not None:
        data = saved.encode() if isinstance(saved, str) else saved
        (folder / "adjustments.csv").write_bytes(data)
    handed_in = [
        Submission(name, Student(name, None, id), False, ()) for name, id in students.items()
    ]
    adjustments = Adjustments(Journal(folder, "robot", students, []), handed_in, maximum)
    work = {name: "new" if name in new_work else "old" for name in students}
    marks = adjustments.applied([mark(name) for name in students], work)
    return {each.label: each.adjustment for each in marks if any(each.adjustment) or each.adjusted}


def rows(folder, encoding="utf-8-sig", separator=","):
    text = (folder / "adjustments.csv").read_bytes().decode(encoding)
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def test_each_student_gets_one_empty_row_which_changes_nothing(tmp_path):
    for _ in range(2):
        assert run(tmp_path) == {}
    assert rows(tmp_path) == [
        ["student", "id", "score", "comment"],
        ["Zoë", "0042", "", ""],
        ["Ben", "12345678", "", ""],
        ["'=Cy", "", "", ""],
        ["Łucja", "", "", ""],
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
    ],
)
def test_file_means_the_same_however_it_was_saved_and_is_left_as_it_is(tmp_path, saved):
    assert {name: each[:2] for name, each in run(tmp_path, saved).items()} == {
        "Zoë": (7.5, "Très bien"),
        "Ben": (0, ""),
        "=Cy": (None, "Ask"),
        "Łucja": (9, ""),
    }
    data = saved.encode() if isinstance(saved, str) else saved
    assert (tmp_path / "adjustments.csv").read_bytes() == data


@pytest.mark.parametrize(
    ("before", "newcomer", "after"),
    [
        ("windows-1252", "Noé", "windows-1252"),
        ("windows-1252", "李明", "utf-8-sig"),
        ("utf-16", "李明", "utf-16"),
    ],
)
def test_new_rows_follow_the_files_columns_and_change_no_cell(tmp_path, before, newcomer, after):
    saved = 'score;mine;student;comment\r\n7,5;x;Zoë;"Two\nlines; fine"'.encode(before)
    run(tmp_path, saved, {"Zoë": None, newcomer: None})
    assert rows(tmp_path, after, ";")[1:] == [
        ["7,5", "x", "Zoë", "Two\nlines; fine"],
        ["", "", newcomer, ""],
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        *(
            (f"Ben,,{score},", "from 0 to 10")
            for score in ("good", "-1", "+2", "11", "nan", "7/10", "70%")
        ),
        ("Benn,,5,", "No student"),
        ("Ben,999,5,", "No student"),
        (",1.2E+07,5,", "No student"),
        ("Ben,42,5,", "could be Ben or Zoë"),
        ("??,,5,", "could be 李明 or 王芳.*CSV UTF-8"),
        ("7,,5,\n7,,,", "could be 007 or 7"),
        ("Zoë,,2,", "Line 2 is for Zoë as well"),
        ("Ben,,7,5,", "more cells"),
        ("Ben,,7,Good, mostly", "more cells"),
        ('Ben,,7,"Good\nŁucja,,3,', "not closed"),
    ],
)
def test_row_that_is_not_clear_is_named_and_the_file_is_untouched(tmp_path, row, cause):
    saved = f'{HEADER}Zoë,,1,"Two\nlines"\n{row}\n'
    with pytest.raises(InputError, match=f"line 4: .*{cause}"):
        run(tmp_path, saved, CLASS | dict.fromkeys(["李明", "王芳", "7", "007"]))
    assert (tmp_path / "adjustments.csv").read_bytes() == saved.encode()


@pytest.mark.parametrize("header", ["Ben,,5,", "student,score,Score", "student,score,Comments"])
def test_header_must_say_where_the_scores_are(tmp_path, header):
    with pytest.raises(InputError, match=r"line 1: .*columns"):
        run(tmp_path, header)


def test_adjustment_follows_its_id_when_a_namesake_joins(tmp_path):
    run(tmp_path, HEADER + "Sam,1,5,\n", {"Sam": "1"})
    assert list(run(tmp_path, students={"Sam (1)": "1", "Sam (2)": "2"})) == ["Sam (1)"]
    assert len(rows(tmp_path)) == 3


def test_row_waits_for_a_student_who_is_missing_from_one_download(tmp_path):
    run(tmp_path, HEADER + "Ben,12345678,5,\n")
    assert run(tmp_path, students={"Zoë": "0042"}) == {}
    assert run(tmp_path)["Ben"].score == 5


def test_adjustment_outlasts_new_work_and_is_flagged_until_the_teacher_edits_it(tmp_path):
    run(tmp_path)
    assert run(tmp_path, HEADER + "Ben,,5,\n", new_work=CLASS) == {"Ben": Adjustment(5, "", True)}
    assert run(tmp_path, new_work=CLASS) == {"Ben": Adjustment(5, "", True)}
    assert run(tmp_path, HEADER + "Ben,,5,Seen\n", new_work=CLASS) == {"Ben": Adjustment(5, "Seen")}


@pytest.mark.parametrize("answer", ["15,", "7.5,Seen"])
def test_score_given_under_another_maximum_is_questioned_until_it_is_edited(tmp_path, answer):
    run(tmp_path)
    for saved in (HEADER + "Ben,,7.5,\nZoë,,0,\n", None):
        assert [each.was_out_of for each in run(tmp_path, saved, maximum=20).values()] == [None, 10]
    assert run(tmp_path, f"{HEADER}Ben,,{answer}", maximum=20)["Ben"].was_out_of is None


@pytest.mark.parametrize(("score", "maximum"), [(15, 20), (4, 5)])
def test_score_that_was_changed_along_with_the_maximum_is_not_questioned(tmp_path, score, maximum):
    run(tmp_path, HEADER + "Ben,,8,")
    assert run(tmp_path, f"{HEADER}Ben,,{score},", maximum=maximum)["Ben"].was_out_of is None
