"""`outfox web`: builds the browser version, and serves it or writes it to a folder."""

from pathlib import Path

import click

from outfox.cli import terminal
from outfox.limits import MB

# A browser keeps saved work by address, so the port is the same every time.
DEFAULT_PORT = 8369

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
    metavar="EXERCISE",
    help="Open on this assignment file, this folder of an exercise, or one of ours.",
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
    out: Path | None, source: Path | None, assignment: str | None, share: bool, port: int
) -> None:
    """Play in a browser, or build a site for a whole class.

    The first build downloads Python for the browser, and the editor.
    The site itself needs nothing installed, and works offline after the first visit.

    \b
    Examples:
      outfox web
      outfox web --share
      outfox web --out site
      outfox web --assignment week3.toml --out site
    """
    from outfox.cli.exercise_names import exercise_named
    from outfox.exercises.assignment.copies import with_copies
    from outfox.web import builder, packages
    from outfox.web.server import Server

    if out and share:
        raise click.UsageError("--out writes the site, and --share serves it. Choose one.")
    exercise = exercise_named(assignment) if assignment else None
    if exercise and not exercise.assignment_files:
        exercise = with_copies(exercise)
    pins = packages.pinned()
    archives = packages.from_folder(pins, source) if source else packages.fetch(pins, terminal.warn)
    site = builder.build(archives, exercise)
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
