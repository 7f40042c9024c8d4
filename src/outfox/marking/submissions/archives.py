"""Lists the files of a folder or a zip in one way. Nothing is ever unpacked onto the disk."""

import hashlib
import io
import lzma
import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from outfox import limits, textfile
from outfox.errors import InputError

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages", "venv"}
_UTF8_NAME = 0x800
# RuntimeError is a password, and NotImplementedError a compression method that Python lacks.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError, EOFError, ValueError)
_DAMAGED = "This file cannot be read: it is damaged or locked."
_PASSWORD = "This file is in a zip that has a password. Zip it again without one."
_UNKNOWN_METHOD = "This file is zipped in a way that outfox cannot undo. Hand it in unzipped."


@dataclass(frozen=True)
class Upload:
    """A file, or a folder if it has no `opener`."""

    parts: tuple[str, ...]
    opener: Callable[[], IO[bytes]] | None = None

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    def has_ending(self, *endings: str) -> bool:
        return self.opener is not None and self.name.lower().endswith(endings)

    def read(self, limit: int, kind: str) -> bytes:
        assert self.opener is not None
        try:
            with self.opener() as file:
                data = file.read(limit + 1)
        except NotImplementedError:
            raise InputError(_UNKNOWN_METHOD, self.name) from None
        except RuntimeError:
            raise InputError(_PASSWORD, self.name) from None
        except (OSError, *_UNREADABLE):
            raise InputError(_DAMAGED, self.name) from None
        limits.check_size(len(data), limit, kind, self.name)
        return data

    def start(self, size: int = 64 * 1024) -> bytes:
        """Enough to tell what kind of file it is. Empty if it cannot be read."""
        assert self.opener is not None
        with suppress(OSError, *_UNREADABLE), self.opener() as file:
            return file.read(size)
        return b""

    def digest(self) -> str:
        """Tells one document from another. Two that agree for this long are taken for one."""
        return hashlib.sha256(self.start(limits.STUDENT_ZIP_BYTES)).hexdigest()


def in_folder(folder: Path, leave_out: Collection[Path] = ()) -> list[Upload]:
    unwanted = {path.resolve() for path in leave_out}

    def walk(here: Path, parts: tuple[str, ...]) -> Iterator[Upload]:
        for path in sorted(here.iterdir()):
            # A link inside a student's folder could point at a file of the teacher's.
            if _is_clutter(path.name) or path in unwanted or (parts and path.is_symlink()):
                continue
            place = (*parts, _composed(textfile.to_text(os.fsencode(path.name))[0]))
            if path.is_dir():
                yield Upload(place)
                with suppress(OSError):  # this student has no program; the others go on
                    yield from walk(path, place)
            elif path.is_file():
                yield Upload(place, partial(_open, path))

    try:
        return list(walk(folder.resolve(), ()))
    except OSError as error:
        raise InputError(f"This folder cannot be read: {error.strerror}.", str(folder)) from None


def open_zip(source: Path | bytes, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except FileNotFoundError:
        raise InputError("There is no such folder or zip.", name) from None
    except OSError as error:
        raise InputError(f"This file cannot be read: {error.strerror}.", name) from None
    except _UNREADABLE:
        raise InputError("This is not a zip, or only a part of one was saved.", name) from None


def in_zip(archive: zipfile.ZipFile, name: str) -> list[Upload]:
    entries = archive.infolist()
    if sum(not entry.is_dir() for entry in entries) > limits.ZIP_FILES:
        raise InputError(f"This zip has too many files. The limit is {limits.ZIP_FILES:,}.", name)
    # zipfile stops at the size that an entry declares, so a false one cannot get round this.
    if sum(entry.file_size for entry in entries) > limits.ZIP_UNPACKED_BYTES:
        raise InputError("This zip is too large. The limit is 1 GB unpacked.", name)
    uploads = []
    for entry in entries:
        parts = _parts(entry)
        if parts and not any(map(_is_clutter, parts)):
            is_file = not entry.is_dir() and not stat.S_ISLNK(entry.external_attr >> 16)
            uploads.append(Upload(parts, partial(archive.open, entry) if is_file else None))
    return sorted(uploads, key=lambda upload: upload.parts)


def inside(file: Upload, limit: int, kind: str, folder: tuple[str, ...]) -> list[Upload]:
    """The contents of a zip that was handed in, as if they were in `folder`."""
    found = in_zip(open_zip(file.read(limit, kind), file.name), file.name)
    return [replace(each, parts=folder + each.parts) for each in found]


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _parts(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        # Many programs write UTF-8 names without saying so, and zipfile takes them for cp437.
        with suppress(UnicodeEncodeError):  # from Python 3.12, it may have found the true name
            name, _ = textfile.to_text(name.encode("cp437"), legacy="cp437")
    parts = _composed(name).replace("\\", "/").split("/")
    return tuple(part for part in parts if part not in ("", ".", ".."))


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _is_clutter(name: str) -> bool:
    # A student with only one name may be enrolled as ". Budi".
    is_hidden = name.startswith((".", "~$")) and not name.startswith(". ")
    return is_hidden or name.lower() in _CLUTTER
