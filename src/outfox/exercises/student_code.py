"""Tries out a student's functions inside a probe: the side that runs with their code."""

import ast
import builtins
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from traceback import walk_tb
from typing import Any, Literal, NoReturn

from outfox.errors import OurAnswerError
from outfox.exercises.failure import Failure
from outfox.exercises.reports import Halted, Notes
from outfox.runner.call_chain import calls_behind
from outfox.runner.connection import Link
from outfox.runner.explain.mistakes import Mistake, Vocabulary, closest
from outfox.runner.explain.needs import NeedReporter
from outfox.runner.guard import counters, halts, main_block, surroundings
from outfox.runner.guard.guard import Guard
from outfox.runner.guard.leftovers import Leftovers
from outfox.runner.guard.randomness import Seeding, words_in
from outfox.runner.program import Program

_MOST_NOTES = 5


class OutOfInput(halts.Halt):
    """We have seen all that we came for, and the program is waiting for more input."""

    def __init__(self) -> None:
        super().__init__("The program waits here for someone to type.")


class StudentCode:
    """A guarded program, with the `variables` of its latest start. Use it in a `with`."""

    def __init__(self, program: Program, link: Link, functions: tuple[str, ...]) -> None:
        self.program = program
        self.guard = Guard(program)
        self.seeding = Seeding()
        self.seed = 0  # for the next start
        self.variables: dict[str, Any] = {}
        self.output: list[str] = []
        self.load_error: BaseException | None = None
        self.guard.on_output = self.output.append
        self._link = link
        self._report_need = NeedReporter(program, link)
        self._vocabulary = Vocabulary(functions)
        self._stopped_in_main = False
        self._leftovers = Leftovers()
        self._leftovers.add_names(words_in(self.tree))

    def __enter__(self) -> "StudentCode":
        self.seeding.__enter__()
        self.guard.__enter__()
        self.guard.patch(builtins, "__import__", partial(self._import, builtins.__import__))
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        """A debugger left running can halt our own code too. The reports so far then stand."""
        self._leftovers.undo()
        self.guard.__exit__()
        self.seeding.__exit__()
        if isinstance(error, halts.Halt):
            self._link.send(Halted())
        return isinstance(error, halts.Halt)

    @cached_property
    def tree(self) -> ast.Module:
        return counters.tree_or_empty(self.program)

    @property
    def is_pausing(self) -> bool:
        """Whether the `input()` that is waiting now stands alone, so that its answer is dropped."""
        return self.program.running_line() in self._pauses

    @cached_property
    def _pauses(self) -> set[int]:
        nodes = self.program.nodes  # it is running, so it has parsed
        dropped = {node.value for node in nodes if isinstance(node, ast.Expr)}
        calls = [
            n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "input"
        ]
        return {c.lineno for c in calls} - {c.lineno for c in calls if c not in dropped}

    def load(self, answer: Callable[[], str]) -> Failure | None:
        """Run the file for its functions. Returns the reason if it cannot be run at all.

        A game that the file starts, and that then goes wrong, does not spoil its functions.
        """
        asked = []

        def on_input() -> str:
            asked.append(True)
            return answer()

        error = self.load_error = self.attempt(self.start, on_input)
        if not error and (unset := self._unset_variables()):
            # Only the main block gives the functions all that they need.
            self.load_error = self.attempt(partial(self.start, "__main__"), on_input)
            if unset.isdisjoint(self.variables):
                self.load_error = self.attempt(self.start, on_input)
        if not error or asked or isinstance(error, OSError | SystemExit) or self._stopped_in_main:
            return None
        return self.explained(error)

    def _unset_variables(self) -> set[str]:
        if not any(map(main_block.is_main_block, self.tree.body)):
            return set()
        shared = main_block.shared_variables(self.program, self._vocabulary.functions)
        return shared - self.variables.keys()

    def start(self, block: Literal["", "__main__"] = "") -> None:
        """Run the file: for its functions, or whole, with its "__main__" block."""
        self._leftovers.undo()
        self.seeding.seed(self.seed)
        try:
            self.variables = self.guard.fresh_variables(whole=bool(block))
        except BaseException as error:
            frames = [frame for frame, _ in walk_tb(error.__traceback__)]
            own = [frame for frame in frames if frame.f_code.co_filename == self.program.name]
            self.variables = own[0].f_globals if own else {}
            self._stopped_in_main = any(frame.f_code.co_name == "main" for frame in own)
            raise

    def attempt(
        self, action: Callable[[], object], on_input: Callable[[], str] | None = None
    ) -> BaseException | None:
        """Returns what the program raised. A fault in `on_input` is ours, so that is raised."""
        self.output.clear()
        self.guard.on_input = on_input or self.stop
        self._link.restart_watchdog()
        error = self.guard.attempt(action)
        self._report_need(error)
        return error

    def stop(self) -> NoReturn:
        self.guard.halt(OutOfInput())

    def missing(self, name: str) -> Failure | None:
        """Why this function cannot be called, if it cannot."""
        if callable(self.variables.get(name)):
            return None
        written = {n.name: n for n in ast.walk(self.tree) if isinstance(n, counters.Function)}
        if name in self.variables:
            advice = f"A variable has taken the name {name}, so the function is lost. Rename it."
            return self._problem(Mistake(None, advice))
        if name in written and written[name] not in self.tree.body:
            advice = f"outfox cannot reach {name} here. Move its def to the very start of the line."
            return self._problem(Mistake(written[name].lineno, advice))
        if name in written and self.load_error:
            summary = f"The file stops before it defines {name}."
            return replace(self.explained(self.load_error), summary=summary)
        others = [other for other in written if other not in self._vocabulary.functions]
        near = closest(name, others, {})
        hint = f"Did you mean {near} to be called that?" if near else "See the handout."
        return self._problem(Mistake(None, f"There is no function called {name}. {hint}"))

    def explained(self, error: BaseException) -> Failure:
        from outfox.runner.explain.errors import explain

        failure = self._problem(explain(error, self.program, self._vocabulary))
        return replace(failure, calls=calls_behind(error, self.program))

    def send_notes(self) -> None:
        """Point out code that Python accepts, but that cannot be what its writer meant."""
        from outfox.runner.explain.quiet_mistakes import QuietMistakes

        self._link.restart_watchdog()
        found = QuietMistakes(self.tree, self._vocabulary).affecting(self._vocabulary.functions)
        notes = [self._problem(mistake) for mistake in found[:_MOST_NOTES]]
        self._link.send(Notes(notes))

    def _problem(self, mistake: Mistake) -> Failure:
        return Failure.of_mistake(self.program, mistake)

    def _import(self, real: Callable[..., Any], name: str, *more: Any, **options: Any) -> Any:
        importer = str(sys._getframe(1).f_globals.get("__name__"))
        # The audit hook hides our files, but the rules of the game are already loaded here.
        is_ours = name.partition(".")[0] == "outfox" and name != "outfox.robot"
        if is_ours and importer.partition(".")[0] != "outfox":
            raise OurAnswerError
        module = real(name, *more, **options)
        if surroundings.is_caller(self.program) and name in sys.stdlib_module_names:
            self._leftovers.watch(module)  # such as its logging handlers, for the next start
        return module
