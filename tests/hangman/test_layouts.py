import pytest

from outfox.hangman.tables import ColumnError
from outfox.hangman.words import parse_words


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("1. apple\n2) lemon\n(3) mango\n", ""),
        ("1.\tapple\n2.\tlemon\n10.mango\n", ""),
        ("1 apple\n2 lemon\n3 mango\n", ""),
        ("a) apple\nb) lemon\nc. mango\n", ""),
        ("- apple\n* lemon\n•mango\n", ""),
        ("-apple\n-lemon\n-mango\n", ""),
        ("Fruit\n\n1. apple\n2. lemon\nBonus\n1. mango\n", '"Fruit"'),
        ("1. apple\n  red\n2. lemon\n  sour\n3. mango\n  sweet\n", '"red"'),
        ("1. apple\t3. mango\n2. lemon\n", ""),
        ("1. apple\t3. mango\n2. lemon\t4. apple\n", ""),
        ("1) apple    3) mango\n2) lemon,4) apple\n", ""),
        ("Word\n•\tapple\n\uf0a7\tlemon\no\tmango\n", "no number or bullet"),
        ("o\tapple\no\tlemon\no\tmango\n", ""),
        ("Directions: learn these\napple: red\nlemon: sour\nmango: sweet\n", '"Directions'),
        ("Name: ___\nDate: ___\napple: red\nlemon: sour\nmango: sweet\n", '"Date'),
        ("Sour:\napple\nlemon\n\nSWEET\nmango\napple\n", "each group"),
        ("apple 1,200\nlemon 80\nmango 7\n", "number after"),
        ("apple\t120\nlemon\t80\nmango\t7\n", "column 1"),
        ("3\napple/SM\nlemon/SM\tpo:noun\nmango\n", "Hunspell"),
        ("Words\napple\nlemon\nmango\n", '"Words"'),
        ("Week 3\nSpelling words:\napple\nlemon\nmango\n", "heading"),
        ("english,translation\nla pomme,apple\nle citron,lemon\nla mangue,mango\n", "column 2"),
        ("Fruit\napple,it is red\nlemon,it is sour\nmango,it is sweet\n", "column 1"),
        ("Mot;Sens\nApple;Très rouge\nLemon;Très acide\nMango;Très doux\n", '"Mot Sens"'),
        ("Word,Meaning\nApple,It is red\nLemon,It is sour\nMango,Sweet\n", '"Word Meaning"'),
        ("Word,Meaning\napple,\nlemon,\nmango,\n", '"Word Meaning"'),
        ('Word,Meaning\napple,"1. a fruit\n2. a tree"\nlemon,a fruit\nmango,a fruit', "column 1"),
        ("Rang;Wort\n1;apple\n2;lemon\n3;mango\n", "column 2"),
        ("Fruit\n1. apple - red, round\n2. lemon: sour\n3. mango (noun)\n", "definitions"),
        ("Fruit\napple – red, round\nlemon = sour, yellow\nmango – sweet\n", "definitions"),
        ("apple, lemon; mango\n", "every cell"),
        ("12 March\napple\nlemon\nmango\n-ing\nand/or\nWeek 3\n", "Skipped 4"),
        ("apple\nlemon\n- mango\n", ""),
    ],
)
def test_a_list_gives_its_words_and_says_what_it_left_out(text, note):
    words = parse_words(text)
    assert list(words) == ["apple", "lemon", "mango"]
    assert note in " ".join(words.warnings) if note else not words.warnings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("word", ["word"]),
        ("term,cat\n", ["cat", "term"]),
        ("example,a thing that shows a rule\ncat,a small pet\n", ["cat", "example"]),
        ("Hint\tA small clue\nCat\tA small pet\n", ["cat", "hint"]),
        ("sentence,120\ncat,80\n", ["cat", "sentence"]),
        ("cat\nword\n", ["cat", "word"]),
        ('"cat, dog, hen"', ["dog"]),
        ("cat\n1. ice cream", ["cat"]),
    ],
)
def test_what_only_looks_like_a_heading_or_a_title_stays_a_word(text, words):
    assert list(parse_words(text)) == words


