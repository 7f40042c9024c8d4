"""The evil host."""

from outfox.chance import Chance
from outfox.hangman.search import OutOfWork, Search
from outfox.hangman.turn import Answer, Turn


def evil(turn: Turn) -> Answer:
    search = Search(turn.index, 3000)
    best = Chance(turn.seed, len(turn.guessed)).shuffled(turn.families)
    best.sort(key=lambda places: (places != 0, -turn.families[places].bit_count()))
    try:
        for misses in range(1, turn.lives + 1):
            best = [
                next(
                    (p for p in best if search.forces(turn.families[p], misses - (p == 0))), best[0]
                ),
                *best,
            ]
    except OutOfWork:
        pass
    return Answer(best[0])
