"""What calls of a function do, as a probe reports them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from outfox.exercises.failure import Failure
from outfox.exercises.reports import Report


class Outcome(NamedTuple):
    value: str = "None"  # a literal, or else a description between < and >
    kind: str = ""  # the name of its type, if it is no plain data. A generator's items are a list
    after: str = ""  # the arguments afterwards, if the call has changed them
    printed: str = ""


ANY = ""  # as the value or the printing that is expected: it does not matter


@dataclass
class Calls(Report):
    outcomes: Sequence[Outcome | None] = ()  # None for a call that gave an error
    error: Failure | None = None
    is_behind_a_question: bool = False  # the file waits for typing before it defines the function
