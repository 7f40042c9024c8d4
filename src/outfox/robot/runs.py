"""The record of one run: its steps and its ending. Replays, saves and checks all read this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from outfox.errors import InputError
from outfox.records import Record
from outfox.robot import level_file, rules
from outfox.robot.levels import Level
from outfox.robot.rules import Action, Ending, Game

Changes = tuple[tuple[str, str | None], ...]  # a variable's name, and its value or None if gone
Calls = tuple[tuple[str, int], ...]  # those in progress: each one's function, and the line it is in


class Step(NamedTuple):
    """A command, a print or the place of an error, and the line of the program that did it."""

    line: int | None
    action: Action | None = None
    output: str = ""
    variables: Changes = ()  # since the step before
    # Only in a run that is recorded for the page, in which every line is a step:
    calls: Calls = ()
    code: str = ""  # the caption of a step that is neither a command nor a print


class Note(NamedTuple):
    """A likely mistake in the program, whether or not it ended the run."""

    line: int | None
    advice: str


class Source(Protocol):
    """What a run needs of the learner's program: its text, to show."""

    def quote(self, line: int | None, message: str) -> str: ...


@dataclass(frozen=True)
class Run:
    program: Source
    number: int | None  # None for a level that was given as a map
    level: Level
    seed: int
    steps: tuple[Step, ...]
    reported: Ending  # as the program's process told it; `ending` checks that against the moves
    line: int | None  # where the program ended
    outcome: str  # why it ended, and what to try
    notes: tuple[Note, ...] = ()
    cause: str = ""  # the quiet mistake behind a loss
    chain: str = ""  # the calls that led to an error, in words

    @property
    def actions(self) -> list[Action]:
        return [step.action for step in self.steps if step.action]

    @cached_property
    def game(self) -> Game:
        return rules.replay(rules.new_game(self.level.map, self.level.time), self.actions)

    @property
    def ending(self) -> Ending:
        return rules.final_ending(self.game, self.reported)

    @property
    def advice(self) -> str:
        return "\n".join(filter(None, [self.cause, self.outcome]))

    @property
    def line_to_blame(self) -> int | None:
        return None if self.reported is Ending.WON else self.line

    @property
    def message(self) -> str:
        message = self.program.quote(self.line_to_blame, self.advice)
        return f"{message}\n{self.chain}" if self.chain else message

    @property
    def note_messages(self) -> list[str]:
        return [self.program.quote(*note) for note in self.notes]

    @property
    def full_message(self) -> str:
        return "\n\n".join([self.message, *self.note_messages])

    @property
    def output(self) -> str:
        return "".join(step.output for step in self.steps)


class SavedRun(Run):
    """A record holds each message as it was shown, with its line already quoted."""

    @property
    def message(self) -> str:
        return self.outcome


def _step_fields(step: Step) -> dict[str, object]:
    fields = step._asdict() | {"variables": dict(step.variables)}
    return {name: value for name, value in fields.items() if value}


def _read_step(record: Record) -> Step:
    action = record.optional("action", str)
    if action is not None and not rules.is_action(action):
        raise record.damaged(f"{action[:20]!r} is not one of the robot's commands")
    variables = record.optional("variables", dict) or {}
    if not all(value is None or isinstance(value, str) for value in variables.values()):
        raise record.damaged('"variables" holds the wrong kind of value')
    output = record.optional("output", str) or ""
    return Step(record.optional("line", int), action, output, tuple(variables.items()))


def _read_ending(record: Record) -> Ending:
    ending = record.get("ending", str)
    if ending not in list(Ending):
        raise record.damaged(f"{ending[:20]!r} is not an ending")
    return Ending(ending)


def record_fields(name: str, source: str, runs: Sequence[Run]) -> dict[str, object]:
    """What a saved record holds: the program as text to show, never to run, and its runs."""
    return {"program": name, "source": source, "runs": [_run_fields(run) for run in runs]}


def read_runs(record: Record, program: Source) -> list[Run]:
    return [_saved_run(part, program) for part in record.parts("runs")]


def _run_fields(run: Run) -> dict[str, object]:
    return {
        "level": run.number,
        "map": level_file.as_line(run.level),
        "seed": run.seed,
        "steps": [_step_fields(step) for step in run.steps],
        "ending": run.ending.value,
        "line": run.line,
        "message": run.message,
        "notes": run.note_messages,
    }


def _saved_run(record: Record, program: Source) -> Run:
    level_line = record.get("map", str)
    try:
        level = level_file.parse(level_line)
    except InputError:
        raise record.damaged('"map" is not a level') from None
    number, seed = record.optional("level", int), record.get("seed", int)
    steps = tuple(map(_read_step, record.parts("steps")))
    ending, line = _read_ending(record), record.optional("line", int)
    message = record.get("message", str)
    notes = tuple(Note(None, text) for text in record.list_of("notes", str))
    run = SavedRun(program, number, level, seed, steps, ending, line, message, notes)
    if run.ending is not run.reported:
        raise record.damaged("its steps do not lead to its ending")
    return run
