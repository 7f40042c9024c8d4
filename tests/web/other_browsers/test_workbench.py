from selenium.webdriver import Keys

from tests.exercises.habits import HABITS
from tests.exercises.support import model_answer


def test_the_house_game_is_written_played_and_given_full_marks(visitor):
    visitor.go("#code/house")
    visitor.sees("#bench-handout", "Part 1")
    visitor.write_program(model_answer("house"))
    visitor.press("Run")
    visitor.sees("#bench-prompt", "house file")
    visitor.type(Keys.ENTER.join(["house.txt", "n", ""]))
    visitor.sees("#bench-printed", "Your move: n")
    visitor.type("q" + Keys.ENTER)
    visitor.hears("Your program has ended")
    visitor.press("Check")
    visitor.hears("30 of 30 points.")
    visitor.reload()
    visitor.sees(".cm-content", "house")
    visitor.press("Check")
    visitor.hears("30 of 30 points.")


def test_deep_recursion_works_and_endless_recursion_is_shown_at_its_line(visitor):
    visitor.go("#code/hangman")
    visitor.sees("#bench-handout", "Part 1")
    door = "class Door:\n  def __repr__(self): return repr(self)\nprint(Door())"
    visitor.write_program(HABITS["deep cache"] + door)
    visitor.press("Run")
    visitor.sees(".fault-line", "return repr(self)")
    visitor.sees("#bench-printed", "284812298")


def test_the_first_lesson_is_won_and_earns_its_point(visitor):
    visitor.go("#lesson/first_steps")
    visitor.hears("Hello")
    visitor.write_program("def first_steps():\n    move_forward(3)\n    grab_flag()\n")
    visitor.press("Run")
    visitor.hears("Got the flag!")
    visitor.find("#lesson-check").click()
    visitor.sees("#lesson-result .total", "1 of ")
