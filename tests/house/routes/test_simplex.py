from itertools import permutations

import pytest

from outfox.chance import Chance
from outfox.house.routes.budget import Budget
from outfox.house.routes.simplex import Program, Row

SIDE = 5


def assignment(seed):
    """Give each of five workers one job. The best fractional plan is as good as the best plan."""
    chance = Chance(seed)
    costs = [chance.below(20) for _ in range(SIDE * SIDE)]
    columns = list(range(len(costs)))
    lines = [columns[n::SIDE] for n in range(SIDE)]
    lines += [columns[n * SIDE : (n + 1) * SIDE] for n in range(SIDE)]
    rows = [(Row(line, [], 1, exact=True), 0.0) for line in lines]
    return costs, Program(costs, rows, SIDE, Budget())


def cheapest(costs, banned=None):
    plans = ([SIDE * n + job for n, job in enumerate(jobs)] for jobs in permutations(range(SIDE)))
    return min(sum(costs[column] for column in plan) for plan in plans if banned not in plan)


@pytest.mark.parametrize("seed", range(20))
def test_the_bound_is_the_cheapest_plan_and_a_row_added_to_a_copy_binds_only_the_copy(seed):
    costs, program = assignment(seed)
    assert program.solve(1000)
    used = next(column for column, value in program.values.items() if column >= 0 and value > 0.5)
    twin = program.copy()
    twin.add(Row([], [used], 0))
    assert twin.solve(1000)
    assert cheapest(costs, used) - 0.1 < twin.proof()[0] < cheapest(costs, used) + 1e-6
    assert cheapest(costs) - 0.1 < program.proof()[0] < cheapest(costs) + 1e-6


def test_a_program_with_no_solution_passes_any_bound():
    _, program = assignment(0)
    program.add(Row([0, 1], [], 2))
    assert not program.solve(1000)
    assert program.proof()[0] > 999


def test_wrong_prices_weaken_the_proof_but_do_not_falsify_it():
    costs, program = assignment(0)
    program.solve(1000)
    program.prices[0] += 7
    assert program.proof()[0] <= cheapest(costs)
