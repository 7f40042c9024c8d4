import ast
import io
import json
import re
import zipfile
from dataclasses import replace

import pytest

from outfox.exercises import catalogue
from outfox.exercises.student_files import StudentFiles
from outfox.marking.exports import canvas_feedback
from outfox.marking.marks import Adjustment
from outfox.marking.notices import Kind
from outfox.marking.runner import InProcessRunner
from outfox.marking.whole_class import Request, mark_class
from tests.exercises.support import WORD_FILE, mark, model_answer, mutant, write_zip

HANGMAN = catalogue.built_in("hangman")
RIGHT = model_answer("hangman")


def canvas_reads(name):
    """The user and the file that Canvas would attach this to, or None if it ignores it."""
    words = name.split("_")
    numbers = [word for word in words if re.fullmatch(r"\d+", word)]
    return None if words[-1].startswith("link") else tuple(numbers[:2])


def test_each_students_feedback_answers_their_own_upload_in_its_own_kind(tmp_path):
    inner = write_zip(io.BytesIO(), {"hangman.py": RIGHT}).getvalue()
    download = {
        "leeann_LATE_4021_88310_hangman-1.py": mutant("hangman", "return best", "return words"),
        "leeann_LATE_4021_88311_notes.txt": "Hello",
        "yubo_4022_88312_linked.py": RIGHT,
        "gammacy_4023_88313_work.zip": inner,
        "deltadi_4024_88314_essay.docx": WORD_FILE,
    }
    asked = Request(HANGMAN, write_zip(tmp_path / "in.zip", download), tmp_path / "marks")
    told = {each.kind: each.fields for each in mark_class(asked, InProcessRunner()).notices}
    assert told[Kind.NOT_IN_FEEDBACK_ZIP] == {"students": ["deltadi"]}
    with zipfile.ZipFile(told[Kind.CANVAS_FEEDBACK_ZIP]["path"]) as archive:
        entries = {canvas_reads(name): archive.read(name) for name in archive.namelist()}
    assert set(entries) == {("4021", "88310"), ("4022", "88312"), ("4023", "88313")}
    assert b"# Start with this" in entries["4021", "88310"]
    assert b"return words" in entries["4021", "88310"]
    assert entries["4022", "88312"].endswith(RIGHT.encode())
    page = zipfile.ZipFile(io.BytesIO(entries["4023", "88313"])).read("feedback.html")
    assert b"10 of 10 points" in page


@pytest.mark.parametrize(
    "gap", ["\n", "\r", "\r\n", "\f", "\x00", "\x85", "\u2028", "\\\n", "\ud800"]
)
def test_feedback_stays_comments_whatever_its_text(gap, tmp_path):
    text = f'coding: utf_7 +AAo-{gap}import os{gap}""" {"long " * 40}{gap}exit()'
    ann = replace(mark(text, message=text, file="a.py"), adjustment=Adjustment(comment=text))
    work, exercise = StudentFiles("a.py", "x = 1\n"), replace(HANGMAN, title=text)
    _, program = canvas_feedback.entry(exercise, ann, "ann_1_2_a.py", work, tmp_path)
    assert ast.dump(ast.parse(program)) == ast.dump(ast.parse(work.text))
    assert program.count(b"import os") == 3
    _, notebook = canvas_feedback.entry(exercise, ann, "ann_1_2_a.ipynb", work, tmp_path)
    assert [cell["cell_type"] for cell in json.loads(notebook)["cells"]] == ["raw"]
