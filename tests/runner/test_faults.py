"""An error in a stand-in is ours, unless the program's arguments could have caused it."""

import pytest

from outfox.runner.guard import console, surroundings
from outfox.runner.guard.guard import Guard
from outfox.runner.program import Program


def attempt(source, **hooks):
    with Guard(Program("mine.py", f"import os, sys, time\n{source}")) as guard:
        vars(guard).update(hooks)
        return guard.attempt(guard.fresh_variables)


def hidden(line):
    return f"try:\n    {line}\nexcept:\n    pass"


@pytest.mark.parametrize("written", [str, hidden])
@pytest.mark.parametrize(("hook", "line"), [("on_input", "input()"), ("on_output", "print(1)")])
def test_any_error_in_hearing_or_answering_is_ours(written, hook, line):
    with pytest.raises(KeyError, match="wrods"):
        attempt(written(line), **{hook: lambda *text: {}["wrods"]})


@pytest.mark.parametrize("written", [str, hidden])
@pytest.mark.parametrize(
    ("owner", "name", "line"),
    [
        (console, "_is_standard", "open('x')"),
        (surroundings.Clocks, "_now", "time.sleep(1)"),
        (surroundings.os, "terminal_size", "os.get_terminal_size()"),
    ],
)
def test_a_name_that_a_stand_in_lacks_is_ours(monkeypatch, written, owner, name, line):
    with monkeypatch.context() as patches:
        patches.delattr(owner, name)
        with pytest.raises((NameError, AttributeError), match=name):
            attempt(written(line))


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("time.sleep('1')", TypeError),
        ("time.sleep(-1)", ValueError),
        ("open()", TypeError),
        ("open('no such file')", FileNotFoundError),
        ("sys.stdout.write(1)", TypeError),
        ("sys.stdout.wirte('a')", AttributeError),
        ("sys.stdout.buffer.write('a')", TypeError),
        ("time.slep(1)", AttributeError),
        ("import no_such_module", ImportError),
    ],
)
def test_a_bad_call_is_the_programs_error(line, kind):
    assert isinstance(attempt(line), kind)
