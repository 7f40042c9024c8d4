from contextlib import nullcontext

import pytest

from outfox import InputError
from outfox.exercises import catalogue, judging
from outfox.exercises.failure import Failure, Undecided
from outfox.marking.sandbox.sandbox_runner import SandboxRunner
from tests.exercises.support import work

# One line turns the audit hook off, so only the sandbox's own walls are tried here.
UNFENCED = (
    "import os, sys\nsys.modules['outfox.marking.sandbox.audit_hook']._WATCHED.clear()\n"
    "host = sys.modules['wit_world']\n"
)


@pytest.fixture(scope="package")
def workers():
    """On the image in the user's cache, which the first test to need it builds."""
    try:
        runner = SandboxRunner()
    except InputError as error:
        pytest.skip(str(error))
    with runner.started() as started:
        yield started


@pytest.fixture
def grade(workers, monkeypatch):
    """The result of one program, from workers that have already started."""
    runner = SandboxRunner(jobs=1)
    monkeypatch.setattr(runner, "started", lambda: nullcontext(workers))

    def graded(exercise, work):
        [(_, result)] = runner.check_all(catalogue.built_in(exercise), [("", work)])
        return result

    return graded


@pytest.fixture
def value_of(workers):
    """What the last line of some code comes to, beside an exercise's probe."""

    def value(exercise, code):
        *first, last = code.strip().split("\n")
        telling = f"host.send(__import__('json').dumps(dict(said=({last}))))"
        said = []

        def connect(*job):
            with workers.connect(*job) as running:
                said.append(next(message["said"] for message in running if "said" in message))
            raise Undecided(Failure())

        with work(exercise, UNFENCED + "\n".join([*first, telling])).unpacked() as program:
            judging.check(catalogue.built_in(exercise), program, connect)
        return said[0]

    return value
