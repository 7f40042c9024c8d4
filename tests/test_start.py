"""start.py makes real environments here, but pip is left out: it needs the internet."""

import importlib.util
import runpy
import shutil
import subprocess
import sys
import venv

import pytest
from packaging.requirements import Requirement

from tests.commands import ROOT


@pytest.fixture
def start(tmp_path, monkeypatch):
    for name in "start.py", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)

    def install_libraries(extras):
        libraries = next(start.ENVIRONMENT.rglob("site-packages"))
        for name in "library", *extras:
            (libraries / name).mkdir(exist_ok=True)
            (libraries / name / "__init__.py").touch()

    monkeypatch.setattr(venv.EnvBuilder, "_setup_pip", lambda *_: None)
    start.install_libraries = install_libraries
    return start


def works(start, library="library"):
    return subprocess.call([start.PYTHON, "-c", f"import {library}"]) == 0


def offline(extras):
    raise subprocess.CalledProcessError(1, ["pip", "install"])


def test_a_second_python_of_the_same_version_has_its_own_folder(start, monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", "/another/python")
    assert start.environment_folder() != start.ENVIRONMENT


def test_what_is_installed_needs_no_internet(start):
    start.install({"extra"})
    start.install({"other"})
    start.install_libraries = offline
    for extras in set(), {"extra"}, {"other"}:
        start.install(extras)
    assert works(start, "library, extra, other")


@pytest.mark.parametrize(
    "damage",
    [
        lambda start: start.PYTHON.unlink(),
        lambda start: (start.ENVIRONMENT / "pyvenv.cfg").unlink(),
        lambda start: shutil.rmtree(next(start.ENVIRONMENT.rglob("library"))),
        lambda start: start.RECEIPT.write_text('{"own'),
    ],
)
def test_a_damaged_environment_is_remade(start, damage):
    start.install(set())
    damage(start)
    start.install(set())
    assert works(start)


def test_an_installation_that_was_cut_short_is_finished_next_time(start):
    online, start.install_libraries = start.install_libraries, offline
    with pytest.raises(SystemExit, match="Check the connection"):
        start.install(set())
    start.install_libraries = online
    start.install(set())
    assert works(start)


def test_a_32_bit_python_gets_all_but_the_sandboxs_builder(monkeypatch):
    start, asked = runpy.run_path(str(ROOT / "start.py")), []
    install = start["install_libraries"]
    install.__globals__.update(PYTHON=sys.executable, pip_install=lambda *each: asked.extend(each))
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    install({"test"})
    libraries = [Requirement(each) for each in asked[3:]]
    names = {
        each.name for each in libraries if not each.marker or each.marker.evaluate({"extra": ""})
    }
    assert {"click", "pytest"} <= names and not {"componentize-py", "ruff"} & names


def test_start_py_alone_asks_for_the_rest(start):
    (start.HERE / "pyproject.toml").unlink()
    with pytest.raises(SystemExit, match="Unpack the whole zip"):
        start.install(set())


def test_tests_use_every_core_unless_they_cannot(start):
    assert start.pytest_arguments(["-q"])[:2] == ["-n", "auto"]
    assert start.pytest_arguments(["-p", "no:xdist"]) == ["-p", "no:xdist"]
