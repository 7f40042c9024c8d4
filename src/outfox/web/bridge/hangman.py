"""Hangman. A game is its setup, the letters guessed, and a word that answers them as shown."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.hangman import defaults, messages, words
from outfox.hangman.alphabets import keys_for
from outfox.hangman.hindsight import hindsight_of
from outfox.hangman.history import Dodge, history_of
from outfox.hangman.letters import DOTTED_CAPITAL_I, is_word
from outfox.hangman.pace import pause
from outfox.hangman.patterns import BLANK
from outfox.hangman.resuming import resumed
from outfox.hangman.rules import Game, count_possible, hits, spelt_word
from outfox.hangman.sitting import next_length
from outfox.hangman.start import HOST_NAMES, next_game
from outfox.hangman.tables import ALL, ColumnError
from outfox.web.bridge import Json
from outfox.web.bridge.seeds import read_seed

_SITTING = 20  # games
_PREVIEW = 8  # words
_MOST_LENGTHS = 30
_LONGEST_SAVED = 100_000  # characters of a list; a browser keeps five million for the whole site


class Setup(NamedTuple):
    length: int = defaults.LENGTH
    lives: int = defaults.LIVES
    host: str = defaults.HOST
    seed: str = ""
    text: str = ""  # a list that was typed or pasted
    file: str | None = None  # one that was opened, which comes first
    name: str = ""  # of the file that `text` came from
    shown: tuple[str, ...] = ()  # the words of the games before this one, the latest last
    column: str = ""  # of a table
    word: str = ""  # the "fitting" word of the last answer


def first_setup() -> Json:
    return {"setup": Setup()._asdict(), "hosts": HOST_NAMES}


def describe(
    text: str = "",
    file: str | None = None,
    name: str = "",
    length: int | None = None,
    column: str = "",
) -> Json:
    """A list, before any game. The answer's length is the nearest to `length` that it has.

    Its text is there to be saved with a game. One too long for that is known by its fingerprint.
    Until a table's column is chosen, the answer has only the `columns` to choose from.
    """
    columns = []
    try:
        word_list = _word_list(text, file, name, "")
    except ColumnError as error:
        columns = _choices(error)
        if not column:
            return {"columns": columns}
        word_list = _word_list(text, file, name, column)
    if file:
        text = textfile.read(file, limits.WORD_LIST_BYTES, "a word list").text
    wanted, too_long = length or defaults.LENGTH, len(text) > _LONGEST_SAVED
    notes = [note.removeprefix(f"{word_list.name}: ") for note in words.notes_on(word_list)]
    return {
        "columns": columns,
        "count": len(word_list),
        "preview": list(islice(word_list, _PREVIEW)),
        "notes": [note for note in notes if note != word_list.encoding_warning],
        "encoding_warning": word_list.encoding_warning,
        "sizes": list(words.sizes_by_length(word_list).items())[:_MOST_LENGTHS],
        "length": min(word_list.lengths, key=lambda each: abs(each - wanted)),
        "text": "" if too_long else text,
        "fingerprint": _fingerprint(word_list) if too_long else "",
    }


def length_after(setup: Json, sitting: Sequence[str]) -> int:
    """Of the next game. A week's list has few words of each length, so games go through them."""
    chosen = read_setup(setup)
    return next_length(word_list_of(chosen), chosen.length, sitting)


def start(setup: Json, guessed: str = "") -> Json:
    """Begin a game, or take one up again. The answer has the seed to go on with."""
    chosen = read_setup(setup)
    chosen = chosen._replace(seed=str(read_seed(chosen.seed)))
    game = _game_after(chosen, guessed)
    word_list = word_list_of(chosen)
    listed = words.sizes_by_length(word_list).get(chosen.length, 0)
    is_sample = listed and words.pool_of(word_list, chosen.length).sampled
    return _view(game) | {
        "seed": chosen.seed,
        "keys": [[key, messages.shown(key)] for key in _keys(word_list)],
        "capitals": {"i": DOTTED_CAPITAL_I} if game._spelling.turkish else {},
        "sampled": messages.sampled(len(game._index.words), listed) if is_sample else "",
        "pause": pause(),
    }


def guess(setup: Json, guessed: str, typed: str) -> Json:
    chosen = read_setup(setup)
    game, message = messages.respond(_game_after(chosen, guessed), typed)
    _games(chosen._replace(word=""))[game.guessed] = game
    return _view(game) | {"message": message}


def reveal(setup: Json, guessed: str, sitting: Sequence[str] = ()) -> Json:
    """The word, once the game is over, and the words of the sitting with this one added."""
    history = history_of(_game_after(read_setup(setup), guessed))
    return {
        "word": list(map(messages.shown, history.word)),
        "ending": messages.ending(history),
        "shown": [*sitting, history.word][-_SITTING:],
    }


