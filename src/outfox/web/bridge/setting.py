"""Set an assignment. The form is written as a file, so the same code judges both."""

import base64
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from outfox import bundle, limits, textfile
from outfox.errors import InputError
from outfox.exercises import catalogue
from outfox.exercises.assignment import carried, ideas, load, writing
from outfox.exercises.exercise import ASSIGNMENT_FILE, Exercise
from outfox.hangman import tables
from outfox.hangman.letters import is_word
from outfox.hangman.words import load_words, parse_words
from outfox.web import material
from outfox.web.bridge import Json
from outfox.wording import count, shortened

_MOST_BYTES = 2 * limits.MB  # that a link unpacks to
_BLURBS = {
    "course": "Short lessons, for people who have never programmed. A part is a chapter.",
    "robot": "Drive a robot to the flag, and then through any corridor. For loops and decisions.",
}
_NOT_UTF_8 = (
    "This file is not UTF-8, so look at its accented letters. If they are wrong, save it again as "
    '"CSV UTF-8", or paste the words here.'
)
_TEACHERS_ROW = (
    "Give this a name that no other check has, in letters, digits and spaces, and a whole number "
    f"of points up to {limits.CHECK_POINTS:,}."
)


@dataclass(frozen=True)
class _Form:
    """Numbers are as they were typed."""

    exercise: str
    id: str = ""
    title: str = ""
    preface: str = ""
    continues: str = ""
    parts: list[int] = field(default_factory=list)
    requires: list[str] = field(default_factory=list)
    data: dict[str, str] = field(default_factory=dict)  # by its key, such as "house"
    column: str = ""
    options: dict[str, str] = field(default_factory=dict)  # by "keys" or "messages.locked"
    points: dict[str, str] = field(default_factory=dict)
    teacher: list[dict[str, str]] = field(default_factory=list)  # each a "name" and "points"
    late_penalty: str = ""


class _MistakeError(Exception):
    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.laid_out = {"field": name, "message": message}


def kinds() -> list[Json]:
    """What the form offers for each built-in exercise. The site carries this, ready made."""
    exercises = sorted(catalogue.exercises(), key=lambda e: (e.room != "course", e.card.position))
    return [
        {
            "id": each.id,
            "title": each.title,
            "blurb": _BLURBS.get(each.room, each.card.blurb),
            "picture": {"course": "flag", "robot": "robot"}.get(each.room, each.card.picture),
            "parts": list(each.parts.items()),
            "ideas": [[idea, ideas.IDEAS[idea][0]] for idea in ideas.possible(each)],
            "data": next(iter(each.with_own), ""),
            "options": _options(each),
        }
        for each in exercises
    ]


def read(file: str) -> Json:
    opened = textfile.read(file, _MOST_BYTES, "a file for a link")
    # Only its name says that a file is a spelling dictionary, and the form keeps no name.
    text = "\n".join(load_words(file)) if file.endswith(".dic") else opened.text
    return {"text": text, "warning": _NOT_UTF_8 if opened.encoding == textfile.WINDOWS_1252 else ""}


def review(form: Json) -> Json:
    """Its "checks" if those can be told, and either a "mistake" or the assignment as "text"."""
    filled = _Form(**form)
    reply: Json = {"columns": _columns(filled)}
    try:
        usual = _exercise(replace(filled, points={}, teacher=[], late_penalty=""))
        points = {each.id: each.points for each in usual.marked if each.points}
        reply["checks"] = [
            {"id": each.id, "name": each.name, "points": each.points}
            for each in usual.marked
            if each.id in points
        ]
        reply["look"] = _look_at_data(usual, filled)
        # The form remembers points for parts and levels that are no longer chosen.
        typed = {name: text for name, text in filled.points.items() if name in points}
        exercise = _exercise(replace(filled, points=typed))
    except _MistakeError as mistake:
        return reply | {"mistake": mistake.laid_out}
    return reply | _described(exercise)


def describe(text: str) -> Json:
    """Of a link, which anyone may have made."""
    return _described(carried.from_text(text, is_trusted=False))


def form_of(text: str) -> Json:
    """The form that gives this assignment."""
    exercise = carried.from_text(text)
    base = catalogue.built_in(exercise.id)
    files = {Path(name).stem: content for name, content in exercise.assignment_files.items()}
    form = _Form(
        exercise=exercise.id,
        id=exercise.assignment_id,
        title=exercise.title,
        preface=exercise.preface,
        continues=exercise.continues,
        parts=[number for number in exercise.parts if number in base.parts],
        requires=list(exercise.requires),
        data={key: files.get(f"assignment-{key}", "") for key in base.with_own},
        column=str(exercise.settings.get("column", "")),
        options=_options(exercise),
        points={each.id: str(each.points) for each in exercise.criteria},
        teacher=[{"name": c.id, "points": str(c.points)} for c in exercise.teacher_checks],
        late_penalty=str(exercise.late_penalty or ""),
    )
    return asdict(form)


def download(text: str) -> Json:
    """The file that `outfox assign` writes, filled in. With a file that it names, it is a zip."""
    exercise = carried.from_text(text)
    stem = "".join(each if each.isalnum() else "-" for each in exercise.assignment_id)
    files, names = {}, {}
    for name, content in exercise.assignment_files.items():
        if name != ASSIGNMENT_FILE:
            key = Path(name).stem.removeprefix("assignment-")
            names[key] = f"{stem}-{key}{Path(name).suffix}"
            files[names[key]] = content.encode()
    toml = writing.explained(exercise, exercise.id, names).encode()
    name, data = f"{stem}.toml", toml
    if files:
        name, data = f"{stem}.zip", bundle.zipped({name: toml, **files})
    return {"name": name, "base64": base64.b64encode(data).decode()}


