"""Both sensors together: one function that wins every corridor, without a wasted move.

Try it:  outfox robot prove wins_everywhere.py
"""

from outfox.robot import *


def any_level():
    while not light_sensor():
        # The flag is still ahead, so whatever blocks the way is a boulder and not the wall.
        if ultrasonic() == 0:
            destroy_boulder()
        move_forward()
    grab_flag()
