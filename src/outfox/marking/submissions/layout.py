"""Decides, from the whole download, which site's names it has, and so whose each file is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from outfox import limits
from outfox.errors import InputError
from outfox.marking.notices import Kind
from outfox.marking.refusals import Choice, Refusal
from outfox.marking.submissions import (
    archives,
    authors,
    blackboard,
    brightspace,
    canvas,
    canvas_quiz,
    contents,
    moodle,
    plain,
    teams,
)
from outfox.marking.submissions.archives import Upload
from outfox.marking.submissions.submission import Owned, Reading, Unclear
from outfox.wording import listing


class _Site(NamedTuple):
    title: str
    read: Callable[[Sequence[Upload], Reading], list[Owned]]


# Canvas's names are the easiest to mistake, so it comes last, and loses a tie.
_SITES = {
    "moodle": _Site(moodle.TITLE, moodle.read),
    "blackboard": _Site(blackboard.TITLE, blackboard.read),
    "brightspace": _Site(brightspace.TITLE, brightspace.read),
    "teams": _Site(teams.TITLE, teams.read),
    "canvas-quiz": _Site(canvas_quiz.TITLE, canvas_quiz.read),
    "canvas": _Site(canvas.TITLE, canvas.read),
}
_MOST_ZIPS_DEEP = 3
_NO_LAYOUT = (
    'There is no layout "{layout}". Give --layout a site ({sites}), or a path with '
    'NAME in place of each student\'s file or folder, such as "*/NAME".'
)
_NO_LAYOUT_IN_PAGE = (
    'There is no layout "{layout}". Name a site ({sites}), or a path with '
    'NAME in place of each student\'s file or folder, such as "*/NAME".'
)


class Sorted(NamedTuple):
    titles: list[str]  # of the layouts that were read
    owned: list[Owned]


def decided(files: list[Upload], reading: Reading) -> Sorted:
    found = _by_sites(files, reading)
    for _ in range(_MOST_ZIPS_DEEP):
        taken = {each.source for each in found.owned}
        if classes := _zipped_classes([file for file in files if file not in taken], reading):
            files = [inner for file in files for inner in classes.get(file, [file])]
            found = _by_sites(files, reading)
        else:
            break
    rest = _beside(found.owned, files)
    students = list(plain.students_in(rest, reading.exercise, reading.class_folders))
    is_classroom = authors.is_classroom(students, reading.exercise)
    titles = [authors.CLASSROOM if is_classroom else plain.TITLE] if students else []
    whole = Sorted(found.titles + titles, found.owned + authors.owned(students, reading.exercise))
    return _noting_the_rest(whole, files, reading)


def chosen(files: list[Upload], reading: Reading, layout: str) -> Sorted:
    """`layout` is a site's name, or a pattern with NAME where the student's name is."""
    pattern = layout.replace("\\", "/").strip("/")
    if site := _SITES.get(layout.lower()):
        if not site.read(files, reading):
            files = _unzipped_above(files, max(len(file.parts) for file in files))
        found = Sorted([site.title], site.read(files, reading))
    elif layout.lower() == "classroom":
        loose = [plain.Entry(len(file.parts) - 1, [file]) for file in files if file.opener]
        found = Sorted([authors.CLASSROOM], authors.owned(loose, reading.exercise))
    elif pattern.split("/").count(plain.STUDENT) == 1:
        files = _unzipped_above(files, pattern.split("/").index(plain.STUDENT))
        students = plain.by_pattern(files, pattern)
        found = Sorted([plain.TITLE], authors.owned(students, reading.exercise, is_chosen=True))
    else:
        sites = listing(sorted([*_SITES, "classroom"]), "or")
        raise Refusal(
            _NO_LAYOUT.format(layout=layout, sites=sites),
            in_page=_NO_LAYOUT_IN_PAGE.format(layout=layout, sites=sites),
            choice=Choice("layout"),
        )
    if not found.owned:
        raise Unclear(
            f'No file in this fits --layout "{layout}". One is "{files[-1].path}".',
            f'No file in this fits "{layout}". One is "{files[-1].path}". Which layout has it?',
        )
    return _noting_the_rest(found, files, reading)


def _by_sites(files: list[Upload], reading: Reading) -> Sorted:
    """A student may give a file any name, so the site that explains most files goes first."""
    found = Sorted([], [])
    while files:
        title, owned, doubt = "", list[Owned](), None
        for site in _SITES.values():
            try:
                if len(claimed := site.read(files, reading)) > len(owned):
                    title, owned = site.title, claimed
            except Unclear as unclear:
                doubt = doubt or unclear
        if doubt and not owned:
            raise doubt
        if not owned:
            break
        found = Sorted([*found.titles, title], found.owned + owned)
        taken = {each.source for each in owned}
        files = [file for file in files if file not in taken]
    return found


def _beside(owned: list[Owned], files: list[Upload]) -> list[plain.Entry]:
    """What a site did not name, such as work that came by e-mail and was put with the rest."""
    taken = {each.source for each in owned}
    enclosing = {each.source.parts[:n] for each in owned for n in range(each.depth + 2)}
    rest = [file for file in files if file not in taken]
    return [
        entry
        for depth in range(max(map(len, enclosing), default=0) + 1)
        for entry in plain.entries(rest, depth)
        if (path := entry.files[0].parts[: depth + 1]) not in enclosing
        and (not depth or path[:-1] in enclosing)
        and (entry.has_code or not owned)
    ]


def _noting_the_rest(found: Sorted, files: list[Upload], reading: Reading) -> Sorted:
    taken = {each.source for each in found.owned}
    rest = [f.path for f in files if f.opener and f not in taken and f.name != "index.html"]
    reading.notices += Kind.NOBODYS_FILES.if_any(paths=rest)
    return found


def _zipped_classes(files: list[Upload], reading: Reading) -> dict[Upload, list[Upload]]:
    """The contents of each zip that may not be one student's, to be judged as a folder."""
    classes, exercise = {}, reading.exercise
    code = list(filter(contents.is_code, files))
    for file in filter(contents.is_zip, code):
        inside = _unzipped(file)
        if not inside:
            continue
        folder = plain.Entry(len(file.parts) - 1, inside)
        if plain.programs_in(folder, exercise) or (
            len(code) == 1
            and (any(map(contents.is_zip, inside)) or plain.encloses_class(folder, exercise))
        ):
            classes[file] = inside
    return classes


def _unzipped_above(files: list[Upload], depth: int) -> list[Upload]:
    """With each zip that lies above the students' level opened."""
    for _ in range(_MOST_ZIPS_DEEP):
        zips = {f: _unzipped(f) for f in files if contents.is_zip(f) and len(f.parts) <= depth}
        files = [inner for file in files for inner in zips.get(file) or [file]]
    return files


def _unzipped(file: Upload) -> list[Upload]:
    """As if it were a folder. Empty if it cannot be read, which marking then explains."""
    folder = (*file.parts[:-1], file.name[: -len(".zip")])
    try:
        return archives.inside(file, limits.CLASS_ZIP_BYTES, "a zip in a zip", folder)
    except InputError:
        return []
