"""Whose a row is, though a spreadsheet may have changed how the name and the id are spelled."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from outfox import textfile
from outfox.csvfile import plain
from outfox.marking.exports.files import inert
from outfox.wording import printable

_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?e\+\d+")  # 1.2E+07, which many ids could have been


class Person(NamedTuple):
    label: str
    id: str

    @property
    def key(self) -> str:
        """A label changes when a namesake joins the class, and an id does not."""
        return self.id or self.label


class Roster:
    def __init__(self, people: Sequence[Person], rows: Sequence[tuple[str, str]]) -> None:
        """`rows` has the name and the id in each row of the file."""
        self._exactly = {(inert(person.label), inert(person.id)): person for person in people}
        # Two rows that read "7" may have been "7" and "007".
        for spelling, uses in Counter(rows).items():
            if uses > 1:
                self._exactly.pop(spelling, None)
        self._by_name: dict[str, set[Person]] = defaultdict(set)
        self._by_id: dict[str, set[Person]] = defaultdict(set)
        for person in people:
            # Excel's plain "CSV" has a question mark for each letter that it cannot hold.
            narrowed = person.label.encode(textfile.WINDOWS_1252, "replace")
            for name in (person.label, narrowed.decode(textfile.WINDOWS_1252)):
                self._by_name[_loosely(name)].add(person)
            self._by_id[_loosely(person.id)].add(person)

    def people_in(self, student: str, id: str) -> list[Person]:
        """Whose row this could be. If the name says one student and the id another, it is both."""
        if person := self._exactly.get((student, id)):
            return [person]
        named, id = self._by_name.get(_loosely(student), set()), _loosely(id)
        if not id or _ROUNDED_ID.fullmatch(id):
            return sorted(named)
        if numbered := self._by_id.get(id):
            return sorted(named & numbered or named | numbered)
        return sorted(person for person in named if not person.id)


def _loosely(cell: str) -> str:
    """Less what spreadsheets change: our apostrophe, spaces, and the zeros around a number."""
    text = plain(unicodedata.normalize("NFC", printable(cell)).strip().lstrip("'"))
    number = re.fullmatch(r"0*(\d+)(?:[.,]0+)?", text)
    return number[1] if number else text
