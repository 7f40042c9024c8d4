"""How far a search goes."""

from typing import NamedTuple


class Budget(NamedTuple):
    """Counts alone, so that a search ends alike on every computer."""

    batches: tuple[int, ...]  # of repairs that are tried on the failing runs
    finalists: int  # repairs that one job tries on all the samples
    samples: int
    work: int  # for all of those runs, in loop turns and calls
    checks: int
    max_cost: float  # of a repair that is worth trying


IN_EVERY_CHECK = Budget((100,), 6, 12, 500_000, 2, 4.0)
WHEN_ASKED = Budget((100, 200, 400, 600, 800), 8, 60, 4_000_000, 20, 12.0)
