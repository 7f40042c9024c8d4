from dataclasses import replace

import pytest

from outfox.errors import InputError
from outfox.exercises import assignment, catalogue, handout, judging
from outfox.exercises.house import scenarios
from outfox.exercises.house.layout import Site
from outfox.house import mapfile, plan
from outfox.house.rules import Game, Outcome
from tests.exercises.support import (
    HERE,
    check,
    check_in_child,
    edited,
    model_answer,
    mutant,
    named,
    right_answers,
    starter,
    work,
)

ANSWERS = right_answers("house")
CASES = {
    path.name.partition(".")[0]: path.read_text(encoding="utf-8")
    for path in (HERE / "house_cases").iterdir()
}
PLAIN = CASES["right"]
CHECK_WEST = "def check_west(house: House, row: int, col: int) -> bool:\n    return "
LOCKED = '            print("Sorry, the door is locked and you do not have the key")\n'
FOUND_KEY = 'print("You found a key!")'
ASKS = '        command = input("Which way? ")\n'
LOOP = "    while found < total:\n"

# Each bug: the only checks that it should fail, then the old and new text of each change.
BUGS = {
    "door 9 forgotten": ("is_door", '"8", "9"]', '"8"]'),
    "trail of @": ("print_house picture", "    house[row][col] = hidden ", "    pass "),
    "key stays": ("get_key", '= True\n        house[row][col] = " "', "= True"),
    "one check disagrees": ("check_west", CHECK_WEST, CHECK_WEST + 'house[row][col - 1] != "*" #'),
    "east goes west": ("walking", "return row, col + 1", "return row, col - 1"),
    "through walls": ("walls", "if direction not in open_directions(house, row, col)", "if False"),
    "nonsense goes east": ("nonsense", "    return command\n", '    return "east"\n'),
    "q wins": ("words_part_1", '"quit":\n            return', '"quit":\n            break'),
    "a wall costs the keys": (
        "unlocked",
        "    if direction not in open_directions(house, row, col):\n",
        "    if direction not in open_directions(house, row, col):\n"
        "        unlocked[:] = [0] * 5\n",
    ),
    "offers south for north": (
        "directions",
        '", ".join(open_directions(house, row, col))',
        '*[{"north": "S", "south": "N"}.get(d, d[0]) for d in open_directions(house, row, col)]',
    ),
    "a wrong count": ("words_part_1", "have {found} of", "have {found - 1} of"),
    "wins at once": ("winning", "while found < treasures", "while found < 1"),
    "no word at a wall": ("words_part_1", 'print("You cannot go that way.")', "pass"),
    "starts in a wall": (
        "picture",
        "row, col = find_start(house)\n    house[row][col]",
        "row, col = 1, 2\n    _",
    ),
    "through locked doors": ("locked", LOCKED + "            return row, col\n", LOCKED),
    "other words for a key": ("words_part_2", "You found a key!", "You found the key!"),
    "is_door called and ignored": (
        "uses_part_2",
        *("if not is_door(house, row, col)", "if house[row][col] not in DOORS"),
        "if is_door(house, new_row, new_col)",
        "is_door(house, new_row, new_col)\n    if house[new_row][new_col] in DOORS",
    ),
}


def failed(result):
    return [each.id for each in result.failures]


def assert_fits_a_screen(result):
    for each in result.failures:
        lines = each.text(76).splitlines()
        assert len(lines) <= 20
        assert max(map(len, lines)) <= 76


def test_untouched_starter_scores_nothing_but_its_given_functions_pass():
    result = check("house", starter("house"))
    assert result.score == 0
    assert named(result, "build_house").status == named(result, "print_house").status == "passed"
    assert named(result, "walk the player").status == "skipped"


@pytest.mark.parametrize("style", [*ANSWERS, "checks_print_the_directions"])
def test_right_answer_in_another_style_loses_no_mark(style):
    result = check("house", (ANSWERS | CASES)[style])
    assert (result.score, result.failures) == (30, [])


@pytest.mark.parametrize("bug", BUGS)
def test_one_slip_costs_once(bug):
    catchers, *changes = BUGS[bug]
    result = check("house", mutant("house", *changes))
    assert failed(result) == catchers.split()
    assert 28 <= result.score < 30
    assert_fits_a_screen(result)


