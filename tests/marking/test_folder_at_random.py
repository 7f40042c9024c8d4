"""The folder of marks as a state machine: a term of seeded accidents, beside a plain model."""

import csv
import errno
import io
import os
import random
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from outfox import InputError
from outfox.exercises import handout
from outfox.marking import journal
from tests.marking.classroom import Classroom

STUDENTS = {"11": "Ann", "12": "Bo", "13": "Cy", "14": "Sam", "15": "Sam"}
SEEDS = range(int(os.environ.get("OUTFOX_SEEDS", "8")))
STEPS = 40


class Killed(BaseException):
    pass


class Site:
    """Canvas or Moodle, out of 20."""

    def __init__(self, is_moodle):
        self.is_moodle = is_moodle
        self.marks = dict.fromkeys(STUDENTS, "")
        self.marked_at = dict.fromkeys(STUDENTS, 0)

    def set(self, id, mark):
        self.marks[id] = mark
        self.marked_at[id] += 1

    def export(self):
        if self.is_moodle:
            rows = [["Identifier", "Full name", "Grade", "Maximum grade", "Last modified (grade)"]]
            rows += [
                [f"Participant {id}", name, self.marks[id], "20.00", self.marked_at[id]]
                for id, name in STUDENTS.items()
            ]
        else:
            rows = [["Student", "ID", "Hangman (7)"], ["Points Possible", "", "20.00"]]
            rows += [[name, id, self.marks[id]] for id, name in STUDENTS.items()]
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        return text.getvalue()

    def file_name(self, id, is_late):
        if self.is_moodle:
            return f"{STUDENTS[id]}_{id}_assignsubmission_file/hangman.py"
        return f"{STUDENTS[id].lower()}{'_LATE' * is_late}_{id}_9{id}00_hangman.py"

    def cells(self, upload):
        if self.is_moodle:
            return {row["Identifier"].split()[1]: row["Grade"] for row in upload}
        return {row["ID"]: row["Hangman (7)"] for row in upload if row["ID"]}


