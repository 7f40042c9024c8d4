"""Students' names in a gradebook: how to match them, and how to tell that they are garbled."""

import re
import unicodedata

from outfox import textfile
from outfox.csvfile import Row
from outfox.errors import InputError
from outfox.marking.exports.sheets import Sheet
from outfox.wording import printable

_NAME_COLUMNS = ("student", "full name", "sis user id", "sis login id", "email address", "username")
_ACCENT = re.compile("[\u0300-\u036f]")
# What a program writes for a letter that it could not keep.
_LOST_LETTER = re.compile(r"\ufffd|\?[\w?]")
# How other alphabets look when they are read as Windows-1252. Each example is a garbled name.
_MISREAD = re.compile(
    r"""
    [^\0-~A-Za-zÀ-ÖØ-öø-ÿŠšŽžŒœŸªº’´·–“”«»\xa0]   # £ukasz: a sign in place of a letter
    | [a-z][À-ÞŠŽŒŸ](?![a-z]{2})                    # JosŽ: a capital at the end of a word
    | [À-ÿ]{4} | \b[À-ÿ]{3}\b                       # Èâàí: nothing but accents
    """,
    re.VERBOSE,
)


def name_key(name: str) -> str:
    """Less case, punctuation and Latin accents. Other scripts' marks are vowels, and stay."""
    letters = _ACCENT.sub("", unicodedata.normalize("NFKD", name).casefold())
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] in "LMN")


def aliases(sheet: Sheet, row: Row) -> set[str]:
    """Every way in which a teacher might name this student's file or folder."""
    names = [sheet.cell(row, column) for column in _NAME_COLUMNS]
    names.append(f"{sheet.cell(row, 'lastname')},{sheet.cell(row, 'firstname')}")
    if "identifier" not in sheet.header and not {"student", "lastname"} & set(sheet.header):
        names.append(_name_in(sheet, row))
    names += [" ".join(reversed(name.split(","))) for name in names]
    names += [name.partition("@")[0] for name in names]
    return {name_key(name) for name in names}


def refuse_garbled(sheet: Sheet, row: Row) -> None:
    name = _name_in(sheet, row)
    if _LOST_LETTER.search(name) or (_is_legacy(sheet) and _MISREAD.search(name)):
        raise _garbled(sheet, name)


def refuse_respelled(sheet: Sheet, row: Row, handed_in_as: str) -> None:
    """Kovač, misread, is Kovaè. Only the name on the student's own work can show that."""
    if not _is_legacy(sheet) or handed_in_as.isascii():
        return
    name, true_key = _name_in(sheet, row), name_key(handed_in_as)
    any_accents = "".join(name_key(letter) if letter.isascii() else "." for letter in name)
    if name_key(name) != true_key and re.fullmatch(any_accents, true_key):
        raise _garbled(sheet, name)


def _name_in(sheet: Sheet, row: Row) -> str:
    columns = ("student", "full name", "lastname", "firstname")
    name = " ".join(sheet.cell(row, column) for column in columns).strip()
    # In any language, a worksheet's second column is the name.
    return name if set(columns) & set(sheet.header) else row[1]


def _is_legacy(sheet: Sheet) -> bool:
    return sheet.encoding == textfile.WINDOWS_1252


def _garbled(sheet: Sheet, name: str) -> InputError:
    return InputError(
        f'The name "{printable(name)}" is garbled, because this file was saved in an encoding '
        "other than UTF-8. Download the gradebook again. Use it as it comes, or save it as "
        '"CSV UTF-8".',
        sheet.file,
    )
