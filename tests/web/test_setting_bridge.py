"""The form of "Set an assignment" gives what an assignment file would."""

import base64
import io
import zipfile

import pytest

from outfox import InputError
from outfox.exercises import assignment, catalogue
from outfox.exercises.assignment import carried, writing
from outfox.web.bridge import setting

HOUSE = "*******\n*@ 0 5t\n*******"
WORDS = "badger\nbeaver\nferret\nrabbit"
TABLE = "Mot;Traduction\nchat;cat\nloup;wolf\nours;bear\nlion;lion\ncerf;deer"
FILLED = [
    {"exercise": "warm-up", "points": {"greet": "0", "pace": "7"}, "requires": ["loop"]},
    {"exercise": "course", "parts": [2, 3], "continues": "earlier", "late_penalty": "10%"},
    {"exercise": "robot", "parts": [1], "data": {"levels": "ROOF\nROBOF"}},
    {"exercise": "hangman", "parts": [1, 2], "data": {"words": TABLE}, "column": "1"},
    {"exercise": "hangman-game", "parts": [1], "data": {"words": WORDS, "house": "not used"}},
    {
        "exercise": "house",
        "parts": [1],
        "title": 'Week "3" = [points]',
        "preface": 'Due on Friday.\n\n    keys = "x" \\ ¡olé!',
        "data": {"house": HOUSE},
        "options": {"keys": "neso", "messages.locked": "Cerrada."},
        "points": {"walls": "0", "walking": "3"},
        "teacher": [{"name": "Clear names", "points": "2"}, {"name": "", "points": ""}],
    },
]


def review(exercise="house", **fields):
    return setting.review({"exercise": exercise, "id": "week3", "parts": [1], **fields})


def downloaded(text, folder):
    file = setting.download(text)
    data = base64.b64decode(file["base64"])
    if file["name"].endswith(".zip"):
        zipfile.ZipFile(io.BytesIO(data)).extractall(folder)
    else:
        (folder / file["name"]).write_bytes(data)
    return folder / "week3.toml"


@pytest.mark.parametrize("kind", catalogue.IDS)
def test_an_untouched_form_gives_the_file_that_assign_writes(kind, tmp_path):
    exercise = catalogue.built_in(kind)
    file = downloaded(review(kind, parts=list(exercise.parts))["text"], tmp_path)
    assigned = writing.explained(exercise, kind)
    assert file.read_text("utf-8") == assigned.replace('# id = "week3"', 'id = "week3"')


@pytest.mark.parametrize("fields", FILLED, ids=lambda fields: fields["exercise"])
def test_the_link_the_file_and_the_form_to_correct_are_one_assignment(fields, tmp_path):
    text = review(**fields)["text"]
    assert assignment.load(downloaded(text, tmp_path)).assignment_text == text
    assert setting.review(setting.form_of(text))["text"] == text


def test_each_field_reaches_the_assignment():
    reply = review(**FILLED[-1])
    exercise = carried.from_text(reply["text"], is_trusted=False)
    assert (exercise.title, exercise.preface) == (FILLED[-1]["title"], FILLED[-1]["preface"])
    assert (exercise.option("keys"), exercise.option("messages")["locked"]) == ("neso", "Cerrada.")
    assert "walls" in exercise.left_out
    assert [(each.name, each.points) for each in exercise.teacher_checks] == [("Clear names", 2)]
    assert reply["maximum"] == catalogue.built_in("house").points(1) - 1 + 2 + 2
    assert "walls" in [check["id"] for check in reply["checks"]]  # so that it can be put back


def test_a_part_that_is_added_to_the_file_later_has_its_points(tmp_path):
    file = downloaded(review()["text"], tmp_path)
    file.write_text(file.read_text("utf-8").replace("parts = [1]", "parts = [1, 2]"), "utf-8")
    assert assignment.load(file).max_mark == catalogue.built_in("house").max_mark


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"parts": []}, "parts", "at least one"),
        ({"late_penalty": "ten"}, "late_penalty", "0 to 100"),
        ({"points": {"walls": "1.5"}}, "points.walls", "whole number"),
        ({"points": {"walls": ""}}, "points.walls", "whole number"),
        ({"options": {"keys": "nnsw"}}, "options.keys", "four different"),
        ({"options": {"messages.locked": "!"}}, "options.messages.locked", "letters"),
        ({"teacher": [{"name": "score", "points": "1"}]}, "teacher.0", "no other"),
        ({"teacher": [{"name": "", "points": "1"}]}, "teacher.0", "name"),
        ({"teacher": [{"name": '"Style"', "points": "1"}]}, "teacher", "letters"),
        ({"preface": "long " * 300_000}, "preface", "limit"),
        ({"teacher": [{"name": "a", "points": "1"}] * 2}, "teacher.1", "no other"),
        ({"data": {"house": "*****\n*@*t*\n*****"}}, "data", "won"),
        ({"exercise": "robot", "data": {"levels": "ROOF\nROXF"}}, "data", "Line 2"),
        ({"exercise": "hangman", "data": {"words": "fox"}}, "data", "at least 4"),
        ({"exercise": "hangman", "data": {"words": TABLE}}, "column", "column"),
        ({"exercise": "robot", "parts": [2], "points": {"proof": "0"}}, "points", "No check"),
    ],
)
def test_a_mistake_names_its_field_and_no_file(fields, field, words):
    reply = review(**fields)
    assert "text" not in reply
    assert reply["mistake"]["field"] == field
    assert words in reply["mistake"]["message"]
    assert not any(ending in reply["mistake"]["message"] for ending in (".txt", ".toml"))


def test_the_columns_stay_on_offer_once_one_is_chosen():
    offered = review("hangman", data={"words": TABLE})["columns"]
    [english] = [each["value"] for each in offered if "Traduction" in each["label"]]
    reply = review("hangman", data={"words": TABLE}, column=english)
    assert reply["columns"] == offered
    assert reply["look"]["says"] == "5 words: cat, bear, deer, lion, wolf"


def test_a_file_that_may_be_garbled_comes_with_a_warning(tmp_path):
    (tmp_path / "old.csv").write_bytes("café\r\n".encode("mac_roman"))
    (tmp_path / "new.csv").write_bytes("café\r\n".encode("utf-8-sig"))
    assert "CSV UTF-8" in setting.read(str(tmp_path / "old.csv"))["warning"]
    assert setting.read(str(tmp_path / "new.csv")) == {"text": "café\n", "warning": ""}


def test_a_pasted_link_is_a_strangers():
    with pytest.raises(InputError, match="code"):
        setting.describe('{"assignment.toml": "", "assignment-exercise.json": "{}"}')
