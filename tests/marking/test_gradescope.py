import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from outfox.exercises import catalogue
from outfox.exercises.assignment import load
from outfox.exercises.assignment.copies import with_copies
from outfox.exercises.failure import Failure
from outfox.exercises.results import Check, Measure, Result
from outfox.exercises.witness import Witness
from outfox.marking.exports import gradescope
from outfox.marking.grading import mark_alone
from outfox.marking.marks import Marking
from outfox.marking.runner import InProcessRunner
from outfox.marking.sandbox import image
from outfox.marking.submissions.archives import Upload
from tests.exercises.authored_support import authored
from tests.exercises.support import WORD_FILE, mark, model_answer, one_slip, undecided, write_folder

# Gradescope's image has Python 3.10, so use one where there is one.
PYTHON = os.environ.get("OUTFOX_OLDEST_PYTHON") or Path(sys.base_prefix, "bin", "python3")


ANSWER = model_answer("hangman")
DUE = "2026-10-05T23:00:00.000000-07:00"
LATER = "2026-10-06T06:00:01.000000Z"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the autograder is for Linux")


def autograder_for(exercise, tmp_path_factory):
    """Unpacks an exercise's zip as Gradescope does, and gives what it makes of some files."""
    tools = tmp_path_factory.mktemp("bin")
    (tools / "python3").symlink_to(PYTHON)
    for tool in ("bash", "dirname", "mkdir"):
        (tools / tool).symlink_to(shutil.which(tool))
    # So that the setup has nothing to download, and finds the image that the other tests use.
    installed = tmp_path_factory.mktemp("home")
    user_site = subprocess.run(
        [PYTHON, "-c", "import site; print(site.getusersitepackages())"],
        env={"HOME": str(installed)},
        capture_output=True,
        text=True,
    ).stdout.strip()
    Path(user_site).mkdir(parents=True)
    for library in (*image.TOOLS, "filelock", "platformdirs"):
        found = metadata.distribution(library)
        for name in {path.parts[0] for path in found.files} - {".."}:
            Path(user_site, name).symlink_to(found.locate_file(name))
    cache = image.default_cache().parents[1]
    environment = {"PATH": str(tools), "HOME": str(installed), "XDG_CACHE_HOME": str(cache)}

    def run(script, folder):
        done = subprocess.run([script], cwd=folder, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    root = tmp_path_factory.mktemp("autograder")
    gradescope.build(exercise, tools / "autograder.zip")
    with zipfile.ZipFile(tools / "autograder.zip") as archive:
        for entry in archive.infolist():
            Path(archive.extract(entry, root / "source")).chmod(entry.external_attr >> 16)
    shutil.copy(root / "source" / "run_autograder", root)
    run(root / "source" / "setup.sh", tools)

    def mark(files, **metadata):
        shutil.rmtree(root / "submission", ignore_errors=True)
        (root / "submission").mkdir()
        write_folder(root / "submission", files)
        (root / "submission_metadata.json").write_text(json.dumps(metadata))
        printed = run(root / "run_autograder", root)
        return json.loads((root / "results" / "results.json").read_text()), printed

    return mark


@pytest.mark.slow
def test_a_teachers_own_exercise_is_marked_with_its_data_and_hidden_check(tmp_path_factory):
    checks = (
        "[[check]]\nid = 'greets'\ntyped = 'Ada'\nshows = 'Hi Ada'\n"
        "[[check]]\nid = 'unseen'\ntyped = 'Bo'\nshows = 'Hi Bo'\nhidden = true\npoints = 2"
    )
    answer = "print(open('word.txt').read(), input())"
    own = authored(tmp_path_factory.mktemp("own") / "hi", checks, answer, **{"word.txt": "Hi"})
    autograder = autograder_for(with_copies(own), tmp_path_factory)
    results, _ = autograder({"hi.py": "name = input()\nprint(open('word.txt').read(), 'Ada')"})
    seen = [(test["score"], test.get("visibility")) for test in results["tests"]]
    assert (results["score"], seen) == (1, [(0, None), (1, None), (0, "after_published")])


@pytest.mark.slow
def test_late_model_answer_loses_only_the_penalty_and_only_staff_hear_of_the_copy(tmp_path_factory):
    week = tmp_path_factory.mktemp("set") / "week.toml"
    week.write_text('exercise = "hangman"\nlate_penalty = 15\n')
    autograder = autograder_for(load(week), tmp_path_factory)
    metadata = {"created_at": LATER, "assignment": {"due_date": DUE}}
    results, printed = autograder({"my work.py": ANSWER}, **metadata)
    assert (results["score"], sum(test["score"] for test in results["tests"])) == (8.5, 10)
    assert "Late work loses 1.5" in results["output"]
    assert "near-copy" in printed and "copy" not in results["output"]


def test_setup_installs_the_versions_that_a_teacher_has():
    ours = {(each.name, each.specifier) for each in map(Requirement, metadata.requires("outfox"))}
    assert {(each.name, each.specifier) for each in map(Requirement, image.TOOLS.values())} <= ours


def test_missing_program_is_a_0_with_its_reason():
    files = [Upload(("a.docx",), lambda: io.BytesIO(WORD_FILE))]
    marking = mark_alone(catalogue.built_in("hangman"), files, InProcessRunner())
    results = gradescope.results_of(replace(mark("a"), marking=marking))
    assert (results["score"], "Word" in results["tests"][0]["output"]) == (0, True)


@pytest.mark.parametrize(
    ("created", "users", "late"),
    [
        (DUE, [{}], False),
        (LATER, [{}], True),
        (LATER, [{}, {"assignment": {"due_date": "2026-10-09T23:00:00.000000-07:00"}}], False),
        (None, [], False),
    ],
)
def test_work_is_late_only_after_the_students_own_deadline(tmp_path, created, users, late):
    metadata = {"created_at": created, "assignment": {"due_date": DUE}, "users": users}
    (tmp_path / "metadata.json").write_text(json.dumps(metadata))
    assert gradescope.is_late(tmp_path / "metadata.json") == late


def test_results_are_plain_text_in_gradescopes_own_terms_with_a_leaderboard():
    marked = mark("a", 4, message="<b>")
    result = replace(marked.result, measures=(Measure("Steps", 12, more_is_better=False),))
    results = gradescope.results_of(replace(marked, marking=Marking(result, "")))
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 4
    assert {test["status"] for test in results["tests"]} == {"passed", "failed"}
    assert results["output_format"] == results["test_output_format"] == "text"
    assert results["leaderboard"] == [{"name": "Steps", "value": 12, "order": "asc"}]


def test_list_that_a_failure_needs_is_given_once_and_is_hidden_with_its_check():
    words = "cat\ndog\n"
    witness = Witness(files={"words.txt": words}, makes_files=True)
    failure = Failure(given="a list", happened="It stops.", witness=witness)
    checks = tuple(Check(id, "failed", 0, 1, id, failure=failure) for id in "abc")
    marked = replace(mark("a", 0), marking=Marking(Result("hangman-game", checks), ""))
    *tests, shown, hidden = gradescope.results_of(marked, hidden={"c"})["tests"]
    assert shown == {"name": "Input file 1", "output": words}
    assert hidden == {"name": "Input file 2", "output": words, "visibility": "after_published"}
    assert '"Input file 1", below, in place of words.txt' in tests[1]["output"]


def test_undecided_work_shows_the_points_proved_and_asks_for_a_teacher():
    results = gradescope.results_of(undecided("a"))
    assert results["score"] == 7 and "a teacher must look" in results["output"]
    assert results["tests"][-1]["output"] == "Undecided. We cannot tell."
    for waiting, proved in (one_slip("a"), 2), (undecided("a", our_fault=True), 7):
        results = gradescope.results_of(waiting)
        assert results["score"] == proved and "a teacher must look" in results["output"]


def test_a_crash_of_the_marker_leaves_results_that_ask_for_a_teacher(tmp_path, monkeypatch):
    monkeypatch.setattr(gradescope, "mark_alone", lambda *arguments: 1 / 0)
    write_folder(tmp_path, {"submission/hangman.py": ANSWER, "results/results.json": ""})
    gradescope.run(catalogue.built_in("hangman"), tmp_path)
    results = json.loads((tmp_path / "results" / "results.json").read_text())
    assert "not your fault, and a teacher must look" in results["output"]


@pytest.mark.parametrize("library", gradescope.LIBRARIES)
def test_each_carried_library_supports_gradescopes_python(library):
    assert "3.10.12" in SpecifierSet(metadata.metadata(library)["Requires-Python"])
