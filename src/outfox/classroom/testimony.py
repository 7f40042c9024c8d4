"""What a child process says that a program did. It is a claim until a judge has replayed it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from outfox.classroom.results import Criterion, Result, Wrong, judged, not_run
from outfox.errors import InputError
from outfox.records import Record
from outfox.runner import halts
from outfox.runner.process import Child, Confinement
from outfox.runner.program import Program

_MOST_REPORTS = 1_000


@dataclass(frozen=True, eq=False)
class Testimony:
    """The child's reports by subject, and why there are no more."""

    reports: dict[str, Record]
    silence: str

    def on(self, subject: str) -> Record:
        """Raises `Wrong` if the program did not get this far, or gave an error instead."""
        if subject not in self.reports:
            raise Wrong(self.silence)
        if problem := self.reports[subject].optional("problem", str):
            raise Wrong(problem)
        return self.reports[subject]


def tried(
    exercise: str,
    criteria: Sequence[Criterion[Any]],
    program: Program,
    confinement: Confinement,
    evidence: Callable[[Testimony], object] = lambda testimony: testimony,
) -> Result:
    """Run the exercise's job on the program, and judge what it reports."""
    with Child(f"outfox.classroom.{exercise}.job:run", program, {}, confinement) as child:
        messages = (message for _, message in zip(range(_MOST_REPORTS), child, strict=False))
        reports = {str(each.get("subject")): Record(program.name, each) for each in messages}
    testimony = Testimony(reports, _silence(child.failure, program))
    try:
        notes = testimony.on("loading").list_of("notes", str)
        checks = judged(criteria, evidence(testimony), notes)
    except Wrong as failure:
        checks = not_run(criteria, str(failure))
    except InputError:
        checks = not_run(criteria, "The program interfered with the checking of it.")
    return Result(exercise, checks, timed_out=isinstance(child.failure, halts.Stuck))


def _silence(failure: BaseException | None, program: Program) -> str:
    if failure is None:
        return "This was not tried, because the program kept having to be stopped."
    from outfox.runner.explain import explain

    return program.quote(*explain(failure, program))
