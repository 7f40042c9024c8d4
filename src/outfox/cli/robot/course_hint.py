"""For a learner who runs or proves the course's file without naming a lesson."""

from outfox.cli import terminal
from outfox.cli.suggestions import suggestion
from outfox.runner.program import Program


def suggested_a_lesson(program: Program, verb: str, *options: str) -> bool:
    """If the file holds lessons' functions, say how to play the last that was worked on."""
    from outfox.cli.robot.course_here import course_beside
    from outfox.runner.robot.lesson_program import is_started

    defined = {function.name for function in program.outline.functions}
    held = [lesson for lesson in course_beside(program.name).lessons if lesson.id in defined]
    if not held:
        return False
    lesson = next((lesson for lesson in reversed(held) if is_started(program, lesson)), held[0])
    chosen = "--lesson", lesson.id, *(() if lesson.has_arguments else options)
    label = "This file is for the course. Name a lesson:"
    terminal.say(suggestion(label, "robot", verb, program.name, *chosen))
    return True
