"""A teacher and a class who have nothing but the built site."""

import re
import zipfile

import pytest

from outfox import bundle
from tests.commands import outfox
from tests.exercises.support import write_folder
from tests.web.browser.test_pupils import add_pupil, give_name
from tests.web.browser.test_setting import follow, make_link, start_form
from tests.web.browser.visitor import MARKUP
from tests.web.teacher import marks_in

pytestmark = pytest.mark.slow

PATTERN = """def letter_pattern(word, letter):
    return "".join(each if each == letter else "_" for each in word)
"""
FIRST_PLACE_ONLY = """def letter_pattern(word, letter):
    return "".join(letter if n == word.find(letter) else "_" for n in range(len(word)))
"""
HOST = """
def choose_family(words, guessed, letter):
    families = {}
    for word in words:
        families.setdefault(letter_pattern(word, letter), []).append(word)
    return %s
"""
PUPILS = {
    "Mira Quill": (PATTERN, PATTERN + HOST % "max(families.values(), key=len)"),
    "Tomás Ash": (FIRST_PLACE_ONLY, f"# {MARKUP}\n{PATTERN}{HOST % 'families.popitem()[1]'}"),
    "佐藤 花子": (PATTERN.replace("each", "c"), PATTERN.replace("each", "c")),
}
COMMENT = f"=Well done, {MARKUP}\nSee me."


def choose_files(teacher, button, *paths):
    with teacher.page.expect_file_chooser() as chooser:
        teacher.press(button)
    chooser.value.set_files(paths)


def row_of(teacher, name):
    return teacher.expect(f'#teacher-grid tbody tr:has(button:text-is("{name}"))')


