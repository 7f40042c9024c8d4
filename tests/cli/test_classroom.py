import csv
import json
import shutil

import pytest

from outfox.exercises import catalogue
from tests.commands import Terminal, outfox, python
from tests.exercises.support import (
    SAMPLES,
    WORD_FILE,
    model_answer,
    mutant,
    starter,
    write_folder,
    write_zip,
)

ANSWER = model_answer("hangman")
LIAR = mutant("hangman", "return best", "return words")


def grades(folder):
    with (folder / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


@pytest.mark.parametrize("exercise", catalogue.IDS)
def test_new_exercise_runs_and_scores_nothing_until_it_is_written(folder, exercise):
    assert outfox("new", exercise).returncode == 0
    assert (folder / exercise / "handout.md").is_file()
    ran = python(
        f"{exercise}/{exercise.replace('-', '_')}.py",
        stdin={"house": "house/house.txt"}.get(exercise, "e"),
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    checked = outfox("check", exercise, "--json")
    assert (checked.returncode, json.loads(checked.stdout)["score"]) == (1, 0)


def test_new_never_overwrites_a_file(folder):
    write_folder(folder, {"week3/house.txt": "mine"})
    result = outfox("new", "house", "week3")
    assert (result.returncode, "house.txt" in result.stderr) == (2, True)
    assert [(p.name, p.read_text()) for p in (folder / "week3").iterdir()] == [
        ("house.txt", "mine")
    ]


def test_json_is_one_object_whatever_the_program_prints(folder):
    write_folder(folder, {"a.py": f"import os; print('{{'); os.write(1, b'}}')\n{ANSWER}"})
    result = outfox("check", "hangman", "a.py", "--json")
    fields = json.loads(result.stdout)
    assert result.returncode == 0
    assert list(fields) == ["exercise", "score", "max_score", "undecided", "checks"]
    assert list(fields["checks"][0]) == [
        "name",
        "status",
        "score",
        "max_score",
        "message",
        "id",
        "part",
    ]


def test_check_on_a_terminal_shows_the_points_and_what_went_wrong(folder):
    write_folder(folder, {"hangman.py": LIAR})
    with Terminal("check", "hangman", rows=40, columns=120) as terminal:
        screen = terminal.wait_for("4 of 10 points.")
        assert terminal.wait_for_exit() == 1
    assert "failed   0/1  choose_family never lies" in screen
    assert "Happened: it keeps" in screen


@pytest.mark.slow
def test_a_robot_that_hangs_after_it_has_started_is_a_0_with_its_reason(folder):
    hangs = "from outfox.robot import *\ndef any_level():\n    while not light_sensor(): pass\n"
    write_folder(folder / "class", {"a.py": hangs})
    outfox("grade", "robot", "class", "--out", "marks")
    assert "goes on and on" in grades(folder / "marks")["a"]["reason"]


def test_first_failure_is_still_in_sight_on_a_small_screen(folder):
    write_folder(folder, {"house.py": starter("house").replace("    pass", "    return False")})
    with Terminal("check", "house") as terminal:
        assert "check_north(house, 2, 3)" in terminal.wait_for("0 of 30 points.")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("check house", "outfox new house"),
        ("check house essay.docx", "Word document"),
        ("grade house nowhere --out marks", "no such folder or zip"),
        ("grade house . --out .", "folder of their own"),
        ("grade house . --out essay.docx", "a folder is needed"),
        ("grade house . --out marks --column x", "--gradebook"),
        ("gradescope house --out essay.docx", "never overwrites"),
    ],
)
def test_bad_usage_is_explained_and_changes_nothing(folder, arguments, said):
    write_folder(folder, {"essay.docx": WORD_FILE, "a.py": ""})
    result = outfox(*arguments.split())
    assert (result.returncode, said in result.stderr) == (2, True)
    assert sorted(path.name for path in folder.iterdir()) == ["a.py", "essay.docx"]
    assert (folder / "essay.docx").read_bytes() == WORD_FILE


def test_canvas_download_becomes_marks_and_a_gradebook_in_one_command(folder):
    files = {
        "alphazoë_LATE_101_9001_my game-1.py": ANSWER.encode("utf-16"),
        "beta_102_9002_hangman.docx": WORD_FILE,
        "gamma_103_9003_hangman.py": LIAR,
        "loops_105_9005_hangman.py": "while True: pass",
        "crashes_106_9006_hangman.py": "import os; os.abort()",
    }
    write_zip(folder / "class.zip", files)
    shutil.copy(SAMPLES / "canvas.csv", folder)
    command = "grade hangman class.zip --out marks --gradebook canvas.csv --column 5512"
    result = outfox(*command.split())
    rows = grades(folder / "marks")
    assert result.returncode == 0
    assert [row["score"] for row in rows.values()] == ["10", "", "0", "4", "0"]
    assert (rows["alphazoë"]["late"], rows["alphazoë"]["near_copy"]) == ("yes", "yes")
    for student, reason in [("beta", "Word"), ("loops", "line 1"), ("crashes", "crash")]:
        assert reason in rows[student]["reason"]
    assert "by hand: crashes and loops" in result.stdout
    assert "Set A,20.00" in (folder / "marks" / "gradebook.csv").read_text("utf-8")
    assert (folder / "canvas.csv").read_bytes() == (SAMPLES / "canvas.csv").read_bytes()
    protection = result.stderr.partition("Protection: ")[2].partition("\n")[0]
    assert protection and protection in (folder / "marks" / "report.html").read_text("utf-8")


def test_ctrl_c_loses_no_finished_mark_and_the_same_command_goes_on(folder):
    waits = "sum(range(10**14))"  # burns its fuel, which leaves time to press Ctrl-C
    write_folder(folder / "class", {"a.py": ANSWER, "b.py": waits, "c.py": waits})
    command = "grade", "hangman", "class", "--out", "class/marks", "--jobs", "1"
    # In debugging, a thread may report that Ctrl-C has ended its worker.
    with Terminal(*command, env={"OUTFOX_DEBUG": ""}) as terminal:
        terminal.wait_for("1 of 3 marked")
        terminal.press("\x03")
        assert terminal.wait_for_exit() == 130
    write_folder(folder / "class", {"b.py": WORD_FILE, "c.py": ANSWER})
    assert "Kept 1 mark " in outfox(*command).stderr
    assert [row["score"] for row in grades(folder / "class/marks").values()] == ["10", "", "10"]
