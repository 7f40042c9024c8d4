"""Draws a folder's cases, learns their results from the answer, and finds the folder's mistakes."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate

from outfox.exercises.authored import expecting
from outfox.exercises.authored.answering import Results, in_answer, results_of, told
from outfox.exercises.authored.checks_file import Entry
from outfox.exercises.authored.definition import CheckSpec
from outfox.exercises.authored.drawing import Arguments, Order
from outfox.exercises.authored.folder import ANSWER, INPUTS, STARTER, Folder
from outfox.exercises.authored.judges import Evidence
from outfox.exercises.authored.kept_cases import Drawn, Kept
from outfox.exercises.authored.recipes import recipes
from outfox.exercises.calls.outcome import ANY, Outcome
from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.reports import Reports
from outfox.exercises.student_files import StudentFiles
from outfox.exercises.teachers_computer import TeachersComputer
from outfox.runner.connection import Connect
from outfox.runner.program import Program

_WANTED, _ENOUGH = 200, 170  # cases
_FEWEST_LARGE = 40  # cases, and more if the small ones are few
_FIRST_DRAW, _SECOND_DRAW = 300, 1_500
_FEWEST_REPEATS = 20  # calls, so that a die is unlikely to give the same each time
_JOB = "outfox.exercises.authored.drawing:draw"


def proved(folder: Folder, earlier: Kept, computer: TeachersComputer) -> Kept:
    """Arguments that were drawn `earlier` stay, unless what they were drawn from has changed."""
    prover = _Prover(folder, computer)
    kept = Kept(digest=folder.digest, checks=prover.drawn(earlier.checks))
    prover.require_answer_passes(kept.specs(folder))
    prover.require_starter_fails(kept.specs(folder))
    return kept


class _Prover:
    def __init__(self, folder: Folder, computer: TeachersComputer) -> None:
        self._entries = [entry for entry in folder.checks.entries if not entry.spec.by_teacher]
        self._folder = folder
        self._computer = computer
        self._recipes = recipes(folder)

    def drawn(self, earlier: Mapping[str, Drawn]) -> dict[str, Drawn]:
        same = {
            check_id: earlier[check_id]
            for check_id, recipe in self._recipes.items()
            if check_id in earlier and earlier[check_id].recipe == recipe.digest
        }
        drawn = {check_id: Arguments(each.arguments, each.large) for check_id, each in same.items()}
        drawn |= self._draw([each for each in self._recipes if each not in same], _FIRST_DRAW)
        results = self._results(self._entries, drawn)

        def is_short(check_id: str) -> bool:
            texts = drawn[check_id].texts
            kept = sum(each in results[check_id].outcomes for each in texts)
            before = _number_tried(same[check_id]) if check_id in same else _ENOUGH
            return kept < min(len(texts), before, _ENOUGH)

        if short := list(filter(is_short, drawn)):
            for check_id, more in self._draw(short, _SECOND_DRAW).items():
                drawn[check_id].texts = list(dict.fromkeys([*drawn[check_id].texts, *more.texts]))
            results |= self._results([e for e in self._entries if e.spec.id in short], drawn)
        return {
            entry.spec.id: self._settled(entry, drawn[entry.spec.id], results[entry.spec.id])
            if entry.spec.id in drawn
            else self._of_one_run(entry.spec, results[entry.spec.id])
            for entry in self._entries
        }

    def require_answer_passes(self, specs: Sequence[CheckSpec]) -> None:
        """Now with other random numbers, sets in another order, and the cases backwards."""
        with self._started(ANSWER, seed=1) as (program, connect):
            backwards = self._folder.definition(map(_backwards, specs))
            failures = Evidence(backwards, program, connect, seed=1).failures
        for entry in self._entries:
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
        for entry in self._entries:
            if entry.spec.points and entry.spec.id not in failures:
                cause = (
                    f"{STARTER} already passes this check, so a student would earn its points for "
                    "nothing. Take the work out of the starter, ask for more, or give it 0 points."
                )
                raise entry.error("", cause)

    def _draw(self, check_ids: Sequence[str], number: int) -> dict[str, Arguments]:
        drawn = {}
        for file in INPUTS, ANSWER:
            orders = {
                check_id: Order(recipe.function, number, file == ANSWER, recipe.constants)
                for check_id in check_ids
                if (recipe := self._recipes[check_id]).file == file
            }
            if not orders:
                continue
            with (
                self._started(file) as (program, connect),
                connect(_JOB, program, orders) as running,
            ):
                reports = Reports(program, running, most=2 * len(orders) + 1)
                for check_id in orders:
                    drawn[check_id] = reports.on(Arguments, check_id)
        return drawn

    def _results(
        self, entries: Sequence[Entry], arguments: Mapping[str, Arguments]
    ) -> dict[str, Results]:
        with self._started(ANSWER) as (program, connect):
            return results_of(self._folder, entries, arguments, program, connect)

    def _of_one_run(self, spec: CheckSpec, results: Results) -> Drawn:
        others = [each.spec for each in self._entries]
        rivals = expecting.rivals(spec, others, self._folder.answer, results.screen)
        expectation = expecting.expectation(spec, results.outcomes, list(results.outcomes))
        return Drawn(replace(expectation, rivals=rivals))

    def _settled(self, entry: Entry, drawn: Arguments, results: Results) -> Drawn:
        spec, outcomes, recipe = entry.spec, results.outcomes, self._recipes[entry.spec.id]
        small = _first(drawn.texts, _WANTED, outcomes)
        room = max(_WANTED - sum(each in outcomes for each in small), _FEWEST_LARGE)
        others = [each for each in drawn.large if each not in (*small, *entry.examples)]
        large = _first(others, room, outcomes)
        if not any(each in outcomes for each in (*small, *large)):
            why = results.why_dropped or Failure()
            cause = f"No case is left for {spec.call}, since each that was drawn had to be dropped."
            raise in_answer(self._folder, spec, why, f"{cause} {why.happened}")
        used = (*entry.examples, *small, *large)
        kept = {each: outcomes[each] for each in used if each in outcomes}
        expectation = expecting.expectation(spec, kept, entry.examples, large)
        expected = {case.expected for case in expectation.cases}
        if spec.check_arguments is False and expected == {Outcome(ANY)}:
            cause = f"{spec.call} returns and prints nothing, so this leaves nothing to compare."
            raise entry.error("check_arguments", cause)
        if recipe.file == ANSWER and len(expected) == 1:
            cause = (
                f"{spec.call} does the same in every case that was drawn, so they cannot tell a "
                "right answer from a wrong one. Add examples, or draw the cases in inputs.py."
            )
            raise in_answer(self._folder, spec, None, cause)
        return Drawn(expectation, recipe.digest, small, large)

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


def _first(drawn: Sequence[str], number: int, kept: Container[str]) -> tuple[str, ...]:
    """As many as it takes for `number` of them to be kept."""
    counts = accumulate(arguments in kept for arguments in drawn)
    return tuple(arguments for arguments, n in zip(drawn, counts, strict=True) if n <= number)


def _number_tried(drawn: Drawn) -> int:
    return len({*drawn.arguments} & {case.arguments for case in drawn.expectation.cases})


def _backwards(spec: CheckSpec) -> CheckSpec:
    """The large cases stay at the end."""
    small = spec.expectation.small_cases
    repeats = max(_FEWEST_REPEATS // len(small), 1) if small and not spec.is_dialog else 1
    cases = small[::-1] * repeats + spec.expectation.cases[len(small) :]
    return replace(spec, expectation=replace(spec.expectation, cases=cases))
