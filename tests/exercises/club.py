"""A teacher's chapter, and an assignment that brings it."""

from outfox.exercises import assignment
from outfox.exercises.teachers_computer import TeachersComputer
from outfox.marking import teachers_code
from tests.exercises.support import write_folder

CHAPTER = """\
title = "Robot club"  # SECRET remark

[[lesson]]
id = "to_the_wall"
title = "To the {{ wall }} | <b>"
text = '''
Drive until the maps. end, and mind the solution.

```
turn_left()
turn_left()
```
'''
maps = [
    "ROOOF",
    "rof",
]
hints = ["Ask `ultrasonic()`."]
most_lines = 3
solution = '''
def to_the_wall():
    move_forward(ultrasonic())  # SECRET
    grab_flag()
'''

[[lesson]]
id = "שביל"
title = "פנייה"
text = "`turn_right()` סע אל הדגל."
maps = '''
RO
WF
'''
solution = "def שביל():\\n move_forward()\\n turn_right()\\n move_forward()\\n grab_flag()#SECRET"
"""
WEEK = 'exercise = "course"\nlessons = "club.toml"\n'
RIGHT = "def to_the_wall():\n    move_forward(ultrasonic())\n    grab_flag()\n"
SHORT = RIGHT.replace("ultrasonic()", "2")  # wins only the smaller world


def loaded(folder, week=WEEK, chapter=CHAPTER):
    write_folder(folder, {"week.toml": week, "club.toml": chapter})
    return assignment.load(folder / "week.toml", TeachersComputer(teachers_code.started, print))
