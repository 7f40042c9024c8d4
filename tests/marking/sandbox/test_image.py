"""The image's cache. The steps of the build are stood in for, since they take half a minute."""

import os
import threading
from importlib import metadata

import pytest

from outfox import InputError
from outfox.marking.sandbox import image
from outfox.marking.sandbox.bytecode import BytecodeCache
from outfox.marking.sandbox.sandbox_runner import SandboxRunner
from tests import commands
from tests.exercises.support import write_folder


@pytest.fixture
def steps(monkeypatch):
    taken = []

    def step(name, workshop):
        taken.append(name)
        (workshop / "image").write_bytes(b"machine code")

    monkeypatch.setattr(image, "_run_step", step)
    return taken


def ready(cache):
    return image.ready(cache, lambda sentence: None)


def test_image_is_built_once_with_progress(tmp_path, steps):
    heard = []
    assert image.ready(tmp_path, heard.append) == image.ready(tmp_path, heard.append)
    assert len(steps) == len(heard) == 2


@pytest.mark.parametrize("damaged", [b"", b"machine cod", b"machine cope"])
def test_damaged_image_is_built_again(tmp_path, steps, damaged):
    ready(tmp_path).write_bytes(damaged)
    assert ready(tmp_path).read_bytes() == b"machine code"


def test_new_tools_get_a_new_image_and_one_long_unused_is_removed(tmp_path, steps, monkeypatch):
    files = []
    for version in "123":
        monkeypatch.setattr(metadata, "version", lambda tool, version=version: version)
        files.append(ready(tmp_path))
        if version == "1":
            os.utime(files[0].parent, (0, 0))
    assert [file.exists() for file in files] == [False, True, True]


def test_ctrl_c_leaves_nothing_half_built(tmp_path, steps):
    def interrupt(sentence):
        if steps:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        image.ready(tmp_path, interrupt)
    assert {path.name for path in tmp_path.glob("*/*")} <= {"lock"}
    assert ready(tmp_path).exists()


def test_second_run_waits_for_the_first_ones_image(tmp_path, steps):
    is_waiting, found = threading.Event(), []
    second = threading.Thread(
        target=lambda: found.append(image.ready(tmp_path, lambda sentence: is_waiting.set()))
    )

    def start_second(sentence):
        if not steps:
            second.start()
            assert is_waiting.wait(commands.PATIENCE)

    first = image.ready(tmp_path, start_second)
    second.join()
    assert (found, len(steps)) == ([first], 2)


def test_cache_that_cannot_be_written_is_named(tmp_path, steps):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=r"file: The sandbox could not be built"):
        ready(tmp_path / "file")


def test_image_that_does_not_load_blames_no_program(tmp_path, steps):
    with pytest.raises(InputError, match=r"does not start here.*WasmtimeError"):
        SandboxRunner(cache=tmp_path).started()


def test_without_the_tools_grade_says_what_to_do_and_runs_nothing(folder, monkeypatch):
    monkeypatch.setattr(image, "TOOLS", {"absent-tool": "absent-tool>=1"})
    write_folder(folder, {"class/a.py": f"open({str(folder / 'ran')!r}, 'w')"})
    done = commands.outfox("grade", "hangman", "class", "--out", "marks")
    assert done.returncode == 2 and 'pip install "absent-tool>=1"' in done.stderr
    assert [path.name for path in folder.iterdir()] == ["class"]


def test_bytecode_is_compiled_again_only_if_its_source_changed_or_it_is_damaged(tmp_path):
    compiled = []
    cache = BytecodeCache(tmp_path, lambda path, source: compiled.append(source) or source.decode())
    assert [cache.of("a.py", source) for source in (b"one", b"one", b"two")] == [
        "one",
        "one",
        "two",
    ]
    for file in tmp_path.iterdir():
        file.write_bytes(file.read_bytes()[:-1])
    assert cache.of("a.py", b"one") == "one"
    assert compiled == [b"one", b"two", b"one"]
