"""The course: a lesson's worlds and runs, Download and Open. A world is its index or its map."""

from collections.abc import Mapping

from outfox.errors import InputError
from outfox.exercises.course import course_file
from outfox.exercises.course.course_file import Codes, CourseFile, by_lesson
from outfox.robot.lessons.catalogue import OURS
from outfox.robot.lessons.course import Course
from outfox.robot.lessons.lesson import Lesson
from outfox.robot.levels import Level
from outfox.robot.rules import Ending
from outfox.robot.runs import Run
from outfox.runner.outline import outline_of
from outfox.runner.robot.lesson_program import for_lesson
from outfox.runner.robot.simulator import Simulator
from outfox.web.bridge import Json, Report, robot_runs
from outfox.web.bridge.lesson_alone import LessonAlone
from outfox.web.bridge.seeds import read_seed


def course_of(exercise: str) -> Course:
    """`exercise` is "course", or the name of an assignment."""
    if exercise == "course":
        return OURS  # without the checks, which are slow to load
    from outfox.web.bridge.exercises.desk import exercise_named

    return exercise_named(exercise).course or OURS


def show(lesson: str, world: int | str | None = None, exercise: str = "course") -> Json:
    """A world before any program has run on it. By default, the one in the lesson's picture."""
    chosen = course_of(exercise).find(lesson)
    return pictured(chosen, chosen.example if world is None else _world(chosen, world))


def pictured(lesson: Lesson, level: Level) -> Json:
    index = lesson.worlds.index(level)
    return {"world": index, "call": lesson.call(level), "frame": robot_runs.first_frame(level)}


def run(
    lesson: str,
    codes: Codes,
    world: int | str,
    report: Report,
    seed: str = "",
    exercise: str = "course",
) -> Json:
    """Play one world. If that is won, the fox plays them all."""
    course = course_of(exercise)
    chosen = course.find(lesson)
    level = _world(chosen, world)
    texts = by_lesson(course, codes)
    alone = LessonAlone(chosen, texts)
    program, challenge = for_lesson(alone.program, chosen, course)
    with Simulator(program, every_line=True) as simulator:
        played = simulator.play_world(challenge, level, read_seed(seed))
        won = played.ending is Ending.WON
        proof = simulator.prove(challenge, robot_runs.progress_to(report)) if won else None
    lost = proof and proof.smallest
    is_done = bool(proof and proof.proved)
    is_pictured = level == chosen.example
    return _run_fields(played, alone, chosen, texts) | {
        "done": is_done,
        "answer": alone.answer if is_done else None,
        "steps": [step.is_shown_by(played.output) for step in chosen.steps if is_pictured],
        "step_remarks": [step.remark_on(played.output) for step in chosen.steps if is_pictured],
        "summary": proof.summary if proof else [],
        "smallest": lost and _run_fields(lost, alone, chosen, texts),
    }


def join(
    codes: Codes, won: Mapping[str, str] = {}, author: str = "", exercise: str = "course"
) -> str:
    course = course_of(exercise)
    return CourseFile(by_lesson(course, codes), by_lesson(course, won), author).source


def author_of(source: str) -> str:
    from outfox.exercises.hand_in import name_in

    return name_in(source).strip()


def split(source: str, exercise: str = "course") -> Codes:
    """The code of the lessons that this course.py has started."""
    if not (found := course_file.split(course_of(exercise), source)):
        raise InputError(
            "This file has no lesson in it. Open the course.py that Download gave you."
        )
    return {lesson.id: code for lesson, code in course_file.started(found).items()}


def _world(lesson: Lesson, world: int | str) -> Level:
    return lesson.worlds[world] if isinstance(world, int) else lesson.world(world)


def _run_fields(run: Run, alone: LessonAlone, lesson: Lesson, texts: dict[Lesson, str]) -> Json:
    def placed(fields: Json) -> Json:
        place = alone.place(fields["line"])
        return fields | {"line": place and place.line, "lesson": place and place.lesson.id}

    fields = robot_runs.run_fields(run, alone.program)
    may_name_a_second_line = run.notes or run.cause or run.ending is Ending.ERROR
    extras = alone.notices if may_name_a_second_line else []
    outline = outline_of(texts[lesson])
    has_no_def = not (run.actions or any("def" in each.code.lower() for each in outline.statements))
    is_unwritten = run.ending is Ending.NOT_ATTEMPTED and lesson.id not in outline.top_level
    def_line = outline_of(lesson.starter).top_level[lesson.id].header.code
    return placed(fields) | {
        "world": lesson.worlds.index(run.level),
        "call": lesson.call(run.level),
        "remarks": [*map(placed, fields["remarks"]), *({"advice": each} for each in extras)],
        "notes": [
            placed(remark) for remark in fields["remarks"] if remark["advice"] != run.outcome
        ],
        "frames": list(map(placed, fields["frames"])),
        "missing": def_line if has_no_def or is_unwritten else None,
    }
