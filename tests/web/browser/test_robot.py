import json

import pytest

from tests.commands import outfox
from tests.robot import programs
from tests.robot.programs import IMPORT
from tests.web.browser.visitor import MARKUP, link_to, sample, text_in

WINNER = IMPORT + programs.function(programs.WINNER)
TWO_BOULDERS = IMPORT + programs.function(programs.TWO_BOULDERS)
# Python's own loop, in which no turn is counted and no interrupt is heard.
UNCOUNTABLE = f"{IMPORT}def any_level():\n    try: sum(range(10**14))\n    except: pass\n"


@pytest.fixture(scope="module")
def robot_room(visit):
    with visit() as visitor:
        visitor.go("#robot")
        visitor.hears("Drive the robot")
        yield visitor


@pytest.fixture
def learner(robot_room):
    robot_room.choose("Level 2")
    robot_room.choose("Level 1")
    robot_room.hears("Drive the robot")
    return robot_room


def run(learner, source, button="Run"):
    learner.write_program(source)
    learner.press(button)


def test_a_level_is_won_by_keyboard_alone_with_completion(learner):
    keyboard = learner.page.keyboard
    learner.write_program(f"{IMPORT}def level_one():\n    move_forward(9)\n    ")
    learner.type("gra")
    learner.sees(".cm-tooltip-autocomplete [aria-selected=true]", "grab_flag()")
    learner.page.wait_for_timeout(200)  # the editor ignores keys just as its list opens
    keyboard.press("Tab")
    keyboard.press("ControlOrMeta+Enter")
    learner.hears("Got the flag!")
    learner.expect("label:has([name=level][value='1']) .badge").to_be_visible()
    assert 1 in json.loads(learner.storage()["outfox.robot"])["won"]


def test_a_run_is_stepped_both_ways_with_its_line_readings_and_prints(learner):
    run(learner, f"{IMPORT}def level_one():\n    print({MARKUP!r})\n    move_forward(ultrasonic())")
    learner.hears("Not this time.")
    learner.sees("#robot-output", MARKUP)
    learner.page.locator("#robot-slider").fill("0")
    learner.expect("#robot-output").to_have_text("")
    for button, line, reading, moves in [
        ("Step forward", "import", "–", "40"),
        ("Forward a turn", "print", "–", "40"),
        ("Step forward", "ultrasonic", "9", "40"),
        ("Step forward", "move_forward", "–", "39"),
        ("Step back", "ultrasonic", "9", "40"),
        ("Back a turn", "print", "–", "40"),
    ]:
        learner.press(button)
        learner.sees(".step-line", line)
        learner.sees("#robot-ultrasonic", reading)
        learner.sees("#robot-moves", moves)


def test_a_run_is_animated_unless_motion_is_reduced(learner):
    learner.page.emulate_media(reduced_motion="no-preference")
    learner.page.select_option("#robot-speed", label="Slow")
    run(learner, WINNER)
    learner.press("Pause")
    learner.expect("#robot-says").not_to_contain_text("Got the flag!")
    learner.page.select_option("#robot-speed", label="Fast")
    learner.press("Play")
    learner.page.emulate_media(reduced_motion="reduce")
    learner.hears("Got the flag!")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("move_foward()", "move_forward"),
        ("while True:\n        try: ultrasonic()\n        except: pass", "goes on and on"),
        ("any_level()", "itself"),
        ("tiles = [0] * 200_000_000", "memory"),
        ("s = 'a'\n    while True: s = s + s", "memory"),
        ("input()", "nobody can type"),
    ],
    ids=["misspelt", "endless", "recursion", "memory", "doubling", "input"],
)
def test_a_mistake_is_explained_and_its_line_marked(learner, body, words):
    run(learner, f"{IMPORT}def any_level():\n    {body}\n")
    learner.hears("Not this time.")
    learner.hears(words)
    marked = learner.page.locator(".fault-line").inner_text().strip()
    assert marked in (body.splitlines()[0], "while True: s = s + s")


