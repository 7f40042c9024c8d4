import csv
import html
import io
import json
import re
from dataclasses import replace
from typing import NamedTuple

import pytest

from outfox import InputError
from outfox.exercises import catalogue
from outfox.marking.exports.gradebook import comments, upload
from outfox.marking.exports.gradebook.book import Gradebook
from outfox.marking.marks import Adjustment
from outfox.marking.notices import Kind
from outfox.marking.submissions.submission import Student, Submission
from tests.exercises.support import SAMPLES, edited, mark, undecided, unrun

CANVAS, MOODLE = ((SAMPLES / f"{site}.csv").read_text("utf-8") for site in ("canvas", "moodle"))
CLASS = {"101": "Zoë Alpha", "102": "Made-Up Beta", "103": "Sample Gamma"}


@pytest.fixture
def book(tmp_path):
    def book(text, column=None, encoding="utf-8", filled_before=None, title="The robot maze"):
        (tmp_path / "book.csv").write_bytes(text.encode(encoding))
        exercise = replace(catalogue.built_in("robot"), title=title)
        return Gradebook(tmp_path / "book.csv", exercise, column, filled_before)

    return book


def everyone(site, **options):
    return [mark(name, 7, site, id, **options) for id, name in CLASS.items()]


def rows(text, delimiter=","):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


class Folder:
    """Stands in for the journal."""

    def __init__(self):
        self.remembered = {}

    def remember(self, facts):
        self.remembered |= json.loads(json.dumps(facts))

    def write(self, name, pieces):
        self.text = "".join(pieces)


class Filled(NamedTuple):
    text: str
    notices: list

    def listed(self, kind):
        return [
            str(row) for each in self.notices if each.kind is kind for row in each.fields["rows"]
        ]


def filled(book, marks, replace=True, folder=None):
    folder = folder or Folder()
    notices = upload.write(folder, book, marks, replace)
    return Filled(folder.text, notices)


def entered(result, column="Robot maze (5512)"):
    """By the student's id."""
    table = csv.DictReader(io.StringIO(result.text))
    ids = ((row.get("Identifier") or row["ID"], row[column]) for row in table)
    return {re.sub(r"\D", "", id): cell for id, cell in ids if id}


def informed(book, *students):
    book.refuse_another_class(students, [])
    return book.informed([Submission(student.name, student, False, ()) for student in students])


def test_canvas_gets_only_the_identity_columns_the_assignment_and_the_rows_that_we_marked(book):
    result = filled(book(CANVAS), everyone("canvas"))
    assert result.text.splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Robot maze (5512)",
        "    Points Possible,,,,,20.00",
        '"Alpha, Zoë",101,S001,zalpha,Set A,14.00',
        '"Gamma, Sample",103,S003,sgamma,Set B,14.00',
    ]
    assert result.listed(Kind.EXCUSED_OR_LOCKED) == ["Beta, Made-Up (EX)"]
    assert result.listed(Kind.REPLACED) == ["Gamma, Sample (12.50 becomes 14.00)"]
    assert result.listed(Kind.LEFT_BLANK) == ["Delta, Sample"]


@pytest.mark.parametrize(
    ("cell", "late", "grade"), [("5", True, None), ("0", False, None), ("0", True, "7.00")]
)
def test_first_run_leaves_a_persons_mark_but_for_a_0_before_late_work(book, cell, late, grade):
    marks = [replace(mark("a", 7, "canvas", "1"), late=late)]
    result = filled(book(f"Student,ID,Robot (7)\nA,1,{cell}\n"), marks, replace=False)
    assert entered(result, "Robot (7)").get("1") == grade


def test_canvas_gets_its_own_order_of_columns_back(book):
    saved = io.StringIO()
    csv.writer(saved).writerows(reversed(row) for row in rows(CANVAS))
    marks = everyone("canvas")
    assert filled(book(saved.getvalue()), marks).text == filled(book(CANVAS), marks).text


@pytest.mark.parametrize("cell", ["4021", '"4,021"', "4021.00", "4.021E+03"])
def test_an_id_that_a_spreadsheet_formatted_is_still_that_id(book, cell):
    sheet = f"Student,ID,Section,Robot (7)\nA,{cell},,\nB,4,,\n"
    marks = [mark("a", 7, "canvas", "4021"), mark("b", 2, "canvas", "4")]
    assert entered(filled(book(sheet), marks), "Robot (7)") == {"4021": "7.00", "4": "2.00"}


