"""What a student is given: the starter, the handout and their data."""

import re
from collections.abc import Mapping
from pathlib import Path

import jinja2

from outfox import invocation, textfile
from outfox.exercises.assignment import ideas
from outfox.exercises.exercise import Authored, Exercise
from outfox.exercises.student_files import StudentFiles, as_saved
from outfox.wording import count, printable

HANDOUT = "handout.md"


def starter(exercise: Exercise, *, in_page: bool = False) -> str:
    if isinstance(exercise.material, Authored):
        return exercise.material.starter
    return _filled(exercise, "starter.py.txt", in_page)


def handout(exercise: Exercise, *, in_page: bool = False) -> str:
    """`in_page` has it speak of the browser's buttons, in place of commands to type.

    The page shows the title by itself, so there it has none.
    """
    text = exercise.own_handout or _our_handout(exercise.without_hidden(), in_page)
    heading, _, body = text.lstrip("\n").partition("\n")
    if not heading.startswith("# "):
        heading, body = "", text
    if in_page and (not exercise.own_handout or heading[2:].strip() == exercise.title):
        heading = ""
    return "\n\n".join(filter(None, [heading, exercise.preface, body.lstrip("\n")]))


def _our_handout(exercise: Exercise, in_page: bool) -> str:
    template = "authored/around.md" if isinstance(exercise.material, Authored) else HANDOUT
    text = _filled(exercise, template, in_page)
    if not exercise.assignment_files:
        return text
    body, hand_in, rest = text.partition("\n")[2].partition("\n## Hand in")
    terms = _filled(exercise, "assignment/terms.md", in_page)
    return f"# {_as_markdown(exercise.title)}\n{body.rstrip()}\n\n{terms}{hand_in[1:]}{rest}"


def files(exercise: Exercise) -> dict[str, str]:
    """All that a student is given, by name: the starter, the handout, and then their data."""
    return {
        exercise.program_name: starter(exercise),
        HANDOUT: handout(exercise),
        **exercise.data(exercise),
        **exercise.assignment_files,
    }


def write_folder(
    exercise: Exercise, folder: Path, earlier: StudentFiles | None = None
) -> list[Path]:
    """With an `earlier` program, its own files come too, unless ours have their names."""
    attachments = exercise.material.attachments if isinstance(exercise.material, Authored) else {}
    named: dict[str, str | bytes] = {**files(exercise), **attachments}
    if earlier:
        from outfox.exercises.continuing import continued

        ours = {name.lower() for name in named}
        own = {**earlier.data, **earlier.helpers}
        own = {name: text for name, text in own.items() if name.lower() not in ours}
        own[exercise.program_name] = continued(earlier.text, exercise, starter(exercise))
        named |= {name: as_saved(name, text) for name, text in own.items()}
    return write_all(folder, named)


def write_all(folder: Path, named: Mapping[str, str | bytes]) -> list[Path]:
    """Write all of the files, or none if one of them is there already."""
    contents = {folder / name: content for name, content in named.items()}
    textfile.make_folder(folder)
    for path in contents:
        textfile.make_folder(path.parent)
        textfile.check_new(path)
    for path, content in contents.items():
        textfile.write_new(path, content)
    return list(contents)


def _as_markdown(text: str) -> str:
    return re.sub(r"[\\`*_<>\[\]&]", r"\\\g<0>", printable(text))


def _filled(exercise: Exercise, template: str, in_page: bool) -> str:
    own = [] if isinstance(exercise.material, Authored) else [exercise.material]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*own, Path(__file__).parent]),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["cell"] = lambda text: text.replace("|", r"\|")  # of a table
    return environment.get_template(template).render(
        exercise=exercise,
        in_page=in_page,
        ideas=ideas.IDEAS,
        parts=exercise.parts,
        points=lambda part=None: count(exercise.points(part), "point"),
        outfox=invocation.outfox_command,
        python=invocation.python_command,
    )
