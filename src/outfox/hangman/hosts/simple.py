"""The hosts that need no search: the honest one, the greedy one and a student's."""

from collections.abc import Callable, Iterable, Mapping

from outfox.hangman.index import Places, WordSet, bit_numbers, places_of
from outfox.hangman.turn import Answer, Host, Question

# The host that a student writes: choose_family(words, guessed, letter) gives the words it keeps.
ChooseFamily = Callable[[list[str], list[str], str], Iterable[str]]


def honest(question: Question) -> Answer:
    return Answer(places_of(question.letter, question.secret))


def greedy(question: Question) -> Answer:
    return Answer(largest_family(question.families))


def largest_family(families: Mapping[Places, WordSet]) -> Places:
    """Of equals, the one that reveals least, then furthest left."""
    sizes = {places: family.bit_count() for places, family in families.items()}
    most = max(sizes.values())
    largest = [places for places, size in sizes.items() if size == most]
    return min(largest, key=lambda places: (places.bit_count(), bit_numbers(places)))


def from_function(choose_family: ChooseFamily) -> Host:
    """A host that asks `choose_family`, and holds it to the rules."""

    def host(question: Question) -> Answer:
        words = list(question.index.to_words(question.possible))
        kept = set(choose_family(words, list(question.guessed), question.letter))
        places = places_of(question.letter, min(kept, default=""))
        if not kept or kept != set(question.index.to_words(question.families.get(places, 0))):
            raise ValueError(f"The host must keep one whole family for {question.letter!r}.")
        return Answer(places)

    return host
