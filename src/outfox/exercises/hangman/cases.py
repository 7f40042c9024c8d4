"""The questions put to the student's two functions. The child and the judge both follow these."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import Any, NamedTuple

Words = tuple[str, ...]
Host = Callable[[Words, str, str], list[str]]  # the words, the earlier letters and the guess

ABSENT = "z"  # in none of our words

# Few words and few letters, so that a host which looks ahead by brute force can afford them.
# In several, the largest family is not the most evil; in others it is a hit, or has a letter twice.
_LISTS = (
    "cat",
    "cat cot",
    "tea eat ten",
    "toot tool tout",
    "bee bet tee ebb",
    "deed dead need seed reed",
    "bill fill hill mill pill moth",
    "tot tat tie toe pot lip sip",
    "amp apt boa hop map mom nab opt tot",
    "bill loom limp lion loop mill pool pill polo",
    "reel roll rose rots slot teem tent tons toot",
    "alias barbs bills hails halls maims sails small smash",
    "ether hello motor otter tepee theme three tooth totem",
)
_LONGER_WORDS = ("apple", "banana", "mississippi", "quizzically", "abcdefghijklmnopqrstuvwxyz")
_SIZES_OF_OWN_LISTS = (1, 2, 3, 4, 4, 5, 5, 6, 6, 6)


class Cases(NamedTuple):
    lists: list[Words]
    patterns: list[tuple[str, str]]  # a word and a letter

    def patterns_where(self, repeated: bool) -> list[tuple[str, str]]:
        return [case for case in self.patterns if (case[0].count(case[1]) > 1) == repeated]


class HostTurn(NamedTuple):
    words: Words
    guessed: str
    letter: str
    kept: list[str]

    @property
    def choices(self) -> list[list[str]]:
        return families_of(self.words, self.letter)

    @property
    def family(self) -> list[str]:
        """That of the first word kept. Empty if that was not one of the words."""
        return next((family for family in self.choices if self.kept[0] in family), [])

    @property
    def is_true(self) -> bool:
        return bool(self.kept) and set(self.kept) <= set(self.family)


@lru_cache(maxsize=10_000)  # every judge asks about every turn
def families_of(words: Words, letter: str) -> list[list[str]]:
    """Not by `outfox.hangman.patterns`, which is the first part's answer, and so stays away."""
    families: dict[tuple[bool, ...], list[str]] = {}
    for word in words:
        families.setdefault(tuple(each == letter for each in word), []).append(word)
    return list(families.values())


def cases_for(settings: Mapping[str, Any]) -> Cases:
    from outfox.hangman.letters import plain  # which loads those patterns

    own = list(dict.fromkeys(plain(settings.get("words", "")).split()))
    lists = _drawn_from(own) if own else [tuple(words.split()) for words in _LISTS]
    short = ("".join(word) for size in range(1, 5) for word in product("ab", repeat=size))
    longer = (*_LONGER_WORDS, *(lists[-1] if own else ()))
    patterns = [
        *((word, "a") for word in short),
        *((word, letter) for word in longer for letter in sorted({*word, ABSENT})),
    ]
    return Cases(lists, patterns)


def turns(lists: list[Words], host: Host) -> list[HostTurn]:
    """Every turn on every list, up to the first lie."""
    played = []
    for words in lists:
        for turn in _turns_on(words, host):
            played.append(turn)
            if not turn.is_true:
                return played
    return played


def _turns_on(words: Words, host: Host) -> Iterator[HostTurn]:
    """Every guess at every set of words that `host` lets the game reach, earliest first."""
    reached, seen = [(words, "")], {words}
    for possible, guessed in reached:
        for letter in sorted({*"".join(possible), ABSENT} - set(guessed)):
            kept = host(possible, guessed, letter)
            yield HostTurn(possible, guessed, letter, kept)
            if (left := tuple(word for word in possible if word in kept)) not in seen:
                seen.add(left)
                reached.append((left, guessed + letter))


def _drawn_from(words: Sequence[str]) -> list[Words]:
    """Short words that end alike, since they have few letters between them."""
    by_length = [list(group) for _, group in groupby(words, len)]
    enough = max(by_length, key=lambda group: (min(len(group), 30), -abs(len(group[0]) - 4)))
    rhyming = sorted(enough, key=lambda word: word[::-1])
    lists = []
    for number, size in enumerate(_SIZES_OF_OWN_LISTS, start=1):
        start = max(len(rhyming) - size, 0) * number // len(_SIZES_OF_OWN_LISTS)
        lists.append(tuple(sorted(rhyming[start : start + size])))
    return list(dict.fromkeys(lists))
