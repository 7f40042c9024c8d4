"""How a person can see a failure for themselves, under plain Python."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from outfox.wording import shortened

# Characters. A class's witnesses all stay in memory, and in the journal.
_MOST_IN_FILES, _MOST_TYPED, _LONGEST_CALL, _LONGEST_TRANSCRIPT = 30_000, 4_000, 4_000, 6_000
_MOST_LINES_SHOWN = 60


@dataclass(frozen=True, kw_only=True)
class Witness:
    """A run of the whole program, or else one `call`. A `Failure` keeps it within bounds."""

    files: Mapping[str, str] = field(default_factory=dict)  # put beside the program, by name
    makes_files: bool = False  # the check has made them, so a person has yet to get them
    typed: tuple[str, ...] = ()  # the answer to each input(), in order
    seed: int | None = None  # for random.seed(); None if chance plays no part
    call: str = ""  # Python to run once the file has loaded, whose last line is the call
    turn: int | None = None  # how many lines had been typed when it went wrong
    transcript: str = ""  # what the screen showed, with the typed lines in their places
    can_replay: bool = True  # False if what it takes was too large to keep

    def bounded(self) -> "Witness":
        """The end of a transcript is kept, since that is where it goes wrong."""
        kept = self
        if len(self.transcript) > _LONGEST_TRANSCRIPT:
            kept = replace(kept, transcript="..." + self.transcript[3 - _LONGEST_TRANSCRIPT :])
        if sum(len(name) + len(text) for name, text in self.files.items()) > _MOST_IN_FILES:
            kept = replace(kept, files={}, can_replay=False)
        if sum(len(line) + 1 for line in self.typed) > _MOST_TYPED:
            kept = replace(kept, typed=(), can_replay=False)
        if len(self.call) > _LONGEST_CALL:
            kept = replace(kept, call="", can_replay=False)
        return kept

    @property
    def setting(self) -> str:
        """The call, or else the files, for a failure that has no words of its own for them."""
        files = (f"{name}:\n{shortened(text.rstrip(), 300)}" for name, text in self.files.items())
        return self.call or "\n".join(files)

    @property
    def to_type(self) -> str:
        """The lines up to the turn that goes wrong, as a person is told to type them."""
        lines = [_spelt(line) for line in self.typed[: self.turn]]
        if len(lines) > _MOST_LINES_SHOWN:
            lines[_MOST_LINES_SHOWN:] = [f"... ({len(lines) - _MOST_LINES_SHOWN:,} more)"]
        return ", ".join(lines)

    @property
    def seeding(self) -> str:
        if self.seed is None:
            return ""
        return (
            f"To get the same random choices, start with:  import random; random.seed({self.seed})"
        )


def _spelt(line: str) -> str:
    if not line:
        return "(just Enter)"
    # A beginner would type the quotes too, so they are only for a line that would be unclear.
    return f'"{line}"' if " " in line or "," in line else line
