"""How far a search goes."""

from typing import NamedTuple


class Budget(NamedTuple):
    """Counts alone, so that a search ends alike on every computer."""

    batches: tuple[int, ...]  # of repairs that are tried on the failing runs
    rehearsals: int  # repairs that one job tries on all the samples
    samples: int
    work: int  # for all of those runs, in loop turns and calls
    checks: int
    dearest: float  # the cost of a repair that is not worth trying


IN_EVERY_CHECK = Budget((100,), 6, 12, 500_000, 2, 4.0)
WHEN_ASKED = Budget((250, 500, 1_000, 2_000), 12, 60, 20_000_000, 40, 20.0)
