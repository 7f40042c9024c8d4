"""Decides one cell of a gradebook: write our mark, keep what is there, or list a conflict.

This is the table in docs/course-sites.md. An offer is a mark that we put in a file to upload.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from enum import Enum
from typing import Any, NamedTuple

from outfox.marking.exports.sheets import number


class Action(Enum):
    WRITE = "write"
    KEEP = "keep"
    CONFLICT = "conflict"


class Shown(NamedTuple):
    """A cell of the site's export."""

    text: str
    decimals: int = 2  # to which the site rounds
    marked_at: str = ""  # when its mark last changed, if the site says

    def shows(self, grade: float) -> bool:
        step = Decimal(10) ** -self.decimals
        return number(self.text) == float(Decimal(str(grade)).quantize(step, ROUND_HALF_UP))


@dataclass(frozen=True)
class Memory:
    """What a folder of marks knows of one cell."""

    offers: tuple[tuple[float, int], ...] = ()  # that may be on the site, each with its first file
    theirs: str = ""  # a person's mark, which an older export would hide
    displaced: float = 0  # the highest offer of which that mark took the place
    score: float | None = None  # the latest in adjustments.csv
    overruled: str | None = None  # a person's mark that we may replace, until ours is uploaded
    seen: Shown = Shown("")  # noqa: RUF009 (a tuple cannot be changed)

    @classmethod
    def from_stored(cls, fields: Mapping[str, Any]) -> "Memory":
        offers = tuple((grade, file) for grade, file in fields["offers"])
        return cls(**{**fields, "offers": offers, "seen": Shown(*fields["seen"])})

    def file_shown(self, cell: Shown) -> int:
        """The latest file that this cell shows to have been uploaded, or 0."""
        if cell.text != self.seen.text:
            return min((file for grade, file in self.offers if cell.shows(grade)), default=0)
        is_put_back = self.offers and cell.marked_at != self.seen.marked_at
        return self.offers[-1][1] if is_put_back else 0

    def after_upload(self, file: int) -> "Memory":
        """What that file replaced is no longer ours: if it comes back, a person has put it back."""
        uploaded = [offer for offer in self.offers if offer[1] <= file]
        later = self.offers[len(uploaded) :]
        overruled = None if uploaded and not later else self.overruled
        return replace(self, offers=(*uploaded[-1:], *later), overruled=overruled)

    def seeing(self, cell: Shown) -> "Memory":
        now = replace(self, seen=cell)
        if any(cell.shows(grade) for grade in self.grades):
            return replace(now, theirs="")
        if cell.text in ("", self.theirs):
            return now
        return replace(now, theirs=cell.text, offers=(), displaced=max(self.grades, default=0))

    def with_score(self, score: float | None) -> "Memory":
        """A new score in adjustments.csv is the teacher's answer to what the site shows now."""
        if score == self.score:
            return self
        return replace(self, score=score, overruled=None if score is None else self.seen.text)

    def offering(self, grade: float, file: int) -> "Memory":
        is_new = self.grades[-1:] != [grade]
        return replace(self, offers=(*self.offers, (grade, file))) if is_new else self

    @property
    def grades(self) -> list[float]:
        return [grade for grade, _ in self.offers]


def merge(memory: Memory, cell: Shown, grade: float, is_asked_for: bool) -> Action:
    """`memory` has seen `cell`. With `is_asked_for`, the teacher wants our mark in any case."""
    # Another of ours may be hidden by the site's rounding, or by an export that is old.
    if cell.shows(grade) and (memory.theirs or set(memory.grades) == {grade}):
        return Action.KEEP
    if not memory.theirs or is_asked_for or memory.overruled == cell.text:
        return Action.WRITE
    return Action.CONFLICT


def last_upload(cells: Iterable[tuple[Memory, Shown]]) -> int:
    return max((memory.file_shown(cell) for memory, cell in cells), default=0)
