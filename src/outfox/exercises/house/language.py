"""The four keys and the three fixed messages, which an assignment may put in its own language."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations

from outfox.exercises.exercise import BadOptionError, Exercise, Option
from outfox.exercises.house.layout import QUIT
from outfox.house import messages
from outfox.house.plan import STEPS
from outfox.wording import shortened

_LONGEST_MESSAGE = 200
_USUAL_MESSAGES = {
    "key": messages.FOUND_KEY,
    "locked": messages.LOCKED,
    "unlocked": messages.UNLOCKED,
}


def keys_of(exercise: Exercise) -> dict[str, str]:
    """For each way."""
    return dict(zip(STEPS, exercise.option("keys"), strict=True))


@lru_cache(maxsize=512)
def letters_of(text: str) -> str:
    """What is compared of a fixed message: not its capitals, spaces or punctuation."""
    # Going through the capitals, and dropping the dot, makes the Turkish i's one letter.
    folded = unicodedata.normalize("NFKC", text.upper().casefold().replace("i\u0307", "i"))
    return "".join(each for each in folded if unicodedata.category(each)[0] in "LM")


def _read_keys(written: str) -> str:
    keys = unicodedata.normalize("NFC", written).lower()
    if not len(keys) == len(set(keys)) == len(STEPS) or not keys.isalnum():
        cause = (
            "Give four different letters or digits, for north, east, south and west in that "
            'order, with nothing between them: keys = "neso"'
        )
        raise BadOptionError("keys", cause)
    if QUIT in keys:
        raise BadOptionError("keys", f"{QUIT} ends the game, so it cannot also move the player.")
    return keys


def _read_messages(written: Mapping[str, str]) -> dict[str, str]:
    texts = {name: " ".join(text.split()) for name, text in written.items()}
    for name, text in texts.items():
        if not letters_of(text):
            cause = "This message needs some letters, since only its letters are compared."
            raise BadOptionError(name, cause)
        if len(text) > _LONGEST_MESSAGE or any(unicodedata.category(c) == "Cc" for c in text):
            cause = f"A message is plain text of at most {_LONGEST_MESSAGE} characters."
            raise BadOptionError(name, cause)
    for one, other in combinations(texts, 2):
        if letters_of(texts[one]) == letters_of(texts[other]):
            cause = (
                f'The messages for {one} and {other} are both "{shortened(texts[other])}". '
                "Give each its own words."
            )
            raise BadOptionError(other if texts[other] != _USUAL_MESSAGES[other] else one, cause)
    return texts


OPTIONS = {
    "keys": Option("What the player types for north, east, south and west.", "nesw", _read_keys),
    "messages": Option(
        "What a game must print at a key, at a locked door and at a door that opens.",
        _USUAL_MESSAGES,
        _read_messages,
    ),
}
