"""The hangman exercise's checks: the patterns, then a host that is truthful, whole and evil."""

from functools import partial

from outfox.exercises.exercise import Criterion
from outfox.exercises.hangman import how_evil, judges

_ONCE = "letter_pattern shows where a letter is"
_REPEATED = "letter_pattern shows every place of a repeated letter"
_TRUE, _WHOLE = "choose_family never lies", "choose_family keeps a whole family"
_LARGEST = "choose_family keeps a largest family, or a more evil one"
_HOW_EVIL = "How evil is your host?"
_judge_repeated = partial(judges.judge_patterns, True)

CRITERIA = (
    Criterion("top_level", None, "The lines outside your functions run", 0, judges.judge_top_level),
    Criterion("pattern", 1, _ONCE, 2, partial(judges.judge_patterns, False)),
    Criterion("repeated_letter", 1, _REPEATED, 2, _judge_repeated, excused_by=["pattern"]),
    Criterion("truthful", 2, _TRUE, 1, judges.judge_truth),
    Criterion("whole_family", 2, _WHOLE, 1, judges.judge_wholeness, ["truthful"]),
    Criterion("largest_family", 2, _LARGEST, 4, judges.judge_choice, ["truthful"]),
    Criterion("how_evil", 2, _HOW_EVIL, 0, how_evil.report, ["whole_family", "largest_family"]),
)
