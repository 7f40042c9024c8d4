"""Reads exercise.toml."""

import keyword
import re
from pathlib import Path
from typing import NamedTuple

from outfox import limits
from outfox.errors import InputError
from outfox.exercises.assignment import reading
from outfox.exercises.assignment.reading import AssignmentFile
from outfox.exercises.authored.definition import FORMAT, ID, MOST_CHECKS, CheckSpec
from outfox.exercises.authored.forbidden import KEYWORDS
from outfox.exercises.calls import values
from outfox.exercises.teacher_check import OTHER_COLUMNS
from outfox.wording import listing, printable, shortened

_KEYS = ("format", "title", "check")
_KEYS_FOR_A_CALL = ("examples", "check_arguments")
_KEYS_FOR_A_RUN = ("call", *_KEYS_FOR_A_CALL, "forbids", "typed", "shows", "hidden", "advice")
_CHECK_KEYS = ("id", "name", "points", "part", "by_teacher", *_KEYS_FOR_A_RUN)
_OUR_IDS = re.compile(r"runs|uses_(loop|function|recursion|sensor)")


class Entry(NamedTuple):
    """A check as the teacher wrote it."""

    spec: CheckSpec
    examples: tuple[str, ...]
    table: AssignmentFile

    def error(self, key: str, cause: str) -> InputError:
        return self.table.error(key, cause)


class ChecksFile(NamedTuple):
    text: str
    title: str
    entries: list[Entry]


def read(path: Path) -> ChecksFile:
    file = reading.read(path)
    file.require_format(FORMAT)
    for key in file.fields:
        if key in _CHECK_KEYS:
            raise file.error(key, "This belongs to a check. Put it below a line: [[check]]")
        file.require_known(key, key, _KEYS, "key")
    entries = list(map(_entry, file.tables("check", MOST_CHECKS)))
    ids = [entry.spec.id.lower() for entry in entries]
    for number, entry in enumerate(entries):
        if ids[number] in ids[:number]:
            cause = f'An earlier check has the id "{entry.spec.id}". Give this one its own: id = '
            raise entry.error("id", f'{cause}"{entry.spec.id}_2"')
    if not any(entry.spec.points for entry in entries):
        raise entries[0].error("points", "No check earns any points.")
    title = reading.one_line(file.get("title", str, 'title = "Sorted lists"'))
    return ChecksFile("\n".join(file.lines), title, entries)


def _entry(table: AssignmentFile) -> Entry:
    for key in table.fields:
        if key in _KEYS:
            raise table.error(key, "Move this line up, above the first line: [[check]]")
        table.require_known(key, key, _CHECK_KEYS, "key of a check called")
    call = (table.get("call", str, 'call = "search"') or "").strip()
    if "call" in table.fields and not call.isidentifier():
        raise table.error("call", 'Give only the name of the function, as in: call = "search"')
    check_id = _id(table, call)
    spec = CheckSpec(
        id=check_id,
        name=reading.one_line(table.get("name", str, 'name = "Finds a number"')) or check_id,
        points=table.number("points", 0, limits.CHECK_POINTS),
        part=table.number("part", 1, MOST_CHECKS) if "part" in table.fields else None,
        advice=(table.get("advice", str, 'advice = "Try an empty list."') or "").strip(),
        hidden=bool(table.get("hidden", bool, "hidden = true")),
        by_teacher=bool(table.get("by_teacher", bool, "by_teacher = true")),
        call=call,
        check_arguments=table.get("check_arguments", bool, "check_arguments = true"),
        forbids=_forbids(table),
        typed=_texts(table, "typed", 'typed = ["Ada", "12"]'),
        shows=_texts(table, "shows", 'shows = ["Hello, Ada"]'),
    )
    entry = Entry(spec, _examples(table), table)
    _require_one_kind(entry)
    return entry


def _id(table: AssignmentFile, call: str) -> str:
    check_id = table.get("id", str, 'id = "greets"') or call
    if not check_id:
        raise table.error("id", 'This check needs an id, as in: id = "greets"')
    if not ID.fullmatch(check_id):
        raise table.error("id", 'An id is one short word of letters, digits and _, as in "sum_2".')
    is_column = table.fields.get("by_teacher") and check_id.lower() in OTHER_COLUMNS
    if is_column or _OUR_IDS.fullmatch(check_id):
        cause = f'outfox uses the id "{check_id}" itself. Choose another: id = "{check_id}_2"'
        raise table.error("id", cause)
    return check_id


def _require_one_kind(entry: Entry) -> None:
    spec, fields = entry.spec, entry.table.fields
    if spec.by_teacher:
        if key := next((key for key in _KEYS_FOR_A_RUN if key in fields), None):
            raise entry.error(key, f"A check that the teacher marks has no {key}.")
        if not spec.points:
            raise entry.error("points", "A check that the teacher marks needs at least 1 point.")
    elif not spec.call and not spec.shows:
        cause = (
            "This check does not say what to look for. Name a function with call, or say what "
            "the program must print with shows, or add: by_teacher = true"
        )
        raise entry.error("shows", cause)
    elif not spec.call and (key := next((k for k in _KEYS_FOR_A_CALL if k in fields), None)):
        raise entry.error(key, "This is about the arguments of a call, and the check has no call.")
    elif spec.is_dialog and len(entry.examples) > 1:
        raise entry.error("examples", "A check with typed or shows makes one call. Keep one.")
    if any("\n" in line or "\r" in line for line in spec.typed):
        raise entry.error("typed", 'Put each line in quotes of its own: typed = ["Ada", "12"]')
    if not all(text.strip() for text in spec.shows):
        raise entry.error("shows", "One of these texts is empty, and any program shows that.")


def _texts(table: AssignmentFile, key: str, example: str) -> tuple[str, ...]:
    """A single value stands for a list of one, and a whole number for its digits."""
    value = table.fields.get(key, [])
    items = value if isinstance(value, list) else [value]
    if any(type(item) not in (str, int) for item in items):
        raise table.error(key, f"Put each of these in quotes, as in: {example}")
    return tuple(map(str, items))


def _forbids(table: AssignmentFile) -> tuple[str, ...]:
    names = _texts(table, "forbids", 'forbids = ["sort", "sorted"]')
    for name in names:
        if not name.isidentifier():
            cause = 'Give each name by itself, with no dot or brackets, as in ["sort", "math"].'
            raise table.error("forbids", cause)
        if keyword.iskeyword(name) and name not in KEYWORDS:
            cause = f"Of Python's own words, a check can forbid only {listing(KEYWORDS)}."
            raise table.error("forbids", cause)
    return names


def _examples(table: AssignmentFile) -> tuple[str, ...]:
    examples = []
    for text in _texts(table, "examples", 'examples = ["5, [1, 5]", "0, []"]'):
        try:
            if (arguments := values.arguments_in(text)) is None:
                raise values.NotData
            examples.append(values.as_arguments(arguments))
        except values.NotData:
            cause = (
                f'The example "{printable(shortened(text))}" is not plain values. Write only what '
                "goes between the call's brackets. A string needs quotes of its own, as in: "
                """examples = ["'Ada', [1, 5]"]"""
            )
            raise table.error("examples", cause) from None
    return tuple(dict.fromkeys(examples))
