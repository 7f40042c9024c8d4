"""Part 2: a host that dodges, forces misses, keeps its secret and copes with a long list."""

import re
from collections.abc import Callable
from dataclasses import replace
from statistics import mean

from outfox.exercises.dialog.transcripts import excerpt
from outfox.exercises.failure import Failure, Undecided, Wrong
from outfox.exercises.hangman_game import clues, hosts, large_list, screens
from outfox.exercises.hangman_game.cases import Case
from outfox.exercises.hangman_game.game import Played
from outfox.exercises.hangman_game.judges import ordinary
from outfox.exercises.hangman_game.judges.transcripts import Transcripts
from outfox.exercises.hangman_game.reports import Games
from outfox.hangman.patterns import board_for
from outfox.wording import count, listing

_CLEARLY_MORE = 1.5
_MOST_NAMED = 9  # words of a family
_NEARLY_LARGEST = 0.8  # of a program's own words, we may count a few that it does not play with


def judge_dodging(played: Transcripts) -> None:
    """With the same random numbers, an honest host has the same word whatever is guessed."""
    ordinary.require_a_hit(played)
    games = played.games("rematches") or played.games("ordinary")
    # A host that denies a letter of its only word may seem to dodge, by the same slip.
    short = [(turn, game.words[0]) for game in played.games("short") for turn in game.turns]
    denies_hits = any(turn.is_hit is False and turn.typed in word for turn, word in short)
    endings = [*games, *played.games("lives")]
    if clues.dodge(games) and (not denies_hits or clues.names_other_words(endings)):
        return
    for game in games:
        if ordinary.is_crash(played, game) or (game.transcript.error and len(game.turns) < 3):
            raise played.wrong(game, None, "")
    cause = "The host answers as an honest one does, which has picked its word."
    expected = "it keeps whichever words suit it, so they depend on the guesses"
    happened = f"in {len(games)} games, other guesses never brought another word"
    failure = played.failure(played.games("ordinary")[0], 1, cause, expected)
    raise Wrong(replace(failure, happened=happened))


def judge_evil(played: Transcripts) -> None:
    """Misses are counted only if the host is not greedy anyway.

    Short lists tell most hosts apart, but a careless one can be lucky on them, so random lists
    count too.
    """
    usual = [game for game in played.games("ordinary", "rematches") if not game.transcript.words]
    games = evil_games(played)
    share = 1 if games else _NEARLY_LARGEST
    if not (unlike := [game for game in usual if clues.smaller_choice(game, share)]):
        return
    # A liar could force any number, so it must be seen to choose well before it can have lied.
    choices = map(clues.smaller_choice, [*usual, *(game for _, game in games)])
    starts_well = bool(games) and all(choice[0] > 1 for choice in choices if choice)
    if not starts_well and not played.passes(ordinary.judge_truth):
        raise played.wrong(unlike[0], None, "The host's misses cannot be counted, since it lies.")
    if not games:
        cause = "The host does not keep a largest family, and outfox cannot try it on short lists."
        advice = "Read the words from words.txt, and let the game start with a few of one length."
        raise played.undecided(unlike[0], None, cause, advice)
    at_random = _with_cases(played, "at random", played.cases.at_random)
    games += at_random
    yours = sum(misses_forced(case, game) for case, game in games)
    if yours >= (least := sum(hosts.misses(*case) for case, _ in games)):
        return
    if _is_as_evil_on_any_list(at_random):
        return
    _, game = min(games, key=lambda pair: misses_forced(*pair) - hosts.misses(*pair[0]))
    summary = (
        f"In {len(games)} games your host forces {count(yours, 'miss', 'misses')}. "
        f"The greedy host, which keeps a largest family, forces {least} or more."
    )
    number, family = clues.smaller_choice(game) or (len(game.turns), game.words)
    turn = game.turns[number - 1]
    kept = count(len(turn.possible), "word")
    cause = f"After {turn.typed} it keeps {kept}, and could keep {len(family)}."
    others = [f"{len(family) - _MOST_NAMED} more"] * (len(family) > _MOST_NAMED)
    named = listing([*family[:_MOST_NAMED], *others])
    expected = f"{board_for(family[0], turn.guessed)}, which keeps {named}"
    raise Wrong(replace(played.failure(game, number, cause, expected), summary=summary))


