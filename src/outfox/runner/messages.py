"""A job's reports are dataclasses, which travel as JSON. This is their one encoder and decoder."""

import json
from collections.abc import Mapping
from dataclasses import fields
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")

Message = dict[str, Any]  # a report on its way: the name of its class, and its fields


class DecodeError(ValueError):
    """JSON that does not have the fields and types of the class that was expected."""


def encoded(report: object) -> str:
    return json.dumps({"kind": type(report).__name__, "fields": report}, default=_plain)


def is_kind(message: Message, kind: type) -> bool:
    return message.get("kind") == kind.__name__


def report_in(message: Message, kind: type[T]) -> T:
    if not is_kind(message, kind):
        raise DecodeError(f"Another report came in place of {kind.__name__}.")
    return decoded(message.get("fields"), kind)


def decoded(value: object, kind: type[T]) -> T:
    """From JSON that anyone may have written, so every field is checked."""
    structure = decoder().structure
    try:
        return structure(value, kind)
    except Exception as error:
        raise DecodeError(f"{kind.__name__} does not decode: {error!r:.200}") from error


@cache
def decoder() -> "Converter":
    """cattrs is slow to load, so a job never asks for this, and its reader does so meanwhile."""
    from cattrs import Converter

    converter = Converter(forbid_extra_keys=True, detailed_validation=False)
    for kind in (bool, int, float, str):
        converter.register_structure_hook(kind, _exactly)
    return converter


def _exactly(value: object, kind: type) -> object:
    """Left to itself, cattrs would take "no" for True, and None for "None"."""
    if type(value) is kind:
        return value
    if issubclass(kind, Enum) or (type(value), kind) == (int, float):
        return kind(value)
    raise TypeError(f"{kind.__name__} expected, not {type(value).__name__}")


def _plain(value: Any) -> object:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Mapping):
        return dict(value)
    return {field.name: getattr(value, field.name) for field in fields(value)}
