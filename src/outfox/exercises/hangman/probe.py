"""Runs beside the student's code: calls their two functions, and reports what they return."""

from collections.abc import Callable
from dataclasses import replace
from string import ascii_lowercase

from outfox.exercises.calls import calling
from outfox.exercises.calls.outcome import Calls, Outcome
from outfox.exercises.dialog import questions
from outfox.exercises.dialog.questions import Place
from outfox.exercises.failure import Failure
from outfox.exercises.hangman.cases import Cases, Words, turns
from outfox.exercises.hangman.reports import FUNCTIONS, PATTERNS, Request, TopLevel, words_in
from outfox.exercises.hangman.word_file import WordFile
from outfox.exercises.reports import Loading
from outfox.exercises.student_code import OutOfInput, StudentCode
from outfox.runner.connection import Link
from outfox.runner.guard import halts
from outfox.runner.program import Program

# A host that looks ahead through the whole alphabet, and remembers nothing, needs 1,600,000.
_TURNS_FOR_A_CHOICE = 2_500_000
_MOST_LOADS = 30
_NUMBERS = ("5", "10")  # a length, and the lives


def run(
    program: Program, request: Request, link: Link, lent: Callable[[str, str], str] | None = None
) -> None:
    cases = request.cases
    with StudentCode(program, link, FUNCTIONS) as student:
        WordFile(student.guard).words = cases.lists[-1]
        problem = _load(student)
        # A line that goes wrong below the functions, such as a try-out, does not spoil them.
        has_functions = not all(map(student.missing, FUNCTIONS))
        link.send(Loading(problem=None if has_functions else problem))
        link.send(TopLevel(problem=problem))
        if problem and not has_functions:
            return
        if lent:
            own = getattr(student.variables.get("choose_family"), "__globals__", {})
            own["letter_pattern"] = lambda word, letter: lent(word, letter)
        else:
            for repeated, subject in PATTERNS.items():
                link.send(replace(_patterns(student, cases, repeated), subject=subject))
        if request.tries_host:
            student.guard.turns = _TURNS_FOR_A_CHOICE
            link.send(replace(_families(student, cases), subject="choose_family"))
        student.send_notes()


def _load(student: StudentCode) -> Failure | None:
    """Questions at the top of the file are answered only if the functions come after them."""
    problem = student.load(student.stop)
    refused: list[Place] = []  # each question whose answer stopped the file
    asked: list[Place] = []

    def answer() -> str:
        question = questions.waiting(student.program, "".join(student.output), is_pause=False)
        student.output.clear()
        answers = [*question.answers(_NUMBERS), *ascii_lowercase]
        if (tried := [*refused, *asked].count(question.place)) >= len(answers):
            student.stop()
        asked.append(question.place)
        return answers[tried]

    for _ in range(_MOST_LOADS):
        if problem or not student.load_error or not any(map(student.missing, FUNCTIONS)):
            break
        asked.clear()
        problem = student.load(answer)
        if not asked or isinstance(student.load_error, halts.Endless | OutOfInput):
            break
        refused.append(asked[-1])
    return problem


def _patterns(student: StudentCode, cases: Cases, repeated: bool) -> Calls:
    if missing := calling.unreachable(student, "letter_pattern"):
        return missing
    done = calling.call_each(student, "letter_pattern", cases.patterns_where(repeated))
    return calling.reported(student, *done)


def _families(student: StudentCode, cases: Cases) -> Calls:
    if missing := calling.unreachable(student, "choose_family"):
        return missing
    outcomes: list[Outcome] = []
    error = None

    def host(words: Words, guessed: str, letter: str) -> list[str]:
        """To keep no word is a lie, after which it is asked nothing more."""
        nonlocal error
        arguments = [list(words), list(guessed), letter]
        done, error = calling.call_each(student, "choose_family", [arguments])
        outcomes.extend(done)
        return (words_in(done[0]) or []) if done else []

    turns(cases.lists, host)
    return calling.reported(student, outcomes, error)
