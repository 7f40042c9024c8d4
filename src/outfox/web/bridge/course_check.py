"""Check, in the course. The points are those that a teacher gets for the file that Download gives.

What is in an editor is also played alone: it may be a new win, and its advice must count lines as
the editor does.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from outfox.exercises import judging
from outfox.exercises.course.course_file import Codes, CourseFile, Place, by_lesson, started
from outfox.exercises.course.judges import Proofs
from outfox.exercises.failure import Failure
from outfox.exercises.results import Check, Result
from outfox.robot.lessons.lesson import Lesson
from outfox.runner.program import Program
from outfox.web.bridge import Json
from outfox.web.bridge.exercises.checking import laid_out, to_come
from outfox.web.bridge.exercises.connection import Tell, connecting
from outfox.web.bridge.exercises.desk import exercise_named, files_of
from outfox.web.bridge.lesson_alone import LessonAlone
from outfox.web.bridge.lessons import course_of

_SPOILT = (
    "This lesson wins by itself. But your lessons are marked as one program, and there the code "
    "of another lesson spoils it. Look for lines that are outside every function."
)


def check(
    exercise: str,
    codes: Codes,
    report: Tell,
    won: Mapping[str, str] = {},
    earlier: Mapping[str, Sequence[str]] = {},
    lost: Sequence[Json] = (),
) -> Json:
    """`answers` has the new wins, and each place has a lesson's id for its `file`.

    `won` are the answers that are kept. Where none is, `earlier` versions may hold one.
    """
    with files_of(exercise, "", {}).unpacked() as empty:
        marking = _Marking(exercise, codes, won, empty, report, lost)
        file = marking.file()
        result = marking.judged(file)
        answers = marking.new_wins(result, earlier)
        if (with_wins := marking.file()).source != file.source:
            file, result = with_wins, marking.judged(with_wins)
        checks = tuple(marking.explained(each, file, result) for each in result.checks)
    repair = result.repair
    place = repair and _placed(Failure(place=repair.place), file.place).place
    repair = replace(repair, place=place) if repair and place else None
    result = replace(result, checks=checks, repair=repair)
    more = {"answers": answers, "to_come": to_come(exercise_named(exercise))}
    return laid_out(result, replace(empty, source=file.source)) | more


class _Marking:
    def __init__(
        self,
        name: str,
        codes: Codes,
        won: Mapping[str, str],
        empty: Program,
        tell: Tell,
        lost: Sequence[Json],
    ) -> None:
        self._name, self._exercise, self._course = name, exercise_named(name), course_of(name)
        self._folder, self._connect = empty.folder, connecting(tell, lost)
        self._texts, self._won = by_lesson(self._course, codes), by_lesson(self._course, won)
        self._begun = {lesson.id: lesson for lesson in started(self._texts)}

    def file(self) -> CourseFile:
        return CourseFile(self._texts, self._won)

    def judged(self, file: CourseFile) -> Result:
        with files_of(self._name, file.source, {}).unpacked() as program:
            return judging.check(self._exercise, program, self._connect)

    def new_wins(self, result: Result, earlier: Mapping[str, Sequence[str]]) -> Json:
        """From now on they are in the `file`."""
        passed = {check.id for check in result.checks if check.status == "passed"}
        answers = {}
        for lesson, code in self._texts.items():
            latest = [code] if lesson.id in self._begun and not result.timed_out else []
            if lesson.id in passed and lesson not in self._won:
                winner: LessonAlone | None = LessonAlone(lesson, self._texts)
            else:
                winner = self._first_to_win(lesson, [*latest, *earlier.get(lesson.id, ())])
            if winner:
                answers[lesson.id] = winner.answer
                self._won[lesson] = "".join(winner.answer.values())
        return answers

    def explained(self, check: Check, file: CourseFile, result: Result) -> Check:
        if not check.failure or (check.is_to_do and check.id not in self._begun):
            return check
        failure = _placed(check.failure, file.place)
        # An error that stops the whole file is that of the lesson in which it lies.
        lesson = self._begun.get(check.id) or (
            failure.place and self._begun.get(failure.place.file)
        )
        if lesson and check.status == "failed" and not result.timed_out:
            failure = self._failure_alone(lesson) or Failure(happened=_SPOILT, place=failure.place)
        return replace(check, failure=failure)

    def _first_to_win(self, lesson: Lesson, versions: Sequence[str]) -> LessonAlone | None:
        for code in versions:
            alone = LessonAlone(lesson, self._texts | {lesson: code})
            if "".join(alone.answer.values()) == self._won.get(lesson):
                break
            program = replace(alone.program, folder=self._folder)
            if Proofs(program, self._course, [lesson], self._connect).by_lesson[lesson.id].proved:
                return alone
        return None

    def _failure_alone(self, lesson: Lesson) -> Failure | None:
        alone = LessonAlone(lesson, self._texts)
        others = frozenset(each.id for each in self._exercise.criteria) - {lesson.id}
        program = replace(alone.program, folder=self._folder)
        result = judging.check(
            replace(self._exercise, left_out=others), program, self._connect, searches=False
        )
        failure = next((each.failure for each in result.checks if each.failure), None)
        return failure and _placed(failure, alone.place)


def _placed(failure: Failure, place_of: Callable[[int], Place | None]) -> Failure:
    place = failure.place
    if place:
        found = place_of(place.line)
        place = replace(place, file=found.lesson.id, line=found.line) if found else None
    notes = tuple(_placed(note, place_of) for note in failure.notes)
    return replace(failure, place=place, notes=notes)
