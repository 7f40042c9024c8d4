"""Part 1: what costs a life. All these games have the same word, or the same words to keep."""

from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.game import Guess, Played
from outfox.exercises.hangman_game.judges import ordinary
from outfox.exercises.hangman_game.judges.transcripts import Transcripts
from outfox.wording import count

_FEWEST_TO_COUNT_DOWN = 2  # screens
_MOST_LIVES = 99


def judge_lives(played: Transcripts) -> None:
    plain, *with_hits = lost_games(played, "lives")
    if not plain.is_over:
        starts = {start for start in _countdowns(plain) if plain.misses < start <= _MOST_LIVES}
        for game in with_hits if starts else []:
            if game.misses > _FEWEST_TO_COUNT_DOWN and starts.isdisjoint(_countdowns(game)):
                raise played.wrong(game, None, "A hit changes the count of the lives.")
        if starts:
            return
        cause = f"The game is still going after {count(plain.misses, 'miss', 'misses')}."
        raise played.wrong(plain, None, cause, "it ends when the lives are gone")
    if (lives := plain.misses) <= 1:
        raise played.wrong(plain, None, "The game ends at the first miss.", "it has several lives")
    if promised := _other_lives_promised(played, plain):
        cause = (
            f"With {count(promised, 'life', 'lives')}, the game ends after "
            f"{count(lives, 'miss', 'misses')}."
        )
        raise played.wrong(plain, None, cause, "each miss costs one life, and the last ends it")
    for game in with_hits:
        is_early = game.is_lost and game.misses != lives and not ordinary.is_crash(played, game)
        if is_early or (not game.is_over and game.misses >= lives):
            cause = f"Misses alone end the game after {lives}. With hits, {_end_of(game)}."
            raise played.wrong(game, None, cause, "a hit changes nothing but the board")


def judge_repeats(played: Transcripts) -> None:
    plain, with_a_hit, _ = lost_games(played, "lives")
    for game, usual in zip(lost_games(played, "repeats"), [with_a_hit, plain], strict=True):
        _require_free(played, game, usual, "a repeated letter")


def judge_nonsense(played: Transcripts) -> None:
    plain = lost_games(played, "lives")[0]
    for game in lost_games(played, "nonsense"):
        typed = [turn.typed for turn in game.turns if not turn.is_new_letter]
        what = ", ".join(f'"{text}"' if text else "an empty line" for text in typed)
        _require_free(played, game, plain, what)


def lost_games(played: Transcripts, subject: str) -> list[Played]:
    """With no hit to be seen, they can be followed only on a list with one word to choose."""
    games = played.whole_games(subject)
    if not played.shows_hits and (len(games[0].words) != 1 or not games[0].turns[1:]):
        if games[0].length or games[0].transcript.error:
            ordinary.require_a_hit(played)
        raise played.unreadable(games[0])
    plain = played.games("lives")[0]
    if not plain.is_over and plain.has_other_answers and not _countdowns(plain):
        cause = "The game does not end, perhaps because of how outfox answers another question."
        raise played.undecided(plain, None, cause, "Let it end once the lives are gone.")
    if plain.is_over and plain.transcript.asks_anew and plain.misses <= 1 and not plain.named:
        cause = "outfox cannot tell whether the game is over at the last question here."
        raise played.undecided(plain, None, cause, "Show the word when the game is lost.")
    return games


def _other_lives_promised(played: Transcripts, plain: Played) -> int | None:
    """A number that we typed is the lives if a larger one makes the game longer."""
    lives = plain.misses
    for other in played.games("numbers"):
        asked, number = ordinary.numbers_changed(plain, other)
        is_lives = other.length == plain.length and (other.misses - lives) * (number - asked) > 0
        if is_lives and other.is_lost and asked != lives <= asked + 1 and other.misses != number:
            return asked
    if lives in (starts := _countdowns(plain)):
        return None
    shown_at_first = screens.numbers_in(plain.first_screen)
    return min(starts & ({lives - 1} | ({lives + 1} & shown_at_first)), default=None)


def _countdowns(game: Played) -> set[int]:
    """Where each number starts that goes down by one at every miss."""
    missed = [turn.screen for turn in game.turns if turn.is_hit is False]
    starts = [{n + k for n in screens.numbers_in(s)} for k, s in enumerate(missed, start=1)]
    return set.intersection(*starts) if len(starts) >= _FEWEST_TO_COUNT_DOWN else set()


def _require_free(played: Transcripts, game: Played, usual: Played, what: str) -> None:
    """Compare with the game that has the same letters, and nothing else."""
    if not played.passes(judge_lives):  # which would show that it tells hits from misses
        ordinary.require_a_hit(played)
    error, usual_error = game.transcript.error, usual.transcript.error
    if error and not (usual_error and error.place == usual_error.place):
        raise played.wrong(game, None, "")
    expected = "it costs nothing, and the game asks again"
    if not game.is_over and not usual.is_over:
        counts = [screens.numbers_in(each.last_screen) for each in (game, usual)]
        if game.guessed == usual.guessed and not counts[1] <= counts[0]:
            raise played.wrong(game, None, f"Typing {what} changes the game's count.", expected)
        keeps_count = len({frozenset(screens.numbers_in(t.screen)) for t in usual.turns}) > 1
        if not keeps_count and not _is_turned_away(game):
            raise played.wrong(game, None, f"Typing {what} is answered like a guess.", expected)
        return
    is_as_long = game.misses == usual.misses or len(game.guessed) == len(usual.guessed)
    if game.is_over != usual.is_over or not is_as_long:
        cause = f"Typing {what} changes the game: {_end_of(game)}. Without it, {_end_of(usual)}."
        raise played.wrong(game, None, cause, expected)


def _is_turned_away(game: Played) -> bool:
    """Where nothing costs a life, only a reply of its own shows that a slip is caught."""

    def reply(turn: Guess) -> tuple[bool, set[str]]:
        words = set(screens.words_of(turn.screen)) - {turn.typed}
        return bool(turn.board), {word for word in words if set(word) - set(turn.guessed)}

    usual = [reply(turn) for turn in game.turns if turn.is_new_letter]
    return all(reply(turn) not in usual for turn in game.turns if not turn.is_new_letter)


def _end_of(game: Played) -> str:
    misses = count(game.misses, "miss", "misses")
    return f"it ends after {misses}" if game.is_over else f"it goes on after {misses}"
