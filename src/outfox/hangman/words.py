"""Word lists in any alphabet, read as people really save them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse, groupby
from pathlib import Path

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.hangman import layouts
from outfox.hangman.index import Index
from outfox.hangman.letters import Spelling, is_turkish, is_word, plain, small
from outfox.hangman.packed import PackedWords, merged
from outfox.hangman.sample import affordable
from outfox.hangman.tables import Column
from outfox.wording import count, listing, shortened

DATA = Path(__file__).with_name("data")

LONGEST_WORD = 500  # letters, in a game
_NO_LAYOUT = "Found no words under a heading or in a column, so took every word, wherever it is."
UNNAMED = "your word list"
_NOT_UTF_8 = (
    "This list is not UTF-8, so it was read as Windows-1252, which gives these letters: {letters}. "
    'If they are not yours, save it again as "CSV UTF-8", or as text in UTF-8.'
)


@dataclass(frozen=True)
class Pool:
    """The words of one length, made ready for a game."""

    index: Index
    spelling: Spelling
    listed: int  # words in the list
    sampled: bool  # if the index has only some of them


class WordList:
    """The distinct words of a list, shortest first and then in the order of their characters."""

    def __init__(
        self, name: str, by_length: Mapping[int, PackedWords], turkish: bool, entries: int
    ) -> None:
        self.name = name
        self.lengths = tuple(sorted(by_length))
        self.warnings: tuple[str, ...] = ()
        self.encoding_warning = ""  # one of those, if its letters may be garbled
        self._by_length = by_length
        self._turkish = turkish
        self._repeats = entries - len(self)
        self._pools: dict[int, Pool] = {}

    def of_length(self, length: int) -> tuple[str, ...]:
        return tuple(self._by_length.get(length, ()))

    def __iter__(self) -> Iterator[str]:
        return (word for length in self.lengths for word in self._by_length[length])

    def __len__(self) -> int:
        return sum(map(len, self._by_length.values()))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self._by_length.get(len(word), ())

    def __repr__(self) -> str:
        return f"<WordList {self.name!r} of {count(len(self), 'word')}>"


def load_words(path: textfile.FilePath | None = None, column: Column = None) -> WordList:
    """Read a word list from a file, or with no argument the built-in list.

    Of a table, `column` is the heading above the words, their column's number from 1, or "all".
    """
    if path is None:
        if column is not None:
            raise InputError("The built-in list has no columns. Name the file of your table too.")
        return built_in()
    return words_in(textfile.read(path, limits.WORD_LIST_BYTES, "a word list"), column)


@cache
def built_in() -> WordList:
    return _word_list([(DATA / "words.txt").read_text("utf-8")], "the built-in list", False)


def words_in(file: textfile.TextFile, column: Column = None) -> WordList:
    """The list in a file that has been read, or uploaded and passed through `textfile.decode`."""
    words = parse_words(file.text, file.name, column)
    if file.encoding == textfile.WINDOWS_1252:
        letters = " ".join(sorted(c for c in set(file.text) if not c.isascii() and c.isprintable()))
        words.encoding_warning = _NOT_UTF_8.format(letters=letters or "none that can be shown")
        words.warnings += (f"{file.name}: {words.encoding_warning}",)
    return words


def parse_words(text: str, name: str = UNNAMED, column: Column = None) -> WordList:
    """The list in a piece of text. `name` stands for it in errors and warnings."""
    limits.check_size(len(text), limits.WORD_LIST_BYTES, "a word list", name)
    text = textfile.tidy(text)
    entries, notes = layouts.entries_in(text, name, column)
    try:
        words = _word_list(entries, name, is_turkish(text))
    except InputError:  # the layout leaves no word, so it was not the right one
        if column is not None:
            raise
        words, notes = _every_entry(text, name), [_NO_LAYOUT]
    words.warnings = (*(f"{name}: {note}" for note in notes), *words.warnings)
    return words


def as_word_list(words: Iterable[str]) -> WordList:
    """A program's own list has no heading, even if its first word is "word"."""
    if isinstance(words, str):
        raise TypeError("Give a list of words, or load_words(file name), not a single string.")
    if isinstance(words, WordList):
        return words
    text = "\n".join(words)
    limits.check_size(len(text), limits.WORD_LIST_BYTES, "a word list", UNNAMED)
    return _every_entry(textfile.tidy(text), UNNAMED)


