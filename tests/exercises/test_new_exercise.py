"""A built-in exercise is one folder: this drops one into a copy of the package, and uses it."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

import outfox
from tests.commands import ROOT, outfox_process, python
from tests.exercises.support import write_folder

FOLDER = {
    "__init__.py": "",
    "exercise.py": """
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from outfox.exercises.exercise import Criterion, Exercise, OwnFile
from outfox.exercises.failure import Failure, Wrong
from outfox.runner.guard.guard import Guard
from outfox.runner.messages import report_in


@dataclass
class Answers:
    is_right: bool
    timed_out = False

    def require_loaded(self):
        pass

    def notes(self):
        return []


def run(program, table, link):
    answers = []
    with Guard(program) as guard:
        guard.attempt(lambda: answers.append(guard.fresh_variables()["times"](table, 3)))
    link.send(Answers(answers == [table * 3]))


@contextmanager
def probe(exercise, program, connect):
    with connect(f"{__name__}:run", program, exercise.settings["table"]) as messages:
        yield report_in(next(iter(messages)), Answers)


def judge(answers):
    if not answers.is_right:
        raise Wrong(Failure(happened="times does not multiply."))


def with_own_table(exercise, path):
    return replace(exercise, settings={"table": int(path.read_text())})


EXERCISE = Exercise(
    id="times-table",
    title="A times table",
    parts={1: "multiplying"},
    criteria=(Criterion("times", 1, "times", 2, judge),),
    probe=probe,
    material=Path(__file__).with_name("material"),
    functions="times",
    settings={"table": 2},
    with_own={"table": OwnFile("Your own table.", with_own_table)},
)
""",
    "material/handout.md": "# A times table\n\nWrite `times` ({{ points(1) }}).\n",
    "material/starter.py.txt": "def times(table, number):\n    pass\n",
    "material/answer.py.txt": "def times(table, number):\n    return table * number\n",
}
BUILD_SITE = """
from pathlib import Path
from outfox.web import builder
from tests.web import fakes
builder.write(builder.build(fakes.archives()), Path("site"))
"""


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    copy = tmp_path_factory.mktemp("package")
    shutil.copytree(Path(outfox.__file__).parent, copy / "outfox")
    write_folder(copy / "outfox/exercises/times_table", FOLDER)
    return {"PYTHONPATH": os.pathsep.join([str(copy), str(ROOT)])}


def test_it_is_handed_out_and_checked(folder, env):
    assert outfox_process("new", "times-table", env=env).returncode == 0
    assert "(2 points)" in (folder / "times-table/handout.md").read_text()
    assert "0 of 2 points" in outfox_process("check", "times-table", env=env).stdout
    program = folder / "times-table/times_table.py"
    program.write_text(FOLDER["material/answer.py.txt"])
    assert "2 of 2 points" in outfox_process("check", "times-table", env=env).stdout
    mix_up = outfox_process("check", "hangman", program, env=env).stdout
    assert "times-table exercise" in " ".join(mix_up.split())


def test_a_teacher_sets_an_assignment_from_it(folder, env):
    assert outfox_process("assign", "times-table", "--out", "a.toml", env=env).returncode == 0
    text = (folder / "a.toml").read_text()
    assert "# Your own table." in text
    files = {
        "b.toml": text.replace("# table =", "table =").replace("times = 2", "times = 5"),
        "our-table.txt": "7",
        "seven.py": "def times(table, number):\n    return 7 * number\n",
    }
    write_folder(folder, files)
    assert "5 of 5 points" in outfox_process("check", "b.toml", "seven.py", env=env).stdout


def test_the_site_offers_it_without_its_answer(folder, env):
    assert python("-c", BUILD_SITE, env=env).stderr == ""
    page = (folder / "site/index.html").read_text("utf-8")
    assert '<h3><a href="#code/times-table">A times table</a></h3>' in page
    [material] = folder.glob("site/*/exercises/times-table.json")
    assert json.loads(material.read_text())["starter"] == FOLDER["material/starter.py.txt"]
    with zipfile.ZipFile(next(folder.glob("site/*/outfox.zip"))) as package:
        carried = {Path(name).name for name in package.namelist() if "/times_table/" in name}
    assert carried == {"__init__.py", "exercise.py", "starter.py.txt"}
