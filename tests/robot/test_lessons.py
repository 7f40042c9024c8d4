"""Every lesson can be won with what has been taught, and not without its own idea."""

import ast
import re
from itertools import pairwise

import pytest

from outfox import InputError
from outfox.robot.lessons import catalogue
from outfox.robot.lessons.catalogue import LESSONS
from outfox.robot.lessons.lesson import FIRST_LINE, Step
from outfox.robot.rules import Ending
from outfox.runner.connection import InProcess
from outfox.runner.program import Program
from outfox.runner.robot.lesson_program import for_lesson
from outfox.runner.robot.referee import Referee
from outfox.runner.robot.simulator import Simulator
from tests.robot.answers import ANSWERS, solution

every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)


def first_loss(lesson, code):
    """The run on the smallest world lost. Playing each in turn is quickest, if they are few."""
    if len(lesson.worlds) > 100:
        return proof(lesson, code).smallest
    program, challenge = for_lesson(Program("course.py", f"{FIRST_LINE}\n{code}"), lesson)
    with Simulator(program) as simulator:
        for world in lesson.worlds:
            if simulator.attempt(challenge, world.map, world.time, 0).ending is not Ending.WON:
                return simulator.play_world(challenge, world)
    return None


def proof(lesson, code):
    program, challenge = for_lesson(Program("course.py", f"{FIRST_LINE}\n{code}"), lesson)
    return Referee(program, InProcess).prove(challenge)


@every_lesson
def test_the_solution_wins_every_world_and_the_starter_does_not(lesson):
    assert proof(lesson, solution(lesson)).proved
    assert first_loss(lesson, lesson.starter)
    # A learner counts what they see, `else:` included, and must not think it cannot be done.
    lines = [line for line in solution(lesson).splitlines() if line.strip()]
    assert len(lines) <= (lesson.most_lines or len(lines))


@every_lesson
def test_likely_wrong_answers_lose(lesson):
    right = solution(lesson)
    assert ANSWERS[lesson.id].wrong
    for old, new in ANSWERS[lesson.id].wrong:
        assert old in right
        wrong = right.replace(old, new, 1)
        try:
            compile(wrong, lesson.id, "exec")
        except SyntaxError as error:  # a slip in writing the wrong answer would prove nothing
            assert not isinstance(error, IndentationError), (old, new)
        assert first_loss(lesson, wrong), (old, new)


def test_no_lesson_is_won_by_the_solution_of_the_one_before():
    for before, lesson in pairwise(LESSONS):
        assert first_loss(lesson, re.sub(rf"\b{before.id}\(", f"{lesson.id}(", solution(before)))


def test_the_robot_that_wins_any_maze_earns_few_lessons():
    general = ANSWERS["any_maze"].solution.replace("any_maze", "any_level")
    won = [lesson.id for lesson in LESSONS if not first_loss(lesson, general)]
    assert len(won) <= len(LESSONS) / 5, won


def test_each_lesson_has_answers_and_no_answer_is_left_over():
    assert ANSWERS.keys() == {lesson.id for lesson in LESSONS}


def test_the_course_has_enough_lessons_worlds_and_ideas():
    assert len({lesson.id for lesson in LESSONS}) == len(LESSONS) >= 30
    assert len({lesson.idea for lesson in LESSONS}) == len(LESSONS)
    assert sum(len(lesson.worlds) > 1 for lesson in LESSONS) >= 20


@every_lesson
def test_a_lesson_is_short_and_has_three_hints(lesson):
    for step in lesson.steps or [Step("")]:
        assert len(f"{lesson.text} {step.text}".split()) < 150
    assert len(set(lesson.hints)) == 3
    assert not re.search(r"outfox |--\w", " ".join([lesson.text, *lesson.hints]))
    assert f"def {lesson.id}(" in lesson.starter
    assert lesson.world(lesson.example.map.lower()) == lesson.example in lesson.worlds


@every_lesson
def test_another_lesson_is_named_as_the_map_names_it(lesson):
    parts = [lesson.text, *lesson.hints, *(step.text for step in lesson.steps)]
    text = " ".join(" ".join(parts).split())
    assert not [other.id for other in LESSONS if other != lesson and f"`{other.id}`" in text]
    for number, title in re.findall(r"lesson (\d+)(?:, \*(.*?)\*)?", text):
        assert catalogue.find(number).title == title


def test_no_two_starters_define_the_same_name():
    names = re.findall(r"def (\w+)", "\n".join(lesson.starter for lesson in LESSONS))
    assert len(names) == len(set(names))


def constructs(code):
    """The syntax, operators, methods and ready-made functions that some code uses."""
    nodes = list(ast.walk(ast.parse(code)))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    found = {type(node).__name__ for node in nodes}
    for node in nodes:
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name not in own:
                found.add(name)
            case ast.If(orelse=[ast.If() as other]) if other.col_offset == node.col_offset:
                found.add("elif")
            case ast.If(orelse=[_, *_]):
                found.add("else")
            case ast.Constant(value=value):
                found.add(type(value).__name__)
    return found


def test_nothing_is_needed_before_an_example_has_shown_it():
    taught = constructs(LESSONS[0].starter)
    for lesson in LESSONS:
        text = "\n\n".join(part.text for part in (lesson, *lesson.steps))
        examples = [block for block in text.split("\n\n") if block.startswith("    ")]
        for example in examples:
            if not example.lstrip().startswith("<"):  # the table of comparisons
                taught |= constructs(f"if 1:\n{example}") - (set() if "if " in example else {"If"})
        taught |= constructs(ANSWERS[lesson.id].taught_in_words)
        assert constructs(solution(lesson)) <= taught, lesson.id


def test_a_lesson_is_found_by_name_or_number_and_a_misspelling_gets_the_nearest():
    assert catalogue.find("1") is catalogue.find("First steps") is catalogue.find("first_steps()")
    with pytest.raises(InputError, match="Did you mean stairs"):
        catalogue.find("stiars")
    with pytest.raises(InputError, match="no world with this map"):
        catalogue.find("rubble").world("RWF")


@pytest.mark.parametrize(
    ("body", "others", "wins"),
    [
        ('"""Far."""\n # go\n\n move_forward(12)\n print("here")\n grab_flag()', "", True),
        ("move_forward(\n12\n)\n grab_flag()", "def other():\n" + " turn_left()\n" * 9, True),
        ("move_forward(6); move_forward(6); grab_flag()", "", False),
        ("move_forward(6), move_forward(6), grab_flag()", "", False),
        ("go()", "def go():\n move_forward(12)\n grab_flag()", False),
        ("move_forward(FAR)\n grab_flag()", "FAR = 12", False),
    ],
)
def test_lines_are_the_statements_that_the_lesson_reaches(body, others, wins):
    lost = first_loss(catalogue.find("long_road"), f"def long_road():\n {body}\n{others}\n")
    assert not lost if wins else "the limit is 3" in lost.advice


def test_a_variable_named_like_another_lesson_does_not_add_that_lessons_lines():
    lesson = catalogue.find("spiral")
    code = solution(lesson).replace("length", "stairs") + solution(catalogue.find("stairs"))
    assert first_loss(lesson, code) is None
