"""The class as students by checks, to show who is stuck where. `asdict` makes it JSON."""

from collections.abc import Sequence
from dataclasses import dataclass

from outfox.exercises.results import Check
from outfox.marking.marks import Mark

TO_DO = "to do"
NOT_SET = ""  # the student was marked before the assignment had this check


@dataclass(frozen=True)
class Column:
    id: str
    name: str
    part: int | None
    failed: int  # how many students have tried it, and failed


@dataclass(frozen=True)
class Row:
    label: str
    name: str
    cells: tuple[str, ...]  # for each column a check's status, TO_DO or NOT_SET
    proved: int
    waits: bool


@dataclass(frozen=True)
class Grid:
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]  # the fewest points first


def grid_of(marks: Sequence[Mark]) -> Grid:
    """A check that is worth nothing has a column only if someone is stuck at it."""
    fullest_first = sorted(marks, key=lambda mark: -len(mark.result.checks))
    checks = [check for mark in fullest_first for check in mark.result.checks]
    shown = {_key(check) for check in checks if check.max_score or check.failure}
    heads = {_key(check): check for check in checks if _key(check) in shown}
    keys = list(dict.fromkeys(key for key in map(_key, checks) if key in shown))
    rows = [_row(mark, keys) for mark in marks]
    columns = (
        Column(key, heads[key].name, heads[key].part, sum(r.cells[n] == "failed" for r in rows))
        for n, key in enumerate(keys)
    )
    rows.sort(key=lambda row: (row.proved, row.cells, row.name.casefold()))
    return Grid(tuple(columns), tuple(rows))


def _row(mark: Mark, keys: Sequence[str]) -> Row:
    cells = {_key(each): TO_DO if each.is_to_do else each.status for each in mark.result.checks}
    in_order = tuple(cells.get(key, NOT_SET) for key in keys)
    return Row(mark.label, mark.name, in_order, mark.proved, bool(mark.waits))


def _key(check: Check) -> str:
    return check.id or check.name  # the first release stored no ids
