"""The ultrasonic sensor: measure the way ahead instead of counting it.

Try it:  outfox robot run using_ultrasonic.py --level 3
"""

from outfox.robot import *


def level_three():
    # The flag is on the last tile before the wall.
    move_forward(ultrasonic())
    grab_flag()


def level_four():
    # The flag is two tiles short of the last one.
    move_forward(ultrasonic() - 2)
    grab_flag()
