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
    keyboard.press("Escape")
    keyboard.press("Tab")
    learner.expect("#robot-open").to_be_focused()


def test_a_run_is_stepped_both_ways_with_its_line_readings_and_prints(learner):
    run(learner, f"{IMPORT}def level_one():\n    print({MARKUP!r})\n    move_forward(ultrasonic())")
    learner.hears("Not this time.")
    learner.sees("#robot-output", MARKUP)
    learner.page.locator("#step-slider").fill("0")
    learner.expect("#robot-output").to_have_text("")
    for button, line, reading, moves in [
        ("Step forward", "print", "–", "40"),
        ("Step forward", "ultrasonic", "9", "40"),
        ("Step forward", "move_forward", "–", "39"),
        ("Step back", "ultrasonic", "9", "40"),
    ]:
        learner.press(button)
        learner.sees(".step-line", line)
        learner.sees("#robot-ultrasonic", reading)
        learner.sees("#robot-moves", moves)


def test_a_run_is_animated_unless_motion_is_reduced(learner):
    learner.page.emulate_media(reduced_motion="no-preference")
    learner.page.select_option("#step-speed", label="Slow")
    run(learner, WINNER)
    learner.press("Pause")
    learner.expect("#robot-says").not_to_contain_text("Got the flag!")
    learner.page.select_option("#step-speed", label="Fast")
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
        ("input()", "nobody can type"),
    ],
    ids=["misspelt", "endless", "recursion", "memory", "input"],
)
def test_a_mistake_is_explained_and_its_line_marked(learner, body, words):
    run(learner, f"{IMPORT}def any_level():\n    {body}\n")
    learner.hears("Not this time.")
    learner.hears(words)
    learner.sees(".fault-line", body.splitlines()[0])


def test_find_my_bug_loads_the_corridor_that_the_command_line_finds(learner, folder):
    run(learner, TWO_BOULDERS, "All levels")
    learner.hears("You win all 10 levels!")
    learner.press("Find my bug")
    program = learner.download("Download robot.py", folder)
    assert program.read_text("utf-8") == TWO_BOULDERS
    proof = json.loads(outfox("robot", "prove", program, "--json").stdout)
    learner.hears(f"{proof['failed']:,} of 20,481")
    assert proof["smallest"]["map"] == "RBBBF"
    learner.page.locator("#step-slider").fill("0")
    learner.expect("#robot-corridor .track").to_have_accessible_name(
        "The robot is on tile 0. From left to right: wall on tile -1, boulder on tile 1, "
        "boulder on tile 2, boulder on tile 3, flag on tile 4, wall on tile 5."
    )
    learner.page.locator("#step-slider").press("End")
    assert learner.barriers() == []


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
        learner.press("New corridor")
        learner.sees("#robot-title", f"seed {seed}")
        learner.press("Run")
        learner.hears(expected["message"])
        printed = "".join(step.get("output", "") for step in expected["steps"])
        assert learner.page.locator("#robot-output").text_content() == printed


def test_a_level_is_made_by_clicking_and_shared(learner):
    learner.choose("Make")
    learner.press("Tile 1: empty")
    learner.fill(time=2)
    learner.page.keyboard.press("Tab")
    learner.hears("cannot be won")
    learner.fill(time=20)
    learner.page.get_by_label("Hide the map").check()
    learner.hears("can be won!")
    assert learner.barriers() == []
    assert text_in(learner.share()) == "RBOBOOFO time=20 hidden"


def test_a_link_shows_its_level_but_runs_nothing_and_replaces_nothing(learner):
    learner.write_program(WINNER)
    before = learner.storage()
    learner.go(sample("links-1.json")["robot"]["link"] + ".")  # as a chat program leaves it
    learner.sees("#robot-title", "A shared level")
    learner.expect("#robot-moves").to_have_text("9")
    learner.expect("#step-next").to_be_disabled()
    assert learner.storage() == before
    learner.press("Run")
    learner.hears("Got the flag!")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (link_to("robot", "ROOOBOOOOBOF")[:-3], "cut short"),
        (link_to("robot", "RF " + MARKUP), "'<img' is not an option"),
        (link_to("robot", "R" + "O" * 3_000_000), "damaged"),
        ("#robot/2/anything", "A newer outfox"),
    ],
    ids=["cut", "markup", "huge", "newer"],
)
def test_a_bad_link_is_explained(learner, link, words):
    learner.go(link)
    learner.hears(words)
    learner.sees("#robot-title", "Level 1")


def test_a_file_replaces_the_program_only_if_the_learner_agrees(learner):
    learner.write_program("# mine")
    for answer, kept in ("dismiss", "# mine"), ("accept", "# café"):
        with learner.page.expect_event("dialog") as asked:
            learner.open_file("Open a .py file", "old.py", "# café\r\n".encode("utf-16"))
        getattr(asked.value, answer)()
        learner.expect(".cm-content").to_have_text(kept)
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
        ("import json; json.loads = 6", "There is no level_one()"),
    ],
    ids=["stuck", "crash", "changed module"],
)
def test_the_page_outlives_a_program_that_ruins_its_python(learner, source, words):
    run(learner, source)
    learner.hears(words)
    assert json.loads(learner.storage()["outfox.program"])["source"] == source
    run(learner, WINNER)
    learner.hears("Got the flag!")
