"""Whose each file of a download is. No program is run."""

import io

import pytest

from outfox import InputError
from outfox.exercises import catalogue
from outfox.marking.submissions import by_student
from tests.exercises.hand_ins import notebook, saved_work
from tests.exercises.support import WORD_FILE, starter, write_zip

ROBOT = catalogue.built_in("robot")
WORK = "def any_level():\n    move_forward()\n"


def usual(name):
    return {"txt": "Mark by Friday.", "docx": WORD_FILE}.get(name.rpartition(".")[2], WORK)


@pytest.fixture
def read(tmp_path):
    def read(files, layout=None, roster=None):
        contents = files if isinstance(files, dict) else {name: usual(name) for name in files}
        path = write_zip(tmp_path / "class.zip", contents)
        with by_student.opened(path, ROBOT, (), layout, roster) as download:
            return download

    return read


def files_of(download):
    return {each.label: [file.path for file in each.files] for each in download.submissions}


def ids_of(download):
    return sorted(each.student.id for each in download.submissions)


def zipped(*names):
    return write_zip(io.BytesIO(), dict.fromkeys(names, WORK)).getvalue()


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ("class/week3/mira/robot.py class/week3/tobin/robot.py", "mira tobin"),
        ("a/b/c/mira.py a/b/c/tobin.py", "mira tobin"),
        ("notes.txt ours/a/robot.py ours/b/robot.py", "a b"),
        ("ours/robot.py ours/a/robot.py ours/b/robot.py ours/c/robot.py", "a b c robot"),
        ("ours/a/robot.py ours/b/essay.docx ours/c/essay.docx", "a b c"),
        ("ours/1.py ours/2.py", "1 2"),
        ("a/robot.py b/essay.docx", "a b"),
        ("a/robot.py a/robot2.py", "a"),
        ("a/robot.py a/old/robot.py b/robot.py", "a b"),
        ("a/robot.py a/alt/robot.py b/robot.py b/versión_final.py", "a b"),
        ("张伟/robot.py 张伟/旧.py 张伟/草稿.py 李娜/机器人.py 王芳/作业.py", "张伟 李娜 王芳"),
        ("a/src/robot.py", "a"),
        ("a/robot.py a/robot_v2.py a/MyRobotFinal.py b/lab3/robot.py", "a b"),
        ("Ann_Lee/ann_robot.py Ann_Lee/lee2.py b.py", "Ann_Lee b"),
        ("ours/a/Version_1/robot.py ours/b/Version_1/robot.py", "a b"),
        ("hw_3_201_robot.py hw_3_202_robot.py", "hw_3_201_robot hw_3_202_robot"),
        ("hw_3_1_r.py hw_3_2_r.py hw_4_3_r.py", "hw_3_1_r hw_3_2_r hw_4_3_r"),
        ("a_2026_10_robot.py b_2026_10_robot.py", "a_2026_10_robot b_2026_10_robot"),
        ("a/lab_3_1_robot.py b/lab_3_1_robot.py", "a b"),
        ("a/lab_3_1_robot.py b/lab_3_2_mine.py", "a b"),
        ("a_1_2_robot.py b.py c.py", "a_1_2_robot b c"),
        ("ann.smith ann.jones", "ann.jones ann.smith"),
        ("ann.py ann(1).py", "ann ann(1)"),
        ("ann-escape.py bo-escape.py", "ann-escape bo-escape"),
    ],
)
def test_a_class_is_found_however_its_folders_are_nested_and_named(read, files, students):
    names = [name.replace("Version_", "Version ") for name in files.split()]
    assert list(files_of(read(names))) == students.split()


def test_what_the_teacher_left_among_the_work_is_named_and_gets_no_row(read):
    ours = {"robot.py": starter("robot"), "handout.md": "", "marks/journal.jsonl": "", "x.csv": ""}
    files = {"a/robot.py": starter("robot"), "b.py": WORK, **ours}
    download = read({f"ours/{name}": text for name, text in files.items()})
    assert list(files_of(download)) == ["a", "b"]
    assert all(name in str(download.notices[0]) for name in ours)


def test_namesakes_in_two_classes_stay_apart(read):
    found = files_of(read(["Period 1/ann.py", "Period 2/ann.py"], "*/NAME"))
    assert list(found) == ["ann (Period 1)", "ann (Period 2)"]


