"""The probe again, with a right letter_pattern lent to the student's choose_family.

It is a job of its own, so that our function is never within reach while theirs is judged.
"""

from outfox.exercises.hangman import probe
from outfox.exercises.hangman.reports import Request
from outfox.hangman.patterns import letter_pattern
from outfox.runner.connection import Link
from outfox.runner.program import Program


def run(program: Program, request: Request, link: Link) -> None:
    probe.run(program, request, link, lent=letter_pattern)
