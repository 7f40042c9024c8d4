"""Writes an exercise as an assignment file."""

import json
from collections.abc import Iterator, Mapping

from outfox.exercises.assignment import ideas
from outfox.exercises.exercise import Criterion, Exercise
from outfox.wording import count, listing, printable

FORMAT = 1

_OWN_LESSONS = """
# Your own chapter of lessons. It comes after the chapters in parts; with parts = [], it stands
# alone. Each [[lesson]] in it needs an id, a title, a text, its maps and a solution."""


def bare(exercise: Exercise, own_files: Mapping[str, str]) -> str:
    """The shortest file that gives this exercise again. `own_files` has their names, by key."""
    name = exercise.assignment_id or exercise.id
    settings = {"format": FORMAT, "exercise": exercise.id, "id": name}
    settings |= {**_settings(exercise), **own_files}
    if "lessons" in own_files:
        settings["parts"] = list(exercise.parts)[:-1]  # the last is the teacher's chapter
    if "column" in exercise.settings:
        settings["column"] = exercise.settings["column"]
    if exercise.preface:
        settings["preface"] = exercise.preface
    if exercise.continues:
        settings["continues.id"] = exercise.continues
    lines = assignments(settings)
    for key in _options(exercise):
        if key in exercise.settings:
            lines += _option_lines(exercise, key)
    if exercise.teacher_checks:
        lines += _teacher_lines(exercise)
    points = [f"{_key(each.id)} = {_points(exercise, each)}" for each in _adjustable(exercise)]
    return "\n".join(["# The assignment, as it is marked.", *lines, "", "[points]", *points, ""])


def assignments(values: Mapping[str, object]) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in values.items()]


def explained(exercise: Exercise, name: str, own_files: Mapping[str, str] = {}) -> str:
    """With every key and every check, and what each is for. `name` is its id or its folder."""
    keys = _explained_keys(exercise, name, own_files)
    return "\n".join([*keys, *_explained_points(exercise), ""])


def _set_or_shown(key: str, value: object, example: str) -> str:
    return f"{key} = {_toml(value)}" if value else f"# {key} = {_toml(example)}"


def _explained_keys(exercise: Exercise, name: str, own_files: Mapping[str, str]) -> Iterator[str]:
    comments = {
        "title": ["Heads the handout and the report."],
        "parts": [
            "Only these parts are handed out and marked:",
            *(f"  {number}: {title}" for number, title in exercise.parts.items()),
        ],
        "requires": [
            "Ideas that a program must use. Each adds a check of one point, with an id such as",
            f"uses_loop. Choose from {listing(map(_toml, ideas.possible(exercise)))}.",
        ],
        "late_penalty": ["Per cent of the maximum, taken off late work."],
    }
    yield "# An outfox assignment. Give this file's name to new, check, grade and gradescope, in"
    yield "# place of the exercise's. A line that starts with # is a comment."
    yield from (f"format = {FORMAT}", f"exercise = {_toml(name)}")
    yield from ("", "# Names its folder of marks. By default it is this file's name, less .toml.")
    yield _set_or_shown("id", exercise.assignment_id, "week3")
    for key, value in _settings(exercise).items():
        yield from ("", *(f"# {line}" for line in comments[key]), f"{key} = {_toml(value)}")
    yield from (
        "",
        "# Your own words, in Markdown and in any language: above our handout, or in place of it.",
        _set_or_shown("preface", exercise.preface, "Due on Friday."),
        _set_or_shown("handout", own_files.get("handout"), "ours.md"),
        "",
        "# Students start from their program of an earlier assignment, with the new stubs added.",
        _set_or_shown(
            "continues.id" if exercise.continues else "continues", exercise.continues, "week2.toml"
        ),
    )
    if exercise.course:
        yield from (_OWN_LESSONS, _set_or_shown("lessons", own_files.get("lessons"), "club.toml"))
    for key, own_file in exercise.with_own.items():
        yield from ("", f"# {own_file.explanation}")
        if key not in own_files:
            yield "# Take the # off the next line. The path starts from this file's folder."
        yield _set_or_shown(key, own_files.get(key), f"our-{key}.txt")
    if "words" in exercise.with_own:
        yield '# If that is a table: the heading above the words, their column\'s number, or "all".'
        yield _set_or_shown("column", exercise.settings.get("column"), "Word")
    for key in _options(exercise):
        yield from ("", f"# {exercise.options[key].explanation}", *_option_lines(exercise, key))


def _options(exercise: Exercise) -> list[str]:
    """Tables come last, since a table takes in every line below it."""
    return sorted(exercise.options, key=lambda key: not isinstance(exercise.option(key), str))


def _option_lines(exercise: Exercise, key: str) -> list[str]:
    if isinstance(value := exercise.option(key), str):
        return [f"{key} = {_toml(value)}"]
    return [f"[{key}]", *(f"{name} = {_toml(text)}" for name, text in value.items())]


def _explained_points(exercise: Exercise) -> Iterator[str]:
    heading = "# Points that you give yourself, in adjustments.csv."
    if exercise.assignment_id and exercise.teacher_checks:
        yield from ("", heading, *_teacher_lines(exercise))
    else:
        yield from ("", f"{heading} Take the # off both lines.", "# [teacher]", "# style = 3")
    total = count(exercise.points(), "point")
    yield from ("", f"# The points of each check, {total} in all. 0 leaves a check out.")
    yield "[points]"
    dropped = {each.id for each in _adjustable(exercise)} & exercise.left_out
    lines = []
    for each in exercise.criteria:
        setting = f"{_key(each.id)} = {0 if each.id in dropped else each.points}"
        lines.append((setting if each.points or each.id in dropped else f"# {setting}", each.name))
    width = max((len(setting) for setting, _ in lines), default=0)
    yield from (f"{setting:<{width}}  # {name}" for setting, name in lines)


def _teacher_lines(exercise: Exercise) -> list[str]:
    return ["[teacher]", *(f"{_toml(each.id)} = {each.points}" for each in exercise.teacher_checks)]


def _settings(exercise: Exercise) -> dict[str, object]:
    return {
        "title": printable(exercise.title),
        **({"parts": list(exercise.parts)} if exercise.parts else {}),
        "requires": list(exercise.requires),
        "late_penalty": exercise.late_penalty,
    }


def _adjustable(exercise: Exercise) -> list[Criterion[object]]:
    """A check that earns nothing is not listed unless it is left out, since 0 would do that."""
    handed_out = [each for each in exercise.criteria if each.part in (None, *exercise.parts)]
    return [each for each in handed_out if each.points or each.id in exercise.left_out]


def _points(exercise: Exercise, criterion: Criterion[object]) -> int:
    return 0 if criterion.id in exercise.left_out else criterion.points


def _key(name: str) -> str:
    return name if name.isascii() else _toml(name)


def _toml(value: object) -> str:
    """TOML spells numbers, lists and strings as JSON does, but for one control code."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
