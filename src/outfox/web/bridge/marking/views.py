"""A class's marks, and one student's, laid out for the page."""

from collections.abc import Sequence
from dataclasses import asdict

from outfox.exercises.exercise import Exercise
from outfox.exercises.student_files import StudentFiles
from outfox.marking import grading
from outfox.marking.exports import pages, waiting
from outfox.marking.exports.grid import grid_of
from outfox.marking.marks import Mark
from outfox.runner.program import Program
from outfox.web.bridge import Json
from outfox.web.bridge.exercises.checking import laid_out


def whole_class(exercise: Exercise, marks: Sequence[Mark]) -> Json:
    grid, by_label = grid_of(marks), {mark.label: mark for mark in marks}
    # The whole class may wait for the teacher's points, so those who need a look lead.
    rows = sorted(
        grid.rows, key=lambda row: (not waiting.needs_a_look(by_label[row.label]), not row.waits)
    )
    return {
        "title": exercise.title,
        "maximum": exercise.max_mark,
        "can_retry": any(mark.waits and not grading.is_final(mark.result) for mark in marks),
        "teacher_checks": [
            {"id": each.id, "name": each.name, "points": each.points}
            for each in exercise.teacher_checks
        ],
        "columns": [asdict(each) for each in grid.columns],
        "rows": [asdict(row) | _standing(by_label[row.label]) for row in rows],
    }


def student(mark: Mark, work: StudentFiles | None) -> Json:
    numbers = {"score": mark.adjustment.score, "extra": mark.extra or None}
    numbers |= {check.id: points for check, points in mark.teacher_points.items()}
    cells = {name: "" if value is None else f"{value:g}" for name, value in numbers.items()}
    program = Program(work.name, work.text) if work else Program("", "")
    return _standing(mark) | {
        "label": mark.label,
        "name": mark.name,
        "maximum": mark.max_score,
        "proved": mark.proved,
        "explanation": mark.explanation,
        "near_copy": mark.marking.near_copy,
        "similar_to": mark.similar_to,
        "notes": mark.marking.notes,
        "cells": cells | {"comment": mark.comment},
        "listings": [
            each._asdict() | {"marked": sorted(each.marked)} for each in pages.listings(mark, work)
        ],
        "result": laid_out(mark.result, program),
    }


def _standing(mark: Mark) -> Json:
    return {
        "score": mark.score,
        "why": waiting.to_teacher(mark),
        "late": mark.late,
        "adjusted": mark.adjusted,
        "has_comment": bool(mark.comment),
    }
