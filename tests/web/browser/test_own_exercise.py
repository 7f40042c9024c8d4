"""The warm-up, and a teacher's own exercise, in the page."""

from outfox.exercises.assignment.copies import with_copies
from outfox.web import builder, packages
from tests.exercises.authored_support import authored
from tests.exercises.support import mutant
from tests.web import chromium

CHECKS = """
title = "Lines <b>"
[[check]]
call = "lines"
examples = ["'a.txt'"]
[[check]]
id = "unseen"
call = "lines"
hidden = true
"""
ANSWER = "def lines(name):\n    return open(name).read().split()\n"
INPUTS = "def lines(random):\n    return (random.choice(['a.txt', 'b.txt']),)\n"


def test_both_are_checked_as_on_the_command_line(archives, visit, folder):
    data = {"a.txt": "a\n", "b.txt": "b\nc\n"}
    exercise = with_copies(authored(folder / "lines", CHECKS, ANSWER, INPUTS, **data))
    site = builder.build({package: archives[package] for package in packages.pinned()}, exercise)
    with chromium.serving(site) as url, visit(url) as student:
        student.go()
        student.sees("#workbench-room", "Lines <b>")
        student.write_program(ANSWER)
        student.press("Check")
        student.hears("1 of 1 points.")
        student.hears("Still to come: up to 1 point from checks that your teacher runs.")
        student.write_program(ANSWER.replace("split()", "split()[1:]"))
        student.press("Check")
        student.press("Watch it")
        student.sees("#bench-now", "Step forward to run lines('a.txt').")
        student.press("Skip to the end")
        student.sees("#bench-now", "gives []")

        student.go("#code/warm-up")
        student.sees("#workbench-room", "Who goes there?")
        student.write_program(mutant("warm-up", "house[row][col]", "house[col][row]"))
        student.press("Check")
        student.hears("18 of 20 points.")
        student.sees(".first", "drop_key([[' ', ' ']], 0, 1)")
