"""Why a student's function gave no answer, where its code shows that."""

from outfox.exercises.failure import Failure, Undecided, place_in
from outfox.runner.program import Program


def not_written(name: str, advice: str) -> Failure:
    return Failure(cause=f"{name} is not written yet.", advice=advice, not_started=True)


def behind_a_question(program: Program, name: str) -> Undecided:
    function = program.outline.top_level[name]
    reason = Failure(
        cause="outfox found no answers that get past the questions above this function.",
        place=place_in(program, function.line),
        advice="Put all your functions above the first input(), and they can be judged.",
    )
    return Undecided(reason)


def why_no_answer(program: Program, name: str, has_printed_it: bool) -> Failure:
    """With no fields set if the code does not show why."""
    function = program.outline.top_level.get(name)
    if function and not program.outline.written(name):
        return not_written(name, f"Write {name}, in place of its pass.")
    if not function or "return" in function.names:
        return Failure()
    prints = [statement.line for statement in function.body if "print" in statement.calls]
    if has_printed_it and prints:  # with no name in the cause, so that several are told as one
        return Failure(
            cause="This function prints its answer, and does not return it.",
            place=place_in(program, prints[-1]),
            advice="print only shows a value. return hands it to the code that called.",
        )
    return Failure(cause=f"{name} has no return, so it gives nothing back.")
