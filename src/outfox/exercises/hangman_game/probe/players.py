"""Ways to play. Each is a generator of guesses, which reads the game as it goes on."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from outfox.exercises.hangman_game import hosts
from outfox.exercises.hangman_game.game import Game

Player = Callable[[Game], Iterator[str]]

MOST_MISSES = 30


def typing(lines: Iterable[str]) -> Player:
    return lambda game: iter(lines)


def to_win(order: str, first: Iterable[str] = (), hint: str = "") -> Player:
    """After `first`, guesses the letter that is in most words. `hint` may be the host's word."""

    def guesses(game: Game) -> Iterator[str]:
        yield from first
        while game.misses < MOST_MISSES:
            words = [hint] if hint in game.possible else _likely(game)
            wanted = set("".join(words) or order) - set(game.guessed)
            if not (letters := [c for c in order if c in wanted]):
                return
            new = "".join(c for c in letters if c not in game.given)
            yield hosts.commonest_letter(words, game.guessed, new or "".join(letters))

    return guesses


def to_lose(order: str, first: Iterable[str] = (), hint: str = "") -> Player:
    """After `first`, guesses the letter that is in fewest words. It never fills the board."""

    everyday = [c for c in order if c.isascii() == order[0].isascii()]  # it may refuse an accent

    def guesses(game: Game) -> Iterator[str]:
        yield from first
        while game.misses < MOST_MISSES:
            words = [hint] if hint in game.possible else _likely(game)
            counts = Counter(letter for word in words for letter in set(word))
            left = [c for c in everyday if c not in game.guessed + game.given]
            letter = min(left, key=counts.__getitem__, default="")
            if not letter or counts[letter] == len(words) > 0:
                return
            yield letter

    return guesses


def to_find(order: str) -> Player:
    """Plays well, until it knows the word or has used up the lives that count."""

    def guesses(game: Game) -> Iterator[str]:
        while len(game.possible) > 1 and game.misses < hosts.LIVES:
            yield hosts.commonest_letter(game.possible, game.guessed, order)

    return guesses


def nonsense(absent: Iterable[str]) -> list[str]:
    """The two letters are neighbours, since those get past a test such as `typed in "abcdef"`."""
    pair = min(pairwise(sorted(absent)), key=lambda two: ord(two[1]) - ord(two[0]), default="xx")
    return ["7", "", "%", "".join(pair)]


def _likely(game: Game) -> hosts.Words:
    """The words that fit, or after a lie those that last did."""
    earlier = (turn.possible for turn in reversed(game.turns) if turn.possible)
    return next(earlier, game.words)
