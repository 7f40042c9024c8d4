"""Turns an assignment file into the exercise that it describes."""

from dataclasses import replace
from pathlib import Path

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.exercises import catalogue
from outfox.exercises.assignment import ideas, reading, writing
from outfox.exercises.assignment.reading import AssignmentFile
from outfox.exercises.exercise import ASSIGNMENT_FILE, Exercise
from outfox.wording import listing

_KEYS = ("format", "exercise", "title", "parts", "requires", "late_penalty", "points")
_MOST_POINTS = 1_000


def load(path: Path) -> Exercise:
    file = reading.read(path)
    base = _base(file)
    exercise, own_files = base, {}
    for key, own_file in base.with_own.items():
        if name := file.get(key, str, f'{key} = "ours.txt"'):
            own = path.parent / name.replace("\\", "/")
            text = _own_text(file, key, own)
            exercise = own_file.apply(exercise, own)
            own_files[key] = (f"assignment-{key}{'.dic' if own.suffix == '.dic' else '.txt'}", text)
    exercise = _with_parts(file, exercise)
    exercise = _with_ideas(file, exercise)
    exercise = _with_points(file, exercise, base)
    title = " ".join((file.get("title", str, 'title = "Week 3"') or "").split())
    exercise = replace(exercise, title=title or exercise.title, late_penalty=_late_penalty(file))
    # Students get a copy that is complete in itself, and has none of the teacher's comments.
    copy = writing.bare(exercise, {key: name for key, (name, _) in own_files.items()})
    return replace(exercise, assignment_files={ASSIGNMENT_FILE: copy, **dict(own_files.values())})


def _base(file: AssignmentFile) -> Exercise:
    version = file.get("format", int, "format = 1")
    if version not in (None, writing.FORMAT):
        cause = f"This outfox reads format {writing.FORMAT}. For a later one, update outfox."
        raise file.error("format", cause)
    if (name := file.get("exercise", str, 'exercise = "house"')) is None:
        own_keys = {key for exercise in catalogue.exercises() for key in exercise.with_own}
        for key in file.fields:
            file.require_known(key, key, [*_KEYS, *sorted(own_keys)], "key")
        cause = 'This does not say which exercise it is for. Start it with: exercise = "house"'
        raise InputError(cause, file.name)
    file.require_known("exercise", name.lower(), catalogue.IDS, "exercise")
    base = catalogue.built_in(name.lower())
    for key in file.fields:
        if key in (criterion.id for criterion in base.criteria) and key not in base.with_own:
            raise file.error(key, "A check's points belong below the line: [points]")
        file.require_known(key, key, [*_KEYS, *base.with_own], f"key for {base.id} called")
    return base


def _own_text(file: AssignmentFile, key: str, path: Path) -> str:
    try:
        return textfile.read(path, limits.WORD_LIST_BYTES, "an assignment's file").text
    except InputError as error:
        raise file.error(key, str(error)) from None


def _with_parts(file: AssignmentFile, exercise: Exercise) -> Exercise:
    if (chosen := file.list_of("parts", int, "parts = [1, 2]")) is None:
        return exercise
    if not chosen or not set(chosen) <= set(exercise.parts):
        wrong = "".join(f"There is no part {n}. " for n in chosen if n not in exercise.parts)
        choices = listing(f"{number} ({title})" for number, title in exercise.parts.items())
        raise file.error("parts", f"{wrong}Choose at least one of {choices}.")
    parts = {number: title for number, title in exercise.parts.items() if number in chosen}
    others = {each.id for each in exercise.criteria if each.part not in (None, *parts)}
    return replace(exercise, parts=parts, left_out=exercise.left_out | others)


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
    for check_id, value in (file.get("points", dict, "[points], above the checks") or {}).items():
        if check_id not in ids and check_id in (*_KEYS, *base.with_own):
            raise file.error(check_id, "Move this line up, above the line: [points]")
        if check_id not in ids and usual.get(check_id) == value:
            continue  # as `outfox assign` wrote it, for a level that the teacher's have replaced
        file.require_known(check_id, check_id, ids, "check with the id")
        if type(value) not in (int, float) or value not in range(_MOST_POINTS + 1):
            raise file.error(check_id, f"Points are a whole number from 0 to {_MOST_POINTS:,}.")
        points[check_id] = int(value)
    exercise = replace(
        exercise,
        criteria=tuple(replace(c, points=points.get(c.id, c.points)) for c in exercise.criteria),
        left_out=exercise.left_out | {check_id for check_id in points if not points[check_id]},
    )
    if not exercise.points():
        raise file.error("points", "No check is left that earns any points.")
    return exercise


def _late_penalty(file: AssignmentFile) -> int:
    penalty = file.fields.get("late_penalty", 0)
    if type(penalty) not in (int, float) or penalty not in range(101):
        cause = "The late penalty is a whole number from 0 to 100: for ten per cent, write 10."
        raise file.error("late_penalty", cause)
    return int(penalty)
