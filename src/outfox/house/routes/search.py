"""Finds the best route that a budget allows, by ever stronger and slower methods."""

from contextlib import suppress

from outfox.house.reach import Flood
from outfox.house.routes import astar, walks
from outfox.house.routes.best import Best, Watcher
from outfox.house.routes.budget import Budget, Spent
from outfox.house.routes.graph import Graph

_FEW_TREASURES = 14
_FEW_SITES = 60
_FEW_CELLS = 10_000


def best_route(flood: Flood, budget: Budget, watch: Watcher) -> Best:
    """`flood` has spread from the start to every treasure. There is a route whatever the budget."""
    grid = flood.grid
    best = Best(grid, flood.reached[0], walks.sweep(flood), budget, watch)
    best.offer_bound(flood.treasures)
    if flood.treasures > _FEW_TREASURES:
        methods = [_walk, _branch_and_cut]
    elif len(grid.cells) > _FEW_CELLS or sum(map(grid.cells.count, b"0123456789")) > _FEW_SITES:
        methods = [_walk, _search_orders, _branch_and_cut]
    else:  # the search is as quick as a walk
        methods = [_search_orders, _walk, _branch_and_cut]
    with suppress(Spent):
        for method in methods:
            if not best.proved:
                method(best)
    return best


def _walk(best: Best) -> None:
    best.offer_route(walks.nearest_first(best.grid, best.start, best.budget))
    best.offer_bound(walks.tree_bound(best.grid, best.start, best.budget))


def _search_orders(best: Best) -> None:
    graph = Graph(best.grid, best.start, best.budget, with_doorways=False)
    if found := astar.shortest_tour(graph, best.budget):
        sites, length = found
        best.offer_bound(length)
        best.offer_tour(graph, sites, length)


def _branch_and_cut(best: Best) -> None:
    from outfox.house.routes import branching, keyorders, network, tours

    graph = Graph(best.grid, best.start, best.budget, with_doorways=True)
    family = keyorders.every_order(graph)
    for tour in tours.promising(graph, family.orders, best.budget):
        best.offer_tour(graph, tour.sites, tour.length)
    if not best.proved:
        branching.prove(network.Network(graph, best.budget), family, best)
