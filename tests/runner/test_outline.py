import ast
from pathlib import Path

import pytest

import outfox
from outfox import limits
from outfox.runner.explain.quiet.findings import names_in, within
from outfox.runner.outline import Outline, reachable


def spans(source):
    return [(each.name, each.line, each.last_line) for each in Outline(source).functions]


@pytest.mark.parametrize("folder", ["house", "runner/explain/syntax", "exercises/house"])
def test_it_agrees_with_pythons_parser(folder):
    for path in (Path(outfox.__file__).parent / folder).glob("*.py"):
        source = path.read_text(encoding="utf-8")
        nodes = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef)]
        nodes.sort(key=lambda node: node.lineno)
        assert spans(source) == [(n.name, n.lineno, n.end_lineno) for n in nodes], path
        for node, function in zip(nodes, Outline(source).functions, strict=True):
            statements = [each for each in node.body if not isinstance(each, ast.FunctionDef)]
            used = names_in(within(*statements))
            assert used <= function.names, (path, node.name)


@pytest.mark.parametrize(
    "broken",
    [
        "def a()\n    one()",
        "def a(:\n    one()",
        "Def a():\n    one()",
        "def a:\n    one()",
        "def a():\n    one((",
        "def a():\n    one()))",
        "def a():\n    one('never closed)",
        'def a():\n    one("""never closed)',
        "def a():\n    match one(): case",
        'def a():\n    print(f"{table["#"]} {one("(")}")',
    ],
)
def test_a_mistake_or_new_syntax_stays_in_its_own_function(broken):
    source = f'{broken}\ndef b():\n    """Help."""\n    pass\ndef c():\n    two()\n'
    assert spans(source) == [("a", 1, 2), ("b", 3, 5), ("c", 6, 7)]
    outline = Outline(source)
    assert outline.written(r"\w") == ["a", "c"]
    assert "one" in outline.top_level["a"].body[0].calls
    assert outline.top_level["c"].body[0].calls == {"two"}


@pytest.mark.parametrize(
    ("rest", "is_written"),
    [
        ("(): pass", False),
        ("():\n    ...", False),
        ("(\n    a,\n) -> int:\n    r'''Help.\nMore.\n'''\n# return 1\n    pass  # to do", False),
        ("():\n    pass\nmain()", False),
        ("(): return 1", True),
        ("():\n# at the margin\n    return 1", True),
        ("():\n    pass\n    passes", True),
    ],
)
def test_a_stub_is_not_written(rest, is_written):
    assert Outline(f"def f{rest}\n").top_level["f"].is_written == is_written


def test_comments_and_strings_hold_no_code():
    outline = Outline('# def a():\n"""\ndef b():\nimport c\n"""\nopen("my \\"d\\".txt")  # "e"\n')
    assert (outline.functions, outline.imports) == ([], [])
    assert outline.strings[1:] == [(6, 'my \\"d\\".txt')]


def test_imports():
    source = (
        "import a.b as c, d; import e\nfrom f import (\n  g as h,\n  i,\n)\n"
        "try: from .j import *\nfrom . import k\nimportant = 1"
    )
    assert Outline(source).imports == ["a.b", "d", "e", "f.g", "f.i", "j", "k"]


def test_a_walk_ends_though_it_goes_round():
    assert reachable([1], lambda number: [number * 2 % 7]) == {1, 2, 4}


@pytest.mark.parametrize("piece", ["(", '"\\', 'f"{', '\\"""\n', ")->", " ", "a", ", ", "\\\n"])
@pytest.mark.slow
def test_a_hostile_file_of_the_largest_size_is_read(piece):
    """A pattern that backtracks would take hours here."""
    outline = Outline("def f():\n import a" + piece * (limits.PROGRAM_BYTES // len(piece)))
    assert outline.written("f") == ["f"]
    assert "import" in outline.top_level["f"].names
    assert outline.imports
