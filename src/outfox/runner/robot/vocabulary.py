"""The names in a robot program, for explaining a misspelt or missing one."""

import re

from outfox import robot
from outfox.robot import levels, rules
from outfox.robot.levels import ANY_LEVEL
from outfox.runner.explain.mistakes import Vocabulary
from outfox.runner.program import Program

_SYNONYMS = {
    "move": "move_forward",
    "forward": "move_forward",
    "move_right": "move_forward",
    "back": "move_backwards",
    "move_back": "move_backwards",
    "move_left": "move_backwards",
    "left": "turn_left",
    "rotate_left": "turn_left",
    "right": "turn_right",
    "rotate_right": "turn_right",
    "destroy": "destroy_boulder",
    "grab": "grab_flag",
    "get_flag": "grab_flag",
    "all_levels": "any_level",
    "level_zero": "any_level",
    "level_0": "any_level",
    **{f"level_{n}": levels.own_function_names(n)[0] for n in levels.NUMBERED_LEVELS},
}


def vocabulary_of(program: Program) -> Vocabulary:
    numbered = [name for n in levels.NUMBERED_LEVELS for name in levels.own_function_names(n)]
    custom = re.findall(r"\blevel_(?!10\b)[1-9]\d+\b", program.source)
    listed = tuple(rules.COMMAND_NAMES.values())
    return Vocabulary(
        functions=(*ANY_LEVEL, *numbered, *custom),
        commands=(*listed, *robot.__all__),
        listed_commands=listed,
        last_commands=("grab_flag", "grabFlag"),
        module=robot.__name__,
        synonyms=_SYNONYMS,
    )
