"""Part 1: the rules of ordinary hangman. Each judge leaves to the others what is theirs."""

import re
from collections.abc import Callable

from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.game import Game
from outfox.exercises.hangman_game.judges.transcripts import (
    Transcripts,
    dialog_of,
    failure,
    typed_lines,
)
from outfox.hangman.patterns import BLANK, board_for
from outfox.wording import count

_LIVES = r"li[fv]e|guess|tries|attempt|chance|turn"


def judge_board(played: Transcripts) -> None:
    if played.opening.repairs.calls_main:
        cause = "The program defines main(), but never calls it, so nothing happens."
        raise Wrong(Failure(cause=cause, advice="Make this the last line of the file: main()"))
    if (first := played.games("hits")[0]).style.blanks not in screens.BLANKS:
        cause = f'The board shows a blank as "{first.style.blanks}".'
        raise failure(first, 0, cause, "_, - or * for each letter that is not found yet")
    opening = "\n".join(played.opening.screens[-2:-1])
    for game in played.games("hits"):
        if not screens.board_in(opening + "\n" + game.first_screen, game.length, "", game.style):
            cause = "No board is shown before the first guess."
            raise failure(game, 0, cause, _spaced(BLANK * game.length))
        for number, turn in enumerate(game.turns[: -1 if game.is_over else None], start=1):
            if turn.board is None:
                expected = _spaced(board_for(game.words[0], turn.guessed))
                raise failure(game, number, "No board is shown before the next guess.", expected)


def judge_words(played: Transcripts) -> None:
    if not played.opening.reads_a_file:
        cause = "The program opens no file with one word on each line."
        raise Wrong(Failure(cause=cause, advice="Read the words from words.txt, one a line."))
    if played.opening.repairs.strips_lines:
        cause = "Each word keeps the end of its line, which then counts as one more letter."
        advice = "Take it off with line.strip(), or read the file with file.read().split()."
        raise Wrong(Failure(cause=cause, advice=advice))
    if ignored := played.opening.repairs.ignored_length:
        asked, answers, shown = ignored
        raise Wrong(
            Failure(
                cause="The game asks for a length, but does not keep to words of that length.",
                given=f"a list with words of many lengths; typing {typed_lines(answers)}",
                expected=f"a game with a word of {count(asked, 'letter')}",
                happened=dialog_of(shown[: len(answers) + 1], answers),
            )
        )


def judge_hits(played: Transcripts) -> None:
    games = played.games("hits")
    if not any(turn.board for game in games for turn in game.turns):
        expected = _spaced(board_for(games[0].words[0], games[0].guessed[:1]))
        raise failure(games[0], 1, "No board shows the letter that was guessed.", expected)
    for game in games:
        word = game.words[0]
        for number, turn in enumerate(game.turns, start=1):
            expected = board_for(word, turn.guessed)
            if game.is_over and number == len(game.turns):
                if game.error and turn.typed in word and not _fails_at_the_end(played, game):
                    raise failure(game, None, "")
            elif turn.board and turn.board != expected:
                cause = _fault_of(turn.board, expected, turn.typed)
                raise failure(game, number, cause, _spaced(expected))


def judge_lives(played: Transcripts) -> None:
    all_misses, *with_hits = played.games("lives")
    lives, asked = lives_in(all_misses), played.opening.lives
    if lives is None:
        cause = f"The game is still going after {count(len(all_misses.turns), 'miss', 'misses')}."
        raise failure(all_misses, None, cause, "it ends when the lives are gone")
    promised = asked or _lives_shown(all_misses) or lives
    if promised == 1:
        raise failure(all_misses, None, "The game ends at the first miss.", "it has several lives")
    if lives != promised:
        cause = (
            f"With {count(promised, 'life', 'lives')}, the game ends after "
            f"{count(lives, 'miss', 'misses')}."
        )
        raise failure(all_misses, None, cause, "each miss costs one life, and the last ends it")
    for game in with_hits:
        if (after_hits := lives_in(game)) != lives:
            cause = (
                f"Misses alone end the game after {lives}. With hits, {_ends_after(after_hits)}."
            )
            raise failure(game, None, cause, "a hit changes nothing but the board")


def judge_repeats(played: Transcripts) -> None:
    for game in played.games("repeats"):
        _require_free(played, game, "a repeated letter")


