"""The rules of "Mark a class", with this process in place of the browser and its sandbox."""

import io
import json
import pickle
import re
import zipfile
from binascii import a2b_base64
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from outfox import bundle
from outfox.exercises import catalogue, handout
from outfox.marking.notices import Kind
from outfox.marking.runner import InProcessRunner
from outfox.marking.whole_class import Request, mark_class
from outfox.runner.connection import InProcess
from outfox.web.bridge import marking
from outfox.web.bridge.marking import wording
from tests.exercises.support import write_folder
from tests.web.teacher import marks_in

WEEK = 'exercise = "course"\nparts = [1]\n[teacher]\nstyle = 2\n'
FIRST = "from outfox.robot import *\ndef first_steps():\n    move_forward({})\n    grab_flag()\n"
WORK = {"Ann Lee.py": FIRST.format(3), "Bo Ray.py": FIRST.format(2), "Cy Orr.py": "def f(:"}
CANVAS = 'Student,ID,Week (1),Other (2)\n Points Possible,,10,10\n"Lee, Ann",7,1,\n'


class Refused(Exception):
    def __init__(self, refusal):
        super().__init__(refusal["message"])
        self.choice = refusal["choice"]
        assert "--" not in refusal["message"]


class Page:
    """Keeps only the files that a reply says have changed, as the browser does."""

    def __init__(self, folder):
        self.folder, self.root = folder, str(folder / "class")
        self.stored, self.jobs = {}, 0
        self.reload()

    def reload(self):
        marking.forget(self.root)
        write_folder(Path(self.root), self.stored)

    def call(self, function, **parameters):
        reply = json.loads(json.dumps(function(self.root, **parameters)))
        if "refusal" in reply:
            self.reload()
            raise Refused(reply["refusal"])
        for path in map(Path, reply["removed"]):
            del self.stored[path.relative_to(self.root).as_posix()]
        for path in map(Path, reply["returns"]):
            if path.is_relative_to(self.root):
                self.stored[path.relative_to(self.root).as_posix()] = path.read_bytes()
        return reply["value"]

    def add(self, named=None, choices=None, **dropped):
        incoming = self.folder / "incoming"
        for kind, files in dropped.items():
            write_folder(incoming / kind, files)
        return self.call(
            marking.add, incoming=str(incoming), assignment=named, choices=choices or {}
        )

    def mark_one(self, key):
        job = self.call(marking.judge, key=key)["job"]
        while job:
            self.jobs += 1
            job = self.call(marking.judge, key=key, ending=ending_of(job))["job"]

    def mark(self, again=False):
        for key in self.call(marking.advance, again=again).get("unmarked", []):
            self.mark_one(key)
        return self.call(marking.advance)["view"]

    def zip(self):
        self.call(marking.download, target=str(self.folder / "out.zip"))
        return (self.folder / "out.zip").read_bytes()

    def file(self, name):
        return zipfile.ZipFile(io.BytesIO(self.zip())).read(name)


def ending_of(job):
    task = pickle.loads(a2b_base64(job["task"]))
    with TemporaryDirectory() as folder:
        write_folder(Path(folder), task.files)
        messages = InProcess(task.job, replace(task.program, folder=folder), task.request)
        return {"id": job["id"], "messages": list(map(json.dumps, messages)), "returned": "done"}


def scores(view):
    return {row["label"]: row["score"] for row in view["rows"]}


@pytest.fixture
def page(folder):
    return Page(folder / "browser")


@pytest.fixture
def marked(page):
    page.add(assignment={"week.toml": WEEK}, work=WORK)
    page.mark()
    page.jobs = 0
    return page


def graded(folder, work, runner=None):
    from outfox.exercises.assignment import load

    exercise = load(write_folder(folder, {"week.toml": WEEK}) / "week.toml")
    request = Request(exercise, write_folder(folder / "work", work), folder / "marks")
    return mark_class(request, runner or InProcessRunner())


def test_the_folder_is_the_one_that_marking_without_stops_writes(marked, folder):
    graded(folder, WORK)
    theirs = bundle.files_under(folder / "marks")
    assert marks_in(marked.file("grades.json")) == marks_in(theirs["grades.json"])
    for name in "grades.csv", "junit.xml", "adjustments.csv", "feedback/Bo Ray.html":
        assert marked.file(name) == theirs[name]


