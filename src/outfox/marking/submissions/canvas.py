"""Canvas's "Download Submissions": `quillmira_LATE_4021_88310_robot.py`.

That is the name, the user's id, the file's id and the file's name. Teachers number files in much
the same way, so a name is Canvas's only if the whole download bears it out.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median

from outfox.marking.submissions.archives import Upload
from outfox.marking.submissions.contents import is_answer, is_code, without_helpers
from outfox.marking.submissions.file_names import is_nameless
from outfox.marking.submissions.submission import Owned, Reading, Student, Unclear, matching

TITLE = "a Canvas download"

_FILE = r"(?:(?P<order>\d{1,20})_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_ID = r"(?P<late>_LATE|_late)?_(?P<id>[1-9]\d{0,19})"
_NAMED = re.compile(rf"(?P<name>[^ .]*?){_ID}_{_FILE}", re.S)
_NUMBERED = re.compile(rf"(?P<name>[^ .]*?_\d+){_ID}_{_FILE}", re.S)
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_[^\W_]{{5}})_{_FILE}", re.S)
_UNCLEAR = (
    "These files are named like a Canvas download, but then {name} handed in {programs} programs. "
    "If that is so, add --layout canvas. If each file is another student's, add --layout {pattern}."
)
_WHOSE = (
    "These files are named like a Canvas download, but then {name} handed in {programs} programs. "
    "Whose are they?"
)


def read(files: Sequence[Upload], reading: Reading) -> list[Owned]:
    anonymous = [_owned(*found) for found in matching(_ANONYMOUS, files)]
    taken = {each.source for each in anonymous}
    splits = [_splits(*found) for found in matching(_NAMED, [f for f in files if f not in taken])]
    owned = _with_attempts(anonymous + list(_settled(splits, reading)))
    return owned if reading.is_chosen or _is_borne_out(owned, files, reading) else []


def letters(name: str) -> str:
    """What Canvas keeps of a name in every kind of download."""
    return re.sub(r"[^a-z0-9]", "", name.lower())


def _owned(file: Upload, depth: int, match: re.Match[str]) -> Owned:
    student = Student(match["name"], "canvas", match.groupdict().get("id"))
    parts = [match["file"] or match["page"], *file.parts[depth + 1 :]]
    late, order = bool(match["late"]), int(match["order"] or 0)
    name = match.string if match["file"] else ""
    return Owned(student, file, depth, parts, late, order=order, canvas_name=name)


def _with_attempts(owned: list[Owned]) -> list[Owned]:
    """An attempt is late or on time as a whole, and a later one has a greater file id."""
    in_order = sorted(owned, key=lambda each: each.order)
    last = {(each.student, each.late): each.order for each in in_order}
    return [each._replace(attempt=(last[each.student, each.late], not each.late)) for each in owned]


def _splits(file: Upload, depth: int, match: re.Match[str]) -> list[Owned]:
    """In `team_7_4021_88310_robot.py` the user may be 7 or 4021."""
    other = _NUMBERED.fullmatch(match.string)
    is_other = other and other["name"] == f"{match['name']}_{match['id']}" and not match["late"]
    return [_owned(file, depth, each) for each in (match, is_other and other) if each]


def _settled(splits: list[list[Owned]], reading: Reading) -> Iterator[Owned]:
    """The likelier split of each name: by the gradebook, or else by the sizes of its numbers."""
    sure_file_ids = [ways[0].order for ways in splits if len(ways) == 1 and ways[0].order]
    usual_file_id = median(sure_file_ids) if sure_file_ids else None
    names = Counter(ways[0].student.name for ways in splits)
    last_numbers = Counter(ways[-1].order for ways in splits)

    def evidence(way: Owned, ways: list[Owned]) -> tuple[bool, bool, float]:
        listed = reading.roster.get(way.student.id or "")
        is_their_name = listed is not None and letters(listed) == letters(way.student.name)
        if usual_file_id and way.order:  # one assignment's files are numbered at about one time
            return is_their_name, listed is not None, -abs(math.log(way.order / usual_file_id))
        # A site has more files than users, and a number in a name is small or follows "team".
        short, long = ways
        is_file_id = long.order > short.order and last_numbers[long.order] == 1
        is_in_name = int(short.student.id or 0) < 1000 or names[short.student.name] > 1
        return is_their_name, listed is not None, way is long and is_file_id and is_in_name

    for ways in splits:
        yield max(ways, key=partial(evidence, ways=ways)) if len(ways) > 1 else ways[0]


def _is_borne_out(owned: list[Owned], files: Sequence[Upload], reading: Reading) -> bool:
    """Raises `Unclear` if the names could be Canvas's, but give students a program too many."""
    code: dict[Student, list[Owned]] = {each.student: [] for each in owned}
    for each in owned:
        code[each.student] += [each] if is_code(each.source) else []
    ids = [student.id for student in code if student.id]
    names_most_programs = 2 * sum(map(len, code.values())) >= sum(map(is_code, files))
    ids_are_shared = bool(ids) and 2 * len(set(ids)) <= len(ids)  # a year, say
    if not owned or not names_most_programs or ids_are_shared:
        return False
    # Canvas renames a second upload, so one student seldom has two files of one name.
    repeats = {
        student: max(Counter(tuple(each.parts) for each in own).values(), default=0)
        for student, own in code.items()
    }
    has_one_name = len({student.name for student in code}) == 1
    folders = {each.source.parts[: each.depth] for each in owned}
    if has_one_name and (max(repeats.values()) > 1 or len(folders) > 1):
        return False
    if len(ids) > 1 and 2 * sum(each in reading.roster for each in ids) > len(ids):
        return True
    programs = {
        student: max(repeats[student], _people_among(own, reading)) for student, own in code.items()
    }
    crowded = [student for student in code if programs[student] > 1]
    worst = max(code, key=programs.__getitem__)
    if 2 * len(crowded) > len(code) or repeats[worst] > 2 or (crowded and has_one_name):
        pattern = "*/" * code[worst][0].depth + "NAME"
        fields = {"name": worst.name, "programs": programs[worst], "pattern": f'"{pattern}"'}
        layouts = {"canvas": "It is a Canvas download", pattern: "Each file is another student's"}
        raise Unclear(_UNCLEAR.format(**fields), _WHOSE.format(**fields), layouts)
    return True


def _people_among(owned: list[Owned], reading: Reading) -> int:
    """How many of one student's programs could be named after different people."""
    if len(owned) < 2:
        return len(owned)
    exercise, owner = reading.exercise, owned[0].student.name
    return len(
        {
            re.sub(r"-\d\.", ".", file.name)
            for file in without_helpers([each.file for each in owned if each.file])
            if not is_nameless(file.name, exercise, owner) and is_answer(exercise, file)
        }
    )
