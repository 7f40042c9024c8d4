"""The store by itself, in real tabs with real storage. None of this starts Python."""

import pytest

OPEN = """async () => {
    const main = document.querySelector("script[type=module]").src;
    const { Work } = await import(new URL("storage.js", main));
    window.open = (topic) => new Work(topic, { text: "" });
    window.work = open("sample");
    window.heard = [];
    work.onChange(({ text }, cause) => heard.push([text, cause]));
    window.earlier = (piece = work) => {
        const texts = [];
        while (piece.undo()) texts.push(piece.get("text"));
        texts.forEach(() => piece.redo());
        return texts;
    };
}"""


def opened(visitor):
    visitor.go()
    visitor.page.evaluate(OPEN)
    return visitor.page.evaluate


@pytest.fixture
def do(learner):
    return opened(learner)


def test_undo_and_redo_outlast_a_reload(learner, do):
    do("['one', 'two', 'three'].forEach((text) => work.replace({ text })); work.undo()")
    opened(learner)
    assert do("[work.get('text'), earlier()]") == ["two", ["one", ""]]
    assert do("work.redo(); [work.get('text'), work.canRedo]") == ["three", False]


def test_a_change_after_undo_keeps_what_was_undone(do):
    do("['one', 'two', 'three'].forEach((text) => work.replace({ text }))")
    do("work.undo(); work.undo(); work.edit({ text: 'one more' })")
    assert do("earlier()") == ["one", "three", "two", ""]


def test_typing_is_one_step_until_it_wipes_the_text_and_playing_on_is_none(do):
    do("['a', 'ab', 'abc', 'x', 'xy'].forEach((text) => work.edit({ text }))")
    do("work.update({ text: 'xyz' })")
    assert do("earlier()") == ["abc", ""]


def test_many_small_steps_do_not_push_out_what_was_replaced(do):
    do("work.edit({ text: 'my drawing' }); work.replace({ text: 'random' })")
    do("for (let step = 0; step < 300; step++) work.edit({ text: `${step}` }, { join: false })")
    texts = do("earlier()")
    assert (len(texts), texts[0], texts[-1]) == (200, "298", "my drawing")


def test_deleting_long_lines_does_not_push_out_what_was_replaced(do):
    do("work.edit({ text: 'my program' })")
    do("window.lines = Array.from({ length: 200 }, (_, n) => `${n} ${'x'.repeat(50)}\\n`)")
    do("work.replace({ text: lines.join('') })")
    do("for (let n = 1; n <= 40; n++) work.edit({ text: lines.slice(n).join('') })")
    texts = do("earlier()")
    assert (texts[0][:3], texts[1][:3], texts[-1]) == ("39 ", "38 ", "my program")


def test_a_tab_follows_another_and_can_undo_what_it_did(learner, do):
    do_there = opened(learner.in_another_tab())
    do("work.edit({ text: 'here' })")
    learner.waits_until(lambda: do_there("heard") == [["here", "tab"]])
    do_there("work.edit({ text: 'here and there' })")
    learner.waits_until(lambda: do("heard") == [["here and there", "tab"]])
    assert do("earlier()") == ["here", ""]


def test_a_tab_that_has_not_heard_of_a_change_does_not_overwrite_it(do):
    do("open('sample').edit({ text: 'unheard of' }); work.edit({ text: 'mine' })")
    assert "unheard of" in do("earlier()")


def test_of_two_tabs_that_write_at_the_same_moment_the_loser_is_kept(learner, do):
    do_there = opened(learner.in_another_tab())
    do("work.edit({ text: 'mine' })")
    do_there("""localStorage["outfox.sample"] = '{"format": 1, "text": "theirs", "revision": 1}'""")
    learner.waits_until(lambda: do("heard") == [["theirs", "tab"]])
    assert do("earlier()") == ["mine"]


def test_history_makes_room_for_work(learner, do):
    do("window.big = open('big'); for (const c of 'abc') big.replace({ text: c.repeat(1.5e6) })")
    do("work.replace({ text: 'z'.repeat(2e6) })")
    learner.sees("#notices", "nearly full")
    opened(learner)
    assert do("[work, open('big')].map(({ value }) => value.text.length)") == [2e6, 1.5e6]


def test_work_that_can_never_fit_costs_no_history_and_stays_in_the_tab(learner, do):
    do("window.small = open('small'); for (const text of 'ab') small.replace({ text })")
    do("work.replace({ text: 'z'.repeat(6e6) })")
    learner.sees("#notices", "not saving your work")
    assert do("[earlier(small), open('sample').get('text').length]") == [["a", ""], 6e6]


def test_a_tab_that_could_not_save_keeps_its_own_work_and_the_other_tabs(learner, do):
    do_there = opened(learner.in_another_tab())
    do("work.replace({ text: 'z'.repeat(6e6) })")
    do_there("work.edit({ text: 'theirs' })")
    learner.waits_until(lambda: do("work.otherValues[0].text") == "theirs")
    assert do("work.get('text').length") == 6e6
