from pathlib import Path

import pytest

from outfox.exercises import catalogue, hand_in
from tests.exercises.support import check, model_answer, write_folder

HOUSE = catalogue.built_in("house")


@pytest.mark.parametrize(
    ("text", "helpers"),
    [
        ("import os, a as b", ["a.py"]),
        ("from lib.tools import hop", ["lib/__init__.py", "lib/tools.py", "lib/more.py"]),
        ("from lib import (tools)", ["lib/__init__.py", "lib/tools.py", "lib/more.py"]),
        ("import sys; sys.path.append('./lib')\nimport more", ["lib/more.py"]),
        ("sys.path.append('..')\nimport outside", []),
    ],
)
def test_imported_files_come_along_from_subfolders_and_never_from_outside(tmp_path, text, helpers):
    files = dict.fromkeys(["a.py", "b.py", "lib/__init__.py", "lib/more.py", "../outside.py"], "")
    files |= {"lib/tools.py": "from . import more", "main.py": text}
    work = hand_in.from_file(HOUSE, write_folder(tmp_path / "work", files) / "main.py")
    assert list(work.helpers) == helpers


def test_text_files_beside_a_program_or_named_in_it_come_along(tmp_path):
    files = {"a.txt": "a", "maps/b.map": "b", "maps/c.map": "c", "d.png": b"\x89PNG"}
    write_folder(tmp_path, files | {"main.py": r"open('maps\\b.map'), open('d.png')"})
    with hand_in.from_file(HOUSE, tmp_path / "main.py").unpacked() as program:
        paths = Path(program.folder).rglob("*.*")
        texts = {path.name: path.read_text() for path in paths}
    assert texts == {"a.txt": "a", "b.map": "b", "main.py": program.source}


@pytest.mark.parametrize(
    "habit",
    [
        "import os; print('-' * os.get_terminal_size().columns, os.getlogin())",
        "import time\nend = time.time() + 60\nwhile time.time() < end: time.sleep(10)",
        *(
            f"from time import *\nend = {clock}() + {wait}\nwhile {clock}() < end: {step}"
            for clock, wait, step in [
                ("monotonic", 6e4, "sleep(60)"),
                ("perf_counter_ns", 6e13, "sleep(60)"),
                ("time", 600, "pass"),
            ]
        ),
        *(
            f"from datetime import *\nt = {now}\nwhile ({now} - t).seconds < 600: pass"
            for now in ["datetime.now()", "datetime.now(tz=timezone.utc)", "datetime.today()"]
        ),
        "from datetime import date; assert type(date.today()) is date",
        "import os; os.chdir('C:/Users/sam/python')",
        "import os; here = os.getcwd(); os.chdir('..'); assert os.getcwd() == here",
        "import os; print(os.popen('clear').read()); os.system('cls')",
        "import subprocess; subprocess.check_output('clear').decode()",
        "import sys; sys.stdout = sys.__stdout__",
    ],
)
def test_a_harmless_habit_costs_nothing(habit):
    assert check("hangman", f"{habit}\n{model_answer('hangman')}").score == 10


def test_a_program_for_another_exercise_is_told_so():
    result = check("robot", model_answer("house").replace('if __name__ == "__main__"', "if True"))
    assert "for the house exercise" in result.failures[0].message


def test_a_syntax_error_is_told_even_in_what_looks_like_another_exercise():
    failure = check("hangman-game", "def letter_pattern(word, letter)\n    return 1").failures[0]
    assert failure.failure.place.line == 1
