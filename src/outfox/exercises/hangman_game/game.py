"""One game with a student's program: what was typed and printed, and what a player learns."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from outfox.exercises.dialog import transcripts
from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.hosts import Words
from outfox.exercises.hangman_game.reports import Transcript
from outfox.exercises.hangman_game.screens import Sighting
from outfox.hangman.letters import is_word
from outfox.hangman.patterns import BLANK, Board, board_for


class Guess(NamedTuple):
    typed: str
    screen: str  # all that was printed in answer, with the next prompt
    is_new_letter: bool
    board: Board | None  # as shown
    is_hit: bool | None  # None if nothing was guessed, or the game ended without telling
    guessed: str  # with this turn
    possible: Words  # the words that fit every answer so far


@dataclass(eq=False)
class Game:
    words: Words  # those that have the board's length
    length: int
    style: screens.Style
    first_screen: str
    messages: Collection[str] = ()  # words that the program says anyway
    turns: list[Guess] = field(default_factory=list)
    is_over: bool = False

    def __post_init__(self) -> None:
        self._pictures = 0  # that look like an empty board, and are printed beside a true one
        self.board: Board | None = None  # the latest that was shown
        self.first_board = self.board = self._board_in(self.first_screen, "", is_over=False)
        self.given = (self.first_board or "").replace(BLANK, "")  # some games give a letter free

    @property
    def guessed(self) -> str:
        return self.turns[-1].guessed if self.turns else ""

    @property
    def possible(self) -> Words:
        return self.turns[-1].possible if self.turns else self.words

    @property
    def last_screen(self) -> str:
        return self.turns[-1].screen if self.turns else self.first_screen

    @property
    def boards(self) -> list[Board | None]:
        return [self.first_board, *(turn.board for turn in self.turns)]

    @property
    def named(self) -> list[str]:
        """The words of the list that the last screen has, apart from the program's messages."""
        return [w for w in screens.words_in(self.last_screen, self.words) if w not in self.messages]

    @property
    def word(self) -> str | None:
        """The host's word, if the list has no other, or it has been named or found."""
        if len(self.words) == 1:
            return self.words[0]
        named = screens.words_in(self.last_screen, self.possible) if self.is_over else []
        found = [word for word in named if word not in self.messages] or named or self.possible
        return found[0] if len(found) == 1 else None

    @property
    def is_complete(self) -> bool:
        """Whether every letter of the word has been guessed."""
        words = [word] if (word := self.word) else self.possible
        return bool(words) and all(map(self.has_all_of, words))

    @property
    def hits(self) -> int:
        return sum(turn.is_hit is True for turn in self.turns)

    @property
    def misses(self) -> int:
        """A last guess that no board answers counts as one."""
        guesses = [turn for turn in self.turns if turn.is_new_letter]
        if len(self.words) == 1:
            return sum(turn.typed not in self.words[0] for turn in guesses)
        return sum(not turn.is_hit for turn in guesses)

    @property
    def is_lost(self) -> bool:
        return self.is_over and not any(map(self.has_all_of, self.possible or self.named))

    def has_all_of(self, word: str, more: str = "") -> bool:
        places = zip(word, self.first_board or BLANK * self.length, strict=True)
        return all(letter == shown or letter in self.guessed + more for letter, shown in places)

    def fits_loosely(self, word: str) -> bool:
        """Whether it has the hits and none of the misses, wherever they were shown."""
        return all(t.is_hit == (t.typed in word) for t in self.turns if t.is_hit is not None)

    def add(self, typed: str, screen: str, is_over: bool = False) -> None:
        """Only the new letter's places are read, so a board that forgets still tells the truth."""
        typed = screens.small(typed)
        is_new = len(typed) == 1 and is_word(typed) and typed not in self.guessed
        guessed, possible = self.guessed + typed * is_new, self.possible
        board = self._board_in(screen, guessed + self.given, is_over)
        complete = [word for word in possible if self.has_all_of(word, typed * is_new)]
        has_letters = bool(board and board.strip(BLANK + self.given))
        if not is_over and is_new and self._is_followed_by_another(screen, complete):
            is_over, board, has_letters = True, None, False
        if not is_over and is_new and not has_letters:
            is_over = self._has_ended(screen, complete)
        if is_over or not has_letters:  # a full board has no blank to go by
            board = next(iter(screens.words_in(screen, complete)), board)
        is_hit = typed in (board or "")
        is_told = is_new and (is_hit or not (is_over or (complete and not board)))
        if is_told and typed not in self.given:
            places = (typed if c == typed else f"[^{typed}]" for c in board or BLANK * self.length)
            possible = list(filter(re.compile("".join(places)).match, possible))
        if board and any(t.typed in board for t in self.turns if t.is_hit is False and not t.board):
            # What passed for a miss was only not shown yet.
            possible = [word for word in self.words if board_for(word, guessed) == board]
        self.turns.append(
            Guess(typed, screen, is_new, board, is_hit if is_told else None, guessed, possible)
        )
        self.is_over, self.board = is_over, board or self.board

    def _is_followed_by_another(self, screen: str, complete: Words) -> bool:
        """Whether it says something new, and then shows a board that cannot be this game's."""
        if not (self.board and self.turns[1:]):
            return False
        lines, blank = screen.split("\n"), self.style.blank
        seen = ([b for b in screens.boards(line, blank) if b.style == self.style] for line in lines)
        last = next(filter(None, reversed(list(seen))), [])
        pictures = screens.boards(self.last_screen, blank)
        if not last or any(screens.continues(b.board, self.board) or b in pictures for b in last):
            return False
        own = [b for b in screens.of_length(screen, self.length, blank) if b.letters]
        is_shown_too = any(screens.continues(each.board, self.board) for each in own)
        if is_shown_too and not screens.words_in(screen, self.possible):
            return False
        shown = [board for board in self.boards if board]
        if not all(map(screens.continues, shown[1:], shown)):
            return False  # its boards are wrong anyway
        said = set(screens.words_of(" ".join(turn.screen for turn in self.turns)))
        is_afresh = len(last[0].board) != self.length or not last[0].letters - set(self.given)
        is_named = any(word not in said for word in screens.words_in(screen, self.possible))
        has_ended = bool(complete) or is_named or (is_afresh and self.misses > 1)
        return has_ended and self._has_news(screen)

    def _has_ended(self, screen: str, complete: Words) -> bool:
        """Some games go straight on to the next word, or ask for all things at one place."""
        if not self.turns:
            return False
        blank = self.style.blank
        missed = [turn.screen for turn in self.turns if turn.is_hit is False]
        now, *earlier = (screens.likeness(each, self.first_screen) for each in [screen, *missed])
        is_like_the_first = bool(earlier) and now > max(earlier) + 1
        if is_like_the_first and screens.numbers_in(screen) == screens.numbers_in(self.last_screen):
            is_like_the_first = self._has_news(screen)  # or it has only drawn the same remark
        is_found = self.hits > 0 and bool(complete)
        empty = {seen.style for seen in screens.boards(screen, blank) if not seen.letters}
        if self.style in empty and (is_like_the_first or is_found):
            return True
        named = set(screens.words_in(screen, self.possible)) - set(self.messages)
        if len(named) != 1 or screens.words_in(self.first_screen + self.last_screen, named):
            return False
        rest = screens.small(screen).rpartition(named.pop())[2]
        if any(seen.letters <= set(self.given) for seen in screens.boards(rest, blank)):
            return True
        prompts = [screens.prompt_of(turn.screen) for turn in self.turns]
        is_steady = prompts[-1] in [screens.prompt_of(self.first_screen), *prompts[:-1]]
        return is_steady and screens.prompt_of(screen) not in prompts

    def _rivals(self, screen: str) -> int:
        """How many things on it look just like a board."""
        seen = screens.of_length(screen, self.length, self.style.blank)
        return sum(each.style == self.style for each in seen)

    def _has_news(self, screen: str) -> bool:
        said = screens.words_of(" ".join([self.first_screen, *(t.screen for t in self.turns)]))
        return any(len(word) > 1 for word in set(screens.words_of(screen)).difference(said))

    def _board_in(self, screen: str, letters: str, is_over: bool) -> Board | None:
        seen = screens.board_in(screen, self.length, letters, self.style, self.board)
        denied = {turn.typed for turn in self.turns if turn.is_hit is False and turn.board}
        if (
            seen
            and seen.letters & denied
            and self._rivals(screen) > self._rivals(self.first_screen)
        ):
            letters = "".join(set(letters) - denied)  # that was a list of the letters tried
            seen = screens.board_in(screen, self.length, letters, self.style, self.board)
        if not seen and not letters:  # the first board is often printed by a line of its own
            styles = (self.style._replace(blank=blank) for blank in screens.BLANKS)
            others = (screens.board_in(screen, self.length, "", style) for style in styles)
            return next((each.board for each in others if each), None)
        if not seen or (is_over and (seen.style != self.style or seen.letters - set(letters))):
            return None
        empty = Sighting(BLANK * self.length, seen.style)
        pictures = screens.of_length(screen, self.length, self.style.blank).count(empty)
        if seen.letters:
            self._pictures = min(self._pictures or pictures, pictures)
            return seen.board
        is_picture = pictures <= self._pictures or (self.hits and seen.style != self.style)
        return None if is_picture else seen.board


