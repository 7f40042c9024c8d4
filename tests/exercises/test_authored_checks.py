"""What a student is told by the checks of a teacher's exercise."""

import pytest

from outfox.exercises.authored import loading
from outfox.exercises.student_files import StudentFiles
from outfox.marking import checking
from tests.exercises.authored_support import HERE, authored, failure_of, result_of, teachers_folder

CHECKS = """
[[check]]
call = "largest"
forbids = ["max", "sort", "sorted"]
advice = "Think of the cold."
check_arguments = true
[[check]]
call = "clear"
[[check]]
call = "stars"
[[check]]
call = "mean"
[[check]]
call = "first_line"
examples = ["'data/names.txt'"]
[[check]]
id = "prime"
typed = [7]
shows = ["prime"]
[[check]]
id = "not_prime"
typed = [8]
shows = ["not prime"]
"""
ANSWER = """
def largest(numbers):
    best = numbers[0]
    for number in numbers:
        best = number if number > best else best
    return best

def clear(numbers):
    numbers[:] = [0] * len(numbers)

def stars(n):
    for row in range(n):
        print("*" * (row + 1))

def mean(numbers):
    return sum(numbers) / len(numbers)

def first_line(name):
    return open(name).readline().strip()

n = int(input("Number? "))
print("prime" if all(n % d for d in range(2, n)) else "not prime")
"""
INPUTS = """
def largest(random):
    return ([random.randint(-3, 3) for _ in range(random.randint(0, 3))],)

clear = mean = largest

def stars(random):
    return (random.randint(0, 4),)

def first_line(random):
    return (random.choice(["data/names.txt", "more.txt"]),)
"""
DATA = {"data/names.txt": "Ada\nBob\n", "more.txt": "Cy\n"}
LARGEST = "def largest(xs):\n    best = xs[0]\n    for x in xs:\n        if x > best: best = x\n"


@pytest.fixture(scope="module")
def exercise(tmp_path_factory):
    return authored(tmp_path_factory.mktemp("tasks"), CHECKS, ANSWER, INPUTS, **DATA)


def test_the_answer_earns_everything_and_nothing_earns_nothing(exercise):
    assert result_of(exercise, ANSWER).total == "7 of 7 points."
    assert result_of(exercise, "").total == "0 of 7 points."
    stubs = result_of(exercise, "def clear(xs):\n    pass\ndef stars(n):\n    ...\n")
    assert [check.id for check in stubs.checks if check.is_to_do] == ["clear", "stars"]


def test_the_smallest_call_that_fails_is_shown(exercise):
    failure = failure_of(exercise, LARGEST.replace("xs[0]", "0") + "    return best")
    assert (failure.given, failure.witness.call) == ("largest([-1])",) * 2
    assert (failure.expected, failure.happened) == ("it returns -1", "it returns 0")
    assert failure.advice.endswith("Think of the cold.") or failure.cause


@pytest.mark.parametrize(
    ("check", "source", "said"),
    [
        ("largest", LARGEST + "    print(best)", "prints its answer, and does not return it"),
        ("largest", LARGEST + "    return str(best)", "returns a string, and not a number"),
        ("largest", LARGEST + "    xs.clear()\n    return best", "changes a list that it is given"),
        ("largest", LARGEST + "    return input()", "asks with input()"),
        ("largest", LARGEST + "    return bset", "bset"),
        ("largest", "def largest():\n    return 1", "largest([0])"),
        ("largest", "def largest(xs):\n    while True: pass", "goes on and on"),
        ("largest", "def Largest(xs):\n    return 1", "Did you mean Largest"),
        ("clear", "def clear(xs):\n    return [0] * len(xs)", "returns a new one"),
        ("clear", "def clear(xs):\n    xs[:] = [len] * len(xs)", "puts something else into [0]"),
        ("stars", "def stars(n):\n    print('*' * n)", "stars(2)"),
        ("stars", "def stars(n):\n    return '*' * n", "returns its answer, and does not print"),
        ("mean", "def mean(xs):\n    return sum(xs) // len(xs)", "mean([0, 1])"),
    ],
)
def test_a_failure_names_its_cause(exercise, check, source, said):
    assert said in " ".join(failure_of(exercise, source, check).text().split())


@pytest.mark.parametrize(
    ("check", "source"),
    [
        ("mean", "def mean(xs):\n    return sum(x / len(xs) for x in xs)"),
        ("mean", "from statistics import mean"),
        ("mean", "def mean(xs):\n    n = len(xs)\n    return sum(xs.pop() for _ in range(n)) / n"),
        ("mean", "def mean(xs):\n    print('debug')\n    return sum(xs) / len(xs)"),
        ("mean", "n = input()\nprint(n)\ndef mean(xs):\n    return sum(xs) / len(xs)"),
        ("mean", "def mean(xs):\n    return sum(xs) / len(xs)\nprint(mean([]))"),
        ("clear", "def clear(xs):\n    xs[:] = [0 for x in xs]\n    return xs"),
        ("largest", LARGEST.replace("best", "max") + "    return max\nprint(sorted([1]))"),
        ("first_line", "def first_line(n):\n    line = open(n).read().split()[0]\n"
                       "    open(n, 'w').close()\n    return line"),
        ("prime", "input('Press Enter')\nn = input()\nprint(n, 'is PRIME')\ninput('Again? ')"),
    ],
)  # fmt: skip
def test_another_right_way_passes(exercise, check, source):
    assert failure_of(exercise, source, check) is None


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("def largest(xs):\n    return max(xs)", 2),
        ("def largest(xs):\n    return last(xs)\ndef last(xs):\n    return sorted(xs)[-1]", 4),
        ("def largest(xs):\n    ys = xs[:]\n    ys.sort()\n    return ys[-1]", 3),
        ("best = max\ndef largest(xs):\n    return best(xs)", 1),
        ("largest = max", 1),
        ("from builtins import max as m\ndef largest(xs):\n    return m(xs)", 1),
        ("import tools\ndef largest(xs):\n    return tools.top(xs)", 2),
    ],
)
def test_a_forbidden_name_is_found_wherever_the_function_reaches(exercise, source, line):
    failure = failure_of(exercise, source, "largest", tools="def top(xs):\n    return max(xs)")
    assert "does not allow" in failure.cause and failure.place.line == line


