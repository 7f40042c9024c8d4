"""The house exercise: write the game of keys, doors and treasure."""

from pathlib import Path

from outfox import house
from outfox.exercises.exercise import Card, Exercise, OwnFile
from outfox.exercises.house import houses, language
from outfox.exercises.house.judges.evidence import gather
from outfox.exercises.house.rubric import CRITERIA
from outfox.exercises.house.samples import samples

EXERCISE = Exercise(
    id="house",
    title="The treasure house",
    parts={1: "walking and treasure", 2: "keys and doors"},
    criteria=CRITERIA,
    probe=gather,
    samples=samples,
    material=Path(__file__).with_name("material"),
    answer=Path(house.__file__).with_name("classic.py"),
    data=lambda exercise: {"house.txt": f"{houses.handed_out(exercise)}\n"},
    functions="check_(?:north|east|south|west)|get_treasure|is_door|get_key|can_unlock",
    with_own={"house": OwnFile("Your own house, in place of ours.", houses.with_own_house)},
    options=language.OPTIONS,
    card=Card(
        "Write the treasure house",
        "Draw a house, walk through it, and open its doors. For lists and loops.",
        picture="treasure",
        position=1,
    ),
)
