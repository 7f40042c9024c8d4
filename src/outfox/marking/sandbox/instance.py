"""One instance of the image: a fresh Python that can call the functions here, and nothing else.

wasmtime's own WASI is never linked, so there is no way to a disk, a socket or a wait. The clocks
run on fuel and the random bytes are seeded, so a job does the same on any computer.
"""

import random
import time
from binascii import b2a_base64
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, NoReturn, Protocol

import wasmtime
from wasmtime.component import Component, Linker

from outfox import limits
from outfox.marking.sandbox import shown_files
from outfox.marking.sandbox.bytecode import BytecodeCache
from outfox.marking.sandbox.engine import new_engine

_INSIDE = "outfox.marking.sandbox.inside"
_FUEL_A_NANOSECOND = 25  # at which the sandbox's clocks run like those of plain Python
_FUEL_A_CALL, _FUEL_A_BYTE = 100_000, 10  # for our own work, or a program could ask for it for ever
_FUEL_A_RANDOM_BYTE, _MOST_RANDOM_BYTES = 10_000, 4_096
_FUEL_TO_LOAD = 10**11  # for a job's imports, and to compile one module
_LONGEST_PATH = 1_000
_LONGEST_MESSAGE, _MOST_MESSAGE_BYTES = 16 * limits.MB, 64 * limits.MB


class Fuel(NamedTuple):
    """A unit is about one instruction of WebAssembly."""

    each_run: int
    total: int


class Trapped(Exception):
    """The instance has crashed, or has broken one of the limits."""


class OutOfFuel(Trapped):
    pass


class OutOfTotalFuel(OutOfFuel):
    pass


class Unsupported(Trapped):
    """The program has asked for a service of the system that the sandbox does not have."""


class Listener(Protocol):
    def hear(self, message: str) -> None: ...

    def begin_run(self) -> None:
        """May raise `Trapped`, to end the job."""


class Image:
    """Makes instances, on a thread with room for `engine.STACK_BYTES`."""

    def __init__(self, path: Path) -> None:
        self.engine = new_engine()
        try:
            self.component = Component.deserialize_file(self.engine, str(path))  # shares memory
        except wasmtime.WasmtimeError:  # a `noexec` disk, or Wine, will not run a file's pages
            self.component = Component.deserialize(self.engine, path.read_bytes())
        self.bytecode = BytecodeCache(path.with_name("bytecode"), self._compiled)
        self.running: list[Instance] = []  # a module is compiled while a job waits for it
        self.linker = Linker(self.engine)
        self.linker.allow_shadowing = True
        self.linker.define_unknown_imports_as_traps(self.component)
        with self.linker.root() as root:
            for name in self.component.type.imports(self.engine):
                if functions := _WASI.get(name.partition("@")[0]):
                    with root.add_instance(name) as interface:
                        for each, function in functions.items():
                            interface.add_func(each, partial(self._answer, function))
                elif name in _OWN:
                    root.add_func(name, partial(self._answer, _OWN[name]))

    def _answer(self, function: Callable[..., object], context: object, *arguments: object) -> Any:
        self.running[-1].charge(_FUEL_A_CALL)
        return function(self.running[-1], *arguments)

    def _compiled(self, path: str, source: bytes) -> str | None:
        """In an instance of its own, which no program has touched."""
        with suppress(Trapped), closing(Instance(self)) as compiler:
            return compiler.call("compile", path, b2a_base64(source).decode())
        return None