def test_moodle_gets_feedback_as_text_and_keeps_locked_marks_and_the_teachers_comments(book):
    result = filled(book(MOODLE), everyone("moodle", message="<script>"))
    comments = entered(result, "Feedback comments")
    assert "<pre>&lt;script&gt;</pre>" in comments["101"]
    assert comments["103"] == "<p>See me, please.</p>"
    assert entered(result, "Grade") == {"101": "70.00", "103": "70.00"}
    assert entered(result, "Last modified (grade)")["103"] == "Tuesday, 3 March 2026, 4:05 PM"
    assert result.listed(Kind.EXCUSED_OR_LOCKED) == ["Made-Up Beta (locked)"]


@pytest.mark.parametrize("change", [("100.00", "1.0000E+02"), ("-,\n", '-,"3,4"\n')])
def test_only_the_maximum_decides_the_scale_and_the_decimal_mark(book, change):
    result = filled(book(edited(MOODLE, *change)), everyone("moodle"))
    assert entered(result, "Grade")["101"] == "70.00"


def test_mark_that_a_person_gave_to_a_word_file_is_not_replaced_with_0(book):
    marks = [unrun("alpha", "canvas", "101"), unrun("gamma", "canvas", "103")]
    assert entered(filled(book(CANVAS), marks)) == {"101": "0.00"}


def test_undecided_work_enters_no_mark(book):
    assert entered(filled(book(CANVAS), [undecided("alpha", "canvas", "101")])) == {}


@pytest.mark.parametrize("name", ["Zoe Alpha", "alpha_zoë", "zalpha", "S001", "101"])
def test_file_named_by_a_teacher_finds_its_student(book, name):
    assert entered(filled(book(CANVAS), [mark(name)])) == {"101": "14.00"}


def test_unclear_student_is_reported_and_never_guessed(book):
    twins = edited(CANVAS, "Delta, Sample", "Gamma, Sample", '"Beta, Made-Up"', "राम")
    names = ["Sample Gamma", "zalpha", "101", "रमा"]
    marks = [*map(mark, names), mark("new", 7, "canvas", "999")]
    result = filled(book(twins), marks)
    assert entered(result) == {}
    assert result.listed(Kind.NOT_IN_GRADEBOOK) == [each.label for each in marks]
    assert not any("Gamma" in name for name in result.listed(Kind.LEFT_BLANK))


@pytest.mark.parametrize(
    ("folders", "matched"),
    [
        ("1 2", ""),
        ("2 101", ""),
        ("101 102", ""),
        ("101 4021", "101 4021"),
        ("1 77315 77316", "77315"),
    ],
)
def test_a_number_is_an_id_only_if_it_cannot_well_be_a_seat(book, folders, matched):
    ids = (1, 2, 101, 4021, 77315)
    gradebook = book("Student,ID,Robot (7)\n" + "".join(f"Sample,{id},\n" for id in ids))
    result = filled(gradebook, [mark(name) for name in folders.split()])
    assert list(entered(result, "Robot (7)")) == matched.split()
    if not matched:
        with pytest.raises(InputError, match="seat numbers"):
            informed(gradebook, *map(Student, folders.split()))


GERMAN = "Bewertung,Bestwertung,Änderbar,Geändert (Abgabe),Geändert (Bewertung),Kommentar"


@pytest.mark.parametrize("groups", [("Otters", "Herons"), ("Team 1.1", "Team 11"), ("A", "a")])
@pytest.mark.parametrize(
    ("header", "row", "column"),
    [
        ("Identifier,Full name,Group,Grade,Maximum Grade", "Participant {},N,{},,10", "Grade"),
        ("Identifier,Status,Group,Grade,Maximum Grade", "Participant {},S,{},,10", "Grade"),
        (f"ID,Name,Status,Gruppe,{GERMAN}", "Teilnehmer/in{},N,S,{},,10,Ja,-,-,", "Bewertung"),
        (f"ID,Status,Gruppe,{GERMAN}", "Teilnehmer/in{},S,{},,10,Ja,-,-,", "Bewertung"),
    ],
)
def test_a_groups_mark_goes_to_its_members_and_not_to_its_number(book, header, row, column, groups):
    lines = [row.format(n, groups[n > 2]) for n in (1, 2, 3, 4)]
    marks = [mark(groups[0], 9, "moodle", "3"), mark(groups[1], 2, "moodle", "1")]
    gradebook = book("\n".join([header, *lines]), column)
    assert list(entered(filled(gradebook, marks), column).values()) == ["9.00"] * 2 + ["2.00"] * 2
    assert entered(filled(gradebook, [mark("Disbanded", 9, "moodle", "1")]), column) == {}
    assert entered(filled(gradebook, [mark("N", 9, "moodle", "7")]), column) == {}


