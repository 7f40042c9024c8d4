"""The `outfox` command: finds the subcommand, and turns every failure into an exit status."""

import io
import os
import re
import sys
from importlib import import_module
from typing import NoReturn

import click

from outfox import InputError, __version__, invocation, storage
from outfox.cli import terminal
from outfox.cli.terminal import streams
from outfox.wording import printable

# Each command is imported when it is used, so that none pays for the others' start-up.
_MODULE_OF_COMMAND = {
    "house": "house.commands",
    "robot": "robot.commands",
    "hangman": "hangman.commands",
    "replay": "replay",
    "author": "author",
    "assign": "classroom.commands",
    "new": "classroom.commands",
    "check": "classroom.commands",
    "grade": "classroom.grade",
    "gradescope": "classroom.commands",
    "web": "web",
}

BAD_INPUT = 2
OUR_FAULT = 70
INTERRUPTED = 130
PIPE_CLOSED = 141

_EXAMPLE = re.compile(r"(?<=^    )outfox(?= )", re.MULTILINE)  # prose is indented less


class _Context(click.Context):
    def get_help(self) -> str:
        """The help, with examples that start the way this user starts outfox."""
        start = invocation.outfox_command()
        return _EXAMPLE.sub(lambda _: start, super().get_help())


def _with_true_examples(command: click.Command) -> click.Command:
    command.context_class = _Context
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            _with_true_examples(subcommand)
    return command


class _Commands(click.Group):
    context_class = _Context

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF_COMMAND)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF_COMMAND:
            return None
        module = import_module(f"outfox.cli.{_MODULE_OF_COMMAND[cmd_name]}")
        return _with_true_examples(getattr(module, f"{cmd_name}_command"))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _MODULE_OF_COMMAND and not ctx.resilient_parsing:
            from difflib import get_close_matches

            close = get_close_matches(args[0].lower(), _MODULE_OF_COMMAND, n=1)
            hint = f" Did you mean {close[0]!r}?" if close else ""
            ctx.fail(f"No such command {args[0]!r}.{hint}")
        return super().resolve_command(ctx, args)


@click.group(
    "outfox",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="outfox %(version)s")
@click.pass_context
def outfox_command(context: click.Context) -> None:
    """Three games for people learning to program. With no command, shows a menu.

    \b
    Examples:
      outfox house play classic
      outfox robot run robot.py
      outfox hangman play
    """
    if context.invoked_subcommand is not None:
        return
    if not terminal.is_interactive():
        terminal.say(context.get_help())
        return
    from outfox.cli.menu import choose_command

    if arguments := choose_command():
        context.exit(_run(arguments))


def _run(arguments: list[str]) -> int:
    """click's own `main` would answer a closed pipe with 1, which here means "no"."""
    status = 0
    try:
        with outfox_command.make_context(invocation.outfox_command(), list(arguments)) as context:
            outfox_command.invoke(context)
    except click.exceptions.Exit as leaving:
        status = leaving.exit_code
    except SystemExit as leaving:
        if isinstance(leaving.__context__, BrokenPipeError):  # and so does rich
            raise leaving.__context__ from None
        raise
    sys.stdout.flush()
    return status


def exit_status(arguments: list[str]) -> int:
    """Run a command. A command that answers "no" ends with `context.exit(1)`."""
    try:
        return _run(arguments)
    except (Exception, KeyboardInterrupt) as error:
        status, message = _explain(error)
        if status == OUR_FAULT and os.environ.get("OUTFOX_DEBUG"):
            raise
    streams.last_words(printable(message))
    return status


def _explain(error: BaseException) -> tuple[int, str]:
    if any(isinstance(each, KeyboardInterrupt | click.Abort) for each in (error, error.__cause__)):
        return INTERRUPTED, " " if sys.stderr.isatty() else ""  # ends the line that shows ^C
    if isinstance(error, click.ClickException):
        shown = io.StringIO()
        error.show(shown)
        return error.exit_code, shown.getvalue().rstrip("\n")
    if isinstance(error, InputError):
        return BAD_INPUT, str(error)
    if isinstance(error, OSError) and streams.is_closed_pipe(error):
        return PIPE_CLOSED, ""
    if isinstance(error, OSError) and (advice := storage.advice(error)):
        return BAD_INPUT, str(InputError(advice, error.filename and str(error.filename)))
    return OUR_FAULT, (
        f"Something went wrong inside outfox. It is not your fault.\n{error!r}\n"
        "To report it, run the command again with OUTFOX_DEBUG=1 set, and send us the output."
    )


def main() -> NoReturn:
    streams.prepare()
    # Beautiful Soup, which reads our text files, would spend two thirds of its start-up on this.
    sys.modules["soupsieve"] = None  # type: ignore[assignment]
    if "_OUTFOX_COMPLETE" in os.environ:  # a shell is asking click what Tab should offer
        outfox_command.main(prog_name="outfox")
    sys.exit(exit_status(sys.argv[1:]))
