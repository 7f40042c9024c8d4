"""Tells a fault in outfox's code, which a learner's program has called, from the program's own."""

from traceback import walk_tb
from types import ModuleType

from outfox.errors import MisuseError

# A program can cause these anywhere, or they are meant for it.
NEVER_OURS = (MemoryError, RecursionError, MisuseError)


def is_ours(error: BaseException | None) -> bool:
    """Whether our code raised this, and no argument could have been the cause.

    A bad argument can raise almost anything in a stand-in. But it cannot take away one of our
    variables, or a part of one of our modules or objects.
    """
    if not isinstance(error, NameError | AttributeError) or not error.__traceback__:
        return False
    *_, (frame, _) = walk_tb(error.__traceback__)
    if not _is_outfox(frame.f_globals.get("__name__")):
        return False
    if isinstance(error, NameError):
        return True
    if isinstance(error.obj, ModuleType):
        return any(error.obj is value for value in frame.f_globals.values())
    return _is_outfox(type(error.obj).__module__)


def _is_outfox(module: object) -> bool:
    return str(module).partition(".")[0] == "outfox"
