import csv
import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from outfox.marking.exports import files
from tests.exercises.support import SAMPLES, mark, one_slip, undecided, unrun

NASTY = '"><script>alert(1)</script>]]>&amp;\x00\x1b[31m\ud800\uffff;=1,{{ 2 }}'


def csv_rows(marks):
    return list(csv.reader(io.StringIO("".join(files.grades_csv(marks)))))


def csv_fields(text):
    return [dict(enumerate(row)) for row in csv.reader(io.StringIO(text))]


def xml_fields(text):
    return [
        {"<tag>": each.tag, "<text>": (each.text or "").strip(), **each.attrib}
        for each in ElementTree.fromstring(text.encode()).iter()
    ]


def nasty():
    return mark(NASTY, 0, message=NASTY, file=NASTY, notes=(NASTY,), near_copy=True)


@pytest.mark.parametrize(
    ("name", "export", "parse"),
    [
        ("grades.csv", files.grades_csv, csv_fields),
        ("grades.json", files.grades_json, json.loads),
        ("junit.xml", files.junit_xml, xml_fields),
    ],
)
def test_files_are_written_as_in_the_stored_samples(name, export, parse):
    marks = [mark("Zoë Alpha", 7, "canvas", "101", file="a.py"), unrun("Sample Beta")]
    assert holds(parse("".join(export(marks))), parse((SAMPLES / name).read_text("utf-8")))


def holds(new, old):
    """A later release may add fields, and changes none."""
    if isinstance(old, dict):
        return all(holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1", "＝1"])
def test_no_cell_of_a_students_is_a_formula(name):
    risky = replace(mark(name, 0, id=name, message=name.strip(), file=name), similar_to=(name,))
    row = csv_rows([risky])[1]
    assert row[3] == row[10] == f"'{name}"
    assert (row[0], row[6], row[7]) == (f"'{name}", f"'{name}", f"'{name.strip()}")


def test_students_text_stays_in_its_cell_and_its_field():
    assert [len(row) for row in csv_rows([nasty()])] == [14, 14]
    assert json.loads("".join(files.grades_json([nasty()])))["students"][0]["student"] == NASTY


def test_junit_is_well_formed_whatever_a_student_wrote_and_its_counts_add_up():
    marks = [nasty(), undecided("Sample")]
    root = ElementTree.fromstring("".join(files.junit_xml(marks)).encode())
    assert "<script>" in root.find(".//failure").text
    for element in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            assert int(element.get(count)) == len(element.findall(f".//{tag}"))


def test_undecided_points_are_no_score_and_not_a_0():
    row = csv_rows([undecided("Sample")])[1]
    assert (row[1], row[7]) == ("", "3 points could not be judged: We cannot tell.")
    assert row[-3:] == ["7", "3", ""]
    root = ElementTree.fromstring("".join(files.junit_xml([undecided("Sample")])).encode())
    assert root.find(".//testcase[@name='Second']/error").text == "We cannot tell."


def test_a_mark_that_hangs_on_one_line_has_both_figures_and_no_score():
    row = csv_rows([one_slip("Sample")])[1]
    assert (row[1], row[7], row[-3:]) == (
        "",
        "It gets 10 with line 2 mended: two",
        ["2", "0", "10"],
    )
    root = ElementTree.fromstring("".join(files.junit_xml([one_slip("Sample")])).encode())
    figures = {each.get("name"): each.get("value") for each in root.iter("property")}
    assert (figures["score"], figures["proved"], figures["if_mended"]) == ("", "2", "10")
    assert root.find(".//testcase/error").text == row[7]
