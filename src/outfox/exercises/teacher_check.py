"""Points that the teacher gives, such as for style. They count in a mark, and not in a `Result`."""

from typing import NamedTuple


class TeacherCheck(NamedTuple):
    id: str  # heads its column in adjustments.csv
    name: str
    points: int
