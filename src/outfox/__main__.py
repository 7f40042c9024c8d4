"""Starts the `outfox` command, and is `python -m outfox`.

It imports next to nothing before it is ready for Ctrl-C.
"""

import gc
import os
import sys

_INTERRUPTED = 130
# What the child will need, by exercise. To ask the exercise would take as long as it saves.
PROBES = {
    "robot": "outfox.runner.robot.jobs",
    "course": "outfox.runner.robot.jobs",
    "house": "outfox.exercises.house.probe",
    "hangman": "outfox.exercises.hangman.probe",
    "hangman-game": "outfox.exercises.hangman_game.probe.job",
}


def main() -> None:
    gc.set_threshold(50_000)  # imports make many objects, and no garbage
    try:
        _start_child(sys.argv[1:])
        from outfox.cli import main as command_line

        command_line.main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except RuntimeError as error:
        # Before 3.12, Python wraps an interrupt that comes while it is making a class.
        if not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        sys.exit(_INTERRUPTED)
    finally:
        gc.freeze()  # spares Python a last search for garbage


def _start_child(arguments: list[str]) -> None:
    """A command that runs a program needs a second Python, which can load beside this one."""
    match arguments:
        case ["robot", "run" | "prove", *_]:
            module = PROBES["robot"]
        case ["check", exercise, *_]:
            module = PROBES.get(exercise, "outfox.exercises.student_code")
        case _:
            return
    from outfox.runner.process.starting import start_early

    start_early(module, isolated=arguments[0] == "check")


def _current_folder() -> str | None:
    try:
        return os.getcwd()  # noqa: PTH109
    except FileNotFoundError:  # it has been deleted
        return None


if __name__ == "__main__":
    # -m puts the current folder first, where a learner's random.py would hide Python's own.
    if sys.path[0] == _current_folder() != os.path.dirname(os.path.dirname(__file__)):  # noqa: PTH120
        del sys.path[0]
    main()
