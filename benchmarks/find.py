"""How often Find my bug names the line of a slip: python benchmarks/find.py beginners

`beginners` are the slips in beginners_slips.toml, and `mutants` are those that mutants.py plants in
the same programs. They are drawn by seed, from each program in turn. A slip that fails no check is
passed over. The time is that of the processor, for `check --find` and for a plain `check` of the
same program, each as a command.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain, islice, zip_longest
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from mutants import mutants

from outfox.chance import Chance

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

HERE = Path(__file__).parent


class Slip(NamedTuple):
    exercise: str
    right: str
    wrong: str

    @property
    def lines(self) -> set[int]:
        """Of the wrong program. A line that is missing is blamed on either of its neighbours."""
        right, wrong = self.right.split("\n"), self.wrong.split("\n")
        changes = SequenceMatcher(None, right, wrong, autojunk=False).get_opcodes()
        spans = [(start, end) for change, _, _, start, end in changes if change != "equal"]
        if len(right) > len(wrong):
            return {spans[0][0], spans[0][0] + 1}
        lines = {line + 1 for start, end in spans for line in range(start, end)}
        # Of two neighbours that have changed places, neither is the one that moved.
        is_swap = sorted(right) == sorted(wrong) and len(spans) == 2
        return {n + 1 for n, text in enumerate(wrong) if text != right[n]} if is_swap else lines

    def __str__(self) -> str:
        line = min(self.lines)
        return f"{self.exercise}:{line}  {self.wrong.splitlines()[line - 1].strip()[:70]}"


def programs(unseen: bool) -> Iterator[tuple[str, str, list[list[str]]]]:
    listed = tomllib.loads((HERE / "beginners_slips.toml").read_text(encoding="utf-8"))
    for each in listed["program"]:
        if each.get("unseen", False) == unseen:
            source = (HERE.parent / each["file"]).read_text(encoding="utf-8")
            yield each["exercise"], source, each["slips"]


def beginners_slips(exercise: str, source: str, slips: list[list[str]]) -> Iterator[Slip]:
    for right, typed in slips:
        assert right in source, right
        yield Slip(exercise, source, source.replace(right, typed, 1))


def mutant_slips(exercise: str, source: str, slips: list[list[str]]) -> Iterator[Slip]:
    return (Slip(exercise, source, mutant.text()) for mutant in mutants(exercise, source))


def costly(slips: Iterable[Slip]) -> Iterator[tuple[Slip, float]]:
    """Each with the seconds of its plain check."""
    for slip in slips:
        result, seconds = checked(slip)
        if any(check["status"] == "failed" for check in result["checks"]):
            yield slip, seconds


def checked(slip: Slip, *options: str) -> tuple[dict[str, Any], float]:
    """The result, and the seconds that it took."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "program.py")
        path.write_text(slip.wrong, encoding="utf-8")
        command = [sys.executable, "-m", "outfox", "check", slip.exercise, str(path), "--json"]
        before = os.times()
        done = subprocess.run([*command, *options], capture_output=True, check=False)
    return json.loads(done.stdout), sum(os.times()[2:4]) - sum(before[2:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slips", choices=["beginners", "mutants"])
    parser.add_argument("--tuned", action="store_true", help="the programs that it was tuned on")
    parser.add_argument("--sample", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    plant = mutant_slips if options.slips == "mutants" else beginners_slips
    chance = Chance(options.seed)
    by_program = [costly(chance.shuffled(plant(*each))) for each in programs(not options.tuned)]
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_program)))
    verdicts: Counter[str] = Counter()
    ratios = []
    for slip, plain in islice(in_turn, options.sample):
        result, seconds = checked(slip, "--find")
        named = [suspect["line"] for suspect in result["suspects"]]
        verdict = "no line" if not named else "its line" if named[0] in slip.lines else "another"
        verdicts[verdict] += 1
        ratios.append(seconds / plain)
        print(f"{verdict:<9}{ratios[-1]:5.1f}{seconds:5.0f} s  {slip}  {named}", flush=True)
    print(f"Of {len(ratios)} slips:", ", ".join(f"{n} {what}" for what, n in verdicts.items()))
    print(f"Time, to a plain check: median {median(ratios):.1f}, at most {max(ratios):.1f}")


if __name__ == "__main__":
    main()
