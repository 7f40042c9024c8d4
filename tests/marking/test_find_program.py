import io

import pytest

from outfox import InputError, limits
from outfox.exercises import catalogue
from outfox.exercises.failure import Undecided
from outfox.marking.submissions import find_program
from outfox.marking.submissions.archives import Upload
from tests.exercises.hand_ins import notebook, saved_work
from tests.exercises.support import WORD_FILE, starter, write_zip

WORK = "def is_door(house, row, col):\n    return True\n"
MORE_WORK = WORK + "def get_key(house, unlocked, row, col):\n    return True\n"
STARTER = starter("house")


def chosen(files):
    def upload(name, content):
        data = content.encode() if isinstance(content, str) else content
        return Upload(tuple(name.split("/")), lambda: io.BytesIO(data))

    return find_program.chosen(
        catalogue.built_in("house"), [upload(*file) for file in files.items()]
    )


@pytest.mark.parametrize(
    ("files", "best"),
    [
        ({"Homework 5 (final).PY": WORK, "house.txt": "***"}, "Homework 5 (final).PY"),
        ({"house.py.txt": WORK}, "house.py.txt"),
        ({"no ending": WORK}, "no ending"),
        ({"house.py": STARTER, "mine.py": WORK}, "mine.py"),
        ({"house.py": WORK, "scrap.py": MORE_WORK}, "house.py"),
        ({"part2.py": MORE_WORK, "part1.py": WORK}, "part2.py"),
        ({"a.py": STARTER.replace("    pass", "    return 1", 1), "b.py": MORE_WORK}, "b.py"),
        ({"house.py": WORK, "house-10.py": WORK, "house-2.py": WORK}, "house-10.py"),
        ({"house (1).py": WORK, "house.py": WORK}, "house (1).py"),
        ({"main.py": "from parts import *", "parts-1.py": WORK}, "main.py"),
        ({"game.py": WORK, "test_game.py": "import game"}, "game.py"),
        ({"house.py": WORK, "old/House.py": MORE_WORK}, "house.py"),
        ({"house.py": WORK, "v1/House.py": MORE_WORK}, "house.py"),
        ({"game.py": WORK, "Old version/house.py": MORE_WORK}, "game.py"),
        ({"house.py": STARTER, "house.ipynb": notebook(WORK)}, "house.ipynb"),
        ({"house.py": MORE_WORK, "house-1.py.txt": WORK}, "house-1.py.txt"),
        ({"house.py.txt": MORE_WORK, "house.py-1.txt": WORK}, "house.py-1.txt"),
        ({"house.py": WORK, "house-1.py": STARTER}, "house.py"),
        ({"spiel.txt": "print(input())", "haus.txt": "***"}, "spiel.txt"),
        ({"game.py": "print(input())", "report.pdf": "%PDF-"}, "game.py"),
        ({"house.py": ""}, "house.py"),
        ({"essay.docx": WORD_FILE, "a/b/game.py": WORK}, "game.py"),
    ],
)
def test_program_is_found_whatever_it_is_called(files, best):
    assert chosen(files).name == best


def test_imported_files_come_along_and_the_teacher_hears_of_the_others():
    work = chosen({"house.py": "import os, a", "a.py": "import b", "b.py": WORK, "old.py": ""})
    assert list(work.helpers) == ["a.py", "b.py"]
    assert work.notes == ("Marked house.py, not old.py.",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_program_reads_the_same_however_it_was_saved(encoding):
    text = f"# Zoë\n{WORK}"
    assert chosen({"a.py": text.replace("\n", "\r\n").encode(encoding)}).text == text


def test_students_own_zip_is_opened(tmp_path):
    inner = write_zip(tmp_path / "x.zip", {"hw/house.py": WORK, "__MACOSX/hw/._house.py": "\0"})
    assert chosen({"hw.zip": inner.read_bytes()}).text == WORK


def zipped(files):
    return write_zip(io.BytesIO(), files).getvalue()


def with_password(archive):
    data = bytearray(archive)
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def test_the_later_of_two_zips_is_marked():
    files = {"hw-1.zip": zipped({"house.py": WORK}), "hw.zip": zipped({"house.py": MORE_WORK})}
    assert chosen(files).text == WORK


@pytest.mark.parametrize(
    ("opened", "files", "text"),
    [
        ("style.en.json", {"style-1.en.json": "one"}, "one"),
        ("style-1.json", {"style-1.json": "one", "style-2.json": "two"}, "one"),
        ("style-1.json", {"style-1-1.json": "one", "style-2-1.json": "two"}, "one"),
        ("style.json", {"style.json": "own", "style-2.json": "two"}, "own"),
        ("Style.JSON", {"style.json": "own"}, "own"),
        ("Maps/Étage.map", {"maps/étage.map": "own"}, "own"),
        ("a.map", {"A.map": "other", "a.map": "own"}, "own"),
    ],
)
def test_a_program_finds_its_own_files_under_the_names_that_it_uses(opened, files, text):
    assert chosen({"house-1.py": f"open({opened!r})\n{WORK}", **files}).data == {opened: text}


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "No file"),
        ({"house.txt": "***"}, "only house.txt"),
        ({"House.java": "class House {}"}, "only House.java"),
        ({"house.zip": zipped({})}, "only house.zip"),
        ({"my-work.json": saved_work({"code.hangman": "x = 1"})}, "has no program for"),
    ],
)
def test_absent_work_has_its_reason(files, reason):
    with pytest.raises(InputError, match=reason):
        chosen(files)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"house.docx": WORD_FILE}, "Word document"),
        ({"house.py": WORD_FILE}, "Word document"),
        ({"house.pdf": "%PDF-1.7"}, "PDF"),
        ({"IMG_1.jpg": b"\xff\xd8\xff" * limits.PROGRAM_BYTES}, "picture"),
        ({"IMG_1.HEIC": b"\0\0\0\x18ftypheic"}, "picture"),
        ({"link.html": "<a href='#'>my notebook</a>"}, "web page or a link"),
        ({"house.rar": b"Rar!\x1a\x07\0"}, "kind of archive"),
        ({"house.7z": b"7z\xbc\xaf'\x1c\0", "house.py": STARTER}, "kind of archive"),
        ({"house.py": WORD_FILE, "colours.py": "RED = 1"}, "Word document"),
        ({"house.zip": "PK"}, "not a zip"),
        ({"house.zip": with_password(zipped({"house.py": WORK}))}, "has a password"),
        ({"house.zip": zipped({"inner.zip": zipped({"house.py": WORK})})}, "zip archive"),
        ({"house.ipynb": notebook(WORK)[:-20]}, "damaged or cut short"),
        ({"house.py": "#" * (limits.PROGRAM_BYTES + 1)}, "limit for a program is 1 MB"),
        ({**{f"{n}.py": "" for n in range(50)}, "src/house.py": WORK}, "reads 50"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_work_that_cannot_be_read_is_undecided_with_the_true_reason(files, reason):
    with pytest.raises(Undecided) as doubt:
        chosen(files)
    assert reason in doubt.value.failure.cause
