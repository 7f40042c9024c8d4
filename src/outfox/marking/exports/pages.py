"""What the report and the students' pages share. None needs another file or runs a script."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from outfox import __version__
from outfox.exercises.failure import Failure, Place, as_installed
from outfox.exercises.student_files import StudentFiles
from outfox.marking.exports import waiting
from outfox.marking.exports.problems import sorted_out, title_of
from outfox.marking.marks import Mark
from outfox.wording import count, printable, shortened

_MOST_LINES, _LONGEST_LINE = 2_000, 500


class Listing(NamedTuple):
    """One file of a program, as a page shows it."""

    file: str
    lines: list[str]
    marked: Collection[int]
    lines_left_out: int


def rendered(template: str, **values: Any) -> Iterator[str]:
    return _environment().get_template(template).generate(values)


def listings(mark: Mark, work: StudentFiles | None) -> list[Listing]:
    """A student's files, with the lines marked that their feedback points to."""
    if work is None:
        return []
    places = {
        place for check in mark.result.checks for place in _places([check.failure, *check.notes])
    }
    if repair := mark.result.repair:
        places.add(repair.place)
    return [
        listing(name, text, {place.line for place in places if place.file == name})
        for name, text in [(work.name, work.text), *work.helpers.items()]
    ]


def listing(file: str, text: str, marked: Collection[int]) -> Listing:
    lines = text.rstrip().split("\n")
    shown = [shortened(line, _LONGEST_LINE) for line in lines[:_MOST_LINES]]
    return Listing(file, shown, marked, len(lines) - len(shown))


def _places(failures: Iterable[Failure | None]) -> Iterator[Place]:
    for failure in filter(None, failures):
        if failure.place:
            yield failure.place
        yield from _places(failure.notes)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(version=__version__, count=count, command_line=as_installed)
    environment.globals.update(sorted_out=sorted_out, title_of=title_of, waiting=waiting)
    environment.filters["printable"] = printable
    return environment
