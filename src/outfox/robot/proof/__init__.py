"""Tries a program on every world of a kind, and says what that shows.

One run speaks for a whole family of worlds (`families`), so the usual winner needs 2,047 runs for
the 20,481 corridors. The tests hold the results equal to those of trying every world. A lesson that
gives the function an argument runs in every world, since the argument tells them apart.

The program's process reports only commands and endings. For a mark, the referee replays those and
works out each family itself, so a false report cannot cover a world that its commands would lose.
`robot prove` earns no mark, and takes the process's own count.
"""
