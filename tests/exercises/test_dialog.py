import re
from types import SimpleNamespace

import pytest

from outfox.exercises.dialog.driver import Driver
from outfox.exercises.dialog.keyboard import Keyboard
from outfox.exercises.student_code import StudentCode
from outfox.runner.program import Program
from tests.exercises.support import edited

LINK = SimpleNamespace(send=lambda report: None, restart_watchdog=lambda: None)
GAME = """
def ask(text):
    return input(text).strip()

def game():
    total = 0
    while total < 5:
        print("total", total)
        move = ask("¿Adónde? ")
        total += {"u": 1, "d": -1}.get(move, 0)
    print("total", total)

game()
"""
MOVE, START = '        move = ask("¿Adónde? ")\n', "\ngame()\n"


class Counting:
    """A game in which u adds one to a total, and d takes one off."""

    answers = ("7",)

    def is_shown(self, dialog):
        return "total" in "".join(dialog.screens)

    def moves(self, dialog):
        return ["u", "d"] if self.is_shown(dialog) else []

    def obeys(self, dialog, line):
        step = {"u": 1, "d": -1}.get(dialog.typed[line])
        before = totals("".join(dialog.screens[: line + 1]))[-1]
        return bool(step) and before + step in totals(dialog.after(line))

    def goes_on(self, dialog, line):
        return totals("".join(dialog.screens))[-1] != 0


def totals(text):
    return [int(number) for number in re.findall(r"total (-?\d+)", text)]


def played(source, moves="uxuduuuuuu"):
    with StudentCode(Program("game.py", source), LINK, ()) as student:
        driver = Driver(Keyboard(student, LINK, lambda: student.start("__main__")), Counting())
        script = iter(moves)
        return driver.play(lambda dialog: next(script, None)) if driver.open() else driver.opening


def before(lines):
    return START, f"\n{lines}{START}"


def after_move(*lines):
    return MOVE, MOVE + "".join(f"        {line}\n" for line in lines)


@pytest.mark.parametrize(
    "changes",
    [
        (),
        before('name = ask("Nimi? ")\nask("Paina Enter")\nsize = int(ask("Koko? "))'),
        before('print("1. Lopeta\\n2. Pelaa")\nif ask("> ") != "2": exit()'),
        before('while ask("Да или нет? ") != "да": pass'),
        before('n = ask("? ")\nwhile n != "7": n = ask(n + " ei käy: ")'),
        before('k = {"v": 5}.get(ask("(v)aikea> "))\nask("Nimi? ")\nk + 1'),
        after_move('if ask("¿Seguro? (s/n) ") != "s": continue'),
        after_move('if total == 1 and ask("Sicher, nein oder ja? ") != "ja": continue'),
        after_move('if total == 2 and ask("Abandonner? (o/n) ") == "o": exit()'),
        after_move('ask("...")', 'input("[Enter]")'),
        after_move('while move not in "udx": move = ask("Otra: ")'),
        (MOVE, '        move = ask("Primero: ") if total == 0 else \\\n ask("Luego: ")\n'),
        (MOVE, f'        if ask("1) mover 2) salir ") != "1": exit()\n{MOVE}'),
        (START, f'{START}while ask("Encore? (o/n) ") == "o": game()'),
        (START, '\nwhile ask("1) jugar 2) salir ") == "1": game()'),
        ("game():\n    total = 0\n    while", "game(total=0):\n    if",
         "0)\n    print", "0)\n        return game(total)\n    print"),
    ],
)  # fmt: skip
def test_other_questions_change_neither_the_moves_nor_the_end(changes):
    dialog = played(edited(GAME, *changes))
    assert [dialog.typed[line] for line in dialog.moves] == list("uxuduuuu")
    assert [totals(turn)[-1] for turn in dialog.turns] == [0, 1, 1, 2, 1, 2, 3, 4, 5]
    assert (dialog.is_over, dialog.is_stuck, dialog.error) == (True, False, None)


def test_move_that_is_asked_for_again_elsewhere_is_still_a_move():
    retry = after_move('while move not in "ud": move = ask("Otra: ")')
    dialog = played(edited(GAME, *retry), "uxxu")
    assert (dialog.moves, totals(dialog.turns[-1])) == ([0, 1, 2, 3], [2])


def test_question_that_no_answer_gets_past_is_not_taken_for_the_end():
    riddle = 'while total == 2 and ask("Contraseña: ") != str(12 * 345): pass'
    dialog = played(edited(GAME, *after_move(riddle)))
    assert (dialog.is_stuck, dialog.is_over) == (True, False)
    assert dialog.waiting.prompt == "Contraseña:"


def test_game_that_never_begins_gives_the_try_that_got_furthest():
    dialog = played(edited(GAME, *before('size = int(ask("Koko? "))\nask("Nimi? ")\nsize + ""')))
    assert (dialog.typed[0], type(dialog.error)) == ("7", TypeError)
