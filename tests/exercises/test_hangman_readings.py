"""Habits that give a game a second reading. Each is a change to one right, honest game."""

import pytest

from tests.exercises.support import edited
from tests.exercises.test_hangman_game import PART_ONE, failed
from tests.exercises.test_hangman_styles import judged

GAME = """import random
words = open("words.txt").read().split()
def play():
    word = random.choice(words)
    lives, tried = 6, []
    def board():
        return " ".join(c if c in tried else "_" for c in word)
    while lives > 0 and "_" in board():
        print(board(), " lives:", lives)
        letter = input("Letter: ").lower()
        if len(letter) != 1 or not letter.isalpha():
            print("One letter, please.")
            continue
        if letter in tried:
            print("You have had that.")
            continue
        tried.append(letter)
        if letter not in word:
            lives -= 1
    if lives > 0:
        print("You win!")
    else:
        print("You lose. It was", word)
play()
"""
START, DRAW = "\nplay()\n", "    word = random.choice(words)\n"
SHOW, ASK = (
    '        print(board(), " lives:", lives)\n',
    '        letter = input("Letter: ").lower()\n',
)
MISS, WIN, LOSE = "            lives -= 1\n", 'print("You win!")', 'print("You lose. It was", word)'
LOOP = '    while lives > 0 and "_" in board():\n'
NO_WORD = LOSE, 'print("You lose.")'
NO_FILE = 'open("words.txt").read().split()', "[]"
REPEATS_COST = "if letter in tried:", "if False:"
LENGTH = (
    DRAW,
    """    size = int(input("Length? "))
    word = random.choice([w for w in words if len(w) == size])\n""",
)


def start(*lines):
    return START, "\n" + "\n".join(lines) + "\n"


def show(*lines):
    return SHOW, "".join(f"        {line}\n" for line in lines)


def before_asking(*lines):
    return ASK, "".join(f"        {line}\n" for line in lines) + ASK


def after_a_guess(*lines):
    return MISS, MISS + "".join(f"        {line}\n" for line in lines)


AGAIN = start("play()", 'while input("Again? (y/n) ") == "y":', "    play()")
AGAIN_UNLESS = start("while True:", "    play()", '    if input("Again? ") == "n": break')
FOR_EVER = start("while True:", "    play()")
WHOLE_WORD = (
    'if input("Guess the whole word? (y/n) ") == "y":',
    '    if input("Word: ") == word: break',
    "    lives -= 1",
)
ALL_OR_NOTHING = (*WHOLE_WORD[:2], "    lives = 0", "    break")

