"""Tells whether a program is a near-copy of our model answer, which anyone can read."""

import re
from functools import cache

from outfox.exercises.exercise import Authored, Exercise
from outfox.marking.similarity.fingerprints import (
    ENOUGH,
    FEWEST_IN_CODE,
    MOST_READ,
    fingerprints,
    hashes,
    windows,
)

_WORDS = 5  # in one stretch
_FEWEST_STRETCHES = 60  # a teacher's answer with fewer is one that any student might write


def is_near_copy(exercise: Exercise, text: str) -> bool:
    """True for the same names and comments, or the same code under other names."""
    wording, code = _evidence(exercise.model_answer(), exercise.starter_template())
    fewest = _FEWEST_STRETCHES if isinstance(exercise.material, Authored) else 1
    if len(wording) >= fewest and len(wording & _wording(text)) >= ENOUGH * len(wording):
        return True
    return len(code) >= FEWEST_IN_CODE and len(code & _code(text)) >= ENOUGH * len(code)


@cache
def _evidence(answer: str, starter: str) -> tuple[set[int], set[int]]:
    return _wording(answer) - _wording(starter), _code(answer) - _code(starter)


def _wording(text: str) -> set[int]:
    return set(map(hash, windows(re.findall(r"\w+", text[:MOST_READ].lower()), _WORDS)))


def _code(text: str) -> set[int]:
    return hashes(fingerprints(text).code)
