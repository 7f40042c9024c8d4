"""Google Classroom's Drive folder: `robot.py`, `robot(1).py` and `robot - Mira Quill.py`.

All of a class's files lie in one folder, so `(1)` marks another student, not another attempt.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from outfox.exercises.exercise import Exercise
from outfox.marking.notices import Kind
from outfox.marking.submissions.archives import Upload
from outfox.marking.submissions.contents import is_answer, is_code, without_helpers
from outfox.marking.submissions.file_names import CLASH, is_personal, stem
from outfox.marking.submissions.submission import Owned, Reading, Student

TITLE = "a Google Classroom folder"

_SIGNED = re.compile(r"(?P<title>.+) - (?P<name>[^\W\d_][^()]*)")


def read(files: Sequence[Upload], reading: Reading) -> list[Owned]:
    """`files` lie loose in one folder. Gives nothing if their names are not Classroom's."""
    signed = _signed(files, reading.exercise)
    has_clash = any(
        CLASH.search(stem(file.name)) and not is_personal(file.name, reading.exercise)
        for file in files
    )
    if not signed and not has_clash and not reading.is_chosen:
        return []
    taken = {each.source for each in signed}
    others = [file for file in files if file not in taken]
    if nameless := [file.name for file in others if not is_personal(file.name, reading.exercise)]:
        reading.notices.append(Kind.NAMELESS_FILES(paths=nameless))
    return signed + [
        Owned(Student(stem(file.name)), file, len(file.parts) - 1, [file.name]) for file in others
    ]


def _signed(files: Sequence[Upload], exercise: Exercise) -> list[Owned]:
    matches = {file: match for file in files if (match := _SIGNED.fullmatch(stem(file.name)))}
    titles, names = (
        {match[side] for file, match in matches.items() if is_code(file)}
        for side in ("title", "name")
    )
    if len(names) == 1 < len(titles) and all(is_personal(title, exercise) for title in titles):
        return []  # as in "Mira Quill - Escape.py" and "Tobin Vask - Escape.py"
    by_name: dict[str, list[Owned]] = defaultdict(list)
    for file, match in matches.items():
        if is_personal(match["name"], exercise):
            own_name = match["title"] + file.name.removeprefix(match[0])
            student = Student(match["name"].strip())
            by_name[student.name].append(Owned(student, file, len(file.parts) - 1, [own_name]))
    return [each for own in by_name.values() if _is_one_program(own, exercise) for each in own]


def _is_one_program(owned: Sequence[Owned], exercise: Exercise) -> bool:
    files = without_helpers([each.file for each in owned if each.file])
    return sum(is_answer(exercise, file) for file in files) < 2
