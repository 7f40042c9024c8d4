"""Judges the directions that a game lists, although its words are its author's own.

It may write `north`, `N`, `up` or an arrow, in any language. What counts is that, for each side,
some word comes and goes with the wall on that side.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from outfox.exercises.failure import Wrong, wrong
from outfox.exercises.house.judges.replay import Replay, ReplayedTurn, around, said_on
from outfox.exercises.house.screens import Screen
from outfox.house.plan import DIRECTION_NAMES, STEPS
from outfox.house.rules import Game
from outfox.wording import listing

Sign = tuple[str, str]  # what a word comes after, if that matters, and the word

_WORD = re.compile(r"[^\W\d]+(?:'\w+)?|[^\w\s,]")
_LISTS_WALLS = re.compile(r"(?i)wall|block|closed|\bno\b|not\b|n't|cant\b")


def can_tell(turns: Sequence[ReplayedTurn]) -> bool:
    """Whether the walls differ between these turns, so that words can come and go with them."""
    return len({tuple(turn.game.directions) for turn in turns}) > 1


def judge_first_turn(game: Replay, controls: Mapping[str, str]) -> None:
    """For a game that cannot be walked about in. It must at least name the open ways."""
    if game.start is None:
        return
    open_ways = Game(game.house, game.house.rows, game.start).directions
    signs, names = _signs(game.opening, controls), _names(controls)
    if not set(open_ways) <= {names.get(word) for _, word in signs}:
        raise wrong(
            f"the first turn, with the player here:\n{around(game.house.rows, game.start)}",
            f"it offers {listing(DIRECTION_NAMES[way] for way in open_ways)}",
            said_on(game.opening),
        )


def judge_directions(turns: Sequence[ReplayedTurn], controls: Mapping[str, str]) -> None:
    """`turns` are plain steps."""
    names = _names(controls)
    signs = [_signs(turn.screen, controls) for turn in turns]
    tallies = {sign: [each[sign] for each in signs] for sign in set().union(*signs)}
    sides = {way: [way in turn.game.directions for turn in turns] for way in STEPS}

    def unshown(is_listed: bool) -> list[str]:
        return [
            way
            for way, opens in sides.items()
            if len(set(opens)) == 2
            and not any(
                _follows(tally, [each == is_listed for each in opens])
                for sign, tally in tallies.items()
                if all(names.get(word, way) == way for word in sign)
            )
        ]

    if not (missing := unshown(True)):
        return
    if any(_LISTS_WALLS.search(turn.screen.said) for turn in turns) and not unshown(False):
        return

    def is_plainly_wrong(turn: ReplayedTurn) -> bool:
        named = {names[word] for word in _WORD.findall(turn.screen.said.lower()) if word in names}
        return (missing[0] in named) != (missing[0] in turn.game.directions)

    turn = next(filter(is_plainly_wrong, turns), turns[0])
    ways = listing(DIRECTION_NAMES[way] for way in turn.game.directions)
    advice = "In every turn, print each direction that has no wall, and no others."
    failure = turn.failure(f"it offers {ways}", turn.said, advice)
    given = f"a turn with the player here:\n{around(turn.game.rows, turn.game.position)}"
    raise Wrong(replace(failure, given=given))


def _names(controls: Mapping[str, str]) -> dict[str, str]:
    """The way that each of the usual words stands for."""
    names = {name: way for way, name in DIRECTION_NAMES.items()}
    if all(command[:1].lower() == way for way, command in controls.items()):
        names |= {way: way for way in STEPS}
    return names


def _signs(screen: Screen, controls: Mapping[str, str]) -> Counter[Sign]:
    letters = "".join(STEPS) + "".join(controls.values()).lower()
    signs: Counter[Sign] = Counter()
    for line in screen.words:
        words = _WORD.findall(line.lower())
        opening = " ".join(words[:2])
        previous = ""
        for word in words:
            is_a_run = len(set(word)) == len(word) <= len(STEPS) and not word.strip(letters)
            for part in word if is_a_run else [word]:  # such as NES
                signs.update({("", part), (opening, part), (previous, part)})
            previous = word if word.isalpha() else previous
    return signs


def _follows(tally: list[int], is_due: list[bool]) -> bool:
    """Whether a word comes more often in every turn in which it is due than in any other."""
    due = [times for times, wanted in zip(tally, is_due, strict=True) if wanted]
    undue = [times for times, wanted in zip(tally, is_due, strict=True) if not wanted]
    return min(due) > max(undue)
