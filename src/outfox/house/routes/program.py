"""Linear programs that gain and lose rows, solved by HiGHS.

A program asks for the cheapest values, none below 0, for its columns, such that every row holds.
HiGHS works in floats, so its answer is not taken on trust: `proof` works out a bound afresh.
"""

from collections.abc import Callable
from itertools import compress
from typing import Any, Literal, NamedTuple

import highspy
import numpy as np
from numpy.typing import NDArray

from outfox.house.routes.budget import Budget, OutOfBudget

Vector = NDArray[Any]  # a number for each column
Kind = Literal["balance", "cut", "quota"]  # a balance holds exactly, and a cut may be dropped

TOLERANCE = 1e-6
_IDLE = 0.01  # the surplus of a row that makes no difference
_GRAIN = 2**24  # prices are rounded to whole numbers of 1 / _GRAIN, so that proofs are exact
_PIVOTS = 500  # at a time. HiGHS sees neither the budget nor Ctrl-C until it returns
_TRIAL_PIVOTS = 40
_OPTIONS: dict[str, bool | int | str] = {
    "output_flag": False,
    "presolve": "off",  # it would lose the basis from which the next solve starts
    "solver": "simplex",
    # Dual, in one thread. "threads" is left alone: a process can set it only once.
    "simplex_strategy": 1,
    "simplex_dual_edge_weight_strategy": 1,  # Devex: steepest edge is slow to start from a basis
    "simplex_scale_strategy": 0,
}


class Row(NamedTuple):
    """The columns, each times its factor, come to at least `least`."""

    columns: Vector
    factors: Vector
    least: int
    kind: Kind

    @classmethod
    def of(cls, factors: Vector, least: int, kind: Kind) -> "Row":
        """A spare last column meets every row exactly, so that there is always a solution."""
        factors = np.append(factors, least)
        columns = factors.nonzero()[0]
        return cls(columns, factors[columns], least, kind)


class Program:
    """`costs` end with that of the spare column, above which no bound matters."""

    def __init__(self, costs: Vector, rows: list[Row], budget: Budget) -> None:
        self.rows: list[Row] = []
        self._costs, self._budget, count = costs, budget, len(costs)
        self._highs = highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in _OPTIONS.items():
            highs.setOptionValue(name, value)
        highs.addVars(count, np.zeros(count), np.full(count, np.inf))
        highs.changeColsCost(count, np.arange(count), costs)
        self.add(rows)

    def saved_with(self, row: Row) -> Callable[[], "Program"]:
        """Makes a copy with one more row. Until then it is small, so many can wait their turn."""
        costs, rows, budget, basis = self._costs, self.rows, self._budget, self._highs.getBasis()

        def copy() -> Program:
            program = Program(costs, rows, budget)
            program._highs.setBasis(basis)
            program.add([row])
            return program

        return copy

    def add(self, rows: list[Row]) -> None:
        self.rows = self.rows + rows
        sizes, columns, factors, least = _joined(rows)
        most = np.where([row.kind == "balance" for row in rows], least, np.inf)
        starts = sizes.cumsum() - sizes
        self._highs.addRows(len(rows), least, most, len(columns), starts, columns, factors)

    def drop_idle_cuts(self) -> None:
        totals = zip(self.rows, self._highs.getSolution().row_value, strict=True)
        self._drop([row.kind == "cut" and total > row.least + _IDLE for row, total in totals])

    def solve(self) -> Vector:
        while (status := self._run(_PIVOTS)) == highspy.HighsModelStatus.kIterationLimit:
            pass
        if status != highspy.HighsModelStatus.kOptimal:
            raise OutOfBudget
        return np.array(self._highs.getSolution().col_value)[:-1]

    def cost_with(self, row: Row) -> float:
        """About what the cheapest values would cost with one more row. It proves nothing."""
        basis = self._highs.getBasis()
        self.add([row])
        self._run(_TRIAL_PIVOTS)
        cost: float = self._highs.getObjectiveValue()
        self._drop([each is row for each in self.rows])
        self._highs.setBasis(basis)
        return cost

    def proof(self, most: int) -> tuple[float, Vector]:
        """A lower bound on the cost, and for each column, what a value of 1 there adds to it.

        By weak duality any prices give a true bound, so rounding errors can only weaken it.
        `most` is a limit on the sum of all the columns, in any solution that matters.
        """
        prices = np.rint(np.array(self._highs.getSolution().row_dual) * _GRAIN).astype(np.int64)
        priced = (prices > 0) | [row.kind == "balance" for row in self.rows]
        sizes, columns, factors, least = _joined(list(compress(self.rows, priced)))
        reduced = self._costs * _GRAIN
        np.subtract.at(reduced, columns, np.repeat(prices[priced], sizes) * factors)
        bound = int(prices[priced] @ least) + most * min(0, int(reduced.min()))
        return bound / _GRAIN, reduced[:-1] / _GRAIN

    def _run(self, pivots: int) -> highspy.HighsModelStatus:
        self._budget.spend(self._highs.getNumNz())
        self._highs.setOptionValue("simplex_iteration_limit", pivots)
        self._highs.run()
        return self._highs.getModelStatus()

    def _drop(self, unwanted: list[bool]) -> None:
        self._highs.deleteRows(sum(unwanted), np.flatnonzero(unwanted))
        self.rows = [row for row, gone in zip(self.rows, unwanted, strict=True) if not gone]


def _joined(rows: list[Row]) -> tuple[Vector, Vector, Vector, Vector]:
    columns, factors, least, _ = zip(*rows, strict=True)
    sizes = np.array([len(some) for some in columns])
    return sizes, np.concatenate(columns), np.concatenate(factors), np.array(least)