@pytest.mark.parametrize(
    ("files", "layouts"),
    [
        (["Owls/a.py", "Owls/b.py", "Foxes/c.py"], {"*/NAME": 3, "NAME": 2}),
        (["am/x/a/robot.py", "am/x/b/robot.py", "pm/x/c/robot.py"], {"*/*/NAME": 3, "NAME": 2}),
        (["Period 1/robot.py", "Period 1/robot(1).py", "Period 2/robot.py"], {"*/NAME": 3}),
        (["7B/b.py", "7B/c.py", "ann/robot.py"], {"*/NAME": 3, "NAME": 2}),
        (["3º A/ana.py", "3º A/luis.py", "3º B/eva.py"], {"*/NAME": 3, "NAME": 2}),
        (["a.py", "b.py", "c.py", "später/d.py", "später/e.py"], {"*/NAME": 2, "NAME": 4}),
        (["x/robot.py", "x/a/robot.py"], {"*/NAME": 2, "NAME": 1}),
        (["x/escape.py", "x/essay.docx"], {"*/NAME": 2, "NAME": 1}),
        (["Maze/robot.py", "Maze/main.py", "Maze/final.py"], {"*/NAME": 3, "NAME": 1}),
        (["hw_3_201_ann.py", "hw_4_202_bo.py", "hw_4_203_cy.py"], {"NAME": 3, "canvas": 2}),
        (["hw_3_201_ann.py", "hw_3_202_bo.py"], {"NAME": 2, "canvas": 1}),
        (["a_1_7_r.py", "a_1_8_r.py", "b_2_9_r.py", "b_2_6_r.py"], {"NAME": 4, "canvas": 2}),
    ],
)
def test_several_peoples_programs_in_one_place_stop_it_and_the_advice_works(read, files, layouts):
    with pytest.raises(InputError) as refusal:
        read(files)
    for layout, students in layouts.items():
        assert f"--layout {layout}" in str(refusal.value).replace('"', "")
        assert len(read(files, layout).submissions) == students


@pytest.mark.parametrize(("layout", "said"), [("canvass", "no layout"), ("moodle", "No file")])
def test_a_layout_that_does_not_fit_is_refused(read, layout, said):
    with pytest.raises(InputError, match=said):
        read(["a.py"], layout)


def test_a_zip_is_opened_if_it_holds_a_class_and_not_if_it_is_a_students(read):
    canvas = zipped("a_11_901_robot.py", "b_12_902_robot.py")
    assert ids_of(read({"download.zip": canvas, "notes.txt": ""})) == ["11", "12"]
    periods = {"Period 1.zip": zipped("a.py", "b.py"), "Period 2.zip": zipped("c.py")}
    with pytest.raises(InputError, match="--layout"):
        read(periods)
    assert list(files_of(read(periods, "*/NAME"))) == ["a", "b", "c"]
    own = {"a.zip": zipped("robot.py", "old/robot.py"), "b.zip": zipped("robot.py")}
    assert files_of(read(own)) == {"a": ["old/robot.py", "robot.py"], "b": ["b.zip"]}


@pytest.mark.parametrize("roster", [{}, {"7": "Plume, Dario", "4021": "Quill, M", "4022": "V"}])
def test_canvas_name_that_ends_in_a_number_is_not_taken_for_the_id(read, roster):
    names = ["team_7_4021_88310_r.py", "pupil_02_4022_88311_r.py", "fenn_4023_88312_2026_r.py"]
    assert ids_of(read(names, roster=roster)) == ["4021", "4022", "4023"]
    assert ids_of(read([*names, "x_1_LATE_5_88313_r.py"], roster=roster))[-1] == "5"


@pytest.mark.parametrize(
    "names",
    [
        "team_1_4021_88310_r.py team_2_4022_88311_r.py",
        "year_2026_4021_88310_r.py year_2026_4022_88311_r.py",
        "a_4021_88310_2001234_r.py b_4022_88311_2001235_r.py",
    ],
)
def test_canvas_ids_are_found_when_every_name_has_three_numbers(read, names):
    assert ids_of(read(names.split())) == ["4021", "4022"]


@pytest.mark.parametrize(
    ("names", "marked", "late"),
    [
        ("a_11_100_robot.py a_LATE_11_150_robot_v2.py", "robot_v2.py", True),
        ("a_LATE_11_100_robot.py a_11_150_robot_v2.py", "robot_v2.py", False),
        ("a_11_100_robot.py a_LATE_11_150_notes.pdf", "robot.py", False),
    ],
)
def test_canvas_gives_the_latest_attempt_and_that_ones_lateness(read, names, marked, late):
    first, _ = read([*names.split(), "b_12_101_robot.py"]).submissions
    assert ([file.path for file in first.files], first.late) == ([marked], late)


def test_work_that_came_by_email_is_marked_beside_a_sites(read):
    download = read(["w/a_11_901_robot.py", "w/b_12_902_robot.py", "w/c.py", "w/notes.txt"])
    assert list(files_of(download)) == ["a", "b", "c"]


def test_a_student_cannot_become_another_by_naming_a_file(read):
    names = ["a_11_901_B_12_assignsubmission_file_robot.py", "b_12_902_robot.py"]
    assert list(files_of(read(names))) == ["a", "b"]


