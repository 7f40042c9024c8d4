"""Puts the commands of one reported game through the rules, beside what the game printed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from outfox.exercises import hidden_errors
from outfox.exercises.dialog.transcripts import transcript, unanswered
from outfox.exercises.failure import Failure
from outfox.exercises.house import screens
from outfox.exercises.house.layout import EMPTY_LINE, QUIT
from outfox.exercises.house.reports import Transcript
from outfox.exercises.house.screens import Screen
from outfox.exercises.witness import Witness
from outfox.house import plan
from outfox.house.plan import DIRECTION_NAMES, STEPS, House, Position
from outfox.house.rules import Game, Outcome
from outfox.runner.messages import DecodeError
from outfox.wording import count, shortened

_RULE_OF_OUTCOME = {
    Outcome.MOVED: "walking",
    Outcome.BLOCKED: "walls",
    Outcome.STARTED: "nonsense",
    Outcome.FOUND_TREASURE: "treasure",
    Outcome.WON: "winning",
    Outcome.FOUND_KEY: "keys",
    Outcome.LOCKED: "locked",
    Outcome.UNLOCKED: "unlocked",
}
_REASONS = {
    "walls": "the player stays, since there is a wall to the {way}",
    "nonsense": 'the player stays, since "{typed}" is not a command',
    "locked": "the player stays, since they do not have the key to that door",
    "unlocked": "the player moves 1 cell {way}, into the door, since they have its key",
    "quitting": "the game ends",
    "winning": "the game ends, since that was the last treasure",
}
_MOVES = "the player moves 1 cell {way}"
_ROWS_AROUND, _COLS_AROUND = 2, 8
_UNSURE = (
    "outfox had to guess at the answer to a question in this game, and the game then left the "
    "rules. Another answer may have kept them."
)


@dataclass(frozen=True, eq=False)
class ReplayedTurn:
    replay: "Replay"
    number: int  # of commands given, with this one
    before: Game
    game: Game
    screen: Screen

    @property
    def command(self) -> str:
        return self.replay.commands[self.number - 1]

    @property
    def typed(self) -> str:
        return self.replay.typed[self.number - 1]

    @property
    def rule(self) -> str:
        """The check that this turn is about."""
        return "quitting" if self.command == QUIT else _RULE_OF_OUTCOME[self.game.outcome]

    @property
    def is_last(self) -> bool:
        return self.number == len(self.replay.commands)

    @property
    def ends(self) -> bool:
        return self.is_last and not self.replay.is_waiting

    @property
    def seen_at(self) -> Position | None:
        shown = [screens.players(picture, self.game.house) for picture in self.screen.pictures]
        return next((places[0] for places in reversed(shown) if len(places) == 1), None)

    @property
    def expected(self) -> str:
        if self.command == EMPTY_LINE:
            return "the player stays, since an empty line is not a command"
        way = DIRECTION_NAMES.get(self.command)
        return _REASONS.get(self.rule, _MOVES).format(way=way, typed=self.typed)

    @property
    def said(self) -> str:
        return said_on(self.screen)

    def failure(self, expected: str, happened: str, advice: str = "") -> Failure:
        return self.shown(Failure(expected=expected, happened=happened, advice=advice))

    def shown(self, failure: Failure) -> Failure:
        """With the lines typed so far, and the part of the map around the player."""
        near = around(self.before.rows, self.before.position)
        given = f"the command  {self.typed or '(just Enter)'}  here:\n{near}"
        return self.replay.shown(replace(failure, given=given), self.number)


class Violation(NamedTuple):
    rule: str
    turn: ReplayedTurn
    failure: Failure
    is_on_map: bool = False  # the player is in the right place, so the game can be followed on
    is_sure: bool = True  # if not, an answer of ours may be to blame


class Replay:
    def __init__(self, played: Transcript) -> None:
        is_whole = len(played.screens) - 1 == len(played.typed)
        if not (played.rows and is_whole and len(played.commands) == len(played.moves)):
            raise DecodeError("A turn is missing.")
        self.house = House(played.rows, played.mark)
        self.commands, self.silenced = played.commands, played.silenced
        self.typed = [played.typed[line] for line in played.moves]
        self.is_waiting, self.is_stuck = played.is_waiting, played.is_stuck
        self.ran_away, self.error = played.ran_away, played.error
        self.played, self._texts = played, played.turns
        self.opening = screens.read(self._texts[0], played.rows)
        self.start = screens.player_in(self._texts[0], self.house)

    def turns(self) -> Iterator[ReplayedTurn]:
        if self.start is None or self.start[1] >= len(self.house.rows[self.start[0]]):
            return
        game = Game(self.house, self.house.rows, self.start)
        for number, command in enumerate(self.commands, 1):
            before = game
            game = (
                game.move(command) if command in STEPS else replace(game, outcome=Outcome.STARTED)
            )
            yield ReplayedTurn(
                self, number, before, game, screens.read(self._texts[number], game.rows)
            )
            if game.won or command == QUIT:
                return

    def witness(self, turns: int = 0) -> Witness:
        """Up to the end of the turn that follows so many commands."""
        played, lines = self.played, self._lines_by(turns)
        return Witness(
            files=dict.fromkeys(played.files, f"{self.house}\n"),
            makes_files=True,
            typed=tuple(played.typed[:lines]),
            seed=played.seed,
            turn=lines,
            transcript=transcript(played.screens[: lines + 1], played.typed[:lines]),
        )

    def shown(self, failure: Failure, turns: int) -> Failure:
        picture = {
            "game": "house",
            "rows": str(House(self.house.rows, self.start)).split("\n"),
            "commands": self.commands[:turns],
        }
        failure = replace(failure, picture=picture, witness=self.witness(turns))
        return self.with_hidden_error(failure, turns)

    def with_hidden_error(self, failure: Failure, turns: int) -> Failure:
        played = self.played
        hidden = played.hidden_error if played.hidden_in <= turns else None
        return hidden_errors.noted(failure, hidden)

    @property
    def ends_at_a_guess(self) -> bool:
        return len(self.played.typed) - 1 in self.played.guesses

    def has_guessed(self, turns: int) -> bool:
        """Whether we had to make up an answer in these first turns, once the game had begun."""
        lines = range(self._lines_by(0), self._lines_by(turns))
        return any(line in lines for line in self.played.guesses)

    def _lines_by(self, turns: int) -> int:
        return [*self.played.moves, len(self.played.typed)][turns]

    def goes_on(self, turn: ReplayedTurn) -> bool:
        """Whether it asks for a command in the same game. One that starts afresh has ended too."""
        if turn.is_last:
            return self.is_waiting and not self.is_stuck
        way, here = self.commands[turn.number], turn.game.position
        seen = screens.player_in(self._texts[turn.number + 1], self.house, last=True)
        has_moved = way in STEPS and seen == plan.neighbour(here, way)
        return has_moved or turn.seen_at == here


def violation_in(turn: ReplayedTurn) -> Violation | None:
    """How the game broke the rules in this turn, whatever it said."""
    replay = turn.replay
    if turn.is_last and replay.error:
        return Violation(turn.rule, turn, turn.shown(replace(replay.error, expected=turn.expected)))
    if turn.is_last and replay.is_stuck and turn.rule != "winning":
        return Violation(turn.rule, turn, unanswered(replay.witness(turn.number)), is_sure=False)
    violation = _violation_of_a_rule(turn)
    if violation and replay.has_guessed(turn.number):
        advice = "Show the answers that each question takes, as in (y/n)."
        failure = replace(violation.failure, cause=_UNSURE, advice=advice)
        return violation._replace(failure=failure, is_sure=False)
    return violation


def _violation_of_a_rule(turn: ReplayedTurn) -> Violation | None:
    game = turn.game
    if turn.rule in ("quitting", "winning"):
        return _violation_at_the_end(turn)
    if turn.ends:
        left = count(game.house.treasures - game.found, "treasure")
        advice = "Only the last treasure, or q, should end your loop."
        failure = turn.failure(f"the game goes on, with {left} to find", "it ends", advice)
        return Violation("winning" if turn.rule == "treasure" else turn.rule, turn, failure)
    return _violation_in_picture(turn)


def said_on(screen: Screen) -> str:
    lines = [shortened(line, 66) for line in screen.words[:4]]
    return "\n".join(["it prints", *lines]) if lines else "it prints no words"


def around(rows: tuple[str, ...], player: Position) -> str:
    row, col = player
    near = plan.put(rows, player, plan.PLAYER)[max(0, row - _ROWS_AROUND) : row + _ROWS_AROUND + 1]
    return "\n".join(line[max(0, col - _COLS_AROUND) : col + _COLS_AROUND + 1] for line in near)


def _violation_at_the_end(turn: ReplayedTurn) -> Violation | None:
    if turn.rule == "winning" and not turn.ends and turn.seen_at == turn.before.position:
        return _violation_in_picture(turn, "treasure")  # the player never got there
    if turn.replay.goes_on(turn):
        return Violation(turn.rule, turn, turn.failure(turn.expected, "it goes on"))
    return None


def _violation_in_picture(turn: ReplayedTurn, rule: str = "") -> Violation | None:
    game, pictures = turn.game, turn.screen.pictures
    odd = [screens.differences(each, game.rows, game.position, game.house) for each in pictures]
    # A game may draw before it moves, but what it shows when it asks again must be right.
    if not pictures or not odd[-1] or (not all(odd) and turn.seen_at == game.position):
        return None
    if game.position not in screens.players(pictures[-1], game.house):
        expected = _MOVES.format(way=DIRECTION_NAMES[turn.command]) if rule else turn.expected
        return Violation(rule or turn.rule, turn, turn.failure(expected, _movement(turn)))
    place = odd[-1][0]
    due, shown = plan.cell_at(game.rows, place), pictures[-1][place[0]][place[1] :][:1] or " "
    first = plan.cell_at(game.house.rows, place)
    advice = ""
    if first in plan.DOORS:
        rule, advice = "unlocked", "A door stays on the map."
    elif first in plan.KEYS:
        rule, advice = "keys", "A key leaves the map when the player steps on it, and only then."
    elif first == plan.TREASURE:
        rule = "treasure"
        advice = "A treasure leaves the map when the player steps on it, and only then."
    expected = f'afterwards, the map shows "{due}" at {plan.place(place)}'
    failure = turn.failure(expected, f'it shows "{shown}" there', advice)
    return Violation(rule or "picture", turn, failure, is_on_map=True)


def _movement(turn: ReplayedTurn) -> str:
    if turn.seen_at is None:
        return "the picture does not show one @"
    down = turn.seen_at[0] - turn.before.position[0]
    right = turn.seen_at[1] - turn.before.position[1]
    legs = [(down, "south" if down > 0 else "north"), (right, "east" if right > 0 else "west")]
    moves = [f"{count(abs(cells), 'cell')} {way}" for cells, way in legs if cells]
    return f"the player moves {' and '.join(moves)}" if moves else "the player does not move"