@dataclass(eq=False, kw_only=True)
class Played(Game):
    """A game that has been read from its transcript."""

    transcript: Transcript

    @classmethod
    def of(
        cls, transcript: Transcript, words: str, style: screens.Style, messages: Collection[str]
    ) -> "Played":
        """`words` is the usual list, for a transcript that has none of its own."""
        first, *turns = transcripts.turns(transcript.screens, transcript.moves)
        of_length = words_of_length(transcript.words or words, transcript.length)
        game = cls(of_length, transcript.length, style, first, messages, transcript=transcript)
        for number, (line, screen) in enumerate(zip(transcript.moves, turns, strict=True), 1):
            game.add(transcript.typed[line], screen, transcript.is_over and number == len(turns))
        return game

    @property
    def has_other_answers(self) -> bool:
        """Whether more than guesses and Enter were typed, once it had begun."""
        moves, typed = self.transcript.moves, self.transcript.typed
        return any(typed[line] for line in range(moves[0], len(typed)) if line not in moves)

    @property
    def fits(self) -> bool:
        """Whether it was played with a word of the list, as far as anyone can tell."""
        return bool(self.turns and self.possible)


@lru_cache(maxsize=4)
def split(words: str) -> list[str]:
    return words.split()


@lru_cache(maxsize=64)
def words_of_length(words: str, length: int) -> list[str]:
    return list(dict.fromkeys(word for word in split(words) if len(word) == length))
