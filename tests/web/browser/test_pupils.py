"""Several pupils in one browser profile. None of this starts Python."""

import json

from tests.web.browser.test_backup import restore, saved_file
from tests.web.browser.test_undo import OPEN
from tests.web.browser.visitor import MARKUP, sample

ADA, HANA = "Ada Lovelace", f"佐藤 花子 {MARKUP}"


def dialog(visitor):
    return visitor.page.locator("dialog.question").last


def give_name(visitor, name):
    dialog(visitor).get_by_role("textbox").fill(name)
    visitor.page.keyboard.press("Enter")


def who_is_working(visitor):
    visitor.page.click("#work-open")
    visitor.press("Switch pupil")


def add_pupil(visitor, name):
    who_is_working(visitor)
    with visitor.page.expect_event("load"):
        give_name(visitor, name)


def has_open(visitor, name, program):
    visitor.expect("#work-pupil").to_have_text(name)
    visitor.sees(".cm-content", program)


def test_pupils_keep_their_own_work_in_any_tab_until_it_is_removed(learner, folder):
    learner.go("#robot")
    learner.write_program("# Ada's")
    learner.press("Hand in")
    give_name(learner, " ?! ")
    learner.sees(".question .outcome", "Type a name")
    with learner.page.expect_download() as handed_in:
        give_name(learner, ADA)
    assert handed_in.value.suggested_filename == "robot-Ada-Lovelace.json"

    other = learner.in_another_tab()
    other.go("#robot")
    add_pupil(other, HANA)
    has_open(other, HANA, "level_one")
    other.write_program("# Hana's")
    learner.write_program("# Ada's second")
    learner.page.reload()
    has_open(learner, ADA, "# Ada's second")
    has_open(other, HANA, "# Hana's")
    assert "Ada" not in other.download("Hand in", folder).read_text("utf-8")

    who_is_working(learner)
    give_name(learner, HANA.upper())
    learner.sees(".question .outcome", "already has work here")
    learner.expect("img").to_have_count(0)
    assert learner.barriers() == []
    learner.press(f"Remove: {HANA}")
    kept = json.loads(learner.download("Save it to a file first", folder).read_bytes())
    assert (kept["name"], kept["topics"]["program"]["source"]) == (HANA, "# Hana's")
    learner.press(f"Remove the work of “{HANA}”")
    other.sees(".question", "Who is working?")
    assert "Hana" not in str(learner.storage())
    has_open(learner, ADA, "# Ada's second")


def test_a_new_tab_asks_who_is_working_but_not_on_the_projector(learner):
    learner.go("#robot")
    learner.write_program("# the first")
    add_pupil(learner, ADA)
    other = learner.in_another_tab()
    other.go("#guess")
    other.expect("#hangman-room").to_be_visible()
    assert "Ada" not in other.page.inner_text("body")
    other.go("#robot")
    other.press("No name yet")
    has_open(other, "No name yet", "# the first")


def test_a_removal_that_was_left_waiting_spares_whoever_came_since(learner):
    learner.go("#robot")
    learner.write_program("# the first")
    add_pupil(learner, ADA)
    who_is_working(learner)
    learner.press("Remove: No name yet")
    # Another tab removes them, and someone else then works in their place.
    newcomer = {"outfox-removed@": "1", "outfox.program": '{"format": 1, "source": "# new"}'}
    learner.page.evaluate("(items) => Object.assign(localStorage, items)", newcomer)
    learner.press("Remove the work of “No name yet”")
    learner.sees(".question:last-of-type .outcome", "removed in another tab")
    assert "# new" in learner.storage()["outfox.program"]


def test_restored_work_stays_with_its_pupil_and_says_what_it_would_replace(learner, folder):
    def file_of(source, **name):
        return saved_file({"program": {"format": 1, "source": source}}, **name)

    learner.go("#robot")
    learner.page.click("#work-open")
    restore(learner, file_of("# Ada's", name=ADA))
    has_open(learner, ADA, "# Ada's")
    restore(learner, file_of("# Hana's", name=HANA))
    learner.sees(".question", "This replaces the robot's program.")
    learner.press("Keep it apart")
    has_open(learner, HANA, "# Hana's")
    assert "Ada" not in learner.download("Save my work to a file", folder).read_text("utf-8")

    before = learner.storage()
    restore(learner, file_of("# nobody's"))
    learner.sees(".question", "does not say whose work it holds")
    learner.press("Cancel")
    assert learner.storage() == before
    restore(learner, file_of("# Ada's, from home", name=ADA))
    learner.press(f"Switch to “{ADA}”, and put it there")
    has_open(learner, ADA, "# Ada's, from home")
    assert "Hana" not in learner.download("Save my work to a file", folder).read_text("utf-8")


def test_what_the_release_stored_or_saved_is_the_first_pupils_unchanged(learner, folder):
    released = sample("saved-work-0.2.0.json")
    learner.go()
    learner.page.click("#work-open")
    restore(learner, json.dumps(released).encode())
    learner.sees("#work-result", "Your work is restored.")
    saved = json.loads(learner.download("Save my work to a file", folder).read_bytes())
    for topic, record in released["topics"].items():
        assert saved["topics"][topic] | {"revision": 0} == record | {"revision": 0}

    stored = {f"outfox.{topic}": json.dumps(record) for topic, record in released["topics"].items()}
    learner.page.evaluate(
        "(all) => { localStorage.clear(); Object.assign(localStorage, all) }", stored
    )
    learner.page.reload()
    learner.expect("#work-pupil").to_be_empty()
    add_pupil(learner, ADA)
    assert learner.storage().items() >= stored.items()


def test_one_pupils_history_makes_room_for_anothers_work(learner):
    learner.go()
    learner.page.evaluate(OPEN)
    learner.page.evaluate("for (const c of 'abc') work.replace({ text: c.repeat(1.5e6) })")
    add_pupil(learner, ADA)
    learner.page.evaluate(OPEN)
    learner.page.evaluate("work.replace({ text: 'z'.repeat(2e6) })")
    texts = [json.loads(text)["text"] for key, text in learner.storage().items() if "sample" in key]
    assert sorted(texts) == ["c" * 1_500_000, "z" * 2_000_000]


def test_the_browser_is_asked_to_keep_work_once_there_is_some(learner):
    learner.page.add_init_script("asked = 0; navigator.storage.persist = async () => ++asked")
    learner.go("#robot")
    learner.write_program("# mine")
    assert learner.page.evaluate("asked") == 0
    learner.page.click("#work-open")
    assert learner.page.evaluate("asked") == 1
