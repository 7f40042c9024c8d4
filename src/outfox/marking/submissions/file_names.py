"""What the name of a file or folder says, in any language."""

import re

from outfox.exercises.exercise import Exercise

CLASH = re.compile(r" ?\(\d+\)$")  # what Drive and browsers add to a name that is taken

_ENDING = re.compile(
    r"(?<=.)(\.py)?\.(pyw?|ipynb|json|txt|md|rtf|docx?|odt|pages|pdf|html?|zip|rar|7z|png|jpe?g)$",
    re.IGNORECASE,
)
_SAVED_WORK = re.compile(r"my-work-\d{4}-\d\d-\d\d")  # as the page names it


def stem(name: str) -> str:
    return _ENDING.sub("", name)


def is_nameless(name: str, exercise: Exercise, owner: str = "") -> bool:
    """Whether a name says only what is in it, as "robot2.py" does. Or that it is `owner`'s."""
    name = _SAVED_WORK.sub(exercise.id, stem(name))
    known = _words(f"{exercise.id} {exercise.title}") | {"v"}  # as in v2
    known |= {word for word in _words(owner) if len(word) > 1}  # the B of 7B is nobody's
    words, has_id = _words(name), re.search(r"\d{3}", name)
    return bool(words) and words <= known and not has_id


def _words(name: str) -> set[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return set(re.findall(r"[^\W\d_]+", spaced.lower()))