@pytest.mark.parametrize(
    ("status", "late", "draft"),
    [
        ("Submitted for grading - 2 days 3 hours late - Graded", True, False),
        ("Draft (not submitted)", False, True),
        ("Submitted for grading - Extension granted until: 5 May 2026", False, False),
    ],
)
@pytest.mark.parametrize("header", ["Identifier,Full name,Status,Grade", "ID,Nom,Statut,Note"])
def test_worksheet_gives_real_names_drafts_and_late_work(book, header, status, late, draft):
    gradebook = book(f"{header}\nParticipant 1,Ann Lee,{status},\n", header.split(",")[-1])
    [found] = informed(gradebook, Student("Participant", "moodle", "1"))
    assert (found.student.full_name, found.late) == ("Ann Lee", late)
    assert gradebook.status(found.student).is_draft == draft


@pytest.fixture
def run(book):
    """Marks one student again and again, with what Moodle holds each time."""
    folder, exports = Folder(), iter(range(100))

    def run(score, grade="", comment="", adjustment=(), same_export=False):
        run.export = run.export if same_export else next(exports)
        sheet = io.StringIO()
        header = ["Identifier", "Grade", "Last modified (grade)", "Feedback comments"]
        csv.writer(sheet).writerows([header, ["Participant 1", grade, run.export, comment]])
        one = replace(
            mark("A", score, "moodle", "1", file="a.py"), adjustment=Adjustment(*adjustment)
        )
        result = run.filled = filled(book(sheet.getvalue()), [one], False, folder)
        return entered(result, "Grade").get("1"), entered(result, "Feedback comments").get("1")

    run.remembered = folder.remembered
    return run


def test_our_own_mark_is_replaced_and_the_teachers_change_is_never_put_back(run):
    assert run(2)[0] == "2.00"
    assert run(9, "2.00")[0] == "9.00"
    assert run(9, "2.00", same_export=True)[0] == "9.00"
    for teachers in ("5.00", "5.00", "0.00", "2.00"):
        assert run(9, teachers)[0] is None


def test_an_adjustment_replaces_the_sites_mark_once(run):
    run(9)
    assert run(9, "5.00", adjustment=[7.5])[0] == "7.50"
    assert run(9, "6.00", adjustment=[7.5])[0] is None


def test_a_withdrawn_adjustment_leaves_the_sites_mark(run):
    assert run(9, "5.00", adjustment=[7.5])[0] == "7.50"
    assert run(9, "5.00", adjustment=[7.5], same_export=True)[0] == "7.50"
    assert run(9, "5.00", same_export=True)[0] is None


def test_marks_are_replaced_only_while_the_teacher_asks_for_it(book):
    gradebook, marks = book("Student,ID,Robot (7)\nA,1,5\n"), [mark("a", 7, "canvas", "1")]
    folder = Folder()
    for is_asked in (True, True, False):
        assert bool(entered(filled(gradebook, marks, is_asked, folder), "Robot (7)")) == is_asked


def test_a_mark_that_is_there_already_is_left_out(run):
    _, comment = run(2)
    assert run(2, "2.00", comment) == (None, None)
    assert run.filled.notices[0].kind is Kind.NOTHING_TO_UPLOAD
    grade, comment = run(2, "2.00", comment, [None, "Good"])
    assert grade == "" and "Good" in comment


def test_moodles_date_shows_that_a_teacher_has_put_our_earlier_mark_back(run):
    run(2)
    assert run(9, "2.00")[0] == "9.00"
    assert run(9, "2.00")[0] is None


@pytest.fixture
def canvas(book):
    """Marks two students again and again. Gives the cells that are written."""
    folder = Folder()

    def canvas(scores, cells, late=False, penalty=0):
        marks = [
            replace(mark(id, score, "canvas", id, file="a.py"), late=late, late_penalty=penalty)
            for id, score in zip("12", scores, strict=True)
        ]
        sheet = "Student,ID,Robot (7)\nA,1,{}\nB,2,{}\n".format(*cells)
        canvas.filled = filled(book(sheet), marks, False, folder)
        return entered(canvas.filled, "Robot (7)")

    return canvas


