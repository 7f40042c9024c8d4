"""How a game of hangman looks: the gallows and the board, the host's dodges, and a replay."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from outfox.cli import terminal
from outfox.hangman import messages
from outfox.hangman.hindsight import Hindsight
from outfox.hangman.history import Dodge, History
from outfox.hangman.patterns import Board
from outfox.hangman.rules import hits
from outfox.wording import printable

if TYPE_CHECKING:
    from rich.text import Text

Line = list[tuple[str, str]]  # pieces of text, each with its style

_GALLOWS = [
    r"  +----+  ",
    r"  |    |  ",
    r"  |    O  ",
    r"  |   /|\ ",
    r"  |   / \ ",
    r"==========",
]
# When each character of the gallows appears: "a" first, "j" last. The ground is always there.
_STROKES = "abcdefghij"
_STROKE_AT = [
    "  bccccc  ",
    "  b    d  ",
    "  a    e  ",
    "  a   gfh ",
    "  a   i j ",
    "          ",
]
_REPLAY_PACE = 1.2  # seconds a guess


class Moment(NamedTuple):
    board: Board
    guessed: str
    misses: int
    lives: int  # those left
    possible: int | None  # words, if that is to be shown


def show(lines: Iterable[Line], interactive: bool) -> None:
    for line in lines:
        if interactive:
            terminal.console().print(_styled(line))
        else:
            terminal.say("".join(text for text, _ in line).rstrip())


def picture(moment: Moment, message: str) -> list[Line]:
    """The gallows, with the board beside it and the host's last words below."""
    board, guessed, misses, lives, possible = moment
    found = hits(guessed, board)
    used = [(messages.shown(c) + " ", "green" if c in found else "red") for c in guessed]
    beside: list[Line] = [
        [],
        [("Word: ", ""), (messages.spaced(board), "bold")],
        [],
        [("Lives: ", ""), (str(lives), "bold red" if lives <= 2 else "bold")],
        [("Letters used: ", ""), *(used or [("none", "dim")])],
        [] if possible is None else [(messages.words_left(possible), "cyan")],
    ]
    rows = zip(gallows(misses, lives), beside, strict=True)
    lines = [[(f" {drawing}   ", "dark_orange"), *text] for drawing, text in rows]
    return [[], *lines, [], *([[(message, "")]] if message else [])]


def gallows(misses: int, lives: int) -> list[str]:
    """However many lives a game has, the first miss starts the drawing and the last ends it."""
    drawn = misses and max(1, len(_STROKES) * misses // (misses + lives))
    to_come = _STROKES[drawn:]
    return [
        "".join(" " if stroke in to_come else c for c, stroke in zip(row, strokes, strict=True))
        for row, strokes in zip(_GALLOWS, _STROKE_AT, strict=True)
    ]


def ending_line(history: History) -> Line:
    return [(messages.ending(history), "bold green" if history.won else "bold")]


def explanation(history: History, host: str, hindsight: Hindsight) -> list[Line]:
    """The families of each guess. Then, where it stays in sight, what it all comes to."""
    host = messages.host_to_explain(host, history)
    lines: list[Line] = [[], [(messages.heading(host), "bold underline")]] if history.dodges else []
    for dodge in history.dodges:
        lines += [[], *_dodge_lines(dodge, host)]
    return [
        *lines,
        [],
        [(messages.trick(host, hindsight.avoided), "bold")],
        [(messages.could_be_won(hindsight, history), "")],
        [(messages.lives_needed(hindsight), "")],
    ]


def _dodge_lines(dodge: Dodge, host: str) -> list[Line]:
    listed, rest = messages.listed_families(dodge)
    width = len(f"{listed[0].size:,}")
    lines: list[Line] = [[(messages.dodge_summary(dodge, host), "bold")]]
    chosen = "fits" if host == "honest" else "kept"
    for family in listed:
        mark, style = (chosen, "dark_orange") if family == dodge.kept else ("", "")
        row = f"  {mark:4}  {family.pattern}  {family.size:{width},}  {messages.examples(family)}"
        lines.append([(row, style)])
    return [*lines, [(f"        {rest}", "dim")]] if rest else lines


def show_replay(histories: Sequence[History], host: str, interactive: bool) -> None:
    steps = [(history, step) for history in histories for step in range(len(history.dodges) + 1)]
    if not (interactive and steps):
        for history, step in steps:
            show(_replay_frame(history, step, host), interactive)
        return
    from outfox.cli.terminal.screen import full_screen

    def frame(number: int) -> list["Text"]:
        return [*map(_styled, _replay_frame(*steps[number], host)), _styled([])]

    with full_screen() as screen:
        screen.step_through(len(steps), frame, _REPLAY_PACE)
    show(map(ending_line, histories), interactive)


def _replay_frame(history: History, step: int, host: str) -> list[Line]:
    board, misses = history.board(step), history.misses(step)
    dodge = history.dodges[step - 1] if step else None
    possible = dodge.kept.size if dodge else None
    moment = Moment(board, history.guessed(step), misses, history.lives - misses, possible)
    if dodge:
        verdict = messages.verdict(dodge.letter, dodge.kept.pattern)
        lines = [*picture(moment, verdict), [], *_dodge_lines(dodge, host)]
    else:
        lines = picture(moment, messages.thinking_of(len(board)))
    return [*lines, [], ending_line(history)] if step == len(history.dodges) else lines


def _styled(line: Line) -> "Text":
    from rich.text import Text

    return Text.assemble(*((printable(text), style) for text, style in line))
