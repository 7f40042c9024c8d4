"""The sandbox's image is Python, compiled for this computer. It is built once, and kept."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from outfox import bundle, limits, storage
from outfox.errors import InputError
from outfox.runner.process import starting

OnBuild = Callable[[str], None]  # hears a sentence about each step

TOOLS = {"wasmtime": "wasmtime>=51,<52", "componentize-py": "componentize-py>=0.25.1,<0.26"}

_HERE = Path(__file__).parent
_DAYS_KEPT = 30  # for an image that is not used: another outfox here may still want it
_WAITING = "Waiting for another run of outfox, which is building the sandbox."
_STEPS = {
    "assemble": "Building the sandbox, step 1 of 2. This happens once, and takes about a minute.",
    "compile": "Building the sandbox, step 2 of 2.",
}
_NO_TOOL = (
    "outfox marks a class only inside its sandbox, which needs the library {tool}, and this "
    'Python does not have it. Try: python -m pip install "{requirement}"\n'
    "If that fails, the library is not made for this Python. Install outfox in a 64-bit Python on "
    "Windows, macOS, or a Linux such as Debian or Ubuntu. On Windows on Arm, use Ubuntu in WSL."
)
_NOT_BUILT = "The sandbox could not be built here, so no program was run. {reason}"


def python_running(module: str, *arguments: object) -> list[str]:
    """The command that runs one of this package's modules."""
    code = f"import runpy; runpy.run_module('{__package__}.{module}', run_name='__main__')"
    return starting.python_running(code, *arguments)


def tool_versions() -> list[str]:
    """Raises `InputError`, with what to do, where there can be no sandbox."""
    versions = []
    for tool, requirement in TOOLS.items():
        try:
            versions.append(metadata.version(tool))
        except metadata.PackageNotFoundError:
            raise InputError(_NO_TOOL.format(tool=tool, requirement=requirement)) from None
    return versions


def default_cache() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("outfox", appauthor=False, opinion=False) / "sandbox"


def ready(cache: Path, on_build: OnBuild) -> Path:
    """The image's file, which is built first if it is missing or damaged."""
    folder = cache / _fingerprint()
    try:
        image = _intact(folder) or _built_once(folder, on_build)
    except OSError as error:
        reason = storage.advice(error) or f"{error.strerror}."
        raise InputError(_NOT_BUILT.format(reason=reason), str(cache)) from error
    with suppress(OSError):
        os.utime(folder)
    return image


def _fingerprint() -> str:
    """Of all that goes into the image."""
    sources = sorted(bundle.files_under(_HERE / "guest").items())
    steps = [(_HERE / name).read_bytes() for name in ("build.py", "engine.py")]
    facts = [sources, steps, tool_versions(), sys.platform, platform.machine()]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _intact(folder: Path) -> Path | None:
    """An image is machine code, which wasmtime trusts. So it is named after its checksum."""
    return next((each for each in folder.glob("*.image") if each.stem == _checksum(each)), None)


def _checksum(path: Path) -> str:
    checksum = 0
    with path.open("rb") as file:
        while piece := file.read(limits.MB):
            checksum = zlib.crc32(piece, checksum)
    return f"{checksum:08x}"


def _built_once(folder: Path, on_build: OnBuild) -> Path:
    import filelock

    folder.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder / "lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        on_build(_WAITING)
        lock.acquire()
    try:
        return _intact(folder) or _built(folder, on_build)
    finally:
        lock.release()


def _built(folder: Path, on_build: OnBuild) -> Path:
    _remove_leftovers(folder)
    workshop = folder / f"building-{os.getpid()}"  # a killed run's step may still be at work
    workshop.mkdir(exist_ok=True)
    try:
        for step, sentence in _STEPS.items():
            on_build(sentence)
            _run_step(step, workshop)
        return (workshop / "image").replace(folder / f"{_checksum(workshop / 'image')}.image")
    finally:
        shutil.rmtree(workshop, ignore_errors=True)


def _run_step(step: str, workshop: Path) -> None:
    done = subprocess.run(
        python_running("build", step, workshop),
        env={**os.environ, **dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(workshop))},
        input=b"",
        capture_output=True,
        check=False,
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()[-600:] or f"status {done.returncode}"
        reason = f"It needs 300 MB of disk and 1 GB of memory. The build ended with:\n{said}"
        raise InputError(_NOT_BUILT.format(reason=reason), str(workshop.parent))


def _remove_leftovers(folder: Path) -> None:
    for damaged in folder.glob("*.image"):
        damaged.unlink()
    long_ago = time.time() - _DAYS_KEPT * 24 * 60 * 60
    unused = [each for each in folder.parent.iterdir() if each.stat().st_mtime < long_ago]
    for each in [*folder.glob("building-*"), *unused]:
        if each != folder:
            shutil.rmtree(each, ignore_errors=True)
