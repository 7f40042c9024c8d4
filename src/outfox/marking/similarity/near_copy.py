"""Tells whether a program is a near-copy of our model answer, which anyone can read."""

import json
import re
import zlib
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from outfox.exercises.exercise import Authored, Exercise
from outfox.marking.similarity.fingerprints import (
    ENOUGH,
    FEWEST_IN_CODE,
    MOST_READ,
    fingerprints,
    hashes,
    windows,
)

# A site has no model answers. It has their fingerprints in this file.
FINGERPRINTS = Path(__file__).with_name("answers.json")

_WORDS = 5  # in one stretch
_FEWEST_STRETCHES = 60  # a teacher's answer with fewer is one that any student might write


def is_near_copy(exercise: Exercise, text: str) -> bool:
    """True for the same names and comments, or the same code under other names."""
    wording, code = _evidence(exercise)
    fewest = _FEWEST_STRETCHES if isinstance(exercise.material, Authored) else 1
    if len(wording) >= fewest and len(wording & _wording(text)) >= ENOUGH * len(wording):
        return True
    return len(code) >= FEWEST_IN_CODE and len(code & _code(text)) >= ENOUGH * len(code)


def fingerprints_file(exercises: Iterable[Exercise]) -> bytes:
    return json.dumps({each.id: list(map(sorted, _evidence(each))) for each in exercises}).encode()


def _evidence(exercise: Exercise) -> tuple[set[int], set[int]]:
    if exercise.is_built_in and exercise.id in _on_this_site():
        return _on_this_site()[exercise.id]
    published = replace(exercise, answer_edits={})
    return _beyond_starter(published.model_answer(), exercise.starter_template())


@cache
def _on_this_site() -> dict[str, tuple[set[int], set[int]]]:
    stored = json.loads(FINGERPRINTS.read_bytes()) if FINGERPRINTS.exists() else {}
    return {name: (set(wording), set(code)) for name, (wording, code) in stored.items()}


@cache
def _beyond_starter(answer: str, starter: str) -> tuple[set[int], set[int]]:
    return _wording(answer) - _wording(starter), _code(answer) - _code(starter)


def _wording(text: str) -> set[int]:
    return set(map(_checksum, windows(re.findall(r"\w+", text[:MOST_READ].lower()), _WORDS)))


def _code(text: str) -> set[int]:
    return hashes(fingerprints(text, _checksum).code)


def _checksum(stretch: Hashable) -> int:
    return zlib.crc32(ascii(stretch).encode())
