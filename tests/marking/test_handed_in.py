"""The files that the page's Hand in gives, as course sites pass them on. No program is run."""

import io
import json

import pytest

from outfox import InputError
from outfox.exercises import catalogue, handout
from outfox.exercises.assignment import carried
from outfox.marking import grading
from outfox.marking.submissions import authors, by_student, plain
from outfox.marking.submissions.archives import Upload
from tests.exercises.hand_ins import saved_work
from tests.exercises.support import starter, write_zip
from tests.web.browser.visitor import sample
from tests.web.test_assignments import week

WEEK = week("week3")
WORK = "def check_north(house, row, col):\n    return {!r}\n"
NAMES = {"Ada-Lovelace": "Ada Lovelace", "佐藤-花子": "佐藤 花子", "Bo-O-Neil": "(Bo) O'Neil"}


def handed_in(name, id="week3", kind="house", source=None):
    topic = f"set/{kind}/{id}/link-1/program" if id else f"code.{kind}"
    meant = {"for": {"exercise": kind, "id": id, "title": "A title"}}
    return saved_work({topic: source or WORK.format(name)}, name=name, **meant)


@pytest.fixture
def programs(tmp_path):
    def programs(files, exercise=WEEK):
        with by_student.opened(write_zip(tmp_path / "class.zip", files), exercise, ()) as download:
            return {s.label: grading.program_in(exercise, s.files) for s in download.submissions}

    return programs


@pytest.mark.parametrize(
    "renamed",
    [
        "week3-{plain}.json",
        "Class/week3-{plain} ({n}).json",
        "week3-{plain} - {name}.json",
        "{n}a.json",
    ],
)
def test_each_file_keeps_its_pupils_name(programs, renamed):
    files = {
        renamed.format(plain=plain, name=name, n=number): handed_in(name)
        for number, (plain, name) in enumerate(NAMES.items(), 1)
    }
    found = {name: work.text for name, work in programs(files).items()}
    assert found == {name: WORK.format(name) for name in NAMES.values()}


@pytest.mark.parametrize(
    "path",
    ["quill_11_901_week3-Mira-1.json", "Mira Quill_7_assignsubmission_file/week3-Mira.json"],
)
def test_a_course_sites_download_is_read(programs, path):
    [work] = programs({path: handed_in("Mira")}).values()
    assert work.text == WORK.format("Mira")


@pytest.mark.parametrize(
    "other",
    [
        {"id": "week4"},
        {"kind": "hangman"},
        {"id": "", "kind": "hangman"},
        {"id": "", "source": starter("house")},
    ],
    ids=["week", "exercise", "built-in", "practice that was never begun"],
)
def test_a_file_for_another_assignment_waits_under_its_pupils_name(programs, other):
    found = programs({"a.json": handed_in("Ada Lovelace", **other), "b.json": handed_in("Bo")})
    runs = found["Ada Lovelace"].result.checks[0]
    assert runs.status == "undecided"
    assert 'handed in for "A title"' in runs.failure.cause


def test_of_two_weeks_in_one_folder_each_is_marked_on_its_own(programs):
    files = {
        f"{id}-Ada.json": handed_in("Ada", id, source=WORK.format(id)) for id in ("week3", "week4")
    }
    for id in "week3", "week4":
        assert programs(files, week(id))["Ada"].text == WORK.format(id)


def test_a_class_may_work_on_the_built_in_exercise(programs):
    for exercise in WEEK, catalogue.built_in("house"):
        assert programs({"house-Bo.json": handed_in("Bo", "")}, exercise)["Bo"].text == WORK.format(
            "Bo"
        )


@pytest.mark.parametrize(
    ("start", "encoding", "end"),
    [("", "utf-8", "\n"), ("\ufeff", "utf-8", "\r\n"), ("", "utf-16", "\r\n")],
)
def test_what_the_page_wrote_is_read_however_it_was_saved_again(programs, start, encoding, end):
    text = json.dumps(sample("hand-in-1.json"), indent=1).replace("\n", end)
    found = programs({"week3.json": (start + text).encode(encoding)})
    assert found["Ada Lovelace-Byron King"].text == "ada = 1\n"


@pytest.mark.parametrize("kind", ["robot", "house", "hangman", "hangman-game"])
def test_untouched_practice_waits_though_the_assignment_has_another_starter(programs, kind):
    source = handout.starter(catalogue.built_in(kind), in_page=True)
    meant = {"for": {"exercise": kind, "id": "", "title": "A title"}}
    topic = "program" if kind == "robot" else f"code.{kind}"
    files = {"a.json": saved_work({topic: source}, name="Bo", **meant)}
    found = programs(files, week("week3", kind, "parts = [1]"))
    assert found["Bo"].result.checks[0].status == "undecided"


def test_practice_is_not_marked_on_levels_that_its_pupil_never_saw(programs):
    toml = 'exercise = "robot"\nid = "maze"\nlevels = "assignment-levels.txt"'
    own = carried.from_text(json.dumps({"assignment.toml": toml, "assignment-levels.txt": "ROF"}))
    source = "def level_one():\n    move_forward(9)\n    grab_flag()\n"
    meant = {"for": {"exercise": "robot", "id": "", "title": "The robot maze"}}
    files = {"a.json": saved_work({"program": source}, name="Bo", **meant)}
    assert programs(files, own)["Bo"].result.checks[0].status == "undecided"
    assert programs(files, week("maze", "robot", 'requires = ["loop"]'))["Bo"].text == source


def test_a_second_hand_in_does_not_make_a_folder_google_classrooms():
    def is_classroom(*names):
        entries = [plain.Entry(0, [Upload((name,), io.BytesIO)]) for name in names]
        return authors.is_classroom(entries, WEEK)

    assert is_classroom("house.py", "house(1).py")
    assert not is_classroom("week3-Bo.json", "week3-Bo (1).json")


def test_a_class_of_one_beside_another_class_is_asked_about(programs):
    files = {f"7B/week3-{name}.json": handed_in(name) for name in ("Ben", "Zoe")}
    assert set(programs(files | {"cy/week3-Cy.json": handed_in("Cy")})) == {"Ben", "Zoe", "cy"}
    with pytest.raises(InputError, match=r'--layout "\*/NAME"'):
        programs(files | {"7C/week3-Cy.json": handed_in("Cy")})


def test_work_from_before_a_correction_is_pointed_out(programs):
    files = {}
    for name, version in {"Ben": WEEK.assignment_version, "Zoe": "earlier"}.items():
        saved = json.loads(handed_in(name))
        saved["topics"]["set/house/week3/link-1/about"] = {"format": 1, "version": version}
        files[f"week3-{name}.json"] = json.dumps(saved)
    found = programs(files)
    assert found["Ben"].notes == ()
    assert "another version of the assignment" in found["Zoe"].notes[0]