class Term:
    def __init__(self, folder, seed, monkeypatch):
        self.chance, self.monkeypatch = random.Random(seed), monkeypatch
        self.room, self.site = Classroom(folder), Site(is_moodle=seed % 2)
        self.most, self.penalty = 10, 0
        self.work = {}  # by id: the program, and whether it is late
        self.unmarked = set()  # whose work no finished run has had
        self.scores, self.extras = {}, {}  # in adjustments.csv
        self.teachers = {}  # marks that were given on the site
        self.given = count(1)
        self.hand_in()

    def hand_in(self):
        """Late work, or a resubmission."""
        id = self.chance.choice(list(STUDENTS))
        program = f"{self.chance.choice([*range(11), 'undecided'])} by{id}"
        self.work[id] = program, not self.site.is_moodle and self.chance.random() < 0.3
        self.unmarked.add(id)

    def adjust(self):
        if not (marked := sorted(self.work.keys() - self.unmarked)):
            return
        id = self.chance.choice(marked)
        self.extras.pop(id, None)
        score = self.scores.pop(id, None)
        if id not in self.teachers and score is None and self.chance.random() < 0.5:
            self.scores[id] = self.chance.randrange(10) + 0.5
        else:
            self.extras[id] = self.chance.choice([-1, 0, 1])
        self.write_adjustments()

    def write_adjustments(self):
        rows = [f",{id},{score},," for id, score in self.scores.items()]
        rows += [f",{id},,,{extra}" for id, extra in self.extras.items()]
        self.room.adjust("\n".join(rows), "student,id,score,comment,extra")

    def change_assignment(self):
        self.penalty = self.chance.choice([0, 10, 20])
        if not self.scores:  # or they would be questioned
            self.most = self.chance.choice([10, 20])
        self.room.assign(f"late_penalty = {self.penalty}\n[points]\npattern = {self.most - 8}")
        self.grade()

    def mark_on_site(self):
        """With a mark that outfox never gives, and not while a score waits to replace it."""
        id = self.chance.choice(list(STUDENTS))
        if id not in self.scores:
            self.teachers[id] = f"{next(self.given) % 20}.37"
            self.site.set(id, self.teachers[id])

    def expected(self, id):
        program, is_late = self.work[id]
        if id in self.scores or program.startswith("undecided"):
            return self.scores.get(id)
        earned = max(0, int(program.split()[0]) * self.most // 10 + self.extras.get(id, 0))
        return max(0, earned - is_late * self.most * self.penalty / 100)

    def run(self, ids):
        files = {self.site.file_name(id, self.work[id][1]): self.work[id][0] for id in ids}
        self.room.grade(files, self.site.export())

    def some_students(self):
        others = {id for id in self.work if self.chance.random() < 0.3}
        return sorted(self.unmarked | others) or list(self.work)

    def grade(self):
        self.run(self.some_students())
        self.unmarked.clear()
        rows = {row["id"]: row for row in self.room.table("grades.csv")}
        assert len(rows) == len(self.room.outcome.marks) and rows.keys() == self.work.keys()
        pages = list((self.room.out / "feedback").glob("*.html"))
        assert len(pages) == len(rows)
        for id, row in rows.items():
            assert (float(row["score"]) if row["score"] else None) == self.expected(id)
            page = (self.room.out / "feedback" / f"{row['student']}.html").read_text("utf-8")
            assert [each for each in STUDENTS if f"by{each}" in page] == [id]
        offered = self.site.cells(self.room.table("gradebook.csv"))
        assert offered.keys().isdisjoint(self.teachers)
        # Whatever went before, this one upload leaves every other mark right.
        for id, mark in (self.site.marks | offered).items():
            if id in self.work and id not in self.teachers and self.expected(id) is not None:
                right = 20 * self.expected(id) / self.most
                assert float(mark) == pytest.approx(
                    min(right, 20) if self.site.is_moodle else right
                )
            else:
                assert id not in offered
        return offered

    def grade_and_upload(self):
        for id, mark in self.grade().items():
            self.site.set(id, mark)

    def overloaded(self):
        self.room.runner.is_overloaded = True
        before, ids = len(self.room.runner.checked), self.some_students()
        self.run(ids)
        self.room.runner.is_overloaded = False
        spoilt = {text.split("by")[1] for text in self.room.runner.checked[before:]}
        offered = self.site.cells(self.room.table("gradebook.csv"))
        assert (spoilt - self.scores.keys()).isdisjoint(offered)

    def killed(self):
        self.interrupted(Killed())

    def full_disk(self):
        self.interrupted(OSError(errno.ENOSPC, "No space left on device"))

    def interrupted(self, error):
        """At any step that writes, and with some of the journal's line on the disk."""
        steps, last = count(), self.chance.randrange(24)
        real_line, real_replace = journal._line, Path.replace

        def line(entry):
            path = self.room.out / journal.NAME
            if path.exists() and next(steps) == last:
                with path.open("ab") as file:
                    file.write(real_line(entry)[: self.chance.choice([1, 20, -1])])
                raise error
            return real_line(entry)

        def replace(path, target):
            if next(steps) == last:
                raise error
            return real_replace(path, target)

        with self.monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(journal, "_line", line)
            patch.setattr(Path, "replace", replace)
            try:
                self.run(self.some_students())
            except InputError as refusal:
                assert "disk is full" in str(refusal)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_mark_of_the_teachers_is_overwritten_and_no_row_is_lost(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(os, "fsync", lambda file: None)
    monkeypatch.setattr(handout, "_filled", lambda *template: "")  # most of a run's time
    term = Term(tmp_path, seed, monkeypatch)
    events = [
        *[term.hand_in] * 4,
        *[term.adjust, term.grade_and_upload, term.killed, term.full_disk] * 2,
        *[term.grade, term.change_assignment, term.mark_on_site, term.overloaded],
    ]
    for _ in range(STEPS):
        term.chance.choice(events)()
    term.grade_and_upload()
    assert term.grade() == {}
