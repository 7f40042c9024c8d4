"""A tree of files in the sandbox's own memory. Nothing that is written here reaches a disk."""

import errno
import io
import os
import posixpath
import stat
from collections.abc import Callable
from functools import cached_property
from itertools import count
from typing import Any

LARGEST_FILE = 64 * 1024 * 1024

_ticks = count(1)  # a stand-in for the time, by which Python's importer sees that a folder changed


def failure(number: int, path: object = None) -> OSError:
    return OSError(number, os.strerror(number), *([] if path is None else [path]))


class Node:
    def __init__(self, writable: bool) -> None:
        self.writable = writable
        self.number = self.changed = next(_ticks)

    def change(self, path: object = None) -> None:
        if not self.writable:
            raise failure(errno.EACCES, path)
        self.changed = next(_ticks)

    def status(self) -> os.stat_result:
        kind, size = (stat.S_IFREG, len(self.data)) if isinstance(self, File) else (stat.S_IFDIR, 0)
        mode = kind | (0o755 if self.writable else 0o555)
        times = ("st_atime", "st_mtime", "st_ctime")
        more = dict.fromkeys(times, float(self.changed))
        more |= {f"{name}_ns": self.changed * 10**9 for name in times}
        return os.stat_result((mode, self.number, 1, 1, 0, 0, size, *[self.changed] * 3), more)


class File(Node):
    """`load` is called when the content is first needed."""

    def __init__(self, load: Callable[[], bytes] = bytes, writable: bool = True) -> None:
        super().__init__(writable)
        self._load = load

    @cached_property
    def data(self) -> bytearray:
        return bytearray(self._load())

    def resize(self, size: int) -> None:
        if size > LARGEST_FILE:
            raise failure(errno.EFBIG)
        self.change()
        self.data[size:] = bytes(max(0, size - len(self.data)))

    def write(self, place: int, data: bytes) -> None:
        self.resize(max(place + len(data), len(self.data)))
        self.data[place : place + len(data)] = data


class Null(File):
    def write(self, place: int, data: bytes) -> None:
        pass


class Folder(Node):
    def __init__(self, load: Callable[[], dict[str, Node]] = dict, writable: bool = True) -> None:
        super().__init__(writable)
        self._load = load

    @cached_property
    def entries(self) -> dict[str, Node]:
        return self._load()

    def spelling(self, name: str) -> str:
        """Capitals do not matter on Windows and macOS, where most programs were tried."""
        if name in self.entries or not self.writable:
            return name
        return next((each for each in self.entries if each.lower() == name.lower()), name)


class Tree:
    def __init__(self) -> None:
        self.root = Folder(writable=False)
        self.current = "/"

    def absolute(self, path: Any) -> str:
        """A program from Windows may have backslashes."""
        if not (text := os.fsdecode(path)):
            raise failure(errno.ENOENT, path)
        return posixpath.normpath(posixpath.join(self.current, text.replace("\\", "/")))

    def place(self, path: Any) -> tuple[Folder, str]:
        """The folder that holds `path`, or would hold it, and its name there."""
        *parents, name = self.absolute(path).lstrip("/").split("/")
        folder = self.root
        for parent in parents:
            inner = folder.entries.get(folder.spelling(parent))
            if not isinstance(inner, Folder):
                raise failure(errno.ENOTDIR if inner else errno.ENOENT, os.fspath(path))
            folder = inner
        return folder, folder.spelling(name)

    def find(self, path: Any) -> Node:
        folder, name = self.place(path)
        if name and name not in folder.entries:
            raise failure(errno.ENOENT, os.fspath(path))
        return folder.entries[name] if name else folder

    def folder(self, path: Any) -> Folder:
        if not isinstance(node := self.find(path), Folder):
            raise failure(errno.ENOTDIR, os.fspath(path))
        return node

    def file(self, path: Any, flags: int) -> File:
        """As `os.open` finds or makes it."""
        folder, name = self.place(path)
        if name and name not in folder.entries and flags & os.O_CREAT:
            folder.change(path)
            folder.entries[name] = File()
        elif flags & os.O_EXCL:
            raise failure(errno.EEXIST, path)
        if not isinstance(file := self.find(path), File):
            raise failure(errno.EISDIR, path)
        if flags & os.O_WRONLY:  # in WASI, O_RDWR has this bit too
            file.change(path)
        if flags & os.O_TRUNC:
            file.resize(0)
        return file


class Opened:
    """What a descriptor stands for."""

    def __init__(self, file: File, flags: int) -> None:
        self.file = file
        self.flags = flags
        self.place = len(file.data) if flags & os.O_APPEND else 0

    def read(self, size: int) -> bytes:
        data = bytes(self.file.data[self.place : self.place + size])
        self.place += len(data)
        return data

    def write(self, data: bytes) -> int:
        if self.flags & os.O_APPEND:
            self.place = len(self.file.data)
        self.file.write(self.place, data)
        self.place += len(data)
        return len(data)

    def seek(self, offset: int, whence: int) -> int:
        place = offset + {io.SEEK_CUR: self.place, io.SEEK_END: len(self.file.data)}.get(whence, 0)
        if place < 0:
            raise failure(errno.EINVAL)
        self.place = place
        return place
