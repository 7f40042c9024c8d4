import json
import random
from collections import Counter

import pytest

from outfox.robot import Ending, Level, rules
from outfox.robot.proof import prover
from outfox.robot.proof.challenge import Challenge
from outfox.robot.proof.tally import Tally
from outfox.robot.proof.worlds import Corridors, Mazes, mazes_of
from outfox.runner.connection import InProcess
from outfox.runner.messages import encoded, is_kind
from outfox.runner.program import Program
from outfox.runner.robot.referee import Referee
from outfox.runner.robot.reports import ClaimBatch, SearchEnded
from outfox.runner.robot.simulator import Simulator
from tests.robot.every_world import all_mazes, outcomes
from tests.robot.programs import IMPORT, NO_BOULDERS, TWO_BOULDERS, WINNER, function, program
from tests.robot.reference import all_corridors

EXPLORER = """\
seen = {0}
def explore(place, way):
    if light_sensor():
        grab_flag()
    for _ in range(4):
        if ultrasonic() and place + way not in seen:
            seen.add(place + way)
            move_forward()
            explore(place + way, way)
            move_backwards()
        turn_right()
        way *= 1j
explore(0, 1)
"""
WALL_FOLLOWER = """\
while not light_sensor():
    turn_left()
    while ultrasonic() == 0:
        turn_right()
    move_forward()
grab_flag()
"""
MAZE_BODIES = {
    "explorer": EXPLORER,
    "wall follower": WALL_FOLLOWER,
    "never turns": WINNER,
    "dashes": "for _ in range(3):\n    move_forward(ultrasonic())\n    if light_sensor():\n"
    "        grab_flag()\n    turn_right()\nmove_backwards(2)",
    "spins at a wall": "move_forward(ultrasonic())\nwhile not light_sensor():\n    turn_left()\n"
    "grab_flag()",
    "looks round and round": "for _ in range(131):\n    turn_left()\n    far = ultrasonic()\n"
    "move_forward(far)\ngrab_flag()",
}
BODIES = {
    "winner": WINNER,
    "two boulders": TWO_BOULDERS,
    "no boulders": NO_BOULDERS,
    "wasteful": "while not light_sensor():\n    destroy_boulder()\n    move_forward()\ngrab_flag()",
    "dashes": "move_forward(ultrasonic())\nif not light_sensor():\n    destroy_boulder()\n"
    "    move_forward(2)\ngrab_flag()",
    "divides": "move_forward(2 // ultrasonic())\nif light_sensor():\n    grab_flag()\n"
    "move_backwards(2)",
    "waits at a boulder": "while not light_sensor():\n    if ultrasonic() > 0:\n"
    "        move_forward()\ngrab_flag()",
}


def prove_here(learner, tiles):
    with Simulator(learner) as simulator:
        return simulator.prove(tiles)


PROVERS = {
    "as in the page": prove_here,
    "replayed": lambda learner, tiles: Referee(learner, InProcess).prove(tiles),
    "trusting": lambda learner, tiles: Referee(learner, InProcess, trusting=True).prove(tiles),
}


def assert_equals_trying_each(proof, body, worlds):
    results = outcomes(function(body), worlds)
    lost = [(maze, ending) for maze, ending, _ in results if ending != "won"]
    wins = [moves for _, ending, moves in results if ending == "won"]
    assert (proof.fields["corridors"], proof.fields["checked"]) == (len(results), len(results))
    assert [*proof.fields["endings"].items()] == [*Counter(ending for _, ending in lost).items()]
    assert proof.proved == (not lost)
    assert proof.tally.worst_moves == max(wins, default=0)
    smallest = proof.smallest and (proof.smallest.level.map, proof.smallest.ending)
    assert smallest == (lost[0] if lost else None)


@pytest.fixture
def quick_to_stop(monkeypatch):
    monkeypatch.setattr("outfox.runner.guard.guard.Guard.__init__.__defaults__", (300,))


def test_corridors_come_smallest_first():
    assert Corridors(9).maps == all_corridors(9)
    assert len(Corridors(12)) == 20_481


@pytest.mark.parametrize(("columns", "rows"), [(3, 3), (4, 2), (1, 4), (5, 1)])
def test_the_mazes_of_a_size_come_smallest_first(columns, rows):
    assert Mazes(columns, rows).maps == all_mazes(columns, rows)
    assert len(Mazes(3, 3)) == 683


@pytest.mark.usefixtures("quick_to_stop")
@pytest.mark.parametrize("prove", PROVERS.values(), ids=PROVERS)
@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_a_proof_on_corridors_equals_trying_each(prove, body):
    worlds = [(corridor, None) for corridor in all_corridors(6)]
    assert_equals_trying_each(prove(program(body), 6), body, worlds)


