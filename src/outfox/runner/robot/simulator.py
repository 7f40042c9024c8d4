"""Plays robot levels with a learner's program, in this process and under a guard."""

import json
import sys
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from functools import cached_property, partial
from traceback import walk_tb
from types import CodeType
from typing import Any

from outfox.errors import MisuseError, TooEarlyError
from outfox.robot import levels, rules
from outfox.robot.commands import active_game
from outfox.robot.levels import ANY_LEVEL, Level
from outfox.robot.messages import describe
from outfox.robot.proof.challenge import ALL_CORRIDORS, Challenge, as_challenge
from outfox.robot.proof.prover import Attempt, Search
from outfox.robot.proof.tally import Proof
from outfox.robot.rules import Action, Ending
from outfox.robot.runs import Note, Run, Step
from outfox.runner.call_chain import calls_behind, chain_of
from outfox.runner.explain.mistakes import Mistake, Vocabulary
from outfox.runner.explain.quiet_mistakes import QuietMistakes
from outfox.runner.guard import counters, halts
from outfox.runner.guard.guard import Guard
from outfox.runner.guard.randomness import Randomness
from outfox.runner.program import Program
from outfox.runner.robot import luck, placement
from outfox.runner.robot.distances import may_use_distances
from outfox.runner.robot.isolation import Isolation
from outfox.runner.robot.level_functions import LevelFunctions, takes_arguments
from outfox.runner.robot.step_recorder import StepRecorder
from outfox.runner.robot.vocabulary import vocabulary_of

_MOST_NOTES = 5
_LIMITS = (halts.Endless, halts.TooMuchOutput, RecursionError, MemoryError)
_TYPED = "1"  # does for "Press Enter", for a name, and for "Which level?"

OnAction = Callable[[Action], None]
OnStep = Callable[[Step], None]


class _FlagRefused(MisuseError):
    """The robot has found the flag, but its code breaks a limit of the lesson."""