def test_a_file_that_was_never_uploaded_is_made_again(canvas):
    canvas([2, 3], ["", ""])
    assert canvas([4, 5], ["2.00", "3.00"]) == {"1": "4.00", "2": "5.00"}
    assert canvas([4, 6], ["2.00", "3.00"]) == {"1": "4.00", "2": "6.00"}
    assert canvas([4, 6], ["4.00", "5.00"]) == {"2": "6.00"}


def test_once_a_file_is_seen_to_be_uploaded_an_earlier_mark_is_the_teachers(canvas):
    canvas([2, 3], ["", ""])
    canvas([4, 5], ["2.00", "3.00"])
    assert canvas([4, 5], ["2.00", "5.00"]) == {}
    assert canvas.filled.listed(Kind.CHANGED_ON_SITE) == ["A (2.00, not 4.00)"]


def test_a_0_for_missing_work_is_replaced_until_our_mark_is_uploaded(canvas):
    for _ in range(2):
        assert canvas([4, 5], ["0", "0"], late=True) == {"1": "4.00", "2": "5.00"}
    assert canvas([4, 5], ["0", "5.00"], late=True) == {}


@pytest.mark.parametrize("late", [False, True])
def test_a_mark_that_canvas_may_have_docked_names_the_late_policy(canvas, late):
    canvas([6, 6], ["", ""], late)
    for _ in range(2):
        assert canvas([9, 9], ["5.00", "7.00"], late) == {}
        assert canvas.filled.listed(Kind.LOWER_ON_CANVAS) == ["A (5.00, not 9.00)"] * late
    assert not canvas.filled.listed(Kind.CHARGED_TWICE)


def test_lateness_that_canvas_may_charge_again_is_named(canvas):
    assert canvas([6, 0], ["", ""], late=True, penalty=10) == {"1": "5.00", "2": "0.00"}
    assert canvas.filled.listed(Kind.CHARGED_TWICE) == ["A"]
    assert not canvas.filled.listed(Kind.MOODLE_MAY_SKIP)


@pytest.mark.parametrize(
    ("maximum", "first", "shown", "second", "grade"),
    [
        ("7", 6, "4", 10, "7.00"),
        ("7", 5, "4", 6, "4.20"),  # 3.5 is rounded up, and the new mark looks the same
        ("7", 5, "3", 6, None),
        ("7", 6, "4", 6, None),
        ('"7,5"', 5, '"3,8"', 10, "7,50"),
        ("7.00", 6, "4.00", 10, None),
    ],
)
def test_moodles_mark_is_compared_as_moodle_rounds_it(book, maximum, first, shown, second, grade):
    folder = Folder()
    for score, cell in ((first, ""), (second, shown)):
        sheet = f"Identifier,Grade,Maximum grade\nParticipant 1,{cell},{maximum}\n"
        result = filled(book(sheet), [mark("A", score, "moodle", "1")], False, folder)
    assert entered(result, "Grade").get("1") == grade


def test_marks_that_moodle_would_not_take_are_named(book):
    sheet = "Identifier,Grade,Maximum grade\nParticipant 1,,20\nParticipant 2,,20\n"
    over = replace(mark("B", 10, "moodle", "2"), adjustment=Adjustment(extra=1))
    result = filled(book(sheet), [mark("A", 0, "moodle", "1"), over])
    assert entered(result, "Grade") == {"1": "0.00", "2": "20.00"}
    assert result.listed(Kind.MOODLE_MAY_SKIP) == ["Participant 1"]
    assert result.listed(Kind.CAPPED) == ["Participant 2"]


def test_a_scale_is_refused_in_any_language(book):
    with pytest.raises(InputError, match="on a scale"):
        book('ID,Name,Bewertung,Skala\nTeilnehmer/in1,A,,"3\n2\n1"\n', "Bewertung")


def stripped(comment):
    return html.unescape(re.sub("<.*?>", " ", comment))


RELEASED = "<p>2 of 10 points.</p><p>Failed: Second</p><pre>It went wrong.</pre>"


@pytest.mark.parametrize("as_exported", [str, stripped])
def test_comment_of_an_earlier_release_is_replaced_and_the_teachers_part_stays(run, as_exported):
    run.remembered["gradebook mark grade 1"] = {"grade": 2.0}
    run.remembered["gradebook comment grade 1"] = "2of10points.Failed:SecondItwentwrong."
    on_site = as_exported(f"<p>Bo:</p>{RELEASED}<p>Try x &lt; 3.</p>")
    grade, comment = run(9, "2.00", on_site)
    ours, teachers = comment.split("</pre>")
    assert grade == "9.00" and ours.startswith("<p>9 of 10 points.</p>")
    assert stripped(teachers).split() == ["Bo:", "Try", "x", "<", "3."]


