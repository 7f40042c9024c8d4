import json
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import pytest

from outfox.runner.messages import DecodeError, decoded, encoded, report_in


class Colour(str, Enum):
    RED = "red"


class Point(NamedTuple):
    row: int
    col: int


@dataclass
class Sample:
    name: str = ""
    is_won: bool = False
    share: float = 0.5
    line: int | None = None
    colour: Colour = Colour.RED
    route: tuple[Point, ...] = ()


def test_a_report_arrives_as_it_was_sent():
    sample = Sample("é", True, 1, 3, Colour.RED, (Point(1, 2),))
    arrived = report_in(json.loads(encoded(sample)), Sample)
    assert arrived == sample
    assert (type(arrived.colour), type(arrived.route[0])) == (Colour, Point)


@pytest.mark.parametrize(
    "fields",
    [
        None,
        {"nmae": "a"},
        {"name": None},
        {"is_won": "no"},
        {"is_won": 1},
        {"line": True},
        {"line": "3"},
        {"line": 1.5},
        {"colour": "blue"},
        {"route": [[1]]},
        {"route": [[1, "2"]]},
    ],
)
def test_a_wrong_name_or_type_is_refused(fields):
    with pytest.raises(DecodeError, match="Sample"):
        decoded(fields, Sample)


def test_another_report_is_refused():
    with pytest.raises(DecodeError):
        report_in({"kind": "Other", "fields": {}}, Sample)