def downloaded_marks(teacher, folder):
    with zipfile.ZipFile(teacher.download("Download marks and feedback", folder)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def set_two_weeks(teacher, folder):
    start_form(teacher, "Evil hangman", "Week 1")
    teacher.page.get_by_label("2: the host").uncheck()
    first = make_link(teacher), teacher.download("Download its .toml file", folder)
    follow(teacher, "Set the next week")
    teacher.expect("[name=parts]:checked").to_have_count(2)
    teacher.fill(title="Week 2")
    teacher.press("Add points of your own")
    teacher.type("Style")
    teacher.page.keyboard.press("Tab")
    teacher.type("3")
    return first, (make_link(teacher), teacher.download("Download its .toml file", folder))


def do_both_weeks(pupil, name, links, folder):
    """Gives the points that the page showed for each."""
    points = []
    for week, (link, program) in enumerate(zip(links, PUPILS[name], strict=True), 1):
        pupil.page.goto(link)
        pupil.sees("h1:visible", f"Week {week}")
        start = "Replace each" if week == 1 else PUPILS[name][0].split("\n")[1]
        pupil.sees(".cm-content:visible", start)
        pupil.write_program(program)
        pupil.press("Check")
        pupil.sees(".result .total:visible", re.compile(rf"\d+ of {(4, 10)[week - 1]}"))
        points.append(int(pupil.page.locator(".result .total:visible").inner_text().split()[0]))
        with pupil.page.expect_download() as handed_in:
            pupil.press("Hand in")
            if week == 1 and name == next(iter(PUPILS)):
                give_name(pupil, name)
        handed_in.value.save_as(folder / f"week{week}" / handed_in.value.suggested_filename)
    return points


def mark(teacher, week, folder):
    teacher.go("#teacher")
    follow(teacher, f"Mark: Week {week}")
    choose_files(teacher, "Choose files", *(folder / f"week{week}").iterdir())
    teacher.press("Mark them")
    teacher.expect("#teacher-results").to_be_visible()


def adjust_by_keyboard(teacher):
    teacher.page.locator("#teacher-grid button").first.press("Enter")
    for place in 1, 2, 3:
        teacher.sees("#teacher-position", f"{place} of 3")
        if place == 1:
            teacher.page.get_by_label("Style, out of 3").focus()
        teacher.type("2")
        if teacher.page.locator("#teacher-name").inner_text() == "Tomás Ash":
            teacher.sees("#teacher-code", MARKUP)
            teacher.fill(extra=-1, comment=COMMENT)
            teacher.page.get_by_label("Style, out of 3").focus()
        teacher.page.keyboard.press("Control+Enter")
    teacher.expect("#teacher-next").to_be_focused()  # so no more typing lands on the last student
    follow(teacher, "Back to the class")
    teacher.expect("#teacher-results").to_be_visible()


def test_two_weeks_are_set_done_on_one_computer_and_marked_as_grade_marks_them(visit, folder):
    with visit() as teacher:
        links, files = zip(*set_two_weeks(teacher, folder), strict=True)
        shown = {}
        with visit() as pupil:
            for name in PUPILS:
                if shown:
                    add_pupil(pupil, name)
                shown[name] = do_both_weeks(pupil, name, links, folder)
        assert list(shown.values()) == [[4, 10], [2, 6], [4, 4]]

        mark(teacher, 1, folder)
        row_of(teacher, "Tomás Ash").to_contain_text("2 / 4")
        folders = [downloaded_marks(teacher, folder)]
        mark(teacher, 2, folder)
        teacher.sees("#teacher-grid", "3 waiting for you")
        adjust_by_keyboard(teacher)
        row_of(teacher, "Tomás Ash").to_contain_text("7 / 13")
        folders.append(downloaded_marks(teacher, folder))

    for week, (ours, file) in enumerate(zip(folders, files, strict=True), 1):
        write_folder(folder, {f"marks{week}/adjustments.csv": ours["adjustments.csv"]})
        assert outfox("grade", file.name, f"week{week}", "--out", f"marks{week}").returncode == 0
        theirs = bundle.files_under(folder / f"marks{week}")
        assert marks_in(ours["grades.json"]) == marks_in(theirs["grades.json"])
        for name in PUPILS:
            assert ours[f"feedback/{name}.html"] == theirs[f"feedback/{name}.html"]
    scores = [[marks_in(each["grades.json"])[name]["score"] for each in folders] for name in PUPILS]
    assert scores == [[4, 12], [2, 7], [4, 6]]
    assert "=Well done, &lt;img" in folders[1]["feedback/Tomás Ash.html"].decode()


def test_a_class_with_a_gradebook_loses_nothing_and_leaves_nothing(visit, folder):
    book = f'Student,ID,Section,Lab (7),Quiz (8)\n"Lee, Ann",1,,,\n"{MARKUP}",2,,,\n'
    work = {"lee_1_90_hangman.py": PATTERN, "yu_2_91_hangman.py": FIRST_PLACE_ONLY}
    write_folder(folder, {"book.csv": book, **work})
    with visit() as teacher:
        teacher.go("#teacher/mark")
        teacher.page.get_by_role("combobox", name="Assignment").select_option(label="Evil hangman")
        choose_files(teacher, "Choose files", folder / "lee_1_90_hangman.py")
        choose_files(teacher, "Choose a gradebook", folder / "book.csv")
        teacher.press("Mark them")
        teacher.sees("#teacher-question", "Which column gets the marks?")
        teacher.choose("Quiz")
        teacher.press("Mark them")
        teacher.press("Stop")
        teacher.press("Go on marking")

        teacher.page.locator("#teacher-grid button").click()
        teacher.fill(score="lots", comment=COMMENT)
        teacher.page.reload()  # before Python has had either
        teacher.sees("#teacher-cells-mistake", "lots")
        teacher.expect("[name=comment]").to_have_value(COMMENT)
        assert teacher.barriers() == []
        follow(teacher, "Back to the class")
        teacher.sees("#teacher-class-says", "not saved")
        teacher.page.locator("#teacher-grid button").click()
        teacher.fill(score="8")
        teacher.sees("#teacher-score", "8 of 10")
        follow(teacher, "Back to the class")
        saved = teacher.download("Download marks and feedback", folder)
        teacher.press("Remove from this computer")
        with teacher.page.expect_event("load"):
            teacher.press("Remove it")

        follow(teacher, "Open saved marks")
        assert not any("teacher" in key for key in teacher.storage())
        teacher.press("Open them")
        teacher.sees("#teacher-intake-says", "Choose or drop the files first.")
        choose_files(teacher, "Choose the zip", saved)
        teacher.press("Open them")
        teacher.sees("#teacher-grid", "8 / 10")
        follow(teacher, "Add work or a gradebook")
        choose_files(teacher, "Choose files", folder / "yu_2_91_hangman.py")
        choose_files(teacher, "Choose a gradebook", folder / "book.csv")
        teacher.press("Add to the class")
        teacher.sees("#teacher-grid", MARKUP)
        assert teacher.barriers() == []
        upload = teacher.download("Gradebook to upload", folder).read_text("utf-8-sig")
        assert "Quiz (8)" in upload
        assert [line.rpartition(",")[2] for line in upload.splitlines()[1:]] == ["8.00", "2.00"]
        follow(teacher, "Back to For teachers")
        teacher.expect("#teacher-classes li").to_have_count(1)
