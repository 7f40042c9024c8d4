"""The table in habits.txt, and a check of one of its programs over any connection."""

import re
from pathlib import Path

from outfox.exercises import catalogue, hand_in, judging

TYPED = ["5", "y"]
FUNCTIONS = """
def letter_pattern(word, letter):
    return "".join(c if c == letter else "_" for c in word)

def choose_family(words, guessed, letter):
    groups = {}
    for word in words:
        groups.setdefault(letter_pattern(word, letter), []).append(word)
    return max(groups.values(), key=len)
"""


def _sections(mark, text):
    first, *rest = re.split(rf"^{mark} (.*)\n", text, flags=re.MULTILINE)
    return first, dict(zip(rest[::2], rest[1::2], strict=True))


_, HABITS = _sections("==", Path(__file__).with_suffix(".txt").read_text(encoding="utf-8"))


def saved(habit, folder):
    """Write the program as its author would, above a right answer to the hangman exercise."""
    main, others = _sections("--", HABITS[habit])
    for name, text in {**others, "hangman.py": main + FUNCTIONS}.items():
        declared = re.match(r"#.*coding: (\S+)", text)
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding=declared[1] if declared else "utf-8")
    return hand_in.from_file(catalogue.built_in("hangman"), folder / "hangman.py")


def problems(result):
    """The functions come last, so there are none only if the file ran to its end."""
    return [check.message or check.name for check in result.checks if check.status != "passed"]


def checked(work, connect):
    with work.unpacked() as program:
        return judging.check(catalogue.built_in("hangman"), program, connect)
