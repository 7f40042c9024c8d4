"""Calls of the student's two functions, as samples."""

from collections.abc import Iterator
from functools import partial

from outfox.exercises.calls.values import parsed
from outfox.exercises.hangman.answers import Answers
from outfox.exercises.hangman.cases import HostTurn
from outfox.exercises.results import Result
from outfox.exercises.samples import Sample, Seen, spread
from outfox.exercises.witness import Witness
from outfox.hangman.patterns import letter_pattern


def samples(answers: Answers, result: Result) -> Iterator[Sample]:
    has_host = any(check.part == 2 and not check.is_to_do for check in result.checks)
    turns = [
        HostTurn(words, "", letter, [])
        for words in answers.cases.lists
        for letter in sorted({*"".join(words)})
    ]
    for (word, letter), turn in zip(
        spread(answers.cases.patterns, 24), spread(turns, 24), strict=False
    ):
        call = f"letter_pattern({word!r}, {letter!r})"
        yield Sample(Witness(call=call), partial(_returns, letter_pattern(word, letter)))
        if has_host:
            call = f"choose_family({list(turn.words)}, [], {turn.letter!r})"
            yield Sample(Witness(call=call), partial(_keeps_a_family, turn))


def _returns(pattern: str, seen: Seen) -> bool:
    return bool(seen.outcome and parsed(seen.outcome.value) == pattern)


def _keeps_a_family(turn: HostTurn, seen: Seen) -> bool | None:
    """One that is not the largest may be the most evil."""
    kept = parsed(seen.outcome.value) if seen.outcome else None
    if not isinstance(kept, list | tuple | set):
        return False
    words = sorted(map(str, kept))
    if words not in map(sorted, turn.choices):
        return False
    return len(words) == max(map(len, turn.choices)) or None
