"""The two challenges, as evil and as fast as possible. They earn no points."""

from functools import lru_cache
from pathlib import Path

from outfox.exercises.failure import Undecided, Wrong
from outfox.exercises.hangman_game import clues, hosts, large_list
from outfox.exercises.hangman_game.cases import USUAL_LENGTH, Cases
from outfox.exercises.hangman_game.judges import evil, ordinary
from outfox.exercises.hangman_game.judges.transcripts import Transcripts
from outfox.exercises.hangman_game.reports import Games
from outfox.exercises.results import Measure
from outfox.hangman import new_game
from outfox.wording import count

# Of material/answer.py.txt and material/fast.py.txt. A test plays both, and holds these true.
GREEDY_STEPS, OUR_STEPS = 213_416, 17_174


def report_evil(played: Transcripts) -> str:
    if reason := _why_not_ranked(played):
        return reason
    least, most, ours = _known_hosts(played.cases)
    greedy = f"{least} to {most}, by how it breaks ties" if least < most else least
    return (
        f"In {len(evil.evil_games(played))} games of {hosts.LIVES} lives, your host forces "
        f"{count(_misses(played), 'miss', 'misses')}. The greedy host, which keeps a largest "
        f"family, forces {greedy}. Ours forces {ours}."
    )


def report_work(played: Transcripts) -> str:
    if reason := _why_not_ranked(played) or _why_work_is_unknown(played):
        return reason
    yours = f"On {large_list.SIZE:,} words, your game takes {count(_steps(played), 'step')}."
    cases = played.cases
    if cases.lengths[0] != USUAL_LENGTH or len(cases.alphabet) < large_list.LETTERS:
        return yours
    return f"{yours} A plain greedy host takes {GREEDY_STEPS:,}, and our fast one {OUR_STEPS:,}."


def measures(played: Transcripts) -> list[Measure]:
    """Only for a game that tells the truth and is evil: to lie, or to do nothing, is easy."""
    found = []
    try:
        for judge in ordinary.judge_hits, ordinary.judge_truth, evil.judge_dodging, evil.judge_evil:
            judge(played)
        if not _why_not_ranked(played):
            found.append(Measure("Misses forced", _misses(played), more_is_better=True))
            evil.judge_large_list(played)
            if not _why_work_is_unknown(played):
                found.append(Measure("Steps of work", _steps(played), more_is_better=False))
    except (Wrong, Undecided):  # the large list is not played for every assignment
        pass
    return found


def _misses(played: Transcripts) -> int:
    return sum(evil.misses_forced(case, game) for case, game in evil.evil_games(played))


def _steps(played: Transcripts) -> int:
    return played.on(Games, "large").work


def _why_not_ranked(played: Transcripts) -> str | None:
    length = played.cases.lengths[0]
    if not played.passes(ordinary.judge_truth):
        return "This is measured only if the host never lies."
    if not any(game.length == length for _, game in evil.evil_games(played)):
        return f"This is measured only in a game that can have words of {length} letters."
    if max(game.misses for game in played.games("lives", "numbers")) < hosts.LIVES:
        return f"This is measured only in a game that can have {hosts.LIVES} lives or more."
    return None


def _why_work_is_unknown(played: Transcripts) -> str | None:
    [transcript] = played.on(Games, "large").games
    words = large_list.as_text(played.cases.alphabet, played.cases.lengths[0])
    game = played.read(transcript._replace(words=words))
    folder = played.program.folder
    if folder and any(path.name != played.program.name for path in Path(folder).rglob("*.py")):
        return "Work is measured only in a program that is all in one file."
    if str(game.length) not in transcript.typed or not played.start.files:
        return "Work is measured only in a game that asks for the length."
    if len(game.turns) < large_list.GUESSES or clues.smaller_choice(game, share=0.5):
        return "Work is measured only if the host keeps a large family on the long list too."
    return None


@lru_cache(maxsize=2)
def _known_hosts(cases: Cases) -> tuple[int, int, int]:
    """What the greedy host forces with the worst and the best of luck, and what ours does."""
    lists = cases.evil(cases.lengths[0])
    least, most = (sum(hosts.misses(*c, luck=luck) for c in lists) for luck in (min, max))
    ours = 0
    for words, order in lists:
        game = new_game(words, len(words[0]), hosts.LIVES, seed=0)
        while len(game.possible) > 1 and not game.over:
            game = game.guess(hosts.commonest_letter(game.possible, game.guessed, order))
        ours += game.misses
    return least, most, ours
