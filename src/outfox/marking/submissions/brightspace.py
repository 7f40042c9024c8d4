"""Brightspace's download: `10421-5531 - Mira Quill - Oct 5, 2026 914 AM/robot.py`.

Each attempt has a folder, or else its files follow after " - " or "-".
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from outfox.marking.submissions.archives import Upload
from outfox.marking.submissions.submission import Owned, Reading, Student, Unclear, matching

TITLE = "a Brightspace download"

_NO_DASH = r"(?:(?! - ).)*"
_TIME = r"\s\d\d?[:_.h]?\d\d(?i:\s?[ap]\.?\s?m\.?)?"
_NAME = re.compile(
    rf"(?P<id>\d+)-(?P<folder>\d+) ?- (?P<name>.+?) ?- "
    rf"(?P<when>{_NO_DASH}?\b20\d\d\b(?:(?P<timed>{_NO_DASH}?{_TIME}(?=-))|{_NO_DASH}))"
    r"(?:(?(timed)-| - )(?P<file>.+))?",
    re.S,
)
_WHEN = re.compile(
    r"(?P<date>.+?)[ ,]+(?P<hour>\d\d?)[:_.h]?(?P<minute>\d\d)(?: ?(?P<half>[ap])\.? ?m\.?)?"
    r"(?: ?\(\d+\))?"
)
# How each month begins in English, French, Spanish, Portuguese, Dutch and German.
_MONTHS = (
    *("jan|ene", "f[eé][bv]", "m[aä]r|mrt|maa", "a[bpv]r", "ma[iy]|mei", "jui?n"),
    *("jui?l", "aug|ago|ao[uû]", "se[pt]", "o[cku]t", "nov", "d[eéi][cz]"),
)
_NO_ORDER = (
    "{name} handed in more than once, and outfox cannot read the date in {when!r}. "
    "Unzip the download, delete the earlier attempts, and mark that folder."
)


def read(files: Sequence[Upload], reading: Reading) -> list[Owned]:
    owned = []
    dates: dict[Student, set[str]] = defaultdict(set)
    for file, depth, match in matching(_NAME, files):
        student = Student(match["name"], "brightspace", match["id"])
        dates[student].add(match["when"])
        parts = [match["file"], *file.parts[depth + 1 :]]
        attempt = _moment(match["when"])
        owned.append(
            Owned(student, file, depth, parts, attempt=attempt, assignment=match["folder"])
        )
    for student, attempts in dates.items():
        for when in sorted(attempts):
            if len(attempts) > 1 and not _moment(when):
                raise Unclear(_NO_ORDER.format(name=student.name, when=when))
    return owned


def _moment(when: str) -> tuple[int, ...]:
    """Empty if it cannot be read, or the day cannot be told from the month."""
    match = _WHEN.fullmatch(" ".join(when.lower().split()))
    if not match:
        return ()
    date = [int(digits) for digits in re.findall(r"\d+", match["date"])]
    months = [n for n, start in enumerate(_MONTHS, 1) if re.search(rf"\b({start})", match["date"])]
    if len(date) == 2 and len(months) == 1:
        date = [max(date), months[0], min(date)]
    if len(date) != 3 or date[0] < 2000:
        return ()
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    return (*date, hour, int(match["minute"]))
