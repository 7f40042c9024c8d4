"""How fast a teacher's own exercise is checked: python benchmarks/own_exercise.py

The exercise is the one that `outfox author` writes: a function on about 200 cases, and a dialog.
Each figure is the median CPU time of outfox and its children, for a right answer.
For Linux and macOS.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from outfox.exercises import catalogue

ROUNDS = 11
BASELINE = "check hangman"


def cpu_seconds(folder: Path, command: str) -> float:
    before = os.times()
    arguments = [sys.executable, "-m", "outfox", *command.split()]
    subprocess.run(arguments, cwd=folder, capture_output=True, check=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for exercise in map(catalogue.built_in, ["hangman", "warm-up"]):
            (folder / exercise.program_name).write_text(exercise.model_answer(), encoding="utf-8")
        cpu_seconds(folder, "author counting")
        drawing = cpu_seconds(folder, "new counting out")
        commands = [
            BASELINE,
            "check counting counting/answer.py",
            "check out/assignment.toml counting/answer.py",
            "check warm-up",
        ]
        rounds = [[cpu_seconds(folder, command) for command in commands] for _ in range(ROUNDS)]
    seconds = dict(zip(commands, map(median, zip(*rounds, strict=True)), strict=True))
    seconds["new counting, which draws the cases"] = drawing
    print("| Command | CPU time | Ratio |\n|---|---|---|")
    for command, taken in seconds.items():
        print(f"| `{command}` | {taken:.2f} s | {taken / seconds[BASELINE]:.2f} |")


if __name__ == "__main__":
    main()
