"""A teacher's assignment file, which derives an exercise from a built-in one or their own."""

from outfox.exercises.assignment.deriving import load

__all__ = ["load"]
