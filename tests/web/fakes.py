"""Stand-ins for the npm packages and for npm itself, so that the builder is tested offline."""

import io
import os
import sys
import tarfile
import zipfile

from outfox.web import packages

_NPM = """
import pathlib, shutil, sys
shelf = pathlib.Path(__file__).parent / "shelf"
for spec in sys.argv[2:]:
    name = spec.lstrip("@").replace("/", "-").replace("@", "-") + ".tgz"
    if spec.startswith("-"):
        continue
    if not (shelf / name).exists():
        sys.exit("npm error code E404")
    shutil.copy(shelf / name, name)
"""


def archive(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for path, content in files.items():
            member = tarfile.TarInfo(f"package/{path}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def archives():
    """Every pinned package with the files that it is pinned for, but next to nothing in them."""
    result = {}
    for pin in packages.pinned():
        files = dict.fromkeys(pin.files, b"import { Text } from '@codemirror/state';\n")
        content = archive(files | {"LICENSE": f"The licence of {pin.name}.".encode()})
        result[pin._replace(integrity=packages.integrity(content))] = content
    return result


def shelve(archives, folder):
    folder.mkdir(parents=True)
    for package, content in archives.items():
        (folder / package.archive_name).write_bytes(content)
    return folder


def install_npm(archives, folder, monkeypatch):
    """Make the only program on PATH an npm that packs from the folder that is returned."""
    shelf = shelve(archives, folder / "shelf")
    script = folder / "pack.py"
    script.write_text(_NPM)
    if os.name == "nt":
        (folder / "npm.cmd").write_text(f'@"{sys.executable}" "{script}" %*\n')
    else:
        (folder / "npm").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"\n')
        (folder / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    return shelf


def publish_deno(npm_folder, folder, monkeypatch):
    """Empty PATH, and let pip find only a deno whose `run … npm:npm pack` is that folder's npm."""
    folder.mkdir()
    script = zipfile.ZipInfo("deno-2.9.0.data/scripts/deno")
    script.external_attr = 0o100755 << 16
    with zipfile.ZipFile(folder / "deno-2.9.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr(script, f'#!/bin/sh\nshift 4\nexec "{npm_folder / "npm"}" "$@"\n')
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: deno\nVersion: 2.9.0\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            wheel.writestr(f"deno-2.9.0.dist-info/{name}", text)
    for name, value in {"PATH": "", "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder)}.items():
        monkeypatch.setenv(name, value)
