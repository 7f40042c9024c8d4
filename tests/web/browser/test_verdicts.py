"""What Check shows when a mark would wait."""

from tests.exercises.support import model_answer, mutant


def test_check_gives_both_figures_for_one_slip_and_says_what_is_undecided(visit):
    with visit() as student:
        student.go("#code/hangman")
        student.write_program(mutant("hangman", "):\n", ")\n"))
        student.press("Check")
        student.sees(".result", "With this one line mended, it gets 10 of 10 points:")
        student.write_program(f"import tkinter\n{model_answer('hangman')}")
        student.press("Check")
        student.sees(".result .first", "To have it judged, do without tkinter.")
        student.sees(".result .total", "0 of 10 points, and 10 undecided.")
