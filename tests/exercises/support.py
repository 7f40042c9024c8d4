"""Programs to check, and classes to mark."""

import zipfile
from dataclasses import replace
from pathlib import Path

from outfox.exercises import catalogue, handout, judging
from outfox.exercises.failure import Failure, Place
from outfox.exercises.results import Check, Repair, Result
from outfox.exercises.student_files import StudentFiles
from outfox.marking import checking
from outfox.marking.marks import Mark, Marking
from outfox.marking.submissions.submission import Student

HERE = Path(__file__).parent
SAMPLES = HERE.parent / "marking" / "samples"
PATIENCE = 120  # seconds: no test but the watchdog's own may depend on the clock
WORD_FILE = b"PK\x03\x04 word/document.xml"


def right_answers(exercise):
    paths = sorted((HERE / "answers" / exercise).iterdir())
    return {path.name.partition(".")[0]: path.read_text(encoding="utf-8") for path in paths}


def model_answer(exercise):
    return catalogue.built_in(exercise).model_answer()


def starter(exercise):
    return handout.starter(catalogue.built_in(exercise))


def work(exercise, text, **helpers):
    files = {f"{name}.py": source for name, source in helpers.items()}
    return StudentFiles(catalogue.built_in(exercise).program_name, text, files)


def check(exercise, text, searches=False, **helpers):
    """The search for a slip of logic changes no check and is slow, so its own tests ask for it."""
    files = work(exercise, text, **helpers)
    return judging.check_in_process(catalogue.built_in(exercise), files, searches)


def check_in_child(exercise, text, run_timeout=PATIENCE, **helpers):
    files = work(exercise, text, **helpers)
    return checking.check(catalogue.built_in(exercise), files, run_timeout=run_timeout)


def edited(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text, f"there is no {old!r} to change"
        text = text.replace(old, new, 1)
    return text


def mutant(exercise, *changes):
    return edited(model_answer(exercise), *changes)


def named(result, part_of_name):
    return next(check for check in result.checks if part_of_name in check.name)


def mark(name, score=7, site=None, id=None, message="It went wrong.", **marking):
    checks = (
        judging.RUNS,
        Check("First", "passed", score, score, "first", 1),
        Check("Second", "failed", 0, 10 - score, "second", 1, failure=Failure(happened=message)),
        Check("Third", "skipped", 0, 0, "third", 2, remark="Not yet."),
    )
    return Mark(
        name, Student(name, site, id), False, Marking(Result("robot", checks), "", **marking)
    )


def unrun(name, site=None, id=None):
    checks = (
        replace(judging.RUNS, status="failed", failure=Failure(happened="No file.")),
        Check("First", "skipped", 0, 10, "first", 1, remark="Not yet."),
    )
    return Mark(name, Student(name, site, id), False, Marking(Result("robot", checks), ""))


def undecided(name, site=None, id=None, our_fault=False):
    why = Failure(cause="We cannot tell.", our_fault=our_fault)
    checks = (
        judging.RUNS,
        Check("First", "passed", 7, 7, "first", 1),
        Check("Second", "undecided", 0, 3, "second", 1, failure=why),
    )
    return Mark(name, Student(name, site, id), False, Marking(Result("robot", checks), ""))


def one_slip(name, site=None, id=None):
    marked = mark(name, 2, site, id)
    result = replace(marked.result, repair=Repair(Place("robot.py", 2, "two"), "Add a colon.", 10))
    return replace(marked, marking=replace(marked.marking, result=result))


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