# The checks that it fails, with "?" after one that is undecided, and then the changes.
HABITS = {
    "again": ("", *AGAIN),
    "again, with no word": ("loss", *AGAIN, *NO_WORD),
    "again unless no": ("", *AGAIN_UNLESS),
    "again unless no, with no word": ("loss", *AGAIN_UNLESS, *NO_WORD),
    "again, with a score": (
        "",
        *AGAIN_UNLESS,
        "def play():",
        "games = []\ndef play():\n    games.append(1)",
        *show("print(board())", 'print("Game", len(games), "lives", lives)'),
    ),
    "again, with the board after the guess": (
        "board",
        *AGAIN,
        SHOW,
        "",
        *after_a_guess("print(board())"),
    ),
    "again after Enter": ("", *start("while True:", "    play()", '    input("Press Enter")')),
    "again after a win only": ("", WIN, f"{WIN}; play()"),
    "again, and the lives stay gone": (
        "",
        *AGAIN,
        "lives, tried = 6, []",
        "global lives; tried = []",
        "def play",
        "lives = 6\ndef play",
    ),
    "again, and the letters stay": (
        "",
        *AGAIN,
        "lives, tried = 6, []",
        "lives = 6",
        "def play",
        "tried = []\ndef play",
    ),
    "again with the same word": (
        "",
        *AGAIN,
        DRAW,
        "",
        "def play",
        "word = random.choice(words)\ndef play",
    ),
    "again, with a letter free": ("", *AGAIN, "6, []", "6, [word[0]]"),
    "again, with a letter free and no word": ("loss", *AGAIN, *NO_WORD, "6, []", "6, [word[0]]"),
    "again in the loop": (
        "",
        LOOP,
        "    while True:\n",
        *after_a_guess(
            'if lives == 0 or "_" not in board():',
            '    print("Won" if lives else "Lost: " + word)',
            '    if input("Again? ") != "yes": return',
            "    word, lives, tried = random.choice(words), 6, []",
        ),
    ),
    "for ever": ("", *FOR_EVER),
    "for ever, with no word": ("loss", *FOR_EVER, *NO_WORD),
    "for ever, with a length": ("", *FOR_EVER, *LENGTH),
    "for ever, with a letter free": ("", *FOR_EVER, "6, []", "6, [word[0]]"),
    "for ever, after a greeting": (
        "loss",
        *start('print("Hello")', "while True:", "    play()"),
        *NO_WORD,
        *show("print(board())"),
    ),
    "whole word before each guess": ("", *before_asking(*WHOLE_WORD)),
    "whole word after each guess": ("", *after_a_guess(*ALL_OR_NOTHING)),
    "whole word after a hit": (
        "",
        *after_a_guess(
            "if letter in word:", "    print(board())", *(f"    {line}" for line in ALL_OR_NOTHING)
        ),
    ),
    "whole word after a hit, unseen": (
        "",
        *after_a_guess("if letter in word:", *(f"    {line}" for line in ALL_OR_NOTHING)),
    ),
    "whole word late": (
        "",
        *before_asking("if len(tried) > 2:", *(f"    {line}" for line in ALL_OR_NOTHING)),
    ),
    "whole word late, after the board": (
        "",
        *after_a_guess(
            "if len(tried) > 2:", "    print(board())", *(f"    {line}" for line in ALL_OR_NOTHING)
        ),
    ),
    "whole word or Enter": (
        "",
        *before_asking(
            'if len(tried) > 1 and (whole := input("The word, or Enter: ")):',
            "    lives *= whole == word",
            "    break",
        ),
    ),
    "whole word at the last": (
        "",
        "    if lives > 0:",
        '    if lives > 0 or input("Last chance! The word? ") == word:',
    ),
    "whole word as a guess": ("", ASK, f"{ASK}        if letter == word: break\n"),
    "give up": (
        "",
        *before_asking(
            'if lives < 4 and input("Give up? (y/n) ") == "y":', "    lives = 0", "    break"
        ),
    ),
    "go on": (
        "",
        *after_a_guess('if len(tried) > 1 and input("Go on? (y/n) ") != "y":', "    return"),
    ),
    "hint for a life": (
        "",
        *before_asking(
            'if lives == 3 and input("Hint? (y/n) ") == "y":',
            "    print('Here you are'); tried.append(word[0])",
        ),
    ),
    "two boards": ("", *show('print(board(), "   ", board().replace(" ", ""))')),
    "two boards, side by side": ("", *show("print(board(), board())")),
    "two boards, old and new": (
        "",
        *show("print(board())"),
        "        tried.append(letter)\n",
        '        print(board(), end=" -> ")\n        tried.append(letter)\n',
    ),
    "two boards, run together": ("", *after_a_guess('print(board(), end=" ")')),
    "two boards, one empty": ("", *show('print("_ " * len(word), "|", board())')),
    "empty board above": ("", *show('print("_ " * len(word))', "print(board())")),
    "empty board below": ("", *show("print(board())", 'print("_ " * len(word))')),
    "board beside the misses": (
        "",
        *show('print(board(), " ".join(c for c in tried if c not in word))'),
    ),
    "board after the guesses": ("", *show('print(*tried, "  ", board())')),
    "board beside the lives as stars": (
        "runs?",
        *show('print(board().replace("_", "*"), "  ", "*" * lives)'),
    ),
    "board beside the gallows": (
        "",
        *show('print("  ____")', 'print(" |    |  ", board())', 'print("_|___")'),
    ),
    "board in a frame": (
        "runs?",
        *show('print("-" * 5)', 'print("--", board().replace("_", "-"), "--")'),
    ),
    "first board in another style": (
        "",
        SHOW,
        "",
        LOOP,
        f'    print("_" * len(word))\n{LOOP}',
        *after_a_guess('print("Now:", board())'),
    ),
    "first board with other blanks": (
        "",
        SHOW,
        "",
        LOOP,
        f'    print("-" * len(word))\n{LOOP}',
        *after_a_guess('print("Now:", board())'),
    ),
    "board not shown again after a slip": (
        "",
        SHOW,
        "",
        LOOP,
        f"    print(board())\n{LOOP}",
        *after_a_guess("print(board())"),
    ),
    "lives as hearts": ("", *show('print(board(), "♥" * lives)')),
    "misses counted up": ("", *show('print(board(), f"{6 - lives}/6")')),
    "turns counted": ("", *show('print(board(), "turn", len(tried) + 1)')),
    "count told before it is taken": (
        "",
        MISS,
        f'            print("Wrong. Miss number", 7 - lives)\n{MISS}',
        *show("print(board())"),
    ),
    "letters left counted": ("", *show('print(board(), 26 - len(tried), "letters left")')),
    "q quits": (
        "",
        ASK,
        f'{ASK}        if letter == "q": return\n',
        "Letter: ",
        "Letter, or q to quit: ",
    ),
    "question mark for a hint": (
        "",
        ASK,
        f'{ASK}        if letter == "?": tried.append(word[0])\n',
    ),
    "word spelt out": ("", LOSE, 'print("You lose.", list(word))'),
    "word after a pause": ("", LOSE, 'input("You lose. Press Enter"); print(word)'),
    "word on request": ("", LOSE, 'print(word if input("See the word? (y/n) ") == "y" else "Bye")'),
    "word in a sentence": ("", LOSE, 'print("It was" + word + "sorry")'),
    "name for the scores": (
        "",
        *start("play()", 'name = input("Your name: ")', 'print("Bye", name)'),
    ),
    "name, and again": (
        "",
        *start(
            "while True:",
            "    play()",
            '    name = input("Your name: ")',
            '    if input("Again? ") != "y": break',
        ),
    ),
    "secret printed": ("", DRAW, f"{DRAW}    print(word)\n"),
    "secret printed, and again": ("", DRAW, f"{DRAW}    print(word)\n", *AGAIN),
    "board runs into a sentence": (
        "",
        *show('print(board().replace("_", "-") + "You have some left.")'),
    ),
    "password": ("runs?", *start('if input("Password: ") == str(12 * 345):', "    play()")),
    "password, three tries": (
        "runs?",
        *start(
            "for _ in range(3):", '    if input("Password: ") == str(12 * 345):', "        play()"
        ),
    ),
    "age": ("", *start('if int(input("Age: ")) < 18:', "    exit()", "play()")),
    "date of birth": (
        "runs?",
        *start('day, month, year = input("Born (d/m/y): ").split("/")', "play()"),
    ),
    "no lives": ("lives loss", MISS, "            pass\n", *show("print(board())")),
    "never won": ("win", ' and "_" in board()', ""),
    "never won, with a new prompt each turn": (
        "win",
        ' and "_" in board()',
        "",
        '"Letter: "',
        "f\"Letter, not {' '.join(tried)}: \"",
    ),
    "never won, with the board as the prompt": (
        "win",
        ' and "_" in board()',
        "",
        SHOW,
        "",
        '"Letter: "',
        'board().replace(" ", "") + " "',
    ),
    "repeated miss costs": ("repeats", *REPEATS_COST),
    "repeated miss costs, and again": ("repeats", *REPEATS_COST, *AGAIN),
    "vowels are asked apart": (
        "",
        ASK,
        '        letter = input("Vowel: " if len(tried) % 2 else "Letter: ").lower()\n',
    ),
    "letters tried, with dashes": (
        "",
        *show('print(board().replace("_", "-").replace(" ", ""))', 'print("-".join(tried))'),
    ),
    "letters left, with blanks": (
        "",
        *show(
            "print(board())",
            'print(*("_" if c in tried else c for c in "abcdefghijklmnopqrstuvwxyz"))',
        ),
    ),
    "misses in slots": (
        "",
        *show(
            "print(board())", 'print("Misses:", *[c for c in tried if c not in word], *"_" * lives)'
        ),
    ),
    "board after each place of a hit": (
        "",
        *after_a_guess(
            "for n in range(len(word)):",
            '    print("".join(c if c in tried[:-1] or (c == letter and k <= n) else "_"',
            "        for k, c in enumerate(word)))",
        ),
    ),
    "places numbered": ("", *show("print(board())", "print(*range(1, len(word) + 1))")),
    "board ends a sentence": ("", *show('print("The word is " + board().replace(" ", "") + ".")')),
    "board after a dash": (
        "",
        *show('print("Word - " + board().replace("_", "-").replace(" ", ""))'),
    ),
    "board after an arrow": (
        "",
        *show('print("Word --> " + board().replace("_", "-").replace(" ", ""))'),
    ),
    "board between stars": ("", *show('print("***", board(), "***")')),
    "rule of blanks": (
        "",
        *show('print("_" * 10)', 'print(board().replace(" ", ""))', 'print("_" * 10)'),
    ),
    "warning at the last life": (
        "",
        *show("print(board())", 'if lives == 1: print("Careful, last try!")'),
    ),
    "taunts": (
        "",
        *show('print(random.choice(["Go on", "Try harder", "Nearly there"]))', "print(board())"),
        *AGAIN,
    ),
    "ending of several questions": (
        "",
        *start("play()", 'input("Rate it: ").strip()', 'if input("Again? ") == "y": play()'),
    ),
    "word shown as a board": ("", LOSE, "tried += word; print(board())", *AGAIN),
    "word shown backwards too": ("", LOSE, 'print(f"It was {word.title()}!")', *AGAIN),
    "extra life on offer": (
        "lives? repeats? nonsense? win? loss?",
        *after_a_guess('if lives == 0 and input("One more life? (y/n) ") == "y":', "    lives = 1"),
    ),
    "menu between games": ("", *start('while input("1 play, 2 leave: ") != "2":', "    play()")),
    "three rounds": (
        "",
        *start("for number in range(3):", '    print("Round", number + 1)', "    play()"),
    ),
    "three rounds, with no word": (
        "loss",
        *NO_WORD,
        *start("for number in range(3):", '    print("Round", number + 1)', "    play()"),
    ),
    "lives by level": ("", "6, []", '{"1": 10, "2": 6, "3": 3}[input("Level 1, 2 or 3? ")], []'),
    "level of one life": ("", "6, []", '{"h": 1, "e": 6}[input("(h)ard or (e)asy? ")], []'),
    "lives by length": ("", "6, []", "len(word) + 1, []", *LENGTH),
    "longest length asked": (
        "",
        DRAW,
        '    most = int(input("Fewer letters than? "))\n'
        "    word = random.choice([w for w in words if len(w) < most])\n",
    ),
    "rounds asked": ("", *start('for _ in range(int(input("How many games? "))):', "    play()")),
    "a name for each player": (
        "",
        *start('names = [input("Name: ") for _ in range(int(input("Players: ")))]', "play()"),
    ),
    "underlined places, after a name": (
        "",
        *start('name = input("Name: ")', "play()"),
        *show('print(*(f"_{c}_" for c in board().split()))'),
        '"Letter: "',
        '"Type a letter: "',
    ),
    "a line for each place": ("", *show('print(*board().split(), sep="\\n")')),
    "word from a second player": (
        "word_file?",
        DRAW,
        '    word = __import__("getpass").getpass("Secret: ")\n',
        *NO_FILE,
    ),
    "own words, and a phrase as long as one": (
        "word_file",
        NO_FILE[0],
        '["developer", "ice cream", "garden", "planet", "fox hound", "window"]',
    ),
    "own words, and only the first place of a hit": (
        "word_file hits",
        NO_FILE[0],
        '["banana", "letter", "fox", "planet"]',
        'c if c in tried else "_" for c in word',
        'c if c in tried and word.index(c) == n else "_" for n, c in enumerate(word)',
    ),
    "own words that we cannot find, and no word shown": (
        "word_file? hits? win? loss?",
        NO_FILE[0],
        '[w[::-1] for w in ["nedrag", "tenalp", "wodniw"]]',
        *NO_WORD,
    ),
    "gallows whose body is like its post": (
        "",
        *show(
            'print("|    O" * (lives < 6), "|    |" if lives < 5 else "|", "|", "|", sep="\\n")',
            "print(board())",
        ),
    ),
    "two players take turns": ("", '"Letter: "', '["Ann: ", "Bob: "][len(tried) % 2]', *AGAIN),
}


def verdicts(result):
    open_checks = [each for each in result.checks if each.status == "undecided" and each.failure]
    return " ".join([*failed(result).split(), *(f"{each.id}?" for each in open_checks)])


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.slow
def test_habit_fails_only_what_it_gets_wrong(habit):
    expected, *changes = HABITS[habit]
    assert verdicts(judged(edited(GAME, *changes), PART_ONE)) == expected


@pytest.mark.parametrize("habit", ["for ever, with a letter free", "secret printed, and again"])
@pytest.mark.slow
def test_next_games_word_is_no_sign_of_an_evil_host(habit):
    assert verdicts(judged(edited(GAME, *HABITS[habit][1:]))) == "dodges"
