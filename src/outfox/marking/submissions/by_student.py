"""Sorts the files of a download into one submission a student: their latest attempt."""

import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from outfox.errors import InputError
from outfox.exercises.exercise import Exercise
from outfox.marking.notices import Kind, Notice
from outfox.marking.refusals import Choice, Refusal
from outfox.marking.submissions import archives, canvas, contents, layout
from outfox.marking.submissions.file_names import CLASH, is_nameless, stem
from outfox.marking.submissions.submission import Owned, Reading, Student, Submission, Unclear
from outfox.wording import listing

_WHICH_ASSIGNMENT = (
    "This holds several assignments: {names}. Say which to mark, as in --layout {example}."
)
_ONE_FILE = (
    "The students' work must be a zip or a folder. To mark one program, put it in a folder with "
    "any files that it needs. A gradebook goes after --gradebook."
)


class Download(NamedTuple):
    layouts: list[str]  # such as "a Canvas download"
    submissions: list[Submission]  # in order of name
    notices: list[Notice]
    names: set[str]  # every name by which another layout could call these students
    class_folders: set[str]  # those that hold students' files or folders, unless a layout said so

    @property
    def tells_of_late_work(self) -> bool:
        """A quiz's files are Canvas's too, but their names do not say which are late."""
        return canvas.TITLE in self.layouts


def refuse_one_file(source: Path) -> None:
    if source.is_file() and source.suffix.lower() != ".zip" and not zipfile.is_zipfile(source):
        raise InputError(_ONE_FILE, str(source))


@contextmanager
def opened(
    source: Path,
    exercise: Exercise,
    leave_out: Collection[Path] = (),
    chosen_layout: str | None = None,
    roster: Mapping[str, str] | None = None,
    class_folders: Collection[str] = (),
) -> Iterator[Download]:
    """The submissions in a folder or zip. Their files are read on demand."""
    with ExitStack() as stack:
        if source.is_dir():
            files = archives.in_folder(source, leave_out)
        else:
            archive = stack.enter_context(archives.open_zip(source, str(source)))
            files = archives.in_zip(archive, str(source))
        name, _, assignment = (chosen_layout or "").partition(":")
        reading = Reading(exercise, roster or {}, bool(name), class_folders)
        try:
            is_chosen = files and name
            found = (
                layout.chosen(files, reading, name) if is_chosen else layout.decided(files, reading)
            )
            owned = _of_one_assignment(found.owned, reading, assignment)
        except Unclear as unclear:
            choice = Choice("layout", unclear.layouts) if unclear.question else None
            in_page = unclear.question or str(unclear)
            raise Refusal(str(unclear), str(source), in_page=in_page, choice=choice) from None
        if not owned:
            raise InputError("There are no submissions in this.", str(source))
        submissions = _by_student(owned, reading)
        reading.notices += Kind.NAMED_BY_THEMSELVES.if_any(
            students=sorted({each.student.name for each in owned if each.author})
        )
        reading.notices += Kind.NAMELESS_FILES.if_any(
            paths=[each.label for each in submissions if is_nameless(each.label, exercise)]
        )
        names = {stem(part) for each in owned for part in each.source.parts[: each.depth + 1]}
        names |= {each.label for each in submissions}
        folders = set() if name else {each.class_folder for each in owned}
        yield Download(found.titles, submissions, reading.notices, names, folders)


def _of_one_assignment(owned: list[Owned], reading: Reading, wanted: str) -> list[Owned]:
    titles = sorted({each.assignment for each in owned if each.assignment})
    likely = [title for title in titles if title.casefold() == wanted.strip().casefold()]
    if not wanted:
        likely = titles if len(titles) < 2 else _answered(owned, reading.exercise)
    if titles and len(likely) != 1:
        choices = likely or titles
        site = next(each.student.site for each in owned if each.assignment) or "teams"
        names = listing(f'"{title}"' for title in choices)
        raise Unclear(
            _WHICH_ASSIGNMENT.format(names=names, example=f'"{site}:{choices[0]}"'),
            "This holds several assignments. Which is to be marked?",
            {f"{site}:{title}": title for title in choices},
        )
    kept = [each for each in owned if each.assignment in ("", *likely)]
    if len(titles) > 1:
        reading.notices.append(Kind.ONE_OF_SEVERAL_ASSIGNMENTS(number=len(titles), title=likely[0]))
    absent = {each.student.name for each in owned} - {each.student.name for each in kept}
    reading.notices += Kind.ONLY_OTHER_ASSIGNMENTS.if_any(students=sorted(absent))
    return kept


def _answered(owned: list[Owned], exercise: Exercise) -> list[str]:
    """The assignments for which someone handed in this exercise."""
    titles: set[str] = set()
    for each in owned:
        is_new = each.assignment and each.assignment not in titles
        if is_new and each.file and contents.is_answer(exercise, each.file):
            titles.add(each.assignment or "")
    return sorted(titles)


def _by_student(owned: list[Owned], reading: Reading) -> list[Submission]:
    groups: dict[tuple[Student, str, str], list[Owned]] = defaultdict(list)
    for each in sorted(owned, key=lambda each: each.order):
        groups[each.student, each.class_folder, each.namesake].append(each)
    namesakes = Counter(student.name for student, _, _ in groups)
    stems = {stem(each.source.parts[each.depth]) for each in owned}
    clashing = {CLASH.sub("", name) for name in stems if CLASH.search(name)}
    submissions: dict[str, Submission] = {}
    for (student, folder, namesake), group in groups.items():
        label = student.name
        is_unclear = namesakes[label] > 1 or label in ("", "Participant")
        if is_unclear and (detail := student.id or namesake or folder):
            label = f"{label} ({detail})".strip()
        while label in submissions:  # marks are kept by label, so no two may share one
            label += " (another)"
        attempt = _latest_attempt(reading.roster.get(student.id or "", label), group, reading)
        is_named = student.site or group[0].author
        has_clash = CLASH.sub("", student.name) in clashing
        uploads = dict.fromkeys(each.canvas_name for each in attempt if each.canvas_name)
        submissions[label] = Submission(
            label,
            student._replace(canvas_files=tuple(uploads)),
            late=any(each.late for each in attempt),
            files=tuple(file for each in attempt if (file := each.file)),
            is_nameless=not is_named and (has_clash or is_nameless(student.name, reading.exercise)),
            shares_name=bool(namesake),
            other_labels=[] if student.site else _other_labels(group, reading),
            file_label="" if student.site else stem(group[0].source.parts[group[0].depth]),
        )
    return sorted(submissions.values(), key=lambda each: (each.label.casefold(), each.label))


def _other_labels(owned: list[Owned], reading: Reading) -> list[str]:
    """What an earlier release may have called this work. A chosen layout overrules its reading."""
    paths = [each.source.parts[each.depth :] for each in owned]
    names = {stem(part) for path in paths for part in (path[:1] if reading.is_chosen else path)}
    names |= {name.rpartition(" - ")[2] for name in names} | {owned[0].student.name}
    return sorted({*names, *(f"{name} ({owned[0].class_folder})" for name in names)})


def _latest_attempt(name: str, owned: list[Owned], reading: Reading) -> list[Owned]:
    """A report or a comment that is handed in afterwards does not withdraw the program."""
    latest = max(each.attempt for each in owned)
    with_code = [each.attempt for each in owned if each.file and contents.is_code(each.file)]
    marked = max(with_code, default=latest)
    if marked != latest:
        reading.notices.append(Kind.EARLIER_ATTEMPT(student=name))
    return [each for each in owned if each.attempt == marked]
