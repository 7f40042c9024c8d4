"""Gathers outfox and its libraries for a Python that installs nothing: the page or Gradescope."""

import io
import re
import stat
import zipfile
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path

Files = dict[str, bytes]  # by their paths, written with "/"

# What `textfile` needs. A list of libraries also names the libraries that those import.
# Beautiful Soup does without soupsieve, whose newer releases fail on Python 3.10.
TEXT_LIBRARIES = ("beautifulsoup4", "typing_extensions")
# What the decoder in `runner.messages` needs. On Python 3.10 it also needs exceptiongroup.
DECODER_LIBRARIES = ("cattrs", "attrs")

_LICENCE = re.compile(r"LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)
# Some libraries come with compiled copies of their modules, which suit only this computer.
_COMPILED = (".pyc", ".so", ".pyd")


def own_files() -> Files:
    """The running package. An editable install records only a pointer, so look in its folder.

    There lie the lessons' answers too, which are left out as they are from the wheel.
    """
    package = files_under(Path(__file__).parent)
    return {
        f"outfox/{path}": content
        for path, content in package.items()
        if not path.endswith(".answers.toml")
    }


def library_files(libraries: Iterable[str]) -> Files:
    """The modules and data of installed pure-Python distributions."""
    return {
        path.as_posix(): path.read_binary()
        for library in libraries
        for path in metadata.files(library) or []
        if path.parts[0] != ".." and not _is_metadata(path) and path.suffix not in _COMPILED
    }


def licences(libraries: Iterable[str]) -> dict[str, str]:
    """Each distribution's licence notices, under its name and version."""
    return {
        f"{library} {metadata.version(library)}": "\n".join(
            path.read_text("utf-8")
            for path in metadata.files(library) or []
            if _is_metadata(path) and _LICENCE.match(path.name)
        )
        for library in libraries
    }


def files_under(folder: Path) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.relative_to(folder).parts
    }


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip that is the same on every run and system, in which scripts are executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)  # with a fixed date
            entry.create_system = 3  # Unix, or the mode would be ignored
            entry.external_attr = (stat.S_IFREG | (0o755 if data[:2] == b"#!" else 0o644)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _is_metadata(path: metadata.PackagePath) -> bool:
    return path.parts[0].endswith(".dist-info")