def judge_nonsense(played: Transcripts) -> None:
    for game in played.games("nonsense"):
        typed = game.turns[0].typed if game.turns else ""
        _require_free(played, game, f'"{typed}"' if typed else "an empty line")


def judge_truth(played: Transcripts) -> None:
    require_a_hit(played)
    shows_repeats = passes(judge_hits, played)
    for game in games_with_a_choice(played):
        if not shows_repeats and any(len(set(word)) < len(word) for word in game.words):
            continue
        for number, turn in enumerate(game.turns, start=1):
            if not turn.possible:
                before = game.turns[number - 2].possible if number > 1 else game.words
                cause = f"After {turn.typed}, no word of the list fits all that the game has said."
                fits = dict.fromkeys(board_for(word, turn.guessed) for word in before)
                raise failure(game, number, cause, " or ".join(list(fits)[:4]))
            if shows_repeats and turn.is_hit is not None and turn.board:
                expected = board_for(turn.possible[0], turn.guessed)
                if turn.board != expected:
                    cause = _fault_of(turn.board, expected, turn.typed)
                    raise failure(game, number, cause, _spaced(expected))


def games_with_a_choice(played: Transcripts) -> list[Game]:
    games = [*played.games("truth"), *played.games("evil"), *played.games("rematch")]
    for game in games:
        if game.error and not _fails_at_the_end(played, game):
            raise failure(game, None, "")
    return games


def require_a_hit(played: Transcripts) -> None:
    """A game that heeds no letter at all would pass many checks by doing nothing."""
    if not any(turn.is_hit for game in played.games("hits") for turn in game.turns):
        judge_hits(played)
        raise failure(played.games("hits")[0], 1, "No board shows the letter that was guessed.")


def lives_in(game: Game) -> int | None:
    """The misses that ended a game with one word. None if it did not end."""
    misses = [turn for turn in game.turns if turn.is_new_letter and turn.typed not in game.words[0]]
    return len(misses) if game.is_over else None


def passes(judge: Callable[[Transcripts], object], played: Transcripts) -> bool:
    try:
        judge(played)
    except Wrong:
        return False
    return True


def _lives_shown(game: Game) -> int | None:
    """The lives that a game starts with, if it counts them down on the screen."""
    shown = [game.first_screen, *(turn.screen for turn in game.turns[:-1])]
    lines = [[each for each in s.lower().split("\n") if re.search(_LIVES, each)] for s in shown]
    numbers = [set(map(int, re.findall(r"\d{1,2}", " ".join(each)))) for each in lines]
    starts = [{number + misses for number in each} for misses, each in enumerate(numbers)]
    counted_down = set.intersection(*starts[1:]) if len(starts) > 2 else set()
    return min(counted_down, key=lambda start: abs(start - len(shown)), default=None)


def _require_free(played: Transcripts, game: Game, what: str) -> None:
    """Compare with the game that has the same guesses, and nothing else."""
    if not passes(judge_lives, played):  # which would show that it tells hits from misses
        require_a_hit(played)
    usual = played.games("lives")[:2][-1]
    if game.error and not _fails_at_the_end(played, game):
        raise failure(game, None, "")
    if lives_in(game) != lives_in(usual):
        cause = (
            f"Typing {what} changes the game: {_ends_after(lives_in(game))}. "
            f"Without it, {_ends_after(lives_in(usual))}."
        )
        raise failure(game, None, cause, "it costs nothing, and the game asks again")


def _fails_at_the_end(played: Transcripts, game: Game) -> bool:
    """Whether the error is one that a plain win or loss has too, and so is paid for there."""
    endings = [*played.games("win"), *played.games("lives")]
    places = [each.error.place for each in endings if each.error and len(each.turns) > 1]
    return game.error is not None and game.error.place in places


def _ends_after(misses: int | None) -> str:
    return (
        "it does not end" if misses is None else f"it ends after {count(misses, 'miss', 'misses')}"
    )


def _fault_of(shown: str, expected: str, letter: str) -> str:
    if 0 < shown.count(letter) < expected.count(letter):
        return f"The word has {letter} in {expected.count(letter)} places, but not all are shown."
    if letter in expected and letter not in shown:
        return f"The word has {letter}, but the next board does not show it."
    if set(expected) - set(shown) - {BLANK}:
        return "The board loses letters that were found earlier."
    return f"The board is {_spaced(shown)}, which does not fit the word."


def _spaced(board: str) -> str:
    return " ".join(board)
