"""Loads a teacher's exercise: from their folder, or from the data that was handed out."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from outfox.exercises.authored import definition, kept_cases
from outfox.exercises.authored.building import built
from outfox.exercises.authored.definition import CheckSpec
from outfox.exercises.authored.folder import CASES, HANDOUT, STARTER, Folder, digest_of, read
from outfox.exercises.authored.kept_cases import Kept
from outfox.exercises.calls.outcome import ANY
from outfox.exercises.exercise import CHECKS_FILE, PACKED_FILE, Exercise
from outfox.exercises.teachers_computer import TeachersComputer
from outfox.wording import count, printable, shortened

_DRAWN = "{check} is tried on {cases}."
_SOME_DROPPED = (
    "{check} is tried on {cases}. Your answer gives no result for {dropped} more, such as "
    "{example}, so those are dropped."
)
_CHANGES = (
    "In the check {check}, your answer returns a value and also changes its arguments, so students "
    "must change them in the same way. If your task does not ask for that, add to the check: "
    "check_arguments = false"
)
_NOT_NAMED = f"Students must write {{call}}, but neither {HANDOUT} nor {STARTER} names it."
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
    return _of_cases(folder, _kept(folder, computer))


def built_in(material: Path) -> Exercise:
    """Its cases are trusted, whatever has strayed into the folder. A site has only the data."""
    if (material / PACKED_FILE).exists():
        exercise = from_packed(material / PACKED_FILE)
    else:
        folder = read(material)
        exercise = _of_cases(folder, kept_cases.in_folder(folder))
    return replace(exercise, is_built_in=True)


def _of_cases(folder: Folder, kept: Kept) -> Exercise:
    checks = kept.specs(folder)
    digest = digest_of(
        [definition.as_json(replace(check, points=0)) for check in checks if not check.by_teacher],
        folder.starter,
        folder.answer,  # which decides what is a near-copy
        folder.data,
    )
    return built(folder.definition(checks), digest, folder)


def _kept(folder: Folder, computer: TeachersComputer | None) -> Kept:
    if _is_current(kept := kept_cases.in_folder(folder), folder):
        return kept
    if not computer:
        cause = "This has changed since its cases were drawn, and they cannot be drawn here."
        raise folder.error(CHECKS_FILE, None, cause)
    if not _is_current(spare := kept_cases.on_this_computer(folder), folder):
        from outfox.exercises.authored.proving import proved

        spare = proved(folder, kept, computer)
        for remark in dict.fromkeys(_remarks(folder, spare, kept)):
            computer.tell(remark)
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


def _remarks(folder: Folder, kept: Kept, earlier: Kept) -> Iterator[str]:
    """What a teacher should know of new cases, though it need not be a mistake."""
    for check in kept.specs(folder):
        if not check.call:
            continue
        drawn = kept.checks[check.id]
        if drawn.recipe and drawn != earlier.checks.get(check.id):
            yield _tally(check, drawn)
        results = [case.expected for case in check.expectation.cases]
        if check.check_arguments is None and any(r.after and r.value != ANY for r in results):
            yield _CHANGES.format(check=check.id)
        if check.call not in folder.handout + folder.starter:
            yield _NOT_NAMED.format(call=check.call)


def _tally(check: CheckSpec, drawn: kept_cases.Drawn) -> str:
    cases = drawn.expectation.cases
    dropped = {*drawn.arguments} - {case.arguments for case in cases}
    shortest = min(sorted(dropped), key=len, default="")
    return (_SOME_DROPPED if dropped else _DRAWN).format(
        check=check.id,
        cases=count(len(cases), "case"),
        dropped=len(dropped),
        example=printable(shortened(f"{check.call}({shortest})")),
    )
