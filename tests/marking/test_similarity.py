import ast
import random
import re
import textwrap
from itertools import pairwise

import pytest

from outfox.exercises import catalogue, handout
from outfox.marking.similarity.near_copy import is_near_copy
from outfox.marking.similarity.pairs import Comparer
from tests.exercises.support import model_answer, right_answers, starter
from tests.robot.answers import solved as solved_course


def without_comments(text):
    return re.sub(r'(?s:""".*?""")|#.*', "", text)


@pytest.mark.parametrize("exercise", ["house", "hangman", "hangman-game", "robot"])
def test_copy_is_flagged_though_it_is_laid_out_anew_and_added_to(exercise):
    copy = model_answer(exercise).replace("    ", "\t").replace("\n", "\n\n")
    assert is_near_copy(catalogue.built_in(exercise), f"# My own work\n{copy}\nprint('Done')")


@pytest.mark.parametrize("exercise", ["house", "hangman"])
def test_copy_is_flagged_though_its_comments_and_names_have_changed(exercise):
    text = without_comments(model_answer(exercise))
    assert is_near_copy(
        catalogue.built_in(exercise),
        re.sub(r"\b(row|col|house|word|family|letter)\b", r"my_\1", text),
    )


@pytest.mark.parametrize("exercise", ["house", "hangman", "robot"])
def test_starter_and_other_right_answers_are_not_flagged(exercise):
    for text in [starter(exercise), *right_answers(exercise).values()]:
        assert not is_near_copy(catalogue.built_in(exercise), text)


def test_the_obvious_robot_is_no_evidence_of_copying():
    assert not is_near_copy(catalogue.built_in("robot"), without_comments(model_answer("robot")))


def disguised(text):
    """With other names and strings, no comments, a new layout, and its functions in reverse."""
    tree = ast.parse(text)
    own = {
        node.id
        for node in ast.walk(tree)
        if isinstance(getattr(node, "ctx", 0), ast.Store) and isinstance(node, ast.Name)
    }
    own |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    own |= {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    names = {name: f"v{number}" for number, name in enumerate(sorted(own))}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.Module) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]
        for field in ("id", "arg", "name"):
            if getattr(node, field, None) in names:
                setattr(node, field, names[getattr(node, field)])
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = node.value.upper()
    tree.body.reverse()
    return ast.unparse(tree)


def flagged(exercise, programs):
    pairs = Comparer(catalogue.built_in(exercise)).pairs(programs.items())
    return {(pair.first, pair.second) for pair in pairs}


@pytest.mark.parametrize("exercise", ["house", "hangman", "robot"])
def test_independent_right_answers_are_not_flagged_even_in_a_class_of_two(exercise):
    answers = right_answers(exercise) | {"model": model_answer(exercise)}
    filled = {name: starter(exercise) + text for name, text in answers.items()}
    assert not flagged(exercise, filled | dict.fromkeys("ab", starter(exercise)))
    for (one, text), (other, beside) in pairwise(filled.items()):
        assert not flagged(exercise, {one: text, other: beside})


@pytest.mark.parametrize(
    ("exercise", "name"),
    [
        *(("house", name) for name in right_answers("house")),
        ("hangman", "beginner"),
        ("hangman", "in_place"),
    ],
)
def test_disguised_copy_is_found_and_nobody_else(exercise, name):
    answers = right_answers(exercise)
    assert flagged(exercise, answers | {"copy": disguised(answers[name])}) == {(name, "copy")}


def test_padding_does_not_hide_a_copy():
    original = right_answers("house")["tables"]
    padded = disguised(original) + "\n" + model_answer("hangman")
    assert flagged("house", {"a": original, "b": padded}) == {("a", "b")}


@pytest.mark.parametrize(("sharers", "pairs"), [(2, 1), (5, 10), (15, 0)])
def test_what_much_of_a_class_of_thirty_shares_is_no_evidence(sharers, pairs):
    shared = right_answers("hangman")["beginner"]
    programs = {str(n): f"{shared}\nmine = {n}" * (n < sharers) for n in range(30)}
    assert len(flagged("hangman", programs)) == pairs