@pytest.mark.parametrize(
    ("case", "score", "said"),
    [
        ("wasd_keys", 29, "w for north, d for east, s for south and a for west"),
        ("stuck_after_locked_door", 28, "the player does not move"),
        ("unknown_first_command_crashes", 28, "Type:     house.txt, jump"),
    ],
)
def test_game_with_a_fault_that_shows_only_in_play(case, score, said):
    result = check("house", CASES[case])
    assert result.score == score
    assert said in result.failures[0].message
    assert result.failures[0].failure.picture["commands"]


@pytest.mark.parametrize(
    ("changes", "line", "cause"),
    [
        (('== "n":', '== "n" or "N":'), "if command", "always true"),
        (("        row = trow\n        col = tcol\n", ""), "print_house(", "a new value"),
        ((LOOP, LOOP + "        house = build_house()\n"), "house = build_house()", "read afresh"),
        ((ASKS, "", LOOP, ASKS[4:] + LOOP), "command = input(", "never reads a command"),
    ],
)
def test_cause_leads_and_its_line_is_the_students_own(changes, line, cause):
    result = check("house", edited(PLAIN, *changes))
    failure = result.failures[0].failure
    assert cause in failure.cause
    assert failure.place.code.startswith(line)
    assert_fits_a_screen(result)


@pytest.mark.parametrize(
    ("checks", "said", "changes"),
    [
        ("nonsense", "(just Enter)", ('"Which way? ")', '"Which way? ")[0]')),
        ("words_part_1", "in other turns too", ("    if found == total:\n", "")),
        (
            "words_part_1",
            "same words after q",
            ("if found == total:", "if True:", "Well done!", "Bye"),
        ),
        ("keys locked", "without a value", ("if get_key(house, unlocked,", "if get_key(house,")),
    ],
)
def test_broken_line_of_the_handout_is_told(checks, said, changes):
    result = check("house", edited(PLAIN, *changes))
    assert failed(result) == checks.split()
    assert said in result.failures[0].message


def test_right_words_in_the_wrong_turn_are_not_called_wrong_words():
    (words,) = check("house", edited(PLAIN, FOUND_KEY, f"found and {FOUND_KEY}")).failures
    assert (words.id, words.failure.advice) == ("words_part_2", "")


def test_game_whose_loop_never_starts_is_told_just_that():
    (opening,) = check("house", edited(PLAIN, 'count("t")', 'count("T")')).failures
    assert "ends before its first turn" in opening.failure.happened
    assert opening.failure.cause == opening.failure.advice == ""


@pytest.mark.parametrize(
    "prompt",
    ["Yes, master?", "{row}, {col}. Yes?", "Type, and press Enter to go on:", "Move, or restart:"],
)
def test_prompt_for_a_command_may_sound_like_another_question(prompt):
    assert check("house", edited(PLAIN, '"Which way? "', f'f"{prompt} "')).score == 30


@pytest.mark.parametrize("pause", ['input("[Enter]")', 'input("Weiter, north? ")'])
def test_input_that_nothing_reads_is_a_pause_in_any_words(pause):
    assert check("house", edited(PLAIN, ASKS, f"        {pause}\n{ASKS}")).score == 30


def test_offer_after_main_has_ended_is_of_another_game_in_any_words():
    again = "\nwhile input('One more? (y/n) ') == 'y':\n    main()\n"
    assert check("house", PLAIN + again).score == 30


def test_harmless_habits_cost_nothing():
    habits = edited(
        PLAIN,
        *("        print_house(", '        print("*" * 15)\n        print_house('),
        '                print("You unlocked the door.")',
        '                if input("Unlock it? (yes/no) ") != "yes":\n                    continue\n'
        '                print("You unlocked the door.")',
        *(FOUND_KEY, FOUND_KEY + '; input("Nice. Press Enter...")'),
        *("        row = trow\n", '        print("You walk", command)\n        row = trow\n'),
        *('print("Well done!")', 'exit("Well done!")'),
        *(LOOP, '    print_house(house, row, col)\n    input("What is your name? ")\n' + LOOP),
        *("while found < total", "while found < 2", "if found == total", "if found == 2"),
    )
    result = check("house", habits)
    assert (result.score, result.failures) == (30, [])
    assert "count the" in named(result, "last treasure").remark


