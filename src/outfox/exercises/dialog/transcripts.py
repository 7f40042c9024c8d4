"""A dialog as it stood on the screen, for a failure to show."""

import re
from collections.abc import Sequence
from itertools import pairwise

from outfox.exercises.failure import Failure
from outfox.exercises.witness import Witness
from outfox.wording import printable, shortened

_MOST_LINES, _WIDTH = 6, 62


def transcript(screens: Sequence[str], typed: Sequence[str]) -> str:
    """With each typed line in its place."""
    return "".join(f"{screen}{line}\n" for screen, line in zip(screens, [*typed, ""], strict=False))


def turns(screens: Sequence[str], moves: Sequence[int]) -> list[str]:
    """The screens, joined from one move to the next. `moves` says which typed lines those are."""
    starts = [0, *(line + 1 for line in moves), len(screens)]
    return ["\n".join(screens[start:end]) for start, end in pairwise(starts)]


def excerpt(text: str) -> str:
    """The end of a transcript, without its pictures and empty lines."""
    lines = [line.rstrip() for line in text.split("\n") if _says_something(line)]
    kept = [f"| {shortened(printable(line.expandtabs()), _WIDTH)}" for line in lines[-_MOST_LINES:]]
    return "\n".join(kept) or "it prints nothing"


def unanswered(witness: Witness) -> Failure:
    """Why a game is undecided, when its transcript ends at a question that we cannot get past."""
    return Failure(
        cause="outfox found no answer that gets past the last question here.",
        happened=excerpt(witness.transcript),
        advice="Show the answers that it takes, as in (y/n), or take the question out.",
        witness=witness,
    )


def _says_something(line: str) -> bool:
    """A gallows has strokes and perhaps a head, and a rule is longer than any likely board."""
    is_rule = re.fullmatch(r"\s*([-_*=])\1{11,}\s*", line)
    is_picture = re.fullmatch(r"[\W_O0o]*", line) and re.search(r"[|/\\+=]", line)
    return bool(line.strip()) and not is_rule and not is_picture
