import io
import json
import posixpath
import re
import sys
import zipfile
from pathlib import Path

import pytest

import outfox
from outfox import InputError
from outfox.exercises import catalogue
from outfox.web import builder
from tests.commands import python
from tests.web import fakes

ARCHIVES = fakes.archives()


@pytest.fixture(scope="module")
def site():
    return builder.build(ARCHIVES)


@pytest.fixture
def bundle(site):
    return zipfile.ZipFile(io.BytesIO(texts(site, ".zip", "outfox", decode=False).popitem()[1]))


def texts(site, ending, name="", decode=True):
    return {
        path: content.decode() if decode else content
        for path, content in site.items()
        if path.endswith(name + ending)
    }


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


@pytest.mark.parametrize(
    ("ending", "reference"),
    [
        (".html", r' (?:href|src)="([^"#][^"]*)"'),
        (".css", r"url\(([^#)][^)]*)\)"),
        (".js", r"""(?m)^(?:import .*|\}) from ["'](.*)["']"""),
    ],
)
def test_every_reference_is_a_relative_path_to_a_file_of_the_site(site, ending, reference):
    targets = {
        posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
        for path, text in texts(site, ending).items()
        if "/vendor/pyodide" not in path
        for target in re.findall(reference, text)
    }
    assert targets
    assert targets <= set(site)


def test_every_element_that_a_script_asks_for_is_in_the_page_once(site):
    ids = re.findall(r' id="([^"]+)"', "".join(texts(site, ".html").values()))
    scripts = "".join(texts(site, ".js").values())
    wanted = set(re.findall(r'(?:byId|onClick|new Fox|new HouseMap)\("([^"]+)"', scripts))
    assert len(ids) == len(set(ids))
    assert len(wanted) > 50
    assert wanted <= set(ids)


def test_no_script_turns_text_into_markup_or_code(site):
    for path, text in texts(site, ".js").items():
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|\beval\(", text), path


def test_the_offline_copy_lists_every_other_file(site):
    listed = re.search(r"PATHS = (.*);", site["service-worker.js"].decode())[1]
    assert set(json.loads(listed)) == set(site) - {"service-worker.js"}


def test_the_notices_cover_everything_that_the_site_carries(site):
    notices = site["notices.txt"].decode()
    for words in ["Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Kevin Atkinson"]:
        assert words in notices
    for words in ["Leonard Richardson", "typing_extensions"]:
        assert words in notices
    for package in ARCHIVES:
        assert f"The licence of {package.name}." in notices


def test_the_page_gets_the_very_same_python_files(bundle):
    root = Path(outfox.__file__).parent.parent
    assert "outfox/house/rules.py" in bundle.namelist()
    for name in filter(lambda name: name.startswith("outfox/"), bundle.namelist()):
        is_made = name.endswith(("material/assignment-exercise.json", "house/classic.py"))
        assert is_made or bundle.read(name) == (root / name).read_bytes()


def test_the_bundle_plays_every_game_with_nothing_installed(bundle, folder):
    bundle.extractall(folder)
    script = """
from outfox.web.bridge import hangman, house, robot
print(house.shortest_route(house.make("1")["text"])["route"].isalpha())
print(robot.run("def any_level(): grab_flg()", 1)["ending"].value)
print(hangman.start(dict(length=4, lives=3, host="evil", seed="1"))["lives"])
"""
    result = python("-S", "-c", script)
    assert result.stdout.split() == ["True", "error", "3"], result.stderr


def unpack_both(site, folder):
    for name in "outfox", "on-demand":
        [archive] = texts(site, ".zip", name, decode=False).values()
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)


@pytest.mark.skipif(sys.version_info < (3, 11), reason="the page's Python has exception groups")
def test_only_the_second_archive_has_what_marking_and_handouts_need(site, bundle, folder):
    assert not [name for name in bundle.namelist() if re.search("jinja2|whole_class", name)]
    unpack_both(site, folder)
    script = """
from outfox.exercises import catalogue, handout
from outfox.marking import whole_class
from outfox.web.markdown import as_elements
print(all(as_elements(handout.handout(each)) for each in catalogue.exercises()))
"""
    result = python("-S", "-c", script)
    assert result.stdout.split() == ["True"], result.stderr


def test_the_site_carries_no_model_answer(site, folder):
    unpack_both(site, folder)
    files = files_in(folder) | site
    answers = [each.model_answer().encode() for each in catalogue.exercises()]
    for answer in filter(None, answers):
        assert not [path for path, content in files.items() if answer[-300:] in content]
    assert not [path for path in files if path.endswith((".pyc", ".answers.toml"))]


def test_a_changed_file_moves_the_whole_release_to_new_addresses(site):
    package = next(package for package in ARCHIVES if package.name == "crelt")
    changed = builder.build(ARCHIVES | {package: fakes.archive({"index.js": b"// new"})})
    assert set(changed) & set(site) == {"index.html", "notices.txt", "service-worker.js"}
    assert changed["service-worker.js"] != site["service-worker.js"]


def test_the_site_is_written_beside_what_the_folder_holds_and_can_be_written_twice(site, folder):
    (folder / "CNAME").write_bytes(b"mine")
    builder.write(site, folder)
    builder.write(site, folder)
    assert files_in(folder) == site | {"CNAME": b"mine"}


def test_nothing_is_written_if_one_file_would_be_overwritten(site, folder):
    (folder / "index.html").write_bytes(b"the club's home page")
    with pytest.raises(InputError, match=r"index\.html: This already exists"):
        builder.write(site, folder)
    assert files_in(folder) == {"index.html": b"the club's home page"}


def test_a_folder_that_cannot_be_made_is_named(site, folder):
    (folder / "taken").write_text("a file")
    with pytest.raises(InputError, match="site: The site cannot be written"):
        builder.write(site, folder / "taken" / "site")
