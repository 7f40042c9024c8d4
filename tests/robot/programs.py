"""Robot programs for the tests."""

from textwrap import dedent, indent

from outfox.runner.program import Program

IMPORT = "from outfox.robot import *\n"

WINNER = """\
while not light_sensor():
    if ultrasonic() == 0:
        destroy_boulder()
    move_forward()
grab_flag()
"""
TWO_BOULDERS = """\
destroyed = 0
while not light_sensor():
    if ultrasonic() == 0 and destroyed < 2:
        destroy_boulder()
        destroyed += 1
    move_forward()
grab_flag()
"""
NO_BOULDERS = "while not light_sensor():\n    move_forward()\ngrab_flag()\n"


def function(body, name="any_level"):
    return f"def {name}():\n{indent(dedent(body).strip(), '    ')}\n"


def source(body, top=""):
    """With no `top`, the body starts on line 3."""
    return IMPORT + top + function(body)


def program(body, top=""):
    return Program("robot.py", source(body, top))