def pool_of(words: WordList, length: int) -> Pool:
    """Raises InputError if no game can have this length."""
    if length not in words.lengths:
        raise InputError(no_such_length(words, length))
    if length > LONGEST_WORD:
        raise InputError(f"These words are too long. The limit is {LONGEST_WORD} letters.")
    if length not in words._pools:
        listed = words._by_length[length]
        spelt = affordable(listed, length)
        forms = plain("\n".join(spelt)).split("\n")
        spellings = {form: word for form, word in zip(forms, spelt, strict=True) if form != word}
        index = Index(dict.fromkeys(forms) if spellings else spelt)
        spelling = Spelling(words._turkish, spellings)
        words._pools[length] = Pool(index, spelling, len(listed), len(spelt) < len(listed))
    return words._pools[length]


def index_of(words: WordList, length: int) -> Index:
    return pool_of(words, length).index


def letters_of_length(words: WordList, length: int) -> set[str]:
    return set(plain(words._by_length[length].lines)) - {"\n"}


def sizes_by_length(words: WordList) -> dict[int, int]:
    return {length: len(words._by_length[length]) for length in words.lengths}


def notes_on(words: WordList) -> list[str]:
    """For a user's own list: how many words were read, and what was left out and why."""
    notes = [f"{words.name}: Read {count(len(words), 'word')}."]
    if words._repeats:
        notes.append(f"{words.name}: Left out {count(words._repeats, 'repeated word')}.")
    return [*notes, *words.warnings]


def no_such_length(words: WordList, length: int) -> str:
    return f"No word has {count(length, 'letter')}. The lengths are {lengths_there_are(words)}."


def lengths_there_are(words: WordList) -> str:
    """`1 to 18`, or `3, 4, 6 to 9 and 12`."""
    parts: list[object] = []
    for _, numbered in groupby(enumerate(words.lengths), lambda pair: pair[1] - pair[0]):
        run = [length for _, length in numbered]
        parts += run if len(run) < 4 else [f"{run[0]} to {run[-1]}"]
    return listing(parts)


def _every_entry(text: str, name: str) -> WordList:
    return _word_list(layouts.every_entry(text), name, is_turkish(text))


def _word_list(pieces: Iterable[str], name: str, turkish: bool) -> WordList:
    """From pieces of text with one entry a line."""
    runs: dict[int, list[PackedWords]] = defaultdict(list)
    read, skipped, example = 0, 0, ""
    for piece in pieces:
        words, others = _words_and_others(small(piece, turkish).split("\n"))
        for length, group in groupby(sorted(words, key=len), len):
            runs[length].append(PackedWords.of(group, length))
        read, skipped = read + len(words), skipped + len(others)
        example = example or (shortened(others[0], 30) if others else "")
    if not runs:
        found = f', such as "{example}"' if skipped else ""
        cause = f"Every entry has something in it that is not a letter{found}." if skipped else ""
        raise InputError(f"{cause or 'This list has no words.'} Put one word on each line.", name)
    by_length = {length: merged(runs.pop(length), length) for length in list(runs)}
    word_list = WordList(name, by_length, turkish, read)
    if skipped:
        entries = count(skipped, "entry", "entries")
        warning = f'{name}: Skipped {entries} with more than letters, such as "{example}".'
        word_list.warnings = (warning,)
    return word_list


def _words_and_others(entries: list[str]) -> tuple[list[str], list[str]]:
    words, others = list(filter(str.isalpha, entries)), []
    for untidy in filterfalse(str.isalpha, entries):
        entry = untidy.strip()
        if len(entry) > 1 and entry[0] == entry[-1] == '"':  # a spreadsheet's cell
            entry = entry[1:-1].strip()
        if is_word(entry):
            words.append(entry)
        elif entry:
            others.append(entry)
    return words, others
