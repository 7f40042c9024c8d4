"""A class's programs, read again whenever they are needed, since they may not fit in memory."""

import hashlib
import json
from collections.abc import Iterator, Sequence

from outfox.exercises.exercise import Exercise
from outfox.exercises.student_files import StudentFiles
from outfox.marking.submissions import find_program
from outfox.marking.submissions.submission import Submission


class ClassPrograms:
    """By label. The download must still be open."""

    def __init__(self, exercise: Exercise, submissions: Sequence[Submission]) -> None:
        self._exercise = exercise
        self._files = {each.label: each.files for each in submissions}
        self._digests: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._files)

    def of(self, label: str) -> StudentFiles | None:
        return find_program.if_any(self._exercise, self._files[label])

    def texts(self) -> Iterator[tuple[str, str]]:
        for label in self._files:
            work = self.of(label)
            self._digests[label] = _digest(work)
            if work:
                yield label, work.whole_text

    def digest(self, label: str) -> str:
        """By which a later run knows the same work. It is empty if there is no program."""
        if label not in self._digests:
            self._digests[label] = _digest(self.of(label))
        return self._digests[label]

    @property
    def digests(self) -> dict[str, str]:
        return {label: self.digest(label) for label in self._files}


def _digest(work: StudentFiles | None) -> str:
    return hashlib.sha256(json.dumps(work.whole_text).encode()).hexdigest() if work else ""
