import io
import os
import re
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from outfox.cli.classroom.result_view import show_result
from outfox.exercises import judging
from outfox.exercises.student_files import gathered
from tests.exercises.support import edited
from tests.exercises.test_hangman_game import (
    GAME,
    HONEST,
    MODEL,
    PART_ONE,
    QUICK,
    SLIPS,
    check,
    failed,
)


def sections(mark, text):
    first, *rest = re.split(rf"^{mark} (.*)\n", text, flags=re.MULTILINE)
    return first, dict(zip(rest[::2], rest[1::2], strict=True))


_, GAMES = sections("==", Path(__file__).with_name("hangman_games.txt").read_text("utf-8"))
WORDS = GAME.data(GAME)["words.txt"].split()[::120]
GERMAN = "You win!", "Gewonnen!", "You lose.", "Verloren.", "The word was", "Das Wort war"
ECHO = "read = input\ninput = lambda text: print(line := read(text)) or line"


def judged(text, exercise=QUICK):
    """With no second try at a repaired program, which is slow and changes no verdict."""
    main, files = sections("--", text)
    line = files.get("words.txt", "{}\n").replace("\\\n", "")
    files["words.txt"] = "".join(map(line.format, WORDS))
    with gathered(GAME.program_name, main, files, files.get).unpacked() as program:
        return judging.check(exercise, program, judging.InProcess, searches=False)


@pytest.mark.parametrize("heading", GAMES)
@pytest.mark.slow
def test_game_fails_only_what_it_gets_wrong(heading):
    result, expected = judged(GAMES[heading]), heading.partition(":")[2].strip()
    if expected == "undecided":
        [reason] = [each.failure for each in result.checks if each.failure]
        assert result.undecided == result.max_score
        assert reason.advice and reason.witness.transcript and not reason.our_fault
    else:
        assert (failed(result), result.undecided) == (expected, 0)
        is_honest = "dodges" in expected or "hits" in expected
        assert any(each.score for each in result.checks if each.part == 2) != is_honest


@pytest.mark.parametrize("name", ["redraw in second file:", "evil own words: word_file"])
def test_long_list_is_played_by_a_game_that_chooses_its_own_word(name):
    result = judged(GAMES[name], GAME)
    assert next(each.status for each in result.checks if each.id == "large_list") == "passed"


def test_swapped_endings_get_one_mark_in_any_language():
    swapped = edited(MODEL, "    if lives > 0:", "    if lives == 0:")
    assert check(swapped).score == check(edited(swapped, *GERMAN)).score == QUICK.points()


def test_honest_host_that_starts_again_unseen_earns_nothing_for_being_evil():
    silent = edited(MODEL, *HONEST, "    if lives > 0:", "    main()\n    if lives > 0:")
    silent = edited(silent, ', "  lives:", lives', "", 'ask_number("How many letters? ")', "6")
    result = judged(edited(silent, 'ask_number("How many lives? ")', "5"))
    assert not any(each.score for each in result.checks if each.part == 2)


def test_file_that_we_cannot_stand_in_for_is_undecided():
    result = judged("import json\nwords = json.load(open('words.json'))\n")
    assert result.undecided and "words.json" in result.checks[0].failure.cause


@pytest.mark.parametrize("slip", ["first place only", "repeats cost", "old word shown", "honest"])
def test_witness_shows_the_same_under_plain_python(slip, tmp_path):
    program = edited(MODEL, *SLIPS[slip][2:])
    witness = judged(program).failures[0].failure.witness
    for name, text in witness.files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    start = f"{ECHO}\nimport random; random.seed({witness.seed})\n"
    (tmp_path / "game.py").write_text(start + program, encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "game.py"],
        input="".join(f"{line}\n" for line in witness.typed),
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=os.environ | {"PYTHONUTF8": "1"},
    )
    assert run.stdout.strip() == witness.transcript.strip() != ""


def test_check_hands_over_the_list_that_a_failure_needs(folder, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: folder / "cache")
    program = edited(MODEL, *HONEST, *SLIPS["word not shown"][2:])
    failure = (result := judged(program)).failures[0].failure
    with redirect_stdout(io.StringIO()) as screen:
        show_result(result)
    path = re.search(r"In place of words.txt, open (.*)", screen.getvalue())[1]
    assert Path(path).read_text(encoding="utf-8") == failure.witness.files["words.txt"]


def test_more_output_than_we_can_read_is_no_failure_on_the_long_list():
    noisy = "for w in pool:\n        print(w * 999 * (len(pool) > 999), end='')\n        groups."
    result = judged(edited(GAMES["control evil:"], "for w in pool:\n        groups.", noisy), GAME)
    assert next(each.status for each in result.checks if each.id == "large_list") == "undecided"


@pytest.mark.parametrize("slip", ["own words", "line ends kept"])
def test_failure_of_the_word_file_has_a_witness(slip):
    [failure] = judged(edited(MODEL, *SLIPS[slip][2:]), PART_ONE).failures
    assert failure.id == "word_file" and failure.failure.witness.typed


def test_witness_names_no_folder_of_this_computer():
    beside = "__import__('pathlib').Path(__file__).resolve().parent / 'words.txt'"
    program = edited(MODEL, '"words.txt"', beside, *SLIPS["word not shown"][2:])
    assert list(judged(program, PART_ONE).failures[0].failure.witness.files) == ["words.txt"]
