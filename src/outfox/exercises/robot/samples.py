"""The worlds that a robot was tried in, as samples."""

from collections.abc import Iterator
from dataclasses import replace

from outfox.exercises.results import Result
from outfox.exercises.robot.judges import Runs
from outfox.exercises.samples import Sample, World
from outfox.robot.levels import ANY_LEVEL, Level, own_function_names
from outfox.robot.proof.challenge import Challenge
from outfox.robot.rules import Ending


def samples(runs: Runs, result: Result) -> Iterator[Sample]:
    for run in [*(proof.smallest for proof in runs.proofs), *runs.by_level.values()]:
        if run and run.ending is not Ending.NOT_ATTEMPTED:
            own = own_function_names(run.number) if run.number else ()
            yield to_win(Challenge([], (*own, *ANY_LEVEL)), run.level, run.seed)


def to_win(challenge: Challenge, level: Level, seed: int = 0) -> Sample:
    """A run that is lost counts as broken, so any other is right."""
    return Sample(World(replace(challenge, worlds=[]), level, seed), lambda seen: True)
