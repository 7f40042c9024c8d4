"""The envelope of a game record: JSON with a format number and the name of its game.

Each game decides what else its records hold, and reads that through `Record`.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from outfox import limits, textfile
from outfox.errors import InputError

T = TypeVar("T")

FORMAT = 1
GAMES = ("house", "robot", "hangman")


@dataclass(frozen=True)
class Record:
    """A JSON object from a file that anyone may have edited, so every field is checked."""

    file: str
    fields: Mapping[str, Any]

    def get(self, name: str, kind: type[T]) -> T:
        return self._checked(name, self.fields.get(name), kind)

    def optional(self, name: str, kind: type[T]) -> T | None:
        return None if self.fields.get(name) is None else self.get(name, kind)

    def list_of(self, name: str, kind: type[T]) -> list[T]:
        return [self._checked(name, item, kind) for item in self.get(name, list)]

    def parts(self, name: str) -> list["Record"]:
        """A field that is a list of objects."""
        return [Record(self.file, fields) for fields in self.list_of(name, dict)]

    def damaged(self, cause: str) -> InputError:
        return InputError(f"This game record is damaged: {cause}.", self.file)

    def _checked(self, name: str, value: object, kind: type[T]) -> T:
        if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
            raise self.damaged(f'"{name}" is missing or holds the wrong kind of value')
        return value


def save(path: textfile.FilePath, game: str, fields: Mapping[str, object]) -> None:
    textfile.write_new(path, json.dumps({"format": FORMAT, "game": game, **fields}) + "\n")


def load(path: textfile.FilePath) -> Record:
    file = textfile.read(path, limits.RECORD_BYTES, "a game record")
    not_a_record = "This is not a game record, or it is damaged. Records are made with --record."
    try:
        fields = json.loads(file.text)
    except json.JSONDecodeError as error:
        raise InputError(not_a_record, file.name, error.lineno, error.colno) from None
    except (ValueError, RecursionError):
        raise InputError(not_a_record, file.name) from None
    if not isinstance(fields, dict) or "format" not in fields:
        raise InputError(not_a_record, file.name)
    record = Record(file.name, fields)
    if record.get("format", int) > FORMAT:
        raise InputError("A newer outfox made this record. Update outfox to replay it.", file.name)
    if fields["format"] != FORMAT or fields.get("game") not in GAMES:
        raise InputError(not_a_record, file.name)
    return record
