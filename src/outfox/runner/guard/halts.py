"""The ways in which the guard stops a program."""

from outfox import limits

MOST_TURNS = 100_000


class Halt(BaseException):
    """Stops a program at `line`. `except Exception` lets it through, and its text says why."""

    line: int | None = None


class Endless(Halt):
    """The program would not have ended in any time worth waiting."""


class TooManyTurns(Endless):
    def __init__(self, turns: int) -> None:
        super().__init__(
            f"This goes on and on, so it was stopped after {turns:,} loop turns and calls. "
            "Look at what should end the loop, and check that something inside it changes that."
        )


class Stuck(Endless):
    def __init__(self, line: int | None) -> None:
        super().__init__(
            "The program was taking too long, so it was stopped. Look for an endless loop, "
            "a calculation with huge numbers, or a wait for something that never comes."
        )
        self.line = line


class OutOfTotalTime(Stuck):
    """No one run took too long, so the one that was under way is not to blame."""

    def __init__(self) -> None:
        super().__init__(None)
        self.args = (
            "The time allowed for all of your program's runs together ran out. No one run was "
            "too slow: look for slow work that is done again in every run.",
        )


class TooMuchOutput(Halt):
    def __init__(self) -> None:
        super().__init__(
            f"The program printed more than {limits.PROGRAM_OUTPUT_BYTES // limits.MB} MB, which "
            "is the limit. Look for a print in a loop that never ends."
        )


class Died(Halt):
    def __init__(self, line: int | None) -> None:
        super().__init__("The program made Python itself shut down or crash.")
        self.line = line


class NeedsWindow(Halt):
    def __init__(self) -> None:
        super().__init__(
            "The program opens a window here, which it cannot do while outfox runs it."
        )


class Exited(Halt):
    def __init__(self) -> None:
        super().__init__("The program exits here, before it has finished.")
