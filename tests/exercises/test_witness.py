import json

from outfox.exercises.failure import Failure, Place
from outfox.exercises.results import Check, Repair, Result
from outfox.exercises.witness import Witness

RUN = Witness(files={"words.txt": "cat\ndog\n"}, typed=("3", "", "a b", "z"), seed=0, turn=3)


def test_a_witness_is_shown_as_the_lines_to_type_up_to_the_turn_that_goes_wrong():
    assert Failure(given="a short list", happened="It stops.", witness=RUN).text().split("\n") == [
        "Input:    a short list",
        'Type:     3, (just Enter), "a b"',
        "Chance:   To get the same random choices, start with:  import random; random.seed(0)",
        "Happened: It stops.",
    ]


def test_a_witness_speaks_for_a_failure_that_does_not_give_its_input():
    assert Failure(witness=RUN).inputs[0] == ("Input", "words.txt:\ncat\ndog")
    assert Failure(witness=Witness(call="f(1)")).inputs == [("Input", "f(1)")]


def test_a_witness_and_a_repair_come_back_from_the_journal():
    check = Check("It plays", "failed", 0, 9, failure=Failure(witness=RUN))
    result = Result("house", (check,), repair=Repair(Place("a.py", 2, "if a"), "Add a colon.", 9))
    assert Result.from_stored(json.loads(json.dumps(result.stored()))) == result
    assert result.if_mended == 9


def test_a_witness_is_bounded_and_says_when_it_cannot_be_replayed():
    long = "x" * 10**6
    assert Failure(witness=Witness(transcript=long + "end")).witness.transcript.endswith("xend")
    assert Failure(witness=Witness(transcript=long)).witness.can_replay
    for large in ({"files": {"a": long}}, {"typed": ("",) * 10**6}, {"call": long}):
        failure = Failure(witness=Witness(transcript=long, **large))
        assert not failure.witness.can_replay
        assert len(json.dumps(failure.to_json())) < 10_000
