"""Our part of a Moodle feedback comment, and how to tell it from what a teacher added.

Text is ours only if the folder of marks knows that we wrote just that. All the rest is kept.
Moodle stores a comment as HTML, and a worksheet may give it back with or without its tags.
"""

import html
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from outfox.marking.marks import Mark
from outfox.wording import printable

_TAG = re.compile(r"</?(?:p|br|pre|em|blockquote)\b[^<>]*>")
_TAG_OR_CHARACTER = re.compile(rf"(?P<tag>{_TAG.pattern})|&#?\w+;?|\S")
_PARAGRAPH = re.compile(r"<p\b[^>]*>(?:[^<]|<br ?/?>)*</p>")
_EMPTY_ELEMENT = re.compile(r"<(p|pre|em|blockquote)\b[^<>]*>(?:\s|<br ?/?>)*</\1>")


class OldComment(NamedTuple):
    teachers: str  # all that we did not write
    has_ours: bool = False

    @property
    def is_all_teachers(self) -> bool:
        return not self.has_ours and bool(self.teachers.strip())


def parted(
    cell: str, mark: Mark, offered: Iterable[str], additions: Sequence[Sequence[str]]
) -> OldComment:
    """`offered` has the gist of each comment that we wrote, and `additions` each `addition`."""
    text, todays = gist(cell), gist(written(mark))
    known = [*offered, todays] if text.startswith(todays) else offered  # from another folder
    for ours in sorted(known, key=len, reverse=True):
        if (start := text.find(ours)) >= 0:
            return OldComment(_cut(cell, start, len(ours)), True)
    for before, added in reversed(additions):
        cell = _without_addition(cell, before, added)
    return OldComment(cell)


def renewed(old: OldComment, mark: Mark) -> str:
    """A comment that is all the teacher's gains only what they wrote in adjustments.csv."""
    if not old.is_all_teachers:
        return written(mark) + old.teachers
    return f"{old.teachers}<p>{_as_html(mark.comment)}</p>" if addition(old, mark) else old.teachers


def addition(old: OldComment, mark: Mark) -> list[str]:
    """The gists of a comment that is all the teacher's and of what `renewed` adds, if it does."""
    before, added = gist(old.teachers), gist(_as_html(mark.comment))
    return [before, added] if old.is_all_teachers and added not in before else []


def written(mark: Mark) -> str:
    parts = [f"<p>{mark.score:g} of {mark.max_score} points.</p>"]
    if mark.explanation:
        parts.append(f"<p><em>{_as_html(mark.explanation)}</em></p>")
    if mark.comment:
        parts.append(f"<blockquote>{_as_html(mark.comment)}</blockquote>")
    for check in mark.result.failures:
        parts.append(f"<p>Failed: {_as_html(check.name)}</p><pre>{_as_html(check.message)}</pre>")
    return "".join(parts)


def gist(comment: str) -> str:
    """What is left of a comment however Moodle strips it."""
    return "".join(html.unescape(_TAG.sub("", comment)).split())


def _without_addition(cell: str, before: str, added: str) -> str:
    """With no tags, only their place shows that these words are ours and not the teacher's."""
    if not _TAG.search(cell) and (start := gist(cell).find(before + added)) >= 0:
        return _cut(cell, start + len(before), len(added))
    return _PARAGRAPH.sub(lambda found: "" if gist(found[0]) == added else found[0], cell)


def _cut(cell: str, start: int, length: int) -> str:
    """As HTML, without this stretch of its gist."""
    if not _TAG.search(cell):
        cell = html.escape(html.unescape(cell))
    place = 0

    def kept(token: re.Match[str]) -> str:
        nonlocal place
        if token["tag"]:
            return token[0]
        is_cut = start <= place < start + length
        place += len(gist(token[0]))
        return "" if is_cut else token[0]

    rest = _TAG_OR_CHARACTER.sub(kept, cell)
    while _EMPTY_ELEMENT.search(rest):
        rest = _EMPTY_ELEMENT.sub("", rest)
    return rest.strip()


def _as_html(text: str) -> str:
    return html.escape(printable(text)).replace("\n", "<br>")
