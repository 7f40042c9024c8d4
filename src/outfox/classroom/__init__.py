"""Exercises, their checks, and marking for a whole class."""
