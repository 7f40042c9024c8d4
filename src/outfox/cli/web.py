"""`outfox web`: builds the browser version, and serves it or writes it to a folder."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from outfox.cli import terminal
from outfox.errors import InputError
from outfox.limits import MB

if TYPE_CHECKING:
    from outfox.exercises.exercise import Exercise

# A browser keeps saved work by address, so the port is the same every time.
DEFAULT_PORT = 8369

_SAME_ID = (
    'This and {other} both have the id "{id}", which names saved work and marks. '
    'Give each its own, with a line in its assignment file such as: id = "week4"'
)
_SHARED = """\
Give your class this address:

    {url}

Anyone on this network can open the site there, and nothing else of yours. If your firewall asks,
allow it. Browsers keep work by address, and this one may change, so have pupils save with My work.
"""


@click.command("web")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write the site there, for any static host, and do not serve it.",
)
@click.option(
    "--from",
    "source",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Download nothing: take the packages that `npm pack` left there.",
)
@click.option(
    "--assignment",
    "assignments",
    multiple=True,
    metavar="EXERCISE",
    help="An assignment file, an exercise's folder, or one of ours. Repeat it for a whole term.",
)
@click.option("--share", is_flag=True, help="Serve the local network too, such as a classroom's.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="The port to serve on; 0 takes any free one.",
)
def web_command(
    out: Path | None, source: Path | None, assignments: tuple[str, ...], share: bool, port: int
) -> None:
    """Play in a browser, or build a site for a whole class.

    The first build downloads Python for the browser, and the editor.
    The site itself needs nothing installed, and works offline after the first visit.

    \b
    Examples:
      outfox web
      outfox web --share
      outfox web --out site
      outfox web --assignment week3.toml --assignment week4.toml --out site
    """
    from outfox.web import builder, packages
    from outfox.web.server import Server

    if out and share:
        raise click.UsageError("--out writes the site, and --share serves it. Choose one.")
    exercises = _term(assignments)
    pins = packages.pinned()
    archives = packages.from_folder(pins, source) if source else packages.fetch(pins, terminal.warn)
    site = builder.build(archives, *exercises)
    if out:
        builder.write(site, out)
        size = sum(map(len, site.values())) / MB
        terminal.say(f"Wrote the site to {out} ({size:.1f} MB). Upload it to any static web host.")
        return
    with Server(site, port, is_shared=share) as server:
        if share:
            print(_SHARED.format(url=server.shared_url))
        print(f"outfox is ready. Open {server.url} in your browser. Ctrl-C stops it.", flush=True)
        server.serve_forever()


def _term(names: tuple[str, ...]) -> "list[Exercise]":
    from outfox.cli.exercise_names import exercise_named
    from outfox.exercises.assignment.copies import with_copies
    from outfox.exercises.saved_work import id_of

    exercises, named = [], dict[str, str]()
    for name in names:
        exercise = exercise_named(name)
        if (its_id := id_of(exercise)) in named:
            raise InputError(_SAME_ID.format(other=named[its_id], id=its_id), name)
        named[its_id] = name
        exercises.append(exercise if exercise.assignment_files else with_copies(exercise))
    return exercises
