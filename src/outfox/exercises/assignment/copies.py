"""The copies of an assignment that leave the teacher's computer. Each is complete in itself."""

from collections.abc import Mapping
from dataclasses import replace

from outfox.exercises.assignment import writing
from outfox.exercises.exercise import ASSIGNMENT_FILE, PACKED_FILE, Authored, Exercise


def with_copies(exercise: Exercise, own_files: Mapping[str, tuple[str, str]] = {}) -> Exercise:
    """They have none of the teacher's comments, and the students' has no hidden check.

    `own_files` has the name and text of each file that the assignment names, by its key.
    """
    marking = _files(exercise, own_files)
    shown = exercise.without_hidden()
    students = marking if shown is exercise else _files(shown, own_files)
    return replace(exercise, assignment_files=students, marking_files=marking)


def _files(exercise: Exercise, own_files: Mapping[str, tuple[str, str]]) -> dict[str, str]:
    names = {key: name for key, (name, _) in own_files.items()}
    files = dict(own_files.values())
    if isinstance(material := exercise.material, Authored) and not exercise.is_built_in:
        exercise = _only_marked(exercise)
        names["exercise"] = PACKED_FILE
        files[PACKED_FILE] = material.packed(exercise)
    return {ASSIGNMENT_FILE: writing.bare(exercise, names), **files}


def _only_marked(exercise: Exercise) -> Exercise:
    """The cases of next week's part need not go out this week."""
    in_use = {c.part for c in exercise.marked} | {c.part for c in exercise.teacher_checks}
    ideas = [idea for idea in exercise.requires if f"uses_{idea}" not in exercise.left_out]
    return replace(
        exercise,
        criteria=tuple(exercise.marked),
        parts={number: title for number, title in exercise.parts.items() if number in in_use},
        requires=tuple(ideas),
    )
