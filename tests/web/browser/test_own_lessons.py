"""A teacher's own lessons and words, in the page."""

from outfox.web import builder, packages
from tests.exercises.club import CHAPTER, RIGHT, SHORT, WEEK, loaded
from tests.web import chromium

HOSTILE = "<img src=x onerror=alert(1)> ![fox](/fox.png) [go](javascript:alert(1))"


def test_a_chapter_is_read_played_checked_and_downloaded(archives, visit, folder):
    week = f'{WEEK}preface = "مرحبا {HOSTILE}"'
    exercise = loaded(folder, week, CHAPTER.replace("Drive until", HOSTILE))
    site = builder.build({package: archives[package] for package in packages.pinned()}, exercise)
    with chromium.serving(site) as url, visit(url) as student:
        student.go()
        student.sees("#course-chapters", "1. Robot club")
        student.expect("#course-chapters a").to_have_count(2)
        student.expect("#course-handout .handout > p:first-child").to_have_css("direction", "rtl")
        student.page.locator("#course-continue").click()
        student.sees("#lesson-text", "<img src=x onerror=alert(1)> fox")
        student.expect(":is(#lesson-text, #course-handout) :is(img, a)").to_have_count(0)
        student.write_program(SHORT)
        student.press("Check")
        student.hears("0 of 2 points.")
        student.write_program(RIGHT)
        student.press("Run")
        student.press("On to lesson 2")
        student.sees("#course-heading", "2. פנייה")
        student.expect("#lesson-text p").to_have_css("direction", "rtl")
        student.expect("#lesson-hint").to_be_hidden()
        assert RIGHT in student.download("Download course.py", folder).read_text("utf-8")
