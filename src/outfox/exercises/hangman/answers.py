"""What the student's two functions returned, with the probe's games played again."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from outfox.exercises.failure import Failure, Undecided, Wrong
from outfox.exercises.hangman import causes
from outfox.exercises.hangman.cases import Cases, HostTurn, Words, turns
from outfox.exercises.hangman.reports import FUNCTIONS, WITH_RIGHT_PATTERNS, Call, Calls
from outfox.exercises.no_answer import behind_a_question
from outfox.exercises.reports import Reports
from outfox.exercises.witness import Witness
from outfox.runner.messages import DecodeError

_WHOLE_GAME = Failure(
    cause="This looks like a whole game of hangman. The exercise being checked is hangman, which "
    "is two functions: letter_pattern and choose_family. A whole game is the exercise "
    "hangman-game.",
    advice="outfox check hangman-game, followed by the name of your file",
)


class Answers(Reports):
    cases: Cases

    def require_loaded(self) -> None:
        super().require_loaded()
        source = self.program.source
        if re.search(r"\binput\(", source) and all(map(self._is_missing, FUNCTIONS)):
            raise Wrong(_WHOLE_GAME)

    @cached_property
    def turns(self) -> list[HostTurn]:
        """A wrong letter_pattern is replaced by a right one, unless the host relies on it."""
        own = "choose_family"
        if not self.on(Calls, own).has_wrong_patterns:
            return self._replayed(own)
        for subject in WITH_RIGHT_PATTERNS, own:
            with suppress(Wrong):
                if (played := self._replayed(subject))[-1].is_true:
                    return played
        return self._replayed(WITH_RIGHT_PATTERNS)

    def calls(self, name: str, subject: str = "") -> Sequence[Call]:
        if (report := self.on(Calls, subject or name)).is_behind_a_question:
            raise behind_a_question(self.program, name)
        return report.calls

    def _replayed(self, subject: str) -> list[HostTurn]:
        calls = iter(self.calls("choose_family", subject))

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
