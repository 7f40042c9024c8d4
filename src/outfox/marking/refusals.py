"""Refusals whose cure differs between `grade`, which has options, and the page, which has none."""

from collections.abc import Mapping
from typing import NamedTuple

from outfox.errors import InputError


class Choice(NamedTuple):
    """What the teacher must settle."""

    name: str  # of a field of the request
    options: Mapping[str, str] = {}  # what each value means; with none, the teacher types one


class Refusal(InputError):
    def __init__(
        self, cause: str, file: str | None = None, *, in_page: str, choice: Choice | None = None
    ) -> None:
        super().__init__(cause, file)
        self.in_page = in_page
        self.choice = choice
