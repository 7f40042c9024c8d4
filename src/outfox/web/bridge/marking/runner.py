"""The page's `Runner`. Python there cannot wait for a sandbox, so it stops, and starts again.

`mark_class` is stopped while any program has no result. A program's judges are stopped at the
first job that has not been run: the page runs it, and they start again with all the endings.
"""

import json
from binascii import b2a_base64
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from outfox.exercises import judging
from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure
from outfox.exercises.results import Result
from outfox.exercises.student_files import StudentFiles
from outfox.marking import grading
from outfox.marking.journal import digest_of
from outfox.marking.runner import Programs, Results, checked
from outfox.marking.sandbox import inside, missing_modules, packing
from outfox.runner.connection import RunningJob
from outfox.runner.messages import Message
from outfox.runner.program import Program
from outfox.web.bridge import Json

# Neither shows what the program would do on another computer, so neither costs a point.
_STOPS = {
    "clock": Failure(
        cause="The program ran for so long that it was stopped. It may be stuck, or this computer "
        "may have been busy.",
        advice="A teacher must look at it, or mark it again.",
    ),
    "crash": Failure(
        cause="Python crashed in the browser, or ran out of room, while it checked this program.",
        advice="A teacher must look at it, or mark it again.",
    ),
}
_MOST_JOBS = 500  # for one program, which is far more than any check asks for


class Unfinished(Exception):
    """Some programs have still to be run."""


class _NeedsJob(BaseException):
    """No `Exception`, which the judges would take for a fault."""

    def __init__(self, job: Json) -> None:
        self.job = job


class PageRunner:
    protection = "a sandbox in the browser (no network, none of your files, no other submission)"

    def __init__(self, folder: Path) -> None:
        """`folder` has a file for each result that the journal does not have."""
        self._folder = folder
        self.unmarked: dict[str, _Check] = {}  # by their keys

    def check_all(self, exercise: Exercise, programs: Programs) -> Results:
        self.unmarked = {}
        for label, work in programs:
            key = grading.key_of(exercise, label, work)
            if (file := self._folder / key).exists():
                yield label, (result := _read(file))
                if grading.is_final(result):  # so the journal has it by now
                    file.unlink()
            else:
                self.unmarked[key] = _Check(exercise, work)
        if self.unmarked:
            raise Unfinished

    def judge(self, key: str, ending: Json | None) -> Json | None:
        """Hears how the last job ended. Gives the next, or None once the program has a result."""
        if key not in self.unmarked:
            return None
        try:
            result = self.unmarked[key].result(ending)
        except _NeedsJob as need:
            return need.job
        self._folder.mkdir(exist_ok=True)
        fields = {"result": result.stored(), "timed_out": result.timed_out}
        (self._folder / key).write_text(json.dumps(fields), "utf-8")
        del self.unmarked[key]
        return None

    def spoilt(self) -> list[Path]:
        """The files of the results that another run may improve on."""
        return [file for file in self._folder.glob("*") if not grading.is_final(_read(file))]


def _read(file: Path) -> Result:
    fields = json.loads(file.read_bytes())
    return replace(Result.from_stored(fields["result"]), timed_out=fields["timed_out"])


class _Check:
    def __init__(self, exercise: Exercise, work: StudentFiles) -> None:
        self._exercise, self._work = exercise, work
        self._ended: dict[str, tuple[list[Message], str]] = {}  # by the job's id
        self._asked: Counter[str] = Counter()
        self._rechecks: dict[str, Result] = {}

    def result(self, ending: Json | None) -> Result:
        """An ending has a "stop", or else the job's "id", its "messages" and what it "returned"."""
        if ending and "stop" in ending:
            return replace(
                judging.undecided(self._exercise, _STOPS[ending["stop"]]), timed_out=True
            )
        if ending:
            messages = filter(None, map(packing.message_in, ending["messages"]))
            self._ended[ending["id"]] = list(messages), ending["returned"]
        self._asked.clear()
        return checked(self._judged, self._exercise, self._work)

    def _judged(self, exercise: Exercise, work: StudentFiles) -> Result:
        if len(self._ended) > _MOST_JOBS:
            raise packing.JobError("The check does not come to an end.")
        with work.unpacked() as program:
            result = judging.check(exercise, program, self._connect, rechecks=self._rechecks)
        return missing_modules.allowed_for(result, work)

    def _connect(
        self, job: str, program: Program, request: object
    ) -> AbstractContextManager[RunningJob]:
        """Judges repeat themselves, so a job is known by its place among those on that source."""
        subject = digest_of([job, program.source])
        self._asked[subject] += 1
        if (job_id := f"{subject} {self._asked[subject]}") not in self._ended:
            task = b2a_base64(packing.task(job, program, request)).decode()
            raise _NeedsJob({"id": job_id, "name": job, "task": task})
        return nullcontext(_EndedJob(*self._ended[job_id]))


class _EndedJob:
    failure: BaseException | None = None

    def __init__(self, messages: list[Message], returned: str) -> None:
        self._unread, self._returned = iter(messages), returned

    def __iter__(self) -> Iterator[Message]:
        yield from self._unread
        returned, self._returned = self._returned, inside.DONE
        if returned == inside.NO_MEMORY:
            self.failure = MemoryError()
        elif returned != inside.DONE:
            raise packing.JobError(returned)
