"""Judges the student's patterns and families."""

from functools import cache, partial

from outfox.exercises.calls.comparing import at_call, difference, outcome_at
from outfox.exercises.calls.outcome import Calls, Outcome
from outfox.exercises.calls.values import as_arguments
from outfox.exercises.failure import Wrong
from outfox.exercises.hangman import causes
from outfox.exercises.hangman.answers import Answers
from outfox.exercises.hangman.reports import PATTERNS, TopLevel
from outfox.hangman import solver
from outfox.hangman.patterns import board_for, letter_pattern
from outfox.wording import count


def judge_top_level(answers: Answers) -> None:
    answers.on(TopLevel)


def judge_patterns(repeated: bool, answers: Answers) -> None:
    name, program = "letter_pattern", answers.program
    calls = answers.on(Calls, PATTERNS[repeated])
    for number, case in enumerate(answers.cases.patterns_where(repeated)):
        arguments, pattern = as_arguments(case), letter_pattern(*case)
        located = partial(at_call, name=name, arguments=arguments)
        got = outcome_at(program, name, calls, number, located)
        if failure := difference(program, name, arguments, Outcome(repr(pattern)), got):
            raise Wrong(causes.with_cause_of_pattern(failure, program, got, pattern))


def judge_truth(answers: Answers) -> None:
    if (turn := answers.turns[-1]).is_true:
        return
    _, guessed, letter, kept = turn
    if unknown := [word for word in kept if word not in turn.words]:
        lie = f"it keeps {unknown[0]!r}, which was not one of the words still possible"
        raise answers.compared(causes.UNKNOWN, turn, "only words from `words`", lie)
    one, other = kept[0], next(word for word in kept if word not in turn.family)
    lie = (
        f"it keeps {kept}\nA player who guesses {', then '.join(guessed + letter)} catches "
        f"the lie: the board would be {board_for(one, guessed + letter)} for {one}, "
        f"but {board_for(other, guessed + letter)} for {other}."
    )
    raise answers.compared(causes.UNKNOWN, turn, "words that all have one pattern", lie)


def judge_wholeness(answers: Answers) -> None:
    for turn in answers.turns:
        if sorted(turn.kept) != sorted(family := turn.family):
            expected = f"all of {family}, each once"
            raise answers.compared(causes.UNKNOWN, turn, expected, f"it keeps {turn.kept}")


def judge_choice(answers: Answers) -> None:
    for turn in answers.turns:
        choices = turn.choices
        most = max(map(len, choices))
        if len(set(turn.kept)) == most:
            continue
        misses = partial(_misses_forced, turn.letter)
        largest = min((family for family in choices if len(family) == most), key=misses)
        if misses(turn.kept) < misses(largest):
            forced = count(misses(turn.kept), "miss", "misses")
            happened = (
                f"it keeps {turn.kept}. That is smaller, and less evil: it forces {forced} on a "
                f"perfect player, and not {misses(largest)}."
            )
            cause = causes.of_poor_choices(answers.turns)
            raise answers.compared(cause, turn, f"a largest family, such as {largest}", happened)


def _misses_forced(letter: str, family: list[str]) -> int:
    return (letter not in family[0]) + value_of(tuple(sorted(set(family))))


@cache
def value_of(words: tuple[str, ...]) -> int:
    return solver.value(words)
