"""Typed as a person types, slowly enough for the completions to open. None of it needs Python."""

KEY_MS = 250


def start(learner, source, address="#code/house"):
    learner.go(address)
    learner.write_program(source)


def type_slowly(learner, keys):
    learner.page.keyboard.type(keys, delay=KEY_MS)


def program(learner):
    return "\n".join(learner.page.locator(".cm-line:visible").all_text_contents())


def test_enter_always_starts_a_new_line(learner):
    start(learner, "total = 0\nif total:\n    x = Tr")
    type_slowly(learner, "ue\npass\nx = t")
    learner.sees(".cm-tooltip-autocomplete", "total")
    type_slowly(learner, "\n1")
    lines = [line.strip() for line in program(learner).split("\n")]
    assert lines[2:] == ["x = True", "pass", "x = t", "1"]


def test_tab_completes_a_command_and_leaves_the_cursor_where_typing_goes_on(learner):
    start(learner, "move_", "#robot")
    for keys, offered, rest in [
        ("f", "move_forward", "3)\n"),
        ("mo", "move_backwards", "\n"),
        ("gr", "grab_flag", "\n"),
    ]:
        type_slowly(learner, keys)
        learner.sees(".cm-tooltip-autocomplete", offered)
        learner.page.wait_for_timeout(KEY_MS)
        learner.page.keyboard.press("Tab")
        type_slowly(learner, rest)
    assert program(learner) == "move_forward(3)\nmove_backwards()\ngrab_flag()\n"


def test_new_lines_are_indented_as_the_file_is(learner):
    for indent in "\t", "  ":
        start(learner, f"def main():\n{indent}if x:")
        type_slowly(learner, "\n1")
        assert program(learner) == f"def main():\n{indent}if x:\n{indent * 2}1"


def test_the_editor_is_held_while_a_file_waits_for_python(learner):
    start(learner, "mine = 1")
    learner.open_file("Open a .py file", "other.py", b"theirs = 2")
    learner.hears("wait until Python is ready")
    learner.page.locator(".cm-content:visible").click(force=True)
    learner.type("x")
    assert program(learner) == "mine = 1"


def test_what_start_again_replaced_comes_back_after_a_reload_and_in_another_tab(learner):
    start(learner, "mine = 1")
    learner.press("Start again")
    learner.page.reload()
    learner.sees(".cm-content:visible", "def build_house")
    other = learner.in_another_tab()
    other.go("#code/house")
    other.page.locator(".cm-content:visible").press("ControlOrMeta+z")
    learner.expect(".cm-content:visible").to_have_text("mine = 1")
    learner.go("#code/hangman")
    learner.sees(".cm-content:visible", "letter_pattern")
    other.press("Redo")
    other.sees(".cm-content:visible", "def build_house")
    learner.sees(".cm-content:visible", "letter_pattern")


def test_quotes_that_are_typed_key_by_key_are_all_that_appear(learner):
    later = '\n\ndef other():\n    """Later."""'
    for typed in '"""Say hello."""', "'''It is.'''", 'x = f"""a"""', 'print("", "a", f"{1}")':
        start(learner, later)
        learner.page.keyboard.press("ControlOrMeta+Home")
        learner.page.keyboard.type(typed, delay=20)
        assert program(learner) == typed + later


def test_a_slip_does_not_change_where_the_next_lines_start(learner):
    for keys, lines in [
        ("a()\n    b()\nc()", ["a()", "    b()", "    c()"]),
        (
            "for i in x 6:\na()\nb()\nc()",
            ["for i in x 6:", "    a()", "    b()", "    c()"],
        ),
        ("if a: # why\nb(':')\nelse:\nc()", ["if a: # why", "    b(':')", "else:", "    c()"]),
    ]:
        start(learner, "def f():\n    ")
        learner.type(keys)
        assert program(learner).split("\n")[1:] == [f"    {line}" for line in lines]


def test_enter_leaves_a_closed_bracket_on_its_line_unless_more_is_to_come(learner):
    for keys, lines in [
        ("go(12\nstop(\nx", ["go(12)", "stop()", "x"]),
        ('int(input("Well, \nx', ['int(input("Well, "))', "x"]),
        ("x = [1,\n2]\ny", ["x = [1,", "    2]", "y"]),
    ]:
        start(learner, "#\n")
        learner.type(keys)
        assert program(learner).split("\n")[1:] == lines
