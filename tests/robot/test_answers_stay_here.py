"""The tests run from the source, where the answers lie beside the lessons."""

import io
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from outfox.exercises import catalogue
from outfox.marking.exports import gradescope
from outfox.web import material, python_archives
from tests.commands import ROOT
from tests.robot.answers import ANSWERS, FILES


def wheel():
    files = WheelBuilder(str(ROOT)).recurse_included_files()
    return {file.distribution_path: Path(file.path).read_bytes() for file in files}


def site():
    first, second = python_archives.contents().values()
    return first | second | material.page_files([])


def autograder():
    gradescope.build(catalogue.built_in("course"), Path("autograder.zip"))
    return unzipped(unzipped(Path("autograder.zip").read_bytes())["lib.zip"])


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("files_of", [wheel, site, autograder])
def test_what_is_handed_on_has_the_lessons_and_none_of_their_answers(folder, files_of):
    files = files_of()
    names = {Path(name).name for name in files}
    assert {path.name.replace(".answers", "") for path in FILES} <= names
    assert names.isdisjoint(path.name for path in FILES)
    assert ANSWERS["any_maze"].solution.encode() not in b"".join(files.values())
