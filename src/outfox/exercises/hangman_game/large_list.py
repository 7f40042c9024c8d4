"""The list of 100,000 words. They are made up, so none is ever shown."""

import hashlib
from functools import lru_cache

SIZE = 100_000
LETTERS = 16  # every alphabet with as many gives the same list, letter for letter
GUESSES = 5

# Roughly as in an English dictionary, from one letter up. The longest words fill up the list.
_OF_EACH_LENGTH = [10, 90, 900, 3500, 8000, 12000, 15000, 16000, 14000, 11000, 8000, 5000, 3000]
_OF_EACH_LENGTH += [1500, 1000, 500, 300, 200, 100, 8000]
_SHARES = (28, 24, 22, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8)  # of 256, by letter


@lru_cache(maxsize=1)
def as_text(alphabet: str, usual_length: int) -> str:
    """All but the first of each length end in one letter. So the largest family is not always a
    miss, and a host that reads only the start of the list shows it.
    """
    table = "".join(alphabet[rank % len(alphabet)] * share for rank, share in enumerate(_SHARES))
    words: dict[str, None] = {}
    lengths = [*range(1, len(_OF_EACH_LENGTH)), max(len(_OF_EACH_LENGTH), usual_length)]
    for length, number in zip(lengths, _OF_EACH_LENGTH, strict=True):
        noise = hashlib.shake_128(bytes([length])).digest(length * number)
        text = noise.decode("latin-1").translate(table)
        made = [text[start : start + length] for start in range(0, len(text), length)]
        made[number // 4 :] = [word[:-1] + alphabet[0] for word in made[number // 4 :]]
        words |= dict.fromkeys(made)
    in_rank_order = list(words)[:SIZE]
    return " ".join(word for start in range(7) for word in in_rank_order[start::7])
