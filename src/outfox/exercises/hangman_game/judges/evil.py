"""Part 2: a host that dodges, forces misses and copes with a long list."""

from dataclasses import replace

from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.hangman_game import hosts, large_list, plans
from outfox.exercises.hangman_game.cases import Case
from outfox.exercises.hangman_game.game import Game
from outfox.exercises.hangman_game.judges import ordinary
from outfox.exercises.hangman_game.judges.transcripts import Transcripts, failure
from outfox.exercises.hangman_game.probe.job import STEPS_FOR_THE_LARGE_LIST
from outfox.exercises.hangman_game.reports import Games
from outfox.hangman.patterns import board_for, families
from outfox.wording import count, listing


def judge_dodging(played: Transcripts) -> None:
    """With the same random numbers, an honest host has the same word whatever is guessed."""
    ordinary.require_a_hit(played)
    games = played.games("rematch")
    if not all(game.possible and game.turns and not game.error for game in games):
        ordinary.judge_truth(played)  # which tells of the lie, or the error
    words = games[0].words
    fitting = [word for word in words if all(word in game.possible for game in games)]
    had_no_cause = not any(map(smaller_choice, [*games, *played.games("evil")]))
    if fitting and not had_no_cause:
        raise Wrong(
            Failure(
                cause="The host answers as an honest one does, which has picked its word.",
                given=f"a list of {listing(words)}; {len(games)} games, each with other guesses",
                expected="it keeps whichever words suit it, so they depend on the guesses",
                happened=f"every answer in every game fits {fitting[0]}",
            )
        )


def judge_evil(played: Transcripts) -> None:
    games = list(zip(played.cases.evil, played.games("evil"), strict=False))
    yours = sum(misses_forced(case, game) for case, game in games)
    least = sum(hosts.misses(*case) for case, _ in games)
    if yours >= least:
        return
    _, game = min(games, key=lambda pair: misses_forced(*pair) - hosts.misses(*pair[0]))
    summary = (
        f"In {len(games)} games your host forces {count(yours, 'miss', 'misses')}. "
        f"The greedy host, which keeps a largest family, forces {least} or more."
    )
    number, family = smaller_choice(game) or (len(game.turns), game.words)
    turn = game.turns[number - 1]
    kept = count(len(turn.possible), "word")
    cause = f"After {turn.typed} it keeps {kept}, and could keep {len(family)}."
    expected = f"{board_for(family[0], turn.guessed)}, which keeps {listing(family)}"
    raise Wrong(replace(failure(game, number, cause, expected).failure, summary=summary))


def judge_large_list(played: Transcripts) -> None:
    [game] = played.games(plans.LARGE)
    given = f"a list of {large_list.SIZE:,} made-up words, and {large_list.GUESSES} guesses"
    if game.error and played.on(Games, plans.LARGE).is_too_slow:
        raise Wrong(
            Failure(
                cause=f"It was stopped here, after {STEPS_FOR_THE_LARGE_LIST:,} steps of work.",
                place=game.error.place,
                given=given,
                expected="it goes through the words only a few times for each guess",
                happened=f"it had answered {count(len(game.turns[:-1]), 'guess', 'guesses')}",
            )
        )
    if game.error and not any(each.error == game.error for each in played.games("lives")):
        raise Wrong(replace(game.error, given=given))
    if not game.turns:
        raise Wrong(Failure(given=given, happened="The program ends before it asks for a letter."))


def misses_forced(case: Case, game: Game) -> int:
    """If the game's own lives end it early, the rest counts as for the largest-family host."""
    told = [turn for turn in game.turns if turn.is_hit is not None]
    guessed = told[-1].guessed if told else ""
    lives = hosts.LIVES - game.misses
    return game.misses + hosts.misses(game.possible, case.order, guessed=guessed, lives=lives)


def smaller_choice(game: Game, share: float = 1) -> tuple[int, hosts.Words] | None:
    """The first turn that keeps less than this share of a largest family, with that family."""
    before = game.words
    for number, turn in enumerate(game.turns, start=1):
        others = len(before) - len(turn.possible)
        if len(turn.possible) < share * others:  # or no other family can be large enough
            largest = max(families(before, turn.typed).values(), key=len)
            if len(turn.possible) < share * len(largest):
                return number, largest
        before = turn.possible
    return None
