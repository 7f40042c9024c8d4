import ast
import sys

import pytest

from benchmarks import mistakes as corpus
from outfox.robot import Ending, Level
from outfox.runner import program as programs
from outfox.runner.explain.errors import explain
from outfox.runner.explain.mistakes import Vocabulary
from outfox.runner.explain.quiet_mistakes import QuietMistakes
from outfox.runner.program import Program
from outfox.runner.robot.simulator import Simulator
from tests.robot.programs import IMPORT, WINNER, function, source


def told(text, number=1):
    learner = Program("robot.py", text) if isinstance(text, str) else text
    with Simulator(learner) as simulator:
        return simulator.run(Level("ROF"), number)


def assert_explained(text, line, advice):
    message = told(text).full_message
    code = text.split("\n")[line - 1].strip()
    paragraphs = [
        p for p in message.split("\n\n") if p.startswith(f"robot.py, line {line}:  {code}\n")
    ]
    assert any(advice in paragraph.partition("\n")[2] for paragraph in paragraphs), message


@pytest.mark.parametrize(
    ("body", "line", "advice"),
    [
        ("move_foward(2)", 3, "Did you mean move_forward?"),
        ("MoveForward(2)", 3, "Did you mean move_forward?"),
        ("book = {'yak': 2}\nw = 'yak'\nbook['w']", 5, "Leave them out: book[w]"),
        ("book = {'yak': 2}\nw = 'hen'\nbook['w']", 5, "It only has 'yak'"),
        ("s = {}\ns.add(1)", 4, "s = set()"),
        ("s = {}\ns.add('yak', 2)", 4, "s[key] = value"),
        ("s = set()\ns.add(1, 2)", 4, "s.add((1, 2))"),
        ("for d in [2]:\n    move_forward([2])", 4, "[2] is a whole list"),
        ("move_forward() * 9", 3, "move_forward(9)"),
        ("2 * turn_left()", 3, "for loop"),
        ("import random\nrandom(1, 9)", 4, "random.randint(1, 9)"),
        ("def f(a, b, c): pass\na = c = 1\nf(a, c)", 5, "without a value for 'b'"),
        ("forward(2)", 3, "Did you mean move_forward?"),
        ("steps = 2\nmove_forward(stesp)", 4, "Did you mean steps?"),
        ("jump()", 3, "The commands are move_forward(), move_backwards(),"),
        ("steps = 2\nmove_forward(banana)", 4, "have a value here: steps."),
        ("move_forward = 2\ngrab_flag()", 3, "use brackets: move_forward(...)"),
        ("while light_sensor() == 'False':\n    move_forward()", 3, "Leave out the quotes"),
        ("repeat 9:\n    move_forward()", 3, "for i in range(9):"),
        ("repeat until light_sensor():\n    move_forward()", 3, "while not"),
        ("forever:\n    move_forward()", 3, "while True:"),
        ("if light_sensor() then:\n    grab_flag()", 3, "Python has no then"),
        ("if light_sensor();\n    grab_flag()", 3, "not a semicolon"),
        ("move forward(2)", 3, "Write: move_forward(2)"),
        ("turn right()", 3, "Write: turn_right()"),
        ("move_forward 2", 3, "Write: move_forward(2)"),
        ("move_forward(2)\ngrab_flag", 4, "Add the brackets: grab_flag()"),
        ("while not light_sensor:\n    move_forward()\ngrab_flag()", 3, "brackets: light_sensor()"),
        ("if lightSensor == True:\n    grab_flag()", 3, "brackets: lightSensor()"),
        ("while ultrasonic > 0:\n    move_forward()", 3, "brackets: ultrasonic()"),
        ("move_forward(ultrasonic)", 3, "brackets: ultrasonic()"),
        ("free = ultrasonic\nmove_forward(free - 1)", 4, "Put the brackets"),
        ("while !light_sensor():\n    move_forward()", 3, "as a word: not"),
        ("if True && False:\n    pass", 3, "as a word: and"),
        ("if True || False:\n    pass", 3, "as a word: or"),
        ("while true:\n    pass", 3, "writes that as: True"),
        ("while (ultrasonic() > 0) {\n    move_forward();\n}", 3, "braces"),
        ("if light_sensor(): {\n    move_forward();\n    grab_flag();\n}", 3, "braces"),
        ("i = 0\ni++", 4, "Write: i += 1"),
        ("i = 0\ni--;", 4, "Write: i -= 1"),
        ("i = 0\n++i", 4, "Write: i += 1"),
        ("int i = 0", 3, "needs no type"),
        ("for (int i = 0; i < 9; i++) {\n    move_forward()\n}", 3, "for i in range(9)"),
        ("// go\nmove_forward()", 3, "comment starts with #"),
        ("if False:\n    pass\nelse if True:\n    pass", 5, "elif"),
        ("while not light_sensor()\n    move_forward()", 3, "must end with a colon"),
        ("for i in range(len('a:b'))  # why: so\n    pass", 3, "must end with a colon"),
        ("if False:\n    pass\nelse\n    pass", 5, "must end with a colon"),
        ("if ultrasonic() = 0:\n    pass", 3, "use two: =="),
        ("if ultrasonic() => 1:\n    pass", 3, ">="),
        ("steps = 0\nsteps == 2", 4, "To store a value, use one"),
        ("While True:\n    pass", 3, "small letters"),
        ("print(“go”)", 3, "curly quote"),
        ("print('it’s fine!' 1)", 3, "A comma is missing"),
        ("move_forward(3 – 1)", 3, "en dash"),
        ("steps\xa0= 2", 3, "no-break space"),
        ("move_forward(2\ngrab_flag()", 3, "never closed"),
        ("print('go!)", 3, "no closing quote"),
        ("move_forward('2')", 3, "'2' is text"),
        ("move_forward('fox')", 3, "'fox' is text, and not a number."),
        ("move_forward(1.5)", 3, "1.5 is a fraction"),
        ("move_forward(-2)", 3, "use move_backwards(2)"),
        ("grab_flag(1)", 3, "takes nothing between its brackets"),
        ("input('ready?')", 3, "nobody can type"),
        ("def rest():\n    for _ in range(50): pass\nwhile True:\n    rest()", 5, "goes on and on"),
        ("any_level()", 3, "runaway recursion"),
        ("move_forward()\n  grab_flag()", 4, "moved in further"),
        ("if True:\nmove_forward()", 4, "belongs inside line 3"),
        ("print('moves: ' + 2)", 3, "mixes text and a number"),
        ("random.randint(1, 2)", 3, "import random"),
        ("import random\nrandom.randomint(1, 2)", 4, "Did you mean randint?"),
        ("robot.move_forward(2)", 3, "leave out robot and the dot"),
        ("return grab_flag", 3, "Add the brackets: grab_flag()"),
        ("move_forward(2) and grab_flag()", 3, "only the first runs"),
        ("raise KeyboardInterrupt('mine')", 3, "KeyboardInterrupt: mine"),
    ],
)
def test_mistake_in_a_function_is_explained_at_the_learners_line(body, line, advice):
    assert_explained(source(body), line, advice)


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        (function("move_forward()"), 2, "from outfox.robot import *"),
        ("from outfox.robto import *\n", 1, "from outfox.robot import *"),
        ("from outfox.robot import move_foward\n", 1, "from outfox.robot import *"),
        (IMPORT + function(WINNER, "level_on"), 2, "Did you mean level_one?"),
        (IMPORT + function(WINNER, "Level_1"), 2, "Did you mean level_one?"),
        (IMPORT + function(WINNER, "any_levle"), 2, "Did you mean any_level?"),
        (IMPORT + "void levelOne() {\n  moveForward(9);\n}\n", 2, "def levelOne():"),
        (IMPORT + "public static void levelOne() {\n}\n", 2, "def levelOne():"),
        (IMPORT + "def level_one()\n    pass\n", 2, "must end with a colon"),
        (IMPORT + "def level_one:\n    pass\n", 2, "def level_one():"),
        (IMPORT + "level_one():\n    pass\n", 2, "start with def"),
        (IMPORT + "def level_one():\n    move_forward()\n\tgrab_flag()\n", 4, "Tabs and spaces"),
        (IMPORT + "def level_one():\n\tmove_forward()\n    grab_flag()\n", 4, "Tabs and spaces"),
        (IMPORT + "def level_one():\n\xa0\xa0\xa0\xa0move_forward()\n", 3, "no-break space"),
        (IMPORT + "def level_one():\n    # to do\n", 2, "only comments"),
        (IMPORT + "def level_one():\n    # to do\n\n" + function("pass"), 2, "only comments"),
        (IMPORT + "def level_one():\n    # to do\n\nrun(1)\n", 2, "only comments"),
        (IMPORT + "def level_one():\n", 2, "nothing in it"),
        (source(WINNER) + function("pass"), 8, "defined twice, here and on line 2"),
        (IMPORT + "move_forward()\n", 2, "Commands belong inside a function"),
        (source(WINNER) + "print(any_level())\n", 8, "Don't call any_level() yourself"),
        (IMPORT + "def helper():\n    def level_one():\n        grab_flag()\n", 3, "inside helper"),
        ("```python\n" + source(WINNER) + "```\n", 1, "come from a chat"),
        ("  " + source(WINNER), 1, "no spaces before it"),
        (source("grab_flag()", "def grab_flag():\n    print('got it')\n"), 2, "already a command"),
        (IMPORT + "def level_one(robot):\n    grab_flag()\n", 2, "without a value for 'robot'"),
    ],
)
def test_mistake_in_a_file_is_explained_at_the_learners_line(text, line, advice):
    assert_explained(text, line, advice)