class Simulator:
    """Inside `with Simulator(program) as simulator:`, `run` plays a level and `prove` every world.

    Afterwards Python is as it was before. To run the program in a child, use a `Referee`.
    """

    def __init__(self, program: Program, every_line: bool = False) -> None:
        self.program = program
        self._every_line = every_line  # is a step, and not only those that command or print
        self.on_extra_run: Callable[[], None] = lambda: None  # one that tries a repair
        self.on_error: Callable[[BaseException], None] = lambda error: None
        self.guard = Guard(placement.without_own_calls(program, vocabulary_of(program).functions))
        self._tree = counters.tree_or_empty(program)
        self._randomness = Randomness(self._tree)
        self._isolation = Isolation(self.guard)
        self._functions = LevelFunctions(self._tree)
        self._finders: dict[tuple[str, ...], QuietMistakes] = {}  # by the functions wanted
        self._patches = ExitStack()
        self._refuse_input = self.guard.on_input
        self._function_name: str | None = None
        self._variables: dict[str, Any] = {}

    def __enter__(self) -> "Simulator":
        # A command outside any function replaces this hook.
        self._patches.callback(setattr, sys, "excepthook", sys.excepthook)
        for context in active_game.borrowed(), self._randomness, self.guard, self._isolation:
            self._patches.enter_context(context)
        active_game.on_end, self.guard.on_halt = self.guard.shut, active_game.stop
        self.guard.on_input = self._answer_input
        return self

    def __exit__(self, *error: object) -> None:
        self._patches.close()

    def load(self, edited: Program, parts: list[CodeType] | BaseException) -> None:
        """Have `attempt` play this version of the file, which is quicker than a new simulator."""
        self.guard.load(parts)
        self._functions = LevelFunctions(counters.tree_or_empty(edited))

    def run(
        self,
        level: Level,
        number: int | None = None,
        seed: int = 0,
        on_step: OnStep = lambda step: None,
    ) -> Run:
        """Play a level with its own function or `any_level`, and keep every step."""
        challenge = Challenge([level], (*levels.own_function_names(number), *ANY_LEVEL))
        return replace(self.play_world(challenge, level, seed, on_step), number=number)

    def play_world(
        self,
        challenge: Challenge,
        level: Level,
        seed: int = 0,
        on_step: OnStep = lambda step: None,
    ) -> Run:
        """Play one world by the challenge's rules, and keep every step."""
        recorder = StepRecorder(self.guard, on_step, self._every_line)
        error = self._record(recorder, challenge, level, seed)
        if recorder.lines and recorder.lines.has_gap:
            recorder = StepRecorder(self.guard, on_step, True, recorder.lines.turns_before_the_end)
            error = self._record(recorder, challenge, level, seed)
        ending = self._ending(error)
        actions = [step.action for step in recorder.steps if step.action]
        line, advice = self._explain(ending, error, challenge) or Mistake(
            recorder.last_line,
            describe(level, active_game.game, actions),
        )
        run = Run(self.program, None, level, seed, tuple(recorder.steps), ending, line, advice)
        if error and ending is Ending.ERROR and not isinstance(error, _FlagRefused):
            run = replace(run, chain=chain_of(calls_behind(error, self.program), self.program))
        return self._with_quiet_mistakes(run, challenge, error)

    def prove(
        self,
        challenge: Challenge | int = ALL_CORRIDORS,
        progress: Callable[[int, int], None] = lambda checked, worlds: None,
    ) -> Proof:
        challenge = as_challenge(challenge)
        search = Search(challenge, may_use_distances(self.program))
        attempt = partial(self.attempt, challenge)
        for _ in search.run(attempt):
            progress(search.checked, search.size)
        tally, lost = search.tally(), search.smallest_lost(attempt)
        run = self.play_world(challenge, lost, tally.smallest or 0) if lost else None
        return Proof(challenge.all_worlds, tally, run)

    def attempt(self, challenge: Challenge, maze: str, time: int, seed: int) -> Attempt:
        """Play one world quickly, keeping only the actions."""
        actions: list[Action] = []
        error = self._play(challenge, maze, time, seed, actions.append)
        runaway = not active_game.ending and isinstance(error, _LIMITS)
        ending = self._ending(error)
        # Even a number that is drawn for show can be the cause of an error.
        was_lucky = self._randomness.was_used and (
            ending in (Ending.ERROR, Ending.ENDLESS) or not self._has_luck_only_for_show
        )
        return Attempt(ending, actions, was_lucky, runaway)

    @cached_property
    def _has_luck_only_for_show(self) -> bool:
        return luck.is_only_for_show(self._tree)

    def _record(
        self, recorder: StepRecorder, challenge: Challenge, level: Level, seed: int
    ) -> BaseException | None:
        faults: list[Exception] = []
        self.guard.on_output = recorder.add_output
        on_action = partial(_noting_faults, faults, recorder.add_action)
        with recorder.lines or nullcontext():
            error = self._play(challenge, level.map, level.time, seed, on_action)
        if faults:
            raise faults[0]
        recorder.finish(error)
        self.guard.on_output = lambda text: None
        return error

    def _play(
        self, challenge: Challenge, maze: str, time: int, seed: int, on_action: OnAction
    ) -> BaseException | None:
        active_game.game, self._function_name = rules.new_game(maze, time), None
        self._variables.clear()  # functions and their variables would wait for the collector
        self._randomness.seed(seed)
        if challenge.objection:
            on_action = partial(_objecting, challenge.objection, on_action)
        error = self.guard.attempt(self._load_and_call, challenge, maze, on_action)
        if error:
            self.on_error(error)
        return error

    def _load_and_call(self, challenge: Challenge, maze: str, on_action: OnAction) -> None:
        self._isolation.start_run()
        self._variables = variables = self.guard.fresh_variables()
        self._function_name = name = self._functions.first_written(variables, challenge.functions)
        if name and not self.guard.halted:
            function = variables[name]
            if maze in challenge.arguments and takes_arguments(function):
                function = partial(function, *json.loads(json.dumps(challenge.arguments[maze])))
            active_game.call(function, on_action, challenge.forbidden)

    def _answer_input(self) -> str:
        """Outside its functions a file may ask what it likes, as for its window to stay open."""
        return self._refuse_input() if self._function_name else _TYPED

    def _ending(self, error: BaseException | None) -> Ending:
        if active_game.ending:
            return active_game.ending
        if error is None:
            return Ending.STOPPED if self._function_name else Ending.NOT_ATTEMPTED
        if isinstance(error, halts.Endless):
            return Ending.ENDLESS
        return Ending.STOPPED if isinstance(error, SystemExit | halts.Exited) else Ending.ERROR

    def _vocabulary(self, challenge: Challenge) -> Vocabulary:
        usual = vocabulary_of(self.program)
        names = [*usual.functions, *challenge.functions, *challenge.other_functions]
        return replace(usual, functions=tuple(dict.fromkeys(names)))

    def _with_quiet_mistakes(
        self, run: Run, challenge: Challenge, error: BaseException | None
    ) -> Run:
        """One that caused the loss leads the message, and the others are notes."""
        names, ending = list(challenge.functions), run.reported
        tried = names[: names.index(self._function_name) + 1] if self._function_name else names
        vocabulary = self._vocabulary(challenge)
        if vocabulary.functions not in self._finders:
            self._finders[vocabulary.functions] = QuietMistakes(self._tree, vocabulary)
        finder = self._finders[vocabulary.functions]
        mistakes, cause = finder.affecting(tried), None
        if mistakes and ending is not Ending.WON and not isinstance(error, _FlagRefused):
            cause = finder.cause(self.program, partial(self._wins, run, challenge), tried)
        if not cause and ending is Ending.ERROR and any(m.line == run.line for m in mistakes):
            here = [
                each
                for each in finder.suspects(self.program, tried)
                if each.mistake.line == run.line
            ]
            cause = next((m for m, mended in here if self._gets_past(run, challenge, mended)), None)
            # The others offer a line that still crashes.
            mistakes = [m for m in mistakes if m not in [each.mistake for each in here]]
        if not cause and ending is Ending.ENDLESS:
            cause = next((mistake for mistake in mistakes if mistake.line == run.line), None)
        if cause:
            # It explains an error better than Python can. Any other ending is still worth telling.
            outcome = "" if ending is Ending.ERROR else run.outcome
            run = replace(run, line=cause.line, outcome=outcome, cause=cause.advice)
        notes = [Note(*mistake) for mistake in mistakes if mistake != cause]
        return replace(run, notes=tuple(notes[:_MOST_NOTES]))

    def _wins(self, lost: Run, challenge: Challenge, mended: Program) -> bool:
        return self._played_again(lost, challenge, mended)[0] is Ending.WON

    def _gets_past(self, lost: Run, challenge: Challenge, mended: Program) -> bool:
        ending, lines = self._played_again(lost, challenge, mended)
        return ending is not Ending.ERROR or lost.line not in lines

    def _played_again(
        self, lost: Run, challenge: Challenge, mended: Program
    ) -> tuple[Ending, list[int]]:
        """How the mended program ends, and its lines that were running if an error ended it."""
        self.on_extra_run()
        self._isolation.undo()
        challenge = replace(challenge, objection="")
        errors: list[BaseException] = []
        with Simulator(mended) as simulator:
            simulator.on_error = errors.append
            attempt = simulator.attempt(challenge, lost.level.map, lost.level.time, lost.seed)
        places = (place for error in errors for place in walk_tb(error.__traceback__))
        lines = [line for frame, line in places if frame.f_code.co_filename == mended.name]
        return attempt.ending, lines

    def _explain(
        self, ending: Ending, error: BaseException | None, challenge: Challenge
    ) -> Mistake | None:
        """Why the program ended, where the robot's moves do not say."""
        if ending is Ending.NOT_ATTEMPTED:
            return Mistake(None, placement.not_written(self.program.outline, challenge))
        if error is None or ending not in rules.PROGRAM_ENDINGS:
            return None
        from outfox.runner.explain.errors import explain

        line, advice = explain(error, self.program, self._vocabulary(challenge))
        if isinstance(error, TooEarlyError) and line:
            advice = placement.outside_a_function(self.program.outline, line, challenge) or advice
        # Calling a function that wants arguments fails before any line of it has run.
        code = getattr(self._variables.get(self._function_name or ""), "__code__", None)
        return Mistake(line or (code and code.co_firstlineno), advice)


def _noting_faults(faults: list[Exception], record: Callable[[str], None], event: str) -> None:
    """Our own error would otherwise rise through the learner's code, and pass for theirs."""
    try:
        record(event)
    except _LIMITS:
        raise
    except Exception as fault:
        faults.append(fault)


def _objecting(objection: str, on_action: OnAction, action: Action) -> None:
    if action == rules.GRAB and rules.on_flag(active_game.game):
        raise _FlagRefused(objection)
    on_action(action)
