"""The files in the sandbox's memory behave as those on a disk do."""

import pytest

SETUP = """
import csv, glob, io, json, os, pickle, shutil, tempfile, zipfile
from pathlib import Path

def write(name, text, mode="w", **options):
    with open(name, mode, **options) as file:
        return file.write(text)

def outcome(step):
    try:
        return repr(eval(step, globals()))
    except OSError as error:
        return [type(error).__name__, error.filename and str(error.filename)]
    except Exception as error:
        return type(error).__name__
"""
STEPS = """
os.mkdir("new"), os.chdir("new"), os.listdir()
write("a.log", "één\\ntwo\\n", encoding="utf-8")
write("a.log", "three", "a"), Path("a.log").read_text("utf-8"), os.path.getsize("a.log")
write("a.log", "", "x")
write("a.log", "", "r")
open("a.log", "rw")
open("a.log", "wb", encoding="utf-8")
open("missing.log")
open("missing/a.log", "w")
open("a.log/b.log")
open("")
open(".", "w")
open(None)
open("a.log", "a").read()
(f := open("a.log", "r+b")).seek(-5, 2), f.write(b"3"), f.truncate(), f.seek(0), f.read(), f.close()
f.read()
(f := open("b.log", "w+")).write("abc"), f.seek(1), f.read(), f.name, f.mode, f.close(), f.closed
(f := open("b.log", "wb", 0)).seek(3), f.write(b"x"), f.close(), open("b.log", "rb").read()
write("b.log", "1\\r\\n2", newline=""), open("b.log").readlines(), list(csv.reader(open("b.log")))
os.makedirs("c/d"), os.makedirs("c/d", exist_ok=True), Path("c/d/e.log").touch()
os.mkdir("c")
os.rmdir("c")
os.remove("missing")
os.listdir("a.log")
shutil.copy("a.log", "c"), shutil.copytree("c", "g"), os.replace("b.log", "c/b.log")
[(place, sorted(folders), sorted(files)) for place, folders, files in sorted(os.walk("."))]
sorted(glob.glob("*/*.log")), sorted(path.as_posix() for path in Path().rglob("*.log"))
os.path.isfile("c"), os.path.isdir("c/"), os.path.exists("c/../a.log"), os.access("a.log", os.W_OK)
shutil.rmtree("c"), Path("a.log").unlink(), os.listdir()
pickle.dump([1], f := open("p.pkl", "wb")), f.close(), pickle.load(open("p.pkl", "rb"))
(f := tempfile.TemporaryFile()).write(b"x"), f.seek(0), f.read()
(f := tempfile.NamedTemporaryFile("w")).write("x"), f.close(), os.path.exists(f.name)
(z := zipfile.ZipFile("z", "w")).writestr("a", "b"), z.close(), zipfile.ZipFile("z").read("a")
write(os.devnull, "lost"), write("made.py", "x = 1"), __import__("runpy").run_path("made.py")["x"]
""".strip().split("\n")


@pytest.mark.skipif("sys.platform == 'win32'", reason="the disk to compare with must be POSIX's")
def test_each_step_has_the_outcome_that_it_has_on_a_disk(value_of, folder):
    on_disk = {}
    exec(SETUP, on_disk)
    expected = map(on_disk["outcome"], STEPS)
    in_memory = value_of("robot", f"{SETUP}\nlist(map(outcome, {STEPS}))")
    assert dict(zip(STEPS, in_memory, strict=True)) == dict(zip(STEPS, expected, strict=True))


def test_names_may_be_spelt_as_on_windows(value_of):
    code = "os.mkdir('Data'); open('Data/Map.log', 'w').close()\nos.path.isfile('data\\\\MAP.log')"
    assert value_of("robot", code) is True


def test_nothing_outside_the_programs_folder_can_be_changed(value_of):
    steps = [
        "open('/python/os.py', 'a')",
        "os.mkdir('/x')",
        "os.remove('/package/outfox/limits.py')",
    ]
    outcomes = value_of("robot", f"{SETUP}\n[outcome(step)[0] for step in {steps}]")
    assert outcomes == ["PermissionError"] * 3