def test_find_my_bug_loads_the_corridor_that_the_command_line_finds(learner, folder):
    run(learner, TWO_BOULDERS, "All levels")
    learner.hears("You win all 10 levels!")
    learner.press("Find my bug")
    program = learner.download("Download robot.py", folder)
    assert program.read_text("utf-8") == TWO_BOULDERS
    proof = json.loads(outfox("robot", "prove", program, "--json").stdout)
    learner.hears(f"{proof['failed']:,} of 20,481")
    assert proof["smallest"]["map"] == "RBBBF"
    learner.page.locator("#robot-slider").fill("0")
    learner.expect("#robot-world .track").to_have_accessible_name(
        "The robot is on tile 0. From left to right: wall on tile -1, boulder on tile 1, "
        "boulder on tile 2, boulder on tile 3, flag on tile 4, wall on tile 5."
    )
    learner.press("Check")
    learner.sees("#robot-result .total", outfox("check", "robot", program).stdout.splitlines()[-1])
    learner.sees("#robot-result .total", "10 of 15 points.")
    assert learner.barriers() == []
    learner.press("Watch it")
    learner.hears("destroyed 2 boulders")


def test_a_seed_gives_the_same_corridor_as_on_the_command_line(learner, folder):
    # The program prints all that it meets, and the ending says how far the flag was.
    source = WINNER.replace("        move_forward()", "        move_forward(); print(ultrasonic())")
    (folder / "robot.py").write_text(source)
    learner.choose("Random")
    learner.write_program(source)
    for seed in 1, 2, 10**30:
        arguments = "robot", "run", "robot.py", "--level", 0, "--seed", seed, "--record", seed
        outfox(*arguments)
        [expected] = json.loads((folder / str(seed)).read_text("utf-8"))["runs"]
        learner.fill(seed=seed)
        learner.press("Run")
        learner.sees("#robot-title", f"seed {seed}")
        learner.hears(expected["message"])
        printed = "".join(step.get("output", "") for step in expected["steps"])
        assert learner.page.locator("#robot-output").text_content() == printed


def test_a_maze_is_made_by_mouse_and_keyboard_and_shared_only_if_it_can_be_won(learner):
    learner.choose("Make")
    learner.fill(columns=2)
    learner.fill(columns=8, rows=2)  # the flag comes back
    learner.choose("Wall")
    learner.fill(time="")
    learner.type("2")
    learner.press("Row 1, column 2: empty")  # the first click after typing
    for key in "ArrowDown", "w":
        learner.page.keyboard.press(key)
    learner.press("Share")
    learner.hears("I cannot share it yet.")
    learner.hears("walls cut the robot off")
    learner.press("Undo drawing")
    learner.hears("cannot be won in 2 moves")
    learner.fill(time=20)
    learner.page.get_by_label("Hide the map").check()
    learner.hears("can be won!")
    learner.page.set_viewport_size({"width": 320, "height": 640})
    assert learner.barriers() == []
    learner.page.set_viewport_size({"width": 1280, "height": 720})
    link = learner.share()
    assert text_in(link) == "RWOBOOFO/OOOOOOOO time=20 hidden"
    learner.page.goto(link)
    learner.expect("#robot-world .maze").to_have_accessible_name(
        "The robot is in row 2, column 2, facing right. "
        "Row 1: 3 unknown. Row 2: unknown, empty, unknown. Row 3: 3 unknown."
    )
    learner.sees("#robot-moves-label", "Moves used")


def test_a_proof_takes_the_place_of_the_run_that_was_lost(learner):
    run(learner, TWO_BOULDERS, "Find my bug")
    learner.hears("Found one!")
    run(learner, WINNER, "Find my bug")
    learner.hears("Proved!")
    learner.sees("#robot-title", "Level 1")
    learner.expect("#robot-back").to_be_disabled()
    learner.page.select_option("#robot-size", "3x3")
    learner.press("Find my bug")
    learner.hears("of 683 mazes")
    learner.expect("#robot-world .maze").to_be_visible()
    learner.page.select_option("#robot-size", "")