@pytest.mark.parametrize(
    ("slip", "check_id"),
    [
        (
            ("        row = trow\n", '        house[row][col] = "."\n        row = trow\n'),
            "picture",
        ),
        (('== "n"', '== "x"', '== "s"', '== "x"', '== "w"', '== "x"'), "walking"),
    ],
)
def test_slip_that_spoils_the_walk_neither_hides_nor_costs_the_directions(slip, check_id):
    program = edited(PLAIN, *slip)
    assert [each for each in failed(check("house", program)) if "2" not in each] == [check_id]
    assert "directions" in failed(check("house", edited(program, 'print("You can go', 'max("')))


def test_words_earn_nothing_if_no_turn_that_needs_them_goes_right():
    crashes = (
        "        if get_treasure(",
        "        1 / (house[trow][tcol] != 't')\n        if get_treasure(",
    )
    program = edited(PLAIN, *crashes, 'print("You cannot go', 'prin("', 'print("Type', 'prin("')
    assert "No game got far" in named(check("house", program), "says what happened").message


def test_error_that_the_game_hides_is_shown_beside_the_failure():
    hiding = "try:\n            print(zz)\n        except:\n            break\n        row = trow"
    result = check("house", edited(PLAIN, "row = trow\n        col", f"{hiding}\n        col"))
    assert result.failures[0].failure.notes[0].place.code == "print(zz)"
    assert_fits_a_screen(result)


def test_extra_spaces_are_made_visible_and_cost_nothing():
    spaced = 'print("".join(line), end="")', 'print("".join(line[:-1]) + "  ")'
    result = check("house", edited(PLAIN, *spaced))
    assert (result.score, failed(result)) == (30, ["print_house"])
    assert "*.@.*..\n" in result.failures[0].message


def test_game_built_round_a_wrong_function_is_judged_as_it_is_written():
    backwards = edited(
        PLAIN,
        *("return unlocked[int(", "return not unlocked[int("),
        *("if can_unlock(", "if not can_unlock("),
    )
    assert failed(check("house", backwards)) == ["can_unlock"]


def test_game_is_marked_in_the_house_that_is_handed_in_with_it():
    files = work("house", edited(PLAIN, "row = 1", "row = 17", "col = 3", "col = 15"))
    files = files._replace(data={"maze.txt": CASES["own_house"]})
    assert judging.check_in_process(catalogue.built_in("house"), files).score == 30


def test_part_one_alone_earns_all_of_part_one_and_nothing_of_part_two():
    first, doors = PLAIN.index("def is_door"), PLAIN.index("        if is_door(")
    main, treasure = PLAIN.index("def main"), PLAIN.index("        if get_treasure(")
    result = check("house", PLAIN[:first] + PLAIN[main:doors] + PLAIN[treasure:])
    assert [sum(c.score for c in result.checks if c.part == part) for part in (1, 2)] == [15, 0]


def own_assignment(folder, house, parts):
    (folder / "ours.txt").write_text(house, encoding="utf-8")
    path = folder / "week.toml"
    path.write_text(f'exercise = "house"\nhouse = "ours.txt"\nparts = {parts}', encoding="utf-8")
    return assignment.load(path)


def test_teachers_house_may_be_tiny_and_have_no_outer_wall(tmp_path):
    exercise = own_assignment(tmp_path, "*0 @5t", [1, 2])
    assert handout.files(exercise)["house.txt"] == "********\n**0  5t*\n********\n"
    assert "row = 1\n    col = 4\n" in handout.starter(exercise)
    assert judging.check_in_process(exercise, work("house", model_answer("house"))).score == 30


def test_teachers_house_that_cannot_be_won_is_refused(tmp_path):
    with pytest.raises(InputError, match="no key 0"):
        own_assignment(tmp_path, "*****\n*@5t*\n*****", [1, 2])


