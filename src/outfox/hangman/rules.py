"""The rules: a game is a value, and a guess gives the next game."""

from dataclasses import dataclass, field, replace
from enum import Enum

from outfox.chance import Chance
from outfox.hangman.index import Index, WordSet
from outfox.hangman.letters import Spelling, is_word, plain, small, visible
from outfox.hangman.patterns import BLANK, Board, spelt_board
from outfox.hangman.turn import Host, Question
from outfox.hangman.words import Pool


class Outcome(Enum):
    """What the last guess did."""

    STARTED = "started"
    HIT = "hit"
    MISS = "miss"
    REPEATED = "repeated"


@dataclass(frozen=True)
class Game:
    """One moment of a game. The public fields are all that a player may know."""

    board: Board
    guessed: str
    misses: int
    lives: int  # those left
    outcome: Outcome
    _index: Index = field(repr=False)
    _possible: WordSet = field(repr=False)
    _host: Host = field(repr=False)
    _seed: int = field(repr=False)
    _secret: str = field(repr=False)  # drawn before the game; only the honest host keeps to it
    _spelling: Spelling = field(repr=False, compare=False)
    _fresh: WordSet = field(repr=False)  # the words that the host keeps to, in a sitting
    _plan: object = field(default=None, repr=False, compare=False)

    @property
    def won(self) -> bool:
        return BLANK not in self.board

    @property
    def lost(self) -> bool:
        return self.lives == 0

    @property
    def over(self) -> bool:
        return self.won or self.lost

    @property
    def possible(self) -> tuple[str, ...]:
        """The words of the list that fit everything the host has said, in plain letters."""
        return self._index.to_words(self._possible)

    @property
    def word(self) -> str | None:
        """The word, once the game is over."""
        return spelt_word(self) if self.over else None

    def guess(self, letter: str) -> "Game":
        if self.over:
            raise ValueError("The game is over.")
        letter = as_letter(letter, self._spelling.turkish)
        if letter in self.guessed:
            return replace(self, outcome=Outcome.REPEATED)
        question = self._question(letter)
        places, plan = self._host(question)
        kept, guessed = question.families[places], self.guessed + letter
        cost = 0 if places else 1
        return replace(
            self,
            board=spelt_board(self._spelling.of(self._index.first(kept)), guessed),
            guessed=guessed,
            misses=self.misses + cost,
            lives=self.lives - cost,
            outcome=Outcome.MISS if cost else Outcome.HIT,
            _possible=kept,
            _plan=plan,
        )

    def _question(self, letter: str) -> Question:
        return Question(
            index=self._index,
            possible=self._possible,
            guessed=self.guessed,
            letter=letter,
            families=self._index.families(self._possible, letter),
            lives=self.lives,
            seed=self._seed,
            secret=self._secret,
            plan=self._plan,
        )


def before_first_guess(
    pool: Pool, fresh: WordSet, lives: int, host: Host, seed: int, plan: object
) -> Game:
    index = pool.index
    return Game(
        board=BLANK * index.length,
        guessed="",
        misses=0,
        lives=lives,
        outcome=Outcome.STARTED,
        _index=index,
        _possible=index.everything,
        _host=host,
        _seed=seed,
        _secret=_random_word(index.words, seed),
        _spelling=pool.spelling,
        _fresh=fresh,
        _plan=plan,
    )


def as_letter(text: object, turkish: bool) -> str:
    """The letter that a player typed, small and plain. Raises ValueError for anything else."""
    letter = plain(small(visible(text).strip(), turkish)) if isinstance(text, str) else ""
    if len(letter) != 1 or not is_word(letter):
        raise ValueError(f"A guess is one letter, not {text!r}.")
    return letter


def final_word(game: Game) -> str:
    """The word to show if the game stops here: the one drawn before it, if that still fits."""
    left = game._index.to_words(game._possible & game._fresh)
    return game._secret if game._secret in left else _random_word(left, game._seed)


def spelt_word(game: Game) -> str:
    """`final_word`, as the list spells it."""
    return game._spelling.of(final_word(game))


def hits(guessed: str, board: Board) -> list[str]:
    return [letter for letter in guessed if spelt_board(board, letter).strip(BLANK)]


def count_possible(game: Game) -> int:
    return game._possible.bit_count()


def _random_word(words: tuple[str, ...], seed: int) -> str:
    return Chance(seed).choice(words)
