"""Inside the probe: calls each of the student's functions on its cases."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from outfox.exercises.calls import calling
from outfox.exercises.calls.outcome import Calls, Outcome
from outfox.exercises.house import cases, screens
from outfox.exercises.house.cases import WAY_OF_CHECK, Case, Effect
from outfox.exercises.house.player import write_house
from outfox.exercises.house.reports import BuiltHouse
from outfox.exercises.house.stand_ins import StandIns
from outfox.exercises.student_code import StudentCode
from outfox.house import plan
from outfox.wording import shortened

_MOST_PRINTED = 4_000


@dataclass
class Trial:
    """The calls of one function, up to the first that gives an error."""

    asked: Sequence[Case] = ()
    outcomes: list[Outcome] = field(default_factory=list)
    error: BaseException | None = None
    missing: Calls | None = None

    @cached_property
    def calls(self) -> list[tuple[Case, Effect]]:
        pairs = zip(self.asked, self.outcomes, strict=False)
        return [(case, cases.effect_of(case, outcome)) for case, outcome in pairs]

    @property
    def printed(self) -> list[str]:
        return [outcome.printed for outcome in self.outcomes]

    def is_wrong(self, name: str, looks_ahead: bool) -> bool:
        if self.missing or self.error:
            return True
        if name != "print_house":
            return bool(cases.mistakes(name, self.calls, looks_ahead))
        return any(
            done.rows != case.rows
            or plan.put(case.rows, case.place, plan.PLAYER) not in screens.read(text, case.rows)[0]
            for (case, done), text in zip(self.calls, self.printed, strict=True)
        )

    def report(self, name: str, student: StudentCode) -> Calls:
        calls = self.missing or calling.reported(student, self.outcomes, self.error)
        return replace(calls, subject=name)


class FunctionProbe:
    def __init__(self, student: StudentCode, with_doors: bool, play: Callable[[], None]) -> None:
        self._student = student
        self._with_doors = with_doors
        self._play = play
        names = ("print_house", *cases.PART_ONE, *(cases.PART_TWO if with_doors else ()))
        self.trials = {name: self._tried(name) for name in names}
        checks = {name: self.trials[name] for name in WAY_OF_CHECK}
        self._looks_ahead = cases.checks_look_ahead(
            {name: each.calls for name, each in checks.items() if not (each.error or each.missing)}
        )
        self.wrong = [name for name in names if self._is_wrong(name)]
        for name in list(self.wrong) if len(self.wrong) > 1 else ():
            self._retry_with_the_others_right(name)

    @property
    def looks_ahead(self) -> bool | None:
        return None if set(WAY_OF_CHECK) <= set(self.wrong) else self._looks_ahead

    def _is_wrong(self, name: str) -> bool:
        return self.trials[name].is_wrong(name, self._looks_ahead)

    def _retry_with_the_others_right(self, name: str) -> None:
        """`can_unlock` is not to blame for the `is_door` that it calls."""
        function = self._student.variables.get(name)
        if not inspect.isfunction(function := inspect.unwrap(function) if function else None):
            return
        variables, called = function.__globals__, function.__code__.co_names
        others = {
            o: variables[o] for o in self.wrong if o != name and o in called and o in variables
        }
        if not others:
            return
        stand_ins = StandIns(self._student, others, self._looks_ahead)
        variables.update({other: stand_ins.wrapped(other, own) for other, own in others.items()})
        trial = self._called(name)
        variables.update(others)
        if not trial.is_wrong(name, self._looks_ahead):
            self.trials[name] = trial

    def _tried(self, name: str) -> Trial:
        student = self._student
        if missing := calling.unreachable(student, name):
            return Trial(missing=missing)
        trial = self._called(name)
        if isinstance(trial.error, NameError):  # it may use a global that main() sets up
            variables = student.variables
            self._play()
            student.variables = student.variables if name in student.variables else variables
            trial = self._called(name)
        return trial

    def _called(self, name: str) -> Trial:
        asked = cases.cases(name, self._with_doors)
        arguments = (case.arguments() for case in asked)
        done = calling.call_each(self._student, name, arguments, _MOST_PRINTED, lambda: "y")
        return Trial(asked, *done)


def build_house_report(student: StudentCode) -> BuiltHouse:
    if problem := student.missing("build_house"):
        return BuiltHouse(problem=problem)
    answers, built = ["another.txt"], []
    write_house(student, "\n".join(cases.sample_house()), answers[0])
    error = student.attempt(
        lambda: built.append(shortened(repr(student.variables["build_house"]()), 2_000)),
        lambda: answers.pop() if answers else student.stop(),
    )
    return BuiltHouse(problem=student.explained(error)) if error else BuiltHouse(built[0])
