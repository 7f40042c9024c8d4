"""Everything that the game says. Only the explanation afterwards depends on the host."""

import unicodedata

from outfox.hangman.hindsight import Hindsight
from outfox.hangman.history import Dodge, Family, History
from outfox.hangman.patterns import BLANK, Pattern, spelt_board
from outfox.hangman.rules import Game, Outcome, as_letter
from outfox.wording import count

NOT_A_LETTER = "That is not one letter. It costs nothing: type a single letter."
LISTED_FAMILIES = 6


def thinking_of(length: int) -> str:
    return f"I am thinking of a word with {count(length, 'letter')}."


def respond(game: Game, typed: str) -> tuple[Game, str]:
    """The game after whatever the player typed, and what to tell them."""
    try:
        letter = as_letter(typed, game._spelling.turkish)
    except ValueError:
        return game, NOT_A_LETTER
    game = game.guess(letter)
    if game.outcome is Outcome.REPEATED:
        return game, f"You have already guessed {shown(letter)}. It costs nothing: try another."
    return game, verdict(letter, spelt_board(game.board, letter))


def verdict(letter: str, pattern: Pattern) -> str:
    times = len(pattern) - pattern.count(BLANK)
    if not times:
        return f"No, there is no {shown(letter)} in the word."
    how_often = {1: "once", 2: "twice"}.get(times, f"{times} times")
    return f"Yes, {shown(letter)} is in the word {how_often}."


def ending(history: History) -> str:
    if history.won:
        misses = count(history.misses(len(history.dodges)), "miss", "misses")
        return f'You win, with {misses}! The word was "{history.word}".'
    return (
        f'{"You lose: no lives are left. " if history.lost else ""}The word was "{history.word}".'
    )


def words_left(number: int) -> str:
    return f"{count(number, 'word')} still possible"


def spaced(letters: str) -> str:
    """`_ p p _ _`."""
    return " ".join(map(shown, letters))


def shown(letter: str) -> str:
    """A mark, such as a vowel sign of Hindi, needs a dotted circle to sit on when it is alone."""
    return "\u25cc" + letter if unicodedata.category(letter)[0] == "M" else letter


def sampled(used: int, listed: int) -> str:
    return f"The {listed:,} words of this length are too much for a game, so {used:,} are used."


def host_to_explain(host: str, history: History) -> str:
    """With one word to choose from, every host is honest."""
    return "honest" if history.dodges and history.dodges[0].words_before == 1 else host


def heading(host: str) -> str:
    """Above the guesses and their families."""
    if host == "honest":
        return "How your guesses narrowed it down"
    return "What the host could have answered"


def trick(host: str, avoided: bool) -> str:
    if host == "honest":
        return "The host picked its word before your first guess, and kept to it."
    aim = {
        "greedy": "Each time it gave the answer that left the most words.",
        "evil": "Each time it looked for the answer that would cost you the most lives in the end. "
        "Where several were as good, it could afford to give you a letter.",
    }[host]
    return (
        "No word had been picked. The host kept every word that fitted its answers, and named one "
        f"only at the end. {aim}"
        + (" It also kept away from words like those of your earlier games." if avoided else "")
    )


def could_be_won(hindsight: Hindsight, history: History) -> str:
    lives = count(history.lives, "life", "lives")
    if history.won:
        return "This game could be won, and you won it."
    if hindsight.winnable:
        return f"This game could have been won with {lives}."
    if hindsight.winnable is False:
        return f"This game could not have been won: with {lives}, every order of guesses loses."
    if hindsight.host_could_win:
        return (
            f"With {lives}, nobody could have won this game against a perfect host. "
            "Whether this host would have slipped is not known."
        )
    return f"Whether this game could have been won with {lives} is not known."


def lives_needed(hindsight: Hindsight) -> str:
    enough = count(hindsight.at_most + 1, "life", "lives")
    if hindsight.at_least == hindsight.at_most:
        return (
            f"With words of this length, a perfect player needs {enough} to have a chance against "
            "a perfect host, and then always wins."
        )
    return (
        f"With words of this length, a perfect player needs between {hindsight.at_least + 1} and "
        f"{enough} to have a chance against a perfect host, and with {enough} always wins."
    )


def dodge_summary(dodge: Dodge, host: str) -> str:
    """One sentence on one guess."""
    letter, words = shown(dodge.letter), count(dodge.words_before, "word")
    if host == "honest":
        left = count(dodge.kept.size, "word")
        return f"The answer to {letter} left {left} of {dodge.words_before:,}."
    if len(dodge.families) == 1:
        return f"{letter} left the host no choice: one family of {words}."
    kept = f"the one without {letter}" if dodge.missed else dodge.kept.pattern
    return (
        f"{letter} split {words} into {len(dodge.families)} families. "
        f"The host kept {kept}, which left {count(dodge.kept.size, 'word')}."
    )


def listed_families(dodge: Dodge) -> tuple[list[Family], str]:
    """The largest few families, always with the kept one, and a phrase for the rest (or "")."""
    listed = list(dodge.families[:LISTED_FAMILIES])
    if dodge.kept not in listed:
        listed[-1] = dodge.kept
    others = len(dodge.families) - len(listed)
    words = count(dodge.words_before - sum(family.size for family in listed), "word")
    rest = f"and {count(others, 'other family', 'other families')} with {words}"
    return listed, rest if others else ""


def examples(family: Family) -> str:
    return ", ".join(family.examples) + (", ..." if family.size > len(family.examples) else "")
