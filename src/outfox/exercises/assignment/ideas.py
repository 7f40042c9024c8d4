"""Checks that a program uses an idea, such as a loop, which an assignment requires."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from outfox.exercises.exercise import Criterion, Evidence, Exercise
from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.reports import Report, Reports
from outfox.runner.connection import Connect
from outfox.runner.program import Program

_JOB = "outfox.exercises.assignment.idea_probe:run"
# For each idea: what a program must use, and what counts as that.
IDEAS = {
    "loop": ("a loop", "Repeat something with for or while."),
    "function": (
        "a function of your own",
        "Write a function with def, and call it from another part of your program.",
    ),
    "recursion": ("recursion", "Write a function that calls itself, and use it."),
    "sensor": (
        "a sensor",
        "Let the robot decide by what light_sensor(), ultrasonic() or boulder_ahead() gives.",
    ),
}


class Request(NamedTuple):
    functions: str
    starter: str


@dataclass
class IdeasUsed(Report):
    ideas: list[str]


def possible(exercise: Exercise) -> list[str]:
    return [idea for idea in IDEAS if idea != "sensor" or exercise.has_sensors]


@dataclass(frozen=True)
class _WithIdeas:
    """The exercise's own evidence, and the ideas that the program uses."""

    usual: Evidence
    used: Sequence[str]

    @property
    def timed_out(self) -> bool:
        return self.usual.timed_out

    def require_loaded(self) -> None:
        self.usual.require_loaded()

    def notes(self) -> Sequence[Failure]:
        return self.usual.notes()


def requiring(exercise: Exercise, required: Sequence[str]) -> Exercise:
    @contextmanager
    def probe(derived: Exercise, program: Program, connect: Connect) -> Iterator[_WithIdeas]:
        request = Request(derived.functions, derived.starter_template())
        used: Sequence[str] = ()
        with connect(_JOB, program, request) as running, suppress(Wrong):
            used = Reports(program, running).on(IdeasUsed).ideas
        with exercise.probe(derived, program, connect) as usual:
            yield _WithIdeas(usual, used)

    def of_usual(function: Callable[[Any], Any]) -> Callable[[_WithIdeas], Any]:
        return lambda evidence: function(evidence.usual)

    criteria = [replace(each, judge=of_usual(each.judge)) for each in exercise.criteria]
    criteria += [
        Criterion(f"uses_{idea}", None, f"Uses {IDEAS[idea][0]}", 1, partial(_judge, idea))
        for idea in required
    ]
    return replace(
        exercise,
        criteria=tuple(criteria),
        requires=tuple(required),
        probe=probe,
        measure=of_usual(exercise.measure),
    )


def _judge(idea: str, evidence: _WithIdeas) -> None:
    if idea not in evidence.used:
        what, advice = IDEAS[idea]
        cause = f"This assignment asks for {what}, and your program uses none."
        advice += " Code that was given to you, or that nothing calls, does not count."
        raise Wrong(Failure(cause=cause, advice=advice))
