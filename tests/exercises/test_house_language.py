"""A game gets the same mark in any language, and an assignment sets the keys and the messages."""

import pytest

from outfox import InputError
from outfox.exercises import assignment, catalogue, handout, judging
from outfox.exercises.assignment import writing
from tests.exercises.support import HERE, check, edited, named, work, write_folder

PLAIN = (HERE / "house_cases" / "right.py.txt").read_text(encoding="utf-8")
MESSAGES = {
    "You found a key!": "¡Una llave!",
    "Sorry, the door is locked and you do not have the key": "La puerta está cerrada",
    "You unlocked the door.": "Has abierto la puerta",
}
SPANISH = 'keys = "neso"\n[messages]\nkey = "{}"\nlocked = "{}"\nunlocked = "{}"'.format(
    *MESSAGES.values()
)
FOUND = 'print("Treasure! You have", found)'


def loaded(folder, lines):
    path = write_folder(folder, {"a.toml": f'exercise = "house"\n{lines}\n'}) / "a.toml"
    return assignment.load(path)


def marked(exercise, text):
    return judging.check_in_process(exercise, work("house", text), searches=False)


def with_commands(*commands, text=PLAIN):
    for way in "nesw":
        text = edited(text, f'== "{way}"', f"== <{way}>", f'+ "{way} "', f"+ [{way}]")
    for way, command in zip("nesw", commands, strict=True):
        text = edited(text, f"<{way}>", f'"{command}"', f"+ [{way}]", f'+ "{command} "')
    return text


def with_messages(*messages):
    return edited(PLAIN, *(text for pair in zip(MESSAGES, messages, strict=True) for text in pair))


def failed(result):
    return [each.id for each in result.checks if each.status != "passed"]


def test_game_gets_full_marks_with_the_assignments_keys_and_messages_and_only_then(folder):
    spanish = with_commands(*"neso", text=with_messages(*MESSAGES.values()))
    assert failed(marked(loaded(folder, SPANISH), spanish)) == []
    assert failed(check("house", spanish)) == ["walking", "words_part_2"]
    walking, words = marked(loaded(folder, SPANISH), PLAIN).failures
    assert "The handout asks for n, e, s and o." in walking.message
    assert "¡Una llave!" in words.message


@pytest.mark.parametrize(
    ("keys", "commands"),
    [
        ("neso", "norte este sur oeste"),
        ("NOSW", "N O S W"),
        ("СВЮЗ", "с в ю з"),
        ("8624", "8 6 2 4"),
        ("北东南西", "北 东 南 西"),
    ],
)
def test_keys_may_be_of_any_alphabet(folder, keys, commands):
    exercise = loaded(folder, f'keys = "{keys}"\nparts = [1]')
    assert failed(marked(exercise, with_commands(*commands.split()))) == []


def test_nonsense_does_not_start_with_a_key(folder):
    first_letter = edited(with_commands(*"kljh"), 'way? ")', 'way? ")[:1]')
    assert failed(marked(loaded(folder, 'keys = "kljh"'), first_letter)) == []


@pytest.mark.parametrize("commands", ["up right down left", "hoch rechts runter links"])
def test_other_commands_cost_one_point_in_any_language(commands):
    assert failed(check("house", with_commands(*commands.split()))) == ["walking"]


def test_one_message_may_be_part_of_another(folder):
    exercise = loaded(folder, '[messages]\nkey = "Way"\nlocked = "Locked"\nunlocked = "Unlocked"')
    assert failed(marked(exercise, with_messages("WAY!", "Locked.", "Unlocked."))) == []
    assert failed(marked(exercise, with_messages("Way", "Unlocked", "Unlocked"))) == [
        "words_part_2"
    ]


def test_message_in_another_alphabet_is_really_compared(folder):
    exercise = loaded(folder, '[messages]\nkey = "Ты нашёл ключ"')
    usual = list(MESSAGES)[1:]
    assert failed(marked(exercise, with_messages("ТЫ НАШЕ\u0308Л КЛЮЧ!", *usual))) == []
    assert failed(marked(exercise, with_messages("Ключ!", *usual))) == ["words_part_2"]