def test_a_failure_that_needs_an_earlier_call_shows_that_call(exercise):
    source = "seen = []\ndef mean(xs):\n    seen.extend(xs)\n    return sum(seen) / len(seen)"
    failure = failure_of(exercise, source, "mean")
    assert failure.witness.call == "mean([0])\nmean([1])"
    variables = {}
    exec(source, variables)
    assert [eval(call, variables) for call in failure.witness.call.split("\n")][-1] != 1


def test_what_is_typed_is_not_shown_and_a_longer_text_is_another(exercise):
    always = "input()\nprint('not prime')".replace("input()", "n = input()")
    assert failure_of(exercise, always, "not_prime") is None
    failure = failure_of(exercise, always, "prime")
    assert (failure.witness.typed, failure.expected) == (("7",), 'it shows "prime"')
    assert "asks for more" in failure_of(exercise, "a = input()\nb = input()", "prime").cause
    assert failure_of(exercise, "n = input()\nprint('prime')\n1 / 0", "prime").place.line == 3


@pytest.mark.parametrize("key", ["", "check_arguments = false"])
def test_a_change_that_comes_with_a_result_is_pointed_out_and_can_be_ignored(tmp_path, key):
    answer, told = "def clear(xs):\n    return xs.pop()", []
    inputs = "def clear(random):\n    return ([random.randint(0, 3), 1],)"
    teachers_folder(tmp_path, f"[[check]]\ncall = 'clear'\n{key}", answer, inputs)
    own = loading.from_folder(tmp_path, HERE._replace(tell=told.append))
    assert (failure_of(own, "def clear(xs):\n    return xs[-1]") is None) == bool(key)
    assert any("check_arguments = false" in each for each in told) != bool(key)
    assert "Students must write clear, but neither handout.md nor starter.py names it." in told


NUMBERS = """
def grade(mark: int):
    assert 0 <= mark <= 100
    return "ABCDF"[min(4, max(0, 9 - mark // 10))]

def least(numbers: list[int]):
    return min(numbers)

def is_thin(index: float):
    return index < 18.55

def fib(n: int):
    assert n >= 0
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a

def slow(n: int):
    assert n >= 0
    return n if n < 2 else slow(n - 1) + slow(n - 2)

def total(n: int):
    assert n >= 0
    return n * (n + 1) // 2
"""
GRADE = "def grade(m):\n    return 'FDCBA'[(m >= 60) + (m >= 70) + (m >= 80) + (m >= 90)]"


@pytest.fixture(scope="module")
def numbers(tmp_path_factory):
    names = ("grade", "least", "is_thin", "fib", "slow", "total")
    checks = "".join(f"[[check]]\ncall = '{name}'\n" for name in names)
    return authored(tmp_path_factory.mktemp("numbers"), checks, NUMBERS)


@pytest.mark.parametrize(
    ("check", "source", "given"),
    [
        ("grade", GRADE.replace(">= 70", "> 70"), "grade(70)"),
        ("grade", GRADE.replace("90", "95"), "grade(90)"),
        ("least", "def least(xs):\n    return min([100, *xs])", "least(["),
        ("is_thin", "def is_thin(x):\n    return x <= 18.55", "is_thin(18.55)"),
        ("total", "def total(n):\n    return sum(range(n + 1)) % 1000", "total(45)"),
        ("total", "def total(n):\n    return sum(([*range(99)])[:n]) + [*range(99)][n]", "(99)"),
        ("total", "def total(n):\n    while n == 20: pass\n    return sum(range(n + 1))", "(20)"),
    ],
)
@pytest.mark.slow
def test_a_mistake_at_a_larger_number_is_found(numbers, check, source, given):
    assert given in failure_of(numbers, source, check).given


@pytest.mark.parametrize(
    ("check", "source"),
    [
        ("grade", GRADE),
        ("fib", "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)"),
        ("total", "def total(n):\n    return n and n + total(n - 1)"),
    ],
)
def test_a_slow_or_deep_method_loses_nothing_by_large_numbers(numbers, check, source):
    assert failure_of(numbers, source, check) is None


def test_a_function_that_brings_python_down_spoils_no_other(exercise):
    crash = "import ctypes\ndef largest(xs):\n    return ctypes.string_at(0) if xs[1:] else xs[0]\n"
    source = ANSWER.replace("def largest", "def other") + crash
    result = checking.check(exercise, StudentFiles("tasks.py", source), run_timeout=60)
    [failed] = result.failures
    assert (failed.id, failed.failure.given) == ("largest", "largest([0, 0])")
