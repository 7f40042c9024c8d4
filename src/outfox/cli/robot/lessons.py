"""`outfox robot lessons`: the course, one lesson, or one of its hints."""

from collections.abc import Iterator
from pathlib import Path
from shutil import get_terminal_size
from textwrap import fill, indent
from typing import TYPE_CHECKING

import click

from outfox.cli import options, terminal
from outfox.cli.suggestions import suggestion
from outfox.invocation import outfox_command
from outfox.wording import count

if TYPE_CHECKING:
    from outfox.robot.lessons.course import Course
    from outfox.robot.lessons.lesson import Lesson

_PROGRAM = "course.py"
_MARGIN = " " * 4
_WIDEST = 88


@click.command("lessons")
@click.argument("name", metavar="[LESSON]", required=False)
@click.option("--hint", type=click.IntRange(min=1), metavar="N", help="Show hint 1, 2 or 3.")
@options.as_json
def lessons_command(name: str | None, hint: int | None, as_json: bool) -> None:
    """Learn Python from nothing: see the course, or read one lesson.

    LESSON is a lesson's name or its number. For your teacher's own lessons, run this in the
    folder that they gave you.

    \b
    Examples:
      outfox robot lessons
      outfox robot lessons first_steps
      outfox robot lessons 1 --hint 1
    """
    from outfox.cli.robot.course_here import course_beside, lesson_in

    if name is None and hint:
        example = outfox_command("robot", "lessons", "1", "--hint", str(hint))
        raise click.UsageError(f"Say which lesson the hint is for, as in:  {example}")
    course = course_beside(_program())
    lesson = None if name is None else lesson_in(course, name)
    if as_json:
        listed = [_whole(lesson)] if lesson else [_outline(each) for each in course.lessons]
        terminal.say_json({"lessons": listed})
    elif lesson is None:
        _show_course(course)
    elif hint:
        _show_hint(lesson, hint)
    else:
        _show_lesson(lesson)


def say_what_next(course: "Course", lesson: "Lesson", program_name: str, proved: bool) -> None:
    """After a win: in one of the lesson's worlds, or if `proved`, in all of them."""
    from outfox.cli.robot.course_here import course_beside
    from outfox.robot.lessons.catalogue import LESSONS

    chosen = program_name, "--lesson", lesson.id
    if not proved and len(lesson.worlds) > 1:
        label = f"\nThat was one world of {len(lesson.worlds)}. Try them all:"
        terminal.say(suggestion(label, "robot", "prove", *chosen))
    elif following := course.after(lesson):
        label = f"\nLesson {lesson.number} is done. Read the next:"
        if course != course_beside(_program()):
            label = f"\nLesson {lesson.number} is done. In your program's folder, read the next:"
        terminal.say(suggestion(label, "robot", "lessons", following.id))
    elif lesson not in LESSONS:
        terminal.say("\nThat was the last lesson. Well done!")
    else:
        terminal.say("\nThat was the last lesson. Well done!\n")
        terminal.say("In a map, R is the robot, O an empty tile, W a wall, B a boulder and F the")
        terminal.say("flag, and / starts a new row.")
        terminal.say(suggestion("Try your own:", "robot", "run", *chosen, "--map", "ROW/WOB/FOO"))
        terminal.say(suggestion("Try all of a size:", "robot", "prove", *chosen, "--size", "4x3"))
        terminal.say(suggestion("Next, write a game of your own:", "new", "house"))


def _outline(lesson: "Lesson") -> dict[str, object]:
    fields = {name: getattr(lesson, name) for name in ("id", "title", "chapter", "idea")}
    return fields | {"worlds": len(lesson.arguments)}


def _whole(lesson: "Lesson") -> dict[str, object]:
    text = "\n\n".join([lesson.text, *(step.text for step in lesson.steps)])
    names = "picture", "limits", "starter", "hints"
    return _outline(lesson) | {"text": text} | {name: getattr(lesson, name) for name in names}


def _show_course(course: "Course") -> None:
    from outfox.robot.lessons.catalogue import OURS

    width = max(map(len, course.ids))
    for chapter, title in course.chapters.items():
        _say_heading(f"Chapter {chapter}: {title}")
        for each in course.lessons:
            if each.chapter == chapter:
                terminal.say(f"{each.number:>4}  {each.id:<{width}}  {each.idea or each.title}")
        terminal.say()
    if course is not OURS:
        terminal.say(suggestion("Read lesson 1:", "robot", "lessons", course.ids[0]))
        return
    terminal.say("Each lesson brings one new idea. You need no programming to start.\n")
    if not _program().is_file():
        terminal.say(suggestion("Make your file:", "new", "course"))
    terminal.say(suggestion("Read lesson 1: ", "robot", "lessons", course.ids[0]))
    terminal.say(suggestion("Or do it all in a browser:", "web"))


