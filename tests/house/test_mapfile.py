import pytest

from outfox import InputError, house
from outfox.house.mapfile import BUILT_IN, parse

CLEAN = "*****\n*@0 *\n*5t*\n*****"
PASTED = "My house\n\n*****\n\n*@0\u00a0*\n \u00a0\n*5T*\n\n*****\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_pasted_house_reads_as_the_clean_one(folder, encoding, line_end):
    (folder / "home.txt").write_bytes(PASTED.replace("\n", line_end).encode(encoding))
    assert str(house.load("home.txt")) == CLEAN


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("Title\n\n****\n*\tt*", 4, 2, "tab"),
        ("****\n* #t", 2, 3, '"#" means nothing'),
        ("****\n* \u200bt", 2, 3, "ZERO WIDTH SPACE"),
        ("*@*\n\n*t@", 3, 3, "second @"),
        ("***\n* *", None, None, "no treasure"),
        ("*t*", None, None, "no floor"),
        ("", None, None, "no house"),
        ("*t " + "*" * 998, 1, None, "1,000 x 1,000"),
        ("*t \n" * 1001, 1001, None, "1,000 x 1,000"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_house_is_refused_with_its_place_and_cause(folder, text, line, column, cause):
    (folder / "home.txt").write_bytes(text.encode())
    with pytest.raises(InputError, match=cause) as caught:
        house.load("home.txt")
    assert (caught.value.file, caught.value.line, caught.value.column) == ("home.txt", line, column)


@pytest.mark.parametrize("below", ["by Ada, 7B", "\n-----\nGood luck!", "* = wall\nt = treasure"])
def test_text_under_a_house_is_left_out_as_its_title_is(below):
    assert str(parse(f"{CLEAN}\n{below}\n")) == CLEAN


@pytest.mark.parametrize("below", ["**x**", "*oops*", "oops\n*****"])
def test_a_slip_in_the_last_rows_is_not_taken_for_such_text(below):
    with pytest.raises(InputError, match="line 5"):
        parse(f"{CLEAN}\n{below}\n")


def test_the_largest_house_is_read():
    assert len(parse(("*t" + " " * 998 + "\n") * 1000).rows) == 1000


def test_a_file_comes_before_a_built_in_house_of_its_name(folder):
    (folder / "classic").write_text(CLEAN)
    assert str(house.load("classic")) == CLEAN


def test_a_misspelt_name_lists_the_built_in_houses(folder):
    with pytest.raises(InputError, match="parlour, cottage, classic"):
        house.load("clasic")


def test_the_built_in_houses_are_sound_and_grow_harder():
    solutions = [house.solve(house.load(name), time_limit=600) for name in BUILT_IN]
    assert len(solutions) == 6
    assert all(solution.optimal and not solution.warnings for solution in solutions)
    moves = [solution.moves for solution in solutions]
    assert moves == sorted(moves)
