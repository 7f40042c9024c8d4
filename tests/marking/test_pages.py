import io
import json
import re
import zipfile
from dataclasses import asdict, replace

from bs4 import BeautifulSoup

from outfox.exercises import catalogue
from outfox.exercises.failure import Failure, Place
from outfox.exercises.results import Check, Measure, Repair, Result
from outfox.exercises.student_files import StudentFiles
from outfox.exercises.teacher_check import TeacherCheck
from outfox.exercises.witness import Witness
from outfox.marking.exports import feedback
from outfox.marking.exports.grid import grid_of
from outfox.marking.exports.report import report_html
from outfox.marking.marks import Adjustment
from outfox.marking.similarity.pairs import Pair
from tests.exercises.support import mark, one_slip, undecided, unrun
from tests.marking.test_exports import NASTY

ROBOT = catalogue.built_in("robot")
STYLE = TeacherCheck("style", "Style", 3)
WORK = StudentFiles("robot.py", "one\n  two\nthree\n", {"aid.py": "four\nfive\n"})


def parsed(pieces):
    return BeautifulSoup("".join(pieces), "html.parser")


def report(marks, work=WORK, pairs=()):
    return parsed(report_html(ROBOT, marks, lambda label: work, pairs))


def texts(page, selector):
    return [" ".join(each.get_text().split()) for each in page.select(selector)]


def with_result(name, *checks, measures=()):
    start = mark(name)
    result = Result("robot", (*start.result.checks, *checks), measures=measures)
    return replace(start, marking=replace(start.marking, result=result))


def failing(name, failure):
    return with_result(name, Check("Last", "failed", 0, 1, failure=failure))


def test_page_has_the_mark_the_comment_each_field_and_the_code_with_its_lines_marked():
    failure = Failure(
        given="R O F",
        expected="a flag",
        happened="a wall",
        advice="Stop sooner.",
        place=Place("robot.py", 2, "two"),
        command=("robot", "run"),
        notes=(Failure(happened="Odd.", place=Place("aid.py", 1, "four")),),
    )
    ann = replace(
        failing("Ann", failure), adjustment=Adjustment(8.5, "Nearly!"), similar_to=("Ben",)
    )
    page = parsed(feedback.page(ROBOT, ann, WORK))
    assert "8.5 of 11 points" in page.text and "Nearly!" in page.text
    assert texts(page, "dd") == ["R O F", "a flag", "a wall", "Stop sooner.", "outfox robot run"]
    assert texts(page, ".code li") == ["one", "two", "three", "four", "five"]
    assert [page.find(id=link["href"][1:]).text for link in page("a")] == ["  two", "four"]
    assert texts(page, "mark") == ["two", "four"]
    assert "Ben" not in str(page)


def test_pages_need_no_other_file_and_keep_everyones_text_as_text():
    fields = dict.fromkeys(["summary", "cause", "given", "expected", "happened", "advice"], NASTY)
    failure = Failure(**fields, place=Place(NASTY, 1, NASTY), command=(NASTY,))
    nasty = replace(failing(NASTY, failure), adjustment=Adjustment(1, NASTY), similar_to=(NASTY,))
    work = StudentFiles(NASTY, NASTY)
    pages = [
        parsed(feedback.page(replace(ROBOT, title=NASTY), nasty, work)),
        report([nasty], work, [Pair(NASTY, NASTY, 1, False)]),
    ]
    for page in pages:
        assert page.text.count("<script>alert(1)</script>") >= 12
        assert not page.select("script, link, img, iframe")
        assert all(link["href"].startswith("#") for link in page("a"))
        assert not re.search(r"url\(|@import|https?:|[\x00\x1b\ud800]", str(page))


def test_undecided_points_are_shown_as_no_mark_with_the_reason():
    for our_fault in (False, True):
        waiting = undecided("Ann", our_fault=our_fault)
        assert "We cannot tell." in report([waiting]).select_one("section").text
        page = parsed(feedback.page(ROBOT, waiting, None)).text
        assert "No mark yet" in page and "We cannot tell." in page and "proved 7 of 10" in page
        assert ("outfox went wrong" in page) == our_fault


def test_report_opens_with_who_waits_and_why_with_the_transcript_and_the_program():
    why = Failure(cause="No board.", witness=Witness(transcript="Sure? ja"))
    open_one = with_result("Cy", Check("Last", "undecided", 0, 1, failure=why))
    for_style = replace(mark("Di", file="a.py"), teacher_checks=(STYLE,))
    first = report([mark("Ann"), one_slip("Bo"), open_one, for_style]).section
    assert texts(first, "section > details > summary") == [
        "Bo It gets 10 with line 2 mended: two 2 proved",
        "Cy 1 point could not be judged: No board. 7 proved",
    ]
    assert texts(first, ".transcript pre") == ["Sure? ja"]
    assert texts(first, "mark") == ["two"]
    assert texts(first, ".names a") == ["Di"]
    assert "Ann" not in first.text
    assert "Sure? ja" not in parsed(feedback.page(ROBOT, open_one, WORK)).text


