"""Plays games with a program in one `Setup`, and with one way through its opening questions."""

import copy
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outfox.exercises.dialog.driver import Driver
from outfox.exercises.dialog.keyboard import Dialog, Typist
from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.game import Game, Played, split, words_of_length
from outfox.exercises.hangman_game.probe import own_words
from outfox.exercises.hangman_game.probe.bench import Bench, hits_in
from outfox.exercises.hangman_game.probe.players import Player
from outfox.exercises.hangman_game.reports import Setup, Transcript
from outfox.hangman.patterns import BLANK

_LETTERS_TO_SCOUT = 12
_WORDY = 3  # letters on a first board: so many belong to a word beside it


class Deal(NamedTuple):
    """A list and the program's random numbers, with which its board has this length."""

    words: str  # empty for the usual list
    seed: int
    length: int


class Session:
    def __init__(self, bench: Bench, setup: Setup, first: Sequence[str] = ()) -> None:
        """`first` are the answers to begin with."""
        self.bench = bench
        self.setup = setup
        self.driver = Driver(bench, bench)
        bench.prepare(setup, bench.lists.with_commonest_letter, 0, ())
        self.has_begun = self.driver.open(first)
        if not self.driver.opening.ran_away:
            self._see_files()
        self.files = dict(bench.word_file.replaced)  # that get our words
        self.file_words = own_words.in_files(*bench.word_file.own.values())
        self.words = bench.lists.natural if self.files else bench.own_words
        self.alphabet = bench.alphabet
        self.messages = {*bench.messages, *bench.code_words * bool(self.files or self.file_words)}
        self.style = screens.likeliest_style(self.driver.opening.screens[-1]) or screens.Style()
        self.has_shown_a_hit = False  # until then, the style is a guess
        self._pictures: set[int] = set()  # the lengths of other things that look like a board
        first_letters = "" if self.files else bench.telling_letters
        self._scouting = list(dict.fromkeys(first_letters + self.alphabet))[:_LETTERS_TO_SCOUT]
        if self.has_begun and self.files:
            self.deal(bench.lists.with_commonest_letter)  # where a hit is sure

    def _see_files(self) -> None:
        """Which it reads this way. An evil host has no need of its words until the first guess."""
        bench, typed = self.bench, self.driver.opening.typed

        def run(*lines: str) -> None:
            answers = iter(lines)
            bench.run(lambda dialog: next(answers, None))

        run(*typed)
        if self.has_begun and not (bench.word_file.replaced or bench.word_file.own):
            run(*typed, bench.as_typed(bench.cases.alphabet[0]))
            bench.word_file.own.clear()  # such as a picture of the gallows

    def answering(self, line: int, answer: str) -> "Session":
        other = copy.copy(self)
        other.driver = self.driver.answering(line, answer)
        return other

    def choices(self, line: int) -> Iterator[str]:
        """The other answers to a question of the opening."""
        self.bench.prepare(self.setup, self.bench.lists.with_commonest_letter, 0, ())
        return self.driver.choices(line)

    def deal(self, words: str = "", seed: int = 0) -> Deal | None:
        """Guess until a letter shows, to see how long the board is. None if no game begins."""
        letters = iter(self._scouting)

        def scout(dialog: Dialog) -> str | None:
            is_seen = dialog.moves and hits_in(dialog, dialog.moves[-1])
            return None if is_seen else next(letters, None)

        dialog = self.run(words, seed, scout)
        return Deal(words, seed, self.length_in(dialog, words)) if dialog.moves else None

    def play(self, deal: Deal, player: Player) -> Played:
        words = words_of_length(deal.words or self.words, deal.length)
        game: Game | None = None
        guesses: Iterator[str] = iter(())

        def next_guess(dialog: Dialog) -> str | None:
            nonlocal game, guesses
            if game is None:
                game = Game(words, deal.length, self.style, dialog.turns[0], self.messages)
                guesses = player(game)
            else:
                game.add(dialog.typed[dialog.moves[-1]], dialog.turns[-1])
            return None if game.is_over else next(guesses, None)

        dialog = self.run(deal.words, deal.seed, next_guess)
        played = self._read(dialog, deal)
        if played.is_lost and not played.named:
            longer = (self._read(each, deal) for each in self.driver.farewells(dialog))
            return next((each for each in longer if each.is_lost and each.named), played)
        return played

    def _read(self, dialog: Dialog, deal: Deal) -> Played:
        return Played.of(self.transcript(dialog, deal), self.words, self.style, self.messages)

    def run(self, words: str, seed: int, player: Typist, turns: int = 0) -> Dialog:
        bench = self.bench
        bench.prepare(self.setup, words or self.words, seed, self.files)
        bench.student.guard.turns = turns or bench.student.guard.turns
        return self.driver.play(lambda dialog: (move := player(dialog)) and bench.as_typed(move))

    def transcript(self, dialog: Dialog, deal: Deal) -> Transcript:
        explained = self.bench.student.explained
        guessed_at = {dialog.questions[line].place for line in dialog.moves}
        return Transcript(
            screens=dialog.screens,
            typed=dialog.typed,
            moves=dialog.moves,
            is_over=dialog.is_over,
            is_stuck=dialog.is_stuck,
            error=explained(dialog.error) if dialog.error else None,
            hidden_error=explained(dialog.hidden_error) if dialog.hidden_error else None,
            has_words_in_code=not (self.files or self.file_words),
            asks_anew=dialog.waiting is not None and dialog.waiting.place not in guessed_at,
            **deal._asdict(),
        )

    def length_in(self, dialog: Dialog, words: str) -> int:
        return self._places_in(dialog, words) // (2 if self.setup.has_two_boards else 1)

    def _places_in(self, dialog: Dialog, words: str) -> int:
        """Best by a hit. A new game may have begun by then, so the first screen has a say."""
        words = words or self.words
        hit = self._hit_in(dialog, words)
        empty = self._empty_boards(dialog.turns[0])
        if not empty and not hit:
            empty = self._empty_boards(dialog.turns[1])
        likely = [length for length in empty if length not in self._pictures]
        seen = screens.boards(dialog.turns[0], self.style.blank)
        at_first = {len(each.board) for each in seen if len(each.letters) < _WORDY}
        given = [len(each.board) for each in seen if each.letters and each.style == self.style]
        likely = likely or given[-1:]
        if hit and (len(hit.board) in at_first or not likely):
            return len(hit.board)
        known = [length for length in likely or empty if words_of_length(words, length)]
        return (known or likely or empty or [0])[-1]

    def _hit_in(self, dialog: Dialog, words: str) -> screens.Sighting | None:
        """The first hit tells how the board is printed, and what is printed beside it."""
        # The last move first, since an earlier one takes later letters for no part of the board.
        hits = [each for line in reversed(dialog.moves) for each in hits_in(dialog, line)]
        if self.has_shown_a_hit:  # a list of the misses can look like a board too
            at_first = {each.style for each in screens.boards(dialog.turns[0], self.style.blank)}
            in_style = [each for each in hits if each.style == self.style]
            hits = in_style if in_style or self.style in at_first else hits
        # A letter beside the board, as in "is a _ e _", is part of it only if some word fits so.
        patterns = {each: re.compile(each.board.replace(BLANK, ".")) for each in hits}
        fitting = (each for each in hits if any(map(patterns[each].fullmatch, split(words))))
        hit = next(fitting, hits[-1] if hits else None)
        if hit and not self.has_shown_a_hit:
            self.style, self.has_shown_a_hit = hit.style, True
            lines = dialog.turns[-1].split("\n")
            others = [line for line in lines if hit not in screens.boards(line, hit.style.blank)]
            self._pictures = set(self._empty_boards("\n".join(others)))
        return hit

    def _empty_boards(self, screen: str) -> list[int]:
        seen = screens.boards(screen, self.style.blank)
        empty = [each for each in seen if not each.letters and len(each.board) > 1]
        in_style = [each for each in empty if each.style == self.style]
        return [len(each.board) for each in in_style or empty]
