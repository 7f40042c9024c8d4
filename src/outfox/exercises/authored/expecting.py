"""Turns what the answer did into what is expected of a student."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate

from outfox.exercises.authored import shows
from outfox.exercises.authored.definition import Case, CheckSpec
from outfox.exercises.authored.reports import MOST_PRINTED
from outfox.exercises.calls import values
from outfox.exercises.calls.outcome import ANY, Outcome
from outfox.runner.outline import outline_of

# Characters. A student's right result may be longer, as 0.30000000000000004 is.
LONGEST_RESULT = values.LONGEST // 4
_MOST_IN_A_CHECK = 500_000


def can_be_kept(outcome: Outcome) -> bool:
    is_data = values.parsed(outcome.value) is not values.NOT_DATA
    is_data = is_data and values.arguments_in(outcome.after) is not None
    is_short = len(outcome.value) <= LONGEST_RESULT and len(outcome.after) <= LONGEST_RESULT
    return is_data and is_short and len(outcome.printed) < MOST_PRINTED


def cases(outcomes: Mapping[str, Outcome], examples: Sequence[str]) -> tuple[Case, ...]:
    """Smallest first. A function that never returns or changes anything is there to print."""
    returns = any(outcome.value != "None" for outcome in outcomes.values())
    changes = any(outcome.after for outcome in outcomes.values())
    prints = not returns and not changes and any(o.printed.strip() for o in outcomes.values())
    ordered = [
        Case(
            arguments,
            outcome._replace(
                value=outcome.value if returns else ANY,
                printed=(outcome.printed or "\n") if prints else ANY,
            ),
        )
        for arguments, outcome in sorted(outcomes.items(), key=lambda pair: _size(pair[0]))
    ]
    totals = accumulate(len(case.arguments) + sum(map(len, case.expected)) for case in ordered)
    return tuple(
        case
        for case, total in zip(ordered, totals, strict=True)
        if total <= _MOST_IN_A_CHECK or case.arguments in examples
    )


def rivals(
    check: CheckSpec, others: Sequence[CheckSpec], answer: str, screen: str
) -> tuple[str, ...]:
    """Texts of other checks, and words of the answer, that its `screen` in this check lacks."""
    texts = [text for other in others if not other.hidden for text in other.shows]
    strings = " ".join(string.text for string in outline_of(answer).strings)
    words = re.findall(r"[^\W\d_]+", re.sub(r"\\\w|\{[^{}]*\}", " ", strings))
    return tuple(
        rival
        for rival in dict.fromkeys(map(shows.plain, [*texts, *words]))
        if any(shows.holds(rival, text) for text in check.shows) and not shows.holds(screen, rival)
    )


def _size(arguments: str) -> tuple[tuple[float, float], int, str]:
    return values.size(values.arguments_in(arguments)), len(arguments), arguments
