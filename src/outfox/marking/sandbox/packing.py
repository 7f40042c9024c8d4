"""What goes into a sandbox and what comes out, for `grade` and for the page alike."""

import json
import pickle
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from outfox import bundle
from outfox.marking.sandbox import inside
from outfox.runner.messages import Message
from outfox.runner.program import Program


class JobError(Exception):
    """The job raised an error, which its text describes."""


def task(job: str, program: Program, request: object) -> bytes:
    files = bundle.files_under(Path(program.folder)) if program.folder else {}
    moved = replace(program, folder=inside.FOLDER)
    return pickle.dumps(inside.Task(job, moved, request, dict(sorted(files.items()))), 5)


def message_in(text: str) -> Message | None:
    """The program may have sent anything."""
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(_encodable(text)), dict):
            return message
    return None


def _encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no file of marks could then hold."""
    if "\\ud" not in text.lower():
        return text
    return json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace").decode()
