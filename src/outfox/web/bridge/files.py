"""Files that a learner opens."""

from outfox.errors import InputError
from outfox.exercises.saved_work import is_saved_work
from outfox.runner import program


def read_program(file: str) -> str:
    source = program.load(file).source
    if is_saved_work(source):
        cause = 'This is a file of saved work, not a program. Restore it from "My work".'
        raise InputError(cause, file)
    return source