@pytest.mark.parametrize(("copies", "size"), [(2, 2), (9, 17), (30, 30), (200, 201)])
def test_identical_programs_are_reported_however_many_there_are(copies, size):
    shared = right_answers("hangman")["beginner"]
    programs = {n: f"# Name: Pupil {n}\n{shared * (n < copies)}" for n in range(size)}
    pairs = flagged("hangman", programs)
    assert {label for pair in pairs for label in pair} == set(range(copies))
    assert len(pairs) <= 10 * copies


def test_a_disguised_copy_of_what_many_have_is_found_too():
    shared = right_answers("hangman")["beginner"]
    programs = dict.fromkeys("abcdefghi", shared) | {"z": disguised(shared)}
    assert ("a", "z") in flagged("hangman", programs)


@pytest.mark.parametrize("exercise", ["house", "hangman", "hangman-game", "robot", "course"])
def test_identical_starters_are_not_reported(exercise):
    assert not flagged(exercise, dict.fromkeys("abc", starter(exercise) + "\nprint('Hello')"))


@pytest.mark.parametrize("opening", ['"""My host.\n', "'''My host.\n", 'def f():\n    """Oops\n'])
def test_an_unclosed_long_string_does_not_hide_a_copy(opening):
    original = right_answers("hangman")["beginner"]
    assert flagged("hangman", {"a": original, "b": opening + original}) == {("a", "b")}


def level_by_level():
    moves = ["move_forward()", "destroy_boulder()", "for step in range(3): move_forward()"]
    chance = random.Random(1)
    bodies = ("\n    ".join(chance.choices(moves, k=40)) for _ in range(10))
    return "".join(f"def level_{n}():\n    {body}\n" for n, body in enumerate(bodies))


@pytest.mark.parametrize("robot", right_answers("robot").values(), ids=len)
def test_short_robots_are_not_flagged_for_their_code_alone(robot):
    text = starter("robot") + without_comments(robot)
    assert not flagged("robot", {"a": text, "b": text})


def test_moves_that_the_maps_dictate_are_no_evidence():
    text = starter("robot") + level_by_level()
    assert not flagged("robot", {"a": text, "b": text.replace("step", "n")})


def test_courses_with_the_same_answer_to_every_lesson_are_flagged_only_if_identical():
    solved = without_comments(solved_course())
    assert not flagged("course", {"a": solved, "b": re.sub(r"for (\w+)", r"for my_\1", solved)})
    assert flagged("course", {"a": solved, "b": solved}) == {("a", "b")}
    assert not is_near_copy(catalogue.built_in("course"), solved)


def test_copy_of_a_long_robot_is_found():
    long = starter("robot") + right_answers("house")["tables"]
    assert flagged("robot", {"a": long, "b": disguised(long)}) == {("a", "b")}


def test_robots_with_the_same_code_and_the_same_comments_are_flagged():
    remark = "# I keep on walking untill the lamp says that we have got there\n"
    same, other = without_comments(model_answer("robot")), right_answers("robot")["recursive"]
    programs = {"a": remark + same, "b": remark + same, "c": same, "d": remark + other}
    assert flagged("robot", programs) == {("a", "b")}
    assert len(flagged("robot", dict.fromkeys("abcdef", remark + same))) == 15


def test_comments_that_quote_the_handout_are_no_evidence():
    quoted = textwrap.indent(handout.handout(catalogue.built_in("robot")), "# ")
    assert not flagged(
        "robot", dict.fromkeys("ab", quoted + without_comments(model_answer("robot")))
    )


def test_matching_lines_are_the_copied_ones():
    copied = "def f(a):\n    b = [c for c in a if c > 2]\n    return sorted(b)\n"
    program = 'def g(n):\n    """One\n    two."""\n    print(n)\n' + copied
    comparer = Comparer(catalogue.built_in("house"))
    assert comparer.matching_lines(program, disguised(copied)) == {5, 6, 7}
