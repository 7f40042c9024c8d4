"""Part 2: whether the game prints something that gives its host away."""

import re
from dataclasses import replace

from outfox.exercises.failure import Wrong
from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.game import Game
from outfox.exercises.hangman_game.judges.transcripts import Transcripts, dialog_of, failure
from outfox.hangman.patterns import board_for

_LARGEST_OTHER_NUMBER = 12  # lives and lengths are seldom larger
_MOST_BOARDS = 2  # before a guess, and after it


def judge_secret(played: Transcripts) -> str | None:
    own_words = set(re.findall(r"\w+", screens.small(played.program.source)))
    for game in [*played.games("evil"), *played.games("secret")]:
        secrets = [word for word in game.words if word not in own_words]
        _require_no_words(game, secrets)
        _require_one_word_at_the_end(game, secrets)
    _require_no_count(played.games("secret")[0])
    if re.search(r"(?i)\bevil\b", "".join(played.opening.screens)):
        return 'It does say "evil", though. A friend is easier to fool without that.'
    return None


def _require_no_words(game: Game, secrets: list[str]) -> None:
    shown = [(game.first_screen, ""), *((turn.screen, turn.guessed) for turn in game.turns)]
    for number, (screen, guessed) in enumerate(shown[:-1] if game.is_over else shown):
        if named := [
            word for word in screens.words_in(screen, secrets) if set(word) - set(guessed)
        ]:
            cause = f"The game prints the word {named[0]} while it is still going on."
            raise _giveaway(game, number, cause, named[0])
        seen = {each.board for each in screens.boards(screen, game.length, game.style.blanks)}
        if len(seen & {board_for(word, guessed) for word in game.words}) > _MOST_BOARDS:
            raise _giveaway(game, number, "The game prints the boards that it chooses from.", "")


def _require_one_word_at_the_end(game: Game, secrets: list[str]) -> None:
    if game.is_over and len(named := screens.words_in(game.last_screen, secrets)) > 1:
        cause = f"At the end the game prints {len(named)} words, and an honest host has only one."
        raise _giveaway(game, len(game.turns), cause, named[0])


def _require_no_count(game: Game) -> None:
    """One number may be chance. Two that follow the list as it shrinks are not."""
    sizes = [len(turn.possible) for turn in game.turns]
    for counts in sizes, [len(game.words), *sizes]:  # after it chooses, or before
        told = [
            (number, size)
            for number, (turn, size) in enumerate(zip(game.turns, counts, strict=False), start=1)
            if size > _LARGEST_OTHER_NUMBER and str(size) in re.findall(r"\d+", turn.screen)
        ]
        if len({size for _, size in told}) > 1:
            number, size = told[0]
            cause = f"The game prints how many words still fit: {size}."
            raise _giveaway(game, number, cause, str(size))


def _giveaway(game: Game, turns: int, cause: str, clue: str) -> Wrong:
    wrong = failure(replace(game, error=None), turns, cause, "only what an honest game prints")
    screen = game.turns[turns - 1].screen if turns else game.first_screen
    lines = [line for line in screen.split("\n") if clue and clue in screens.small(line)]
    return Wrong(replace(wrong.failure, happened=dialog_of(lines[:1], []))) if lines else wrong
