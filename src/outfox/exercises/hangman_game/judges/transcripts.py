"""The probe's reports as games, and a few lines of one to show in a failure."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from outfox.exercises import hidden_errors
from outfox.exercises.failure import Failure, Place, Wrong, place_in
from outfox.exercises.hangman_game import plans
from outfox.exercises.hangman_game.cases import Cases, OfLength
from outfox.exercises.hangman_game.game import Game
from outfox.exercises.hangman_game.reports import Games, Start, Transcript
from outfox.exercises.reports import Reports
from outfox.runner.messages import DecodeError
from outfox.wording import listing, printable, shortened

_MOST_LINES, _WIDTH = 6, 62
_MOST_WORDS_SHOWN = 12


class Transcripts(Reports):
    all_cases: Cases

    def require_loaded(self) -> None:
        super().require_loaded()
        self._require_a_game(self.opening)

    def as_first_told(self, failure: Failure) -> Failure:
        """An error that spoils several checks is one failure, which is then shown once."""
        if not failure.place:
            return failure
        return self._errors.setdefault((failure.place, failure.cause), failure)

    @cached_property
    def _errors(self) -> dict[tuple[Place, str], Failure]:
        return {}

    @cached_property
    def opening(self) -> Start:
        return self.on(Start)

    def _require_a_game(self, opening: Start) -> None:
        if opening.length in self.all_cases.lengths:
            return
        answers = opening.answers
        dialog = dialog_of(opening.screens, answers)
        given = f"typing {typed_lines(answers)}" if answers else ""
        expected = "a board such as _ _ _ _ _, and then input() for a letter"
        if error := self._as_written(opening.error):
            # With no cause yet, since an error this early often comes from another line.
            raise Wrong(replace(error, given=given, happened=f"{error.happened}\n{dialog}"))
        if opening.is_waiting:
            cause = "The game never gets as far as showing a board and asking for a letter."
        else:
            cause = "The program ends before it asks for a letter."
        shown = Failure(cause=cause, given=given, expected=expected, happened=dialog)
        raise Wrong(hidden_errors.noted(shown, self._as_written(opening.hidden_error)))

    @cached_property
    def cases(self) -> OfLength:
        return self.all_cases.of_length(self.opening.length)

    @cached_property
    def _games(self) -> dict[str, list[Game]]:
        return {}

    def games(self, subject: str) -> list[Game]:
        """There are fewer than were planned if the program kept having to be stopped."""
        if subject not in self._games:
            reports = self.on(Games, subject).games
            played = zip(plans.plans(subject, self.cases), reports, strict=False)
            self._games[subject] = [self._replayed(plan, report) for plan, report in played]
        if not self._games[subject]:
            raise DecodeError("A game is missing.")
        return self._games[subject]

    def _as_written(self, error: Failure | None) -> Failure | None:
        """With the line as the student wrote it: the probe may have run a changed one."""
        if error and error.place:
            return replace(error, place=place_in(self.program, error.place.line))
        return error

    def _replayed(self, plan: plans.Plan, played: Transcript) -> Game:
        game = Game(plan.words, self.opening.style, played.first_screen)
        for number, (typed, screen) in enumerate(played.turns, start=1):
            if typed != plan.guesser(game):
                raise DecodeError("Another guess was planned.")
            game.add(typed, screen, played.is_over and number == len(played.turns))
        return replace(
            game,
            is_over=played.is_over,
            error=self._as_written(played.error),
            hidden_error=self._as_written(played.hidden_error),
            work=played.work,
        )


def failure(
    game: Game, turns: int | None, cause: str, expected: str = "", advice: str = ""
) -> Wrong:
    """What went wrong after so many turns, or with None at the end of the game."""
    played = game.turns[:turns]
    typed = [turn.typed for turn in played]
    shown = [game.first_screen, *(turn.screen for turn in played)]
    words = listing(game.words[:_MOST_WORDS_SHOWN])
    if len(game.words) > _MOST_WORDS_SHOWN:
        words = f"{len(game.words)} words"
    given = f"the word {words}" if len(game.words) == 1 else f"a list of {words}"
    given += f"; typing {typed_lines(typed)}" if typed else ""
    happened = dialog_of(shown[-2:], typed[-1:])
    if game.error and len(played) == len(game.turns):
        return Wrong(replace(game.error, cause=game.error.happened, given=given, happened=happened))
    told = Failure(cause=cause, given=given, expected=expected, happened=happened, advice=advice)
    return Wrong(hidden_errors.noted(told, game.hidden_error))


def typed_lines(lines: Sequence[str]) -> str:
    return ", ".join(line or "(just Enter)" for line in lines)


def dialog_of(shown: Sequence[str], typed: Sequence[str]) -> str:
    """The end of a dialog as it stood on the screen, without its pictures and empty lines."""
    text = "".join(f"{screen}{line}\n" for screen, line in zip(shown, [*typed, ""], strict=False))
    lines = [line.rstrip() for line in text.split("\n") if _says_something(line)]
    kept = [f"| {shortened(printable(line.expandtabs()), _WIDTH)}" for line in lines[-_MOST_LINES:]]
    return "\n".join(kept) or "it prints nothing"


def _says_something(line: str) -> bool:
    """A gallows has strokes and perhaps a head, and a rule is longer than any likely board."""
    is_rule = re.fullmatch(r"\s*([-_*=])\1{11,}\s*", line)
    is_picture = re.fullmatch(r"[\W_O0o]*", line) and re.search(r"[|/\\+=]", line)
    return bool(line.strip()) and not is_rule and not is_picture
