"""The folder of marks, and the journal in it from which an interrupted run resumes.

The journal has one JSON object a line, and is only ever added to: a heading, then an entry for
each finished mark, each student's file, each file written and each set of facts to remember. A
line that a crash cut short, or of an unknown kind, is passed over.
"""

import errno
import hashlib
import json
import os
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from outfox import storage
from outfox.errors import InputError
from outfox.marking.marks import Marking
from outfox.marking.refusals import Refusal
from outfox.textfile import make_folder

NAME, LOCK = "journal.jsonl", ".lock"
FORMAT = 1

Pieces = Iterable[str | bytes]

_ELSEWHERE = "Choose another folder with --out."
_NOT_OURS = (
    "outfox did not write this, or it has been edited since, so it is kept as it is. "
    "Move it, or choose another folder with --out."
)
_EDITED_MARKS = (
    "This has been edited since outfox wrote it, so it is kept as it is. Put your own scores and "
    "comments in adjustments.csv, in the same folder, where every later run keeps them. "
    "Then move or delete this file, and run the same command again."
)
_EDITED_IN_PAGE = (
    "This is not as outfox wrote it, and marking would write over it. Move it out of the folder "
    "of marks, and open the folder again."
)
_UNREADABLE = "This is not a journal that this outfox can read."
_OTHER_EXERCISE = "This holds the marks of another exercise."
_BUSY = "Another outfox is writing to this folder. Let it finish, then run the same command again."
_DAMAGED = "A student's program is missing from this. Mark the whole class into another folder."


@contextmanager
def opened(folder: Path, exercise: str, outputs: Iterable[str] = ()) -> Iterator["Journal"]:
    """For one run at a time. The system frees the lock if that run is killed."""
    make_folder(folder)
    with ExitStack() as stack:
        if sys.platform != "emscripten":  # where the page's files are its own
            import filelock

            with _explained(folder):
                try:
                    stack.enter_context(filelock.FileLock(folder / LOCK, timeout=0))
                except filelock.Timeout:
                    raise InputError(_BUSY, str(folder)) from None
        yield Journal(folder, exercise, outputs)


