"""An assignment's id, and the earlier assignment that it `continues`."""

import os.path
import re
import unicodedata
from pathlib import Path

from outfox import limits
from outfox.errors import InputError
from outfox.exercises import catalogue
from outfox.exercises.assignment import reading
from outfox.exercises.assignment.reading import AssignmentFile
from outfox.wording import printable

_LOOP = "This goes round in a loop: {files}. Take this line out of the first week's file."
_OTHER_EXERCISE = (
    "A program cannot go on from another exercise: {earlier} is not for the same one as this file."
)
_SAME_ID = 'Both assignments have the id "{id}", which names their marks. Give each its own.'


def id_of(file: AssignmentFile) -> str:
    written = file.get("id", str, 'id = "week3"')
    name = re.sub(r"(?i)(?<=.)\.toml$", "", Path(file.name).name) if written is None else written
    if not 0 < len(name.strip()) <= limits.ASSIGNMENT_ID:
        raise file.error("id", f"An id has from 1 to {limits.ASSIGNMENT_ID} characters.")
    return unicodedata.normalize("NFC", printable(name.strip()))


def continued(file: AssignmentFile) -> str:
    """The id of the assignment that this continues, if any. The students' copy has just that."""
    if "id" in (copied := file.within("continues")).fields:
        return id_of(copied)
    chain = [file]
    while earlier := _before(chain[-1]):
        later = chain[-1]
        if any(os.path.samefile(earlier.name, each.name) for each in chain):  # noqa: PTH121
            names = " > ".join(Path(each.name).name for each in [*chain, earlier])
            raise later.error("continues", _LOOP.format(files=names))
        if _exercise(earlier) != _exercise(later):
            raise later.error("continues", _OTHER_EXERCISE.format(earlier=earlier.name))
        if id_of(earlier) == id_of(file):
            raise file.error("continues", _SAME_ID.format(id=id_of(file)))
        chain.append(earlier)
    return id_of(chain[1]) if len(chain) > 1 else ""


def _before(file: AssignmentFile) -> AssignmentFile | None:
    if "id" in file.within("continues").fields or not (
        path := file.path("continues", "week3.toml")
    ):
        return None
    try:
        return reading.read(path)
    except InputError as error:
        raise file.error("continues", str(error)) from None


def _exercise(file: AssignmentFile) -> str:
    """Its id, or the whole path of a teacher's folder."""
    name = (file.get("exercise", str, 'exercise = "house"') or "").lower()
    return name if name in catalogue.IDS else os.path.realpath(file.path("exercise", "house") or "")
