"""Shows the result of `outfox check`."""

from collections.abc import Iterator
from itertools import groupby
from shutil import get_terminal_size
from textwrap import indent

from outfox.cli import terminal
from outfox.exercises.failure import wrapped
from outfox.exercises.results import Check, Result
from outfox.invocation import outfox_command

Line = tuple[str, str]  # its text, and its style

_MARGIN = " " * 4
_COLOURS = {"passed": "green", "failed": "red", "skipped": "yellow", "undecided": "cyan"}


def show_result(result: Result) -> None:
    """Each check on a line, with its message unless an earlier check had the same one."""
    on_screen, (columns, rows) = terminal.is_interactive(), get_terminal_size()
    width = max(columns, 40) - len(_MARGIN) if on_screen else None
    lines = list(_check_lines(result, width))
    # The first failure is the one to mend, so it must not be left above the top of the screen.
    failures = [check for check in result.failures if not _is_to_do(check)]
    height = sum(text.count("\n") + 1 for text, _ in lines)
    if on_screen and failures and height + 4 > rows:
        first = failures[0]
        lines += [("\nStart with this one:", "bold"), _heading(first), _explanation(first, width)]
    elif not lines[-1][0].endswith("\n"):
        lines.append(("", ""))
    if not failures and result.failures and (waiting := result.failures[0].failure):
        lines.append((f"{wrapped(waiting.advice, width)}\n", ""))
    if any(check.status == "skipped" for check in result.checks):
        lines.append(("A check is skipped until the checks that it depends on pass.", ""))
    lines.append((result.total, "bold"))
    for text, style in lines:
        if on_screen and style:
            terminal.say_styled(text, style)
        else:
            terminal.say(text)


def _check_lines(result: Result, width: int | None) -> Iterator[Line]:
    said = {""}
    for is_to_do, checks in groupby(result.checks, _is_to_do):
        if is_to_do:
            yield _to_do(list(checks))
            continue
        for check in checks:
            yield _heading(check)
            if check.status != "passed" and not check.failure:
                continue  # it only waits for another check
            if check.message not in said:
                yield _explanation(check, width)
            elif check.failure and check.message:
                yield f"{_MARGIN}The cause is the same as above.", ""
            said.add(check.message)


def _is_to_do(check: Check) -> bool:
    return bool(check.failure and check.failure.not_started)


def _to_do(checks: list[Check]) -> Line:
    points = f"0/{sum(check.max_score for check in checks)}"
    names = " to ".join(dict.fromkeys(f'"{check.name}"' for check in (checks[0], checks[-1])))
    return f"{'to do':<9}{points:<5}{names}", ""


def _heading(check: Check) -> Line:
    score = "?" if check.status == "undecided" else check.score
    points = f"{score}/{check.max_score}" if check.max_score else ""
    verdict = f"{check.status} ".ljust(9) + points
    return f"{verdict:<14}{check.name}", _COLOURS[check.status]


def _explanation(check: Check, width: int | None) -> Line:
    return indent(check.text(width, outfox_command), _MARGIN) + "\n", ""
