"""`python -m outfox` is the `outfox` command."""

import os
import sys

if __name__ == "__main__":
    # -m puts the current folder first, where a learner's random.py would hide Python's own.
    if sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):  # noqa: PTH109, PTH120
        del sys.path[0]

    from outfox.cli.main import main

    main()
