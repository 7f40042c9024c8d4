import struct
import sys
import unicodedata

import pytest

from outfox import InputError, limits
from outfox.exercises import catalogue
from outfox.marking.submissions import by_student
from tests.exercises.support import WORD_FILE, write_folder, write_zip


def read(source):
    """For each student: their id, whether they were late, and their files."""
    with by_student.opened(source, catalogue.built_in("robot")) as download:
        found = download.submissions
    return {s.label: (s.student.id, s.late, [f.path for f in s.files]) for s in found}


def read_zip(folder, *names):
    return read(write_zip(folder / "class.zip", dict.fromkeys(names, "pass")))


def test_folder_has_a_file_or_a_subfolder_for_each_student(tmp_path):
    write_folder(tmp_path, dict.fromkeys(["a.b.py", "Zoë/src/x.py", ".DS_Store"], ""))
    (tmp_path / "c.docx").write_bytes(WORD_FILE)
    (tmp_path / "empty").mkdir()
    assert read(tmp_path) == {
        "a.b": (None, False, ["a.b.py"]),
        "c": (None, False, ["c.docx"]),
        "empty": (None, False, []),
        "Zoë": (None, False, ["src/x.py"]),
    }


def test_canvas_names_give_the_student_their_id_lateness_and_their_own_file_names(tmp_path):
    assert read_zip(
        tmp_path,
        "alphazoë_101_9001_my robot_2_3_final-1.py",
        "beta_LATE_102_9003_robot.py",
        "beta_LATE_102_9002_notes.txt",
        "gamma_103_text.html",
        "LATE_anon_k7QpZ_9004_robot.py",
        "__MACOSX/._beta_LATE_102_9003_robot.py",
    ) == {
        "alphazoë": ("101", False, ["my robot_2_3_final-1.py"]),
        "anon_k7QpZ": (None, True, ["robot.py"]),
        "beta": ("102", True, ["notes.txt", "robot.py"]),
        "gamma": ("103", False, ["text.html"]),
    }


@pytest.mark.parametrize("layout", ["file/robot.py", "file_/robot.py", "file_robot.py"])
@pytest.mark.parametrize("wrapper", ["", "Course-Robot-77/"])
def test_every_moodle_layout_reads_the_same(tmp_path, layout, wrapper):
    name = f"{wrapper}Zoë O'Alpha_7314_assignsubmission_{layout}"
    assert read_zip(tmp_path, name) == {"Zoë O'Alpha": ("7314", False, ["robot.py"])}


def test_namesakes_and_anonymous_students_are_told_apart_by_id(tmp_path):
    names = ["Sample_1", "Sample_2", "Participant_3"]
    found = read_zip(tmp_path, *(f"{name}_assignsubmission_file/r.py" for name in names))
    assert list(found) == ["Participant (3)", "Sample (1)", "Sample (2)"]


def test_zipped_folder_of_a_class_is_not_taken_for_one_student(tmp_path):
    assert list(read_zip(tmp_path, "week3/a/robot.py", "week3/b.py")) == ["a", "b"]
    assert list(read_zip(tmp_path, "a/robot.py", "a/helper.py")) == ["a"]


def test_accents_survive_a_mac_and_a_zip_that_does_not_declare_utf8(tmp_path):
    decomposed = unicodedata.normalize("NFD", "Zoë.py").encode()
    path = write_zip(tmp_path / "class.zip", {"x" * len(decomposed): ""})
    path.write_bytes(path.read_bytes().replace(b"x" * len(decomposed), decomposed))
    assert list(read(path)) == ["Zoë"]


def test_zip_entries_cannot_name_a_place_outside(tmp_path):
    found = read_zip(tmp_path, "../../a.py", "/b/robot.py", "c\\..\\..\\robot.py")
    assert list(found) == ["a", "b", "c"]
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")
def test_link_in_a_students_folder_is_not_followed(tmp_path):
    write_folder(tmp_path, {"answer.py": "", "class/a/notes.txt": "", "class/b.py": ""})
    (tmp_path / "class/a/robot.py").symlink_to(tmp_path / "answer.py")
    assert read(tmp_path / "class")["a"][2] == ["notes.txt"]


def test_zip_with_too_many_files_is_refused_and_the_limit_named(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ZIP_FILES", 2)
    assert len(read_zip(tmp_path, "a.py", "b.py")) == 2
    with pytest.raises(InputError, match=r"limit is 2\."):
        read_zip(tmp_path, "a.py", "b.py", "c.py")


def test_zip_that_would_unpack_too_large_is_refused_unread(tmp_path):
    path = write_zip(tmp_path / "class.zip", {"a.py": "pass"})
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, limits.ZIP_UNPACKED_BYTES + 1)
    path.write_bytes(data)
    with pytest.raises(InputError, match="1 GB"):
        read(path)


def test_what_is_not_a_class_is_refused_with_the_cause(tmp_path):
    cut = write_zip(tmp_path / "cut.zip", {"a.py": "pass"})
    cut.write_bytes(cut.read_bytes()[:40])
    (tmp_path / "empty").mkdir()
    for name, cause in [("cut.zip", "only a part"), ("empty", "no submissions"), ("x", "no such")]:
        with pytest.raises(InputError, match=cause):
            read(tmp_path / name)
