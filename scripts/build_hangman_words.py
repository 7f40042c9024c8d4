"""Builds the built-in hangman list from Debian's `scowl` package (apt install scowl).

    python scripts/build_hangman_words.py
    python scripts/build_hangman_openings.py

Always run both: the openings are proofs about this very list.
"""

import argparse
import re
from pathlib import Path

DATA = Path(__file__).parent.parent / "src" / "outfox" / "hangman" / "data"
UNFIT = Path(__file__).with_name("hangman_unfit_words.txt")
SPELLINGS = ("english", "american")  # common to all, and those of one country, so none is in twice
SIZES = (10, 20, 35)


def scowl_words(folder: Path) -> set[str]:
    """The plain words: no names, abbreviations, possessives or accents."""
    files = [folder / f"{spelling}-words.{size}" for spelling in SPELLINGS for size in SIZES]
    entries = (entry for file in files for entry in file.read_bytes().split())
    return {entry.decode() for entry in entries if re.fullmatch(rb"[a-z]+", entry)}


def unfit_words() -> set[str]:
    return set(re.sub("#.*", "", UNFIT.read_text("utf-8")).split())


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the built-in hangman list from SCOWL.")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--notice", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    arguments = parser.parse_args()
    words = sorted(scowl_words(arguments.scowl) - unfit_words())
    (DATA / "words.txt").write_bytes("".join(word + "\n" for word in words).encode())
    (DATA / "SCOWL-NOTICE.txt").write_bytes(arguments.notice.read_bytes())
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main()
