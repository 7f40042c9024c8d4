"""What the teacher has asked for, as it is kept beside a class's files."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from outfox.errors import InputError
from outfox.exercises import catalogue
from outfox.exercises.assignment import copies, load
from outfox.exercises.authored.loading import from_folder
from outfox.exercises.exercise import CHECKS_FILE, Exercise
from outfox.marking.whole_class import Request

MARKS = "marks"  # the folder of marks, as `grade` writes it
SAVED_ASSIGNMENT = "assignment.json"  # in its zip, so that another browser can open it

_FILE = "request.json"
_LACKS_HIDDEN_CHECKS = (
    "This is the students' copy of the assignment, which lacks your hidden checks. Give your own "
    "instead: the exercise's folder, with the assignment's .toml file if it has one."
)


@dataclass(frozen=True, kw_only=True)
class KeptRequest:
    """Its paths start from the class's own folder."""

    format: int = 1
    name: str = ""
    assignment: str = ""  # a path, or the id of a built-in exercise
    download: str | None = None
    layout: str | None = None
    drop_absent: bool = False
    gradebook: str | None = None
    column: str | None = None
    replace_marks: bool = False

    @classmethod
    def read(cls, root: Path) -> "KeptRequest":
        return cls(**json.loads((root / _FILE).read_bytes())) if (root / _FILE).exists() else cls()

    def write(self, root: Path) -> None:
        draft = root / f"{_FILE}.part"
        draft.write_text(json.dumps(asdict(self)), "utf-8")
        draft.replace(root / _FILE)

    def for_marking(self, root: Path) -> Request:
        return Request(
            self._exercise(root),
            root / self.download if self.download else None,
            root / MARKS,
            self.layout,
            root / self.gradebook if self.gradebook else None,
            self.column,
            self.replace_marks,
            self.drop_absent,
        )

    def _exercise(self, root: Path) -> Exercise:
        path = root / self.assignment
        if self.assignment in catalogue.IDS:
            exercise = catalogue.built_in(self.assignment)
        elif path.name == CHECKS_FILE:
            exercise = copies.with_copies(from_folder(path.parent, None))
        else:
            exercise = load(path)
        if exercise.withheld_points:
            raise InputError(_LACKS_HIDDEN_CHECKS)
        return exercise
