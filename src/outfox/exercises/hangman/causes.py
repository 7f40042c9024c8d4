"""Why a function's answer is wrong, where its code or its answers show that. Otherwise nothing."""

from collections.abc import Sequence
from dataclasses import replace

from outfox.exercises.calls.outcome import Outcome
from outfox.exercises.calls.values import parsed
from outfox.exercises.failure import Failure, place_in
from outfox.exercises.hangman.cases import HostTurn
from outfox.exercises.hangman.reports import words_in
from outfox.exercises.no_answer import why_no_answer
from outfox.hangman.patterns import BLANK
from outfox.runner.program import Program

UNKNOWN = Failure()


def with_cause_of_pattern(failure: Failure, program: Program, got: Outcome, due: str) -> Failure:
    """Adds what only this exercise knows to the causes that any function may have."""
    text = parsed(got.value)
    if isinstance(text, str) and text.replace(" ", "") == due:
        return replace(failure, cause="The pattern has spaces in it.")
    if any(text == due.replace(BLANK, blank) for blank in "-*.?"):
        return replace(failure, cause='The other places must be "_".')
    if text == due[0] and (line := _return_in_loop(program, "letter_pattern")):
        return replace(
            failure,
            cause="This return is inside the loop, so the function ends after the first letter.",
            place=place_in(program, line),
            advice="Build the whole pattern in the loop, and return it after the loop.",
        )
    return failure


def of_no_family(program: Program, got: Outcome, turn: HostTurn) -> Failure:
    value = parsed(got.value)
    if value is None:
        has_printed_it = any(word in got.printed for word in turn.words)
        return why_no_answer(program, "choose_family", has_printed_it)
    if words_in(got) == []:
        if all(turn.letter in word for word in turn.words):
            return Failure(
                cause=f"Every word has {turn.letter}, and choose_family keeps none of them.",
                advice="A host cannot always say no. Here it has to keep a family with the letter.",
            )
        return Failure(cause="choose_family keeps no word at all.")
    if isinstance(value, str) and set(value) <= {turn.letter, BLANK}:
        return Failure(cause="choose_family returns a pattern, and not the words that have it.")
    if isinstance(value, dict):
        return Failure(cause="choose_family returns a dictionary, and not one family from it.")
    return UNKNOWN


def of_poor_choices(turns: Sequence[HostTurn]) -> Failure:
    """A rule that every one of the host's answers follows."""
    if all(len(turn.kept) == 1 for turn in turns):
        cause = "The host always keeps just one word, however large its family is."
    elif any(set(turn.kept) != set(turn.family) for turn in turns):
        return UNKNOWN
    elif all(turn.words[0] in turn.kept for turn in turns):
        cause = "The host always keeps the family of the first word, so it is an honest host."
    elif all(len(set(turn.kept)) == min(map(len, turn.choices)) for turn in turns):
        cause = "The host always keeps a smallest family."
    elif all(turn.letter not in turn.kept[0] for turn in turns if _can_say_no(turn)):
        cause = "The host says no whenever it can, even if that leaves it too few words."
    else:
        return UNKNOWN
    return Failure(cause=cause)


def _can_say_no(turn: HostTurn) -> bool:
    return any(turn.letter not in word for word in turn.words)


def _return_in_loop(program: Program, name: str) -> int | None:
    function = program.outline.top_level.get(name)
    loop = None  # how far the loop that we are in is indented
    for statement in function.body if function else ():
        if loop is not None and statement.indent <= loop:
            loop = None
        if loop is None and statement.first_word in ("for", "while"):
            loop = statement.indent
        elif loop is not None and statement.first_word == "return":
            return statement.line
    return None
