"""Counts the work that Python does for a program out of sight, such as `word in long_list`.

The guard counts loop turns and calls. Without this, a search of a long list would cost the same
as a look in a dictionary, and only the clock could tell them apart.
"""

import ast
import builtins
from collections.abc import Iterator
from functools import partial
from typing import Any

from outfox.exercises.hangman_game.probe.rewriting import Wrapping
from outfox.runner.guard import halts
from outfox.runner.guard.guard import Guard

_SEARCHED, _WALKED = "outfox_searched", "outfox_walked"
_LOOPED, _AGAIN = "outfox_looped", "outfox_again"  # these sort first, so they wrap the others
_SEARCHES = {"remove", "index", "count"}
_WALKS = {"map", "filter", "sorted", "set", "list", "tuple", "max", "min", "sum", "zip", "any"}
_WALKS |= {"all", "Counter", "join", "findall", "finditer", "sub", "compress", "groupby"}
_ITEMS_A_STEP, _CHARACTERS_AN_ITEM = 10, 10
_SHORT = 100


def hidden_work(node: ast.AST) -> Iterator[Wrapping]:
    """Send each list that is searched or walked through past a `Meter`."""
    if isinstance(node, ast.JoinedStr):  # before 3.12, Python misplaces what is inside one
        return
    match node:
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[items]):
            yield Wrapping(items, f" {_SEARCHED}((", "))")
        case ast.Call(ast.Attribute(items, name), [_]) if name in _SEARCHES:
            yield Wrapping(items, f"{_SEARCHED}((", "))")
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments) if name in _WALKS:
            named = ast.Name | ast.Attribute | ast.Subscript | ast.Call
            yield from (
                Wrapping(a, f"{_WALKED}((", "))") for a in arguments if isinstance(a, named)
            )
    for child in ast.iter_child_nodes(node):
        yield from hidden_work(child)


def loops(node: ast.AST) -> Iterator[Wrapping]:
    """Count each turn, in a file that the guard does not compile."""
    if isinstance(node, ast.For | ast.comprehension):
        yield Wrapping(node.iter, f" {_LOOPED}((", "))")
    elif isinstance(node, ast.While):
        yield Wrapping(node.test, f" {_AGAIN}((", "))")
    for child in [] if isinstance(node, ast.JoinedStr) else ast.iter_child_nodes(node):
        yield from loops(child)


class Meter:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._items = 0

    def __enter__(self) -> "Meter":
        vars(builtins).update({_SEARCHED: self._searched, _WALKED: self._walked})
        vars(builtins).update({_LOOPED: partial(map, self._turn), _AGAIN: self._turn})
        return self

    def __exit__(self, *error: object) -> None:
        for name in _SEARCHED, _WALKED, _LOOPED, _AGAIN:
            vars(builtins).pop(name, None)

    @property
    def steps(self) -> int:
        return self._guard.turns_used + self._items // _ITEMS_A_STEP

    def reset(self) -> None:
        self._items = 0

    def charge(self, items: int) -> None:
        self._items += items
        if self.steps > self._guard.turns:
            self._guard.halt(halts.TooManyTurns(self._guard.turns))

    def _turn(self, value: object) -> object:
        self.charge(_ITEMS_A_STEP)
        return value

    def _searched(self, items: Any) -> Any:
        return _Searched(items, self) if type(items) is list and len(items) > _SHORT else items

    def _walked(self, items: Any) -> Any:
        if isinstance(items, list | tuple | set | dict | str) and len(items) > _SHORT:
            self.charge(len(items) // (_CHARACTERS_AN_ITEM if isinstance(items, str) else 1))
        return items


class _Searched:
    """A long list for the moment of one search, which is charged for as far as it goes."""

    def __init__(self, items: list[Any], meter: Meter) -> None:
        self._items = items
        self._meter = meter

    def __contains__(self, item: object) -> bool:
        return self._place(item) is not None

    def index(self, item: object) -> int:
        place = self._place(item)
        return self._items.index(item) if place is None else place

    def remove(self, item: object) -> None:
        del self._items[self.index(item)]

    def count(self, item: object) -> int:
        self._meter.charge(len(self._items))
        return self._items.count(item)

    def _place(self, item: object) -> int | None:
        try:
            place = self._items.index(item)
        except ValueError:
            self._meter.charge(len(self._items))
            return None
        self._meter.charge(place)
        return place
