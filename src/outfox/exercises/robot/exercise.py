"""The robot exercise: the levels, then the proof."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from outfox.errors import InputError
from outfox.exercises.exercise import Criterion, Exercise, OwnFile
from outfox.exercises.robot import judges
from outfox.exercises.robot.levels import OWN_LEVEL_FILE
from outfox.exercises.robot.samples import samples
from outfox.robot import level_file
from outfox.robot.levels import NUMBERED_LEVELS
from outfox.runner.robot.vocabulary import vocabulary_of

_MATERIAL = Path(__file__).with_name("material")
_MOST_LEVELS = 100


def _criteria(numbers: Iterable[int]) -> tuple[Criterion[judges.Runs], ...]:
    return (
        *(
            Criterion(f"level_{n}", 1, f"Level {n}", 1, partial(judges.judge_level, n))
            for n in numbers
        ),
        Criterion("proof", 2, "Proof: any_level wins every corridor", 5, judges.judge_proof),
    )


def _with_own_levels(exercise: Exercise, path: Path) -> Exercise:
    levels = level_file.load(path)
    if len(levels) > _MOST_LEVELS:
        raise InputError(f"An assignment can have up to {_MOST_LEVELS} levels.", str(path))
    lines = list(map(level_file.as_line, levels.values()))
    return replace(
        exercise,
        parts={**exercise.parts, 1: "the levels"},
        criteria=_criteria(levels),
        settings={"levels": lines},
        data=lambda exercise: {OWN_LEVEL_FILE: "\n".join([*lines, ""])},
    )


EXERCISE = Exercise(
    id="robot",
    title="The robot maze",
    parts={1: "the levels", 2: "every corridor"},
    criteria=_criteria(NUMBERED_LEVELS),
    probe=judges.played,
    samples=samples,
    material=_MATERIAL,
    answer=_MATERIAL / "answer.py.txt",
    functions=r"any_level|anyLevel|level_?[A-Za-z]+|level_\d+",
    has_sensors=True,
    vocabulary=vocabulary_of,
    room="robot",
    with_own={
        "levels": OwnFile(
            "Your own level file, in place of the ten levels. Each level is a point.",
            _with_own_levels,
        )
    },
)
