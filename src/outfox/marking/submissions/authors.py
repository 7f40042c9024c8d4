"""Names the files and folders that no course site has given an id.

Google Classroom puts a whole class in one folder, as `robot.py`, `robot(1).py` and perhaps
`robot - Mira Quill.py`. So there `(1)` marks another student, and not another attempt.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from outfox.exercises.exercise import Exercise
from outfox.exercises.saved_work import id_of
from outfox.marking.submissions import contents, find_program, plain
from outfox.marking.submissions.file_names import CLASH, is_nameless, stem
from outfox.marking.submissions.plain import Entry
from outfox.marking.submissions.submission import Owned

CLASSROOM = "a Google Classroom folder"

_SIGNED = re.compile(r"(?P<title>.+) - (?P<name>[^\d_()]+?)(?: ?\(\d+\))?")


def is_classroom(entries: Sequence[Entry], exercise: Exercise) -> bool:
    # A browser numbers a second Hand in too, but that file has its pupil's name.
    numbered = (name for entry in entries if CLASH.search(name := stem(entry.name)))
    has_clash = any(not name.startswith(f"{id_of(exercise)}-") for name in numbered)
    is_flat = all(entry.is_file for entry in entries)
    return is_flat and (has_clash or bool(_signatures(entries, exercise)))


def owned(entries: Sequence[Entry], exercise: Exercise, is_chosen: bool = False) -> list[Owned]:
    """`is_chosen` if the teacher has said that these entries' names are the students'."""
    signatures = {} if is_chosen else _signatures(entries, exercise)
    stems = Counter(stem(entry.name) for entry in entries)
    found: list[Owned] = []
    by_author: dict[tuple[str, str], list[list[Owned]]] = defaultdict(list)
    for entry in entries:
        label = stem(entry.name) if entry.is_file else entry.name
        says_nothing = is_nameless(label, exercise)
        if says_nothing and stems[label] > 1 and not entry.name.lower().endswith(".py"):
            label = entry.name  # robot.ipynb and robot.py are two students'
        files, author = plain.owned(entry, label), ""
        if signed := signatures.get(entry.name):
            author = signed["name"].strip()
            files = [files[0]._replace(parts=[signed["title"] + entry.name[signed.end() :]])]
        is_teachers_name = is_chosen or not entry.is_file or label.isdigit()
        # One word after a dash may be no name, as in "robot - Copy.py".
        if " " not in author and (says_nothing or not is_teachers_name):
            author = find_program.author(exercise, [f for o in files if (f := o.file)]) or author
        if author:
            files = [each._replace(author=author) for each in files]
            by_author[files[0].class_folder, author.casefold()].append(files)
        else:
            found += files
    for hand_ins in by_author.values():
        found += _under_one_name(hand_ins, exercise)
    return found


def _signatures(entries: Sequence[Entry], exercise: Exercise) -> dict[str, re.Match[str]]:
    """The files that are named "title - student", and not "student - title"."""
    matches = {
        entry.name: match
        for entry in entries
        if entry.is_file
        and (match := _SIGNED.fullmatch(stem(entry.name)))
        and not is_nameless(match["name"], exercise)
    }
    titles, names = ({match[side] for match in matches.values()} for side in ("title", "name"))
    has_our_title = any(is_nameless(title, exercise) for title in titles)
    return matches if has_our_title or len(titles) < len(names) else {}


def _under_one_name(hand_ins: list[list[Owned]], exercise: Exercise) -> list[Owned]:
    """One student's files; or, if they hold different programs, a row for each, which waits."""
    everything = [each for files in hand_ins for each in files]
    name = everything[0].author
    if len(hand_ins) == 1 or len(_programs(everything, exercise)) < 2:
        return [each._replace(student=each.student._replace(name=name)) for each in everything]
    return [
        each._replace(student=each.student._replace(name=name), namesake=each.student.name)
        for each in everything
    ]


def _programs(files: Sequence[Owned], exercise: Exercise) -> set[str]:
    """The text of each, which for an archive that cannot be opened is its name."""
    named = [replace(each.source, parts=(file.name,)) for each in files if (file := each.file)]
    texts = set()
    for file in contents.without_helpers(named):
        if contents.is_answer(exercise, file):
            work = find_program.if_any(exercise, [file])
            texts.add(work.text if work else file.name)
    return {text for text in texts if not contents.is_blank(exercise, text)}
