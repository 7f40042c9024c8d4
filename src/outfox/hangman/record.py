"""What a hangman record holds: the history of each game of one session."""

from collections.abc import Iterable

from outfox.hangman.history import Dodge, Family, History
from outfox.hangman.letters import is_word
from outfox.hangman.patterns import BLANK, letter_pattern, spelt_board
from outfox.records import Record


def record_fields(host: str, histories: Iterable[History]) -> dict[str, object]:
    """The fields for `records.save(path, "hangman", fields)`."""
    return {"host": host, "games": [_game_fields(history) for history in histories]}


def recorded_games(record: Record) -> list[History]:
    return [_history(game) for game in record.parts("games")]


def _game_fields(history: History) -> dict[str, object]:
    guesses = [
        {"letter": dodge.letter, "families": [_family_fields(f) for f in dodge.families]}
        for dodge in history.dodges
    ]
    return {"word": history.word, "lives": history.lives, "guesses": guesses}


def _family_fields(family: Family) -> dict[str, object]:
    return {"pattern": family.pattern, "size": family.size, "examples": list(family.examples)}


def _history(game: Record) -> History:
    word, lives = game.get("word", str), game.get("lives", int)
    if not is_word(word) or lives < 1:
        raise game.damaged("a game needs a word of letters, and at least one life")
    dodges, used, hidden, left = [], set(), set(word), lives
    for guess in game.parts("guesses"):
        dodge = _dodge(guess, word)
        if dodge.letter in used or not hidden or not left:
            raise game.damaged(f'"{dodge.letter}" is guessed twice, or after the end of the game')
        dodges.append(dodge)
        used.add(dodge.letter)
        hidden -= set(dodge.kept.pattern) - {BLANK}
        left -= dodge.missed
    return History(word, lives, tuple(dodges))


def _dodge(guess: Record, word: str) -> Dodge:
    letter = guess.get("letter", str)
    if len(letter) != 1 or not is_word(letter):
        raise guess.damaged("a guess is not one letter")
    families = tuple(map(_family, guess.parts("families")))
    by_pattern = {family.pattern: family for family in families}
    # In some records a final form of Hebrew is a letter of its own.
    kept = by_pattern.get(spelt_board(word, letter)) or by_pattern.get(letter_pattern(word, letter))
    if kept is None:
        raise guess.damaged(f'no family for "{letter}" holds the word')
    return Dodge(letter, families, kept)


def _family(family: Record) -> Family:
    examples = tuple(family.list_of("examples", str))
    return Family(family.get("pattern", str), family.get("size", int), examples)