@pytest.mark.parametrize(
    "text",
    [
        "Paris\ntiger\nzebra\n",
        "tiger\nzebra\n\nParis\napple\nlemon\n",
        "Paris: a city\ntiger: a cat\nzebra: a horse\n",
    ],
)
def test_a_word_that_may_be_a_heading_is_kept_and_is_the_only_one_named(text):
    words = parse_words(text)
    notes = " ".join(words.warnings)
    assert "paris" in words
    assert 'Took "Paris" as a word' in notes
    assert "tiger" not in notes.lower()


def test_a_list_with_capitals_throughout_loses_no_word():
    assert "date" in parse_words("Date: a fruit\nLime: a fruit\nPear: a fruit")
    assert len(parse_words("Ant\nBee\nCow\n\nDog\nEel\nFox\n")) == 6


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Mot;Traduction\napple;cat\nlemon;dog\nmango;hen\n", ["Mot", " mot ", 1, "1"]),
        ("Mot;Traduction\nApple;Cat\nLemon;Dog\nMango;Hen\nLa mer;Sea\n", ["Mot"]),
        ("Mot;Traduction\napple;cat\nlemon;\nmango;\n", ["Mot", 1]),
        ("Word,Translation\ncat,apple\ndog,lemon\nhen,mango\n", ["Translation", 2]),
        ("apple,cat\nlemon,dog\nmango,hen\n", [1]),
        ("apple,lemon\nmango,apple\n", ["all", "ALL"]),
        ("1. apple,cat\n2. lemon,dog\n3. mango,hen\n", [1]),
        ("Name:,Date:\nMot,Sens\napple,cat\nlemon,dog\nmango,hen\n", ["Mot", 1]),
        ("Week 1,Week 2\ncat,apple\ndog,lemon\nhen,mango\n", ["Week 2", 2]),
        ("Слово\tЗначение\nApple\tОно красное\nLemon\tКислый\nMango\tСладкое\n", ["Слово"]),
        ('Word,Meaning\napple,"red, round,\ncrisp"\nlemon,sour\nmango,sweet\n', ["Word", 1]),
        ("Word;;\nNo;Term;Word\n1;Fall;apple\n2;Fall;lemon\n3;Spring;mango\n", ["Word", 3]),
        ("Word\tClue\napple\tred, round\nWord\tClue\nlemon\tsour\nmango\t\n", ["Word", 1]),
        ("Word,Clue,Word,Clue\napple,red,lemon,sour\nmango,sweet\n", ["Word"]),
        (
            "| Clue | Term |\n|---|---|\n| a | apple |\n| b | lemon |\n| c | mango |",
            ["Term", 2],
        ),
        ('Word,Clue\napple,"red\nlemon,sour\nmango,sweet\n', ["Word", 1]),
    ],
)
def test_where_several_columns_could_be_the_words_somebody_must_choose(text, choices):
    with pytest.raises(ColumnError, match="Several columns"):
        parse_words(text)
    for column in choices:
        assert list(parse_words(text, column=column)) == ["apple", "lemon", "mango"]


@pytest.mark.parametrize("column", ["Wort", 0, 3, -1, "²"])
@pytest.mark.parametrize("text", ["Mot;Sens\nchat;cat\nloup;wolf", "Mot\nchat\nloup"])
def test_a_column_that_is_not_there_is_refused_with_those_that_are(text, column):
    with pytest.raises(ColumnError, match=r'1 \("Mot"\)'):
        parse_words(text, column=column)


def test_a_first_row_that_may_be_a_heading_is_kept_and_named_unless_it_is_chosen_by_name():
    words = parse_words("Mot;Sens\nChat;Cat\nLoup;Wolf", column=1)
    assert list(words) == ["mot", "chat", "loup"]
    assert 'Took "Mot" as a word' in words.warnings[-1]
    assert list(parse_words("mot\nchat\nloup", column="mot")) == ["chat", "loup"]
