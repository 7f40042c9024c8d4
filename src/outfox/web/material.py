"""What the site carries for each exercise: its handout, its starter and a look at its data."""

import base64
import json
import zlib
from collections.abc import Sequence
from typing import Any

from outfox.bundle import Files
from outfox.exercises import catalogue, handout, saved_work
from outfox.exercises.exercise import PACKED_FILE, Authored, Exercise
from outfox.exercises.house import houses
from outfox.house import mapfile
from outfox.house.plan import House
from outfox.web import robot_material
from outfox.web.markdown import as_elements

_LINES_SHOWN = 300
_MOST_LINKS = 5  # each holds the whole house


def page_files(assignments: Sequence[Exercise]) -> Files:
    named = {each.id: _material(each.id, each) for each in catalogue.exercises()}
    named |= {each.assignment_version: of_assignment(each) for each in assignments}
    return {f"exercises/{name}.json": json.dumps(each).encode() for name, each in named.items()}


def at_workbench() -> list[Exercise]:
    """The built-in exercises that have no room of their own, in the order of their cards."""
    exercises = [exercise for exercise in catalogue.exercises() if not exercise.room]
    return sorted(exercises, key=lambda exercise: exercise.card.position)


def python_files() -> Files:
    """The page gets the warm-up as a teacher's exercise is handed out: without its answer."""
    files = {}
    for exercise in catalogue.exercises():
        if isinstance(exercise.material, Authored):
            path = f"outfox/exercises/{exercise.id.replace('-', '_')}/material/{PACKED_FILE}"
            files[path] = exercise.material.packed(exercise.without_hidden()).encode()
    return files


def summary(assignment: Exercise) -> dict[str, Any]:
    """Enough to list it, and to find its saved work."""
    return {
        "id": saved_work.id_of(assignment),
        "kind": assignment.id,
        "title": assignment.title,
        "room": assignment.room or "workbench",
        "continues": assignment.continues,
        "version": assignment.assignment_version,
        "lessons": [lesson.id for lesson in robot_material.lessons_offered(assignment)],
    }


def of_assignment(assignment: Exercise) -> dict[str, Any]:
    return _material(assignment.assignment_text, assignment) | {"summary": summary(assignment)}


def _material(name: str, exercise: Exercise) -> dict[str, Any]:
    """`name` is what the bridge takes for the exercise."""
    return {
        "exercise": name,
        "id": exercise.id,
        "room": exercise.room,
        "title": exercise.title,
        "name": exercise.program_name,
        "starter": handout.starter(exercise, in_page=True),
        "handout": as_elements(_handout(exercise)),
        "files": [_look_at(*file) for file in exercise.data(exercise).items()],
        **robot_material.for_room(exercise),
    }


def _handout(exercise: Exercise) -> str:
    """The finished game is played in the house that is handed out."""
    text = handout.handout(exercise, in_page=True)
    if exercise.id != "house" or not exercise.assignment_files:
        return text
    start = tuple(exercise.settings.get("start", ())) or mapfile.built_in("classic").start
    house = House(houses.handed_out(exercise).rows, start)
    packed = base64.urlsafe_b64encode(zlib.compress(str(house).encode())).decode().rstrip("=")
    return text.replace("](#house)", f"](#house/1/{packed})", _MOST_LINKS)


def _look_at(name: str, text: str) -> dict[str, object]:
    lines = text.splitlines()
    return {"name": name, "lines": len(lines), "start": "\n".join(lines[:_LINES_SHOWN])}
