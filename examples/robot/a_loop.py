"""A loop: write a command once, and say how often to do it.

Try it:  outfox robot run a_loop.py --level 2
"""

from outfox.robot import *


def level_two():
    for _ in range(6):
        move_forward()
    grab_flag()
