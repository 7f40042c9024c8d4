"""Fixed steps: when you can see the map, count the tiles.

Try it:  outfox robot run fixed_steps.py --level 1
"""

from outfox.robot import *


def level_one():
    # R O O O O O O O O F: the flag is nine tiles away.
    move_forward(9)
    grab_flag()


def level_five():
    # R O O B O O O O O F: a boulder blocks the way after two tiles.
    move_forward(2)
    destroy_boulder()
    move_forward(7)
    grab_flag()
