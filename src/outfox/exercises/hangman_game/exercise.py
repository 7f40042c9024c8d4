"""The whole hangman game: write ordinary hangman, then make it evil with the same dialog."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from outfox.exercises.exercise import Card, Exercise, OwnFile
from outfox.exercises.hangman import word_lists
from outfox.exercises.hangman_game.cases import SHORTEST_WORD, cases_for
from outfox.exercises.hangman_game.judges.challenges import measures
from outfox.exercises.hangman_game.judges.transcripts import Transcripts
from outfox.exercises.hangman_game.reports import Request
from outfox.exercises.hangman_game.rubric import CRITERIA
from outfox.exercises.hangman_game.samples import samples
from outfox.runner.connection import Connect
from outfox.runner.program import Program

_MATERIAL = Path(__file__).with_name("material")
_JOB = "outfox.exercises.hangman_game.probe.job:run"
_MEDIUM_SIZE = 1_000


@contextmanager
def _probe(exercise: Exercise, program: Program, connect: Connect) -> Iterator[Transcripts]:
    """The words go with the request, because the sandbox hides the built-in list."""
    words = word_lists.words_to_play(exercise)
    needs_large = any(check.id in ("large_list", "how_fast") for check in exercise.marked)
    with connect(_JOB, program, Request(words, needs_large)) as running:
        transcripts = Transcripts(program, running)
        transcripts.cases = cases_for(words)
        yield transcripts


def _word_files(exercise: Exercise) -> dict[str, str]:
    words = word_lists.all_words(exercise)
    cases, every_word = cases_for(words), words.split()
    tiny = max((case.words for case in cases.evil(cases.lengths[0])), key=len)
    return {
        "words-tiny.txt": word_lists.as_file(sorted(tiny)),
        "words-medium.txt": word_lists.as_file(every_word[:: len(every_word) // _MEDIUM_SIZE + 1]),
        **word_lists.whole_list_files(exercise),
    }


EXERCISE = Exercise(
    id="hangman-game",
    title="The whole hangman game",
    parts={1: "ordinary hangman", 2: "the evil host"},
    criteria=CRITERIA,
    probe=_probe,
    samples=samples,
    measure=measures,
    material=_MATERIAL,
    answer=_MATERIAL / "answer.py.txt",
    data=_word_files,
    functions=r"board_for|ask_letter|largest_family|\w*(?:[Gg]uess|[Hh]angman)\w*",
    with_own={
        "words": OwnFile(
            "Your own word list, in place of ours.",
            partial(word_lists.with_own_words, shortest=SHORTEST_WORD),
        )
    },
    card=Card(
        "Write a game of hangman",
        "The whole game, from the first guess to the last. For strings and input.",
        picture="hen",
        colour="robot",
        position=2,
    ),
)
