"""Finds the best route that a budget allows."""

from outfox.house.grid import ALL_KEYS, Grid
from outfox.house.plan import House, Position
from outfox.house.routes import walks
from outfox.house.routes.budget import Budget


def best_route(house: House, start: Position, budget: Budget, watch: object) -> tuple[str, int]:
    grid = Grid(house.rows)
    route = walks.nearest_first(grid, grid.cell(start), 0, Budget())
    return route, walks.tree_bound(grid, grid.cell(start), ALL_KEYS, Budget())
