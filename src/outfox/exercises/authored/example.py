"""The small exercise that `outfox author` writes, for a teacher to edit."""

from pathlib import Path

from outfox.exercises.authored.folder import ANSWER, HANDOUT, STARTER
from outfox.exercises.exercise import CHECKS_FILE

_MATERIAL = Path(__file__).with_name("material")


def files() -> dict[str, str]:
    names = (CHECKS_FILE, HANDOUT, STARTER, ANSWER)
    return {name: (_MATERIAL / f"{name}.txt").read_text(encoding="utf-8") for name in names}
