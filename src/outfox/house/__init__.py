"""The treasure house: collect every treasure, with keys for the doors on the way."""

from outfox.house.mapfile import load
from outfox.house.plan import House
from outfox.house.rules import Game, Outcome, new_game

__all__ = ["Game", "House", "Outcome", "load", "new_game"]