@pytest.mark.usefixtures("quick_to_stop")
@pytest.mark.parametrize("body", MAZE_BODIES.values(), ids=MAZE_BODIES)
def test_a_proof_on_mazes_equals_trying_each(body):
    mazes = Mazes(3, 3) if body in (EXPLORER, WALL_FOLLOWER) else Mazes(4, 2)
    proof = Referee(program(body), InProcess).prove(Challenge(mazes))
    assert_equals_trying_each(proof, body, [(maze, None) for maze in mazes.maps])


def any_world(chance):
    columns, rows = chance.randint(2, 4), chance.randint(1, 3)
    tiles = chance.choices("OOOBW", k=columns * rows)
    tiles[start := chance.choice([0, 0, 1])] = "R"
    tiles[chance.randrange(start + 1, len(tiles)) if start + 1 < len(tiles) else 0] = "F"
    maze = "/".join("".join(tiles[row * columns :][:columns]) for row in range(rows))
    fewest = rules.fewest_moves(maze)
    return fewest and Level(maze, fewest + chance.randrange(6))


def any_body(chance):
    is_nearsighted = chance.random() < 0.5
    steps = ["", "", "0", "2", "3", "1" if is_nearsighted else "ultrasonic()"]
    commands = ["turn_left()", "turn_right()", "destroy_boulder()", "destroy_boulder()"]
    commands += [f"move_forward({n})" for n in steps] + [f"move_backwards({chance.choice(steps)})"]
    tests = ["ultrasonic()", "ultrasonic() == 0", "boulder_ahead()", "True"]
    tests.append("ultrasonic() >= 1" if is_nearsighted else "ultrasonic() > 1")
    lines = [f"    if {chance.choice(tests)}: {chance.choice(commands)}" for _ in range(5)]
    lines.insert(chance.randrange(6), "    if light_sensor(): break")
    return "\n".join([f"for _ in range({chance.randint(1, 6)}):", *lines, "grab_flag()"])


@pytest.mark.parametrize("seed", range(25))
def test_a_proof_on_worlds_of_any_shape_and_time_equals_trying_each(seed):
    chance = random.Random(seed)
    levels, body = [*filter(None, (any_world(chance) for _ in range(150)))], any_body(chance)
    proof = Referee(program(body), InProcess).prove(Challenge(levels))
    assert_equals_trying_each(proof, body, [(level.map, level.time) for level in levels])


@pytest.mark.parametrize(
    ("top", "far"),
    [
        ("", "ultrasonic() > 1"),
        ("", "0 < ultrasonic() - 1"),
        ("", "(n := ultrasonic()) > 0 and n > 1"),
        ("ping = ultrasonic\n", "ping() > 1"),
        ("from outfox.robot import ultrasonic as ping\n", "ping() > 1"),
        ("from outfox import robot\n", "robot.ultrasonic() > 1"),
        ("", "globals()['ultra' + 'sonic']() > 1"),
        ("", "eval('ultrasonic() > 1')"),
    ],
)
def test_a_robot_that_uses_a_distance_is_tried_at_every_distance(top, far):
    proof = prove_here(program(f"if {far}:\n    return\n{WINNER}", top), 4)
    assert proof.tally.failed == sum(len(c) > 2 and "B" not in c[:3] for c in all_corridors(4))


def test_a_size_with_too_many_mazes_is_searched_and_a_pass_is_no_proof(monkeypatch):
    monkeypatch.setattr("outfox.robot.proof.worlds._MOST_SAMPLES", 30)
    proof = prove_here(program(EXPLORER), Challenge(mazes_of(5, 4)))
    assert (proof.tally.checked, proof.tally.failed, proof.proved) == (30, 0, False)
    assert "no proof" in " ".join(proof.summary)


def test_the_first_maze_that_a_search_loses_is_shrunk(monkeypatch):
    monkeypatch.setattr("outfox.robot.proof.worlds._MOST_SAMPLES", 60)
    proof = Referee(program(WALL_FOLLOWER), InProcess).prove(Challenge(mazes_of(7, 6)))
    maze = proof.smallest.level.map
    assert outcomes(function(WALL_FOLLOWER), [(maze, None)])[0][1] != "won"
    assert maze.count("O") <= 12 < proof.worlds.maps[proof.tally.smallest].count("O")


