"""Judges the directions that a game lists, although its words are its author's own.

It may write `north`, `N`, `up` or an arrow, in any language. What counts is that, for each side,
some word comes and goes with the wall on that side.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.house.judges.replay import Replay, around, said_on
from outfox.exercises.house.screens import Screen, words_in
from outfox.house.plan import DIRECTION_NAMES, STEPS
from outfox.house.rules import Game
from outfox.wording import listing

Sign = tuple[str, str]  # what a word comes after, if that matters, and the word

# These pick the turn to show, and may add a remark.
_ENGLISH = {name: way for way, name in DIRECTION_NAMES.items()}
_LISTS_WALLS = (
    "Your game seems to list the directions that have a wall. That costs nothing, but make sure "
    "that its words tell the player so."
)
_MIXED_UP = (
    "Your game seems to call some directions by each other's names. That costs nothing here. "
    "North is up, at row - 1, and east is to the right, at col + 1."
)


class View(NamedTuple):
    """What a game printed with its player in one place, after so many commands."""

    replay: Replay
    number: int
    game: Game
    screen: Screen


def can_tell(views: Sequence[View]) -> bool:
    """Whether the walls differ between these, so that words can come and go with them."""
    return len({tuple(view.game.directions) for view in views}) > 1


def judge_directions(views: Sequence[View], controls: Mapping[str, str]) -> str | None:
    """A word that is one of the game's commands must stand for the way in which that moves."""
    names = {command.lower(): way for way, command in controls.items()}
    signs = [_signs(view.screen) for view in views]
    tallies = {sign: [each.get(sign, 0) for each in signs] for sign in set().union(*signs)}
    tallies = {sign: tally for sign, tally in tallies.items() if min(tally) < max(tally)}
    sides = {way: [way in view.game.directions for view in views] for way in STEPS}
    sides = {way: opens for way, opens in sides.items() if len(set(opens)) == 2}

    def follows(sign: Sign, way: str, is_listed: bool = True) -> bool:
        is_its_name = all(names.get(word, way) == way for word in sign)
        return is_its_name and _follows(tallies[sign], [each == is_listed for each in sides[way]])

    def unshown(is_listed: bool) -> list[str]:
        return [way for way in sides if not any(follows(s, way, is_listed) for s in tallies)]

    if not (missing := unshown(True)):
        named = [(("", name), way) for name, way in _ENGLISH.items() if ("", name) in tallies]
        swaps = [sign for sign, own in named for way in sides if way != own and follows(sign, way)]
        return _MIXED_UP if len(swaps) > 1 else None
    if not unshown(False):
        return _LISTS_WALLS
    raise _failure(views, missing[0], _ENGLISH | names)


def _failure(views: Sequence[View], way: str, names: Mapping[str, str]) -> Wrong:
    def is_plainly_wrong(view: View) -> bool:
        named = {names.get(word) for word in words_in(view.screen.said)}
        return (way in named) != (way in view.game.directions)

    replay, number, game, screen = next(filter(is_plainly_wrong, views), views[0])
    failure = Failure(
        summary=f"No word for {DIRECTION_NAMES[way]} comes and goes with the wall on that side.",
        given=f"a turn with the player here:\n{around(game.rows, game.position)}",
        expected=f"it offers {listing(DIRECTION_NAMES[each] for each in game.directions)}",
        happened=said_on(screen),
        advice="In every turn, print each direction that has no wall, and no others.",
    )
    return Wrong(replay.shown(failure, number))


def _signs(screen: Screen) -> Counter[Sign]:
    return Counter(chain.from_iterable(map(_signs_in, screen.words)))


@lru_cache(maxsize=128)
def _signs_in(line: str) -> list[Sign]:
    words = words_in(line)
    opening, previous = " ".join(words[:2]), ""
    signs = [(opening, digit) for digit in line if digit.isdecimal()]  # the keys may be digits
    for word in words:
        is_a_run = len(word) <= len(STEPS) or not word.isascii()  # as in NES, or in Chinese
        for part in {word, *word} if is_a_run else [word]:
            signs += {("", part), (opening, part), (previous, part)}
        previous = word if word.isalpha() else previous
    return signs


def _follows(tally: list[int], is_due: list[bool]) -> bool:
    """Whether a word comes more often in every turn in which it is due than in any other."""
    due = [times for times, wanted in zip(tally, is_due, strict=True) if wanted]
    undue = [times for times, wanted in zip(tally, is_due, strict=True) if not wanted]
    return min(due) > max(undue)
