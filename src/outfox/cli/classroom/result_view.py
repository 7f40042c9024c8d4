"""Shows the result of `outfox check`."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby, starmap
from shutil import get_terminal_size
from textwrap import indent

from outfox.cli import terminal
from outfox.exercises.failure import Failure, wrapped
from outfox.exercises.results import UNDECIDED_MEANS, Check, Result
from outfox.invocation import outfox_command
from outfox.wording import count, printable

Line = tuple[str, str]  # its text, and its style

_MARGIN = " " * 4
_COLOURS = {"passed": "green", "failed": "red", "skipped": "yellow", "undecided": "cyan"}


def show_result(result: Result, teachers_points: int = 0, offers_to_find: bool = False) -> None:
    """Each check on a line, with its message unless an earlier check had the same cause."""
    on_screen, (columns, rows) = terminal.is_interactive(), get_terminal_size()
    width = max(columns, 40) - len(_MARGIN) if on_screen else None
    lines = list(_check_lines(result, width))
    # The failure to mend first must not be left above the top of the screen.
    first = result.first_to_mend
    height = sum(text.count("\n") + 1 for text, _ in lines)
    if on_screen and first and height + 4 > rows:
        lines += [("\nStart with this one:", "bold"), _heading(first), _explanation(first, width)]
    elif not lines[-1][0].endswith("\n"):
        lines.append(("", ""))
    if (waiting := result.next_to_write) and waiting.failure:
        progress = "\n".join(filter(None, [result.right_so_far, waiting.failure.advice]))
        lines.append((f"{wrapped(progress, width)}\n", ""))
    if any(check.status == "skipped" for check in result.checks):
        lines.append(("A check is skipped until the checks that it depends on pass.", ""))
    if result.undecided:
        lines.append((wrapped(UNDECIDED_MEANS, width), ""))
    if offers_to_find and first and first.failure and not (first.failure.place or result.repair):
        lines.append(("To have outfox look for the line at fault, add --find to this command.", ""))
    if result.repair:
        line = result.repair_note.text(width) if result.repair_note else str(result.repair.place)
        lines.append((f"{result.total_if_mended}\n{indent(line, _MARGIN)}", ""))
    lines.append((result.total, "bold"))
    if teachers_points:
        lines.append((f"Your teacher gives up to {count(teachers_points, 'point')} more.", ""))
    for text, style in lines:
        if on_screen and style:
            terminal.say_styled(text, style)
        else:
            terminal.say(text)


def _check_lines(result: Result, width: int | None) -> Iterator[Line]:
    remarks: set[str] = {""}
    told: dict[object, Check] = {}  # by the root of its failure
    for is_to_do, checks in groupby(result.checks, lambda check: check.is_to_do):
        if is_to_do:
            yield _to_do(list(checks))
            continue
        for check in checks:
            yield _heading(check)
            if failure := check.failure:
                first = told.setdefault(failure.root, check)
                yield _explanation(check, width) if first is check else _same_as(first, failure)
            elif check.status == "passed" and check.message not in remarks:
                remarks.add(check.message)
                yield _explanation(check, width)


def _same_as(first: Check, failure: Failure) -> Line:
    text = f'This goes wrong in the same way as "{first.name}".'
    if failure.place and first.failure and failure.place != first.failure.place:
        text = f"{failure.place}\n{text}"
    return indent(text, _MARGIN), ""


def _to_do(checks: list[Check]) -> Line:
    points = f"0/{sum(check.max_score for check in checks)}"
    names = " to ".join(dict.fromkeys(f'"{check.name}"' for check in (checks[0], checks[-1])))
    return f"{'to do':<9}{points:<5}{names}", ""


def _heading(check: Check) -> Line:
    score = "?" if check.status == "undecided" else check.score
    points = f"{score}/{check.max_score}" if check.max_score else ""
    verdict = f"{check.status} ".ljust(9) + points
    return f"{verdict:<13} {check.name}", _COLOURS[check.status]


def _explanation(check: Check, width: int | None) -> Line:
    files = check.failure.files_not_shown if check.failure else {}
    lines = [check.text(width, outfox_command), *starmap(_handed_over, files.items())]
    return indent("\n".join(lines), _MARGIN) + "\n", ""


def _handed_over(name: str, text: str) -> str:
    """Saves a file that is too long to print, away from the student's own."""
    import platformdirs

    data = text.encode(errors="backslashreplace")
    cache = platformdirs.user_cache_path("outfox", appauthor=False, opinion=False)
    path = cache / "inputs" / f"{sha256(data).hexdigest()[:10]}.txt"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        return f"File:     outfox could not save its input as {path}: {error.strerror}."
    return f"File:     In place of {printable(name)}, open {path.as_posix()}"
