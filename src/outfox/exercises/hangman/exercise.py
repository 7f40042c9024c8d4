"""The hangman exercise: write the two functions of an evil host."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from outfox.exercises.exercise import Card, Exercise, OwnFile
from outfox.exercises.hangman import how_evil, word_lists
from outfox.exercises.hangman.answers import Answers
from outfox.exercises.hangman.cases import cases_for
from outfox.exercises.hangman.reports import Request
from outfox.exercises.hangman.rubric import CRITERIA
from outfox.exercises.hangman.samples import samples
from outfox.hangman.words import load_words
from outfox.runner.connection import Connect
from outfox.runner.program import Program

_MATERIAL = Path(__file__).with_name("material")
_JOB = "outfox.exercises.hangman.probe:run"
_LENDING_JOB = "outfox.exercises.hangman.lending_probe:run"
_WORD_LENGTH = 5  # a host has most room among short words


@contextmanager
def _probe(exercise: Exercise, program: Program, connect: Connect) -> Iterator[Answers]:
    request = Request(cases_for(exercise.settings), any(c.part == 2 for c in exercise.marked))
    with ExitStack() as jobs:

        def answers_to(job: str) -> Answers:
            answers = Answers(program, jobs.enter_context(connect(job, program, request)))
            answers.cases = request.cases
            answers.with_right_patterns = partial(answers_to, _LENDING_JOB)
            return answers

        yield answers_to(_JOB)


def _word_files(exercise: Exercise) -> dict[str, str]:
    files = word_lists.whole_list_files(exercise)
    if "words" not in exercise.settings:
        files["words.txt"] = word_lists.as_file(load_words().of_length(_WORD_LENGTH))
    return files


EXERCISE = Exercise(
    id="hangman",
    title="Evil hangman",
    parts={1: "patterns", 2: "the host"},
    criteria=CRITERIA,
    probe=_probe,
    samples=samples,
    measure=how_evil.measures,
    material=_MATERIAL,
    answer=_MATERIAL / "answer.py.txt",
    data=_word_files,
    functions="letter_pattern|choose_family",
    with_own={"words": OwnFile("Your own word list, in place of ours.", word_lists.with_own_words)},
    card=Card(
        "Write evil hangman",
        "Teach the host to dodge every guess. For dictionaries and functions.",
        picture="fox-sly",
        colour="hangman",
        position=3,
    ),
)
