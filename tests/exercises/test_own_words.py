import json

import pytest

from outfox import InputError
from outfox.exercises import assignment, catalogue, handout
from outfox.web import material
from outfox.web.markdown import as_elements
from tests.exercises.support import write_folder

OURS = "# بيت الكنز\n\n{{ 7 * 7 }} {% if %}\n\n## Hand in\n\nיום שישי\n"
PREFACE = "**À rendre vendredi.** {{ exercise }} 🦊\x7f\n\n[points]\nwalls = 9"
HOSTILE = """\
<script>alert(1)</script> <img src=x onerror=alert(1)>

[a](javascript:alert(1)) [b](JaVa&#x53;cript:alert(1)) <javascript:alert(1)> [c](//example.org)
[d](data:image/png;base64,AA) [e](blob:x) [f][g] ![a fox](https://example.org/fox.png)
[home](https://example.org "a title") [play](#house)

[g]: ../elsewhere
"""


def loaded(folder, text, ours=OURS):
    return assignment.load(write_folder(folder, {"a.toml": text, "ours.md": ours}) / "a.toml")


def tags(elements):
    for element in elements:
        if isinstance(element, list):
            yield element[:2]
            yield from tags(element[2:])


@pytest.mark.parametrize("name", ["house", "warm-up"])
def test_a_teachers_handout_is_handed_out_word_for_word_and_changes_no_mark(folder, name):
    exercise = loaded(folder, f'exercise = "{name}"\nhandout = "ours.md"')
    assert exercise.fingerprint == catalogue.built_in(name).fingerprint
    handout.write_folder(exercise, folder / "out")
    assert (folder / "out/handout.md").read_text("utf-8") == OURS
    assert handout.handout(assignment.load(folder / "out/assignment.toml")) == OURS
    shown = json.loads(json.dumps(material.of_assignment(exercise)))["handout"]
    assert shown[0] == ["h2", {"dir": "auto"}, "بيت الكنز"]


def test_a_preface_stands_between_the_title_and_our_handout(folder):
    usual = handout.handout(loaded(folder, 'exercise = "house"'))
    exercise = loaded(
        folder,
        f'exercise = "house"\npreface = {json.dumps(PREFACE, ensure_ascii=False)}'.replace(
            "\x7f", r"\u007f"
        ),
    )
    handout.write_folder(exercise, folder / "out")
    expected = usual.replace("\n\n", f"\n\n{PREFACE}\n\n", 1)
    assert handout.handout(assignment.load(folder / "out/assignment.toml")) == expected
    assert handout.handout(exercise, in_page=True).startswith(PREFACE)


@pytest.mark.parametrize(
    ("name", "said"), [("our.md", "Did you mean"), ("a.toml", "ends in .md"), ("ours.md", "empty")]
)
def test_a_wrong_handout_is_refused_at_its_line(folder, name, said):
    with pytest.raises(InputError, match=f"line 2: .*{said}"):
        loaded(folder, f'exercise = "house"\nhandout = "{name}"', ours="\n")


def test_markdown_can_run_and_load_nothing():
    elements = as_elements(HOSTILE)
    outside = {"href": "https://example.org", "target": "_blank", "rel": "noopener"}
    assert [each for each in tags(elements) if each[0] != "p"] == [
        ["a", outside],
        ["a", {"href": "#house"}],
    ]
    assert all(text in str(elements) for text in ("<script>", "a fox"))
    assert "deep" in str(as_elements(f"{'*' * 5000}deep{'*' * 5000}"))
