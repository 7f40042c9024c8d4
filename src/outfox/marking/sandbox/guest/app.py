"""Runs once, while the image is built. Each instance then starts from the memory that it leaves.

So the standard library is read into memory here. outfox and other libraries are asked for at run
time, and an upgrade of them needs no new image.
"""

import gc
import marshal
import os
import sys
from binascii import a2b_base64, b2a_base64
from functools import partial
from importlib import import_module
from importlib.machinery import SourceFileLoader
from types import CodeType

import wit_world as host  # type: ignore[import-not-found]

from . import file_calls
from .files import File, Folder, Node, Null

_STANDARD_LIBRARY = "/python"
_HOSTS_FOLDERS = ("/package", "/libraries")
_LEFT_OUT = ("__pycache__", "config-", "ensurepip", "idlelib", "test", "tkinter", "turtle")
# Any other is compiled anew in each instance that imports it.
_COMMON_MODULES = """
    __future__ _strptime argparse ast base64 bisect calendar collections contextlib copy csv
    dataclasses datetime decimal difflib dis encodings.ascii encodings.cp1252 encodings.latin_1
    encodings.unicode_escape encodings.utf_8_sig enum fileinput fractions functools getpass glob
    hashlib heapq importlib.abc importlib.util inspect itertools json keyword linecache locale
    logging math operator pathlib pickle pkgutil platform pprint queue random re runpy secrets
    shlex shutil signal statistics string struct subprocess symtable tempfile textwrap threading
    time token tokenize tomllib traceback typing unicodedata uuid warnings weakref zlib
"""


class WitWorld(host.WitWorld):  # type: ignore[misc]
    def call(self, function: str, argument: str) -> str:
        module, _, name = function.partition(":")
        return str(getattr(import_module(module), name)(host, argument))

    def compile(self, path: str, source: str) -> str:
        code = compile(a2b_base64(source), path, "exec", dont_inherit=True)
        return b2a_base64(marshal.dumps(code)).decode()


def _copied(path: str) -> Node:
    """From the folders that only the build has."""
    if os.path.isdir(path):  # noqa: PTH112 (pathlib must wait for `file_calls.install`)
        names = [name for name in os.listdir(path) if not name.startswith(_LEFT_OUT)]  # noqa: PTH208
        return Folder({name: _copied(f"{path}/{name}") for name in names}.copy, writable=False)
    with open(path, "rb") as file:  # noqa: PTH123
        return File(partial(bytes, file.read()), writable=False)


def _hosts_folder(path: str) -> Folder:
    def entries() -> dict[str, Node]:
        return {name.rstrip("/"): entry(name) for name in host.listing(path).splitlines()}

    def entry(name: str) -> Node:
        if name.endswith("/"):
            return _hosts_folder(f"{path}/{name[:-1]}")
        return _HostsFile(f"{path}/{name}")

    return Folder(entries, writable=False)


class _HostsFile(File):
    def __init__(self, path: str) -> None:
        super().__init__(lambda: a2b_base64(host.content(path) or ""), writable=False)

    def status(self) -> os.stat_result:
        """An import asks for this, and should not have to fetch the source."""
        return super().status() if "data" in vars(self) else File(writable=False).status()


def _get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
    path = loader.get_filename(name)
    if path.startswith(_HOSTS_FOLDERS):
        sys.audit("open", path, "r", os.O_RDONLY)
        if bytecode := host.bytecode(path):
            code: CodeType = marshal.loads(a2b_base64(bytecode))
            return code
    with file_calls.open_file(path, "rb") as file:
        return loader.source_to_code(file.read(), path)


def _prepare() -> None:
    # componentize-py imports these after this module, when their folders are out of reach.
    import_module("componentize_py_types")
    file_calls.tree.root.entries.update(
        python=_copied(_STANDARD_LIBRARY),
        dev=Folder(partial(dict, null=Null()), writable=False),
        work=Folder(),
    )
    file_calls.install()
    SourceFileLoader.get_code = _get_code  # type: ignore[assignment, method-assign]
    sys.path[:] = [_STANDARD_LIBRARY]
    sys.path_importer_cache.clear()
    for name in _COMMON_MODULES.split():
        import_module(name)
    file_calls.tree.root.entries.update({path[1:]: _hosts_folder(path) for path in _HOSTS_FOLDERS})
    sys.path += _HOSTS_FOLDERS
    gc.collect()
    gc.freeze()


_prepare()
