"""Draws a folder's cases, learns their results from the answer, and finds the folder's mistakes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate

from outfox.exercises.authored import expecting
from outfox.exercises.authored.answering import Results, in_answer, results_of, told
from outfox.exercises.authored.checks_file import Entry
from outfox.exercises.authored.definition import CheckSpec, Expectation
from outfox.exercises.authored.drawing import Arguments, Order
from outfox.exercises.authored.folder import ANSWER, INPUTS, STARTER, Folder
from outfox.exercises.authored.judges import Evidence
from outfox.exercises.authored.kept_cases import Drawn, Kept
from outfox.exercises.authored.recipes import recipes
from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.reports import Reports
from outfox.exercises.student_files import StudentFiles
from outfox.exercises.teachers_computer import TeachersComputer
from outfox.runner.connection import Connect
from outfox.runner.program import Program

_WANTED, _ENOUGH = 200, 170  # cases
_FIRST_DRAW, _SECOND_DRAW = 300, 1_500
_FEWEST_REPEATS = 20  # calls, so that a die is unlikely to give the same each time
_JOBS = {
    INPUTS: "outfox.exercises.authored.drawing:from_inputs",
    ANSWER: "outfox.exercises.authored.drawing:from_annotations",
}


def proved(folder: Folder, earlier: Kept, computer: TeachersComputer) -> Kept:
    """Arguments that were drawn `earlier` stay, unless what they were drawn from has changed."""
    prover = _Prover(folder, computer)
    checks = prover.drawn(earlier.checks)
    specs = [
        replace(each.spec, expectation=checks[each.spec.id].expectation) for each in prover.entries
    ]
    prover.require_answer_passes(specs)
    prover.require_starter_fails(specs)
    return Kept(digest=folder.digest, checks=checks)


class _Prover:
    def __init__(self, folder: Folder, computer: TeachersComputer) -> None:
        self.entries = [entry for entry in folder.checks.entries if not entry.spec.by_teacher]
        self._folder = folder
        self._computer = computer
        self._recipes = recipes(folder)

    def drawn(self, earlier: Mapping[str, Drawn]) -> dict[str, Drawn]:
        same = {
            check_id: earlier[check_id]
            for check_id, recipe in self._recipes.items()
            if check_id in earlier and earlier[check_id].recipe == recipe.digest
        }
        arguments = {check_id: list(each.arguments) for check_id, each in same.items()}
        arguments |= self._draw([each for each in self._recipes if each not in same], _FIRST_DRAW)
        results = self._results(self.entries, arguments)

        def is_short(check_id: str) -> bool:
            kept = results[check_id].outcomes
            before = len(same[check_id].expectation.cases) if check_id in same else _ENOUGH
            return len(kept) < min(before, _ENOUGH) and not kept.keys() >= set(arguments[check_id])

        if short := list(filter(is_short, arguments)):
            for check_id, more in self._draw(short, _SECOND_DRAW).items():
                arguments[check_id] = list(dict.fromkeys([*arguments[check_id], *more]))
            results |= self._results([e for e in self.entries if e.spec.id in short], arguments)
        return {
            entry.spec.id: self._settled(
                entry, arguments.get(entry.spec.id, []), results[entry.spec.id]
            )
            for entry in self.entries
        }

    def require_answer_passes(self, specs: Sequence[CheckSpec]) -> None:
        """Now with other random numbers, sets in another order, and the cases backwards."""
        with self._started(ANSWER, seed=1) as (program, connect):
            backwards = self._folder.definition(map(_backwards, specs))
            failures = Evidence(backwards, program, connect, seed=1).failures
        for entry in self.entries:
            spec = entry.spec
            if not (failure := failures.get(spec.id)):
                continue
            if spec.is_dialog or not failure.witness:
                key = "shows" if failure.witness else "forbids"
                raise entry.error(key, f"{ANSWER} fails this check itself.\n{told(failure)}")
            cause = (
                f"The answer is not repeatable: {spec.call} gave two results for one call. "
                "It must not depend on chance, the time, earlier calls or the order of a set."
            )
            differences = replace(failure, cause="", advice="", place=None)
            raise in_answer(self._folder, spec, None, f"{cause}\n{told(differences)}")

    def require_starter_fails(self, specs: Sequence[CheckSpec]) -> None:
        with self._computer.started(self._files(STARTER), 0) as (program, connect):
            try:
                failures = Evidence(self._folder.definition(specs), program, connect).failures
            except Wrong:
                return  # a starter may have a bug to find
        for entry in self.entries:
            if entry.spec.points and entry.spec.id not in failures:
                cause = (
                    f"{STARTER} already passes this check, so a student would earn its points for "
                    "nothing. Take the work out of the starter, ask for more, or give it 0 points."
                )
                raise entry.error("", cause)

    def _draw(self, check_ids: Sequence[str], number: int) -> dict[str, list[str]]:
        drawn = {}
        for file, job in _JOBS.items():
            orders = {
                check_id: Order(recipe.function, number, recipe.constants)
                for check_id in check_ids
                if (recipe := self._recipes[check_id]).file == file
            }
            if not orders:
                continue
            with (
                self._started(file) as (program, connect),
                connect(job, program, orders) as running,
            ):
                reports = Reports(program, running, most=2 * len(orders) + 1)
                for check_id in orders:
                    drawn[check_id] = list(dict.fromkeys(reports.on(Arguments, check_id).texts))
        return drawn

    def _results(
        self, entries: Sequence[Entry], arguments: Mapping[str, Sequence[str]]
    ) -> dict[str, Results]:
        with self._started(ANSWER) as (program, connect):
            return results_of(self._folder, entries, arguments, program, connect)

    def _settled(self, entry: Entry, drawn: Sequence[str], results: Results) -> Drawn:
        spec, outcomes = entry.spec, results.outcomes
        if spec.id not in self._recipes:
            others = [each.spec for each in self.entries]
            rivals = expecting.rivals(spec, others, self._folder.answer, results.screen)
            return Drawn(Expectation(expecting.cases(outcomes, list(outcomes)), rivals))
        recipe = self._recipes[spec.id]
        counts = accumulate(arguments in outcomes for arguments in drawn)
        used = [arguments for arguments, n in zip(drawn, counts, strict=True) if n <= _WANTED]
        if not any(arguments in outcomes for arguments in used):
            why = results.why_dropped or Failure()
            cause = f"No case is left for {spec.call}, since each that was drawn had to be dropped."
            raise in_answer(self._folder, spec, why, f"{cause} {why.happened}")
        kept = {each: outcomes[each] for each in [*entry.examples, *used] if each in outcomes}
        cases = expecting.cases(kept, entry.examples)
        if recipe.file == ANSWER and len({case.expected for case in cases}) == 1:
            cause = (
                f"{spec.call} does the same in every case that was drawn, so they cannot tell a "
                "right answer from a wrong one. Add examples, or draw the cases in inputs.py."
            )
            raise in_answer(self._folder, spec, None, cause)
        return Drawn(Expectation(cases), recipe.digest, tuple(used))

    def _files(self, name: str) -> StudentFiles:
        folder = self._folder
        texts = {ANSWER: folder.answer, INPUTS: folder.inputs, STARTER: folder.starter}
        helpers = {ANSWER: folder.answer} if name == INPUTS else {}
        return StudentFiles(name, texts[name], helpers, data=folder.data)

    @contextmanager
    def _started(self, name: str, seed: int = 0) -> Iterator[tuple[Program, Connect]]:
        """A file of the teacher's that cannot be run is a mistake in the folder."""
        with self._computer.started(self._files(name), seed) as started:
            try:
                yield started
            except Wrong as wrong:
                failure = wrong.failure
                line = failure.place.line if failure.place else None
                raise self._folder.error(name, line, failure.cause or failure.happened) from None


def _backwards(spec: CheckSpec) -> CheckSpec:
    cases = spec.expectation.cases[::-1]
    if cases and not spec.is_dialog:
        cases *= max(_FEWEST_REPEATS // len(cases), 1)
    return replace(spec, expectation=replace(spec.expectation, cases=cases))
