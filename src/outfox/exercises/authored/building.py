"""Makes an `Exercise` of a teacher's definition."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from outfox.exercises.authored.definition import CheckSpec, Definition, as_json
from outfox.exercises.authored.folder import Folder
from outfox.exercises.authored.judges import Evidence, functions_of, judge
from outfox.exercises.authored.samples import samples
from outfox.exercises.exercise import Authored, Criterion, Exercise
from outfox.exercises.teacher_check import TeacherCheck
from outfox.runner.connection import Connect
from outfox.runner.program import Program
from outfox.wording import listing, shortened


def built(definition: Definition, digest: str, folder: Folder | None = None) -> Exercise:
    """`digest` is of all that could change a mark or its feedback."""
    checks = definition.checks
    material = Authored(definition.starter, definition.handout, partial(_packed, definition))
    if folder:
        material = material._replace(
            answer=folder.answer, folder=folder.path, attachments=folder.attachments
        )
    return Exercise(
        id=definition.id,
        title=definition.title,
        parts=_parts(checks),
        criteria=tuple(_criterion(check) for check in checks if not check.by_teacher),
        teacher_checks=tuple(
            TeacherCheck(each.id, each.name, each.points, each.part)
            for each in checks
            if each.by_teacher
        ),
        withheld_points=definition.withheld_points,
        probe=partial(_probe, definition),
        samples=partial(samples, definition),
        material=material,
        is_built_in=False,
        data=lambda exercise: definition.data,
        functions="|".join(map(re.escape, functions_of(checks))),
        has_everyday_names=True,
        settings={"digest": digest},
    )


def _criterion(check: CheckSpec) -> Criterion[Evidence]:
    judge_it = partial(judge, check.id)
    return Criterion(check.id, check.part, check.name, check.points, judge_it, hidden=check.hidden)


def _parts(checks: tuple[CheckSpec, ...]) -> dict[int, str]:
    return {
        part: shortened(listing(check.id for check in checks if check.part == part))
        for part in sorted({check.part for check in checks if check.part})
    }


@contextmanager
def _probe(
    definition: Definition, exercise: Exercise, program: Program, connect: Connect
) -> Iterator[Evidence]:
    yield Evidence(_as_marked(definition, exercise), program, connect)


def _packed(definition: Definition, exercise: Exercise) -> str:
    return as_json(_as_marked(definition, exercise))


def _as_marked(definition: Definition, exercise: Exercise) -> Definition:
    ids = {each.id for each in exercise.marked} | {each.id for each in exercise.teacher_checks}
    checks = tuple(check for check in definition.checks if check.id in ids)
    return replace(definition, checks=checks, withheld_points=exercise.withheld_points)
