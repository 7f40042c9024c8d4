"""The words of both hangman exercises: the built-in list, or a teacher's own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from outfox.errors import InputError
from outfox.exercises.exercise import Exercise
from outfox.hangman.letters import plain
from outfox.hangman.tables import ColumnError
from outfox.hangman.words import DATA, WordList, load_words

LONGEST_WORD = 30

_FEWEST_OF_A_LENGTH = 4


def with_own_words(exercise: Exercise, path: Path, shortest: int = 1) -> Exercise:
    """A longer word than `LONGEST_WORD` is left out: it may leave no letter to miss with."""
    listed = _load(path, exercise.settings.get("column"))
    usable = [listed.of_length(length) for length in listed.lengths if length <= LONGEST_WORD]
    sizes = [len(words) for words in usable if len(words[0]) >= shortest]
    if max(sizes, default=0) < _FEWEST_OF_A_LENGTH:
        cause = (
            f"An evil host needs a choice. Give at least {_FEWEST_OF_A_LENGTH} words of one "
            f"length, with {shortest} to {LONGEST_WORD} letters."
        )
        raise InputError(cause, str(path))
    if listed.encoding_warning:
        exercise = replace(exercise, warnings=(f"{path}: {listed.encoding_warning}",))
    words = " ".join(chain.from_iterable(usable))
    return _with_signs(replace(exercise, settings={**exercise.settings, "words": words}))


def _load(path: Path, column: str | int | None) -> WordList:
    try:
        return load_words(path, column)
    except ColumnError as error:
        # A folder that 0.2.0 handed out names no column, but its words.txt shows which was taken.
        taken = path.with_name("words.txt")
        if column is None and path.stem == "assignment-words" and taken.is_file():
            words = set(taken.read_text("utf-8", "replace").split())
            for choice in error.every_choice():
                listed = load_words(path, choice)
                if words == {word for word in listed if len(word) <= LONGEST_WORD}:
                    return listed
        raise


def _with_signs(exercise: Exercise) -> Exercise:
    """Vowel signs and tone marks are guessed as letters, but `isalpha` refuses them."""
    signs = sorted(each for each in set(all_words(exercise)) - {" "} if not each.isalpha())
    if not signs:
        return exercise
    literal = ascii("".join(signs))  # as escapes: typed out, they would pile up on the quote
    return replace(
        exercise,
        settings={**exercise.settings, "signs": literal},
        answer_edits={"letter.isalpha()": f"(letter.isalpha() or letter in {literal})"},
    )


def all_words(exercise: Exercise) -> str:
    """With spaces between them, shortest first."""
    return exercise.settings.get("words") or _built_in()


def words_to_play(exercise: Exercise) -> str:
    """As `all_words`, with each final form such as ς made plain, as the game guesses it."""
    words = all_words(exercise)
    return words if words.isascii() else " ".join(dict.fromkeys(plain(words).split()))


def as_file(words: Sequence[str]) -> str:
    return "\n".join([*words, ""])


def whole_list_files(exercise: Exercise) -> dict[str, str]:
    files = {"words.txt": as_file(all_words(exercise).split())}
    if "words" not in exercise.settings:
        files["words-notice.txt"] = (DATA / "SCOWL-NOTICE.txt").read_text(encoding="utf-8")
    return files


@cache
def _built_in() -> str:
    return " ".join(load_words())
