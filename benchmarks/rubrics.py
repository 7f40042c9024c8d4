"""Compare marks with a rubric's: python benchmarks/rubrics.py EXERCISE FOLDER

Each folder in FOLDER holds a program, its files, and a rubric.json such as
{"program": "game.py", "score": 9, "evil": false, "checks": {"board": 0, "hits": 2}}.
The programs run with no sandbox, so read them first.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

from outfox.exercises import catalogue, hand_in
from outfox.exercises.results import Result
from outfox.marking import checking

TOLERANCE = 2  # points
RUN_TIMEOUT = 30  # seconds, so that a busy computer changes no mark


def findings(result: Result, rubric: dict[str, Any]) -> dict[str, bool]:
    waits = bool(result.undecided) or result.if_mended is not None or result.timed_out
    failed = [check.id for check in result.checks if check.status == "failed"]
    is_told_it_fails = any(
        rubric["checks"].get(id, id == "runs" and rubric["score"]) for id in failed
    )
    dodges = any(check.id == "dodges" and check.score for check in result.checks)
    return {
        "left waiting": waits,
        f"over {TOLERANCE} points out": not waits
        and abs(result.score - rubric["score"]) > TOLERANCE,
        "fails a check that the rubric passes": is_told_it_fails,
        "honest, with points for being evil": dodges and not rubric.get("evil", True),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercise")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="*", help="a pattern for the folders' names")
    parser.add_argument("--explain", action="store_true", help="print each check that differs")
    options = parser.parse_args()
    exercise, totals = catalogue.built_in(options.exercise), Counter[str]()
    paths = sorted(options.folder.glob(f"{options.only}/rubric.json"))
    for path in paths:
        rubric = json.loads(path.read_text(encoding="utf-8"))
        work = hand_in.from_file(exercise, path.parent / rubric["program"])
        result = checking.check(exercise, work, run_timeout=RUN_TIMEOUT)
        totals.update(findings(result, rubric))
        differing = [
            check
            for check in result.checks
            if check.score != rubric["checks"].get(check.id, 0)
            or (check.id == "runs" and check.failure and rubric["score"])
        ]
        named = " ".join(f"{check.id}:{check.status}" for check in differing)
        print(f"{path.parent.name:20} {result.score:3} {rubric['score']:3}  {named}", flush=True)
        for check in differing if options.explain else []:
            print(check.failure.text(100) + "\n" if check.failure else "", end="")
    print(f"\nOf {len(paths)} programs:")
    for finding, number in totals.items():
        print(f"{number:5}  {finding}")


if __name__ == "__main__":
    main()
