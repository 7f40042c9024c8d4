"""Our course as an exercise."""

from outfox.exercises.course.building import built
from outfox.robot.lessons.catalogue import OURS

EXERCISE = built(OURS)
