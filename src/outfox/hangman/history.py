"""What happened in a game, guess by guess: the source of records, replays and `--reveal`."""

from dataclasses import dataclass, replace

from outfox.hangman.index import WordSet, places_of
from outfox.hangman.patterns import BLANK, Board, Pattern, spelt_board
from outfox.hangman.rules import Game, final_word

_EXAMPLES = 3


@dataclass(frozen=True)
class Family:
    pattern: Pattern
    size: int
    examples: tuple[str, ...]  # a few of its words, spread over the alphabet


@dataclass(frozen=True)
class Dodge:
    """One guess: the families that the host could choose from, largest first, and its choice."""

    letter: str
    families: tuple[Family, ...]
    kept: Family

    @property
    def missed(self) -> bool:
        return not self.kept.pattern.strip(BLANK)

    @property
    def words_before(self) -> int:
        return sum(family.size for family in self.families)


@dataclass(frozen=True)
class History:
    """A game that has stopped. It gives the word away, so show it only then."""

    word: str
    lives: int  # at the start
    dodges: tuple[Dodge, ...]

    def guessed(self, step: int) -> str:
        """The letters of the first `step` guesses."""
        return "".join(dodge.letter for dodge in self.dodges[:step])

    def board(self, step: int) -> Board:
        patterns = [dodge.kept.pattern for dodge in self.dodges[:step]]
        return "".join(
            letter if any(pattern[at] != BLANK for pattern in patterns) else BLANK
            for at, letter in enumerate(self.word)
        )

    def misses(self, step: int) -> int:
        return sum(dodge.missed for dodge in self.dodges[:step])

    @property
    def won(self) -> bool:
        return BLANK not in self.board(len(self.dodges))

    @property
    def lost(self) -> bool:
        return self.misses(len(self.dodges)) == self.lives


def history_of(game: Game) -> History:
    index, word = game._index, final_word(game)
    spelt = game._spelling.of(word)
    possible, dodges = index.everything, []
    for letter in game.guessed:
        sets = index.families(possible, letter)
        families = {places: _family(game, words, letter) for places, words in sets.items()}
        kept = places_of(letter, word)
        families[kept] = replace(families[kept], pattern=spelt_board(spelt, letter))
        ranked = sorted(families.values(), key=lambda family: (-family.size, family.pattern))
        dodges.append(Dodge(letter, tuple(ranked), families[kept]))
        possible = sets[kept]
    return History(spelt, game.lives + game.misses, tuple(dodges))


def _family(game: Game, word_set: WordSet, letter: str) -> Family:
    words = game._index.to_words(word_set)
    shown = min(_EXAMPLES, len(words))
    spread = (words[(2 * n + 1) * len(words) // (2 * shown)] for n in range(shown))
    examples = tuple(map(game._spelling.of, spread))
    return Family(spelt_board(examples[0], letter), len(words), examples)