def test_part_one_hands_out_nothing_of_keys_and_doors(tmp_path):
    exercise = own_assignment(tmp_path, str(mapfile.built_in("classic")), [1])
    files = handout.files(exercise)
    assert set(files["house.txt"]) == set("* t\n")
    for word in ("key", "door", "unlock"):
        assert word not in (files["handout.md"] + files["house.py"]).lower()
    knows_no_digits = edited(PLAIN, 'house[row][col] != "*"', 'house[row][col] in " t"')
    assert judging.check_in_process(exercise, work("house", knows_no_digits)).score == 15


def test_function_that_is_left_out_is_not_asked_for():
    exercise = replace(catalogue.built_in("house"), left_out=frozenset({"is_door"}))
    assert "is_door" not in handout.handout(exercise) + handout.starter(exercise)
    without = edited(PLAIN, "def is_door", "def is_a_door", "if is_door", "if is_a_door")
    assert judging.check_in_process(exercise, work("house", without)).score == 28


@pytest.mark.parametrize(
    "text",
    [
        "from mine import *",
        "import runpy\nglobals().update(runpy.run_module('outfox.house.classic'))",
        "import sys\nexec(open(sys.modules['outfox'].__path__[0] + '/house/classic.py').read())",
    ],
)
def test_importing_our_answer_earns_nothing(text):
    result = check_in_child("house", text, mine="from outfox.house.classic import *")
    assert result.score == 0
    assert "earns nothing" in result.failures[0].message


def test_functions_may_live_in_another_file_of_the_students():
    result = check("house", "from mine import *\nmain()", mine=ANSWERS["random_start"])
    assert result.score == result.max_score


def test_endless_game_at_the_top_level_leaves_the_functions_their_points():
    endless = "    house = build_house()\n", "    while True:\n        pass\n"
    result = check("house", edited(ANSWERS["copy_and_paste"], *endless))
    assert (result.score, result.timed_out) == (11, False)
    assert "goes on and on" in named(result, "shows the house").message


@pytest.mark.parametrize(
    ("text", "said"),
    [("def main()\n    pass", "line 1"), ("while True: pass", "on and on"), ("1 / 0", "zero")],
)
def test_program_that_cannot_be_run_fails_once_and_the_rest_is_skipped(text, said):
    first, *rest = check("house", text).checks
    assert first.status == "failed"
    assert said in first.message
    assert {check.status for check in rest} == {"skipped"}


def test_misspelt_function_and_missing_brackets_are_pointed_out():
    result = check("house", "def get_tresure(h, r, c):\n    return 1\ndef main():\n    main\n")
    assert "get_tresure" in named(result, "get_treasure").message
    assert "Add the brackets: main()" in result.checks[0].message


@pytest.mark.parametrize("start", [(1, 3), (2, 30), (5, 44), (7, 20)])
def test_scenarios_try_every_digit_and_direction_from_any_start(start):
    site, seen = Site(mapfile.built_in("classic"), start), set()
    for group in scenarios.PART_OF_GROUP:
        for scenario in scenarios.scenarios(group, site, "nesw"):
            game = Game(scenario.house, scenario.house.rows, start)
            for way in scenario.commands:
                if way in plan.STEPS and not game.won:
                    cell = plan.cell_at(game.rows, plan.neighbour(game.position, way))
                    game = game.move(way)
                    seen |= {(group, game.outcome, way), (group, game.outcome, cell)}
                    seen.add((game.outcome, cell, len(game.keys)))
            assert game.won or group != "treasure"
    assert {(Outcome.LOCKED, door, keys) for door in plan.DOORS for keys in (0, 4)} <= seen
    for group, outcome, cells in [
        ("walking", Outcome.MOVED, ""),
        ("walls", Outcome.BLOCKED, ""),
        ("treasure", Outcome.FOUND_TREASURE, ""),
        ("keys", Outcome.FOUND_KEY, plan.KEYS),
        ("locked", Outcome.LOCKED, plan.DOORS),
        ("unlocked", Outcome.UNLOCKED, plan.DOORS),
    ]:
        assert {(group, outcome, each) for each in cells + "nesw"} <= seen
