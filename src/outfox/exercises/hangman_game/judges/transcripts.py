"""The probe's reports as games, and a failure with the game that is its witness."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from outfox.exercises import hidden_errors
from outfox.exercises.calls.outcome import Calls
from outfox.exercises.dialog.transcripts import excerpt, transcript, unanswered
from outfox.exercises.failure import Failure, Place, Undecided, Wrong, place_in
from outfox.exercises.hangman_game import clues, first_steps, screens
from outfox.exercises.hangman_game.cases import Cases
from outfox.exercises.hangman_game.game import Played
from outfox.exercises.hangman_game.reports import LAST_SUBJECT, Asked, Games, Start, Transcript
from outfox.exercises.reports import Report, Reports
from outfox.exercises.witness import Witness
from outfox.runner.messages import is_kind
from outfox.wording import listing, printable

_MOST_WORDS_SHOWN = 12
_MANY_LENGTHS = "a list of words of many lengths"
_ON_ONE_LINE = "Print the board on one line before each guess, as in _ p p _ _."
_LIKE_A_BOARD = "a board such as _ _ _ _ _, and then input() for a letter"


class Transcripts(Reports):
    cases: Cases

    def require_loaded(self) -> None:
        super().require_loaded()
        if self.is_before_the_loop:
            return
        if not self.start.has_begun:
            raise self._why_no_game(self.start.opening)
        if not self.start.repeats:
            cause = "outfox cannot get the same game twice, so it has nothing to compare."
            advice = "Leave all chance to the module random."
            raise self.undecided(self.games("ordinary")[0], None, cause, advice)
        self._require_boards_as_long_as_words()
        games = self.games("ordinary", "short")
        has_odd_blank = self.start.style.blank not in screens.BLANKS
        if has_odd_blank and not any(game.fits and game.hits > 1 for game in games):
            raise self.unreadable(games[0])
        if self.shows_hits:
            return
        for game in self.games("ordinary"):
            before = [game.first_screen, *(turn.screen for turn in game.turns)]
            for number, turn in enumerate(game.turns):
                if screens.may_show(turn.typed, before[number], turn.screen):
                    raise self.unreadable(game, number + 1)
        for game in self.games("ordinary"):
            if game.has_other_answers:
                cause = "No guess shows, perhaps because outfox answers another question wrongly."
                advice = "Let each question show the answers that it takes, as in (y/n)."
                raise self.undecided(game, min(len(game.turns), 2), cause, advice)

    def _why_missing(self, kind: type[Report]) -> Wrong | Undecided:
        """The clock takes the game with it, so nobody could replay that stop."""
        why = super()._why_missing(kind)
        has_asked = any(is_kind(message, Asked) for message in self._arrived)
        if not (self.timed_out and has_asked) or self._is_at_the_large_list:
            return why
        cause = "The game starts, but it grew so slow here that outfox had to stop playing."
        advice = "Play a long game, and look for a list or a string that keeps growing."
        return Undecided(Failure(cause=cause, place=why.failure.place, advice=advice))

    @property
    def _is_at_the_large_list(self) -> bool:
        """Where to be slow is the failure."""
        return any(
            isinstance(report, Games) and report.subject == LAST_SUBJECT
            for report in self._decoded.values()
        )

    def _require_boards_as_long_as_words(self) -> None:
        """If they fit neither the words named nor the length asked for, we have misread them."""
        words = set(self.start.words.split()) - self._messages_said
        games = [game for game in self.games("ordinary", "lives") if game.is_over and game.length]
        gaps = {
            game: min(abs(len(word) - game.length) for word in named)
            for game in games
            if self.start.files and not game.named
            if (named := words.intersection(screens.words_of(game.last_screen)))
        }
        misread = [game for game, gap in gaps.items() if gap > 1 and game.turns[1:]]
        is_as_asked = all(str(game.length) in self.start.opening.typed for game in games)
        if misread and not (is_as_asked or any(game.named for game in games)):
            raise self.unreadable(misread[0])

    @cached_property
    def start(self) -> Start:
        return self.on(Start)

    @cached_property
    def is_before_the_loop(self) -> bool:
        """Whether it runs well as far as it is written, which is not yet as far as a guess."""
        opening = self.start.opening
        has_ended_well = opening.is_over and not (opening.error or opening.hidden_error)
        is_early = not self.start.has_begun and first_steps.is_before_the_loop(self.program)
        return is_early and has_ended_well

    def next_step(self, tells_faults: bool) -> Failure:
        try:
            boards = self.on(Calls, first_steps.FUNCTION)
            return first_steps.next_step(self.program, boards, bool(self.start.opening.typed))
        except Wrong as wrong:
            return wrong.failure if tells_faults else first_steps.to_do()

    @cached_property
    def shows_hits(self) -> bool:
        return any(game.hits for game in self.games("ordinary", "short", "losses"))

    def games(self, *subjects: str) -> list[Played]:
        """Those that began."""
        for subject in set(subjects) - set(self._games):
            games = map(self.read, self.on(Games, subject).games)
            begun = [game for game in games if game.turns]
            if subject == "ordinary" and not self.dodges:  # which could be how it hides a lie
                begun = [g for g in begun if self._knows_word(g) or g.transcript.error] or begun
            self._games[subject] = begun
        return [game for subject in subjects for game in self._games[subject]]

    @cached_property
    def dodges(self) -> bool:
        return clues.dodge(self.games("rematches"))

    @cached_property
    def is_understood(self) -> bool:
        """Whether some game bears out which question takes the guess, the board and the words."""
        fewest_hits = 1 if self.start.files else 2  # one may fit its own words by chance
        return any(
            (game.named or (game.fits and game.hits >= fewest_hits))
            and (game.is_complete or not game.transcript.is_stuck)
            for game in self.games("ordinary", "short", "lives")
        )

    def _knows_word(self, game: Played) -> bool:
        """Of a program's own words, we may have missed some, or taken half of one for the whole."""
        if self.start.files or (game.is_over and game.named):
            return True
        unfinished = screens.boards(game.last_screen, game.style.blank)
        lengths = {len(seen.board) for seen in unfinished if seen.letters}
        is_a_part = game.is_complete and bool(lengths) and game.length not in lengths
        return not is_a_part and any(map(game.fits_loosely, game.words))

    def _require_sound_reading(self, game: Played) -> None:
        """What looks wrong in a game that we may have misread is no failure."""
        if not self.is_understood:
            self.whole_games("ordinary")
        if self.shows_hits and not (self.is_understood and self._knows_word(game)):
            raise self.unreadable(game) if self.start.files else self.unknown_word(game)

    def whole_games(self, *subjects: str) -> list[Played]:
        """For a check that has to see them to their ends."""
        for game in (games := self.games(*subjects)):
            if game.transcript.is_stuck:
                reason = unanswered(self.witness(game.transcript))
                raise Undecided(replace(reason, given=self._given(game)))
        return games

    def read(self, played: Transcript) -> Played:
        if played.error and played.error.place:  # the probe may have run a changed line
            place = place_in(self.program, played.error.place.line)
            played = played._replace(error=replace(played.error, place=place))
        return Played.of(played, self.start.words, self.start.style, self._messages_said)

    def passes(self, judge: Callable[["Transcripts"], object]) -> bool:
        try:
            judge(self)
        except (Wrong, Undecided):
            return False
        return True

    def as_first_told(self, failure: Failure) -> Failure:
        """An error that spoils several checks is one failure, which is then shown once."""
        if not failure.place:
            return failure
        return self._errors.setdefault((failure.place, failure.cause), failure)

    def witness(self, played: Transcript, lines: int | None = None) -> Witness:
        words = (played.words or self.start.words).split()
        typed = played.typed[:lines]
        return Witness(
            files={name: layout.text(words) for name, layout in self.start.files.items()},
            makes_files=True,
            typed=tuple(typed),
            seed=played.seed if self.start.uses_chance else None,
            transcript=transcript(played.screens, typed).removesuffix("\n"),
        )

    def failure(self, game: Played, turns: int | None, cause: str, expected: str = "") -> Failure:
        """What went wrong after so many turns, or with None at the end of the game.

        Raises `Undecided` if that rests on a reading that no game has borne out.
        """
        if not (game.transcript.error and turns is None):  # a crash needs no reading
            self._require_sound_reading(game)
        return self._shown(game, turns, cause, expected)

    def _shown(self, game: Played, turns: int | None, cause: str, expected: str = "") -> Failure:
        played = game.transcript
        lines = [*played.moves, None][len(game.turns) if turns is None else turns]
        witness = self.witness(played, lines)
        shown = Failure(given=self._given(game), happened=excerpt(witness.transcript))
        told = replace(shown, cause=cause, expected=expected, witness=witness)
        if played.error and lines is None:
            return replace(told, cause=played.error.happened, place=played.error.place, expected="")
        return hidden_errors.noted(told, played.hidden_error)

    def wrong(self, game: Played, turns: int | None, cause: str, expected: str = "") -> Wrong:
        return Wrong(self.failure(game, turns, cause, expected))

    def undecided(self, game: Played, turns: int | None, cause: str, advice: str) -> Undecided:
        return Undecided(replace(self._shown(game, turns, cause), cause=cause, advice=advice))

    def unreadable(self, game: Played, turns: int | None = None) -> Undecided:
        cause = "outfox cannot find the board in what this game prints."
        return self.undecided(game, turns, cause, _ON_ONE_LINE)

    def unknown_word(self, game: Played) -> Undecided:
        cause = "outfox cannot tell which words this game plays with."
        return self.undecided(game, None, cause, "Read them from words.txt, one a line.")

    def _given(self, game: Played) -> str:
        if not self.start.files or not game.words:
            return _MANY_LENGTHS if self.start.files else ""
        if len(game.words) == 1:
            return f"a list whose only word of this length is {game.words[0]}"
        if len(game.words) > _MOST_WORDS_SHOWN:
            return f"a list with {len(game.words)} words of this length"
        return f"a list of {listing(game.words)}"

    def _why_no_game(self, opening: Transcript) -> Wrong | Undecided:
        witness = self.witness(opening)
        given = _MANY_LENGTHS if self.start.files else ""
        shown = Failure(given=given, happened=excerpt(witness.transcript), witness=witness)
        if name := printable(self.start.lacking):
            cause = f"The program cannot start here, perhaps because outfox cannot give it {name}."
            return Undecided(replace(shown, cause=cause, advice="Read the words from words.txt."))
        if self.start.may_refuse_us and opening.is_over:
            return Undecided(replace(unanswered(witness), given=given))
        takes_arguments = "argv" in self.program.source or "argparse" in self.program.source
        if takes_arguments and opening.is_over and not (opening.error and opening.typed):
            cause = "The program ends at once, and may need arguments that outfox does not know."
            if error := opening.error:
                shown = replace(shown, place=error.place, happened=error.happened)
            return Undecided(replace(shown, cause=cause, advice="Let it start without any."))
        if error := opening.error:
            # With no cause yet, since an error this early often comes from another line.
            happened = f"{error.happened}\n{shown.happened}"
            return Wrong(replace(error, given=given, happened=happened, witness=witness))
        if not opening.is_over:
            cause = "outfox found no answers that lead to a board that it can read."
            advice = (
                f"{_ON_ONE_LINE} Let each question show the answers that it takes, as in (y/n)."
            )
            stuck = replace(shown, cause=cause, advice=advice)
            return Undecided(hidden_errors.noted(stuck, opening.hidden_error))
        cause = "The program ends before it asks for a letter."
        ended = replace(shown, cause=cause, expected=_LIKE_A_BOARD)
        return Wrong(hidden_errors.noted(ended, opening.hidden_error))

    @cached_property
    def _messages_said(self) -> set[str]:
        return set(self.start.messages)

    @cached_property
    def _games(self) -> dict[str, list[Played]]:
        return {}

    @cached_property
    def _errors(self) -> dict[tuple[Place, str], Failure]:
        return {}
