"""Reads a relaxation's flow: the route that it suggests, and the ways in which it is not one."""

from collections import defaultdict
from collections.abc import Iterator
from math import floor
from typing import NamedTuple

from outfox.house.grid import ALL_KEYS, KEY_BIT, KeySet
from outfox.house.routes import tours
from outfox.house.routes.budget import Budget
from outfox.house.routes.folding import END
from outfox.house.routes.graph import START, Graph, Site
from outfox.house.routes.layers import SOURCE, Arc, Layers, Node, Quota
from outfox.house.routes.network import Way
from outfox.house.routes.simplex import Vector


def tour_along(layers: Layers, flow: Vector, budget: Budget) -> tours.Tour:
    """The route that a whole-numbered flow stands for, or something like a fractional one."""
    graph, stops = layers.network.graph, _stops_along(layers, flow)
    # A key is taken at its first chance. A treasure waits for its last, which may end the route.
    last = {site: at for at, site in enumerate(stops)}
    wishes = [site for at, site in enumerate(stops) if graph.gives[site] or last[site] == at]
    tour = tours.following(graph, wishes, budget)
    if missed := [site for site in graph.treasures if site not in last]:
        tour = tours.Tour(graph, [site for site in tour.sites if site not in missed])
        for treasure in missed:
            tour.insert(treasure)
    return tour


def _stops_along(layers: Layers, flow: Vector) -> list[Site]:
    """Hierholzer's method: walk until stuck, then back up and take in the missed loops."""
    unwalked: defaultdict[Node, list[Arc]] = defaultdict(list)
    for column in sorted(flow, key=flow.__getitem__):
        arc = layers.arcs[column]
        unwalked[arc.tail] += [arc] * round(flow[column] + 0.2)  # rather too many than a gap
    trail, backwards = [Arc(SOURCE, SOURCE, None)], list[Site]()
    while trail:
        if arcs := unwalked[trail[-1].head]:
            trail.append(arcs.pop())
        elif way := trail.pop().way:
            backwards += reversed(way.stops)
    return [*layers.network.first_stops, *reversed(backwards)]


def key_to_track(layers: Layers, flow: Vector) -> KeySet | None:
    """A key whose door the flow may pass too early: with few cases, and far out of the way."""
    graph, family = layers.network.graph, layers.family
    untracked = (key for key in KEY_BIT.values() if not key & family.tracked)
    abused = [key for key in untracked if _reaches_door_without(key, layers, flow)]
    return min(abused, key=lambda key: (len(family.split(key)), -_detour(graph, key)), default=None)


def _reaches_door_without(key: KeySet, layers: Layers, flow: Vector) -> bool:
    graph = layers.network.graph
    onward: defaultdict[Node, list[Node]] = defaultdict(list)
    for column in flow:
        tail, head, _ = layers.arcs[column]
        if head[1] != END and graph.gives[tail[1]] != key:
            onward[tail].append(head)
    reached = [SOURCE]
    for node in reached:
        reached += onward.pop(node, ())
    return any(graph.needs[site] == key for _, site in reached)


def _detour(graph: Graph, key: KeySet) -> int:
    """About how many more moves it takes to reach a door by way of its key."""
    direct, without = graph.distances(START, ALL_KEYS), graph.distances(START, ALL_KEYS ^ key)
    copy = min((site for site in graph.keys if graph.gives[site] == key), key=without.__getitem__)
    onward = graph.distances(copy, ALL_KEYS)
    doors = (door for door, needs in enumerate(graph.needs) if needs == key)
    return without[copy] + min(onward[door] - direct[door] for door in doors)


class _Group(NamedTuple):
    """Ways that are counted together."""

    worth: float  # a guess at how much a split on the count will tell
    layers: range
    name: tuple[Site, ...] | Way


def quotas_against(layers: Layers, flow: Vector) -> list[Quota]:
    """Two quotas, one of which every route keeps, and neither of which this flow does."""
    counts: defaultdict[_Group, float] = defaultdict(float)
    for column, amount in flow.items():
        for group in _groups(layers, layers.arcs[column]):
            counts[group] += amount
    group = max(counts, key=lambda group: group.worth * abs(counts[group] - round(counts[group])))
    ways = frozenset(arc.way for arc in layers.arcs if arc.way and group in _groups(layers, arc))
    below = floor(counts[group])
    return [Quota(ways, group.layers, below, True), Quota(ways, group.layers, below + 1, False)]


def _groups(layers: Layers, arc: Arc) -> Iterator[_Group]:
    (layer, tail), (_, head), way = arc
    everywhere, here = layers.every_layer, range(layer, layer + 1)
    if head == END:
        yield _Group(4, everywhere, (tail, END))
    elif head != tail:
        yield _Group(3, everywhere, (head,))
        yield _Group(2, everywhere, (min(tail, head), max(tail, head)))
        yield _Group(1, here, (head,))
    if way:
        yield _Group(0.01, here, way)