def _described(exercise: Exercise) -> Json:
    return {
        "text": exercise.assignment_text,
        "summary": material.summary(exercise),
        "maximum": exercise.max_mark,
    }


def _columns(form: _Form) -> list[Json]:
    """The choices, if the words are a table that cannot be read without one."""
    if "words" not in catalogue.built_in(form.exercise).with_own:
        return []
    choices = {}
    try:
        parse_words(form.data.get("words", ""))
    except tables.ColumnError as error:
        for number, cell in error.choices.items():
            if error.headed:
                choices[str(number)] = f"Column {number}, under the heading “{cell}”"
                continue
            if is_word(cell):
                choices[cell] = f"Column {number}, where “{cell}” is a heading"
            choices[str(number)] = f"Column {number}, where “{cell}” is the first word"
        choices[tables.ALL] = "Every column"
    except InputError:
        pass  # the assignment's own reading says why
    return [{"value": value, "label": label} for value, label in choices.items()]


def _look_at_data(exercise: Exercise, form: _Form) -> Json:
    """Shows the teacher how their house, words or levels have been read."""
    settings = exercise.settings
    if "words" in settings:
        words = settings["words"].split()
        says = f"{count(len(words), 'word')}: {shortened(', '.join(words[:30]), 160)}"
        listed = parse_words(form.data["words"], "Your list", settings.get("column"))
        return {"says": says, "warnings": listed.warnings}
    if "levels" in settings:
        return {"says": count(len(settings["levels"]), "level")}
    return {"house": settings.get("house"), "start": settings.get("start")}


def _options(exercise: Exercise) -> dict[str, str]:
    texts: dict[str, str] = {}
    for key in exercise.options:
        if isinstance(value := exercise.option(key), Mapping):
            texts |= {f"{key}.{name}": text for name, text in value.items()}
        else:
            texts[key] = value
    return texts


def _exercise(form: _Form) -> Exercise:
    base = catalogue.built_in(form.exercise)
    data = {key: text for key, text in form.data.items() if key in base.with_own and text.strip()}
    fields, lines = zip(*_lines(form, base, data), strict=True)
    with TemporaryDirectory() as folder:
        path = Path(folder, ASSIGNMENT_FILE)
        path.write_bytes("\n".join(lines).encode(errors="replace"))
        for key, text in data.items():
            path.with_name(f"{key}.txt").write_bytes(text.encode(errors="replace"))
        try:
            return load(path)
        except tables.ColumnError as error:
            problem = error.problem.removeprefix(f"{path.with_name('words.txt')}: ")
            raise _MistakeError("column", problem) from None
        except InputError as error:
            if error.file != str(path):
                message = str(InputError(error.cause, None, error.line, error.column))
                raise _MistakeError("data", message[:1].upper() + message[1:]) from None
            if not error.line and form.teacher:  # no line is found for a name with a quote in it
                raise _MistakeError("teacher", _TEACHERS_ROW) from None
            name = fields[error.line - 1] if error.line else "preface"  # it alone can be too long
            cause = _TEACHERS_ROW if name.startswith("teacher.") else error.cause
            raise _MistakeError(name, cause.replace(str(path.with_name("_"))[:-1], "")) from None


def _lines(form: _Form, base: Exercise, data: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each line of the file, after the name of the field that it comes from."""
    yield _line("exercise", "exercise", base.id)
    yield _line("title", "id", form.id or base.id)
    if form.continues:
        yield _line("continues", "continues.id", form.continues)
    if base.parts:
        yield _line("parts", "parts", form.parts)
    yield _line("requires", "requires", [i for i in ideas.possible(base) if i in form.requires])
    yield _line("late_penalty", "late_penalty", _number(form.late_penalty.strip("% ") or "0"))
    for key in data:
        yield _line("data", key, f"{key}.txt")
    if "words" in data and form.column:
        yield _line("column", "column", _number(form.column))
    options = {key: form.options.get(key) or usual for key, usual in _options(base).items()}
    for key, text in options.items():
        if "." not in key:
            yield _line(f"options.{key}", key, text)
    yield _line("title", "title", form.title)
    yield _line("preface", "preface", form.preface)
    for table in (key for key in base.options if key not in options):
        yield "options", f"[{table}]"
        for name in base.option(table):
            yield _line(f"options.{table}.{name}", name, options[f"{table}.{name}"])
    yield from _points_lines(form)


def _points_lines(form: _Form) -> Iterator[tuple[str, str]]:
    yield "teacher", "[teacher]"
    for number, row in enumerate(form.teacher):
        if (name := row["name"].strip()) or row["points"].strip():
            key = json.dumps(name, ensure_ascii=False)
            yield _line(f"teacher.{number}", key, _number(row["points"]))
    yield "points", "[points]"
    for key, text in form.points.items():
        yield _line(f"points.{key}", key, _number(text))


def _line(name: str, key: str, value: object) -> tuple[str, str]:
    return name, writing.assignments({key: value})[0]


def _number(typed: str) -> int | str:
    """Anything else is left for the file's reader to refuse."""
    with suppress(ValueError):
        return int(typed)
    return typed