class Journal:
    def __init__(self, folder: Path, exercise: str, outputs: Iterable[str] = ()) -> None:
        """Open or start the journal. Refuses a folder in which `outputs` would destroy work."""
        self.folder = folder
        self._path = folder / NAME
        self._markings: dict[str, Marking] = {}
        self._texts: dict[str, int] = {}  # where the line of each starts, by its digest
        self.written: list[Path] = []  # in this run
        self._digests: dict[str, set[str]] = defaultdict(set)  # of what we wrote, by file name
        self.remembered: dict[str, Any] = {}
        is_resumed = self._read(exercise)
        for name in outputs:
            self._refuse_to_lose(name)
        if not is_resumed:
            # In one step, since no later run could read half a heading.
            self.replace(NAME, _line({"format": FORMAT, "exercise": exercise}))
            self.written.clear()

    def finished(self, key: str) -> Marking | None:
        return self._markings.get(key)

    def keep(self, key: str, student: str, marking: Marking) -> None:
        self._add({"key": key, "student": student, **marking.stored()})

    def keep_text(self, text: str) -> str:
        """Keep a student's file, and give the digest by which to ask for it."""
        if (digest := digest_of(text)) not in self._texts:
            self._add({"digest": digest, "text": text})
        return digest

    def text(self, digest: str) -> str:
        if digest not in self._texts:
            raise InputError(_DAMAGED, str(self._path))
        with _explained(self._path), self._path.open("rb") as file:
            file.seek(self._texts[digest])
            return str(_entry(file.readline())["text"])

    def remember(self, facts: Mapping[str, Any]) -> None:
        """Keep JSON values for later runs, which find the latest of each in `remembered`."""
        facts = json.loads(json.dumps(facts))  # as they will be read
        if new := {key: fact for key, fact in facts.items() if self.remembered.get(key) != fact}:
            self._add({"remember": new})

    def has_written(self, name: str) -> bool:
        return bool(self._digests[name])

    def write(self, name: str, pieces: Pieces) -> Path:
        """Replace one of our own files in a single step, so that it is never half written."""
        self._refuse_to_lose(name)
        self._write([(name, pieces)])
        return self.folder / name

    def write_all(self, files: Iterable[tuple[str, Pieces]]) -> list[str]:
        """Write many files. Gives the names of those that are left alone, as they were edited."""
        edited: list[str] = []

        def ours() -> Iterator[tuple[str, Pieces]]:
            for name, pieces in files:
                if self._is_foreign(name):
                    edited.append(name)
                else:
                    yield name, pieces

        self._write(ours())
        return edited

    def replace(self, name: str, data: bytes) -> Path:
        """Replace a file that the teacher edits. The caller has carried their edits over."""
        path = self.folder / name
        with _draft_of(path, [data]) as draft, _explained(path):
            draft.replace(path)
        self.written.append(path)
        return path

    def remove(self, name: str) -> bool:
        """Delete a file if it is as we wrote it, and say whether it was."""
        path = self.folder / name
        with _explained(path):
            is_ours = path.exists() and not self._is_foreign(name)
            if is_ours:
                path.unlink()
        return is_ours

    def remove_others(self, subfolder: str, keep: Collection[str]) -> None:
        """`keep` has whole names, such as "feedback/a.html"."""
        for name in self._digests.keys() - set(keep):
            if name.rpartition("/")[0] == subfolder:
                self.remove(name)

    def _write(self, files: Iterable[tuple[str, Pieces]]) -> None:
        """The journal hears first, so that after a crash each file is still known as ours."""
        with ExitStack() as stack:
            drafts = {
                name: stack.enter_context(_draft_of(self.folder / name, pieces))
                for name, pieces in files
            }
            digests = {name: _digest(draft) for name, draft in drafts.items()}
            new = [name for name in drafts if digests[name] not in self._digests[name]]
            self._add(*({"wrote": name, "sha256": digests[name]} for name in new))
            for name, draft in drafts.items():
                with _explained(self.folder / name):
                    draft.replace(self.folder / name)
                self.written.append(self.folder / name)

    def _is_foreign(self, name: str) -> bool:
        path = self.folder / name
        with _explained(path):
            return path.exists() and _digest(path) not in self._digests[name]

    def _refuse_to_lose(self, name: str) -> None:
        if self._is_foreign(name):
            is_our_marks = name == "grades.csv" and self.has_written(name)
            cause = _EDITED_MARKS if is_our_marks else _NOT_OURS
            raise Refusal(cause, str(self.folder / name), in_page=_EDITED_IN_PAGE)

    def _read(self, exercise: str) -> bool:
        with _explained(self._path):
            if not self._path.exists() or not self._path.stat().st_size:
                return False
            with self._path.open("rb") as file:
                heading = _entry(file.readline())
                if heading.get("format") != FORMAT:
                    cause = f"{_UNREADABLE} {_ELSEWHERE}"
                    raise Refusal(cause, str(self._path), in_page=_UNREADABLE)
                if heading.get("exercise") != exercise:
                    cause = f"{_OTHER_EXERCISE} {_ELSEWHERE}"
                    raise Refusal(cause, str(self.folder), in_page=_OTHER_EXERCISE)
                line = b"\n"
                for line in file:
                    with suppress(KeyError, TypeError, ValueError):
                        self._take(_entry(line), file.tell() - len(line))
            if not line.endswith(b"\n"):
                with self._path.open("ab") as file:
                    file.write(b"\n")  # ends the line that was cut short
        return True

    def _take(self, entry: dict[str, Any], start: int) -> None:
        if "key" in entry:
            self._markings[entry["key"]] = Marking.from_stored(entry)
        if "text" in entry:
            self._texts[entry["digest"]] = start
        if "wrote" in entry:
            self._digests[entry["wrote"]].add(entry["sha256"])
        self.remembered.update(entry.get("remember", {}))

    def _add(self, *entries: dict[str, Any]) -> None:
        with _explained(self._path), self._path.open("ab") as file:
            for entry in entries:
                start, line = file.tell(), _line(entry)
                file.write(line)
                if "key" not in entry:
                    self._take(_entry(line), start)
            file.flush()
            # The rest can be worked out again until one of these relies on it.
            if any("remember" in entry or "wrote" in entry for entry in entries):
                os.fsync(file.fileno())


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def remembered_in(folder: Path) -> dict[str, Any]:
    """A journal's facts, without starting one. Opening it says if anything is wrong with it."""
    facts: dict[str, Any] = {}
    with suppress(OSError, TypeError, ValueError), (folder / NAME).open("rb") as file:
        for line in file:
            if line.startswith(b'{"remember"'):
                facts.update(_entry(line).get("remember", {}))
    return facts


@contextmanager
def _draft_of(path: Path, pieces: Pieces) -> Iterator[Path]:
    draft = path.with_name(f".{path.name}.part")
    try:
        with _explained(path):
            path.parent.mkdir(exist_ok=True)
            with draft.open("wb") as file:
                file.writelines(
                    piece.encode(errors="replace") if isinstance(piece, str) else piece
                    for piece in pieces
                )
        yield draft
    finally:
        with suppress(OSError):  # it would hide the first error
            draft.unlink()


def _line(entry: dict[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"


def _entry(line: bytes) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(entry := json.loads(line), dict):
            return entry
    return {}


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(_why_unwritable(path, error), str(path)) from None


def _why_unwritable(path: Path, error: OSError) -> str:
    if storage.is_full(error):
        return f"{storage.advice(error)} The marks so far are kept."
    if error.errno == errno.EROFS:
        return f"This is on a disk that is read-only. {_ELSEWHERE}"
    if not isinstance(error, PermissionError):
        return f"This cannot be written: {error.strerror}. {_ELSEWHERE}"
    # Windows gives the same error for a file that Excel has open as for one that is read-only.
    if sys.platform == "win32" and os.access(path, os.W_OK):
        return (
            "This cannot be written. If it is open in another program, close it, and run the "
            f"same command again. If not, this folder is read-only. {_ELSEWHERE}"
        )
    return f"You do not have permission to write here. {_ELSEWHERE}"
