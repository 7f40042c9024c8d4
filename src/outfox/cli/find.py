"""`outfox check --find`: searches for the line at fault, and shows what was found."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from shutil import get_terminal_size
from textwrap import indent

from outfox.cli import terminal
from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import wrapped
from outfox.exercises.results import Result
from outfox.exercises.student_files import StudentFiles
from outfox.exercises.suspects import NOT_FOUND, NOTHING_FAILS, Suspect
from outfox.invocation import outfox_command
from outfox.marking import checking

_MARGIN = " " * 4


def check_and_find(
    exercise: Exercise, work: StudentFiles, show: Callable[[Result], None] | None, reveals: bool
) -> Result:
    """With no `show`, it all comes as JSON. Otherwise the result comes first, to outlast Ctrl-C."""
    with ExitStack() as stack:
        bar = cache(lambda: stack.enter_context(terminal.progress(1)))  # below the result
        result, suspects = checking.find(
            exercise,
            work,
            show or (lambda result: None),
            lambda share: bar()("Looking for the line. Ctrl-C stops this.", share),
        )
    if show:
        _show_suspects(result, suspects, reveals)
    else:
        places = [{"file": each.place.file, "line": each.place.line} for each in suspects]
        terminal.say_json(result.to_json(outfox_command) | {"suspects": places})
    return result


def _show_suspects(result: Result, suspects: list[Suspect], reveals: bool) -> None:
    width = max(get_terminal_size().columns, 40) - len(_MARGIN)
    if not result.first_to_mend:
        terminal.say(f"\n{NOTHING_FAILS}")
    elif not suspects:
        terminal.say(f"\n{wrapped(NOT_FOUND, width)}")
        terminal.say("To watch the failure line by line, open your program in the page, press")
        terminal.say(f'Check, and then "Watch it". This opens the page:  {outfox_command("web")}')
    for number, suspect in enumerate(suspects):
        terminal.say("\nThis line matters too:" if number else "\nLook at this line:")
        said = "\n".join(filter(None, [suspect.what_it_did, suspect.hint, suspect.gain]))
        parts = [str(suspect.place), wrapped(said, width), *[suspect.repair] * reveals]
        terminal.say(indent("\n".join(parts), _MARGIN))
    if suspects and not reveals:
        terminal.say("\nTry to mend it yourself. For a last hint, use --reveal in place of --find.")
