"""The npm packages that the site carries: pinned in packages.json, and checked by hash."""

import base64
import contextlib
import hashlib
import io
import json
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import platformdirs

from outfox.errors import InputError
from outfox.web.npm import DownloadError, npm_pack


class Package(NamedTuple):
    name: str
    version: str
    integrity: str  # the hash of its archive, as `npm view NAME dist.integrity` prints it
    files: tuple[str, ...]  # those that the site needs

    @property
    def spec(self) -> str:
        return f"{self.name}@{self.version}"

    @property
    def flat_name(self) -> str:
        return self.name.lstrip("@").replace("/", "-")

    @property
    def archive_name(self) -> str:
        """What `npm pack` calls the download."""
        return f"{self.flat_name}-{self.version}.tgz"


Archives = dict[Package, bytes]


def pinned() -> list[Package]:
    pins = json.loads(Path(__file__).with_name("packages.json").read_bytes())
    return [Package(p["name"], p["version"], p["integrity"], tuple(p["files"])) for p in pins]


def integrity(archive: bytes) -> str:
    return "sha512-" + base64.b64encode(hashlib.sha512(archive).digest()).decode()


def unpack(archive: bytes) -> dict[str, bytes]:
    """An archive's files, by their paths inside the package. Nothing is written to disk."""
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {
            member.name.partition("/")[2]: file.read()
            for member in tar
            if member.isfile() and (file := tar.extractfile(member))
        }


def from_folder(packages: Sequence[Package], folder: Path) -> Archives:
    """Take the archives that `npm pack` left in a folder."""
    archives = _intact(packages, folder)
    missing = [package for package in packages if package not in archives]
    if not missing:
        return archives
    first = folder / missing[0].archive_name
    cause = "This is damaged: its hash is not the pinned one." if first.exists() else "Not found."
    raise InputError(
        f"{cause} To get what is needed, run this in that folder:\n\n    {_command(missing)}",
        str(first),
    )


def fetch(packages: Sequence[Package], say: Callable[[str], None] = lambda text: None) -> Archives:
    """Take the archives from the cache, and download those that it lacks."""
    archives = _intact(packages, cache_folder())
    if missing := [package for package in packages if package not in archives]:
        say("Downloading Python for the browser, and the editor. This happens once.")
        archives |= _download(missing)
    return {package: archives[package] for package in packages}


def cache_folder() -> Path:
    return platformdirs.user_cache_path("outfox", appauthor=False, opinion=False)


def _intact(packages: Sequence[Package], folder: Path) -> Archives:
    archives = {}
    for package in packages:
        with contextlib.suppress(OSError):
            archive = (folder / package.archive_name).read_bytes()
            if integrity(archive) == package.integrity:
                archives[package] = archive
    return archives


def _download(packages: Sequence[Package]) -> Archives:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            npm_pack(folder, [package.spec for package in packages])
        except DownloadError as complaint:
            raise InputError(
                f"The site's packages could not be downloaded:\n\n{complaint}\n\n"
                f"Check the internet connection and try again. {_by_hand()}"
            ) from None
        archives = _intact(packages, Path(folder))
    if wrong := [package.spec for package in packages if package not in archives]:
        raise InputError(f"npm's download of {wrong[0]} does not have the pinned hash.")
    # Without a cache the build is only slower, and a file cut short fails its hash next time.
    with contextlib.suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
        for package, archive in archives.items():
            (cache_folder() / package.archive_name).write_bytes(archive)
    return archives


def _by_hand() -> str:
    # --from reads no cache, so the folder needs every package and not only the missing ones.
    return (
        "Or run this in an empty folder on a computer with Node.js, copy the folder here, and "
        f"add --from FOLDER:\n\n    {_command(pinned())}"
    )


def _command(packages: Sequence[Package]) -> str:
    return "npm pack " + " ".join(f'"{package.spec}"' for package in packages)
