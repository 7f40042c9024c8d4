"""Seeds travel as text, because JavaScript rounds long numbers."""

from outfox.chance import fresh_seed
from outfox.errors import InputError


def read_seed(text: str) -> int:
    """The seed that was typed, or a fresh one if none was."""
    try:
        return int(text) if text else fresh_seed()
    except ValueError:
        raise InputError("A seed is a whole number.") from None