def test_canvas_quiz_id_is_parted_from_a_name_that_ends_in_digits(read):
    names = ["pupil24022_question_55_901_robot.py", "quill_mira4021_question_55_902_robot.py"]
    roster = {"4022": "pupil2", "22": "Other, A", "21": "Other, B"}
    assert ids_of(read(names, roster=roster)) == ["4021", "4022"]


def test_two_moodle_downloads_of_one_student_are_refused(read):
    with pytest.raises(InputError, match="which is later"):
        read([f"{folder}/A_1_assignsubmission_file/robot.py" for folder in ("first", "second")])


@pytest.mark.parametrize("has_receipts", [True, False])
def test_blackboard_gives_each_users_last_attempt(read, has_receipts):
    files = {}
    for user, day, name in [("m_q", 5, "robot.py"), ("m_q", 6, "new_2.py"), ("t_q", 5, "a.py")]:
        stem = f"Lab_1_{user}_attempt_2026-10-0{day}-09-14-07"
        files[f"{stem}_{name}"] = WORK
        if has_receipts:
            files[f"{stem}.txt"] = f"Name: Some One ({user})\n"
    assert files_of(read(files)) == {"m_q": ["new_2.py"], "t_q": ["a.py"]}


@pytest.mark.parametrize("joint", ["/", " - ", "-"])
@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Oct 5, 2026 914 AM", "Oct 5, 2026 1130 AM"),
        ("Oct 5, 2026 1205 AM", "Oct 5, 2026 105 AM"),
        ("Oct 9, 2026 1130 AM", "Oct 9, 2026 202\u202fPM"),
        ("Sep 30, 2026 914 PM", "Oct 1, 2026 914 AM"),
        ("Dec 31, 2026 914 PM", "Jan 2, 2027 914 AM"),
        ("2026-10-05 0914", "2026-10-05 2015"),
        ("9 juin 2026 2359", "1 juillet 2026 0005"),
    ],
)
def test_brightspace_attempts_go_by_their_dates(read, earlier, later, joint):
    attempts = {later: "new-2.py", earlier: "robot.py"}
    names = [f"10421-5531 - Ann-Marie Q - {when}{joint}{file}" for when, file in attempts.items()]
    assert files_of(read([*names, "index.html"])) == {"Ann-Marie Q": ["new-2.py"]}


def test_brightspace_dates_that_cannot_be_ordered_are_refused(read):
    with pytest.raises(InputError, match="cannot read the date"):
        read([f"1-2 - A - {date}-2026 0914/robot.py" for date in ("01-02", "02-01")])


def test_a_later_attempt_with_no_program_withdraws_nothing_and_is_named(read):
    download = read(["1-2 - A - Oct 5, 2026 914 AM/r.py", "1-2 - A - Oct 6, 2026 914 AM/r.pdf"])
    assert files_of(download) == {"A": ["r.py"]}
    assert "last attempt of A" in str(download.notices[0])


@pytest.mark.parametrize(
    "folders", [("Submitted files", "Working files"), ("Abgegebene Dateien", "Arbeitsdateien")]
)
def test_teams_gives_the_last_version_of_this_exercise_and_no_working_file(read, folders):
    submitted, working = (f"Student Work/{folder}" for folder in folders)
    download = read(
        {
            f"{submitted}/A/Maze/Version 9/robot.py": WORK,
            f"{submitted}/A/Maze/Version 10/fixed.py": WORK,
            f"{submitted}/B/Maze/Version 1/robot.py": WORK,
            f"{submitted}/B/Sums/Version 3/sums.py": "print(1)",
            f"{working}/A/Maze/robot.py": WORK,
            f"{working}/C/Maze/robot.py": WORK,
        }
    )
    assert files_of(download) == {"A": ["fixed.py"], "B": ["robot.py"]}
    assert "Did not hand this assignment in: C." in map(str, download.notices)


def test_two_assignments_of_one_exercise_need_naming(read):
    names = [f"Submitted files/A/Maze {n}/Version 1/r{n}.py" for n in (1, 2)]
    with pytest.raises(InputError, match='--layout "teams:Maze 1"'):
        read(names)
    assert files_of(read(names, "teams:maze 2")) == {"A": ["r2.py"]}


def test_classroom_files_of_one_name_are_different_students(read):
    files = dict.fromkeys(["robot.py", "robot(1).py", "moves - Ann Lee.py"], WORK)
    files["robot - Ann Lee.py"] = "from moves import *"
    assert files_of(read({f"Maze/{name}": text for name, text in files.items()})) == {
        "Ann Lee": ["moves.py", "robot.py"],
        "robot": ["robot.py"],
        "robot(1)": ["robot(1).py"],
    }


