"""The lists that a program is played on, drawn from any word list. Probe and judge share them."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import cached_property, lru_cache
from itertools import groupby, takewhile
from string import ascii_lowercase
from typing import NamedTuple

from outfox.chance import Chance
from outfox.exercises.hangman_game import hosts
from outfox.exercises.hangman_game.hosts import Words
from outfox.hangman import letters as spelling

USUAL_LENGTH = 5
SHORTEST_WORD = 2  # with one letter, the first hit ends the game

_MOST_WORDS_OF_A_LENGTH, _USUAL_OF_A_LENGTH, _FEW = 5_000, 48, 3
_USUAL_SAMPLE = 1_500  # so that rare lengths stay rare
_CANDIDATES, _PLAIN_LISTS, _TRICKY_LISTS = 24, 8, 4
_RANDOM_LISTS, _WORDS_OF_A_RANDOM_LIST = 12, 100
_MOST_ALIKE = 6
_LONGEST_ALPHABET = 40


class Case(NamedTuple):
    words: Words
    order: str  # the alphabet, in the order in which the player breaks ties


class Lists(NamedTuple):
    """Each has words of all lengths, since a game may choose its own."""

    natural: str  # a fair sample of the whole list
    with_commonest_letter: str  # so a hit is sure, in many patterns that a careless host mixes up
    single: list[
        str
    ]  # copies of one word of each length: with no letter twice, its first, its last
    of_few_letters: str  # a game can be lost with many lives, and with several words left
    rhyming: str  # made up, like bat, bet and bit: any evil host dodges here
    spare: str  # a word to type


class Cases:
    def __init__(self, text: str) -> None:
        self.alphabet = alphabet_of(text)
        self._odd = {letter for letter in self.alphabet if not _is_plain(letter)}
        self._by_length = {length: list(group) for length, group in groupby(text.split(), len)}
        self.evil = lru_cache(maxsize=None)(self._evil)

    @cached_property
    def lengths(self) -> list[int]:
        """The best to play with first: with enough words, and near the usual length."""

        def unfitness(length: int) -> tuple[int, int]:
            return -min(len(self._by_length[length]), _USUAL_OF_A_LENGTH), abs(
                length - USUAL_LENGTH
            )

        return sorted((n for n in self._by_length if n >= SHORTEST_WORD), key=unfitness)

    def lists(self, avoided: Collection[str]) -> Lists:
        """A word that the program says anyway would prove nothing if it were printed."""
        step = sum(map(len, self._by_length.values())) // _USUAL_SAMPLE + 1
        rank = {letter: place for place, letter in enumerate(self.alphabet)}
        natural, sure, simple, first, last, few = (list[str]() for _ in range(6))
        for length in self.lengths:
            words = self._plain(length, 10 * _USUAL_OF_A_LENGTH)
            words = _if_enough([word for word in words if word not in avoided], words)
            most = min(len(self._by_length[length]) // step + 1, _USUAL_OF_A_LENGTH)
            natural += _spread(words, most)
            once = [word for word in words if word.count(self.alphabet[0]) == 1]
            twice = [word for word in words if word.count(self.alphabet[0]) > 1]
            sure += [*_spread(once, (most + 1) // 2), *_spread(twice, most // 2 + (not once))]
            simple.append(max(words, key=lambda word: len(set(word))))
            first.append(max(words, key=lambda word: (word[0] in word[1:], len(set(word)) > 2)))
            last.append(max(words, key=lambda word: (word.count(word[-1]), len(set(word)) > 2)))
            few += sorted(words, key=lambda word: max(map(rank.__getitem__, word)))[:_FEW]
        stem, middles = self.alphabet[:_FEW] * max(self.lengths), self.alphabet[_FEW:][: _FEW + 1]
        rhymes = [stem[: n // 2] + c + stem[: (n - 1) // 2] for n in self.lengths for c in middles]
        usable = self._plain(self.lengths[0], _USUAL_OF_A_LENGTH + 1)
        spare = max(usable, key=lambda word: (self.alphabet[0] in word[1:-1], word not in natural))
        usual, tempting, *single, short, rhyming = (
            " ".join(sorted(words))
            for words in (
                natural,
                sure or natural,
                simple * _FEW,
                first * _FEW,
                last * _FEW,
                few,
                rhymes,
            )
        )
        return Lists(usual, tempting, single, short, rhyming, spare)

    def at_random(self, length: int) -> list[Case]:
        """Lists as a person might draw them, chosen to favour no kind of host."""
        words, chance = self._without_doubles(length), Chance(length)
        lists = (chance.shuffled(words)[:_WORDS_OF_A_RANDOM_LIST] for _ in range(_RANDOM_LISTS))
        return [Case(each, "".join(chance.shuffled(self.alphabet))) for each in lists]

    def _without_doubles(self, length: int) -> Words:
        """So that a slip in showing a letter twice is not paid for again."""
        words = self._plain(length, _MOST_WORDS_OF_A_LENGTH)
        return _if_enough([word for word in words if len(set(word)) == length], words)

    def _plain(self, length: int, most: int) -> Words:
        words = _spread(self._by_length[length], most)
        return _if_enough([word for word in words if self._odd.isdisjoint(word)], words)

    def _evil(self, length: int) -> list[Case]:
        """Most lists reward keeping a largest family, and a few reward looking further ahead."""
        words = self._without_doubles(length)
        groups, chance = _alike(words), Chance(length)

        def case(*parts: Words) -> Case:
            mixed = chance.shuffled(dict.fromkeys(word for part in parts for word in part))
            return Case(mixed, "".join(chance.shuffled(self.alphabet)))

        def some(words: Words, number: int) -> Words:
            return [chance.choice(words) for _ in range(number)] if words else []

        plain, tricky = [], []
        for number in range(_CANDIDATES):
            alike = chance.shuffled(groups[number % len(groups)])
            plain.append(case(alike[: _MOST_ALIKE - number % 2], some(words, 1 + number % 3)))
            # A few alike words, and a larger family of unlike ones that a new letter finds.
            few = alike[: _MOST_ALIKE - 1 - number % 3]
            letter = next((c for c in self.alphabet if c not in "".join(few)), "")
            shared = set(few[0]).intersection(*few)
            decoys = [word for word in words if word[-1] == letter and shared.isdisjoint(word)]
            tricky.append(case(few, some(decoys, len(few) + 1)))
        plain.sort(key=_lead_over_honest_host, reverse=True)
        tricky.sort(key=_room_for_more_evil, reverse=True)
        return plain[:_PLAIN_LISTS] + tricky[:_TRICKY_LISTS]


@lru_cache(maxsize=2)
def cases_for(text: str) -> Cases:
    return Cases(text)


@lru_cache(maxsize=4)
def alphabet_of(text: str) -> str:
    """The commonest letter first."""
    words = text.split()
    letters = Counter("".join(words[:: len(words) // 2_000 + 1]))
    letters.update(set(text) - {" "})
    letters.update(dict.fromkeys(_spare_letters(set(letters)), 0))
    return "".join(sorted(letters, key=lambda c: (not _is_plain(c), -letters[c], c)))


def _spare_letters(own: set[str]) -> list[str]:
    """More of the same alphabet: a short list has too few of its own to lose a game with."""
    if not own.isdisjoint(ascii_lowercase):
        return list(ascii_lowercase)

    def is_small_letter(code: int) -> bool:
        return unicodedata.category(chr(code)) in ("Ll", "Lo")

    # Unicode keeps an alphabet's small letters together, with the everyday ones first.
    first = min(filter(is_small_letter, map(ord, own)), default=ord("a"))
    before = takewhile(is_small_letter, range(first, first - _LONGEST_ALPHABET, -1))
    after = takewhile(is_small_letter, range(first, first + _LONGEST_ALPHABET))
    spare = [
        letter
        for letter in map(chr, sorted({*before, *after}))
        if letter not in own
        and letter == spelling.plain(letter)
        and not unicodedata.decomposition(letter)
    ]
    return spare[: max(len(ascii_lowercase) - len(own), 0)]


def _is_plain(letter: str) -> bool:
    """Whether `isalpha`, `upper` and `lower` treat it as a student expects."""
    return letter.isalpha() and letter.upper().lower() == letter


def _spread(words: Words, most: int) -> Words:
    number = min(most, len(words))
    return [words[place * len(words) // number] for place in range(number)]


def _if_enough(preferred: Words, otherwise: Words) -> Words:
    return preferred if len(preferred) >= min(len(otherwise), 8) else otherwise


def _alike(words: Words) -> list[list[str]]:
    """The largest groups of words that differ in one place, like bill, fill and hill."""
    groups: dict[tuple[str, str], list[str]] = {}
    for word in words:
        for place in {0, len(word) // 2}:
            groups.setdefault((word[:place], word[place + 1 :]), []).append(word)
    return sorted(groups.values(), key=len, reverse=True)[:_CANDIDATES]


def _lead_over_honest_host(case: Case) -> float:
    honest = sum(hosts.honest_misses(*case, secret) for secret in case.words)
    return hosts.misses(*case) - honest / len(case.words)


def _room_for_more_evil(case: Case) -> int:
    return hosts.misses(*case, choices=list, luck=max) - hosts.misses(*case, luck=max)