@pytest.mark.parametrize("as_exported", [str, stripped])
def test_our_comment_is_known_in_any_wording_though_later_files_were_never_uploaded(
    run, as_exported, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(comments, "written", lambda mark: "<p>Deux sur dix.</p>")
        _, first = run(2)
    run(5, "2.00", as_exported(first))
    assert run(9, "2.00", as_exported(first), same_export=True) == (
        "9.00",
        comments.written(mark("A", 9)),
    )


@pytest.mark.parametrize("as_exported", [str, stripped])
@pytest.mark.parametrize(
    "on_site",
    [
        RELEASED.replace("went", "(see page 4) went"),
        "<p>2 of 10 points.</p><p>Failed: to read the handout</p><pre>Page 4</pre>",
    ],
)
def test_comment_that_only_looks_like_ours_is_kept_whole_and_named(run, as_exported, on_site):
    run(2)
    assert run(9, "2.00", as_exported(on_site)) == ("9.00", as_exported(on_site))
    assert run.filled.listed(Kind.COMMENT_KEPT) == ["Participant 1"]


def test_in_a_new_folder_our_comment_on_the_same_work_is_not_written_twice(run):
    assert run(2, "2.00", RELEASED) == (None, None)


@pytest.mark.parametrize("as_exported", [str, stripped])
def test_our_old_comment_goes_and_what_the_teacher_added_to_it_stays(run, as_exported):
    _, first = run(2, adjustment=[None, "Try <again>\nsoon"])
    assert "Try &lt;again&gt;" in first
    _, second = run(9, "2.00", as_exported(f"{first}<p>See me.</p>"))
    assert second.startswith("<p>9 of 10 points.</p>") and "See me." in second
    assert "2 of 10" not in second and "again" not in second


@pytest.mark.parametrize("as_exported", [str, stripped])
def test_an_edited_comment_replaces_the_one_that_we_put_beside_the_teachers(run, as_exported):
    _, first = run(2, "", as_exported("<p>See me.</p>"), [None, "Try <again>\nsoon"])
    on_site = as_exported(f"{first}<p>Monday?</p>")
    for comment in ("Never uploaded", "Well done"):
        _, second = run(2, "2.00", on_site, [None, comment])
    assert re.sub("<.*?>", " ", second).split() == ["See", "me.", "Monday?", "Well", "done"]
    _, third = run(2, "2.00", as_exported(second))
    assert re.sub("<.*?>", " ", third).split() == ["See", "me.", "Monday?"]


def test_the_teachers_own_words_stay_though_an_adjustment_had_them_too(run):
    run(2, "", "<p>See me.</p>", [None, "See me."])
    run(2, "2.00", "<p>See me.</p>", [None, "good"])
    assert run(3, "2.00", "<p>See me.</p>")[1] == "<p>See me.</p>"
    assert run(4, "3.00", "Not good")[1] == "Not good"


def test_worksheet_in_another_language_keeps_its_semicolons_and_decimal_commas(book):
    sheet = "ID;Name;Bewertung;Bestwertung\nTeilnehmer/in101;Zoë Alpha;;25,00\n"
    result = filled(book(sheet, "bewertung"), everyone("moodle")[:1])
    assert rows(result.text, ";")[1] == ["Teilnehmer/in101", "Zoë Alpha", "17,50", "25,00"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_gradebook_reads_the_same_after_a_spreadsheet_has_saved_it(book, encoding):
    saved = io.StringIO()
    csv.writer(saved, delimiter="\t").writerows([["Marks"], *rows(CANVAS), [], [""] * 9])
    marks = everyone("canvas")
    assert filled(book(saved.getvalue(), None, encoding), marks) == filled(book(CANVAS), marks)


@pytest.mark.parametrize("column", ["quiz 1", "5511", "Quiz 1 (5511)"])
def test_column_is_named_by_title_or_id(book, column):
    assert book(CANVAS, column).column_name == "Quiz 1 (5511)"


@pytest.mark.parametrize("title", ["Lab", "Robot essay", "Robotics"])
def test_column_that_holds_a_mark_is_never_guessed_unless_we_filled_it(book, title):
    sheet = f'Student,ID,Section,{title} (7)\n"Student, Test",1,,\nSample B,2,,'
    assert book(sheet).column_name == f"{title} (7)"
    with pytest.raises(InputError, match="--column"):
        book(sheet + "4")
    assert book(sheet + "4", filled_before="7").column_name == f"{title} (7)"


def test_empty_column_whose_title_begins_the_assignments_is_taken(book):
    sheet = "Student,ID,Week 2 (6),Week 3 (7)\nA,1,,"
    assert book(sheet, title="Week 3: walls").column_name == "Week 3 (7)"
    for cell, title in [("4", "Week 3: walls"), ("", "Week 30"), ("", "Week 3.1")]:
        with pytest.raises(InputError, match="--column"):
            book(sheet + cell, title=title)


def test_an_earlier_weeks_column_is_not_taken_for_having_the_exercises_name(book):
    with pytest.raises(InputError, match="--column"):
        book("Student,ID,Robot (6),Week 3 (7)\nA,1,4,", title="Week 3: walls")


def test_the_exercises_name_inside_another_word_picks_no_column(book):
    assert book("Student,ID,Robotics (7),Lab 3: robot (8)\n").column_name == "Lab 3: robot (8)"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "neither a Canvas"),
        (edited(CANVAS, "Robot maze", "Lab"), r'--column .* "Quiz 1 \(5511\)" or "Lab \(5512\)"'),
        ("Student,ID,Section,Current Score\n", "Publish"),
        ("Student,ID,Section,課題（501）\n", "full-width"),
        (edited(CANVAS, ",101,", ",1.01E+05,"), "rounded"),
        (edited(CANVAS, "20.00", "lots"), 'not "lots"'),
        (edited(CANVAS, '"Beta, Made-Up"', "Beta, Made-Up"), "line 5: .* more cells"),
        (edited(MOODLE, "Maximum grade", "Scale"), "on a scale"),
    ],
)
def test_gradebook_that_cannot_be_filled_is_refused_with_the_cause(book, text, cause):
    with pytest.raises(InputError, match=cause):
        book(text)


