"""The site's two archives of Python. Neither has a model answer.

Every visit loads the first. The worker fetches the second when it is asked for a module of the
bridge that the first lacks, so what only links and teachers need costs a pupil nothing.
"""

import re

from outfox import bundle
from outfox.bundle import Files
from outfox.exercises import catalogue
from outfox.marking.similarity import near_copy

FIRST, SECOND = "outfox.zip", "on-demand.zip"

# The pure-Python distributions that the page imports.
_FIRST_LIBRARIES = (*bundle.TEXT_LIBRARIES, *bundle.DECODER_LIBRARIES, "tomli")
_SECOND_LIBRARIES = ("jinja2", "markupsafe", "markdown-it-py", "mdurl")
LIBRARIES = (*_FIRST_LIBRARIES, *_SECOND_LIBRARIES)

# Each matches the start of a path in the package. The first that matches says where a file goes.
_PLACES = {
    r"web/bridge/(marking|old_hangman|setting|linked)\b": SECOND,
    r"web/(markdown|material|robot_material)\.py": SECOND,
    r"web/(__init__\.py|bridge/)|marking/sandbox/audit_hook\.py": FIRST,
    r"web/|cli/|marking/sandbox/guest/": None,
    r"marking/": SECOND,
    r"exercises/\w+/material/starter": FIRST,
    r"exercises/\w+/material/\w+\.md$": SECOND,
    r"exercises/\w+/material/": None,
    r"": FIRST,
}
# It stays, but empty, so that a program that imports it is told what `grade` would tell it.
_HOUSE_ANSWER = "outfox/house/classic.py"


def contents() -> dict[str, Files]:
    """The files of each archive, by its name."""
    archives = {
        FIRST: bundle.library_files(_FIRST_LIBRARIES),
        SECOND: bundle.library_files(_SECOND_LIBRARIES),
    }
    for path, content in (bundle.own_files() | {_HOUSE_ANSWER: b""}).items():
        inner = path.removeprefix("outfox/")
        if name := next(name for start, name in _PLACES.items() if re.match(start, inner)):
            archives[name][path] = content
    fingerprints = f"outfox/marking/similarity/{near_copy.FINGERPRINTS.name}"
    archives[SECOND][fingerprints] = near_copy.fingerprints_file(catalogue.exercises())
    return archives
