import json
import shlex
import zipfile

import pytest

from outfox import InputError
from outfox.exercises import assignment, handout, judging, saved_work
from outfox.exercises.course import course_file
from outfox.exercises.student_files import StudentFiles
from outfox.marking.exports import gradescope
from outfox.robot.lessons.catalogue import OURS
from outfox.robot.lessons.lesson import FIRST_LINE
from outfox.web import material
from tests.commands import outfox
from tests.exercises.club import CHAPTER, RIGHT, SHORT, WEEK, loaded
from tests.exercises.support import write_folder


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    return loaded(tmp_path_factory.mktemp("club"))


def scores(exercise, code):
    work = StudentFiles("course.py", f"{FIRST_LINE}\n{code}")
    return {each.id: each.score for each in judging.check_in_process(exercise, work).checks[1:]}


def test_the_students_copy_is_the_same_course_and_gives_the_same_marks(club, folder):
    handout.write_folder(club, folder)
    copy = assignment.load(folder / "assignment.toml")
    assert (copy.course, copy.parts) == (club.course, {1: "Robot club"})
    assert handout.files(copy) == handout.files(club)
    for exercise in club, copy:
        assert scores(exercise, RIGHT) == {"to_the_wall": 1, "שביל": 0}
        assert scores(exercise, SHORT)["to_the_wall"] == 0
        assert scores(exercise, RIGHT.replace(":\n", ":\n    n = 1\n"))["to_the_wall"] == 0


def test_a_chapter_follows_the_parts_and_may_reuse_the_id_of_a_later_lesson(folder):
    later = OURS.lessons[-1].id
    week = f"{WEEK}parts = [2]\n[points]\n{later} = 5\n"
    exercise = loaded(folder, week, CHAPTER.replace("to_the_wall", later))
    handout.write_folder(exercise, folder / "out")
    ours = [each.id for each in OURS.lessons if each.chapter == 2]
    for each in exercise, assignment.load(folder / "out/assignment.toml"):
        assert [check.id for check in each.marked] == [*ours, later, "שביל"]
        assert (list(each.parts), each.points(3)) == ([2, 3], 6)
    with pytest.raises(InputError, match="line 4: An earlier lesson has the id"):
        loaded(folder, f"{WEEK}parts = [2]", CHAPTER.replace("to_the_wall", ours[0]))


def test_no_solution_or_comment_leaves_the_teachers_computer(club, folder):
    gradescope.build(club, folder / "a.zip")
    site = material.page_files([club]) | material.python_files()
    copied = zipfile.ZipFile(folder / "a.zip").read("assignment/assignment-lessons.toml")
    for text in [*handout.files(club).values(), *map(bytes.decode, [copied, *site.values()])]:
        assert "SECRET" not in text
    assert b"Ask `ultrasonic()`" in copied


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("ultrasonic())", "2)", 23, "loses the world ROOOF"),
        ("ultrasonic())", "ultrasonik())", 22, "ultrasonic"),
        ("def to_the_wall():", "def to_the_wall()", 21, "colon"),
        ("def to_the_wall", "def other", 20, "def to_the_wall():"),
        ("    grab_flag()\n", "    grab_flag()\ndef שביל(): pass\n", 35, "different function"),
        (" turn_right()\\n", "", 34, "loses the world RO/WF"),
        ("most_lines = 3", "most_lines = 2", 23, "the limit is 2"),
        ("most_lines = 3", 'most_lines = "3"', 19, "whole number"),
        ("most_lines = 3", 'commands_off = ["ultrasonic"]', 22, "ultrasonic"),
        ("most_lines = 3", 'must_use = ["whlie"]', 19, 'Did you mean "while"'),
        ("most_lines = 3", "pictured = 2", 19, "from -2 to 1"),
        ("most_lines = 3", 'family = "roads.echo"', 19, "Only our own lessons"),
        ("most_lines = 3", f"starter = {json.dumps(RIGHT)}", 19, "wins every world already"),
        ("hints =", "hint =", 18, 'Did you mean "hints"'),
        ('"rof"', '"RWF"', 16, "cannot be won"),
        ('"rof"', '"ROF hidden"', 16, "no options"),
        ('id = "to_the_wall"', 'id = "to the wall"', 4, "one short word"),
        ('id = "to_the_wall"', 'id = "grab_flag"', 4, "uses the name"),
        ('title = "פנייה"', "", 26, "needs its title"),
        ('solution = "', '# "', 26, "needs a solution"),
    ],
)
def test_a_mistake_in_a_chapter_is_refused_at_its_line(folder, old, new, line, said):
    with pytest.raises(InputError) as raised:
        loaded(folder, chapter=CHAPTER.replace(old, new))
    assert said in raised.value.cause
    assert (raised.value.file, raised.value.line) == (str(folder / "club.toml"), line)


def test_nothing_in_a_students_folder_is_run_as_the_teachers(club, folder):
    handout.write_folder(club, folder)
    write_folder(folder, {"assignment.toml": WEEK, "club.toml": CHAPTER})
    assert "was handed out" in outfox("check", "assignment.toml").stderr
    copy = WEEK.replace("club", "assignment-lessons")
    write_folder(folder, {"assignment.toml": copy, "assignment-lessons.toml": CHAPTER})
    assert "holds no solution" in outfox("check", "assignment.toml").stderr
    with pytest.raises(InputError, match="was handed out"):
        assignment.load(write_folder(folder, {"link.toml": WEEK}) / "link.toml")


def test_any_change_to_the_chapter_marks_again(club, folder):
    assert loaded(folder).fingerprint == club.fingerprint
    for old, new in ('"rof"', '"ROOF"'), ("# SECRET\n", "\n"):
        assert loaded(folder, chapter=CHAPTER.replace(old, new)).fingerprint != club.fingerprint


def test_download_and_saved_work_hold_the_teachers_lessons(club):
    saved = {"format": 1, "topics": {"lesson.to_the_wall": {"format": 1, "source": RIGHT}}}
    source = saved_work.read(club, "work.json", json.dumps(saved)).source
    first, second = club.course.lessons
    assert course_file.split(club.course, source) == {first: RIGHT, second: second.starter + "\n"}


def test_a_student_reads_watches_and_proves_a_lesson_in_the_terminal(club, folder):
    handout.write_folder(club, folder)
    assert "2  שביל" in outfox("robot", "lessons").stdout
    read = outfox("robot", "lessons", "1").stdout
    assert "Lesson 1: To the {{ wall }} | <b>\n" in read
    assert "\n    turn_left()\n    turn_left()\n" in read
    assert "Ask `ultrasonic()`" in outfox("robot", "lessons", "1", "--hint", "1").stdout
    assert "has 0 hints" in outfox("robot", "lessons", "2", "--hint", "1").stderr

    write_folder(folder, {"course.py": f"{FIRST_LINE}\n{SHORT}"})
    message = json.loads(outfox("check", "assignment.toml", "--json").stdout)["checks"][1][
        "message"
    ]
    watched = outfox(*shlex.split(message.partition("folder:  outfox")[2]))
    assert (watched.returncode, "Lesson 1, to_the_wall" in watched.stdout) == (1, True)
    write_folder(folder, {"course.py": f"{FIRST_LINE}\n{RIGHT}"})
    assert "robot lessons שביל" in outfox("robot", "prove", "course.py", "--lesson", "1").stdout
