"""The largest inputs that outfox takes. Past one, it refuses at once and names the limit."""

from outfox.errors import InputError

MB = 1024 * 1024

ASSIGNMENT_ID = 255
CHECK_POINTS = 1_000
TEACHER_CHECKS = 50
HOUSE_SIDE = 1_000
# The largest house fits several times over, even as UTF-16 with an empty line after each row.
HOUSE_BYTES = 16 * MB
WORD_LIST_BYTES = 64 * MB
CORRIDOR_TILES = 1_000
LEVEL_FILE_BYTES = 16 * MB
LESSONS = 100  # in a teacher's chapter
LESSON_WORLDS = 500
PROOF_TILES = 16
PROGRAM_BYTES = 1 * MB
NOTEBOOK_BYTES = 32 * MB  # a file of saved work too
PROGRAM_MEMORY_BYTES = 512 * MB
PROGRAM_OUTPUT_BYTES = 1 * MB
RECORD_BYTES = 256 * MB
SHEET_BYTES = 64 * MB
STUDENT_ZIP_BYTES = 32 * MB
CLASS_ZIP_BYTES = 256 * MB  # inside another zip or a folder
ZIP_FILES = 20_000
ZIP_UNPACKED_BYTES = 1024 * MB


def check_size(size: int, limit: int, kind: str, name: str | None = None) -> None:
    """Refuse an input of more than `limit` bytes. `kind` says what it is: "a word list"."""
    if size > limit:
        raise InputError(f"This file is too large. The limit for {kind} is {limit // MB} MB.", name)
