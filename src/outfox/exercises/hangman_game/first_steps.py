"""Work that has not reached the game's loop: what is right so far, and the handout's next step."""

from functools import partial

from outfox.exercises.calls import calling, comparing
from outfox.exercises.calls.outcome import Calls, Outcome
from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.student_code import StudentCode
from outfox.hangman.patterns import board_for
from outfox.runner.program import Program

FUNCTION = "board_for"

_CASES = (("apple", "pe"), ("fox", ""), ("otter", "zto"), ("hen", "neh"))
_BOARD = "Next is step 1, the board: write board_for, in place of its pass."
_WORD = "Next is step 2, the word: in main, ask for a length, and pick a word of that length."
_LOOP = (
    "Next is step 3, the loop: while the board has a _ in it, print it and ask for a letter. "
    "The points start there."
)


def is_before_the_loop(program: Program) -> bool:
    """Whether it keeps to the starter, and has no while loop but the one that asks again."""
    functions = program.outline.top_level
    asking = functions["ask_letter"].body if "ask_letter" in functions else []
    loops = (each for each in program.outline.statements if each.first_word == "while")
    return FUNCTION in functions and all(loop in asking for loop in loops)


def boards(student: StudentCode) -> Calls:
    """Inside the probe, once the file has run to its end."""
    cases = [(word, list(guessed)) for word, guessed in _CASES]
    report = calling.unreachable(student, FUNCTION)
    report = report or calling.reported(student, *calling.call_each(student, FUNCTION, cases))
    report.subject = FUNCTION
    return report


def next_step(program: Program, calls: Calls, has_asked: bool) -> Failure:
    """Raises `Wrong` if `board_for` is written, and is not right."""
    if not program.outline.written(FUNCTION):
        return to_do(_BOARD)
    for number, (word, guessed) in enumerate(_CASES):
        arguments = f"{word!r}, {list(guessed)!r}"
        located = partial(comparing.at_call, name=FUNCTION, arguments=arguments)
        got = comparing.outcome_at(program, FUNCTION, calls, number, located)
        # The rules let a board have spaces, and - or * for a blank.
        plain = got.value.translate(str.maketrans("-*", "__", " "))
        if plain != (due := repr(board_for(word, guessed))):
            expected = Outcome(due, printed=got.printed)
            if failure := comparing.difference(program, FUNCTION, arguments, expected, got):
                raise Wrong(failure)
    if has_asked:
        return to_do(_LOOP, "Right so far: board_for works, and the game asks its first question.")
    return to_do(_WORD, "Right so far: board_for works.")


def to_do(advice: str = "", right_so_far: str = "") -> Failure:
    cause = "The game is not written yet."
    return Failure(summary=right_so_far, cause=cause, advice=advice, not_started=True)
