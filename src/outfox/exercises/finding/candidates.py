"""A small change to a program, and the kind of slip that it would undo."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

Edit = Mapping[int, Sequence[str]]  # the lines that take the place of the one with each number


class Slip(Enum):
    """Each says what to look at, and not what to write."""

    COMPARISON = "Look at the comparison in this line. Is it right in every case, even at the edge?"
    ARITHMETIC = "Look at the arithmetic in this line. Work it out by hand for one case."
    CONDITION = "Look at when this line's condition is true, and at when it should be."
    OFF_BY_ONE = "A number in this line is one too large or one too small."
    VALUE = "Look at the values that are written in this line. Is each the one that you mean?"
    VARIABLE = "Look at each variable in this line. Does it hold the value that you need here?"
    FUNCTION = "Look at what this line calls. Does that do what you need here?"
    ORDER = "Two things in this line are the wrong way round."
    CONVERSION = "A value in this line is not yet in the form that the program needs."
    STORING = "Look at what this line stores, and where. What becomes of the value that it makes?"
    KEYWORD = "Look at the first word of this line. What should happen next?"
    ONCE = "This line is outside a loop, so it does not run in every turn that needs it."
    REPEATED = "This line is inside a loop, so it runs more often than it should."
    PLACE = "This line is in the wrong place. Look at its indent, and at what runs before it."
    EXTRA = "The program does better without this line. What was it meant to do?"
    MISSING = "A step is missing just after this line. What else has to happen here?"


class Candidate(NamedTuple):
    line: int
    slip: Slip
    cost: float  # each 1 more makes it about a third as likely
    edit: Edit
    near: Sequence[int]  # it changes nothing in a run that reaches none of these lines


def edited(lines: Sequence[str], edit: Edit) -> str:
    parts = (edit.get(number, [text]) for number, text in enumerate(lines, 1))
    return "\n".join(text for part in parts for text in part)


def origins(lines: Sequence[str], candidate: Candidate) -> list[int]:
    """For each line of the edited program, from 0, its number in the learner's own."""
    numbers = [0]
    for number, old in enumerate(lines, 1):
        new = candidate.edit.get(number, [old])
        numbers += [number if text == old else candidate.line for text in new]
    return numbers