def _show_lesson(lesson: "Lesson") -> None:
    from outfox.robot import visibility

    about = [_fitted(visibility.legend(lesson.example.map))]
    if (worlds := len(lesson.arguments)) > 1:
        about.append(f"This is one of {worlds} worlds.")
    if call := lesson.call(lesson.example):
        about.append(f"Here the fox calls:  {call}")
    blocks = [indent(lesson.picture, _MARGIN), "\n".join(about), *_paragraphs(lesson.text)]
    for number, step in enumerate(lesson.steps, 1):
        blocks += [f"Step {number} of {len(lesson.steps)}", *_paragraphs(step.text)]
        if step.prints:
            blocks.append(f"In this world, it should print:\n{indent(step.prints, _MARGIN)}")
    if lesson.limits:
        blocks.append(
            "\n".join(["Limits", *(_fitted(f"- {each}", "  ") for each in lesson.limits)])
        )
    heading = f"Lesson {lesson.number}: {lesson.title}"
    _say_heading(f"{heading} ({lesson.idea})" if lesson.idea else heading)
    _say_in_pages([*blocks, "\n".join(_steps(lesson))])


def _steps(lesson: "Lesson") -> Iterator[str]:
    program = _program()
    chosen = str(program), "--lesson", lesson.id
    if not program.is_file():
        yield suggestion("Make your file: ", "new", "course")
    yield f"Write your code:  under def {lesson.id} in {program}, and save"
    yield suggestion("Watch it:       ", "robot", "run", *chosen)
    if len(lesson.arguments) > 1:
        yield suggestion("Try every world:", "robot", "prove", *chosen)
    if lesson.hints:
        yield suggestion("Stuck?          ", "robot", "lessons", lesson.id, "--hint", "1")


def _say_in_pages(blocks: list[str]) -> None:
    """Below a heading. On a terminal, wait before anything unread would scroll away."""
    columns, rows = get_terminal_size()
    used, waits = 1, terminal.is_interactive()
    for block in blocks:
        height = 1 + sum(1 + len(line) // columns for line in block.split("\n"))
        if waits and used > 1 and used + height + 2 > rows:
            used, waits = 0, terminal.ask("\nPress Enter to read on. ") is not None
        terminal.say(f"\n{block}")
        used += height


def _show_hint(lesson: "Lesson", number: int) -> None:
    if number > (hints := len(lesson.hints)):
        raise click.UsageError(f"The lesson {lesson.id} has {count(hints, 'hint')}.")
    _say_heading(f"{lesson.title}: hint {number} of {hints}\n")
    terminal.say("\n\n".join(_paragraphs(lesson.hints[number - 1])))
    if number < hints:
        more = "robot", "lessons", lesson.id, "--hint", str(number + 1)
        terminal.say(suggestion("\nStill stuck?", *more))


def _program() -> Path:
    """Here, or else where `outfox new course` puts it."""
    from outfox.robot.lessons.catalogue import LESSONS_COPY

    is_here = Path(_PROGRAM).is_file() or Path(LESSONS_COPY).is_file()
    return Path(_PROGRAM) if is_here else Path("course", _PROGRAM)


def _say_heading(text: str) -> None:
    if terminal.is_interactive():
        terminal.say_styled(text, "bold")
    else:
        terminal.say(text)


def _paragraphs(markdown: str) -> Iterator[str]:
    """Paragraphs and lists are fitted to the window. Examples and tables stay as they are."""
    from markdown_it import MarkdownIt

    lines = markdown.split("\n")
    for token in MarkdownIt("commonmark").enable("table").parse(markdown):
        if token.level or not token.map:
            continue
        block = "\n".join(lines[slice(*token.map)]).rstrip()
        if token.type == "paragraph_open":
            yield _fitted(block)
        elif token.type.endswith("list_open"):
            yield "\n".join(_fitted(line, "  ") for line in block.split("\n"))
        else:
            yield indent(token.content.rstrip(), _MARGIN) if token.type == "fence" else block


def _fitted(text: str, hanging: str = "") -> str:
    width = min(max(get_terminal_size().columns - 1, 40), _WIDEST)
    return fill(text, width, subsequent_indent=hanging, break_on_hyphens=False)
