"""The treasure house: collect every treasure, with keys for the doors on the way."""

from outfox.house.mapfile import load
from outfox.house.plan import House
from outfox.house.rules import Game, Outcome, new_game
from outfox.house.solver import Solution, solve

__all__ = ["Game", "House", "Outcome", "Solution", "load", "new_game", "solve"]
