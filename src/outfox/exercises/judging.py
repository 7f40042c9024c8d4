"""Works out a program's result: runs the exercise's probe, and asks each judge in turn."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from outfox.exercises import catalogue
from outfox.exercises.exercise import Authored, Criterion, Evidence, Exercise
from outfox.exercises.failure import Failure, Undecided, Wrong, why_undecided
from outfox.exercises.given_code import at_own_call
from outfox.exercises.results import Check, Measure, Result
from outfox.exercises.samples import Sample
from outfox.exercises.student_files import FilesAsFound, StudentFiles
from outfox.exercises.unmet_needs import UnmetNeeds
from outfox.runner.connection import Connect, InProcess, RunningJob
from outfox.runner.guard import counters
from outfox.runner.outline import outline_of
from outfox.runner.program import Program

if TYPE_CHECKING:
    from outfox.exercises.causes import Inquiry
    from outfox.exercises.suspects import Suspect

RUNS = Check("The program can be run", "passed", 0, 0, id="runs")


class MixUp(NamedTuple):
    id: str  # of the exercise that a program seems to be for
    function: str  # which shows it


def check(
    exercise: Exercise,
    program: Program,
    connect: Connect,
    searches: bool = True,
    rechecks: dict[str, Result] | None = None,
) -> Result:
    """If the points are no mark, the search for a slip that has sunk them can be left out.

    `rechecks` keeps the result of each mended source, for a caller that may have to start again.
    """
    return _checked(exercise, program, connect, searches, {} if rechecks is None else rechecks)[0]


def find(
    exercise: Exercise,
    program: Program,
    connect: Connect,
    on_result: Callable[[Result], None] = lambda result: None,
    on_progress: Callable[[float], None] = lambda share: None,
) -> "tuple[Result, list[Suspect]]":
    """Check, and then search for the line at fault. `on_result` need not wait for that."""
    from outfox.exercises import suspects

    result, inquiry = _checked(exercise, program, connect, searches=False, rechecks={})
    on_result(result)
    return result, suspects.find(inquiry, on_progress) if inquiry and result.first_to_mend else []


def _checked(
    exercise: Exercise,
    program: Program,
    connect: Connect,
    searches: bool,
    rechecks: dict[str, Result],
) -> "tuple[Result, Inquiry | None]":
    files = FilesAsFound(program.folder)
    result, evidence = _judged(exercise, program, connect)
    if result.score == result.max_score and not result.failures:
        return result, None
    from outfox.exercises import causes

    other = None if result.score or result.undecided else other_exercise(exercise, program.source)
    if other and _can_be_read(program):  # a file that cannot be read needs its own error
        cause = (
            f"This looks like a program for the {other.id} exercise, since it has "
            f"{other.function}(). The exercise being checked is {exercise.id}. "
            "Is it the right file?"
        )
        return not_run(exercise, Failure(cause=cause)), None

    def check_mended(mended: Program) -> Result:
        if mended.source not in rechecks:
            files.restore()
            rechecks[mended.source] = _judged(exercise, mended, connect)[0]
        return rechecks[mended.source]

    def connect_afresh(
        job: str, program: Program, request: object
    ) -> AbstractContextManager[RunningJob]:
        files.restore()
        return connect(job, program, request)

    def samples() -> Iterable[Sample]:
        return exercise.samples(evidence, result) if evidence else ()

    inquiry = causes.Inquiry(exercise, program, result, samples, check_mended, connect_afresh)
    if result.score == result.max_score:
        return result, inquiry
    return causes.with_causes(inquiry, searches), inquiry


def _can_be_read(program: Program) -> bool:
    from outfox.exercises.repairs import LONGEST

    return len(program.source) <= LONGEST and bool(counters.tree_or_empty(program).body)


def _judged(
    exercise: Exercise, program: Program, connect: Connect
) -> tuple[Result, Evidence | None]:
    unmet = UnmetNeeds(program, connect)
    try:
        with exercise.probe(exercise, program, unmet.connect) as evidence:
            result = _result(exercise, program, evidence, unmet)
            checks = tuple(_at_own_call(each, exercise, program) for each in result.checks)
            return replace(result, checks=checks, timed_out=evidence.timed_out), evidence
    except Exception as error:
        return undecided(exercise, why_undecided(error)), None


def _at_own_call(check: Check, exercise: Exercise, program: Program) -> Check:
    return replace(check, failure=check.failure and at_own_call(check.failure, exercise, program))


def _result(exercise: Exercise, program: Program, evidence: Evidence, unmet: UnmetNeeds) -> Result:
    try:
        evidence.require_loaded()
    except Wrong as wrong:
        reason = unmet.behind(wrong.failure)
        return undecided(exercise, reason) if reason else not_run(exercise, wrong.failure)
    except Undecided as unknown:
        return undecided(exercise, unmet.behind(unknown.failure) or unknown.failure)
    checks = _without_idle_ideas(exercise, program, _Judging(exercise, evidence, unmet).checks())
    measures: Sequence[Measure] = ()
    with suppress(Wrong, Undecided):  # they earn no points
        measures = exercise.measure(evidence)
    return Result(exercise.id, checks, measures=tuple(measures))


def check_in_process(exercise: Exercise, work: StudentFiles, searches: bool = True) -> Result:
    """With no sandbox and no clock: for a learner's own browser, and for programs we trust."""
    with work.unpacked() as program:
        return check(exercise, program, InProcess, searches)


