"""The checks of the whole hangman game: ordinary hangman, then an evil host."""

from collections.abc import Callable, Sequence

from outfox.exercises.exercise import Criterion
from outfox.exercises.failure import Wrong
from outfox.exercises.hangman_game.judges import challenges, endings, evil, lives, ordinary
from outfox.exercises.hangman_game.judges.transcripts import Transcripts

Judge = Callable[[Transcripts], str | None]

_FIRST_OF_A_PART = ("board", "dodges")


def _check(
    id: str,
    part: int,
    name: str,
    points: int,
    judge: Judge,
    needs: Sequence[str] = (),
    excused_by: Sequence[str] = (),
) -> Criterion[Transcripts]:
    def judged(played: Transcripts) -> str | None:
        if played.is_before_the_loop:
            raise Wrong(played.next_step(tells_faults=id in _FIRST_OF_A_PART))
        try:
            return judge(played)
        except Wrong as wrong:
            raise Wrong(played.as_first_told(wrong.failure)) from None

    return Criterion(id, part, name, points, judged, needs, excused_by)


CRITERIA = (
    _check("board", 1, "The board is shown before each guess", 1, ordinary.judge_board),
    _check("word_file", 1, "The words come from a file", 1, ordinary.judge_words),
    _check("hits", 1, "A hit is shown in every place, and stays", 2, ordinary.judge_hits),
    _check("lives", 1, "A miss costs one life, and a hit none", 1, lives.judge_lives),
    _check(
        "repeats",
        1,
        "A repeated letter costs nothing",
        1,
        lives.judge_repeats,
        excused_by=["lives"],
    ),
    _check("nonsense", 1, "Nonsense costs nothing", 1, lives.judge_nonsense, excused_by=["lives"]),
    _check("win", 1, "A full board wins the game", 1, endings.judge_win, excused_by=["hits"]),
    _check("loss", 1, "After a loss, the word is shown", 1, endings.judge_loss),
    _check("truthful", 1, "The host never lies", 1, ordinary.judge_truth, excused_by=["hits"]),
    _check(
        "dodges",
        2,
        "The host does not stick to one word",
        2,
        evil.judge_dodging,
        excused_by=["hits"],
    ),
    _check(
        "evil",
        2,
        "It forces as many misses as the greedy host",
        4,
        evil.judge_evil,
        ["dodges"],
        excused_by=["truthful"],
    ),
    _check("secret", 2, "Nothing that it prints gives it away", 2, evil.judge_secret, ["dodges"]),
    _check("large_list", 2, "It copes with 100,000 words", 2, evil.judge_large_list, ["dodges"]),
    _check("how_evil", 2, "Challenge: how evil is it?", 0, challenges.report_evil, ["evil"]),
    _check(
        "how_fast",
        2,
        "Challenge: how fast is it?",
        0,
        challenges.report_work,
        ["evil", "large_list"],
    ),
)
