"""A learner's keyboard and screen: streams of Python's own kind, that lead to two functions.

The page and the sandbox cannot redirect a file descriptor, so 0, 1 and 2 have stand-ins too.
"""

import builtins
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from typing import Any

_DESCRIPTORS = {"stdin": 0, "stdout": 1, "stderr": 2}


class Console:
    def __init__(self, write: Callable[[str], int], read_line: Callable[[], str]) -> None:
        self.write = write
        self._read_line = read_line
        self._unread = ""  # of the latest line
        self._streams = {name: _Text(self, name) for name in _DESCRIPTORS}
        self._bytes = [stream.buffer for stream in self._streams.values()]

    def stand_ins(self) -> Iterator[tuple[object, str, object]]:
        for name, stream in self._streams.items():
            yield sys, name, stream
            yield sys, f"__{name}__", stream
        yield builtins, "open", self._opening(builtins.open)
        yield io, "open", self._opening(io.open)
        yield os, "read", self._by_descriptor(os.read, "read1")
        yield os, "write", self._by_descriptor(os.write, "write")

    def reset(self) -> None:
        """Put our streams back, with nothing typed ahead."""
        sys.stdin, sys.stdout, sys.stderr = self._streams.values()
        self._unread = ""

    def unbuffer(self) -> None:
        """A program may put its own stream round ours, which must not hold anything back."""
        for stream in sys.stdout, sys.stderr:
            if type(stream) is io.TextIOWrapper and not stream.write_through:
                with suppress(ValueError):  # it has been closed
                    stream.reconfigure(write_through=True)

    def read(self, size: int | None = -1) -> str:
        """At most one line, as from a terminal."""
        if size != 0 and not self._unread:
            self.unbuffer()
            self._unread = self._read_line() + "\n"
        text = self._unread if size is None or size < 0 else self._unread[:size]
        self._unread = self._unread[len(text) :]
        return text

    def getpass(self, prompt: str = "Password: ", stream: object = None, **echo: object) -> str:
        print(prompt, end="", flush=True)
        return self.read().removesuffix("\n")

    def _opening(self, real: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(real)
        def stand_in(*arguments: Any, **options: Any) -> Any:
            if not arguments or not _is_standard(descriptor := arguments[0]):
                return real(*arguments, **options)
            mode = arguments[1] if arguments[1:] else options.get("mode", "r")
            stream = list(self._streams.values())[descriptor]
            return stream.buffer if "b" in mode else stream

        return stand_in

    def _by_descriptor(self, real: Callable[..., Any], method: str) -> Callable[..., Any]:
        def stand_in(descriptor: int, argument: Any, /) -> Any:
            if _is_standard(descriptor):
                return getattr(self._bytes[descriptor], method)(argument)
            return real(descriptor, argument)

        return stand_in


class _Text(io.TextIOWrapper):
    """Every run shares these, so none can close one, take it apart or change its encoding."""

    # With none, input() reads this stream even where descriptors 0 and 1 are a real terminal.
    errors = None

    def __init__(self, console: Console, name: str) -> None:
        super().__init__(_Bytes(console, name), encoding="utf-8")
        self._console = console
        self.write = console.write  # type: ignore[method-assign]
        self.mode = "r" if name == "stdin" else "w"  # type: ignore[misc]
        if name != "stdin":
            self.errors = "strict"  # type: ignore[assignment]

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self._console.read(size)

    def read(self, size: int | None = -1) -> str:
        return self._console.read(size)

    def detach(self) -> Any:
        return self.buffer

    def reconfigure(self, **settings: object) -> None:
        pass

    def close(self) -> None:
        pass


class _Bytes(io.BufferedIOBase):
    def __init__(self, console: Console, name: str) -> None:
        self._console = console
        self._stream_name = name
        self.name = f"<{name}>"

    def write(self, data: bytes) -> int:  # type: ignore[override]
        text = str(data, self._encoding(), "replace")
        self._console.write(text.replace("\r\n", "\n"))  # as a wrapper ends its lines on Windows
        return len(data)

    def read(self, size: int | None = -1) -> bytes:
        return self._console.read(size).encode(self._encoding(), "replace")

    read1 = readline = read

    def fileno(self) -> int:
        return _DESCRIPTORS[self._stream_name]

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """A wrapper closes this when it is thrown away."""

    def _encoding(self) -> str:
        """The program has chosen its own terminal's, if it has wrapped this."""
        return getattr(getattr(sys, self._stream_name), "encoding", None) or "utf-8"


def _is_standard(file: object) -> bool:
    return type(file) is int and file in _DESCRIPTORS.values()
