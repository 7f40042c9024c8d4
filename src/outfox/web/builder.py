"""Builds the static site: the page, the games' Python, Pyodide and CodeMirror."""

import base64
import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import jinja2

from outfox import __version__, bundle, limits, textfile
from outfox.bundle import Files, files_under
from outfox.errors import InputError
from outfox.exercises import catalogue
from outfox.exercises.exercise import Exercise
from outfox.runner.guard import halts
from outfox.web import material, python_archives, robot_material
from outfox.web.bridge import setting
from outfox.web.packages import Archives, Package, unpack

_HERE = Path(__file__).parent
_WORDS_NOTICE = "hangman/data/SCOWL-NOTICE.txt"
_SHARED_SHEETS = ("light", "page", "controls")
_BARE_IMPORT = re.compile(rb"^((?:import|export) .* from )'([^'.][^']*)'", re.MULTILINE)
_CLASH = (
    "This already exists, and outfox never overwrites a file. Choose a new folder. Or, to update "
    "an outfox site, first delete its index.html, notices.txt and service-worker.js. Keep its "
    "app-… folder, which browsers that hold the old page still need."
)


def build(archives: Archives, *assignments: Exercise) -> Files:
    unpacked = {package: unpack(archive) for package, archive in archives.items()}
    assets = files_under(_HERE / "static") | material.page_files(assignments)
    assets["teacher.html"] = _render("teacher.html", kinds=setting.kinds())
    python = python_archives.contents()
    python[python_archives.FIRST] |= material.python_files()
    assets |= {name: bundle.zipped(files) for name, files in python.items()}
    for package, contents in unpacked.items():
        assets |= _vendored(package, contents)
    # The folder is named after its contents, so no cache can mix two releases.
    folder = _fingerprint(assets | files_under(_HERE / "templates"), assignments)
    site = {f"{folder}/{path}": content for path, content in assets.items()}
    site["index.html"] = _page(folder, assignments)
    site["notices.txt"] = _render("notices.txt", notices=list(_notices(unpacked)))
    site["service-worker.js"] = _render("service-worker.js", release=folder, paths=sorted(site))
    return site


def write(site: Files, folder: Path) -> None:
    """Write the site beside whatever the folder holds. Nothing is written if any file clashes."""
    try:
        new = {
            folder / path: content
            for path, content in site.items()
            if not ((folder / path).is_file() and (folder / path).read_bytes() == content)
        }
        if clash := next((path for path in new if path.exists()), None):
            raise InputError(_CLASH, str(clash))
        for path, content in new.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            textfile.write_new(path, content)
    except OSError as error:
        cause = f"The site cannot be written in this folder: {error.strerror}."
        raise InputError(cause, str(folder)) from None


def _page(folder: str, assignments: Sequence[Exercise]) -> bytes:
    """index.html. With assignments, it opens on those."""
    sheets = {path.stem for path in (_HERE / "static/css").glob("*.css")}
    first_script = (_HERE / "templates/first.js").read_text("utf-8")
    return _render(
        "index.html",
        assets=folder,
        assignments=[material.summary(each) for each in assignments],
        sheets=[*_SHARED_SHEETS, *sorted(sheets - {*_SHARED_SHEETS, "dark", "teacher"})],
        first_script=first_script,
        first_script_hash=_script_hash(first_script),
        frame_script_hash=_script_hash((_HERE / "static/js/marking/frame.js").read_text("utf-8")),
        lessons=robot_material.lessons_offered(catalogue.built_in("course")),
        limits=limits,
        halts=halts,
        exercises=catalogue.IDS,
        at_workbench=material.at_workbench(),
    )


def _script_hash(script: str) -> str:
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def _vendored(package: Package, contents: Files) -> Files:
    if package.files[0].endswith(".js"):
        return {f"vendor/{package.flat_name}.js": _with_local_imports(contents[package.files[0]])}
    return {f"vendor/{_served_name(path)}": contents[path] for path in package.files}


def _served_name(path: str) -> str:
    """Many hosts send .mjs as a download, which a browser refuses to run."""
    return PurePosixPath(path).name.replace(".mjs", ".js")


def _with_local_imports(module: bytes) -> bytes:
    """Point `from '@codemirror/view'` at its neighbour in vendor/, as a bundler would."""

    def local(found: re.Match[bytes]) -> bytes:
        return b"%s'./%s.js'" % (found[1], found[2].lstrip(b"@").replace(b"/", b"-"))

    return _BARE_IMPORT.sub(local, module)


def _notices(unpacked: dict[Package, Files]) -> Iterator[tuple[str, str]]:
    for path, text in sorted(files_under(_HERE / "licences").items()):
        yield PurePosixPath(path).stem, text.decode()
    yield "SCOWL, for hangman's words", (_HERE.parent / _WORDS_NOTICE).read_text("utf-8")
    yield from bundle.licences(python_archives.LIBRARIES).items()
    for package, contents in unpacked.items():
        if "LICENSE" in contents:
            yield package.spec, contents["LICENSE"].decode()


def _fingerprint(files: Files, assignments: Sequence[Exercise]) -> str:
    digest = hashlib.sha256(__version__.encode())
    digest.update(
        " ".join(each.assignment_version for each in assignments).encode()
    )  # for their order
    for path in sorted(files):
        digest.update(path.encode() + hashlib.sha256(files[path]).digest())
    return "app-" + digest.hexdigest()[:10]


def _render(template: str, **values: object) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=jinja2.select_autoescape(["html", "svg"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(template).render(version=__version__, **values).encode()