def test_another_classes_gradebook_is_refused(book):
    with pytest.raises(InputError, match="None of the students"):
        informed(book(CANVAS), Student("other", "canvas", "999"))


def sheet_of(name):
    return f'Student,ID,Section,Robot (7)\n"{name}",1,,\n'


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Wałęsa, Łukasz", "cp1250"),
        ("Иванов, Иван", "cp1251"),
        ("Sample, José", "mac-roman"),
        ("Alpha, Zoë", "mac-roman"),
        ("山田, 太郎", "shift-jis"),
        ("Wa??sa, ?ukasz", "cp1252"),
        ("Alpha, Zo\ufffd", "utf-8"),
    ],
)
def test_garbled_names_are_refused(book, name, encoding):
    with pytest.raises(InputError, match=r"is garbled.*CSV UTF-8"):
        book(sheet_of(name), None, encoding)


def test_a_misread_name_that_looks_right_is_shown_up_by_the_students_own_work(book):
    gradebook = book(sheet_of("Kovač, Ana"), None, "cp1250")
    with pytest.raises(InputError, match='"Kovaè, Ana" is garbled'):
        informed(gradebook, Student("kovačana", "canvas", "1"))


@pytest.mark.parametrize(
    "name", ["O’Brien, Seán", "Weiß, Jürgen", "Þórðarson, Óðinn", "Määttä, Mª", "MacÉinrí, ZOË"]
)
def test_western_names_in_windows_1252_are_kept(book, name):
    gradebook, marks = book(sheet_of(name), None, "cp1252"), [mark(name, 7, "canvas", "1")]
    informed(gradebook, marks[0].student)
    assert rows(filled(gradebook, marks).text)[1][0] == name


@pytest.mark.parametrize("separator", ",;\t:")
@pytest.mark.parametrize(
    "title", ["Robot: a,b,c,d,e; f (7)", 'The "robot", again (7)', "Jo's 'robot' (7)"]
)
def test_punctuation_in_a_title_is_not_taken_for_the_separator(book, separator, title):
    saved = io.StringIO()
    table = [["Marks, term 1"], ["Student", "ID", "Section", title], ["Alpha, Zoë", "1", "", ""]]
    csv.writer(saved, delimiter=separator).writerows(table)
    assert book(saved.getvalue()).column_name == title


def test_a_long_cell_is_read_and_other_csv_readers_keep_their_limit(book):
    limit = csv.field_size_limit()
    assert book(f"Student,ID,Notes,Robot (7)\nSample,1,{'x' * (limit + 1)},\n").site == "canvas"
    assert csv.field_size_limit() == limit