def test_each_world_gets_a_fresh_copy_of_its_own_arguments():
    text = IMPORT + "def walk(note):\n    move_forward(note.pop())\n    grab_flag()\n"
    notes = {"ROF": [[2]], "ROFO": [[2]], "ROFOO": [[1]]}
    challenge = Challenge([*map(Level, notes)], ["walk"], arguments=notes)
    for proof in (
        prove_here(Program("robot.py", text), challenge),
        *Referee(Program("robot.py", text), InProcess).prove_all([challenge]),
    ):
        assert (proof.tally.failed, proof.smallest.level.map) == (1, "ROFOO")


@pytest.mark.parametrize(
    ("rule", "advice", "line"),
    [({"objection": "Too long."}, "Too long.", 7), ({"forbidden": {"ultrasonic"}}, "off", 4)],
)
def test_a_challenge_can_refuse_a_robot_that_would_win(rule, advice, line):
    proof = Referee(program(WINNER), InProcess).prove(Challenge(Corridors(3), **rule))
    assert (proof.tally.failed, proof.smallest.line) == (5, line)
    assert advice in proof.smallest.advice


class Forger(InProcess):
    """Claims a win by these actions, whatever the program does."""

    claims = ""

    def __iter__(self):
        for message in super().__iter__():
            if is_kind(message, SearchEnded):
                for report in ClaimBatch(self.claims, 5, 5), SearchEnded(Tally(5, 5), None):
                    yield json.loads(encoded(report))
                return
            if not is_kind(message, ClaimBatch):
                yield message


@pytest.mark.parametrize("claims", ["won family f g", ""])
def test_a_referee_works_out_for_itself_what_a_run_speaks_for(monkeypatch, claims):
    monkeypatch.setattr(Forger, "claims", claims)
    assert not Referee(program(NO_BOULDERS), Forger).prove(3).proved


@pytest.mark.parametrize("claims", ["won family\n" * 9, "won family x", "won", "lost family"])
def test_a_claim_that_makes_no_sense_gives_no_verdict(monkeypatch, claims):
    monkeypatch.setattr(Forger, "claims", claims)
    with pytest.raises(ValueError, match=r"replayed|unpack"):
        Referee(program(NO_BOULDERS), Forger).prove(3)


def test_a_winner_is_told_where_it_wastes_most():
    summary = " ".join(prove_here(program(BODIES["wasteful"]), 5).summary)
    assert "At worst it takes 8 moves. The best possible is 7." in summary
    assert "ROOOF: 8 moves, where 4 would do" in summary


def test_every_corridor_starts_from_fresh_variables():
    body = "calls.append(1)\nassert len(calls) == 1\n" + WINNER
    assert prove_here(program(body, top="calls = []\n"), 5).proved


def test_a_loop_that_never_ends_is_counted_on_every_corridor_without_waiting():
    proof = prove_here(program("while True:\n    pass"), 12)
    assert (proof.tally.checked, proof.tally.failed) == (20_481, 20_481)
    assert (proof.smallest.level.map, proof.smallest.ending) == ("RF", Ending.ENDLESS)


@pytest.mark.usefixtures("quick_to_stop")
def test_too_many_different_runaways_give_a_partial_count(monkeypatch):
    monkeypatch.setattr(prover, "_RUNAWAY_BUDGET", 500_000)
    body = "random.random()\nwhile True:\n    pass"
    proof = prove_here(program(body, top="import random\n"), 12)
    assert 0 < proof.tally.failed == proof.tally.checked < 100
    assert any("partial" in sentence for sentence in proof.summary)


@pytest.mark.parametrize(
    ("top", "draw"),
    [
        ("import random\n", "random.randint(1, 6)"),
        ("from random import choice\n", "choice('ab')"),
        ("from outfox import robot\n", "robot.random(1, 6)"),
        ("from outfox.robot import random\n", "random(1, 6)"),
        ("import random\n", "random.Random().random()"),
        ("import secrets\n", "secrets.randbelow(6)"),
        ("import uuid\n", "uuid.uuid4()"),
        ("from os import urandom\n", "urandom(1)"),
        ("from random import random\n", "random()"),
        ("import random\n", "random.shuffle([1, 2])"),
    ],
)
def test_a_pass_with_random_numbers_is_no_proof(top, draw):
    proof = prove_here(program(f"if {draw} == -1:\n    return\n{WINNER}", top), 4)
    assert (proof.tally.failed, proof.tally.deterministic, proof.proved) == (0, False, False)
    assert "no proof" in proof.summary[-1]


@pytest.mark.parametrize(
    "top",
    [
        "import random\n",
        "import uuid, secrets, multiprocessing\n",
        "secrets = urandom = 0\n",
        "from random import Random\nunused = Random(1)\n",
    ],
)
def test_only_a_number_that_is_drawn_counts_as_chance(top):
    assert prove_here(program(WINNER, top), 4).proved


