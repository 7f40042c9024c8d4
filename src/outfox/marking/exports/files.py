"""A class's marks as CSV, JSON and JUnit XML. Whatever a student wrote stays text."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from outfox.marking.exports import waiting
from outfox.marking.marks import Mark
from outfox.wording import printable, shortened

FORMAT = 1

_COLUMNS = (
    *("student", "score", "max_score", "id", "late", "near_copy", "file", "reason"),
    *("points_skipped", "adjusted", "similar_to", "proved", "undecided", "if_mended"),
)
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_REASON_WIDTH = 500


def grades_csv(marks: Sequence[Mark]) -> Iterator[str]:
    yield ",".join(_COLUMNS) + "\r\n"
    for mark in marks:
        cells = [
            inert(mark.label),
            mark.score,
            mark.max_score,
            inert(mark.student.id or ""),
            "yes" if mark.late else "",
            "yes" if mark.marking.near_copy else "",
            inert(mark.marking.file or ""),
            inert(shortened(_reason(mark), _REASON_WIDTH)),
            mark.points_skipped,
            "yes" if mark.adjusted else "",
            inert("; ".join(mark.similar_to)),
            mark.proved,
            mark.undecided,
            mark.if_mended,
        ]
        # All text is quoted, so that a semicolon in it cannot start a cell in any locale.
        row = io.StringIO()
        csv.writer(row, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
        yield row.getvalue()


def _reason(mark: Mark) -> str:
    return waiting.to_teacher(mark) or mark.reason


def inert(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    text = printable(text)
    is_risky = text.startswith(("\t", "\n")) or text.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if is_risky else text


def grades_json(marks: Sequence[Mark]) -> Iterator[str]:
    # With `default`, only one student's fields exist at a time.
    yield json.dumps({"format": FORMAT, "students": list(marks)}, default=Mark.to_json)
    yield "\n"


def junit_xml(marks: Sequence[Mark]) -> Iterator[str]:
    """A suite for each student, and a case for each check."""
    root = Element("testsuites", name="outfox")
    root.extend([_suite(mark) for mark in marks])
    for total in ("tests", "failures", "errors"):
        root.set(total, str(sum(int(suite.attrib[total]) for suite in root)))
    for element in [root, *root, *root.iter("testcase")]:
        element.set("time", "0")  # some readers show a missing time as NaN
    indent(root)
    yield tostring(root, encoding="utf-8", xml_declaration=True).decode()
    yield "\n"


def _suite(mark: Mark) -> Element:
    name = _xml_text(mark.label)
    suite = Element("testsuite", name=name)
    properties = SubElement(suite, "properties")
    figures: dict[str, float | None] = {"score": mark.score, "max_score": mark.max_score}
    cases = [(check.name, _TAGS[check.status], check.message) for check in mark.result.checks]
    if mark.waits:
        figures |= {"proved": mark.proved, "undecided": mark.undecided, "if_mended": mark.if_mended}
        cases.insert(0, ("The mark is left to the teacher", "error", waiting.to_teacher(mark)))
    for key, value in figures.items():
        SubElement(properties, "property", name=key, value="" if value is None else str(value))
    for title, tag, message in cases:
        case = SubElement(suite, "testcase", classname=name, name=title)
        if tag:
            text = _xml_text(message)
            SubElement(case, tag, message=text.partition("\n")[0]).text = text
    tags = Counter(tag for _, tag, _ in cases)
    suite.set("tests", str(len(cases)))
    for attribute, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(attribute, str(tags[tag]))
    return suite


_TAGS = {"passed": None, "failed": "failure", "skipped": "skipped", "undecided": "error"}


def _xml_text(text: str) -> str:
    """XML has no way at all to hold control codes, U+FFFE or U+FFFF."""
    return printable(text).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff")
