"""Loads a teacher's exercise: from their folder, or from the data that was handed out."""

from dataclasses import replace
from pathlib import Path

from outfox.exercises.authored import definition, kept_cases
from outfox.exercises.authored.building import built
from outfox.exercises.authored.folder import CASES, Folder, digest_of, read
from outfox.exercises.authored.kept_cases import Kept
from outfox.exercises.exercise import CHECKS_FILE, PACKED_FILE, Exercise
from outfox.exercises.teachers_computer import TeachersComputer
from outfox.wording import count, printable, shortened

_DRAWN = "{check} is tried on {cases}."
_SOME_DROPPED = (
    "{check} is tried on {cases}. Your answer gives no result for {dropped} more, such as "
    "({example}), so those are dropped."
)
_KEPT = (
    "The cases are kept in {path}. Leave that file there: with it, every computer tries the same."
)
_KEPT_ELSEWHERE = (
    "{folder} cannot be written, so its cases are kept on this computer, in {path}. "
    "Hand out and mark from here. To use another computer, put that file in the folder, as {name}."
)


def from_packed(path: Path) -> Exercise:
    packed = definition.read(path)
    return built(packed, digest_of(definition.as_json(packed)))


def from_folder(path: Path, computer: TeachersComputer | None) -> Exercise:
    """Nothing is run unless the folder has changed since its cases were drawn."""
    folder = read(path)
    kept = _kept(folder, computer)
    checks = [
        replace(spec, expectation=kept.checks[spec.id].expectation) if not spec.by_teacher else spec
        for spec, _, _ in folder.checks.entries
    ]
    digest = digest_of(
        [definition.as_json(replace(check, points=0)) for check in checks if not check.by_teacher],
        folder.starter,
        folder.answer,  # which decides what is a near-copy
        folder.data,
    )
    return built(folder.definition(checks), digest, folder)


def built_in(material: Path) -> Exercise:
    """A site carries only what would be handed out."""
    packed = material / PACKED_FILE
    exercise = from_packed(packed) if packed.exists() else from_folder(material, None)
    return replace(exercise, is_built_in=True)


def _kept(folder: Folder, computer: TeachersComputer | None) -> Kept:
    if _is_current(kept := kept_cases.in_folder(folder), folder):
        return kept
    if not computer:
        cause = "This has changed since its cases were drawn, and they cannot be drawn here."
        raise folder.error(CHECKS_FILE, None, cause)
    if not _is_current(spare := kept_cases.on_this_computer(folder), folder):
        from outfox.exercises.authored.proving import proved

        spare = proved(folder, kept, computer)
        for check_id, drawn in spare.checks.items():
            if drawn.recipe and drawn != kept.checks.get(check_id):
                computer.tell(_tally(check_id, drawn))
    path = kept_cases.keep(folder, spare)
    if path.parent != folder.path:
        computer.tell(_KEPT_ELSEWHERE.format(folder=folder.path, path=path, name=CASES))
    elif not kept.digest:
        computer.tell(_KEPT.format(path=path))
    return spare


def _is_current(kept: Kept, folder: Folder) -> bool:
    calls = [entry.spec for entry in folder.checks.entries if not entry.spec.by_teacher]
    return kept.digest == folder.digest and all(
        spec.id in kept.checks and bool(kept.checks[spec.id].expectation.cases) == bool(spec.call)
        for spec in calls
    )


def _tally(check_id: str, drawn: kept_cases.Drawn) -> str:
    cases = drawn.expectation.cases
    dropped = {*drawn.arguments} - {case.arguments for case in cases}
    return (_SOME_DROPPED if dropped else _DRAWN).format(
        check=check_id,
        cases=count(len(cases), "case"),
        dropped=len(dropped),
        example=printable(shortened(min(dropped, key=_by_length, default=""))),
    )


def _by_length(text: str) -> tuple[int, str]:
    return len(text), text
