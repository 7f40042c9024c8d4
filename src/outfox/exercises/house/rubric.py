"""The house exercise's checks, their points, and what each depends on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from outfox.exercises.exercise import Criterion
from outfox.exercises.failure import Wrong
from outfox.exercises.house.cases import WAY_OF_CHECK
from outfox.exercises.house.judges import functions, games
from outfox.exercises.house.judges.evidence import HouseEvidence
from outfox.house.plan import KEYS, TREASURE

Check = Criterion[HouseEvidence]


def _function(name: str, part: int, points: int) -> Check:
    judge = partial(functions.judge_function, name)
    return Criterion(name, part, f"Part {part}: {name}", points, judge)


def _game(
    check_id: str,
    part: int,
    title: str,
    points: int,
    judge: Callable[[HouseEvidence], str | None] | None = None,
    needs: str = "moving",
    excused_by: Sequence[str] = (),
) -> Check:
    def judged(evidence: HouseEvidence) -> str | None:
        try:
            return (judge or partial(games.judge_rule, check_id))(evidence)
        except Wrong as wrong:
            if part == 2 and evidence.is_before_the_doors:
                raise Wrong(replace(wrong.failure, not_started=True)) from None
            raise

    return Criterion(check_id, part, f"Part {part}: {title}", points, judged, [needs], excused_by)


_nonsense = partial(games.judge_command, "nonsense")
_quitting = partial(games.judge_command, "quitting")
_treasure = partial(games.judge_picking_up, "treasure", "get_treasure", TREASURE)
_keys = partial(games.judge_picking_up, "keys", "get_key", KEYS)

CRITERIA = (
    Criterion("build_house", 1, "Given: build_house still works", 0, functions.judge_build_house),
    Criterion("print_house", 1, "Given: print_house still works", 0, functions.judge_print_house),
    *(_function(name, 1, 1) for name in WAY_OF_CHECK),
    _function("get_treasure", 1, 1),
    Criterion("opening", 1, "Part 1: the game shows the house and asks", 0, games.judge_opening),
    _game("moving", 1, "some command moves the player", 0, games.judge_moving, "opening"),
    _game(
        "picture",
        1,
        "each turn shows the player inside",
        1,
        games.judge_picture,
        needs="opening",
        excused_by=["moving"],
    ),
    _game("walking", 1, "the four commands walk the player", 1, games.judge_walking),
    _game("walls", 1, "walls stop the player", 1),
    _game("directions", 1, "the open directions are listed", 1, games.judge_directions),
    _game("nonsense", 1, "an unknown command changes nothing", 1, _nonsense, "opening"),
    _game("quitting", 1, "q ends the game", 1, _quitting, "opening"),
    _game("treasure", 1, "treasures are picked up", 1, _treasure),
    _game("winning", 1, "the last treasure ends the game", 1, games.judge_winning),
    _game("words_part_1", 1, "the game says what happened", 1, partial(games.judge_words, 1)),
    _game("uses_part_1", 1, "the game uses your functions", 1, partial(games.judge_use, 1)),
    _function("is_door", 2, 2),
    _function("get_key", 2, 2),
    _function("can_unlock", 2, 2),
    _game("keys", 2, "keys are picked up", 2, _keys),
    _game("locked", 2, "a door stays locked without its own key", 2, games.judge_locked),
    _game("unlocked", 2, "a door opens with its key", 2, games.judge_unlocked, excused_by=["keys"]),
    _game("words_part_2", 2, "the messages of keys and doors", 1, partial(games.judge_words, 2)),
    _game("uses_part_2", 2, "the game uses your functions", 2, partial(games.judge_use, 2)),
)