CHEER = "def cheer():\n    return random.choice(['Yay', 'Hooray']).upper()\n"
SAY = "def say(text):\n    print(text * 2)\n"


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("import random as rnd\n", "print(rnd.choice(['Yay', 'Hooray']))"),
        ("from random import *\n", "word = choice('ab')\nprint(f'{word}!')"),
        ("from outfox.robot import random\n", "print(random(1, 6), ultrasonic())"),
        ("import random, time\n", "if random.random() < 0.5:\n    print('Hm')\n    time.sleep(1)"),
        ("import random\n", "for turn in range(random.randint(1, 3)):\n    print(turn)"),
        ("import random\n" + CHEER, "print(cheer())"),
        ("import random\n" + CHEER + SAY, "say(cheer())"),
    ],
)
def test_luck_that_changes_only_what_is_printed_does_not_spoil_a_proof(top, body):
    assert prove_here(program(f"{body}\n{WINNER}", top), 4).proved


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("", "a = random.random()\nb = a\nprint(b)\nif b > 2:\n    turn_left()"),
        ("", "a = 0\nif random.random() > 2:\n    a = 1\nif a:\n    turn_left()"),
        ("", "print(random.random() > 2 and turn_left())"),
        ("", "a = [0]\nb = a\nb[0] = random.random()\nif a[0] > 2:\n    turn_left()"),
        ("", "a = [0, 0]\nb = a\nrandom.shuffle(b)\nif a[0]:\n    turn_left()"),
        ("", "while random.random() > 2:\n    print()"),
        ("", "len = turn_left\nif random.random() > 2:\n    len()"),
        ("", "if eval('random.random()') > 2:\n    turn_left()"),
        ("import secrets\n", "print(random.random())\nif secrets.randbelow(1):\n    turn_left()"),
        (CHEER, "if cheer() == '':\n    turn_left()"),
        ("def say(a):\n    if a > 2:\n        turn_left()\n", "say(random.random())"),
        ("def go(a=random.random()):\n    return a\n", "if go() > 2:\n    turn_left()"),
    ],
)
def test_luck_that_can_reach_the_robot_does(top, body):
    proof = prove_here(program(f"{body}\n{WINNER}", f"import random\n{top}"), 4)
    assert (proof.tally.failed, proof.proved) == (0, False)


def test_a_cheer_that_crashes_by_luck_is_a_loss_with_its_seed():
    body = f"print('abc'[random.randint(0, 3)])\n{WINNER}"
    proof = prove_here(program(body, top="import random\n"), 8)
    assert (proof.smallest.ending, proof.tally.used_chance) == (Ending.ERROR, True)


def test_an_unlucky_loss_can_be_replayed_by_its_seed():
    body = f"if random.random() < 0.05:\n    return\n{WINNER}"
    proof = Referee(program(body, top="import random\n"), InProcess).prove(8)
    assert proof.smallest.seed > 0
    assert proof.smallest.ending is Ending.STOPPED


def test_a_program_with_random_numbers_meets_each_corridor_with_its_own_seed():
    body = f"if ultrasonic() > 1 and random.random() < 0.5:\n    return\n{WINNER}"
    unlucky = [
        corridor
        for seed, corridor in enumerate(all_corridors(6))
        if corridor[2:] and "B" not in corridor[:3] and random.Random(seed).random() < 0.5
    ]
    proof = Referee(program(body, top="import random\n"), InProcess).prove(6)
    assert (proof.tally.failed, proof.smallest.level.map) == (len(unlucky), unlucky[0])


def test_a_check_counts_a_proofs_losses_only_if_every_level_was_won():
    referee, challenge = Referee(program(TWO_BOULDERS), InProcess), Challenge(Corridors(6))
    _, [counted] = referee.check([(1, Level("RBF"))], [challenge])
    _, [brief] = referee.check([(1, Level("RBBBF"))], [challenge])
    assert counted.summary == referee.prove(6).summary
    assert brief.summary == ["Your robot does not win every corridor of up to 6 tiles."]
    assert brief.smallest == counted.smallest


def test_a_quiet_mistake_that_caused_the_loss_leads_at_its_own_line():
    run = prove_here(program(WINNER.replace("light_sensor()", "light_sensor")), 4).smallest
    assert (run.ending, run.line, run.notes) == (Ending.NO_FLAG, 3, ())
    assert "brackets" in run.advice.partition("\n")[0]


def test_a_quiet_mistake_that_did_not_cause_the_loss_stays_a_note():
    run = prove_here(program("ultrasonic\n" + NO_BOULDERS), 4).smallest
    assert (run.line, [note.line for note in run.notes]) == (5, [3])
