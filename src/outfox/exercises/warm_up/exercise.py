"""The warm-up is a teacher's exercise like any other, and `material` is its folder."""

from dataclasses import replace
from pathlib import Path

from outfox.exercises.authored import loading
from outfox.exercises.exercise import Card

EXERCISE = replace(
    loading.built_in(Path(__file__).with_name("material")),
    id="warm-up",
    card=Card(
        "Warm up",
        "Ten small tasks for after the lessons. For typing, lists and files.",
        colour="robot",
        position=0,
    ),
)
