"""Judges a robot: each level by its run, and any_level by its proof."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.reports import GAVE_UP
from outfox.exercises.robot.failures import ending_of, never_started, watchable
from outfox.exercises.robot.levels import OWN_LEVEL_FILE, levels_of
from outfox.robot import level_file
from outfox.robot.levels import NUMBERED_LEVELS, Level
from outfox.robot.proof.challenge import ALL_CORRIDORS
from outfox.robot.rules import Ending
from outfox.robot.runs import Run
from outfox.robot.visibility import known_map_after
from outfox.runner.connection import Connect
from outfox.runner.program import Program
from outfox.runner.robot.referee import Referee

_LARGEST_DRAWN = 35, 11  # columns and rows, to fit a small screen


class Runs:
    """The robot's run on each level, and its proof, as the referee has replayed them."""

    def __init__(self, referee: Referee, numbered: Mapping[int, Level], proves: bool) -> None:
        self.referee = referee
        runs, self.proofs = referee.check(list(numbered.items()), [ALL_CORRIDORS] if proves else [])
        self.by_level = {run.number: run for run in runs}

    @property
    def timed_out(self) -> bool:
        return self.referee.timed_out

    def require_loaded(self) -> None:
        run = never_started(list(self.by_level.values()))
        if run and not any(proof.proved for proof in self.proofs):
            raise Wrong(self.ending_of(run))

    def notes(self) -> list[Failure]:
        return []  # each run has its own

    def ending_of(self, run: Run) -> Failure:
        return replace(ending_of(run, self.referee.program), cause=run.cause, happened=run.outcome)

    def loss(self, run: Run, *options: str) -> Failure:
        """A run that was lost, with the command that shows it again."""
        if run.ending is Ending.NOT_ATTEMPTED:
            if run.notes or run.cause:  # such as a misspelt def: something was tried
                return self.ending_of(run)
            return Failure(advice=run.outcome, not_started=True)
        return replace(
            watchable(self.ending_of(run), self.referee.program, *options),
            given=_drawn(run) if run.level.map_allowed else "a hidden map",
            picture=_picture(run),
        )


def _drawn(run: Run) -> str:
    """The map at the start. Of one that is too large, the part where the robot ended."""
    start = known_map_after(run.level).view()
    if start.around_robot(*_LARGEST_DRAWN) == start:
        return str(start)
    end = known_map_after(run.level, run.actions).view().around_robot(*_LARGEST_DRAWN)
    return f"a large map, where the run ends like this:\n{end}"


def _picture(run: Run) -> dict[str, object] | None:
    if not run.level.map_allowed:
        return None
    return {"game": "robot", "level": level_file.as_line(run.level), "actions": run.actions}


@contextmanager
def played(exercise: Exercise, program: Program, connect: Connect) -> Iterator[Runs]:
    proves = any(criterion.id == "proof" for criterion in exercise.marked)
    yield Runs(Referee(program, connect), levels_of(exercise), proves)


def judge_level(number: int, runs: Runs) -> None:
    if (run := runs.by_level.get(number)) is None:
        raise Wrong(GAVE_UP)
    if run.ending is not Ending.WON:
        own = ["--levels", OWN_LEVEL_FILE] if number not in NUMBERED_LEVELS else []
        raise Wrong(runs.loss(run, *own, "--level", str(number)))


def judge_proof(runs: Runs) -> str:
    [proof] = runs.proofs
    summary, run = " ".join(proof.summary), proof.smallest
    if proof.proved:
        return summary
    if run is None:
        raise Wrong(Failure(summary=summary))
    if run.ending is Ending.NOT_ATTEMPTED:
        raise Wrong(runs.loss(run))
    seed = ["--seed", str(run.seed)] if proof.tally.used_chance else []
    raise Wrong(replace(runs.loss(run, "--map", run.level.map, *seed), summary=summary))
