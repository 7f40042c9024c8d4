"""The calls and dialogs of a teacher's exercise, as samples."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, zip_longest

from outfox.exercises.authored import shows
from outfox.exercises.authored.definition import Case, CheckSpec, Definition
from outfox.exercises.calls import comparing
from outfox.exercises.results import Result
from outfox.exercises.samples import Sample, Seen, spread
from outfox.exercises.witness import Witness
from outfox.runner.program import Program


def samples(definition: Definition, evidence: object, result: Result) -> Iterator[Sample]:
    failing = {check.id for check in result.failures if not check.is_to_do}
    passing = {check.id for check in result.checks if check.status == "passed"}
    for ids, most in (failing, 24), (passing, 2):
        by_check = [_of(each, definition, most) for each in definition.checks if each.id in ids]
        yield from filter(None, chain.from_iterable(zip_longest(*by_check)))


def _of(check: CheckSpec, definition: Definition, most: int) -> Iterator[Sample]:
    cases: list[Case | None] = [*spread(check.expectation.cases, most)]
    for case in cases or [None]:  # a run of the whole program has none
        call = f"{check.call}({case.arguments})" if case else ""
        witness = Witness(files=definition.data, typed=check.typed, call=call)
        yield Sample(witness, partial(_is_right, check, case))


def _is_right(check: CheckSpec, case: Case | None, seen: Seen) -> bool:
    screen = "\n".join(seen.screens)
    if shows.first_missing(check.shows, screen, check.expectation.rivals) is not None:
        return False
    if not case or not seen.outcome:
        return not case
    nobodys = Program("", "")  # it is only for the wording
    return not comparing.difference(nobodys, check.call, *case, seen.outcome)
