"""The keys to offer: a whole alphabet, since a short list's own letters give the word away."""

import unicodedata
from collections.abc import Collection
from itertools import groupby
from string import ascii_lowercase

from outfox.hangman.letters import is_word, plain, small

_MOST_KEYS = 120
_BESIDE_A_TO_Z = {
    "English": "",
    "German": "äöüß",
    "Nordic": "åäæéöø",
    "Romanian": "ăâîșț",
    "Spanish": "áéíñóúü",
    "Italian": "àèéìòóù",
    "Turkish": "âçğıîöşûü",
    "Polish": "ąćęłńóśźż",
    "Hungarian": "áéíóöőúüű",
    "Icelandic": "áðéíóúýþæö",
    "Portuguese": "áàâãçéêíóôõú",
    "French": "àâæçéèêëîïôœùûüÿ",
    "Czech, Slovak and Croatian": "áäčćďđéěíĺľňóôŕřšťúůýž",
}
_ALPHABETS = [
    *(ascii_lowercase + letters for letters in _BESIDE_A_TO_Z.values()),
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
    "абвгдђѓежзѕијклљмнњопрстћќуфхцчџш",
    "αάβγδεέζηήθιίϊΐκλμνξοόπρστυύϋΰφχψωώ",
    "אבגדהוזחטיכלמנסעפצקרשת",
    "اأإآبتةثجحخدذرزسشصضطظعغفقكلمنهوؤيىئء",
    "اآبپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیئء",
]


def keys_for(letters: Collection[str]) -> str:
    """An alphabet for each script of a list, with any letter in use that it lacks."""
    by_script = groupby(sorted(sorted(letters), key=_script_name), _script_name)
    return "".join(dict.fromkeys("".join(_alphabet_for(list(used)) for _, used in by_script)))


def _alphabet_for(letters: list[str]) -> str:
    """From the shortest one that has most of these letters. Chinese and Korean have no keys."""
    used = set(letters)
    candidates = sorted([*_ALPHABETS, _script_of(letters[len(letters) // 2])], key=len)
    best = max(candidates, key=lambda alphabet: len(used.intersection(alphabet)))
    return best + "".join(letters) if used.intersection(best) else ""


def _script_of(letter: str) -> str:
    """The letters of its script near it in Unicode, if they would fit on a screen."""
    near = map(chr, range(max(ord(letter) - 128, 0), ord(letter) + 128))
    letters = [c for c in near if is_word(c) and plain(small(c)) == c]
    script = [c for c in letters if _script_name(c) == _script_name(letter)]
    return "".join(script) if len(script) <= _MOST_KEYS and _script_name(letter) != "LATIN" else ""


def _script_name(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
