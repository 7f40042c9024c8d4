"""The games that were played with a whole hangman program, as samples."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from outfox.exercises.failure import Undecided, Wrong
from outfox.exercises.hangman_game.judges.transcripts import Transcripts
from outfox.exercises.hangman_game.reports import Transcript
from outfox.exercises.results import Result
from outfox.exercises.samples import Sample, Seen, spread
from outfox.hangman.patterns import board_for

_SUBJECTS = ("short", "ordinary", "lives", "repeats", "nonsense", "losses", "evil")


def samples(transcripts: Transcripts, result: Result) -> Iterator[Sample]:
    for subject in _SUBJECTS:
        with suppress(Wrong, Undecided):
            for game in spread(transcripts.games(subject), 2):
                is_right = partial(_is_right, transcripts, game.transcript)
                yield Sample(transcripts.witness(game.transcript), is_right)


def _is_right(transcripts: Transcripts, played: Transcript, seen: Seen) -> bool | None:
    """One game can show a wrong board. The rules of lives take several, so none shows it right."""
    lines = len(seen.screens) - 1
    moves = [line for line in played.moves if line < lines]
    again = played._replace(
        screens=list(seen.screens),
        typed=played.typed[:lines],
        moves=moves,
        is_over=not seen.is_waiting,
        error=None,
    )
    game = transcripts.read(again)
    if not game.fits:
        return False
    if game.is_over and game.turns[-1].typed in (game.word or "") and not game.is_complete:
        return False  # a hit has lost the game
    for turn in game.turns[:-1]:
        due = board_for(turn.possible[0], turn.guessed + game.given) if turn.possible else None
        if turn.is_new_letter and turn.board != due:
            return False
    return None