def test_a_reload_loses_no_mark_that_has_arrived(page):
    first, *rest = page.add(assignment={"week.toml": WEEK}, work=WORK)["unmarked"]
    page.mark_one(first)
    page.reload()
    assert page.call(marking.advance)["unmarked"] == rest
    with pytest.raises(Refused, match="not marked yet"):
        page.call(marking.student, label="Ann Lee")
    assert page.file("journal.jsonl").count(b'{"key"') == 1


def test_an_adjustment_runs_nothing_and_outlasts_a_reload(marked):
    before = dict(marked.stored)
    view = marked.call(marking.adjust, label="Ann Lee", cells={"style": "1,5", "comment": "=Good"})
    assert [name for name in before if before[name] != marked.stored[name]] == [
        "marks/adjustments.csv"
    ]
    assert [row["label"] for row in view["rows"]][-1] == "Ann Lee"  # the others still wait
    assert scores(view)["Ann Lee"] == 2.5
    marked.reload()
    assert scores(marked.mark()) == scores(view)
    ann = marked.call(marking.student, label="Ann Lee")
    assert ann["cells"] == {"score": "", "extra": "", "style": "1.5", "comment": "=Good"}
    assert ann["listings"][0]["lines"] == WORK["Ann Lee.py"].splitlines()
    assert b"=Good" in marked.file("feedback/Ann Lee.html")
    assert marked.jobs == 0


def test_a_bad_number_is_refused_and_changes_nothing(marked):
    before = dict(marked.stored)
    with pytest.raises(Refused, match=r'^Under "style" should be a number from 0 to 2'):
        marked.call(marking.adjust, label="Ann Lee", cells={"style": "3", "comment": "Hm"})
    assert marked.stored == before


@pytest.mark.parametrize("stop", ["clock", "crash"])
def test_what_the_browser_stops_waits_and_is_run_again_only_if_asked(page, stop):
    [key] = page.add("course", work={"Ann Lee.py": FIRST.format(3)})["unmarked"]
    page.call(marking.judge, key=key, ending={"stop": stop})
    page.reload()
    view = page.mark()
    assert (scores(view), view["can_retry"], page.jobs) == ({"Ann Lee": None}, True, 0)
    assert b'{"key"' not in page.file("journal.jsonl")
    assert scores(page.mark(again=True)) == {"Ann Lee": 1}


def test_grade_goes_on_with_the_pages_folder_and_the_page_with_grades(marked, folder):
    marked.call(marking.adjust, label="Bo Ray", cells={"score": "4"})
    zipfile.ZipFile(io.BytesIO(marked.zip())).extractall(folder / "marks")
    outcome = graded(folder, WORK | {"Di Fox.py": FIRST.format(3) + "# late"})
    assert Kind.RESUMED(number=3) in outcome.notices
    theirs = bundle.files_under(folder / "marks")

    for marks in {"m.zip": bundle.zipped(theirs)}, {f"m/{n}": it for n, it in theirs.items()}:
        page = Page(folder / "another browser")
        view = page.add(assignment={"week.toml": WEEK}, marks=marks)["view"]
        assert scores(view) == {mark.label: mark.score for mark in outcome.marks}
        assert page.file("grades.json") == theirs["grades.json"]
        assert "ABSENT" not in [notice["kind"] for notice in view["notices"]]


def test_marks_are_not_opened_with_another_assignment(marked, folder):
    marks, page = {"m.zip": marked.zip()}, Page(folder / "another browser")
    with pytest.raises(Refused, match="another exercise"):
        page.add("house", marks=marks)
    with pytest.raises(Refused, match='assignment "week", and not of "course"'):
        page.add("course", marks=marks)
    with pytest.raises(Refused, match="set differently"):
        page.add(assignment={"week.toml": WEEK.replace("[1]", "[1, 2]")}, marks=marks)
    with pytest.raises(Refused, match="not a folder of marks"):
        page.add("course", marks=WORK)
    with pytest.raises(Refused, match="This is a folder of marks"):
        page.add(assignment={"week.toml": WEEK}, work=marks)
    assert page.stored == {}


