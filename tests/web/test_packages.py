import importlib.util
import os
import re
import shutil

import pytest

from outfox import InputError
from outfox.web import packages
from tests.web import fakes

ARCHIVES = dict(list(fakes.archives().items())[:3])
PINS = list(ARCHIVES)


@pytest.fixture(autouse=True)
def shelf(tmp_path, monkeypatch):
    monkeypatch.setattr(packages, "cache_folder", lambda: tmp_path / "cache")
    return fakes.install_npm(ARCHIVES, tmp_path / "bin", monkeypatch)


def test_every_package_is_pinned_to_one_version_and_its_hash():
    pins = packages.pinned()
    assert {"pyodide", "@codemirror/view"} <= {pin.name for pin in pins}
    for pin in pins:
        assert re.fullmatch(r"\d+\.\d+\.\d+", pin.version)
        assert re.fullmatch(r"sha512-[\w+/]{86}==", pin.integrity)


def test_packages_are_downloaded_once_and_then_need_no_npm(monkeypatch):
    said = []
    assert packages.fetch(PINS, said.append) == ARCHIVES
    monkeypatch.setenv("PATH", "")
    assert packages.fetch(PINS, said.append) == ARCHIVES
    assert len(said) == 1


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="the stand-in for deno is a shell script")
@pytest.mark.skipif(not importlib.util.find_spec("pip"), reason="this Python has no pip")
def test_a_computer_with_only_python_borrows_deno_and_keeps_only_the_packages(
    shelf, tmp_path, monkeypatch
):
    fakes.publish_deno(shelf.parent, tmp_path / "wheels", monkeypatch)
    assert packages.fetch(PINS) == ARCHIVES
    kept = {path.name for path in packages.cache_folder().iterdir()}
    assert kept == {pin.archive_name for pin in PINS}


def test_only_a_damaged_file_in_the_cache_is_downloaded_again(shelf):
    packages.fetch(PINS)
    (packages.cache_folder() / PINS[1].archive_name).write_bytes(ARCHIVES[PINS[1]][:50])
    (shelf / PINS[0].archive_name).unlink()
    assert list(packages.fetch(PINS).items()) == list(ARCHIVES.items())


def test_a_download_with_another_hash_is_refused_and_not_cached(shelf):
    (shelf / PINS[1].archive_name).write_bytes(fakes.archive({"dist/index.js": b"changed"}))
    with pytest.raises(InputError, match=f"{PINS[1].spec} does not have the pinned hash"):
        packages.fetch(PINS)
    assert not (packages.cache_folder() / PINS[1].archive_name).exists()


def test_a_failed_download_repeats_what_npm_said(shelf):
    shutil.rmtree(shelf)
    with pytest.raises(InputError, match=r"(?s)E404.*internet connection.*--from FOLDER"):
        packages.fetch(PINS)


def test_a_cache_that_cannot_be_written_does_not_stop_the_build(tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert packages.fetch(PINS) == ARCHIVES


def test_a_folder_of_archives_needs_no_npm(shelf, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert packages.from_folder(PINS, shelf) == ARCHIVES


@pytest.mark.parametrize(("content", "cause"), [(None, "Not found"), (b"cut short", "damaged")])
def test_a_folder_that_lacks_an_archive_is_told_how_to_get_that_one(shelf, content, cause):
    path = shelf / PINS[1].archive_name
    path.unlink()
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError, match=cause) as caught:
        packages.from_folder(PINS, shelf)
    assert caught.value.file == str(path)
    assert caught.value.cause.endswith(f'npm pack "{PINS[1].spec}"')