@pytest.mark.parametrize("module", ["random", "outfox"])
def test_a_file_that_hides_a_module_is_named(folder, module):
    (folder / f"{module}.py").write_text("")
    (folder / "robot.py").write_text(source(WINNER, top="import random\n"))
    result = told(programs.load("robot.py"))
    assert result.ending is Ending.ERROR
    assert f"Your file {module}.py hides" in result.message


def test_a_standard_module_that_is_left_out_is_not_called_a_misspelling(monkeypatch):
    monkeypatch.setitem(sys.modules, "turtle", None)
    assert_explained(source("import turtle"), 3, "left out of this Python")


def test_right_code_gets_no_notes():
    top = (
        "def step():\n    move_forward()\ndef level_up():\n    return 1\n"
        "def grab_flag():\n    grabFlag()\n"
        "def twice(command):\n    command()\n    command()\n"
    )
    result = told(source("go = step\nlevel_up()\ntwice(go)\ngrab_flag()", top))
    assert (result.ending, result.notes) == (Ending.WON, ())


def test_a_mistake_is_told_only_with_the_levels_that_it_spoils():
    text = source(WINNER, top=function("grab_flag", "level_two"))
    assert (len(told(text, 1).notes), len(told(text, 2).notes)) == (0, 1)


@pytest.mark.parametrize(
    "text", ["(" * 5000, "x = " + "1+" * 100_000 + "1", "x = " + "9" * 10_000 + "x"], ids=len
)
def test_a_file_too_tangled_for_python_is_a_result_and_not_a_crash(text):
    assert told(text).ending is Ending.ERROR


