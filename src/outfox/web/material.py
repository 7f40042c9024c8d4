"""What the site carries for each exercise: its handout, its starter and a look at its data."""

import json

from outfox.bundle import Files
from outfox.exercises import catalogue, handout, saved_work
from outfox.exercises.exercise import PACKED_FILE, Authored, Exercise
from outfox.web.bridge.exercises.desk import ASSIGNMENT
from outfox.web.markdown import as_elements

_LINES_SHOWN = 300


def page_files(assignment: Exercise | None) -> Files:
    exercises = {exercise.id: exercise for exercise in catalogue.exercises()}
    if assignment:
        exercises[ASSIGNMENT] = assignment
    return {
        f"exercises/{name}.json": json.dumps(_material(name, exercise)).encode()
        for name, exercise in exercises.items()
    }


def at_workbench() -> list[Exercise]:
    """The built-in exercises that have no room of their own, in the order of their cards."""
    exercises = [exercise for exercise in catalogue.exercises() if not exercise.room]
    return sorted(exercises, key=lambda exercise: exercise.card.position)


def python_files(assignment: Exercise | None) -> Files:
    """The page's Python reads the assignment as the command line does.

    It gets the warm-up as a teacher's exercise is handed out, since its folder has the answer.
    """
    texts = assignment.assignment_files if assignment else {}
    folder = f"outfox/web/bridge/exercises/{ASSIGNMENT}"
    files = {f"{folder}/{name}": text for name, text in texts.items()}
    for exercise in catalogue.exercises():
        if isinstance(exercise.material, Authored):
            path = f"outfox/exercises/{exercise.id.replace('-', '_')}/material/{PACKED_FILE}"
            files[path] = exercise.material.packed(exercise.without_hidden())
    return {path: text.encode() for path, text in files.items()}


def _material(name: str, exercise: Exercise) -> dict[str, object]:
    return {
        "exercise": name,
        "id": exercise.id,
        "room": exercise.room,
        "title": exercise.title,
        "topic": saved_work.topic(exercise, is_assignment=name == ASSIGNMENT),
        "name": exercise.program_name,
        "starter": handout.starter(exercise, in_page=True),
        "handout": as_elements(handout.handout(exercise, in_page=True)),
        "files": [_look_at(*file) for file in exercise.data(exercise).items()],
    }


def _look_at(name: str, text: str) -> dict[str, object]:
    lines = text.splitlines()
    return {"name": name, "lines": len(lines), "start": "\n".join(lines[:_LINES_SHOWN])}
