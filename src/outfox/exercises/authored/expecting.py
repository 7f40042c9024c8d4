"""Turns what the answer did into what is expected of a student."""

import re
from collections.abc import Collection, Mapping, Sequence

from outfox.exercises.authored import shows
from outfox.exercises.authored.definition import Case, CheckSpec, Expectation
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


def expectation(
    check: CheckSpec,
    outcomes: Mapping[str, Outcome],
    examples: Sequence[str],
    large: Collection[str] = (),
) -> Expectation:
    """A function that never returns or changes anything is there to print."""
    returns = any(outcome.value != "None" for outcome in outcomes.values())
    changes = check.check_arguments is not False and any(o.after for o in outcomes.values())
    prints = not returns and not changes and any(o.printed.strip() for o in outcomes.values())
    cases, total = [], 0
    for arguments in sorted(outcomes, key=lambda each: (each in large, size(each))):
        outcome = outcomes[arguments]
        expected = outcome._replace(
            value=outcome.value if returns else ANY,
            after=outcome.after if changes else "",
            printed=(outcome.printed or "\n") if prints else ANY,
        )
        total += len(arguments) + sum(map(len, expected))
        if total <= _MOST_IN_A_CHECK or arguments in examples:
            cases.append(Case(arguments, expected))
    return Expectation(tuple(cases), large=sum(case.arguments in large for case in cases))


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


def size(arguments: str) -> tuple[tuple[float, float], int, str]:
    return values.size(values.arguments_in(arguments)), len(arguments), arguments
