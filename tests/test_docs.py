"""The manual's links lead somewhere, its commands exist, and its Python examples run."""

import doctest
import re

import pytest

from tests.commands import ROOT, all_commands

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_commands_use_only_options_that_they_have(page):
    options = {
        path: {"--help", *(name for option in command.params for name in option.opts)}
        for path, command in all_commands()
    }
    for line in re.findall(r"(?m)(?:^    |`)outfox ([^`\n]*)", page.read_text("utf-8")):
        path = max((path for path in options if line.startswith(path)), key=len)
        assert set(re.findall(r"--[a-z-]+", line)) <= options[path], line


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "\n>>> " in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_python_examples_give_what_they_show(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)
