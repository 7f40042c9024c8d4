"""Part 1: how a game is won, and how it is lost."""

import re

from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.game import Played
from outfox.exercises.hangman_game.judges import lives, ordinary
from outfox.exercises.hangman_game.judges.transcripts import Transcripts

_TOO_SOON = "The game ends before the board is full.", "it goes on until every letter is found"


def judge_win(played: Transcripts) -> str | None:
    plain = lives.lost_games(played, "lives")[0]
    games = played.games("short", "ordinary")
    if not played.passes(ordinary.judge_hits):  # then its boards do not tell what is left to find
        ended = (game for game in games if game.is_over and not game.transcript.error)
        if any(game.is_complete and game.misses < plain.misses - 1 for game in ended):
            return None
        simple = [game for game in games if len(set(game.word or "")) == game.length]
        games = [game for game in simple if len(game.words) == 1] or simple or games
    errors = [
        game.transcript.error
        for game in played.games("ordinary", "rematches", "losses")
        if not game.is_complete
    ]
    elsewhere = [error.place for error in errors if error]  # which is where they are paid for
    won = [game for game in games if game.is_complete]
    won = [g for g in won if not g.transcript.error or g.transcript.error.place not in elsewhere]
    for game in won:
        if game.transcript.error or not (game.is_over or game.transcript.asks_anew):
            cause = "Every letter of the word has been guessed, but the game asks for another."
            raise played.wrong(game, None, cause, "the game ends, and the player has won")
    early = [g for g in games if g.is_lost and g.word and not g.transcript.error]
    for game in early:
        ends_on_a_hit = game.turns[-1].typed in str(game.word) and len(game.words) == 1
        if (ends_on_a_hit and played.passes(lives.judge_lives)) or (
            not won and game.misses < plain.misses
        ):
            raise played.wrong(game, None, *_TOO_SOON)
    if not won:
        ordinary.require_a_hit(played)
        if crashed := [game for game in games if game.transcript.error]:
            raise played.wrong(crashed[0], None, "")
        cause = "outfox could not win this game, so it has not seen how a win ends."
        advice = "Read the words from words.txt, and allow five lives or more."
        raise played.undecided(games[0], None, cause, advice)
    if _ending(won[0]) == _ending(plain):
        return "It ends with the same words after a win as after a loss, though. Say who has won."
    return None


def judge_loss(played: Transcripts) -> str | None:
    plain = lives.lost_games(played, "lives")[0]
    has_right_lives = played.passes(lives.judge_lives)
    lost = [game for game in played.games("lives", "losses", "ordinary") if game.is_lost]
    if not lost and not has_right_lives:
        raise played.wrong(plain, None, "The game cannot be lost, so it never shows the word.")
    if not lost:
        return "It has so many lives, though, that nobody could lose."
    first = lost[0]
    if first.transcript.error or not (first.named or _shown(first)):
        if not first.fits and not played.start.files and not first.transcript.error:
            raise played.unknown_word(first)
        raise played.wrong(first, None, "After a loss, the word is not shown.", first.word or "")
    if has_right_lives and played.passes(ordinary.judge_truth):
        for game in lost if played.passes(ordinary.judge_hits) else []:
            if game.fits and game.misses == first.misses:
                _require_fitting_word(played, game)
    return None


def _shown(game: Played) -> list[str]:
    """The words that fit and are on the last screen, even if they run into a sentence."""
    text = screens.small(game.last_screen)
    run_in = [word for word in game.possible if word in text and word not in game.messages]
    return screens.words_in(text, game.possible) or [word for word in run_in if len(word) > 3]


def _require_fitting_word(played: Transcripts, game: Played) -> None:
    fitting = [word for word in game.possible if game.turns[-1].typed not in word]
    if game.transcript.error or (fitting and set(_shown(game)).isdisjoint(fitting)):
        cause = "After a loss, no word of the list is shown."
        if game.named:
            cause = f"The word shown, {game.named[-1]}, does not fit what the game has said."
        raise played.wrong(game, None, cause, f"a word that fits, such as {''.join(fitting[:1])}")


def _ending(game: Played) -> list[str]:
    """What the last screen has besides the word and the board."""
    word = game.word or ""
    pieces = re.findall(r"[^\s_*-]+", screens.small(game.last_screen))
    return [piece for piece in pieces if piece not in word]
