"""Right games that lean on a second file, or on something that the check cannot give them."""

import pytest

from outfox.exercises import judging
from outfox.exercises.student_files import gathered
from tests.exercises.test_hangman_game import GAME, MODEL, QUICK

STUBBORN = """
def ask(text):
    while True:
        try:
            return input(text)
        except:
            continue
"""


def judged(main, files):
    with gathered(GAME.program_name, main, files, files.get).unpacked() as program:
        return judging.check(QUICK, program, judging.InProcess, searches=False)


def test_bare_except_in_a_second_file_does_not_keep_a_game_from_being_stopped():
    main = "from asking import ask as input\n" + MODEL
    assert judged(main, {"asking.py": STUBBORN}).score == QUICK.points()


def test_game_that_needs_a_terminal_is_undecided():
    pytest.importorskip("curses")
    result = judged("import curses\ncurses.tigetstr('clear')\nraise curses.error\n" + MODEL, {})
    assert result.undecided == result.max_score
    assert "terminal" in result.checks[0].failure.cause
