import pytest

from outfox import InputError, records


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 1,\n "game"', "line 2, column 8: This is not a game record"),
        ("[1]", "not a game record"),
        ('{"format": 1, "game": "chess"}', "not a game record"),
        ('{"format": true, "game": "house"}', '"format" is missing or holds the wrong kind'),
        ('{"format": 2, "game": "house"}', "A newer outfox"),
        ("[" * 200_000, "not a game record"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_a_record_is_refused(folder, text, cause):
    (folder / "game.json").write_text(text)
    with pytest.raises(InputError) as caught:
        records.load("game.json")
    assert cause in str(caught.value)


def test_a_saved_record_gives_back_its_fields(folder):
    records.save("game.json", "house", {"rows": ["*é*"], "seed": None})
    record = records.load("game.json")
    assert (record.list_of("rows", str), record.optional("seed", int)) == (["*é*"], None)
