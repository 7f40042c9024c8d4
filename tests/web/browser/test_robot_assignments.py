from contextlib import contextmanager

import pytest

from outfox.exercises import assignment
from outfox.robot.lessons.catalogue import LESSONS
from outfox.web import builder, packages
from tests.robot import programs
from tests.web import chromium


@pytest.fixture
def visit_assignment(archives, visit, folder):
    @contextmanager
    def visiting(text):
        (folder / "week.toml").write_text(text)
        pinned = {package: archives[package] for package in packages.pinned()}
        site = builder.build(pinned, assignment.load(folder / "week.toml"))
        with chromium.serving(site) as url, visit(url) as visitor:
            yield visitor

    return visiting


def test_a_course_assignment_offers_only_its_chapters_with_its_points(visit_assignment):
    text = 'exercise = "course"\ntitle = "Week 2"\nparts = [2]\n[points]\nstairs = 4\n'
    lessons = sum(lesson.chapter == 2 for lesson in LESSONS)
    with visit_assignment(text) as student:
        student.go()
        student.sees("#course-heading", "Week 2")
        student.expect("#course-chapters a").to_have_count(lessons)
        student.sees("#course-chapters", f"0 of {lessons + 3} points")
        student.page.locator("#course-continue").click()
        student.hears("press Run")
        student.press("Check")
        student.hears(f"0 of {lessons + 3} points.")


def test_a_robot_assignment_offers_only_its_levels_with_its_points(visit_assignment, folder):
    (folder / "ours.txt").write_text("RO/WF\nROBF hidden\n")
    with visit_assignment('exercise = "robot"\nlevels = "ours.txt"\nparts = [1]\n') as student:
        student.go()
        student.sees("#robot-title", "Level 11")
        student.expect("#robot-levels [value='1']").to_have_count(0)
        body = "move_forward()\nturn_right()\nmove_forward()\ngrab_flag()"
        student.write_program(programs.IMPORT + programs.function(body, "level_11"))
        student.press("Run")
        student.hears("On to level 12")
        student.press("Check")
        student.hears("1 of 2 points.")
