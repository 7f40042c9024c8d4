"""A page for each student, with nothing about anyone else, and the zip that returns them."""

import hashlib
import re
import tempfile
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from outfox.exercises.exercise import Exercise
from outfox.exercises.student_files import StudentFiles
from outfox.marking.exports import pages
from outfox.marking.marks import Mark

FOLDER = "feedback"
ZIP = "feedback.zip"

_LONGEST_NAME = 50  # characters: Windows limits a whole path to 260, and Linux a name to 255 bytes
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])")


def page(exercise: Exercise, mark: Mark, work: StudentFiles | None) -> Iterator[str]:
    return pages.rendered(
        "feedback.html", exercise=exercise, mark=mark, listings=pages.listings(mark, work)
    )


def page_names(labels: Sequence[str]) -> dict[str, str]:
    """For each student a path that every system allows, and tells from all the others."""
    stems = {label: _stem(label) for label in labels}
    uses = Counter(stem.upper().casefold() for stem in stems.values())
    for label, stem in stems.items():
        if uses[stem.upper().casefold()] > 1 or _WINDOWS_DEVICE.fullmatch(stem):
            digest = hashlib.sha256(label.encode(errors="backslashreplace")).hexdigest()
            stems[label] = f"{stem}+{digest[:8]}"
    return {label: f"{FOLDER}/{stem}.html" for label, stem in stems.items()}


def moodle_entry(prefix: str, page_file: Path) -> tuple[str, bytes]:
    """`prefix` is the student's in Moodle's download, as "Mira Quill_7314".

    Moodle splits a name at underscores, and wants the participant's number second, then the type
    and name of a plugin. Every version reads this flat form.
    """
    name, _, number = prefix.rpartition("_")
    entry = f"{_stem(name).replace('_', ' ')}_{number}_assignsubmission_file_feedback.html"
    return entry, page_file.read_bytes()


def zipped(entries: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    """With no dates, so that the same feedback makes the same file."""
    with tempfile.TemporaryFile() as file:
        with zipfile.ZipFile(file, "w") as archive:
            for name, contents in entries:
                info = zipfile.ZipInfo(name)
                info.external_attr = 0o644 << 16
                archive.writestr(info, contents, zipfile.ZIP_DEFLATED)
        file.seek(0)
        yield from file


def _stem(name: str) -> str:
    kept = (
        letter if letter in " -_()" or unicodedata.category(letter)[0] in "LMN" else "_"
        for letter in unicodedata.normalize("NFC", name)[:_LONGEST_NAME]
    )
    return "".join(kept).lstrip(" -").rstrip() or "student"
