"""How fast `outfox check` and `outfox grade` are: python benchmarks/classroom.py --help

The classes are made of the tests' right answers, with slips planted in them, so this needs the
`test` extra. Memory is that of outfox and all its children together. A page that they
share counts once on Linux, and elsewhere once for each. CPU time is given where there is `perf`.
"""

import argparse
import ast
import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

from outfox.exercises import catalogue, handout
from outfox.marking.sandbox import image
from outfox.marking.similarity.fingerprints import fingerprints
from outfox.marking.similarity.pairs import Comparer
from outfox.wording import count

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.exercises.support import WORD_FILE, model_answer, right_answers, write_zip
from tests.marking.test_similarity import disguised

OUTFOX = [sys.executable, "-m", "outfox"]
EXERCISES = ["robot", "house", "hangman"]
SUBJECTS = ["check", "grade", "large", "similarity"]
ROUNDS = 11
MOST_STARTS = {"check house": 14}
MOST_TIMES_THE_RELEASE = 1.5
MOST_TIMES_LONGER, MOST_MEGABYTES, MOST_SECONDS_TO_COMPARE = 11, 400, 60
# Counting ends these. One that only the clock can end would measure nothing but its waiting.
ENDLESS = ["while True: pass", "while True: print('again')", "for n in iter(int, 1): n += 1"]


def class_of(exercise: str, size: int) -> dict[str, str | bytes]:
    """Of every twenty: eight right, eight with a slip, three with no work, and one that loops.

    No two have the same code, so nothing that is learned from one can serve for another.
    """
    chance = random.Random(0)
    right = cycle(right_answers(exercise).values())
    slipped = (with_a_slip(text, chance) for text in cycle(right_answers(exercise).values()))
    no_work = cycle([handout.starter(catalogue.built_in(exercise)), "def main(:", None])
    endless = (with_a_loop(model_answer(exercise), loop) for loop in cycle(ENDLESS))
    kinds = cycle([endless, *[right, slipped] * 8, *[no_work] * 3])
    texts = (next(next(kinds)) for _ in range(size))
    return {
        f"student{n}_{n + 1}_{n + 1}_{exercise}.py": f"{text}\nmy_{n} = {n}\n"
        if text
        else WORD_FILE
        for n, text in enumerate(texts)
    }


def with_a_slip(text: str, chance: random.Random) -> str:
    """One statement inside a function is forgotten."""
    tree = ast.parse(text)
    bodies = [n.body for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.If | ast.While)]
    body = chance.choice(bodies)
    body[chance.randrange(len(body))] = ast.Pass()
    return ast.unparse(tree)


def with_a_loop(text: str, loop: str) -> str:
    tree = ast.parse(text)
    last = [node for node in tree.body if isinstance(node, ast.FunctionDef)][-1]
    last.body = ast.parse(loop).body
    return ast.unparse(tree)


def strangers(size: int) -> Iterator[str]:
    """Houses of 150 lines, each drawn at random from the lines of all the right answers."""
    chance = random.Random(0)
    lines = "\n".join(right_answers("house").values()).splitlines()
    return ("\n".join(chance.choices(lines, k=150)) for _ in range(size))


