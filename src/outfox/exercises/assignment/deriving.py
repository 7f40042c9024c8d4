"""Turns an assignment file into the exercise that it describes."""

import os.path
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

from outfox import limits, textfile
from outfox.csvfile import plain
from outfox.errors import InputError
from outfox.exercises import catalogue
from outfox.exercises.assignment import copies, earlier, ideas, reading, writing
from outfox.exercises.assignment.reading import AssignmentFile
from outfox.exercises.exercise import (
    ASSIGNMENT_FILE,
    CHECKS_FILE,
    PACKED_FILE,
    BadOptionError,
    Exercise,
)
from outfox.exercises.teacher_check import OTHER_COLUMNS, TeacherCheck
from outfox.exercises.teachers_computer import TeachersComputer
from outfox.hangman.tables import ColumnError
from outfox.wording import listing

_HANDOUT_COPY = "assignment-handout.md"
_HANDED_OUT = (
    f"A file called {ASSIGNMENT_FILE} is taken for one that was handed out, so no code that it "
    "names is run. Use the teacher's own file. If this is that file, give it another name."
)
_KEYS = (
    "format",
    "exercise",
    "id",
    "title",
    "continues",
    "handout",
    "preface",
    "parts",
    "requires",
    "late_penalty",
    "points",
    "teacher",
)


def load(path: Path, computer: TeachersComputer | None = None) -> Exercise:
    """Without a `computer`, the file cannot name a teacher's own code, so nothing is run.

    The students' copy is known by its name, since a student can change all else in their folder.
    """
    if path.name.lower() == ASSIGNMENT_FILE:
        computer = None
    file = reading.read(path)
    base = _base(file, path.parent, computer)
    exercise, own_files = _with_column(file, base), {}
    for key, own_file in base.with_own.items():
        if own := file.path(key, "ours.txt"):
            text = _own_text(file, key, own)
            try:
                exercise = own_file.apply(exercise, own)
            except ColumnError as error:
                raise _choose_column(file, error) from None
            own_files[key] = (f"assignment-{key}{'.dic' if own.suffix == '.dic' else '.txt'}", text)
    exercise = _with_options(file, exercise)
    if chapter := file.path("lessons", "club.toml"):
        exercise, own_files["lessons"] = _with_lessons(file, exercise, chapter, computer)
    else:
        exercise = _with_parts(file, exercise)
    exercise = _with_ideas(file, exercise)
    exercise = _with_points(file, exercise, base)
    title = " ".join((file.get("title", str, 'title = "Week 3"') or "").split())
    exercise = replace(exercise, title=title or exercise.title, late_penalty=_late_penalty(file))
    exercise = replace(
        exercise,
        assignment_id=earlier.id_of(file),
        teacher_checks=_teacher_checks(file, exercise),
        continues=earlier.continued(file),
        own_handout=_own_handout(file),
        preface=dedent(file.get("preface", str, 'preface = "Due on Friday."') or "").strip(),
    )
    if exercise.own_handout:
        own_files["handout"] = (_HANDOUT_COPY, exercise.own_handout)
    if not exercise.max_mark:
        raise file.error("points", "No check is left that earns any points.")
    return copies.with_copies(exercise, own_files)


def _base(file: AssignmentFile, folder: Path, computer: TeachersComputer | None) -> Exercise:
    file.require_format(writing.FORMAT)
    if (name := file.get("exercise", str, 'exercise = "house"')) is None:
        own_keys = {key for exercise in catalogue.exercises() for key in _own_keys(exercise)}
        for key in file.fields:
            file.require_known(key, key, [*_KEYS, *sorted(own_keys)], "key")
        cause = 'This does not say which exercise it is for. Start it with: exercise = "house"'
        raise InputError(cause, file.name)
    base = _named(file, name, folder, computer)
    for key in file.fields:
        for table, option in base.options.items():
            is_text = isinstance(file.fields[key], str)
            if is_text and isinstance(option.usual, Mapping) and key in option.usual:
                raise file.error(key, f"This belongs below the line: [{table}]")
        is_check = any(key == criterion.id for criterion in base.criteria)
        if is_check and key not in (*_KEYS, *_own_keys(base)):
            raise file.error(key, "A check's points belong below the line: [points]")
        file.require_known(key, key, [*_KEYS, *_own_keys(base)], f"key for {base.id} called")
    return base


