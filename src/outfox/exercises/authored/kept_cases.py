"""Keeps the drawn cases in the teacher's folder, so that they go wherever it goes."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from outfox.errors import InputError
from outfox.exercises.authored import definition
from outfox.exercises.authored.definition import CheckSpec, Expectation
from outfox.exercises.authored.folder import CASES, Folder

_CURE = "Put back an earlier copy. Or delete it, and hand out the exercise again."


@dataclass(frozen=True)
class Drawn:
    """For one check."""

    expectation: Expectation
    recipe: str = ""  # a digest of what the arguments were drawn from
    arguments: tuple[str, ...] = ()  # with those that were dropped, for when the answer changes
    large: tuple[str, ...] = ()  # likewise


@dataclass(frozen=True, kw_only=True)
class Kept:
    format: int = definition.FORMAT
    digest: str = ""  # of the folder, as it was when all of this was found to hold
    checks: Mapping[str, Drawn] = field(default_factory=dict)

    def specs(self, folder: Folder) -> list[CheckSpec]:
        """The folder's checks, with what each expects."""
        return [
            spec if spec.by_teacher else replace(spec, expectation=self.checks[spec.id].expectation)
            for spec, _, _ in folder.checks.entries
        ]


def in_folder(folder: Folder) -> Kept:
    return _read(folder.path / CASES)


def on_this_computer(folder: Folder) -> Kept:
    """For a folder that could not be written. They are known by its contents, not its place."""
    return _read(_spare_place(folder))


def keep(folder: Folder, kept: Kept) -> Path:
    """Returns where they are."""
    text = definition.as_json(kept)
    with suppress(OSError):
        return _written(folder.path / CASES, text)
    spare = _spare_place(folder)
    try:
        spare.parent.mkdir(parents=True, exist_ok=True)
        return _written(spare, text)
    except OSError as error:
        cause = (
            f"The drawn cases cannot be kept here, or in {spare.parent}: {error.strerror}. "
            "Copy the folder to a place where you can write."
        )
        raise InputError(cause, str(folder.path)) from None


def _read(path: Path) -> Kept:
    return definition.read_json(path, Kept, _CURE) if os.path.exists(path) else Kept()  # noqa: PTH110 (never raises)


def _spare_place(folder: Folder) -> Path:
    """Among the user's data, since a cache may be cleared."""
    import platformdirs

    return platformdirs.user_data_path("outfox", appauthor=False) / f"cases/{folder.digest}.json"


def _written(path: Path, text: str) -> Path:
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
        return draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
