import http.client
import json
import re
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from outfox.cli.main import exit_status
from outfox.web import packages
from tests.commands import PATIENCE, environment, outfox
from tests.web import fakes

# The command, with no packages to carry.
WITHOUT_PACKAGES = """
import signal
from outfox.cli.main import main
from outfox.web import packages
packages.pinned = list
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
main()
"""


def test_out_writes_the_site_from_a_folder_of_packages(folder, monkeypatch, capsys):
    archives = fakes.archives()
    fakes.shelve(archives, folder / "packed")
    monkeypatch.setattr(packages, "pinned", lambda: list(archives))
    monkeypatch.setattr(packages, "cache_folder", lambda: folder / "cache")
    monkeypatch.setenv("PATH", "")
    assert exit_status(["web", "--from", "packed", "--out", "new/site"]) == 0
    assert "Wrote the site" in capsys.readouterr().out
    assert "<title>outfox</title>" in (folder / "new/site/index.html").read_text("utf-8")


def test_with_no_way_to_download_it_says_what_to_do_and_writes_nothing(folder, monkeypatch):
    monkeypatch.setattr(packages, "cache_folder", lambda: folder / "cache")
    result = outfox("web", "--out", "site", env={"PATH": "", "PIP_NO_INDEX": "1"})
    assert result.returncode == 2
    assert "could not be downloaded" in result.stderr
    assert 'npm pack "pyodide@' in result.stderr
    assert not list(folder.iterdir())


def test_sharing_and_writing_are_not_mixed_up(folder):
    result = outfox("web", "--share", "--out", "site")
    assert (result.returncode, list(folder.iterdir())) == (2, [])
    assert "Choose one" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a Ctrl-C")
def test_it_serves_until_ctrl_c():
    command = [sys.executable, "-c", WITHOUT_PACKAGES, "web", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(), **pipes) as server:
        try:
            port = int(re.search(r"http://localhost:(\d+)/", server.stdout.readline())[1])
            with closing(http.client.HTTPConnection("127.0.0.1", port)) as browser:
                browser.request("GET", "/")
                assert b"Treasure house" in browser.getresponse().read()
                server.send_signal(signal.SIGINT)  # while the browser keeps its connection
                assert server.wait(PATIENCE) == 130
            assert server.stderr.read().strip() == ""
        finally:
            server.kill()


def test_a_site_opens_on_an_assignment_and_a_wrong_one_writes_nothing(folder, monkeypatch):
    monkeypatch.setattr(packages, "pinned", list)
    command = ["web", "--assignment", "week.toml", "--out", "site"]
    (folder / "week.toml").write_text('exercise = "mouse"')
    assert exit_status(command) == 2
    assert not (folder / "site").exists()
    (folder / "week.toml").write_text('exercise = "house"\ntitle = "<b>Week 3</b>"')
    assert exit_status(command) == 0
    page = (folder / "site/index.html").read_text("utf-8")
    assert 'data-opening="assignment"' in page
    assert "&lt;b&gt;Week 3" in page and "<b>Week" not in page


def test_a_site_holds_every_assignment_but_no_two_with_one_id(folder, monkeypatch, capsys):
    monkeypatch.setattr(packages, "pinned", list)
    (folder / "a.toml").write_text('exercise = "house"\nid = "週1"', "utf-8")
    (folder / "b.toml").write_text('exercise = "robot"\nid = "週1"', "utf-8")
    assert exit_status(["web", "--assignment=a.toml", "--assignment=b.toml", "--out=site"]) == 2
    assert "a.toml both have the id" in capsys.readouterr().err
    assert exit_status(["web", "--assignment=a.toml", "--assignment=warm-up", "--out=site"]) == 0
    carried = [json.loads(path.read_bytes()) for path in folder.glob("site/*/exercises/*.json")]
    assert {each["summary"]["id"] for each in carried if "summary" in each} == {"週1", "warm-up"}


@pytest.mark.parametrize("command", [["new"], ["web", "--out", "site", "--assignment"]])
@pytest.mark.parametrize(("encoding", "warnings"), [("cp1252", 1), ("utf-8", 0)])
def test_an_assignments_words_that_are_not_utf_8_get_a_warning(
    folder, monkeypatch, capsys, command, encoding, warnings
):
    monkeypatch.setattr(packages, "pinned", list)
    monkeypatch.setattr("outfox.web.builder.build", lambda *given: {})
    (folder / "ours.txt").write_text("café\nbear\nwolf\nlion\n", encoding)
    (folder / "week.toml").write_text('exercise = "hangman"\nwords = "ours.txt"\n', "utf-8")
    assert exit_status([*command, "week.toml"]) == 0
    said = " ".join(capsys.readouterr().err.split())
    assert said.count("ours.txt: This list is not UTF-8") == warnings
