"""Which assignment a folder of marks belongs to, so that no other can write over it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from outfox.exercises import handout
from outfox.exercises.exercise import ASSIGNMENT_FILE, Exercise
from outfox.marking.class_list import Member
from outfox.marking.journal import digest_of
from outfox.marking.refusals import Refusal

ASSIGNMENT = "assignment"  # under which the journal remembers it

_OTHER_ID = (
    'This holds the marks of another assignment, "{old}". For "{new}", choose another folder with '
    '--out. If they are one assignment, put this at the top of its file: id = "{old}"'
)
_OTHER_TASK = (
    "This seems to hold the marks of another assignment: it was set differently, and none of its "
    "programs is in this download. Choose another folder with --out. If you have only corrected "
    "the assignment, first run this with the download that you marked last."
)
_OTHER_ID_IN_PAGE = 'These are the marks of the assignment "{old}", and not of "{new}".'
_OTHER_TASK_IN_PAGE = (
    "These marks were given for an assignment that was set differently. Choose the very one that "
    "they were marked with. If you have only corrected it, add the work that you marked last."
)


def of(exercise: Exercise) -> dict[str, Any]:
    files = exercise.assignment_files.items()
    data = [text for name, text in files if name != ASSIGNMENT_FILE and not name.endswith(".md")]
    if not exercise.is_built_in:  # its copy has the handout too
        data = [exercise.settings["digest"]]
    return {
        "id": exercise.assignment_id or exercise.id,
        "parts": sorted({each.part for each in exercise.marked if each.part}),
        "data": digest_of(data),
    }


def refuse_another(
    out: Path, old: Mapping[str, Any], exercise: Exercise, is_new_work: bool
) -> None:
    """An earlier release's folder has no id, and its title stands in for one."""
    new = of(exercise) | {"title": exercise.title}
    if old.get("id", new["id"]) != new["id"]:
        ids = {"old": old["id"], "new": new["id"]}
        raise Refusal(_OTHER_ID.format(**ids), str(out), in_page=_OTHER_ID_IN_PAGE.format(**ids))
    if is_new_work and any(new[name] != old[name] for name in old):
        raise Refusal(_OTHER_TASK, str(out), in_page=_OTHER_TASK_IN_PAGE)


def is_new_work(exercise: Exercise, earlier: Sequence[Member], present: Sequence[Member]) -> bool:
    """Whether none of the earlier programs is here unchanged. A starter may be, every week."""
    programs = {each.work for each in earlier if each.work}
    programs -= {digest_of(handout.starter(exercise))} if programs else set()
    return bool(programs) and programs.isdisjoint(each.work for each in present)
