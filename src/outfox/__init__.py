"""Three first-course games: `outfox.house`, `outfox.robot` and `outfox.hangman`."""

from outfox.errors import InputError

__all__ = ["InputError"]
__version__ = "0.3.0"
