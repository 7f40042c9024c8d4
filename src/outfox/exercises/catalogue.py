"""The built-in exercises. Each is a folder here, whose exercise.py defines EXERCISE."""

from importlib import import_module
from pathlib import Path

from outfox.exercises.exercise import Exercise

IDS = tuple(
    sorted(
        path.parent.name.replace("_", "-") for path in Path(__file__).parent.glob("*/exercise.py")
    )
)


def built_in(exercise_id: str) -> Exercise:
    """Imported late, so that one game never waits for the others."""
    module = import_module(f"{__package__}.{exercise_id.replace('-', '_')}.exercise")
    exercise: Exercise = module.EXERCISE
    return exercise


def exercises() -> list[Exercise]:
    return [built_in(exercise_id) for exercise_id in IDS]