@pytest.mark.parametrize("title", ["robot", "Escape plan"])
def test_a_title_after_the_name_is_not_taken_for_the_student(read, title):
    assert len(read([f"{name} - {title}.py" for name in ("Ann Lee", "Bo Yu")]).submissions) == 2


def test_a_student_whose_first_name_is_a_full_stop_is_not_a_hidden_file(read):
    folders = [". Budi_1", "Ann Lee_2", "._Ann Lee_2"]
    download = read([f"{each}_assignsubmission_file/robot.py" for each in folders])
    assert ids_of(download) == ["1", "2"]


def signed(name, steps=1):
    return f"# Name: {name}\ndef any_level():\n    move_forward({steps})\n"


def waiting(download):
    return [each.label for each in download.submissions if each.shares_name]


def test_a_students_own_name_counts_where_the_download_gives_none(read):
    files = {
        "robot.py": signed("Ana Ruiz"),
        "robot(1).py": signed("Łucja Żak"),
        "robot (1).py": signed(""),
        "robot(2).zip": write_zip(io.BytesIO(), {"r/robot.py": signed("Cy Poe")}).getvalue(),
        "Untitled0.ipynb": notebook("!pip install outfox", signed("佐藤 花子")),
        "my-work-2026-10-05.json": saved_work({"program": WORK}, name="Di Fox"),
        "my-work-2026-10-05 - Eva Lind.json": saved_work({"program": WORK}, name="Evie"),
        "robot - Kopie.py": signed("Jörg Maß"),
    }
    download = read(files)
    names = ["Ana Ruiz", "Cy Poe", "Di Fox", "Eva Lind", "Jörg Maß", "robot (1)"]
    assert list(files_of(download)) == [*names, "Łucja Żak", "佐藤 花子"]
    assert [each.label for each in download.submissions if each.is_nameless] == ["robot (1)"]
    assert "Ana Ruiz" in str(download.notices[0])
    assert "robot (1)" in str(download.notices[1])


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("quill_11_901_robot.py", "quill"),
        ("Mira Quill_7_assignsubmission_file/robot.py", "Mira Quill"),
        ("Submitted files/Mira/Maze/Version 1/robot.py", "Mira"),
        ("mira/robot.py", "mira"),
        ("40211.py", "40211"),
    ],
)
def test_the_sites_name_or_the_teachers_wins(read, path, label):
    assert list(files_of(read({path: signed("Someone Else")}))) == [label]


def test_different_programs_with_one_name_wait_and_one_program_twice_does_not(read):
    programs = [("Sam Lee", 1), ("sam  lee", 2), ("Bo", 1), ("Bo", 1)]
    download = read({f"robot({n}).py": signed(*each) for n, each in enumerate(programs)})
    assert waiting(download) == ["Sam Lee (robot(0))", "Sam Lee (robot(1))"]
    assert files_of(download)["Bo"] == ["robot(2).py", "robot(3).py"]
    clash = {"robot - Sam Lee.py": signed("", 1), "robot - Sam Lee(1).py": signed("", 2)}
    assert len(waiting(read(clash))) == 2


def test_a_signed_helper_joins_its_program(read):
    files = {"robot(1).py": "# Name: Bo\nfrom moves import *", "moves.py": signed("Bo")}
    download = read({**files, "robot.py": WORK})
    assert (files_of(download)["Bo"], waiting(download)) == (["moves.py", "robot(1).py"], [])


def test_nameless_files_that_differ_only_in_their_ending_are_different_students(read):
    assert len(read({"robot.py": WORK, "robot.ipynb": notebook(WORK)}).submissions) == 2


def test_the_names_in_the_programs_tell_a_class_from_a_student(read):
    classes = {"Eulen/robot.py": "A", "Eulen/robot(1).py": "B", "Füchse/x.py": "C"}
    own = {"di/eins.py": "Di", "di/zwei.py": "Di"}
    files = {path: signed(name) for path, name in (classes | own).items()}
    assert list(files_of(read(files))) == ["A", "B", "di", "Füchse"]


def test_every_kind_of_hand_in_gets_a_row_and_the_teachers_notes_do_not(read):
    files = dict.fromkeys(["a.py", "b.txt"], WORK) | {"Hinweise.txt": "Bis Freitag."}
    files |= {"c.ipynb": notebook(WORK), "d.json": saved_work({"program": WORK}), "x.json": "{}"}
    files |= {"e.pdf": "%PDF-", "f.rar": "Rar!", "g.docx": WORD_FILE}
    assert list(files_of(read(files))) == list("abcdefg")


def test_a_later_attempt_that_cannot_be_opened_replaces_the_earlier_one(read):
    names = ["1-2 - A - Oct 5, 2026 914 AM/r.py", "1-2 - A - Oct 6, 2026 914 AM/r.rar"]
    assert files_of(read(names)) == {"A": ["r.rar"]}