def _named(
    file: AssignmentFile, name: str, folder: Path, computer: TeachersComputer | None
) -> Exercise:
    if name.lower() in catalogue.IDS:
        return catalogue.built_in(name.lower())
    from outfox.exercises.authored import loading

    path = folder / name.replace("\\", "/")
    if name == PACKED_FILE:
        return loading.from_packed(path)
    if not name or not os.path.isdir(path):  # noqa: PTH112 (never raises)
        folders = [each.parent.name for each in folder.glob(f"*/{CHECKS_FILE}")]
        raise file.error("exercise", reading.unknown(name, [*catalogue.IDS, *folders], "exercise"))
    if not computer:
        raise file.error("exercise", _HANDED_OUT)
    return loading.from_folder(path, computer)


def _own_keys(exercise: Exercise) -> list[str]:
    keys = [*exercise.with_own, *exercise.options, *(["lessons"] if exercise.course else [])]
    return [*keys, "column"] if "words" in keys else keys


def _with_column(file: AssignmentFile, exercise: Exercise) -> Exercise:
    if (column := file.fields.get("column")) is None:
        if "words" in exercise.with_own and "column" in file.within("points").fields:
            raise file.error("column", "Move this line up, above the line: [points]")
        return exercise
    if type(column) is not int:
        file.get("column", str, 'column = "Word"')
    if not file.fields.get("words"):
        raise file.error("column", 'This needs a table of your own: words = "ours.csv"')
    return replace(exercise, settings={**exercise.settings, "column": column})


def _choose_column(file: AssignmentFile, error: ColumnError) -> ColumnError:
    """The same choices, placed in the assignment file, where the choice is made."""
    problem = f"{error.file}: {error.problem}"
    placed = ColumnError(problem, file.name, error.choices, error.headed)
    placed.cause = placed.advising('a line column = "NAME", column = NUMBER or column = "all"')
    placed.line = file.line_of("column") or file.line_of("words")
    return placed


def _with_options(file: AssignmentFile, exercise: Exercise) -> Exercise:
    """One that is as usual is not kept, so that writing it out changes no fingerprint."""
    settings = dict(exercise.settings)
    for key, option in exercise.options.items():
        written: str | Mapping[str, str] | None
        if isinstance(option.usual, str):
            if type(file.fields.get(key)) is int and any(c.id == key for c in exercise.criteria):
                cause = f'Write this like {key} = "{option.usual}". Points go below: [points]'
                raise file.error(key, cause)
            written = file.get(key, str, f'{key} = "{option.usual}"')
        else:
            written = _table_of_texts(file, key, option.usual, exercise)
        try:
            if written is not None and (value := option.read(written)) != option.usual:
                settings[key] = value
        except BadOptionError as error:
            raise file.within(key).error(error.key, error.cause) from None
    return replace(exercise, settings=settings)


def _table_of_texts(
    file: AssignmentFile, key: str, usual: Mapping[str, str], exercise: Exercise
) -> Mapping[str, str]:
    file.get(key, dict, f"[{key}], above its lines")
    table = file.within(key)
    for name in table.fields:
        if name in (*_KEYS, *_own_keys(exercise)):
            raise table.error(name, f"Move this line up, above the line: [{key}]")
        table.require_known(name, name, usual, f"line in [{key}] called")
        table.get(name, str, f'{name} = "{usual[name]}"')
    return {**usual, **table.fields}


def _own_text(
    file: AssignmentFile, key: str, path: Path, most: int = limits.WORD_LIST_BYTES
) -> str:
    try:
        return textfile.read(path, most, "an assignment's file").text
    except InputError as error:
        raise file.error(key, str(error)) from None


def _own_handout(file: AssignmentFile) -> str:
    if not (path := file.path("handout", "ours.md")):
        return ""
    if not (text := _own_text(file, "handout", path, limits.PROGRAM_BYTES)).strip():
        raise file.error("handout", f"{path} is empty.")
    if path.suffix.lower() not in (".md", ".markdown", ".txt"):  # so never an answer, by a slip
        raise file.error("handout", "A handout is Markdown, in a file that ends in .md or .txt.")
    return text


def _with_lessons(
    file: AssignmentFile, exercise: Exercise, path: Path, computer: TeachersComputer | None
) -> tuple[Exercise, tuple[str, str]]:
    """Also gives the name and text of the students' copy."""
    from outfox.exercises.course import own_chapter
    from outfox.robot.lessons.catalogue import LESSONS_COPY

    if path.name == LESSONS_COPY:
        computer = None
    elif not computer:
        raise file.error("lessons", _HANDED_OUT)
    _own_text(file, "lessons", path, limits.PROGRAM_BYTES)  # a wrong path is this file's mistake
    has_ours = file.fields.get("parts", []) != []
    ours = _with_parts(file, exercise) if has_ours else replace(exercise, parts={})
    exercise, copy = own_chapter.added(ours, path, computer)
    return exercise, (LESSONS_COPY, copy)


