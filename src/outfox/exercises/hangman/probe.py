"""Runs beside the student's code: calls their two functions, and reports what they return."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from string import ascii_lowercase

from outfox.exercises.dialog import questions
from outfox.exercises.dialog.questions import Place
from outfox.exercises.failure import Failure
from outfox.exercises.hangman.cases import Cases, Words, turns
from outfox.exercises.hangman.reports import (
    FUNCTIONS,
    Call,
    Calls,
    Request,
    TopLevel,
)
from outfox.exercises.hangman.word_file import WordFile
from outfox.exercises.reports import Loading
from outfox.exercises.student_code import OutOfInput, StudentCode
from outfox.runner.connection import Link
from outfox.runner.guard import halts
from outfox.runner.program import Program
from outfox.wording import shortened

# A host that looks ahead through the whole alphabet, and remembers nothing, needs 1,600,000.
_TURNS_FOR_A_CHOICE = 2_500_000
_MOST_WORDS = 30
_MOST_LOADS = 30
_NUMBERS = ("5", "10")  # a length, and the lives


class _Failed(Exception):
    """The student's function gave this error, and is asked nothing more."""


def run(
    program: Program, request: Request, link: Link, lent: Callable[[str, str], str] | None = None
) -> None:
    cases = request.cases
    with StudentCode(program, link, FUNCTIONS) as student:
        WordFile(student.guard).text = "\n".join([*cases.lists[-1], ""])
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
            link.send(_patterns(student, cases))
        if request.tries_host:
            student.guard.turns = _TURNS_FOR_A_CHOICE
            link.send(_families(student, cases))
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


def _missing(student: StudentCode, name: str) -> Calls | None:
    if not (problem := student.missing(name)):
        return None
    if isinstance(student.load_error, OutOfInput) and name in student.program.outline.top_level:
        return Calls(subject=name, is_behind_a_question=True)
    return Calls(subject=name, problem=problem)


def _patterns(student: StudentCode, cases: Cases) -> Calls:
    if missing := _missing(student, "letter_pattern"):
        return missing
    calls = []
    for word, letter in cases.patterns:
        call, error = _call(student, "letter_pattern", word, letter)
        calls.append(call)
        if isinstance(error, halts.Halt | MemoryError):  # too dear to try again
            calls += [call] * (len(cases.patterns) - len(calls))
            break
    return Calls(calls, subject="letter_pattern")


def _families(student: StudentCode, cases: Cases) -> Calls:
    if missing := _missing(student, "choose_family"):
        return missing
    calls = []

    def host(words: Words, guessed: str, letter: str) -> list[str]:
        call, error = _call(student, "choose_family", list(words), list(guessed), letter)
        calls.append(call)
        if error:
            raise _Failed
        return call.words or []

    with suppress(_Failed):
        turns(cases.lists, host)
    return Calls(calls, subject="choose_family")


def _call(student: StudentCode, name: str, *arguments: object) -> tuple[Call, BaseException | None]:
    report = Call()

    def call() -> None:
        nonlocal report
        value = student.variables[name](*arguments)
        if isinstance(value, Iterator):
            value = list(islice(value, _MOST_WORDS))
        report = Call(words=_as_words(value) if name == "choose_family" else None)
        if not report.words:
            shown, printed = shortened(repr(value), 100), "".join(student.output)[-200:]
            report = report._replace(value=shown, type_name=type(value).__name__, printed=printed)

    error = student.attempt(call)
    return Call(error=student.explained(error)) if error else report, error


def _as_words(value: object) -> list[str] | None:
    """Whatever the starter's game can make a list of words of."""
    if not isinstance(value, Iterable) or isinstance(value, str | Mapping):
        return None
    words = list(islice(value, _MOST_WORDS))
    return [shortened(word) for word in words] if all(type(w) is str for w in words) else None
