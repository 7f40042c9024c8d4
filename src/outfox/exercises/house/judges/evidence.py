"""Starts the house's probe, and holds what it finds for the judges."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.house import houses
from outfox.exercises.house.cases import FUNCTIONS, PART_TWO
from outfox.exercises.house.judges.findings import Findings
from outfox.exercises.house.language import keys_of, letters_of
from outfox.exercises.house.reports import AS_WRITTEN, MENDED, Request, Versions
from outfox.exercises.reports import Reports
from outfox.runner.connection import Connect
from outfox.runner.program import Program

_MOST_NOTES = 5


class HouseEvidence(Reports):
    exercise: Exercise

    @property
    def with_doors(self) -> bool:
        return 2 in self.exercise.parts

    @cached_property
    def is_before_the_doors(self) -> bool:
        """Whether part 2 is as the starter has it: stubs that nothing calls, and no messages."""
        outline, names = self.program.outline, "|".join(PART_TWO)
        said = letters_of(" ".join(string.text for string in outline.strings))
        messages = map(letters_of, self.exercise.option("messages").values())
        has_stubs = bool(outline.matching(names)) and not outline.written(names)
        calls = (each.calls for each in outline.statements if each.first_word != "def")
        is_called = any(each & set(PART_TWO) for each in calls)
        return has_stubs and not is_called and not any(message in said for message in messages)

    def notes(self) -> list[Failure]:
        """Worked out here and not in the probe, so that a right program is spared the search."""
        from outfox.exercises.repairs import LONGEST
        from outfox.runner.explain.mistakes import Vocabulary
        from outfox.runner.explain.quiet_mistakes import QuietMistakes
        from outfox.runner.guard.counters import tree_or_empty

        if len(self.program.source) > LONGEST:
            return []
        found = QuietMistakes(tree_or_empty(self.program), Vocabulary(FUNCTIONS))
        mistakes = found.affecting(FUNCTIONS)[:_MOST_NOTES]
        return [Failure.of_mistake(self.program, mistake) for mistake in mistakes]

    @cached_property
    def findings(self) -> Findings:
        """Of the game with right functions for its wrong ones, unless it does better without."""
        has_as_written = self.on(Versions).has_as_written
        findings = Findings(self, MENDED, self.with_doors)
        if has_as_written and findings.faults:
            with suppress(Wrong):
                as_written = Findings(self, AS_WRITTEN, self.with_doors)
                return as_written if as_written.faults < findings.faults else findings
        return findings


@contextmanager
def gather(exercise: Exercise, program: Program, connect: Connect) -> Iterator[HouseEvidence]:
    request = Request(*houses.to_play_in(exercise, program), 2 in exercise.parts, keys_of(exercise))
    with connect("outfox.exercises.house.probe:run", program, request) as running:
        evidence = HouseEvidence(program, running)
        evidence.exercise = exercise
        yield evidence
