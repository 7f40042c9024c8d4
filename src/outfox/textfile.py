"""Reads text files as people really save them, and writes new ones without overwriting."""

import io
import os
import warnings
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from outfox import storage
from outfox.errors import InputError
from outfox.limits import check_size

FilePath = str | os.PathLike[str]

WINDOWS_1252 = "windows-1252"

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
_BINARY = (
    "This is a binary file, not plain text, or it is UTF-16 that is damaged or has no byte-order "
    "mark. If a text editor such as Notepad shows it properly, choose File > Save As there and "
    'pick "UTF-8". If not, type or paste the text into the editor, and save that.'
)


class TextFile(NamedTuple):
    name: str
    text: str  # every line end is "\n"
    encoding: str


def read(path: FilePath, limit: int, kind: str) -> TextFile:
    """Read a text file of at most `limit` bytes. `kind` names it in errors: "a word list"."""
    name = os.fspath(path)
    try:
        with Path(name).open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size, limit, kind, name)
            data = file.read(limit + 1)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(_why_unreadable(Path(name), error), name) from None
    check_size(len(data), limit, kind, name)  # a pipe has no size until it is read
    return decode(data, name)


def decode(data: bytes, name: str) -> TextFile:
    """Turn a file's bytes into text, whatever its encoding and line ends."""
    refuse_document(data, name)
    declared = declared_encoding(data) if name.lower().endswith((".py", ".pyw")) else None
    text, encoding = to_text(data, declared or WINDOWS_1252)
    if any(character in text for character in _NEVER_IN_TEXT):
        raise InputError(_BINARY, name)
    return TextFile(name, tidy(text), encoding)


def refuse_document(data: bytes, name: str) -> None:
    """`data` need only be the start of the file."""
    if document := _document_kind(data):
        what, advice = document
        raise InputError(f"This is {what}, not plain text. {advice}", name)


def declared_encoding(program: bytes) -> str | None:
    """What a program's `# coding:` line names, unless that is UTF-8 or unknown."""
    import tokenize

    with suppress(SyntaxError):
        encoding, _ = tokenize.detect_encoding(io.BytesIO(program).readline)
        if not encoding.startswith("utf"):
            return encoding
    return None


def to_text(data: bytes, legacy: str = WINDOWS_1252) -> tuple[str, str]:
    """The text and its encoding: what a byte-order mark says, or else UTF-8, or else `legacy`."""
    # Imported late, as they are slow to load and most commands read no file.
    import logging

    warnings.filterwarnings("ignore", "The soupsieve package")  # `bundle` leaves it out
    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns about an empty file
    if data in (b"\xff\xfe", b"\xfe\xff"):  # and takes an empty UTF-16 file for two letters
        data = b""
    # Latin-1 takes any bytes, so the library never asks a detector that happens to be installed.
    found = UnicodeDammit(data, user_encodings=["utf-8", legacy, "latin-1"])
    encoding = found.original_encoding or legacy
    return found.unicode_markup or "", encoding if encoding.startswith("utf") else legacy


def tidy(text: str) -> str:
    """Make every line end "\\n". Drop byte-order marks, also of joined files, and DOS's Ctrl-Z."""
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def check_new(path: FilePath) -> None:
    """Raise now the error that `write_new` would raise later, so that no work is lost to it."""
    write_new(path, "")
    Path(path).unlink()


def write_new(path: FilePath, content: str | bytes) -> None:
    """Write a file that must not exist yet, whole or not at all. Text is written as UTF-8."""
    name = os.fspath(path)
    data = content.encode() if isinstance(content, str) else content
    try:
        file = Path(name).open("xb")  # noqa: SIM115 (only a file that we made may be removed)
        try:
            with file:
                file.write(data)
        except BaseException:
            with suppress(OSError):
                Path(name).unlink()
            raise
    except OSError as error:
        raise InputError(_why_unwritable(error), name) from None


def _why_unwritable(error: OSError) -> str:
    if isinstance(error, FileExistsError):
        return "This already exists, and outfox never overwrites a file. Choose another name."
    if isinstance(error, FileNotFoundError):
        return "The folder to write this in does not exist."
    return storage.advice(error) or f"This file cannot be written: {error.strerror}."


def _document_kind(data: bytes) -> tuple[str, str] | None:
    if data.startswith(b"PK\x03\x04"):
        return next(kind for marker, kind in _ZIP_CONTENTS.items() if marker in data)
    return next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)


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


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError("This is a file, and a folder is needed here.", str(folder)) from None
    except OSError as error:
        raise InputError(f"This folder cannot be made: {error.strerror}.", str(folder)) from None