def test_a_notebook_is_loaded_as_its_code(folder):
    (folder / "robot.ipynb").write_text('{"cells": [{"cell_type": "code", "source": "go()"}]}')
    assert programs.load("robot.ipynb").source == "go()\n"


@pytest.mark.parametrize("file", corpus.FILES, ids=lambda file: file.stem)
@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
def test_every_mistake_of_the_corpus_is_explained_at_its_line(file):
    answers = [(case, corpus.told(case.source)) for case in corpus.cases(file)]
    assert answers
    assert [pair for pair in answers if corpus.verdict(*pair) != "explained"] == []


@pytest.mark.parametrize(
    "trap",
    ["__repr__", "__str__", "__dir__", "__getattr__", "__len__", "__eq__", "__hash__"],
)
def test_explaining_runs_none_of_the_learners_code(trap):
    top = (
        f"ran = []\nclass Odd(Exception):\n    def {trap}(*a):\n        ran.append(1)\n        1 "
        "/ 0\n"
    )
    for last in ["{}[odd]", "odd.real", "odd + 1", "raise odd", "[odd][3]", "odd()"]:
        program, variables = Program("mine.py", f"{top}odd = Odd()\n{last}"), {}
        with pytest.raises(Exception) as caught:
            exec(compile(program.source, program.name, "exec"), variables)
        variables["ran"].clear()
        assert explain(caught.value, program).line in (5, 7)
        assert variables["ran"] == []


