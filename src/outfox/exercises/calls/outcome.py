"""What one call does."""

from typing import NamedTuple


class Outcome(NamedTuple):
    value: str = "None"  # a literal, or else a description between < and >
    kind: str = ""  # the name of its type, if it is no plain data. A generator's items are a list
    after: str = ""  # the arguments afterwards, if the call has changed them
    printed: str = ""


ANY = ""  # as the value or the printing that is expected: it does not matter
