"""Reads text files as people really save them, and writes new ones without overwriting."""

import codecs
import os
from pathlib import Path
from typing import NamedTuple

from outfox.errors import InputError
from outfox.limits import MB

FilePath = str | os.PathLike[str]

WINDOWS_1252 = "windows-1252"

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_SAVE_AS_TEXT = 'Open it, choose File > Save As (or Download), and pick "Plain Text".'
_TYPE_IT_IN = "Type or paste the text into a text editor such as Notepad or IDLE, and save that."
_SIGNATURES = {
    b"{\\rtf": (
        "a Rich Text (RTF) document",
        _SAVE_AS_TEXT + " In TextEdit, choose Format > Make Plain Text.",
    ),
    b"\xd0\xcf\x11\xe0": ("a Word or Excel document", _SAVE_AS_TEXT),
    b"%PDF-": ("a PDF document", _TYPE_IT_IN),
    b"\x89PNG": ("a picture", _TYPE_IT_IN),
    b"\xff\xd8\xff": ("a picture", _TYPE_IT_IN),
    b"GIF89a": ("a picture", _TYPE_IT_IN),
    b"\x1f\x8b": ("a compressed file", "Unpack it, and use the text file inside."),
}
_ZIP_CONTENTS = {
    b"word/document": ("a Word document", _SAVE_AS_TEXT),
    b"xl/workbook": ("an Excel workbook", 'Open it, choose File > Save As, and pick "CSV".'),
    b"opendocument": ("a LibreOffice document", _SAVE_AS_TEXT),
    b"Index/Document": ("a Pages document", "Open it and choose File > Export To > Plain Text."),
    b"": ("a zip archive", "Unpack it, and use the text file inside."),
}
_NEVER_IN_TEXT = [chr(code) for code in range(7)]


class TextFile(NamedTuple):
    name: str
    text: str  # every line end is "\n"
    encoding: str


def read(path: FilePath, limit: int, kind: str) -> TextFile:
    """Read a text file of at most `limit` bytes. `kind` names it in errors: "a word list"."""
    name = os.fspath(path)
    try:
        with Path(name).open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_large else file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(_why_unreadable(Path(name), error), name) from None
    if too_large or len(data) > limit:
        raise InputError(f"This file is too large. The limit for {kind} is {limit // MB} MB.", name)
    return decode(data, name)


def decode(data: bytes, name: str) -> TextFile:
    """Turn a file's bytes into text, whatever its encoding and line ends."""
    if document := _document_kind(data):
        what, advice = document
        raise InputError(f"This is {what}, not plain text. {advice}", name)
    text, encoding = _decoded(data)
    if any(character in text for character in _NEVER_IN_TEXT):
        raise InputError(f"This is a binary file, not plain text. {_TYPE_IT_IN}", name)
    return TextFile(name, tidy(text), encoding)


def tidy(text: str) -> str:
    """Make every line end "\\n". Drop byte-order marks, also of joined files, and DOS's Ctrl-Z."""
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def check_new(path: FilePath) -> None:
    """Raise now the error that `write_new` would raise later, so that no work is lost to it."""
    write_new(path, "")
    Path(path).unlink()


def write_new(path: FilePath, content: str | bytes) -> None:
    """Write a file that must not exist yet. Text is written as UTF-8."""
    name = os.fspath(path)
    try:
        with Path(name).open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
    except FileExistsError:
        cause = "This already exists, and outfox never overwrites a file. Choose another name."
        raise InputError(cause, name) from None
    except FileNotFoundError:
        raise InputError("The folder to write this in does not exist.", name) from None
    except OSError as error:
        raise InputError(f"This file cannot be written: {error.strerror}.", name) from None


def _document_kind(data: bytes) -> tuple[str, str] | None:
    if data.startswith(b"PK\x03\x04"):
        return next(kind for marker, kind in _ZIP_CONTENTS.items() if marker in data)
    return next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)


def _decoded(data: bytes) -> tuple[str, str]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace"), encoding
    encoding = _unmarked_utf16(data) or "utf-8"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode(WINDOWS_1252, "replace"), WINDOWS_1252


def _unmarked_utf16(data: bytes) -> str | None:
    """UTF-16 shows itself by zero bytes, nearly all on the same side of each pair."""
    sample = data[:4096]
    first, second = sample[0::2].count(0), sample[1::2].count(0)
    if max(first, second) <= max(4 * min(first, second), len(sample) // 64):
        return None
    return "utf-16-be" if first > second else "utf-16-le"


def _why_unreadable(path: Path, error: OSError | ValueError) -> str:
    if isinstance(error, ValueError):
        return "No file can have this name."
    if isinstance(error, FileNotFoundError):
        return "There is no such file." + _near_miss(path)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        return "This is a folder. Give the name of a file inside it."
    return f"This file cannot be read: {error.strerror}."


def _near_miss(path: Path) -> str:
    """Windows hides endings, so `home.txt` is often really `home.txt.txt`."""
    from difflib import get_close_matches

    try:
        names = sorted(entry.name for entry in path.parent.iterdir())
    except OSError:
        return ""
    longer = [name for name in names if name.lower().startswith(path.name.lower() + ".")]
    matches = longer or get_close_matches(path.name, names, n=1, cutoff=0.8)
    return f" Did you mean {path.with_name(matches[0])}?" if matches else ""