def _is_as_evil_on_any_list(games: list[tuple[Case, Played]]) -> bool:
    """Our short lists are chosen to suit the greedy host. Long words leave even that one little
    to do, so a host must also do clearly better than an honest one."""
    yours = sum(misses_forced(case, game) for case, game in games)
    greedy = sum(hosts.misses(*case) for case, _ in games)
    honest = sum(mean(hosts.honest_misses(*c, word) for word in c.words[:4]) for c, _ in games)
    return yours > 0 and yours >= max(greedy, _CLEARLY_MORE * honest)


def judge_secret(played: Transcripts) -> str | None:
    if leak := clues.leak(played.games("evil", "ordinary", "rematches", "lives", "losses")):
        game, turns, cause, clue = leak
        failure = played.failure(game, turns, cause)
        screen = game.turns[turns - 1].screen if turns else game.first_screen
        lines = [line for line in screen.split("\n") if clue and clue in screens.small(line)]
        happened = excerpt(lines[0]) if lines else failure.happened
        expected = "only what an honest game prints"
        raise Wrong(replace(failure, cause=cause, place=None, expected=expected, happened=happened))
    if re.search(r"(?i)\bevil\b", "".join(played.start.opening.screens)):
        return 'It does say "evil", though. A friend is easier to fool without that.'
    return None


def judge_large_list(played: Transcripts) -> None:
    report = played.on(Games, "large")
    given = f"a list of {large_list.SIZE:,} made-up words, and {large_list.GUESSES} guesses"
    for game in report.games:
        error = played.read(game).transcript.error
        if error and report.is_too_slow:
            answered = count(len(game.moves[:-1]), "guess", "guesses")
            raise Wrong(
                Failure(
                    cause=f"It was stopped here, after {report.work:,} steps of work.",
                    place=error.place,
                    given=given,
                    expected="it goes through the words only a few times for each guess",
                    happened=f"it had answered {answered}",
                    witness=replace(played.witness(game), files={}, can_replay=False),
                )
            )
        if error and report.prints_too_much:
            cause = "With a long list, the game prints more than outfox can read."
            advice = "Take out any print() that runs once for each word."
            raise Undecided(Failure(cause=cause, place=error.place, given=given, advice=advice))
        if error and report.has_run_out:
            raise Wrong(replace(error, given=given))
        if game.moves[1:] or (game.moves and not error):
            return
    cause = "outfox could not get this game to play with its long list of words."
    advice = "Read the words from words.txt, one a line."
    raise Undecided(Failure(cause=cause, given=given, advice=advice))


def evil_games(played: Transcripts) -> list[tuple[Case, Played]]:
    return _with_cases(played, "evil", played.cases.evil)


def _with_cases(
    played: Transcripts, subject: str, drawn: Callable[[int], list[Case]]
) -> list[tuple[Case, Played]]:
    """None, unless the program is seen to play on all of these lists."""
    games = played.games(subject)
    cases = drawn(games[0].length) if games else []
    is_as_expected = len(games) == len(cases) and not any(
        ordinary.is_crash(played, game) for game in games
    )
    return list(zip(cases, games, strict=True)) if is_as_expected else []


def misses_forced(case: Case, game: Played) -> int:
    """If its lives or a lie end the game early, the rest counts as for the greedy host."""
    told = [turn for turn in game.turns if turn.is_hit is not None and turn.possible]
    guessed, words = (told[-1].guessed, told[-1].possible) if told else ("", game.words)
    misses = sum(not turn.is_hit for turn in told)
    rest = hosts.misses(words, case.order, guessed=guessed, lives=hosts.LIVES - misses)
    return misses + rest
