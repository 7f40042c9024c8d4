"""The light sensor: go on until the flag is under the robot, however far that is.

This wins every level without a boulder.

Try it:  outfox robot run using_light_sensor.py --level 6
"""

from outfox.robot import *


def any_level():
    while not light_sensor():
        move_forward()
    grab_flag()
