"""Builds a Gradescope autograder, and is the program that it runs.

The autograder needs only Python 3.10. It carries outfox and its pure-Python libraries, and its
setup installs the sandbox's tools beside them, so Gradescope's own Python is left as it is.
"""

import json
import shlex
import sys
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from outfox import bundle, textfile
from outfox.exercises import catalogue, judging
from outfox.exercises.assignment import load
from outfox.exercises.exercise import ASSIGNMENT_FILE, Exercise
from outfox.exercises.failure import why_undecided
from outfox.exercises.results import Check
from outfox.marking.exports import waiting
from outfox.marking.grading import mark_alone
from outfox.marking.marks import Mark, Marking
from outfox.marking.sandbox import image
from outfox.marking.sandbox.sandbox_runner import SandboxRunner
from outfox.marking.submissions import archives
from outfox.marking.submissions.submission import Student
from outfox.wording import printable

# The pure-Python distributions that marking imports.
LIBRARIES = (
    *bundle.TEXT_LIBRARIES,
    *bundle.DECODER_LIBRARIES,
    "exceptiongroup",
    "tomli",
    "jinja2",
    "markupsafe",
)
_INSTALLED = (*image.TOOLS.values(), "filelock", "platformdirs")  # by the setup

_ASSIGNMENT = "assignment"  # the folder
_SO_FAR = "{score:g} of {maximum} points so far. {why}"
_SOME_HIDDEN = "Some checks are hidden until the marks are published."
_IN_PLACE = 'File:     To see it again, use "{title}", below, in place of {name}.'
_OUTPUTS = {"skipped": "Skipped. {message}", "undecided": "Undecided. {message}"}

_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "${{BASH_SOURCE[0]}}")"
# outfox is in the autograder's source folder, wherever this script was copied to.
[ -f lib.zip ] || cd /autograder/source
command -v python3 >/dev/null || {{ apt-get update && apt-get install -y python3; }}
python3 -c 'import sys; assert sys.version_info >= (3, 10), "outfox needs Python 3.10 or later"'
python3 -m zipfile -e lib.zip lib
python3 -m compileall -q lib
export PYTHONPATH="$PWD/lib" XDG_CACHE_HOME="${{XDG_CACHE_HOME:-$PWD/cache}}"
if ! python3 -c 'import componentize_py, filelock, platformdirs, wasmtime' 2>/dev/null; then
  python3 -m pip --version >/dev/null || {{ apt-get update && apt-get install -y python3-pip; }}
  python3 -m pip install --target lib --only-binary :all: {installed}
