"""Mark a class. js/marking/classes.js keeps each class's files, and lays them out under `root`.

Each call says which of those files it has changed. Whatever else is held here can be worked out
again from them.
"""

import shutil
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import outfox
from outfox import bundle
from outfox.errors import InputError
from outfox.web.bridge import Json
from outfox.web.bridge.marking import setting_up, wording
from outfox.web.bridge.marking.open_class import OpenClass

_LIBRARY = Path(outfox.__file__).parents[1]
_NOT_FOR_PROGRAMS = ("outfox/web/", "outfox/marking/similarity/", "jinja2/", "markdown_it/")


@cache
def _open(root: str) -> OpenClass:
    return OpenClass(Path(root))


def forget(root: str) -> None:
    """Before another class's files are laid out, or this one's as another tab has left them."""
    _open.cache_clear()
    shutil.rmtree(root, ignore_errors=True)


def add(root: str, incoming: str, assignment: str | None, choices: Json) -> Json:
    """`incoming` has what the teacher dropped. Runs no program."""

    def added() -> Json:
        try:
            setting_up.take_in(Path(root), Path(incoming), assignment, choices)
        finally:
            shutil.rmtree(incoming, ignore_errors=True)
        _open.cache_clear()
        return _open(root).advance()

    return _reply(root, added)


def advance(root: str, again: bool = False) -> Json:
    return _reply(root, lambda: _open(root).advance(again))


def judge(root: str, key: str, ending: Json | None = None) -> Json:
    return _reply(root, lambda: _open(root).judge(key, ending))


def student(root: str, label: str) -> Json:
    return _reply(root, lambda: _open(root).student(label))


def adjust(root: str, label: str, cells: Mapping[str, str]) -> Json:
    return _reply(root, lambda: _open(root).adjust(label, cells))


def download(root: str, target: str, name: str | None = None) -> Json:
    """Writes the folder of marks as a zip, or that one file of it, to `target`."""
    reply = _reply(root, lambda: _open(root).download(Path(target), name))
    return reply | {"returns": [*reply["returns"], *([target] if "value" in reply else [])]}


def sandbox_files() -> Json:
    """The Python that a sandbox is given. It has no assignment, so no expected result."""
    paths = (
        path for path in bundle.files_under(_LIBRARY) if not path.startswith(_NOT_FOR_PROGRAMS)
    )
    return {"returns": [(_LIBRARY / path).as_posix() for path in paths]}


def _reply(root: str, action: Callable[[], Json]) -> Json:
    """The worker sends the files in "returns" along with it."""
    before = _stamps(Path(root))
    try:
        reply: Json = {"value": action(), "summary": _open(root).summary()}
    except InputError as error:
        reply = {"refusal": wording.refusal(error)}
    after = _stamps(Path(root))
    changed = [path for path in after if after[path] != before.get(path)]
    return reply | {"returns": changed, "removed": sorted(before.keys() - after.keys())}


def _stamps(root: Path) -> dict[str, tuple[int, ...]]:
    """A file here is only ever added to, or replaced by another."""
    files = ((path, path.stat()) for path in root.rglob("*") if path.is_file())
    return {path.as_posix(): (it.st_ino, it.st_size, it.st_mtime_ns) for path, it in files}
