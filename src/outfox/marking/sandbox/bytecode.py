"""Modules compiled for the sandbox's Python, kept so that no instance has to compile them again."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


class BytecodeCache:
    def __init__(self, folder: Path, compiled: Callable[[str, bytes], str | None]) -> None:
        self._folder = folder
        self._compiled = compiled

    def of(self, path: str, source: bytes) -> str | None:
        """Each file starts with a digest of the rest, so one that is half written is not used."""
        file = self._folder / _digest(path.encode() + b"\0" + source)
        with suppress(OSError):
            digest, _, code = file.read_bytes().partition(b" ")
            if digest == _digest(code).encode():
                return code.decode()
        if fresh := self._compiled(path, source):
            with suppress(OSError):  # without the cache, marking is only slower
                self._folder.mkdir(exist_ok=True)
                file.write_bytes(f"{_digest(fresh.encode())} {fresh}".encode())
        return fresh


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=16).hexdigest()