def seconds_of(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def median_seconds(command: list[str]) -> float:
    return median(seconds_of(command) for _ in range(ROUNDS))


def bare_start() -> float:
    return median_seconds([sys.executable, "-c", "pass"])


def megabytes_under(pid: int) -> float:
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    processes = [tuple(map(int, line.split())) for line in table.splitlines()]
    family = [pid]
    for member in family:
        family += [child for child, parent, _ in processes if parent == member]
    return (
        sum(share_of(each, kilobytes) for each, _, kilobytes in processes if each in family) / 1024
    )


def share_of(pid: int, resident: int) -> int:
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return resident


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float | None  # of all its processes, where perf can tell
    megabytes: float  # at the peak


def graded(outfox: list[str], exercise: str, size: int, folder: Path) -> Cost:
    """Of marking a class, two at a time."""
    source = write_zip(folder / f"{exercise}-{size}.zip", class_of(exercise, size))
    out, peak = Path(tempfile.mkdtemp(dir=folder)), 0.0
    command = [*outfox, "grade", exercise, str(source), "--out", str(out), "--jobs", "2"]
    # The system's own sum for children leaves out those of the release, which bubblewrap ends.
    tally = folder / "cpu.csv"
    perf = ["perf", "stat", "-x,", "-e", "task-clock", "-o", str(tally)]
    has_perf = shutil.which("perf") and not subprocess.call([*perf, "true"])
    command = [*perf, *command] if has_perf else command
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.returncode is None:
            peak = max(peak, megabytes_under(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
    seconds = time.perf_counter() - started
    if process.returncode:
        sys.exit(f"grade {exercise} ended with status {process.returncode}")
    with (out / "grades.csv").open(encoding="utf-8") as file:
        full = [row["score"] == row["max_score"] for row in csv.DictReader(file)]
    # Some slips are harmless.
    if len(full) != size or not size // 20 * 8 <= sum(full) < size // 20 * 16:
        sys.exit(f"{exercise}: {sum(full)} of {len(full)} got full marks, which is wrong")
    cpu = float(tally.read_text().splitlines()[-1].split(",")[0]) / 1000 if has_perf else None
    return Cost(seconds, cpu, peak)


def row(what: str, measured: str, baseline: str, ratio: float, target: str, is_met: bool) -> None:
    verdict = target and f"{target}: {'met' if is_met else 'not met'}"
    print(f"| {what} | {measured} | {baseline} | {ratio:.1f} | {verdict} |", flush=True)


def row_of_starts(what: str, measured: str, seconds: float, starts: int) -> None:
    bare, most = starts * bare_start(), MOST_STARTS.get(what, 0)
    baseline = f"{count(starts, 'bare start')} of Python: {bare:.3f} s"
    target = f"at most {most}" if most else ""
    row(f"`{what}`", measured, baseline, seconds / bare, target, seconds / bare <= most)


def time_check(exercise: str, folder: Path, release: str | None) -> None:
    (folder / "answer.py").write_text(model_answer(exercise), encoding="utf-8")
    arguments = ["check", exercise, str(folder / "answer.py")]
    if not release:
        seconds = median_seconds([*OUTFOX, *arguments])
        row_of_starts(f"check {exercise}", f"{seconds:.2f} s", seconds, 1)
        return
    # They take turns, and the quickest of each counts, so that other work spoils neither.
    commands = [*OUTFOX, *arguments], [release, *arguments]
    rounds = [[seconds_of(command) for command in commands] for _ in range(3 * ROUNDS)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    baseline = f"the release: {theirs:.3f} s"
    what = f"`check {exercise}`"
    row(what, f"{ours:.3f} s", baseline, ours / theirs, "at most 1", ours <= theirs)


def time_grade(
    exercise: str, size: int, also_large: bool, folder: Path, release: str | None
) -> None:
    image.ready(image.default_cache(), lambda sentence: None)  # the one-time build is not counted
    seconds, cpu, peak = graded(OUTFOX, exercise, size, folder)
    small = f"{size:,} in {seconds:.1f} s, {peak:.0f} MB"
    if release:
        theirs = graded([release], exercise, size, folder)
        baseline = f"the release: {theirs.seconds:.1f} s, {theirs.megabytes:.0f} MB"
        ratio, most = seconds / theirs.seconds, MOST_TIMES_THE_RELEASE
        row(f"`grade {exercise}`", small, baseline, ratio, f"at most {most}", ratio <= most)
        if cpu and theirs.cpu_seconds:
            baseline = f"the release: {theirs.cpu_seconds:.1f} s"
            what = f"`grade {exercise}`, CPU time"
            row(what, f"{cpu:.1f} s", baseline, cpu / theirs.cpu_seconds, "", True)
    else:
        row_of_starts(f"grade {exercise}", small, seconds, size)
    if also_large:
        longer, more_cpu, peak = graded(OUTFOX, exercise, 10 * size, folder)
        large = f"{10 * size:,} in {longer:.0f} s, {peak:.0f} MB"
        target = f"at most {MOST_TIMES_LONGER}, under {MOST_MEGABYTES} MB"
        is_met = longer / seconds <= MOST_TIMES_LONGER and peak < MOST_MEGABYTES
        row(f"`grade {exercise}`", large, small, longer / seconds, target, is_met)
        if cpu and more_cpu:
            what = f"`grade {exercise}`, CPU time"
            row(what, f"{more_cpu:.0f} s", f"{cpu:.1f} s", more_cpu / cpu, "", True)


def time_similarity(size: int) -> None:
    """Among the strangers are the right answers, and a disguised copy of each."""
    answers = right_answers("house")
    copies = {f"{name} copied": disguised(text) for name, text in answers.items()}
    others = enumerate(strangers(size - 2 * len(answers)))
    programs = answers | copies | {str(number): text for number, text in others}
    started = time.perf_counter()
    for text in programs.values():
        fingerprints(text)
    reading = time.perf_counter() - started
    pairs = Comparer(catalogue.built_in("house")).pairs(programs.items())
    seconds = time.perf_counter() - started - reading
    found = sum(pair.second == f"{pair.first} copied" for pair in pairs)
    row(
        f"comparing {size:,} houses",
        f"{seconds:.1f} s; {found} of {len(copies)} copies and {len(pairs) - found} other pairs",
        f"reading each once: {reading:.1f} s",
        seconds / reading,
        f"under {MOST_SECONDS_TO_COMPARE} s",
        seconds < MOST_SECONDS_TO_COMPARE,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SUBJECTS, default=SUBJECTS)
    parser.add_argument("--exercises", nargs="+", choices=EXERCISES, default=EXERCISES)
    parser.add_argument("--size", type=int, default=300, help="of a class: a multiple of 20")
    parser.add_argument("--release", metavar="OUTFOX", help="an earlier outfox to compare with")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed outfox is compiled

    print("| What | Measured | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for exercise in options.exercises:
            if "check" in options.only:
                time_check(exercise, Path(folder), options.release)
            # Ten times the class takes minutes, so only the first exercise is given one.
            also_large = "large" in options.only and exercise == options.exercises[0]
            if also_large or "grade" in options.only:
                time_grade(exercise, options.size, also_large, Path(folder), options.release)
    if "similarity" in options.only:
        time_similarity(10 * options.size)


if __name__ == "__main__":
    main()