fi
# A library that is too new for this Python must fail here, and not on a student's work.
python3 -W ignore -c 'import bs4.dammit'
python3 -c 'from outfox.marking.exports import gradescope; gradescope.build_sandbox()'
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
# Gradescope runs a copy of this script from the folder above the source.
cd "$(dirname "${{BASH_SOURCE[0]}}")"
[ -d source ] || cd ..
[ -d source/lib ] || bash source/setup.sh
mkdir -p results
export PYTHONPATH="$PWD/source/lib" XDG_CACHE_HOME="${{XDG_CACHE_HOME:-$PWD/source/cache}}"
python3 -m outfox.marking.exports.gradescope {exercise}
"""


def build(exercise: Exercise, path: Path) -> None:
    textfile.check_new(path)
    argument = (
        f"source/{_ASSIGNMENT}/{ASSIGNMENT_FILE}" if exercise.assignment_files else exercise.id
    )
    scripts = {"setup.sh": _SETUP, "run_autograder": _RUN}
    fields = {"exercise": argument, "installed": shlex.join(_INSTALLED)}
    files = {name: script.format(**fields).encode() for name, script in scripts.items()}
    files |= {f"{_ASSIGNMENT}/{n}": text.encode() for n, text in exercise.marking_files.items()}
    own = {n: data for n, data in bundle.own_files().items() if not n.startswith("outfox/web/")}
    files["lib.zip"] = bundle.zipped(own | bundle.library_files(LIBRARIES))
    notices = bundle.licences(["outfox", *LIBRARIES])
    files |= {f"licences/{name}.txt": text.encode() for name, text in notices.items()}
    textfile.write_new(path, bundle.zipped(files))


def build_sandbox() -> None:
    """At setup, so that no student waits for it."""
    with SandboxRunner(on_build=print).started():
        print("The sandbox works.")


def run(exercise: Exercise, root: Path) -> None:
    """Only staff see what is printed."""
    late = bool(exercise.late_penalty) and is_late(root / "submission_metadata.json")
    try:
        files = [file for file in archives.in_folder(root / "submission") if file.opener]
        marking = mark_alone(exercise, files, SandboxRunner(on_build=print))
    except Exception as error:
        marking = Marking(judging.undecided(exercise, why_undecided(error)), "")
    results = results_of(
        Mark(
            "",
            Student(""),
            late,
            marking,
            exercise.late_penalty,
            teacher_checks=exercise.teacher_checks,
        ),
        hidden={each.id for each in exercise.marked if each.hidden},
    )
    (root / "results" / "results.json").write_text(json.dumps(results), encoding="ascii")
    print(f"Protection in force: {marking.protection or 'none needed, as nothing was run.'}")
    if marking.near_copy:
        print("This is a near-copy of the model answer. The mark is unchanged.")


def is_late(metadata_file: Path) -> bool:
    """By the time of handing in, so that marking again changes nothing. Extensions count."""
    try:
        metadata = json.loads(metadata_file.read_bytes())
        own = [user.get("assignment") or {} for user in metadata.get("users") or [{}]]
        due = max(_time(each.get("due_date") or metadata["assignment"]["due_date"]) for each in own)
        return _time(metadata["created_at"]) > due
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        print(
            f"No late penalty is taken, as {metadata_file.name} gives no dates: {error!r}",
            flush=True,
        )
        return False


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text.replace("Z", "+00:00"))  # Python 3.10 does not take the Z


def results_of(mark: Mark, hidden: Collection[str] = ()) -> dict[str, Any]:
    """Students see `hidden` checks, and so their total, only once the marks are published."""
    result, marking = mark.result, mark.marking
    if mark.score is None:
        score = round(result.score - mark.points_off, 2)
        total = _SO_FAR.format(score=score, maximum=mark.max_score, why=waiting.to_student(mark))
    else:
        score, total = mark.score, f"{mark.score:g} of {mark.max_score} points."
    said = [_SOME_HIDDEN] if hidden else [total, mark.explanation]
    return {
        "score": score,  # which wins over the sum of the tests
        "output": "\n".join(filter(None, [*said, *marking.notes])),
        "output_format": "text",  # by default, Gradescope takes the output for HTML
        "test_output_format": "text",
        "test_name_format": "text",
        "extra_data": {
            "near_copy": marking.near_copy,
            "waits": [each.value for each in mark.waits],
        },
        "tests": _tests(result.checks, hidden),
        "leaderboard": [
            {"name": name, "value": value, "order": "desc" if more_is_better else "asc"}
            for name, value, more_is_better in result.measures
        ],
    }


def _tests(checks: Sequence[Check], hidden: Collection[str]) -> list[dict[str, Any]]:
    """The files that it takes to see a failure again are long, so each comes once, at the end."""
    tests, files = [], dict[tuple[str, bool], dict[str, Any]]()
    for check in checks:
        visibility = {"visibility": "after_published"} if check.id in hidden else {}
        lines = [_OUTPUTS.get(check.status, "{message}").format(message=check.message)]
        for name, text in (check.failure.files_not_shown if check.failure else {}).items():
            new = {"name": f"Input file {len(files) + 1}", "output": text} | visibility
            title = files.setdefault((text, check.id in hidden), new)["name"]
            lines.append(_IN_PLACE.format(name=printable(name), title=title))
        test = {
            "name": check.name,
            "status": "passed" if check.status == "passed" else "failed",
            "score": check.score,
            "max_score": check.max_score,
            "output": "\n".join(lines),
        }
        tests.append(test | visibility)
    return [*tests, *files.values()]


if __name__ == "__main__":
    name = sys.argv[1]
    run(catalogue.built_in(name) if name in catalogue.IDS else load(Path(name)), Path.cwd())