def _with_parts(file: AssignmentFile, exercise: Exercise) -> Exercise:
    if (chosen := file.list_of("parts", int, "parts = [1, 2]")) is None:
        return exercise
    if not exercise.parts:
        raise file.error("parts", "This exercise has no parts. Take this line out.")
    if not chosen or not set(chosen) <= set(exercise.parts):
        wrong = "".join(f"There is no part {n}. " for n in chosen if n not in exercise.parts)
        choices = listing(f"{number} ({title})" for number, title in exercise.parts.items())
        raise file.error("parts", f"{wrong}Choose at least one of {choices}.")
    parts = {number: title for number, title in exercise.parts.items() if number in chosen}
    others = {each.id for each in exercise.criteria if each.part not in (None, *parts)}
    teachers = tuple(each for each in exercise.teacher_checks if each.part in (None, *parts))
    left_out = exercise.left_out | others
    return replace(exercise, parts=parts, left_out=left_out, teacher_checks=teachers)


def _with_ideas(file: AssignmentFile, exercise: Exercise) -> Exercise:
    required = [idea.lower() for idea in file.list_of("requires", str, 'requires = ["loop"]') or []]
    for idea in required:
        file.require_known(
            "requires", idea, ideas.possible(exercise), f"idea in {exercise.id} called"
        )
    return ideas.requiring(exercise, list(dict.fromkeys(required))) if required else exercise


def _with_points(file: AssignmentFile, exercise: Exercise, base: Exercise) -> Exercise:
    ids = [criterion.id for criterion in exercise.criteria]
    usual = {criterion.id: criterion.points for criterion in base.criteria}
    points = {}
    file.get("points", dict, "[points], above the checks")
    table = file.within("points")
    for check_id, value in table.fields.items():
        is_misplaced = check_id not in ids or (check_id in base.options and type(value) is str)
        if is_misplaced and check_id in (*_KEYS, *_own_keys(base)):
            raise table.error(check_id, "Move this line up, above the line: [points]")
        if check_id not in ids and usual.get(check_id) == value:
            continue  # as `outfox assign` wrote it, for a level that the teacher's have replaced
        table.require_known(check_id, check_id, ids, "check with the id")
        points[check_id] = _points(table, check_id)
    return replace(
        exercise,
        criteria=tuple(replace(c, points=points.get(c.id, c.points)) for c in exercise.criteria),
        left_out=exercise.left_out | {check_id for check_id in points if not points[check_id]},
    )


def _points(table: AssignmentFile, key: str) -> int:
    value, most = table.fields[key], limits.CHECK_POINTS
    if type(value) not in (int, float) or value not in range(most + 1):
        raise table.error(key, f"Points are a whole number from 0 to {most:,}.")
    return int(value)


def _teacher_checks(file: AssignmentFile, base: Exercise) -> tuple[TeacherCheck, ...]:
    file.get("teacher", dict, "[teacher], above lines such as style = 3")
    table, columns = file.within("teacher"), set(OTHER_COLUMNS)
    if len(table.fields) > limits.TEACHER_CHECKS:
        raise file.error("teacher", f"There can be at most {limits.TEACHER_CHECKS} of these.")
    checks = {check.id: check for check in base.teacher_checks}
    for key in table.fields:
        if key in (*_KEYS, *base.with_own) and key not in checks:
            raise table.error(key, "Move this line up, above the line: [teacher]")
        if any(key == criterion.id for criterion in base.criteria):
            raise table.error(key, "This is one of outfox's checks. Move it below: [points]")
        if not re.fullmatch(r"\w[\w -]{0,59}", key) or plain(key) in columns:
            cause = "This names a column of adjustments.csv, so choose a word that no other has."
            raise table.error(key, cause)
        columns.add(plain(key))
        check = checks.get(key, TeacherCheck(key, key.replace("_", " "), 0))
        checks[key] = check._replace(points=_points(table, key))
    return tuple(check for check in checks.values() if check.points)


def _late_penalty(file: AssignmentFile) -> int:
    penalty = file.fields.get("late_penalty", 0)
    if type(penalty) not in (int, float) or penalty not in range(101):
        cause = "The late penalty is a whole number from 0 to 100: for ten per cent, write 10."
        raise file.error("late_penalty", cause)
    return int(penalty)
