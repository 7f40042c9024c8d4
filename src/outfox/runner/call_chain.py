"""The calls that were in progress when a learner's program went wrong."""

import re
from collections.abc import Sequence
from itertools import groupby
from traceback import walk_tb
from typing import NamedTuple

from outfox.runner.program import Program
from outfox.wording import shortened

_MOST_CALLS = 6


class CallInProgress(NamedTuple):
    function: str
    line: int | None  # that it had reached; None in a library


def calls_behind(error: BaseException, program: Program) -> tuple[CallInProgress, ...]:
    """Outermost first. The last has no line if the error came inside a library."""
    calls: list[CallInProgress] = []
    for frame, line in walk_tb(error.__traceback__):
        name, module = frame.f_code.co_name, str(frame.f_globals.get("__name__"))
        if frame.f_code.co_filename == program.name:
            calls = [call for call in calls[-_MOST_CALLS:] if call.line]
            calls.append(CallInProgress(name, line))
        elif calls and calls[-1].line and not re.match(r"outfox\b|_|importlib\b", module):
            calls.append(CallInProgress(f"{module}.{name}", None))
    return tuple(call for call, _ in groupby(calls))


def chain_of(calls: Sequence[CallInProgress], program: Program) -> str:
    """In words. It is empty if all is on one line, which the error has shown already."""
    if len({line for _, line in calls}) < 2:
        return ""
    lines = ["The calls that led there:"]
    for function, line in calls:
        code = shortened(program.text_of(line).strip(), 100)
        lines.append(f"  line {line}:  {code}" if line else f"  inside {function}")
    return "\n".join(lines)