def test_a_level_with_no_function_is_offered_one(learner):
    learner.press("Start again")
    learner.choose("Level 2")
    learner.press("Run")
    learner.press("Add it for me")
    learner.sees(".cm-content", "def level_two():")


def test_an_endless_loop_that_prints_is_explained_at_once(learner):
    learner.page.emulate_media(reduced_motion="no-preference")
    run(learner, programs.source("while True: print('again')"))
    learner.expect("#robot-next").to_be_enabled()
    assert "Not this time." in learner.page.locator("#robot-says").inner_text()
    learner.page.emulate_media(reduced_motion="reduce")


def test_a_link_is_the_level_that_is_run_while_python_loads(visit):
    with visit() as visitor:
        held = []
        visitor.page.context.route("**/js/worker.js", lambda route: held.append(route))
        visitor.go(sample("links-1.json")["robot"]["link"])
        visitor.sees("#robot-title", "A shared level")
        run(visitor, WINNER)
        visitor.hears("Python is still waking up")
        visitor.waits_until(lambda: held)
        held[0].continue_()
        visitor.hears("Got the flag!")
        visitor.sees("#robot-title", "A shared level")


def test_a_link_shows_its_level_but_runs_nothing_and_replaces_nothing(learner):
    learner.write_program(WINNER)
    before = learner.storage()
    learner.go(sample("links-1.json")["robot"]["link"] + ".")  # as a chat program leaves it
    learner.sees("#robot-title", "A shared level")
    learner.expect("#robot-moves").to_have_text("9")
    learner.expect("#robot-next").to_be_disabled()
    assert learner.storage() == before
    learner.press("Run")
    learner.hears("Got the flag!")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (link_to("robot", "ROOOBOOOOBOF")[:-3], "cut short"),
        (link_to("robot", "RF " + MARKUP), "'<img' is not an option"),
        (link_to("robot", "R" + "O" * 3_000_000), "The limit is 2 MB"),
        ("#robot/2/anything", "A newer outfox"),
    ],
    ids=["cut", "markup", "huge", "newer"],
)
def test_a_bad_link_is_explained(learner, link, words):
    learner.go(link)
    learner.hears(words)
    learner.sees("#robot-title", "Level 1")


def test_a_file_that_opens_ends_the_complaint_about_one_that_did_not(learner):
    learner.open_file("Open a .py file", "robot.docx", b"PK\x03\x04\0\0")
    learner.hears("I cannot open that.")
    learner.open_file("Open a .py file", "old.py", "# café\r\n".encode("utf-16"))
    learner.hears("I have opened old.py.")
    assert json.loads(learner.storage()["outfox.program"])["source"] == "# café\n"


def test_stop_ends_the_worker_and_a_warm_spare_takes_over(learner):
    page = learner.page
    learner.waits_until(lambda: len(page.workers) == 2)
    busy, spare = page.workers
    run(learner, UNCOUNTABLE)
    learner.expect("#robot-stop").to_be_enabled()
    page.wait_for_timeout(500)
    learner.press("Stop")
    learner.hears("Stopped.")
    learner.waits_until(lambda: busy not in page.workers and len(page.workers) == 2)
    learner.sees(".cm-content", "10**14")
    run(learner, WINNER)
    learner.hears("Got the flag!")
    assert page.workers[0] is spare


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (UNCOUNTABLE, "taking too long"),
        ("import os; os.abort()", "shut down or crash"),
        ("import json; json.loads = 6", "def level_one():"),
    ],
    ids=["stuck", "crash", "changed module"],
)
def test_the_page_outlives_a_program_that_ruins_its_python(learner, source, words):
    run(learner, source)
    learner.hears(words)
    assert json.loads(learner.storage()["outfox.program"])["source"] == source
    run(learner, WINNER)
    learner.hears("Got the flag!")
