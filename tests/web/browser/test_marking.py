"""The engine of "Mark a class", with real sandboxes and storage."""

import pytest

from outfox import bundle
from outfox.exercises import catalogue
from outfox.marking.sandbox.sandbox_runner import SandboxRunner
from outfox.marking.whole_class import Request, mark_class
from tests.exercises.support import WORD_FILE, mutant, right_answers, write_folder
from tests.web import cheeky_class
from tests.web.browser.visitor import PATIENCE_MS
from tests.web.teacher import Teacher, dropped, marks_in

STOP_AT_THE_FIRST_MARK = """async (id) => {
  const stop = new AbortController();
  let before;
  const onProgress = ({ done }) => done > (before ??= done) && stop.abort();
  return classes.mark(id, { onProgress, signal: stop.signal }).catch((it) => it.constructor.name);
}"""
FIRST_PROGRESS = (
    """(id) => new Promise((onProgress) => (window.view = classes.mark(id, { onProgress })))"""
)


@pytest.fixture(scope="module")
def listener(site):
    with cheeky_class.listening(site) as url_and_leaks:
        yield url_and_leaks


@pytest.fixture
def new_tab(browser, listener):
    def teacher():
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.goto(listener[0])
        return Teacher(page.evaluate)

    with browser.new_context(service_workers="block") as context:
        yield teacher


def test_a_cheeky_class_gets_nowhere(new_tab, listener):
    cheeky_class.check_that_it_gets_nowhere(new_tab(), *listener)


def test_a_class_gets_the_marks_of_grade_through_a_stop_and_two_tabs(new_tab, folder):
    right = next(iter(right_answers("house").values()))
    work = {
        "leeann_1_10_house.py": right,
        "raybo_2_20_house.py": mutant("house", "def get_treasure(", "def get_tresure("),
        "orrcy_LATE_3_30_house.py": "import sqlite3\nprint(1 +)",
        "foxdi_4_40_house.docx": WORD_FILE,
    }
    download = {
        "submissions.zip": bundle.zipped(bundle.files_under(write_folder(folder / "in", work)))
    }
    first, second = new_tab(), new_tab()
    class_id = first.call("add", {"assignment": "house", "work": dropped(download)})
    assert first.evaluate(STOP_AT_THE_FIRST_MARK, class_id) == "Stopped"

    assert [(each["id"], each["finished"]) for each in second.call("list")] == [(class_id, False)]
    assert second.evaluate(FIRST_PROGRESS, class_id)["done"] >= 2  # the document, and one program
    second.evaluate("() => view", None)
    first.call("adjust", class_id, "leeann", {"comment": "From the first tab"})
    second.call("adjust", class_id, "leeann", {"extra": "1"})
    ours = first.folder_of_marks(class_id)
    assert b"From the first tab" in ours["feedback/leeann.html"]

    write_folder(folder, {"marks/adjustments.csv": ours["adjustments.csv"]})
    mark_class(
        Request(catalogue.built_in("house"), folder / "in", folder / "marks"), SandboxRunner()
    )
    theirs = bundle.files_under(folder / "marks")
    assert marks_in(ours["grades.json"]) == marks_in(theirs["grades.json"])
    assert marks_in(ours["grades.json"])["leeann"]["score"] == 31
    assert marks_in(ours["grades.json"])["raybo"]["near_copy"]
    assert set(ours) == set(theirs) - {".lock"} | {"assignment.json"}
    assert ours["grades.csv"] == theirs["grades.csv"]

    second.call("remove", class_id)
    assert first.call("list") == []
