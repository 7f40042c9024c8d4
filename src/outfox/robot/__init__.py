"""The robot maze. A learner's file starts with `from outfox.robot import *`."""

from outfox.robot.commands import (
    boulder_ahead,
    boulderAhead,
    destroy_bolder,
    destroy_boulder,
    destroyBolder,
    destroyBoulder,
    grab_flag,
    grabFlag,
    light_sensor,
    lightSensor,
    move_backwards,
    move_forward,
    moveBackwards,
    moveForward,
    turn_left,
    turn_right,
    turnLeft,
    turnRight,
    ultrasonic,
)
from outfox.robot.launcher import run
from outfox.robot.levels import Level as Level
from outfox.robot.levels import generate as generate
from outfox.robot.levels import random as random
from outfox.robot.rules import Ending as Ending
from outfox.robot.unguarded_play import Result as Result
from outfox.robot.unguarded_play import play as play

# The other names stay out of a learner's file, where `random` would hide Python's module.
__all__ = [
    "boulderAhead",
    "boulder_ahead",
    "destroyBolder",
    "destroyBoulder",
    "destroy_bolder",
    "destroy_boulder",
    "grabFlag",
    "grab_flag",
    "lightSensor",
    "light_sensor",
    "moveBackwards",
    "moveForward",
    "move_backwards",
    "move_forward",
    "run",
    "turnLeft",
    "turnRight",
    "turn_left",
    "turn_right",
    "ultrasonic",
]
