"""Shows the marking of a class: its notices, and a bar while the programs run."""

from collections.abc import Callable
from contextlib import ExitStack

from outfox.cli import terminal
from outfox.marking.notices import Kind, Notice
from outfox.marking.sandbox.sandbox_runner import SandboxRunner
from outfox.marking.whole_class import Outcome, Request, mark_class

_WARNINGS = {
    Kind.LATENESS_NEEDS_WORKSHEET,
    Kind.LATENESS_UNKNOWN,
    Kind.PROTECTION,
    Kind.RESUMED,
}
_NEW_PARAGRAPHS = {
    Kind.REPORT,
    Kind.UPLOAD,
    Kind.UPLOAD_OUT_OF,
    Kind.NO_UPLOAD,
    Kind.NOTHING_TO_UPLOAD,
    Kind.UPLOAD_REMOVED,
    Kind.UPLOAD_OUT_OF_DATE,
}


def mark_and_show(request: Request, jobs: int | None) -> Outcome:
    bar = _Bar()
    runner = SandboxRunner(jobs, on_build=terminal.warn)
    try:
        with bar:
            return mark_class(request, runner, bar.show, _show_notice)
    except KeyboardInterrupt:
        if bar.draw:
            terminal.warn(f"Stopped after {bar.done:,}. Run the same command to go on from there.")
        raise


def _show_notice(notice: Notice) -> None:
    if notice.kind in _WARNINGS:
        terminal.warn(str(notice))
    elif notice.kind is Kind.OTHER_EXERCISE:
        terminal.say(f"\n{notice}\n")
    else:
        terminal.say(f"\n{notice}" if notice.kind in _NEW_PARAGRAPHS else str(notice))


class _Bar(ExitStack):
    """On the screen only from the first program to the last, so that no notice breaks into it."""

    draw: Callable[[str, float], None] | None = None
    done = 0

    def show(self, done: int, total: int) -> None:
        self.done = done
        self.draw = self.draw or self.enter_context(terminal.progress(total))
        self.draw(f"{done:,} of {total:,} marked", done)
        if done == total:
            self.draw = None
            self.close()