def not_run(exercise: Exercise, failure: Failure) -> Result:
    """No points, because there is no program to run."""
    runs = replace(RUNS, status="failed", failure=failure)
    return Result(exercise.id, (runs, *(_waiting(each, runs) for each in exercise.marked)))


def undecided(exercise: Exercise, reason: Failure) -> Result:
    """Every point is open, because we cannot tell whether the program runs."""
    runs = replace(RUNS, status="undecided", failure=reason)
    return Result(exercise.id, (runs, *(_waiting(each, runs) for each in exercise.marked)))


def other_exercise(exercise: Exercise, source: str) -> MixUp | None:
    """If the program has none of this exercise's functions, but some of another's."""
    outline = outline_of(source)
    if any(re.fullmatch(exercise.functions, function.name) for function in outline.functions):
        return None
    if not exercise.is_built_in:  # a teacher's task may well call for a function named like ours
        return None
    for other in sorted(catalogue.exercises(), key=lambda other: other.has_everyday_names):
        # The warm-up has names such as read_words, which any game may use.
        fewest = 3 if isinstance(other.material, Authored) else 1
        names = outline.written(other.functions)
        if other.id != exercise.id and names and len(outline.matching(other.functions)) >= fewest:
            return MixUp(other.id, names[0])
    return None


def _without_idle_ideas(
    exercise: Exercise, program: Program, checks: tuple[Check, ...]
) -> tuple[Check, ...]:
    """A required idea, such as a loop, earns nothing in a program with none of the work."""
    ideas = {f"uses_{idea}" for idea in exercise.requires}
    own = [check for check in checks if check.id not in ideas and check.max_score]
    if not ideas or not own or any(check.score or check.status == "undecided" for check in own):
        return checks
    if program.outline.written(exercise.functions):
        return checks
    remark = "This counts once the program has some of the exercise's own work."
    return tuple(
        replace(check, status="skipped", score=0, remark=remark) if check.score else check
        for check in checks
    )


class _Judging:
    def __init__(self, exercise: Exercise, evidence: Evidence, unmet: UnmetNeeds) -> None:
        self._unmet = unmet
        self._exercise = exercise
        self._evidence = evidence
        self._criteria = {criterion.id: criterion for criterion in exercise.criteria}
        self._checks: dict[str, Check] = {}
        self._blame: dict[str, Check] = {}  # for each check that has not passed, the one behind it
        self._shown_as: dict[str, Check] = {}  # for a failure that is left out, who tells of it

    def checks(self) -> tuple[Check, ...]:
        checks = [self._check(criterion.id) for criterion in self._exercise.marked]
        is_perfect = all(check.status == "passed" for check in checks)
        with suppress(Wrong, Undecided):
            return replace(RUNS, notes=() if is_perfect else tuple(self._evidence.notes())), *checks
        return RUNS, *checks

    def _check(self, check_id: str) -> Check:
        if check_id not in self._checks:
            check = self._checks[check_id] = self._judged(self._criteria[check_id])
            if check.failure:
                self._blame[check_id] = check
        return self._checks[check_id]

    def _judged(self, criterion: Criterion[Any]) -> Check:
        if cause := self._obstacle(criterion.needs):
            return self._spoilt(criterion, cause)
        try:
            remark = criterion.judge(self._evidence)
        except Wrong as wrong:
            if cause := self._obstacle(criterion.excused_by):
                return self._spoilt(criterion, cause)
            if reason := self._unmet.behind(wrong.failure):
                return replace(_unearned(criterion), status="undecided", failure=reason)
            return replace(_unearned(criterion), failure=wrong.failure)
        except Exception as error:
            why = why_undecided(error)
            reason = self._unmet.behind(why) or why
            return replace(_unearned(criterion), status="undecided", failure=reason)
        passed = replace(_unearned(criterion), status="passed", score=criterion.points)
        return replace(passed, remark=remark or "")

    def _obstacle(self, check_ids: Sequence[str]) -> Check | None:
        """The first failure behind these checks, or else the first that is undecided."""
        open_cause = None
        for check_id in check_ids:
            if self._check(check_id).status != "passed":
                if (cause := self._blame[check_id]).status == "failed":
                    return cause
                open_cause = open_cause or cause
        return open_cause

    def _spoilt(self, criterion: Criterion[Any], cause: Check) -> Check:
        """It waits for its cause, unless the student would then never be shown that."""
        left_out = self._exercise.left_out
        cause = self._shown_as.get(cause.id, cause)
        if cause.id in left_out and criterion.id not in left_out:
            shown = replace(_unearned(criterion), status=cause.status, failure=cause.failure)
            self._shown_as[cause.id] = shown
            return shown
        self._blame[criterion.id] = cause
        return _waiting(criterion, cause)


def _unearned(criterion: Criterion[Any]) -> Check:
    return Check(criterion.name, "failed", 0, criterion.points, criterion.id, criterion.part)


def _waiting(criterion: Criterion[Any], cause: Check) -> Check:
    waiting = replace(_unearned(criterion), depends_on=cause.id)
    if cause.status == "undecided":
        remark = f'This depends on "{cause.name}", which could not be judged.'
        return replace(waiting, status="undecided", remark=remark)
    remark = f'This depends on "{cause.name}", which failed.'
    return replace(waiting, status="skipped", remark=remark)
