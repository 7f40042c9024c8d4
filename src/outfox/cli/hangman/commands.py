"""`outfox hangman`: play a game, or find how many misses a perfect host can force."""

import time
from dataclasses import asdict

import click

from outfox import records
from outfox.chance import fresh_seed
from outfox.cli import options, terminal
from outfox.errors import InputError
from outfox.hangman import Solution, WordList, defaults, load_words, solve
from outfox.hangman.start import HOST_NAMES
from outfox.hangman.tables import ColumnError
from outfox.hangman.words import Pool, notes_on, pool_of
from outfox.invocation import outfox_command
from outfox.wording import count

_words = click.option(
    "--words", "words_path", metavar="FILE", help="Your own word list, one word a line."
)
_column = click.option(
    "--column", metavar="NAME|NUMBER|all", help="Where the words are, if the list is a table."
)


@click.group("hangman")
def hangman_command() -> None:
    """Guess the word, one letter at a time.

    \b
    Example:
      outfox hangman play
    """


@hangman_command.command("play")
@_words
@_column
@click.option("--length", type=int, metavar="N", help="Letters in the word. Asked for if left out.")
@click.option(
    "--lives",
    type=click.IntRange(min=1),
    default=defaults.LIVES,
    show_default=True,
    metavar="N",
    help="Each miss costs one.",
)
@click.option(
    "--host",
    type=click.Choice(HOST_NAMES),
    default=defaults.HOST,
    show_default=True,
    help="Only the honest host picks its word before the game.",
)
@click.option("--reveal", is_flag=True, help="After the game, explain what the host did.")
@click.option("--show-count", is_flag=True, help="Show how many words are still possible.")
@options.seed
@options.record
@options.plain
def play_command(
    words_path: str | None,
    column: str | None,
    length: int | None,
    lives: int,
    host: str,
    reveal: bool,
    show_count: bool,
    seed: int | None,
    record_path: str | None,
    plain: bool,
) -> None:
    """Play hangman. Type a letter and press Enter, or type quit.

    \b
    Examples:
      outfox hangman play
      outfox hangman play --length 5 --show-count --reveal
      outfox hangman play --words spanish.txt --host honest
    """
    from outfox.cli.hangman.play import Sitting
    from outfox.hangman.history import history_of
    from outfox.hangman.record import record_fields

    sitting = Sitting(
        words=_load(words_path, column),
        length=length,
        lives=lives,
        host=host,
        seed=fresh_seed() if seed is None else seed,
        reveal=reveal,
        show_count=show_count,
        interactive=terminal.is_interactive() and not plain,
    )
    try:
        sitting.play()
    finally:  # Ctrl-C must not lose the games so far
        if record_path and sitting.games:
            fields = record_fields(host, map(history_of, sitting.games))
            records.save(record_path, "hangman", fields)
            terminal.warn(f"Saved. To watch it:  {outfox_command('replay', record_path)}")


@hangman_command.command("solve")
@click.option("--length", type=int, required=True, metavar="N", help="Letters in the word.")
@_words
@_column
@options.time_limit(defaults.TIME_LIMIT)
@options.as_json
def solve_command(
    length: int, words_path: str | None, column: str | None, time_limit: float, as_json: bool
) -> None:
    """Find the misses that a perfect host can force, and a best first guess.

    \b
    Examples:
      outfox hangman solve --length 8
      outfox hangman solve --length 5 --words spelling.txt --json
    """
    started = time.monotonic()
    words = _load(words_path, column)
    pool = pool_of(words, length)
    time_limit = max(time_limit - (time.monotonic() - started), 0)
    so_far: list[Solution] = []

    def progress(latest: Solution) -> None:
        so_far[:] = [latest]
        report(_bounds(latest), 0)

    try:
        with terminal.progress(delay=0.5) as report:
            solution = solve(words, length, time_limit, progress=progress)
    except KeyboardInterrupt:
        if so_far and not as_json:
            terminal.say(f"So far: a perfect host can force {_bounds(so_far[0])}.")
        raise
    if as_json:
        terminal.say_json(asdict(solution))
    else:
        terminal.say(_conclusion(solution, pool))


def _load(path: str | None, column: str | None) -> WordList:
    try:
        words = load_words(path, column)
    except ColumnError as error:
        raise InputError(error.advising("--column NAME|NUMBER|all"), error.file) from None
    for note in notes_on(words) if path is not None else ():
        terminal.warn(note)
    return words


def _bounds(solution: Solution) -> str:
    most = count(solution.at_most, "miss", "misses")
    return f"exactly {most}" if solution.exact else f"between {solution.at_least} and {most}"


def _conclusion(solution: Solution, pool: Pool) -> str:
    from outfox.hangman.messages import shown

    words = f"{count(solution.words, 'word')} of {count(solution.length, 'letter')}"
    lines = [f"With {words}, a perfect host can force {_bounds(solution)}."]
    if solution.exact:
        lines.append(f"A perfect player needs {count(solution.at_most + 1, 'life', 'lives')}.")
    elif pool.sampled:
        lines.append(f"That is too many to search, so only {len(pool.index.words):,} were used.")
    else:
        lines.append("Time ran out. A longer --time-limit may settle it.")
    if solution.first_guess:
        lines.append(f"A best first guess is {shown(solution.first_guess)}.")
    return "\n".join(lines)


def replay(record: records.Record, interactive: bool) -> None:
    from outfox.cli.hangman.view import show_replay
    from outfox.hangman.record import recorded_games

    show_replay(recorded_games(record), record.get("host", str), interactive)
