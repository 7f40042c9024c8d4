"""Works out what a game showed that 0.1.0 or 0.2.0 saved, since they saved only its guesses.

It is played again with the words that the release had. Today's hosts answer as theirs did, and
tests/web/samples holds them to that. 0.1.0.zip has the built-in words that 0.2.0 dropped, which
serve only for this, and the stored openings that changed with them.
"""

import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from outfox.errors import InputError
from outfox.hangman import messages, words
from outfox.hangman.hosts import evil, openings
from outfox.hangman.rules import Game, spelt_word
from outfox.hangman.search.positions import SearchSpace
from outfox.hangman.start import new_game, next_game
from outfox.hangman.tables import ColumnError
from outfox.web.bridge import Json
from outfox.web.bridge.hangman import Setup, read_setup, word_list_of
from outfox.web.bridge.seeds import read_seed

_FIRST_RELEASE = Path(__file__).with_name("0.1.0.zip")


def upgrade(setup: Json, guessed: str, checksum: str) -> Json:
    """The fields that the saved game lacks. Its word is empty if its list cannot be read again."""
    chosen = read_setup(setup)
    chosen = chosen._replace(seed=str(read_seed(chosen.seed)))
    columns = _columns(chosen)
    if checksum:
        column, game = _second_release(chosen, columns, checksum)
    else:
        column, game = columns[0], _first_release(chosen)
    if game is None:
        return {"column": column, "word": ""}
    for letter in guessed:
        game = game if game.over else messages.respond(game, letter)[0]
    return {"column": column, "word": spelt_word(game)}


def _columns(setup: Setup) -> list[str]:
    """The ways to read its list. Of a table, every column comes first."""
    try:
        word_list_of(setup)
    except ColumnError as error:
        return list(map(str, error.every_choice()))
    return [setup.column]


def _first_release(setup: Setup) -> Game:
    """It took every entry of a list, and folded final forms away."""
    if setup.text.strip():
        folded = "".join(c.casefold() if len(c.casefold()) == 1 else c for c in setup.text)
        return new_game([folded], setup.length, setup.lives, setup.host, int(setup.seed))
    with zipfile.ZipFile(_FIRST_RELEASE) as archive:
        listed = [*words.built_in(), *archive.read("dropped.txt").decode().split()]
        listed = [word for word in listed if len(word) == setup.length]
        game = new_game(listed, setup.length, setup.lives, "honest", int(setup.seed))
        opening = openings.path_for(game._index).name
        if setup.host != "evil" or opening not in archive.namelist():
            return new_game(listed, setup.length, setup.lives, setup.host, int(setup.seed))
        proof = openings.parse(archive.read(opening).decode())
    space = SearchSpace(game._index)
    return replace(game, _host=evil.evil, _plan=evil.Plan(space, space.start, proof))


def _second_release(setup: Setup, columns: list[str], checksum: str) -> tuple[str, Game | None]:
    """It chose a table's column itself. The checksum of the game's words shows which."""
    for column in columns:
        with suppress(InputError):
            listed = word_list_of(setup._replace(column=column))
            if words.index_of(listed, setup.length).checksum() == checksum:
                seed = int(setup.seed)
                game = next_game(listed, setup.length, setup.lives, setup.host, seed, setup.shown)
                return column, game
    return columns[0], None
