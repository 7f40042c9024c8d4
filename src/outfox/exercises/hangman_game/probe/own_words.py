"""The words that a program brings along: in its code, and in files that are no plain lists."""

import re
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path

from outfox.exercises.hangman_game.screens import words_of
from outfox.hangman.letters import is_word
from outfox.runner.outline import outline_of
from outfox.runner.program import Program

_SOURCE_OF_DATA = re.compile(r"https?://\S{1,99}|[\w./\\-]{1,99}\w\.(?!txt|py)[a-z]\w{1,6}")
_SAYS = re.compile(r"\b(?:print|input|exit|quit) ?\(")
_MOST_FILES = 2
_LONGEST_PHRASE, _SHORTEST_LIST = 4, 10  # in words


def files_of(program: Program) -> list[Program]:
    """The program, and the other files of code that came with it."""
    paths = sorted(Path(program.folder).rglob("*.py")) if program.folder else []
    others = [path for path in paths if path != Path(program.folder or "", Path(program.name).name)]
    return [program, *(Program(str(path), _source(path.read_bytes())) for path in others)]


def _source(data: bytes) -> str:
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError):
        return data.decode(errors="replace")


def data_files(program: Program) -> list[str]:
    """The names of those beside it, for a game that asks which to read."""
    paths = sorted(Path(program.folder).glob("*.*")) if program.folder else []
    return [path.name for path in paths if path.suffix != ".py"][:_MOST_FILES]


def lacking(files: list[Program]) -> str:
    """A site that it names, or a file that is not beside it and that we cannot stand in for."""
    names = (text for file in files for _, text in outline_of(file.source).strings)
    folder = Path(files[0].folder or "")
    sources = filter(_SOURCE_OF_DATA.fullmatch, names)
    return next((name for name in sources if not (folder / name).is_file()), "")


def in_code(files: list[Program]) -> tuple[list[str], set[str]]:
    """The words that could be played with, and those of its messages."""
    playable, messages = [], set[str]()
    for file in files:
        for line, text in outline_of(file.source).strings:
            words = words_of(plain := re.sub(r"\\.|\{.*?\}", " ", text))
            is_split = ".split(" in file.text_of(line) or len(words) >= _SHORTEST_LIST
            if len(plain.lower()) != len(plain):  # we could not type its capital, such as İ
                messages.update(words)
            elif is_word(plain) or (is_split and not re.search(r"[.:!?]", plain)):
                playable += words
            else:
                messages.update(words)
                playable += [] if _SAYS.search(file.text_of(line)) else _phrase(plain)
    return playable, messages


@lru_cache(maxsize=4)
def in_files(*texts: str) -> str:
    text = "\n".join(texts)
    cells = re.split(r"[\n,;:|\t\"]", text) if " " in text else []
    return " ".join([*words_of(text), *(word for cell in cells for word in _phrase(cell))])


def _phrase(text: str) -> list[str]:
    """A board does not tell a space in the secret from one between its blanks."""
    words = words_of(text)
    is_phrase = 1 < len(words) <= _LONGEST_PHRASE and is_word(text.strip().replace(" ", ""))
    return ["".join(words)] if is_phrase else []
