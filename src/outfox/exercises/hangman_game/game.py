"""One game with a student's program: what was typed and printed, and what a player learns."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from outfox.exercises.failure import Failure
from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.hosts import Words
from outfox.hangman.letters import is_word
from outfox.hangman.patterns import BLANK, Board


def is_letter(typed: str) -> bool:
    return len(typed) == 1 and is_word(typed)


class Guess(NamedTuple):
    typed: str
    screen: str  # all that was printed in answer, with the next prompt
    is_new_letter: bool
    board: Board | None  # as shown
    is_hit: bool | None  # None if nothing was guessed, or the game ended without telling
    guessed: str  # with this turn
    possible: Words  # the words that fit every answer so far


@dataclass
class Game:
    words: Words  # all of one length
    style: screens.Style
    first_screen: str = ""
    turns: list[Guess] = field(default_factory=list)
    is_over: bool = False
    error: Failure | None = None
    hidden_error: Failure | None = None
    work: int = 0

    @property
    def length(self) -> int:
        return len(self.words[0])

    @property
    def guessed(self) -> str:
        return self.turns[-1].guessed if self.turns else ""

    @property
    def possible(self) -> Words:
        return self.turns[-1].possible if self.turns else self.words

    @property
    def misses(self) -> int:
        return sum(turn.is_hit is False for turn in self.turns)

    @property
    def last_screen(self) -> str:
        return self.turns[-1].screen if self.turns else self.first_screen

    def add(self, typed: str, screen: str, is_over: bool) -> None:
        """Only the new letter's places are read, so a board that forgets still tells the truth."""
        is_new = is_letter(typed) and typed not in self.guessed
        guessed, possible = self.guessed + typed * is_new, self.possible
        board = screens.board_in(screen, self.length, guessed, self.style, only_in_style=is_over)
        complete = [word for word in possible if not word.strip(guessed)]
        if is_over or not (board and board.strip(BLANK)):  # a full board has no blank to go by
            board = next(iter(screens.words_in(screen, complete)), board)
        is_hit = typed in (board or "")
        is_told = is_new and (is_hit or not is_over)
        if is_told:
            places = (typed if c == typed else f"[^{typed}]" for c in board or BLANK * self.length)
            possible = list(filter(re.compile("".join(places)).match, possible))
        self.turns.append(
            Guess(typed, screen, is_new, board, is_hit if is_told else None, guessed, possible)
        )
        self.is_over = is_over
