"""Mistakes typed key by key, so that each is followed by whatever the editor then does."""

from tests.robot.programs import IMPORT
from tests.runner.test_explain import told
from tests.web.browser.test_editor import program

FUNCTION = f"{IMPORT}def go():\n    pass\ndef any_level():\n    x = 1\n    "
IF = f"{FUNCTION}if x:\n        go()"

# What is there already, what is then typed, and the advice on the first line typed.
TYPED = [
    (FUNCTION, "while not x\ngo()", "Write: while not x:\nThen move"),
    (FUNCTION, "for i in [1]\ngo()", "Write: for i in [1]:"),
    (FUNCTION, "if x\ngo()\nelse:\ngo()", "Write: if x:"),
    (FUNCTION, "if x = 0:\ngo()", "Write: if x == 0:"),
    (FUNCTION, "if x = 0\n", "Write: if x == 0:"),
    (FUNCTION, "While x:\ngo()", "Write: while x:"),
    (FUNCTION, "While not x\ngo()", "Write: while not x:"),
    (FUNCTION, "repeat 9:\ngo()", "Write: for i in range(9):"),
    (FUNCTION, "go() go()\ngo()", "two instructions"),
    (IF, "\nelse\ngo()", "Write: else:\nThen line it up with line 6."),
    (IF, "\nelif x\ngo()", "Write: elif x:"),
    (IF, "\nelse if x:\ngo()", "Write: elif x:"),
    (IMPORT, "def any_level()\ngo()", "Write: def any_level():"),
]


def test_the_first_slip_is_named_whatever_the_editor_did_next(learner):
    learner.go("#robot")
    missed = []
    for start, keys, advice in TYPED:
        learner.write_program(start)
        learner.type(keys)
        run = told(source := program(learner))
        line = start.count("\n") + 1 + keys.startswith("\n")
        if run.line != line or advice not in run.message:
            missed.append(f"{source}\n{run.full_message}")
    assert missed == []
