"""How often a costly slip of the fingers makes a mark wait: python benchmarks/typing_slips.py

Plants each kind of slip once in each right answer. Of those that cost over a third of the points,
it counts the ones for which a repair is confirmed, and lists the others.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterator

from mutants import check, right_answers

from outfox.chance import Chance
from outfox.runner.explain.syntax.line import shape_of

EXERCISES = ("house", "hangman", "hangman-game", "robot")


def without_last(sign: str) -> Callable[[str], str]:
    return lambda line: "".join(line.rsplit(sign, 1))


def misspelt(line: str) -> str:
    """With two letters of its longest name swapped."""
    names = re.finditer(r"[a-z_]{4,}", shape_of(line))
    longest = max(names, key=lambda name: len(name[0]), default=None)
    if not longest:
        return line
    at = longest.start() + 2
    return line[:at] + line[at + 1] + line[at] + line[at + 2 :]


SLIPS: tuple[Callable[[str], str], ...] = (
    *map(without_last, ':)"'),
    misspelt,
    lambda line: line.replace("==", "=", 1),
    lambda line: f"    {line}",
    lambda line: line.removeprefix("    "),
)


def slipped(source: str, chance: Chance) -> Iterator[tuple[int, list[str]]]:
    lines = source.split("\n")
    code = [n for n, line in enumerate(lines) if line.strip()[:1] not in ("", "#", '"')]
    for slip in SLIPS:
        if places := [n for n in code if slip(lines[n]) != lines[n]]:
            at = chance.choice(places)
            yield at + 1, [*lines[:at], slip(lines[at]), *lines[at + 1 :]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    chance = Chance(parser.parse_args().seed)
    seen: Counter[str] = Counter()
    for exercise in EXERCISES:
        for answer, source in right_answers(exercise).items():
            right = check(exercise, source).score
            for line, lines in slipped(source, chance):
                result = check(exercise, "\n".join(lines))
                seen["slips"] += 1
                if 3 * (right - result.score - result.undecided) <= result.max_score:
                    continue
                seen["cost over a third"] += 1
                if result.repair:
                    seen["wait"] += 1
                    seen["name the slip's line"] += result.repair.place.line == line
                else:
                    print(f"No repair: {exercise}, {answer}, line {line}: {lines[line - 1]}")
    print(", ".join(f"{number} {what}" for what, number in seen.items()))


if __name__ == "__main__":
    main()