def test_a_mistake_is_mended_in_a_long_file_that_has_others():
    right = "def step(n):\n    return n + 1\n" * 2_000
    mistake = corpus.told(f"{right}whlie step(1):\n    pass\nif 1\n    pass\n{right}")
    assert (mistake.line, mistake.advice.endswith("Write: while step(1):")) == (4_001, True)


@pytest.mark.parametrize(
    "text",
    [
        "name = input() or 'Ada'",
        "def first(row):\n    for x in row:\n        if x:\n            return x\n    return None",
        "row = [1]\nwhile row:\n    row.pop()",
        "n = -1\nm=-1",
        "text = input()\ntry:\n    int(text)\nexcept ValueError:\n    pass",
        "n = input()\nn = int(n)\nif n == 1:\n    pass",
        "def stop():\n    global on\n    on = False\non = True\nwhile on:\n    stop()",
        "def stop():\n    exit()\non = True\nwhile on:\n    stop()",
        "row = [1]\nfor x in row[:]:\n    row.remove(x)",
        "for x in 'ab':\n    line = ''\n    line += x\n    print(line)",
        "n = 0\ndef less(n):\n    n -= 1\n    return n",
        "n = 0\ndef reset():\n    global n\n    n = 0",
        "row = []\ndef grow(row):\n    row += [1]",
        "key = ''\ndef pause():\n    key = input()",
        "n = 0\nclass Game:\n    def reset(self):\n        n = 0",
        "row = ['a']\nrow = ''.join(row)\nif row == 'a':\n    pass",
        "def put(row):\n    row[0] = 1\n    return row\nput([0])",
    ],
)
def test_right_habits_are_not_called_mistakes(text):
    assert QuietMistakes(ast.parse(text), Vocabulary()).affecting() == []


def test_a_quiet_mistake_is_gone_from_its_mended_program():
    for case in corpus.cases(corpus.FILES[0].with_name("quiet.txt")):
        program = Program("mine.py", case.source)
        finder = QuietMistakes(program.tree, Vocabulary())
        suspects = finder.suspects(program)
        assert suspects or not any("Write" in mistake.advice for mistake in finder.affecting())
        for _, mended in suspects:
            assert QuietMistakes(mended.tree, Vocabulary()).affecting() == []


def test_the_cause_is_the_first_mistake_whose_repair_is_needed():
    program = Program("mine.py", "a = 'a'\na.upper()\nn = 1\nn + 1\nn * 3\n")

    def is_cured(mended):
        exec(mended.source, variables := {})
        return variables["n"] == 6

    finder = QuietMistakes(program.tree, Vocabulary())
    assert finder.cause(program, is_cured).line == 4
    assert finder.cause(program, lambda mended: False) is None


def test_a_mistake_in_an_imported_file_is_mended_there(folder):
    (folder / "helper.py").write_text("x = 1\nwhlie x:\n    pass\n")
    (folder / "robot.py").write_text(source(WINNER, top="import helper\n"))
    message = told(programs.load("robot.py")).full_message
    assert "helper.py, line 2:  whlie x:" in message
    assert "Write: while x:" in message


@pytest.mark.parametrize("line", ["printx[::-1]:", "for i in range i = i + 1"])
def test_a_repair_that_compiles_to_something_useless_is_not_offered(line):
    assert "Write" not in corpus.told(f"x = 'ab'\n{line}\n").advice


def test_a_quiet_mistake_explains_a_crash_only_if_its_repair_gets_past_it():
    run = told(source('colour = "green",\ncolour.upper()'))
    assert "because of the comma on line 3" in run.message
    assert "colour = colour.upper()" not in run.full_message

    run = told(source("move_forward(ultrasonic)\nprint(1 / 0)"))
    assert (run.line, "brackets: ultrasonic()" in run.message) == (3, True)