def test_page_opens_with_one_thing_gives_each_cause_once_and_folds_the_rest_away():
    note = Failure(happened="Odd.", place=Place("aid.py", 1, "four"))
    places = [Place("robot.py", line, "code") for line in (1, 3, 3)]
    same = [Failure(cause="Print is not return.", place=at, notes=(note,)) for at in places]
    checks = [Check(f"Same {n}", "failed", 0, 1, f"s{n}", failure=f) for n, f in enumerate(same)]
    ann = with_result("Ann", *checks, Check("Later", "skipped", 0, 4, depends_on="s1"))
    ann = replace(
        ann,
        marking=replace(ann.marking, result=replace(ann.result, repair=Repair(places[1], "", 17))),
    )
    page = parsed(feedback.page(ROBOT, ann, WORK))
    assert texts(page, ".first .check") == ["failedSame 1; Same 0; Same 2costs 7 points"]
    assert texts(page, ".first a") == ["robot.py, line 3", "robot.py, line 1", "aid.py, line 1"]
    assert [page.text.count(text) for text in ("Print is not", "Odd.", "It went wrong.")] == [1] * 3
    assert texts(page, "details:not([open]) .check .name") == ["Later", "First"]
    assert "Third" not in page.text and "can be run" not in page.text


def test_page_shows_the_teachers_points_and_extra():
    given = Adjustment(comment="Neat.", extra=-1.5, points={"style": 2})
    ann = replace(
        mark("Ann"), teacher_checks=(STYLE,), adjustment=given, late=True, late_penalty=10
    )
    page = parsed(feedback.page(ROBOT, ann, None))
    assert texts(page, ".mark") == ["6.2 of 13 points"]
    assert texts(page, ".sums td") == ["7 of 10", "2 of 3", "-1.5", "-1.3"]


def test_report_shows_the_spread_the_commonest_failure_first_and_each_students_feedback():
    page = report([unrun("A"), mark("B", 7, message="Mend b."), mark("C", 7, message="Mend c.")])
    labels = {each["aria-label"] for each in page.select(".spread li")}
    assert {"2 students with 7 points", "1 student with 0 points"} <= labels
    troubles, students = page.text.split("most often failed")[1].split("Each student's")
    assert troubles.index("Second") < troubles.index("can be run")
    assert "Mend b." in students and "Mend c." in students and "three" in students


def test_report_puts_first_those_with_most_points_skipped_under_their_real_names():
    marks = [
        with_result(name, Check("Last", "skipped", 0, lost))
        for name, lost in zip("abc", (1, 6, 9), strict=True)
    ]
    marks[2] = replace(marks[2], student=marks[2].student._replace(full_name="Cy Gamma"))
    assert texts(report(marks).section, "th") == ["Cy Gamma", "b"]


def test_the_grid_shows_who_is_stuck_where_by_signs_and_is_plain_data():
    lesson = Check("Last", "failed", 0, 1, "last", failure=Failure(not_started=True))
    marks = [with_result("Ann", lesson), unrun("Bo"), undecided("Cy")]
    rows = [texts(row, "th, td") for row in report(marks).select(".grid tr")]
    assert rows == [
        ["", "The program can be run", "First", "Second", "Last", "Points proved"],
        ["Failed by", "1", "", "1", "", ""],
        ["Bo", "✗", "–", "", "", "0"],
        ["Ann", "✓", "✓", "✗", "·", "7"],
        ["Cy", "✓", "✓", "?", "", "waits, 7"],
    ]
    data = json.loads(json.dumps(asdict(grid_of(marks))))
    assert data["rows"][1]["cells"] == ["passed", "passed", "failed", "to do"]


def test_report_ranks_by_each_measure_in_its_own_direction():
    marks = [
        with_result(name, measures=(Measure("wins", n, True), Measure("misses", n, False)))
        for name, n in {"a": 2, "b": 1234567, "c": 2}.items()
    ]
    rankings = [each for each in report(marks)("section") if "Ranking" in each.h2.text]
    assert [texts(each, ".check") for each in rankings] == [
        ["1a2", "1c2", "3b1,234,567"],
        ["1b1,234,567", "2a2", "2c2"],
    ]


def test_report_shows_each_of_a_ring_side_by_side_once():
    pairs = [Pair(first, second, 1, False) for first, second in ("ab", "ac", "bc")]
    page = report([mark(name) for name in "abc"], pairs=pairs)
    assert [texts(pair, "h3") for pair in page.select(".pair")] == [["a", "b"], ["a", "c"]]


def test_page_names_are_safe_and_distinct_on_windows():
    labels = ["Ann", "ann", "CON", "a/b", "a:b", "..", "x. ", "Zoë", "Zoe\u0308", "李明", NASTY]
    names = feedback.page_names([*labels, "n" * 300, "n" * 301])
    assert len({name.lower() for name in names.values()}) == len(labels) + 2
    assert all(
        re.fullmatch(r"feedback/(?!CON\.)\w[\w ()+-]{0,60}\.html", n) for n in names.values()
    )
    assert names["李明"] == "feedback/李明.html"


def test_moodles_zip_has_the_participants_number_where_moodle_looks(tmp_path):
    (tmp_path / "page").write_bytes(b"one\ntwo")
    prefixes = "Mira Quill_7314", ".a_9_b_12"
    pieces = feedback.zipped(feedback.moodle_entry(each, tmp_path / "page") for each in prefixes)
    archive = zipfile.ZipFile(io.BytesIO(b"".join(pieces)))
    first, second = archive.namelist()
    assert first == "Mira Quill_7314_assignsubmission_file_feedback.html"
    assert second[0] != "." and second.split("_")[1] == "12"
    assert archive.read(first) == b"one\ntwo"
