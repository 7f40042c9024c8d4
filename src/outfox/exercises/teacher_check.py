"""Points that the teacher gives, such as for style. They count in a mark, and not in a `Result`."""

from typing import NamedTuple

# The other columns of adjustments.csv, whose names no such check can have.
OTHER_COLUMNS = ("student", "id", "score", "comment", "extra", "name")


class TeacherCheck(NamedTuple):
    id: str  # heads its column in adjustments.csv
    name: str
    points: int
    part: int | None = None
