"""Saving all of a learner's work to one file, and restoring it."""

import json

from tests.web.browser.houses import build, paste
from tests.web.browser.visitor import MARKUP, sample

MINE = "*****\n*@ t*\n*****"


def saved_file(topics, format=1, **name):
    return json.dumps({"outfox": "saved work", "format": format, **name, "topics": topics}).encode()


def restore(visitor, content, name="my-work.json"):
    visitor.open_file("Restore from a file", name, content)


def claim(visitor):
    visitor.press("It is mine, and so is the work that is open")


def work_in(visitor):
    records = {key: json.loads(text) for key, text in visitor.storage().items()}
    return {
        key: {field: record[field] for field in record.keys() - {"history", "revision"}}
        for key, record in records.items()
        if key not in ("outfox.page", "outfox.restore")
    }


def test_all_work_comes_back_on_a_wiped_computer_and_the_restore_can_be_undone(learner, folder):
    learner.go()
    stored = {key: json.dumps(value) for key, value in sample("storage-1.json").items()}
    learner.page.evaluate("(items) => Object.assign(localStorage, items)", stored)
    before = work_in(learner)
    learner.press("My work")
    file = learner.download("Save my work to a file", folder)
    learner.page.evaluate("localStorage.clear()")

    learner.go("?wiped#house")
    build(learner)
    paste(learner, MINE)
    learner.press("My work")
    restore(learner, file.read_bytes())
    learner.sees(".question", "This replaces the house that was drawn.")
    claim(learner)
    learner.sees("#work-result", "Your work is restored.")
    learner.expect("#build-text").to_have_value(before["outfox.own-house"]["text"])
    assert work_in(learner) == before
    assert learner.barriers() == []

    learner.page.reload()
    learner.press("My work")
    learner.press("Undo the restore")
    learner.expect("#build-text").to_have_value(MINE)
    learner.press("Redo the restore")
    assert work_in(learner) == before
    learner.press("Close")
    learner.press("Undo")
    learner.expect("#build-text").to_have_value(MINE)


def test_a_file_that_cannot_be_used_changes_nothing_and_text_stays_text(learner):
    learner.go("#house")
    build(learner)
    learner.press("My work")
    good = {"own-house": {"format": 1, "text": MARKUP, "seed": 7, "history": {"past": [None, 3]}}}
    for number, (content, cause) in enumerate(
        [
            (b"print('hello')", "not a file of saved work"),
            (b"", "not a file of saved work"),
            (b'{"format": 1, "topics": {}}', "not a file of saved work"),
            (saved_file(good)[:-9], "damaged or cut short"),
            (saved_file(good | {"program": "text"}), "damaged or cut short"),
            (saved_file(good, format=2), "A newer version"),
            (saved_file(good | {"program": {"format": 2}}), "A newer version"),
        ]
    ):
        restore(learner, content, name := f"{number}{MARKUP}")
        learner.sees("#work-result", name)
        learner.sees("#work-result", cause)
    assert learner.storage() == {}

    restore(learner, b"\xef\xbb\xbf" + saved_file(good).replace(b", ", b",\r\n"))
    learner.expect("#build-text").to_have_value(MARKUP)
    learner.expect("img").to_have_count(0)


def test_work_that_the_browser_will_not_store_is_still_saved_to_the_file(learner, folder):
    learner.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    learner.go("#house")
    build(learner)
    paste(learner, MINE)
    learner.sees("#notices", "not saving your work")
    learner.press("My work")
    file = json.loads(learner.download("Save my work to a file", folder).read_bytes())
    assert file["topics"]["own-house"]["text"] == MINE


def test_a_restore_keeps_the_earlier_drawings_of_the_release_and_of_the_file(learner):
    first, second, third, fourth = (MINE.replace(" ", key) for key in "0123")
    learner.go()
    released = json.dumps({"format": 1, "text": second, "replaced": first})
    learner.page.evaluate("(text) => localStorage['outfox.own-house'] = text", released)
    learner.go("#house")
    build(learner)
    learner.press("My work")
    house = {"format": 1, "text": fourth, "seed": ""}
    restore(learner, saved_file({"own-house": house}))
    claim(learner)
    learner.expect("#build-text").to_have_value(fourth)
    file = saved_file({"own-house": house | {"history": {"past": [{"value": {"text": third}}]}}})
    for outcome in "Your work is restored.", "here already":
        learner.press("Close")
        learner.press("My work")
        restore(learner, file)
        claim(learner)
        learner.sees("#work-result", outcome)
    learner.press("Close")
    for earlier in second, first, third:
        learner.press("Undo")
        assert learner.page.input_value("#build-text") == earlier
