"""A folder of marks to drive from a test. A program is its score, so nothing is run."""

import csv
import io
import shutil
from dataclasses import replace

from outfox.exercises import assignment
from outfox.exercises.failure import Failure
from outfox.exercises.judging import RUNS, undecided
from outfox.exercises.results import Check, Result
from outfox.marking.whole_class import Request, mark_class
from tests.exercises.support import write_folder

# Out of 10.
ASSIGNMENT = 'exercise = "hangman"\n{}\n'


class FakeRunner:
    """Gives a program the number on its first line, as tenths of the points."""

    protection = "none"

    def __init__(self):
        self.checked = []
        self.is_overloaded = False

    def check_all(self, exercise, programs):
        for label, work in programs:
            self.checked.append(work.text)
            yield label, self.result(exercise, work.text.split()[0])

    def result(self, exercise, word):
        if word == "undecided" or self.is_overloaded:
            result = undecided(exercise, Failure(cause="We cannot tell."))
            return replace(result, timed_out=self.is_overloaded)
        most = exercise.points()
        score = int(word) * most // 10
        wrong = Failure(happened="It went wrong.")
        first = Check("First", "passed", score, score, "first", 1)
        second = Check("Second", "failed", 0, most - score, "second", 1, failure=wrong)
        return Result(exercise.id, (RUNS, first, second))


class Classroom:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "marks"
        self.runner = FakeRunner()
        self.assign()

    def assign(self, lines="", name="week"):
        write_folder(self.folder, {f"{name}.toml": ASSIGNMENT.format(lines)})
        self.exercise = assignment.load(self.folder / f"{name}.toml")

    def grade(self, files=None, book=None, download="class", **options):
        """With `files` as a new download, or else the last. Gives the scores by label."""
        if files is not None:
            shutil.rmtree(self.folder / download, ignore_errors=True)
            write_folder(self.folder / download, files)
        if book is not None:
            options["gradebook"] = write_folder(self.folder, {"export.csv": book}) / "export.csv"
        request = Request(self.exercise, self.folder / download, self.out, **options)
        self.outcome = mark_class(request, self.runner)
        return {mark.label: mark.score for mark in self.outcome.marks}

    @property
    def said(self):
        return "\n".join(map(str, self.outcome.notices))

    def adjust(self, rows, header="student,id,score,comment"):
        write_folder(self.out, {"adjustments.csv": f"{header}\n{rows}\n"})

    def table(self, name):
        text = (self.out / name).read_text("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))

    def saved(self):
        return {path: path.read_bytes() for path in self.out.rglob("[!.]*") if path.is_file()}
