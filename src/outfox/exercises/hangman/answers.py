"""What the student's two functions returned, with the probe's games played again."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from outfox.exercises.calls.comparing import at_call, outcome_at, returned
from outfox.exercises.calls.outcome import Calls
from outfox.exercises.calls.values import as_arguments
from outfox.exercises.failure import Failure, Undecided, Wrong
from outfox.exercises.hangman import causes
from outfox.exercises.hangman.cases import Cases, HostTurn, Words, turns
from outfox.exercises.hangman.reports import FUNCTIONS, PATTERNS, words_in
from outfox.exercises.reports import Reports
from outfox.exercises.witness import Witness
from outfox.hangman.patterns import letter_pattern

_WHOLE_GAME = Failure(
    cause="This looks like a whole game of hangman. The exercise being checked is hangman, which "
    "is two functions: letter_pattern and choose_family. A whole game is the exercise "
    "hangman-game.",
    advice="outfox check hangman-game, followed by the name of your file",
)


class Answers(Reports):
    cases: Cases
    with_right_patterns: Callable[[], "Answers"]  # runs the program again
    _lent: "Answers | None" = None

    @property
    def timed_out(self) -> bool:
        return super().timed_out or bool(self._lent and self._lent.timed_out)

    def require_loaded(self) -> None:
        super().require_loaded()
        source = self.program.source
        if re.search(r"\binput\(", source) and all(map(self._is_missing, FUNCTIONS)):
            raise Wrong(_WHOLE_GAME)

    @cached_property
    def turns(self) -> list[HostTurn]:
        """A wrong letter_pattern is replaced by a right one, unless the host relies on it."""
        if self._has_right_patterns():
            return self._replayed()
        lent = self._lent = self._lent or self.with_right_patterns()
        for answers in lent, self:
            with suppress(Wrong):
                if (played := answers._replayed())[-1].is_true:
                    return played
        return lent._replayed()

    def _has_right_patterns(self) -> bool:
        self.on(Calls, "choose_family")  # without it, there is nothing to lend them to
        with suppress(Wrong):
            return all(map(self._are_right, PATTERNS))
        return False

    def _are_right(self, repeated: bool) -> bool:
        right = [repr(letter_pattern(*case)) for case in self.cases.patterns_where(repeated)]
        outcomes = self.on(Calls, PATTERNS[repeated]).outcomes
        return [outcome and outcome.value for outcome in outcomes] == right

    def _replayed(self) -> list[HostTurn]:
        calls = self.on(Calls, "choose_family")
        asked: list[HostTurn] = []

        def host(words: Words, guessed: str, letter: str) -> list[str]:
            turn = HostTurn(words, guessed, letter, [])
            asked.append(turn)
            located = partial(self._at_last_of, asked)
            outcome = outcome_at(self.program, "choose_family", calls, len(asked) - 1, located)
            if not (kept := words_in(outcome)):
                cause = causes.of_no_family(self.program, outcome, turn)
                expected, happened = "a list of at least one word", returned(outcome)
                raise Wrong(located(replace(cause, expected=expected, happened=happened)))
            return kept

        return turns(self.cases.lists, host)

    def compared(self, cause: Failure, turn: HostTurn, expected: str, happened: str) -> Wrong:
        played = self.turns[: self.turns.index(turn) + 1]
        return Wrong(self._at_last_of(played, replace(cause, expected=expected, happened=happened)))

    def _at_last_of(self, played: list[HostTurn], failure: Failure) -> Failure:
        """A host with a global or a default argument may go wrong only after the calls before."""
        failure = at_call(failure, "choose_family", _arguments(played[-1]))
        at_margin = (each.code for each in self.program.outline.statements if not each.indent)
        if not any(re.search(r"(?<![=!<>])=(?!=)", code) for code in at_margin):
            return failure
        calls = "\n".join(f"choose_family({_arguments(turn)})" for turn in played)
        witness = Witness(call=calls).bounded()
        return replace(failure, witness=witness) if witness.can_replay else failure

    def _is_missing(self, name: str) -> bool:
        with suppress(Wrong, Undecided):
            return not self.on(Calls, name)
        return name not in self.program.source


def _arguments(turn: HostTurn) -> str:
    return as_arguments([list(turn.words), list(turn.guessed), turn.letter])
