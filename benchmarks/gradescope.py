"""The most memory that the autograder holds, with greedy programs. For Linux.

    python benchmarks/gradescope.py

Each is a right answer with a greedy start. The figure is the peak of all the autograder's
processes together, in which the program's files lie too. Gradescope allows 768 MB.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from classroom import megabytes_under

from outfox.exercises import catalogue

FILL = "kept = []\nfor _ in range({}):\n    kept.append(b'x' * 2**20)\n"
WRITE = "for n in range({}):\n    with open(str(n), 'wb') as file:\n        file.write(b'x' * {})\n"
STARTS = {
    "nothing": "",
    "400 MB kept": FILL.format(400),
    "all memory": FILL.format(5_000),
    "large files": WRITE.format(40, 50 * 2**20),
    "small files": WRITE.format(50_000, 1),
    "memory and files": FILL.format(400) + WRITE.format(200, 10 * 2**20),
    "nameless files": (
        "import tempfile\nkept = [tempfile.TemporaryFile() for _ in range(40)]\n"
        "for file in kept:\n    file.write(b'x' * 50 * 2**20)\n"
    ),
    "output": "while True:\n    print('x' * 2**20)\n",
}


def main() -> None:
    exercise = catalogue.built_in("hangman")
    command = [sys.executable, "-m", "outfox.marking.exports.gradescope", exercise.id]
    print(f"{'program':18}{'MB':>5}  score  first failure")
    for name, start in STARTS.items():
        root = Path(tempfile.mkdtemp())
        for folder in ("submission", "results"):
            (root / folder).mkdir()
        program = start + exercise.model_answer()
        (root / "submission" / exercise.program_name).write_text(program, encoding="utf-8")
        peak = 0.0
        with subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, megabytes_under(process.pid))
        results = json.loads((root / "results" / "results.json").read_bytes())
        failures = [test["output"] for test in results["tests"] if test["status"] == "failed"]
        said = " ".join("".join(failures[:1]).split())[:60]
        print(f"{name:18}{peak:>5.0f}  {results['score']:>5}  {said}", flush=True)
        shutil.rmtree(root)


if __name__ == "__main__":
    main()