def test_late_work_joins_the_class_unless_the_absent_are_dropped(marked):
    marked.add(work={"Di Fox.py": FIRST.format(3) + "# late"})
    view = marked.mark()
    assert len(view["rows"]) == 4
    assert "dropAbsent" in [notice["offers"] for notice in view["notices"]]
    assert list(scores(marked.add(choices={"drop_absent": True})["view"])) == ["Di Fox"]


def test_a_doubt_is_a_question_whose_answers_settle_it(page):
    drop = {"work": {"leeann_7_70_course.py": FIRST.format(3)}, "gradebook": {"book.csv": CANVAS}}
    with pytest.raises(Refused, match=r"book\.csv: Which column") as refused:
        page.add("course", **drop)
    choice = refused.value.choice
    page.add("course", {choice["name"]: choice["options"][0]["value"]}, **drop)
    assert "replaceMarks" in [notice["offers"] for notice in page.mark()["notices"]]
    page.add(choices={"replace_marks": True})
    assert b"Lee, Ann" in page.file("gradebook.csv")

    files = {"week.toml": WEEK, "other.toml": WEEK}
    with pytest.raises(Refused, match="Which of these files") as refused:
        Page(page.folder / "new").add(assignment=files, work=WORK)
    assert [each["value"] for each in refused.value.choice["options"]] == sorted(files)


def test_hidden_checks_are_never_left_out_in_silence(page):
    packed = json.loads((warm_up := catalogue.built_in("warm-up")).material.packed(warm_up))
    copy = {
        "assignment.toml": 'exercise = "assignment-exercise.json"',
        "assignment-exercise.json": json.dumps(packed | {"withheld_points": 2}),
    }
    work = {"Ann Lee.py": handout.starter(warm_up)}
    with pytest.raises(Refused, match="lacks your hidden checks"):
        page.add(assignment=copy, work=work)
    own = bundle.files_under(warm_up.material.folder)
    page.add(assignment={f"mine/{name}": it for name, it in own.items()}, work=work)
    assert scores(page.mark()) == {"Ann Lee": 0}


def test_no_notice_names_an_option_or_a_command():
    for kind in set(Kind) - wording.LEFT_OUT:
        assert not re.search("--|command", wording.sentence(kind))


LEVELS = {"maze.toml": 'exercise = "robot"\nparts = [1]\nlevels = "ours.txt"', "ours.txt": "ROOF"}
ROBOT = {"Ann Lee.py": FIRST.format(3).replace("first_steps", "level_11")}


def test_an_assignment_may_be_dropped_as_the_zip_that_the_page_gave(page):
    files = {name: text.encode() for name, text in LEVELS.items()}
    page.add(assignment={"maze.zip": bundle.zipped(files)}, work=ROBOT)
    assert scores(page.mark()) == {"Ann Lee": 1}


@pytest.mark.parametrize(
    "request_",
    [{"assignment": LEVELS, "work": ROBOT}, {"named": "course", "work": WORK}],
    ids=["assignment", "built-in"],
)
def test_saved_marks_open_in_a_browser_that_has_never_seen_their_assignment(page, folder, request_):
    page.add(**request_)
    before = scores(page.mark())
    fresh = Page(folder / "another browser")
    assert scores(fresh.add(marks={"m.zip": page.zip()})["view"]) == before


@pytest.mark.parametrize("saved", ["nothing", "damage", "code"])
def test_saved_marks_with_no_assignment_to_trust_ask_for_one(page, saved):
    warm_up = catalogue.built_in("warm-up")
    code = {
        "assignment.toml": 'exercise = "assignment-exercise.json"',
        "assignment-exercise.json": warm_up.material.packed(warm_up),
    }
    texts = {"damage": "{", "code": json.dumps(code)}
    files = {"assignment.json": texts[saved]} if saved in texts else {}
    with pytest.raises(Refused, match="Choose the assignment that these marks are for"):
        page.add(marks={"journal.jsonl": "", **files})
