"""A student's program, with the other files of theirs that it needs."""

import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from outfox import storage, textfile
from outfox.runner.outline import String, outline_of
from outfox.runner.program import Program

# The text of a file, by its path from the program's folder. None if there is no such text file.
Reader = Callable[[str], str | None]

_SAFE_NAME = re.compile(r"\w[\w .()-]{0,80}")
_OURS = re.compile(r"assignment[-.].*|words-notice\.txt")  # handed out, but not for programs
_MOST_HELPERS, _MOST_DATA_FILES, _MOST_TRIES = 50, 10, 200
_LONGEST_PATH = 200


class StudentFiles(NamedTuple):
    name: str
    text: str
    helpers: Mapping[str, str] = {}  # the text of each file that it imports, by its path
    notes: tuple[str, ...] = ()
    data: Mapping[str, str] = {}  # the same for files that it may open, such as its own house

    @property
    def whole_text(self) -> str:
        return "\n".join([self.text, *self.helpers.values()])

    @contextmanager
    def unpacked(self) -> Iterator[Program]:
        """The program, in a new folder that holds only its own files."""
        with tempfile.TemporaryDirectory(prefix="outfox-", ignore_cleanup_errors=True) as folder:
            own_name = Path(self.name).name
            for name, text in {**self.data, **self.helpers, own_name: self.text}.items():
                _write(Path(folder, name), text)
            yield Program(self.name, self.text, folder)


def as_saved(name: str, text: str) -> bytes:
    """In UTF-8, unless it is a program whose `# coding:` line says otherwise."""
    data = text.encode(errors="backslashreplace")
    if name.endswith(".py") and (encoding := textfile.declared_encoding(data)):
        return text.encode(encoding, "backslashreplace")
    return data


class FilesAsFound:
    """A check writes houses and word lists beside a program, and the next must not meet them."""

    def __init__(self, folder: str | None) -> None:
        self._folder = folder
        self._files = {path: path.read_bytes() for path in self._paths()}

    def restore(self) -> None:
        for path in dict.fromkeys([*self._paths(), *self._files]):
            with suppress(OSError):  # the program has put something else in its place
                is_there = path.is_file() and not path.is_symlink()
                if not (
                    is_there and path in self._files and path.read_bytes() == self._files[path]
                ):
                    path.unlink(missing_ok=True)
                    if path in self._files:
                        path.write_bytes(self._files[path])

    def _paths(self) -> list[Path]:
        found = Path(self._folder).rglob("*") if self._folder else ()
        return [path for path in found if path.is_file()]


def _write(path: Path, text: str) -> None:
    try:
        data = as_saved(path.name, text)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except (OSError, LookupError, ValueError) as error:
        # Otherwise it is a name or an encoding that this system does not allow.
        if isinstance(error, OSError) and storage.advice(error):
            raise


def gathered(name: str, text: str, beside: Iterable[str], read: Reader) -> StudentFiles:
    """With the files that it imports or names, and the .txt files among those `beside` it."""
    helpers: dict[str, str] = {}
    unread = [(name, text)]
    while unread and len(helpers) < _MOST_HELPERS:
        for path in _paths_imported(*unread.pop()):
            if path != name and path not in helpers and (helper := read(path)) is not None:
                helpers[path] = helper
                unread.append((path, helper))
    strings = [each for code in [text, *helpers.values()] for each in outline_of(code).strings]
    named = [path for path in _paths_in(strings) if "." in path]
    lists = sorted(each for each in beside if each.lower().endswith(".txt") and is_safe(each))
    data: dict[str, str] = {}
    for path in list(dict.fromkeys([*named, *lists]))[:_MOST_TRIES]:
        is_data = path != name and not path.endswith(".py") and not _OURS.fullmatch(path)
        if is_data and len(data) < _MOST_DATA_FILES and (content := read(path)) is not None:
            data[path] = content
    return StudentFiles(name, text, helpers, data=data)


def _paths_imported(importer: str, text: str) -> list[str]:
    """Every file that an import line in `text` could mean."""
    outline = outline_of(text)
    about_paths = {n for n, line in enumerate(text.lower().split("\n"), 1) if "path" in line}
    added = [each for each in outline.strings if each.line in about_paths]  # to sys.path, perhaps
    folders = dict.fromkeys([".", str(PurePosixPath(importer).parent), *_paths_in(added)])
    paths = []
    for name in outline.imports[:_MOST_TRIES]:
        parts = name.replace(".", " ").split()[:5]
        stems = ["/".join(parts[:length]) for length in range(1, len(parts) + 1)]
        paths += [stem + end for stem in stems for end in (".py", "/__init__.py")]
    found = [str(PurePosixPath(f, p)) for f in list(folders)[:10] for p in dict.fromkeys(paths)]
    return [path for path in found if is_safe(path)]


def _paths_in(strings: Iterable[String]) -> list[str]:
    paths = (re.sub(r"[\\/]+", "/", text) for _, text in strings if len(text) <= _LONGEST_PATH)
    return [path for each in paths if is_safe(path := each.removeprefix("./").strip("/"))]


def is_safe(path: str) -> bool:
    return all(map(_SAFE_NAME.fullmatch, path.split("/")))
