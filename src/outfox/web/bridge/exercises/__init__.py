"""The workbench. An exercise is named as `desk.exercise_named` takes it."""

from outfox.web.bridge.exercises.checking import check
from outfox.web.bridge.exercises.console import run
from outfox.web.bridge.exercises.desk import continued, data_file, prepare, read_own_file
from outfox.web.bridge.exercises.finding import find, find_in_lesson
from outfox.web.bridge.exercises.stepping import step

__all__ = [
    "check",
    "continued",
    "data_file",
    "find",
    "find_in_lesson",
    "prepare",
    "read_own_file",
    "run",
    "step",
]
