import json
import random
import re

import pytest

from outfox import InputError, house
from outfox.exercises import assignment, catalogue
from outfox.web import material
from outfox.web.bridge import exercises, files
from tests.exercises.support import model_answer, mutant
from tests.web.planted_bugs import CHEATS


def play(source, *lines, exercise="house", **more):
    """What the page would show after each line."""
    typed = [(line, 1001.0 + number) for number, line in enumerate(lines)]
    return [
        exercises.run(exercise, source, 1000.0, typed[:count], **more)
        for count in range(len(lines) + 1)
    ]


def test_each_request_gives_only_what_is_new():
    turns = play('name = input("Who? ")\nprint("Hello,", name)\ninput()\nexit("Bye")', "Zoë", "")
    assert [turn["output"] for turn in turns] == ["Who? ", "Hello, Zoë\n", "Bye\n"]
    assert [turn["waiting"] for turn in turns] == [True, True, False]
    assert not any(turn["failure"] for turn in turns)


def test_the_house_game_is_played_to_its_end():
    route = house.solve(house.load("classic")).route
    typed = [(line, 1.0) for line in ["house.txt", *route]]
    assert "Congratulations" in exercises.run("house", model_answer("house"), 0, typed)["output"]


@pytest.mark.parametrize(
    "draw",
    [
        "random.random()",
        "random.seed() or random.random()",
        "random.seed(time.time()) or random.random()",
        "random.Random().random()",
        "secrets.token_hex()",
    ],
)
def test_a_secret_stays_the_same_for_a_game_and_differs_in_the_next(draw):
    source = f"import random, secrets, time\nsecret = {draw}\nwhile True: input(secret)"
    assert len({turn["output"] for turn in play(source, "a", "b")}) == 1
    assert exercises.run("house", source, 5.0) != exercises.run("house", source, 6.0)


def test_a_game_can_time_its_player():
    source = "import time\nstart = time.time()\ninput()\ntime.sleep(30)\nprint(time.time() - start)"
    assert float(play(source, "")[-1]["output"]) == 31


def test_a_program_that_catches_everything_still_waits_for_its_line():
    source = "while True:\n    try: print(int(input('n? ')))\n    except: print('No.')"
    assert [turn["output"] for turn in play(source, "x", "4")] == ["n? ", "No.\nn? ", "4\nn? "]


def test_each_line_brings_a_new_allowance_and_a_flood_is_cut_short():
    source = (
        "for turn in range(3):\n    print('x' * 600_000)\n    input()\nwhile True: print('y' * 999)"
    )
    *calm, flood = play(source, "", "", "")
    assert all(turn["waiting"] for turn in calm)
    assert "printed more than" in flood["failure"]["happened"]
    assert flood["failure"]["place"]["line"] == 4
    assert flood["output"].startswith("(Only the end") and len(flood["output"]) < 25_000


def test_an_error_is_explained_at_its_line_after_what_was_printed():
    [turn] = play("print('\\033[31mred\\033[0m')\npritn(1)")
    assert turn["output"] == "red\n"
    assert turn["failure"]["place"]["line"] == 2
    assert "print" in turn["failure"]["happened"]


def test_a_program_finds_its_own_files_and_cannot_change_them_for_the_next_run():
    own = {"mine.txt": "ours", "tools.py": "TITLE = 'Maze'"}
    source = "import tools\nprint(tools.TITLE, open('mine.txt').read())\nopen('mine.txt', 'w')"
    assert [play(source, own=own)[0]["output"] for _ in range(2)] == ["Maze ours\n"] * 2


@pytest.mark.parametrize(("name", "cause"), [("house.py", "use Open"), ("a;b.txt", "short name")])
def test_a_file_that_a_program_could_not_use_is_refused(folder, name, cause):
    (folder / name).write_text("x")
    with pytest.raises(InputError, match=cause):
        exercises.read_own_file("house", str(folder / name))


@pytest.mark.parametrize("cheat", CHEATS)
def test_our_answer_earns_nothing(cheat):
    result = exercises.check("house", CHEATS[cheat])
    assert result["total"] == "0 of 30 points."
    assert "own answer" in result["checks"][0]["message"]


def test_a_failed_walk_is_drawn_up_to_the_step_that_went_wrong():
    result = exercises.check("house", mutant("house", "return row, col + 1", "return row, col - 1"))
    [check] = [check for check in result["checks"] if check["id"] == result["first"]]
    picture = check["failures"][0]["picture"]
    row, column = picture["trail"][-1]
    assert (picture["direction"], picture["rows"][row][column + 1]) == ("e", " ")


def test_a_slip_does_not_reach_the_judges():
    real = random.choice
    source = f"import random\nrandom.choice = 3\n{model_answer('hangman')}"
    result = exercises.check("hangman", source)
    assert random.choice is real
    assert result["score"] == result["max_score"]


def test_a_job_that_was_killed_keeps_what_it_had_sent():
    news, source = [], model_answer("hangman")
    whole = exercises.check("hangman", source, report=lambda text: news.append(json.loads(text)))
    messages = [each["message"] for each in news if "message" in each]
    lost = [{"job": 0, "messages": messages[: len(messages) // 2 + 1], "death": "stuck"}]
    cut = exercises.check("hangman", source, lost=lost)
    assert 0 < cut["score"] < whole["score"]
    assert any("taking too long" in check["message"] for check in cut["checks"])


def own_assignment(folder, text):
    (folder / "week.toml").write_text(text, encoding="utf-8")
    return assignment.load(folder / "week.toml")


@pytest.mark.parametrize("exercise", catalogue.IDS)
def test_the_page_tells_nobody_to_type_a_command(folder, monkeypatch, exercise):
    monkeypatch.setenv("OUTFOX_COMMAND", "COMMAND")
    own = own_assignment(folder, f'exercise = "{exercise}"')
    shown = material.of_assignment(own)
    text = str(shown["handout"]) + shown["starter"]
    assert "['strong', {}, 'Check']" in text
    assert not re.findall(r"COMMAND|python\S* \w+\.py|terminal|this folder|\.md|\.toml", text)


def test_the_page_marks_the_teachers_own_assignment(folder):
    own = own_assignment(folder, 'exercise = "hangman"\nparts = [1]\nrequires = ["recursion"]')
    result = exercises.check(material.of_assignment(own)["exercise"], model_answer("hangman"))
    assert (result["score"], result["max_score"]) == (own.points() - 1, own.points())
    assert result["first"] == "uses_recursion"


def test_a_mistyped_file_name_gets_the_one_that_is_there():
    assert "'house.txt'?" in play("open(input())", "house")[-1]["failure"]["happened"]


def test_the_file_of_all_work_is_not_opened_as_a_program(tmp_path):
    (tmp_path / "work.json").write_text(json.dumps({"outfox": "saved work"}, indent=1))
    with pytest.raises(InputError, match="My work"):
        files.read_program(str(tmp_path / "work.json"))
