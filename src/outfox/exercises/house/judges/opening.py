"""Says why a game never got as far as its first command, or that we cannot tell."""

from dataclasses import replace

from outfox.exercises.dialog.transcripts import unanswered
from outfox.exercises.failure import Failure, Undecided
from outfox.exercises.house import screens
from outfox.exercises.house.cases import GIVEN
from outfox.exercises.house.judges.replay import Replay
from outfox.exercises.no_answer import not_written
from outfox.house import plan
from outfox.runner.outline import Outline

_OPENS = "it prints the house with @ in it, then asks for a command"
_FIRST_STEP = (
    "Write the game in main. Start with a loop that prints the house and reads a command. "
    "The handout has a plan for the rest."
)
_UNREADABLE = Failure(
    cause="outfox cannot find the house and its @ in what this game prints.",
    advice="Draw the house with the print_house that you were given, and it can be judged.",
)


def why_unopened(game: Replay, outline: Outline) -> Failure:
    """Raises `Undecided` if a person might read the picture, or answer what we could not."""
    if game.error or game.opening.pictures or not (game.is_waiting or game.ends_at_a_guess):
        if not (game.error or game.is_waiting) and _is_unwritten(outline):
            return not_written("main", _FIRST_STEP)
        return false_start(game)
    if _seems_drawn(game):
        raise Undecided(replace(_UNREADABLE, witness=game.witness()))
    if _may_draw(outline):
        raise Undecided(unanswered(game.witness()))
    return false_start(game)


def false_start(game: Replay) -> Failure:
    if game.error:
        return replace(game.error, given="main()", expected=_OPENS, witness=game.witness())
    if game.is_waiting and game.start:
        picture = game.opening.pictures[-1]
        odd = screens.differences(picture, game.house.rows, game.start, game.house)
        happened = (
            f"the house that it prints is not the file's, at {plan.place((odd or [game.start])[0])}"
        )
    elif game.is_waiting:
        happened = "it keeps asking, and never prints the house with @ in it"
    elif game.start:
        happened = "it prints the house, and ends without asking for a command"
    else:
        happened = "the game ends before its first turn"
        if game.opening.words:
            happened += f". Its last words are\n{game.opening.words[-1][:66]}"
    failure = Failure(given="main()", expected=_OPENS, happened=happened, witness=game.witness())
    return game.with_hidden_error(failure, 0)


def _is_unwritten(outline: Outline) -> bool:
    """Whether main only sets the game up, as the starter's does, and nothing else has a loop."""
    main = outline.top_level.get("main")
    if not main or any(statement.first_word == "while" for statement in outline.statements):
        return False
    return all(each.calls <= set(GIVEN) and each.first_word != "for" for each in main.body)


def _seems_drawn(game: Replay) -> bool:
    """Whether it prints as many lines as the house has rows, which are mostly not letters."""
    lines = [line for line in game.opening.words if 2 * sum(map(str.isalpha, line)) < len(line)]
    return len(lines) >= len(game.house.rows)


def _may_draw(outline: Outline) -> bool:
    if "print_house" not in outline.top_level and outline.imports:
        return True
    return any("print_house" in s.names and s.first_word != "def" for s in outline.statements)
