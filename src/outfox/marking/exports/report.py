"""report.html: the whole class on one page, for the teacher."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import mean, median
from typing import NamedTuple

from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure
from outfox.exercises.student_files import StudentFiles
from outfox.marking.exports import grid, pages, waiting
from outfox.marking.marks import Mark
from outfox.marking.similarity.pairs import Comparer, Pair

_MOST_TROUBLES, _MOST_PAIRS, _MOST_BARS = 8, 100, 40
# For each kind of cell in the grid, its style and its sign.
_SIGNS = {
    "passed": ("yes", "✓"),
    "failed": ("no", "✗"),
    "undecided": ("open", "?"),
    "skipped": ("off", "–"),
    grid.TO_DO: ("off", "·"),
    grid.NOT_SET: ("off", ""),
}


class Trouble(NamedTuple):
    """A check that some of the class failed."""

    name: str
    failed: int
    skipped: int
    example: Failure  # its commonest


class Standing(NamedTuple):
    rank: int
    label: str
    value: float


def report_html(
    exercise: Exercise,
    marks: Sequence[Mark],
    work_of: Callable[[str], StudentFiles | None],
    pairs: Sequence[Pair],
) -> Iterator[str]:
    """`work_of` is asked for one student's program at a time, as the page is written."""

    def side_by_side(pair: Pair) -> Iterator[tuple[str, pages.Listing]]:
        labels = pair.first, pair.second
        one, other = (work.whole_text if work else "" for work in map(work_of, labels))
        for label, text, beside in ((pair.first, one, other), (pair.second, other, one)):
            yield label, pages.listing(label, text, comparer.matching_lines(text, beside))

    comparer, closest = Comparer(exercise), _closest(pairs)
    scores = [mark.score for mark in marks if mark.score is not None]
    max_score = max(mark.max_score for mark in marks)
    step = max_score // _MOST_BARS + 1
    spread = Counter(min(score, max_score) // step * step for score in scores)
    ran = [mark for mark in marks if mark.score is not None and not mark.has_no_program]
    by_name = sorted(marks, key=lambda mark: mark.name.casefold())
    others = [mark for mark in by_name if not waiting.needs_a_look(mark)]
    return pages.rendered(
        "report.html",
        exercise=exercise,
        marks=marks,
        left_to_mark=list(filter(waiting.needs_a_look, by_name)),
        without_points=[mark for mark in others if mark.waits],
        others=others,
        grid=grid.grid_of(marks),
        signs=_SIGNS,
        places={mark.label: place for place, mark in enumerate(marks, 1)},
        names={mark.label: mark.name for mark in marks},
        listings=lambda mark: pages.listings(mark, work_of(mark.label)),
        max_score=max_score,
        scores=scores,
        mean=mean(scores) if scores else 0,
        median=median(scores) if scores else 0,
        step=step,
        spread={score: spread[score] for score in range(0, max_score + 1, step)},
        unjudged=sorted(filter(waiting.is_much_skipped, ran), key=lambda m: -m.points_skipped),
        unrun=[mark for mark in others if mark.has_no_program and not mark.adjusted],
        stale=[mark for mark in marks if mark.adjustment.is_stale],
        rescaled=[mark for mark in marks if mark.adjustment.was_out_of],
        several=[mark for mark in marks if mark.marking.notes and not mark.adjusted],
        near_copies=[mark for mark in marks if mark.marking.near_copy],
        pairs=closest[:_MOST_PAIRS],
        more_pairs=len(pairs) - len(closest[:_MOST_PAIRS]),
        side_by_side=side_by_side,
        troubles=_troubles(marks),
        rankings=_rankings(marks),
        protections=Counter(mark.marking.protection for mark in marks if mark.marking.protection),
    )


def _closest(pairs: Sequence[Pair]) -> list[Pair]:
    """Enough to show each student once: ten copies of one program are 45 pairs."""
    shown: set[str] = set()
    closest = []
    for pair in pairs:
        if not shown >= {pair.first, pair.second}:
            shown |= {pair.first, pair.second}
            closest.append(pair)
    return closest


def _troubles(marks: Sequence[Mark]) -> list[Trouble]:
    checks = [check for mark in marks for check in mark.result.checks]
    skipped = Counter(check.name for check in checks if check.status == "skipped")
    failures: dict[str, list[Failure]] = defaultdict(list)
    for check in checks:
        if check.status == "failed" and check.failure and not check.is_to_do:
            failures[check.name].append(check.failure)
    troubles = [
        Trouble(name, len(seen), skipped[name], _commonest(seen)) for name, seen in failures.items()
    ]
    return sorted(troubles, key=lambda trouble: -trouble.failed)[:_MOST_TROUBLES]


def _commonest(failures: Sequence[Failure]) -> Failure:
    """One mistake is on a different line in each program, so its place is not compared."""
    uses = Counter((failure.cause, failure.happened) for failure in failures)
    return max(failures, key=lambda failure: uses[failure.cause, failure.happened])


def _rankings(marks: Sequence[Mark]) -> dict[str, list[Standing]]:
    """For each measure, the best student first. Equals share a rank."""
    entries = [(measure, mark.label) for mark in marks for measure in mark.result.measures]
    entries.sort(key=lambda entry: entry[0].value * (-1 if entry[0].more_is_better else 1))
    rankings: dict[str, list[Standing]] = defaultdict(list)
    for measure, label in entries:
        above = rankings[measure.name]
        is_tied = above and above[-1].value == measure.value
        above.append(Standing(above[-1].rank if is_tied else len(above) + 1, label, measure.value))
    return dict(sorted(rankings.items()))
