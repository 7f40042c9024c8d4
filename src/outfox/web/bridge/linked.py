"""An assignment that is carried in a link."""

from outfox.exercises.assignment import carried
from outfox.web import material
from outfox.web.bridge import Json


def read(text: str) -> Json:
    """What a site would carry for it."""
    return material.of_assignment(carried.from_text(text, is_trusted=False))