def explain(setup: Json, guessed: str) -> Json:
    """The trick, and what chance the player had. It may search for seconds, unlike `reveal`."""
    chosen = read_setup(setup)
    game = _game_after(chosen, guessed)
    hindsight, history = hindsight_of(game, chosen.host), history_of(game)
    host = messages.host_to_explain(chosen.host, history)
    return {
        "trick": messages.trick(host, hindsight.avoided),
        "could_be_won": messages.could_be_won(hindsight, history),
        "lives_needed": messages.lives_needed(hindsight),
        "winnable": hindsight.winnable,
        "enough_lives": hindsight.at_most + 1,
        "won": game.won,
        "dodged": host != "honest",
        "heading": messages.heading(host),
        "dodges": [_dodge(dodge, host) for dodge in history.dodges],
    }


def read_setup(setup: Json) -> Setup:
    """A field for a number may be empty, and saved work may be damaged."""
    chosen = Setup(**setup)
    if type(chosen.length) is not int or chosen.length < 1:
        raise InputError("The number of letters must be a whole number, 1 or more.")
    if type(chosen.lives) is not int or chosen.lives < 1:
        raise InputError("The number of lives must be a whole number, 1 or more.")
    if chosen.host not in HOST_NAMES:
        raise InputError("Choose one of the hosts.")
    shown = [word for word in chosen.shown or () if isinstance(word, str) and word]
    word = chosen.word if is_word(chosen.word) and len(chosen.word) == chosen.length else ""
    return chosen._replace(shown=tuple(shown[-_SITTING:]), word=word)


def word_list_of(setup: Setup) -> words.WordList:
    return _word_list(setup.text, setup.file, setup.name, setup.column)


def _choices(error: ColumnError) -> list[Json]:
    """A `cell` that may be a word of the game is kept out of its label."""
    choices = []
    for number, cell in error.choices.items():
        if error.headed:
            choices.append((str(number), f"Column {number}: {cell}", ""))
            continue
        if is_word(cell) and cell.lower() != ALL:
            choices.append((cell, f"Column {number}, below its heading", cell))
        choices.append((str(number), f"Column {number}, with its first row", cell))
    choices.append((ALL, "Every column", ""))
    return [{"value": value, "label": label, "cell": cell} for value, label, cell in choices]


@lru_cache(maxsize=1)
def _keys(word_list: words.WordList) -> str:
    """The same for every length, so that they say nothing of the word."""
    letters = (words.letters_of_length(word_list, length) for length in word_list.lengths)
    return keys_for(set().union(*letters))


def _fingerprint(word_list: words.WordList) -> str:
    return f"{zlib.crc32(' '.join(word_list).encode()):08x}"


@lru_cache(maxsize=1)
def _word_list(text: str, file: str | None, name: str, column: str) -> words.WordList:
    if file:
        return words.load_words(file, column or None)
    if not text.strip():
        return words.load_words()
    return words.parse_words(text, name or words.UNNAMED, column or None)


@lru_cache(maxsize=1)
def _games(setup: Setup) -> dict[str, Game]:
    """The moments of a game that have been worked out, by their guesses."""
    word_list, seed = word_list_of(setup), int(setup.seed)
    return {"": next_game(word_list, setup.length, setup.lives, setup.host, seed, setup.shown)}


def _game_after(setup: Setup, guessed: str) -> Game:
    """The host answers the guesses again, but what was shown comes first."""
    word_list, fresh = word_list_of(setup), setup._replace(word="")
    if not setup.word or setup.length in word_list.lengths:
        game = _replayed(_games(fresh), guessed)
        is_as_shown = game.guessed == guessed and _fitting(game) == setup.word
        if is_as_shown or not setup.word:
            return game
    return resumed(word_list, setup.lives, setup.host, int(setup.seed), guessed, setup.word)


def _fitting(game: Game) -> str:
    """A word that answers every guess as the host has. It is saved, and never shown."""
    return spelt_word(game) if count_possible(game) else game._secret


def _replayed(games: dict[str, Game], guessed: str) -> Game:
    if guessed not in games:
        known = max(filter(guessed.startswith, games), key=len)
        game = games[known]
        for letter in guessed[len(known) :]:
            game = game if game.over else messages.respond(game, letter)[0]
        games[guessed] = game
    return games[guessed]


def _view(game: Game) -> Json:
    found = hits(game.guessed, game.board)
    return {
        "board": [None if letter == BLANK else messages.shown(letter) for letter in game.board],
        "guessed": game.guessed,
        "hits": found,
        "missed": [messages.shown(letter) for letter in game.guessed if letter not in found],
        "lives": game.lives,
        "misses": game.misses,
        "won": game.won,
        "over": game.over,
        "stuck": not count_possible(game),
        "fitting": _fitting(game),
    }


def _dodge(dodge: Dodge, host: str) -> Json:
    listed, rest = messages.listed_families(dodge)
    return {
        "letter": messages.shown(dodge.letter),
        "summary": messages.dodge_summary(dodge, host),
        "examples": messages.examples(dodge.kept),
        "words": dodge.words_before,
        "families": [
            {"pattern": family.pattern, "size": family.size, "kept": family == dodge.kept}
            for family in listed
        ],
        "rest": rest,
    }
