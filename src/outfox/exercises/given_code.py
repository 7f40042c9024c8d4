"""Moves an error out of code that the learner did not write, to their own line that called it."""

import re
from dataclasses import replace

from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure, place_in
from outfox.runner.call_chain import CallInProgress, chain_of
from outfox.runner.program import Program

_INSIDE_GIVEN = (
    "The error comes inside {function}, which was given to you.\n"
    "Look at what this line gives it, and at what was typed."
)


def at_own_call(failure: Failure, exercise: Exercise, program: Program) -> Failure:
    """It uses up the failure's `calls`, so that they are told in words or not at all."""
    calls = failure.calls
    notes = tuple(at_own_call(note, exercise, program) for note in failure.notes)
    failure = replace(failure, calls=(), notes=notes)
    own = [call for call in calls if call.line and not _is_given(call, exercise, program)]
    if not own or own[-1] == calls[-1] or failure.cause:
        return failure
    inside = calls[calls.index(own[-1]) + 1]
    lines = [_INSIDE_GIVEN.format(function=inside.function)] if inside.line else []
    lines += [failure.happened, chain_of(calls, program)]
    return replace(failure, place=place_in(program, own[-1].line), happened="\n".join(lines))


def _is_given(call: CallInProgress, exercise: Exercise, program: Program) -> bool:
    """Whether the function is still the starter's, and is not one that the learner is to write."""
    function = program.outline.top_level.get(call.function)
    if not function or re.fullmatch(f"main|{exercise.functions}", call.function):
        return False
    text = "\n".join(program.lines[function.line - 1 : function.last_line])
    return text in exercise.starter_template()
