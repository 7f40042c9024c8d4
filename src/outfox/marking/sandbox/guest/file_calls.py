"""Python's functions for files, made to work on the tree in memory.

They raise the audit events that the real ones do, so a program is refused in the same words here.
"""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, NoReturn

from .files import File, Folder, Node, Null, Opened, Tree, failure

tree = Tree()

_descriptors = {number: Opened(Null(), os.O_RDWR) for number in range(3)}
_numbers = count(len(_descriptors))
_real_open = io.open


def install() -> None:
    """In every module that is loaded, since some keep these functions under names of their own."""
    ours = {id(getattr(os, name)): function for name, function in _OS_CALLS.items()}
    ours |= {id(io.open): open_file, id(io.open_code): lambda path: open_file(path, "rb")}
    for variables in map(vars, sys.modules.values()):
        if variables is not globals():
            variables.update({k: ours[id(v)] for k, v in variables.items() if id(v) in ours})


class _Stream(io.RawIOBase):
    """In place of `io.FileIO`."""

    def __init__(self, descriptor: int, name: object, mode: str, closes: bool) -> None:
        self._descriptor, self._closes = descriptor, closes
        self.name, self.mode = name, mode
        self._opened = _opened(descriptor)

    def readable(self) -> bool:
        return "r" in self.mode or "+" in self.mode

    def writable(self) -> bool:
        return "r" not in self.mode or "+" in self.mode

    def seekable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def readinto(self, buffer: Any) -> int:
        data = self._opened.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readall(self) -> bytes:
        return self._opened.read(len(self._opened.file.data))

    def write(self, data: Any) -> int:
        return self._opened.write(bytes(data))

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._opened.seek(offset, whence)

    def truncate(self, size: int | None = None) -> int:
        self._opened.file.resize(self._opened.place if size is None else size)
        return len(self._opened.file.data)

    def close(self) -> None:
        if self._closes:
            _descriptors.pop(self._descriptor, None)
        super().close()


class _Accepted(Exception):
    pass


def _accept(path: object, flags: int) -> NoReturn:
    raise _Accepted(path, flags)


def open_file(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: Callable[[Any, int], int] | None = None,
) -> Any:
    descriptor = file
    if not isinstance(file, int):
        try:  # Python's own function checks the arguments, and works out the flags
            _real_open(file, mode, buffering, encoding, errors, newline, closefd, _accept)
        except _Accepted as accepted:
            file, flags = accepted.args
        descriptor = (opener or _open)(file, flags)
    raw = _Stream(descriptor, file, mode, closefd)
    if buffering == 0:
        return raw
    one_way = io.BufferedReader if "r" in mode else io.BufferedWriter
    buffered: Any = (io.BufferedRandom if "+" in mode else one_way)(raw)
    if "b" in mode:
        return buffered
    text = io.TextIOWrapper(buffered, encoding or "utf-8", errors, newline, buffering == 1)
    vars(text)["mode"] = mode
    return text


def _open(path: Any, flags: int, mode: int = 0o777) -> int:
    sys.audit("open", os.fspath(path), None, flags)
    opened = Opened(tree.file(path, flags), flags)
    _descriptors[number := next(_numbers)] = opened
    return number


def _opened(descriptor: int) -> Opened:
    if descriptor not in _descriptors:
        raise failure(errno.EBADF)
    return _descriptors[descriptor]


def _close(descriptor: int) -> None:
    _opened(descriptor)
    del _descriptors[descriptor]


def _duplicate(descriptor: int) -> int:
    _descriptors[number := next(_numbers)] = _opened(descriptor)
    return number


def _node(path: Any) -> Node:
    return _opened(path).file if isinstance(path, int) else tree.find(path)


def _stat(path: Any, **options: object) -> os.stat_result:
    return _node(path).status()


def _access(path: Any, mode: int, **options: object) -> bool:
    try:
        return _node(path).writable or not mode & os.W_OK
    except OSError:
        return False


def _without_effect(path: Any, *arguments: object, **options: object) -> None:
    _node(path)


def _chdir(path: Any) -> None:
    tree.folder(path)
    tree.current = tree.absolute(path)


def _listdir(path: Any = ".") -> list[str]:
    sys.audit("os.listdir", path)
    return sorted(tree.folder("." if path is None else path).entries)


class _Entry:
    """In place of `os.DirEntry`."""

    def __init__(self, folder: Any, name: str) -> None:
        self.name, self.path = name, f"{os.fsdecode(folder).rstrip('/')}/{name}"
        self._node = tree.find(self.path)

    def __fspath__(self) -> str:
        return self.path

    def is_dir(self, **options: object) -> bool:
        return isinstance(self._node, Folder)

    def is_file(self, **options: object) -> bool:
        return isinstance(self._node, File)

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink

    def stat(self, **options: object) -> os.stat_result:
        return self._node.status()


class _Scan(Iterator[_Entry]):
    def __init__(self, path: Any = ".") -> None:
        self._entries = iter([_Entry(path, name) for name in _listdir(path)])

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> "_Scan":
        return self

    def close(self, *error: object) -> None:
        pass

    __exit__ = close


def _mkdir(path: Any, mode: int = 0o777) -> None:
    sys.audit("os.mkdir", path, mode, -1)
    folder, name = tree.place(path)
    if not name or name in folder.entries:
        raise failure(errno.EEXIST, os.fspath(path))
    folder.change(os.fspath(path))
    folder.entries[name] = Folder()


def _take(path: Any) -> Node:
    folder, name = tree.place(path)
    folder.change(os.fspath(path))
    return folder.entries.pop(name)


def _remove(path: Any, dir_fd: None = None) -> None:
    sys.audit("os.remove", path, -1)
    tree.file(os.fspath(path), os.O_RDONLY)
    _take(path)


def _rmdir(path: Any, dir_fd: None = None) -> None:
    sys.audit("os.rmdir", path, -1)
    if tree.folder(path).entries:
        raise failure(errno.ENOTEMPTY, os.fspath(path))
    _take(path)


def _rename(src: Any, dst: Any) -> None:
    sys.audit("os.rename", src, dst, -1, -1)
    tree.find(src)
    folder, name = tree.place(dst)
    if isinstance(folder.entries.get(name), Folder):
        raise failure(errno.EISDIR, os.fspath(dst))
    folder.change(os.fspath(dst))
    folder.entries[name] = _take(src)


def _truncate(path: Any, length: int) -> None:
    (_opened(path).file if isinstance(path, int) else tree.file(path, os.O_WRONLY)).resize(length)


_OS_CALLS: dict[str, Callable[..., object]] = {
    "open": _open,
    "close": _close,
    "dup": _duplicate,
    "read": lambda descriptor, size: _opened(descriptor).read(size),
    "write": lambda descriptor, data: _opened(descriptor).write(bytes(data)),
    "lseek": lambda descriptor, offset, whence: _opened(descriptor).seek(offset, whence),
    "isatty": lambda descriptor: False,
    "access": _access,
    "getcwd": lambda: tree.current,
    "chdir": _chdir,
    "listdir": _listdir,
    "scandir": _Scan,
    "mkdir": _mkdir,
    "rmdir": _rmdir,
    **dict.fromkeys(("stat", "lstat", "fstat"), _stat),
    **dict.fromkeys(("remove", "unlink"), _remove),
    **dict.fromkeys(("rename", "replace"), _rename),
    **dict.fromkeys(("truncate", "ftruncate"), _truncate),
    **dict.fromkeys(("chmod", "utime", "fsync"), _without_effect),
}
