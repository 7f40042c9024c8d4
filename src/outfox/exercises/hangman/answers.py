"""What the student's two functions returned, with the probe's games played again."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from outfox.exercises.failure import Failure, Undecided, Wrong
from outfox.exercises.hangman import causes
from outfox.exercises.hangman.cases import Cases, HostTurn, Words, turns
from outfox.exercises.hangman.reports import FUNCTIONS, Call, Calls
from outfox.exercises.no_answer import behind_a_question
from outfox.exercises.reports import Reports
from outfox.exercises.witness import Witness
from outfox.hangman.patterns import letter_pattern
from outfox.runner.messages import DecodeError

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

    def calls(self, name: str) -> Sequence[Call]:
        if (report := self.on(Calls, name)).is_behind_a_question:
            raise behind_a_question(self.program, name)
        return report.calls

    def _has_right_patterns(self) -> bool:
        self.on(Calls, "choose_family")  # without it, there is nothing to lend them to
        right = [repr(letter_pattern(*case)) for case in self.cases.patterns]
        with suppress(Wrong):
            return [call.value for call in self.on(Calls, "letter_pattern").calls] == right
        return False

    def _replayed(self) -> list[HostTurn]:
        calls = iter(self.calls("choose_family"))

        def host(words: Words, guessed: str, letter: str) -> list[str]:
            turn = HostTurn(words, guessed, letter, [])
            if (call := next(calls, None)) is None:
                raise DecodeError("A call is missing.")
            require_no_error(call, shown(turn))
            if not call.words:
                cause = causes.of_no_family(self.program, call, turn)
                raise compared(cause, shown(turn), "a list of at least one word", returned(call))
            return call.words

        return turns(self.cases.lists, host)

    def _is_missing(self, name: str) -> bool:
        with suppress(Wrong, Undecided):
            return not self.on(Calls, name)
        return name not in self.program.source


def require_no_error(call: Call, given: str) -> None:
    if call.error:
        raise Wrong(replace(call.error, given=given, witness=Witness(call=given)))


def compared(cause: Failure, call: str, expected: str, happened: str) -> Wrong:
    witness = Witness(call=call)
    return Wrong(replace(cause, given=call, expected=expected, happened=happened, witness=witness))


def shown(turn: HostTurn) -> str:
    return f"choose_family({list(turn.words)}, {list(turn.guessed)}, {turn.letter!r})"


def returned(call: Call) -> str:
    return "it returns nothing" if call.value == "None" else f"it returns {call.value}"
