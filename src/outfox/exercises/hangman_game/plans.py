"""The games that are played, by subject: each one's words, and how its player guesses."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from outfox.exercises.hangman_game import hosts, large_list
from outfox.exercises.hangman_game.cases import Case, OfLength
from outfox.exercises.hangman_game.game import Game
from outfox.exercises.hangman_game.hosts import Words

Guesser = Callable[[Game], str | None]  # None leaves the game

MOST_MISSES = 30
# In the order in which they are played. The large list is last, since the clock may end it.
SUBJECTS = ("hits", "lives", "win", "repeats", "nonsense", "truth", "evil", "rematch", "secret")
LARGE = "large"


class Plan(NamedTuple):
    words: Words
    guesser: Guesser
    seed: int = 0  # for the program's random numbers


def plans(subject: str, cases: OfLength) -> list[Plan]:
    if subject == LARGE:
        words = large_list.large_list(cases.alphabet)
        of_length = [word for word in words if len(word) == len(cases.simple)] or words[-1:]
        return [Plan(of_length, _typing(cases.alphabet[: large_list.GUESSES]))]
    return _with_one_word(subject, cases) or _with_a_choice(subject, cases)


def _with_one_word(subject: str, cases: OfLength) -> list[Plan]:
    """With one word to choose from, an honest host and an evil one must answer alike."""
    hits, misses = list(dict.fromkeys(cases.simple)), cases.absent[:MOST_MISSES]
    hit, miss = hits[:1], misses[:1]
    if subject == "hits":
        # The last letter would end the game, and with it the boards.
        orders = [
            (word, sorted(set(word), key=lambda c: (-word.count(c), c))) for word in cases.repeating
        ]
        games = [(word, order[:-1]) for word, order in orders]
        games += [(cases.simple, [*hit, *miss, *hits[1:-1]]), (cases.simple, hits[:0:-1])]
        return [Plan([word], _typing(order)) for word, order in games]
    scripts = {
        "lives": [misses, hit + misses, hits[:-1] + misses],
        "win": [hits, [*miss, *reversed(hits)]],
        "repeats": [hit * len(hits) + misses, hit + miss + misses],
        "nonsense": [[text, *hit, *misses] for text in ("7", "", "%", _two_letters(misses))],
    }
    return [Plan([cases.simple], _typing(script)) for script in scripts.get(subject, [])]


def _with_a_choice(subject: str, cases: OfLength) -> list[Plan]:
    if subject == "secret":
        few = cases.evil[0].words[:3]  # all are still possible when this game is lost
        misses = [letter for letter in cases.alphabet if letter not in "".join(few)]
        return [
            Plan(cases.long, _typing(cases.alphabet[3:7])),
            Plan(few, _typing(misses[:MOST_MISSES])),
        ]
    if subject == "truth":
        guessers = [(case, each) for case in cases.truth for each in (_to_win, _to_lose)]
        guessers += [(case, _to_lose) for case in cases.evil[:2]]
        return [Plan(c.words, partial(each, c), seed) for seed, (c, each) in enumerate(guessers)]
    if subject == "rematch":  # the same words and random numbers, and a guess at each word in turn
        words = cases.evil[0].words
        rarity = Counter("".join(words)).__getitem__
        return [Plan(words, _typing([min(word, key=rarity)])) for word in words]
    return [Plan(c.words, partial(_to_find, c), seed) for seed, c in enumerate(cases.evil)]


def _two_letters(letters: list[str]) -> str:
    """Neighbours if it can, since those get through a test such as `typed in "abcdef"`."""
    pairs = pairwise(sorted(letters))
    return "".join(min(pairs, key=lambda pair: ord(pair[1]) - ord(pair[0]), default=""))


def _typing(script: Iterable[str]) -> Guesser:
    lines = list(script)
    return lambda game: lines[len(game.turns)] if len(game.turns) < len(lines) else None


def _to_find(case: Case, game: Game) -> str | None:
    """Plays well, until it knows the word or has used up the lives that count."""
    if len(game.possible) < 2 or game.misses >= hosts.LIVES:
        return None
    return hosts.commonest_letter(game.possible, game.guessed, case.order)


def _to_win(case: Case, game: Game) -> str | None:
    if not set("".join(game.possible)) - set(game.guessed):
        return None
    return hosts.commonest_letter(game.possible, game.guessed, case.order)


def _to_lose(case: Case, game: Game) -> str | None:
    """After one good guess, the letters that are in fewest words, but in some if it can."""
    left = [letter for letter in case.order if letter not in game.guessed]
    if not game.possible or not left or game.misses >= MOST_MISSES:
        return None
    if not game.turns:
        return _to_win(case, game)

    def risk(letter: str) -> tuple[bool, bool, int]:
        having = sum(letter in word for word in game.possible)
        return having == len(game.possible), having == 0, having

    return min(left, key=risk)