class Instance:
    def __init__(self, image: Image) -> None:
        self._image = image
        self._fuel = Fuel(0, 0)
        self._listener: Listener | None = None
        self._store = wasmtime.Store(image.engine)
        self._store.set_limits(memory_size=limits.PROGRAM_MEMORY_BYTES)
        self._store.set_fuel(_FUEL_TO_LOAD)
        self._granted = _FUEL_TO_LOAD  # what has been used, and what is in the store
        self._end_of_fuel: int | None = None  # known once the program may run
        self._message_bytes = 0
        self._chance = random.Random(0)
        self._started = time.time_ns()
        self._instance = image.linker.instantiate(self._store, image.component)

    def run(self, task: bytes, fuel: Fuel, listener: Listener) -> str:
        """After this the instance has met a program, so it serves no more."""
        self._fuel, self._listener, self._started = fuel, listener, time.time_ns()
        return self.call("call", f"{_INSIDE}:run", b2a_base64(task).decode())

    def load(self, job: str) -> None:
        """Import ahead of time all that the job may need."""
        self.call("call", f"{_INSIDE}:load", job)

    def call(self, function: str, *arguments: str) -> str:
        export = self._instance.get_func(self._store, function)
        assert export
        self._image.running.append(self)
        try:
            return str(export(self._store, *arguments))
        except wasmtime.WasmtimeError as error:
            if self._store.get_fuel():
                raise Trapped(str(error)) from None
            raise OutOfTotalFuel if self._granted == self._end_of_fuel else OutOfFuel from None
        finally:
            self._image.running.pop()

    def close(self) -> None:
        self._store.close()

    @property
    def used(self) -> int:
        return self._granted - self._store.get_fuel()

    def charge(self, fuel: int) -> None:
        left = self._store.get_fuel()
        self._store.set_fuel(max(0, left - fuel))
        if left <= fuel:
            raise wasmtime.WasmtimeError("no fuel")

    def seal(self) -> None:
        self._end_of_fuel = self._end_of_fuel or self.used + self._fuel.total
        self.refuel()

    def refuel(self) -> None:
        if self._listener:
            self._listener.begin_run()
        used = self.used
        self._granted = min(used + self._fuel.each_run, self._end_of_fuel or self._granted)
        self._store.set_fuel(max(0, self._granted - used))

    def send(self, message: str) -> None:
        self._message_bytes += len(message) + 100
        if len(message) > _LONGEST_MESSAGE or self._message_bytes > _MOST_MESSAGE_BYTES:
            raise Trapped("The reports are too long.")
        if self._listener:
            self._listener.hear(message)

    def listing(self, path: str) -> str:
        names = shown_files.listing(path) if len(path) < _LONGEST_PATH else ""
        self.charge(len(names) * _FUEL_A_CALL // 10)
        return names

    def content(self, path: str) -> str | None:
        data = self._shown(path)
        return None if data is None else b2a_base64(data).decode()

    def bytecode(self, path: str) -> str | None:
        source = self._shown(path) if path.endswith(".py") else None
        return None if source is None else self._image.bytecode.of(path, source)

    def _shown(self, path: str) -> bytes | None:
        is_sealed = self._end_of_fuel is not None
        data = shown_files.content(path, is_sealed) if len(path) < _LONGEST_PATH else None
        self.charge(10 * _FUEL_A_CALL + len(data or b"") * _FUEL_A_BYTE)
        return data

    def nanoseconds(self) -> int:
        return self.used // _FUEL_A_NANOSECOND

    def time_of_day(self) -> SimpleNamespace:
        seconds, nanoseconds = divmod(self._started + self.nanoseconds(), 10**9)
        return SimpleNamespace(seconds=seconds, nanoseconds=nanoseconds)

    def random_bytes(self, size: int) -> bytes:
        if size > _MOST_RANDOM_BYTES:  # Python asks for far fewer at a time
            raise Trapped("Too many random bytes were asked for.")
        self.charge(size * _FUEL_A_RANDOM_BYTE)
        return self._chance.randbytes(size)


def _none(instance: Instance) -> list[object]:
    return []


def _nothing(instance: Instance) -> None:
    pass


def _unsupported(instance: Instance, *arguments: object) -> NoReturn:
    raise Unsupported


def _resolution(instance: Instance) -> SimpleNamespace:
    return SimpleNamespace(seconds=0, nanoseconds=1)


_OWN: dict[str, Callable[..., object]] = {
    name: getattr(Instance, name)
    for name in ("listing", "content", "bytecode", "seal", "send", "refuel")
}
# Any other function ends the instance: to exit, say, or to write Python's last words.
_WASI: dict[str, dict[str, Callable[..., object]]] = {
    **{
        f"wasi:cli/terminal-{stream}": {f"get-terminal-{stream}": _nothing}
        for stream in ("stdin", "stdout", "stderr")
    },
    "wasi:cli/stdin": {"get-stdin": _unsupported},
    "wasi:cli/stdout": {"get-stdout": _unsupported},
    "wasi:cli/environment": {"get-environment": _none, "get-arguments": _none},
    "wasi:clocks/monotonic-clock": {
        "now": Instance.nanoseconds,
        "resolution": lambda instance: 1,
        **dict.fromkeys(("subscribe-instant", "subscribe-duration"), _unsupported),
    },
    "wasi:clocks/wall-clock": {"now": Instance.time_of_day, "resolution": _resolution},
    "wasi:filesystem/preopens": {"get-directories": _none},
    "wasi:random/random": {"get-random-bytes": Instance.random_bytes},
}