def test_students_are_told_the_keys_and_messages_and_their_copy_marks_alike(folder):
    exercise = loaded(folder, SPANISH.replace("Una llave", "Una | `llave`"))
    files = handout.files(exercise)
    for in_page in False, True:
        text = handout.handout(exercise, in_page=in_page)
        assert "`s` and `o` move" in text
        assert r"| `¡Una \| 'llave'!` |" in text
        assert "You found a key" not in text
    assert "o for west" in files["house.py"]
    assert "La puerta está cerrada" in files["house.py"]
    for text in files["assignment.toml"], writing.explained(exercise, "house"):
        copy = write_folder(folder, {"copy.toml": text}) / "copy.toml"
        assert assignment.load(copy).fingerprint == exercise.fingerprint
    others = [loaded(folder, lines) for lines in ('keys = "neso"', SPANISH, 'keys = "NESW"')]
    assert len({each.fingerprint for each in [exercise, *others]}) == 4
    assert others[-1].fingerprint == catalogue.built_in("house").fingerprint


@pytest.mark.parametrize(
    ("lines", "line", "said"),
    [
        ('keys = "nes"', 2, "four different"),
        ('keys = "nees"', 2, "four different"),
        ('keys = "n, e, s, o"', 2, "nothing between"),
        ('keys = ["n", "e", "s", "o"]', 2, 'keys = "nesw"'),
        ('keys = "zdsq"', 2, "q ends the game"),
        ("keys = 2", 2, "[points]"),
        ('[points]\nkeys = "neso"', 3, "Move this line up"),
        ('keys = "neso"\n[points]\nkeys = -1', 4, "whole number"),
        ('[messages]\nkeys = "neso"', 3, "Move this line up"),
        ('key = "Llave"', 2, "below the line: [messages]"),
        ('locked = "Cerrada"', 2, "[messages]"),
        ('messages = "Llave"', 2, "[messages]"),
        ('[messages]\nlokced = "a"', 3, 'Did you mean "locked"?'),
        ('[points]\nlocked = 1\n[messages]\nkey = "Not locked."\nlocked = 3', 6, "wrong kind"),
        ('[messages]\nkey = "!!"', 3, "some letters"),
        ('[messages]\nkey = "a\\u001b"', 3, "plain text"),
        ('[messages]\nkey = "Sí"\nlocked = "¡SÍ!"', 4, "its own words"),
        ("a." * 20_000 + "a = 1", 2, "too many dots"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_keys_or_messages_are_refused_with_their_line(folder, lines, line, said):
    with pytest.raises(InputError) as error:
        loaded(folder, lines)
    assert (error.value.line, said in error.value.cause) == (line, True), error.value


@pytest.mark.parametrize(
    ("old", "english", "other", "lost"),
    [
        ("Well done!", "You lose.", "Du hast verloren.", []),
        (
            "            break\n",
            "            if input('Are you sure? (y/n) ') == 'y':\n                break\n",
            "            if input('¿Seguro? (s/n) ') == 's':\n                break\n",
            [],
        ),
        (
            "            break\n",
            "            if input('Really? ') == 'yes':\n                break\n",
            "            if input('本当に？') == 'はい':\n                break\n",
            [],
        ),
        (
            "    main()",
            "    main()\n    while input('Play again? ') == 'yes':\n        main()",
            "    main()\n    while input('Noch mal? ') == 'ja':\n        main()",
            [],
        ),
        (
            FOUND,
            'print("Treasure", "one two three four five".split()[found - 1])',
            'print("Schatz", "eins zwei drei vier fünf".split()[found - 1])',
            [],
        ),
        (FOUND, 'print("One treasure!")', 'print("Ein Schatz!")', ["words_part_1"]),
    ],
)
def test_mark_is_the_same_in_two_languages(old, english, other, lost):
    for new in english, other:
        assert failed(check("house", edited(PLAIN, old, new))) == lost


def test_english_adds_only_remarks():
    swapped = '+ "n "', '+ "south "', '+ "s "', '+ "north "', "Well done!", "You lose!"
    result = check("house", edited(PLAIN, *swapped))
    assert result.score == 30
    assert "each other's names" in named(result, "directions").remark
    assert "they have lost" in named(result, "says what happened").remark
