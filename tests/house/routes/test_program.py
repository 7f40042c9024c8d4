import subprocess
import sys

import numpy as np
import pytest

from outfox.house.routes.budget import Budget, OutOfBudget
from outfox.house.routes.program import Program, Row
from tests.commands import ROOT


def at_least(least, *factors):
    return Row.of(np.array(factors), least, "cut")


def triangle(budget=None):
    """Each pair of three columns comes to 1 or more. Half of each is cheapest, and costs 3."""
    pairs = [at_least(1, 1, 1, 0), at_least(1, 0, 1, 1), at_least(1, 1, 0, 1)]
    return Program(np.array([2, 2, 2, 100]), pairs, budget or Budget())


def bound(program):
    program.solve()
    return program.proof(most=10)[0]


def test_the_proof_reaches_the_cheapest_cost():
    assert triangle().solve() == pytest.approx([0.5, 0.5, 0.5])
    assert bound(triangle()) == 3


def test_a_bound_never_passes_a_cost_that_floats_cannot_hold():
    rows = [at_least(3, *(column != out for column in range(4))) for out in range(4)]
    program = Program(np.array([1, 1, 1, 1, 100]), rows, Budget())
    assert 3.999 < bound(program) <= 4  # each price is a third


def test_rows_that_cannot_all_hold_prove_the_cost_of_the_spare_column():
    program = triangle()
    program.add([at_least(0, -1, -1, 0)])
    assert 99.999 < bound(program) <= 100


def test_a_copy_and_a_trial_leave_the_program_as_it_was():
    program, first_whole = triangle(), at_least(1, 1, 0, 0)
    program.solve()
    assert bound(program.saved_with(first_whole)()) == program.cost_with(first_whole) == 4
    assert bound(program) == 3


def test_solving_keeps_to_the_budget():
    with pytest.raises(OutOfBudget):
        triangle(Budget(seconds=0)).solve()


def test_a_caller_may_have_run_highs_with_more_threads():
    script = """
import highspy
from tests.house.routes.test_program import bound, triangle

callers = highspy.Highs()
callers.silent()
callers.setOptionValue("threads", 3)
callers.addVar(0, 1)
callers.run()
print(bound(triangle()))
"""
    # In a process of its own, since HiGHS keeps the threads that it was first run with.
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout.strip() == "3.0", ran.stderr
