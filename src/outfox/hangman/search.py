"""Can the host force so many misses?"""

from outfox.hangman.index import Index, WordSet


class OutOfWork(Exception):
    pass


class Search:
    def __init__(self, index: Index, work: float) -> None:
        self.index = index
        self.work = work
        self.known: dict[tuple[WordSet, int], bool] = {}

    def forces(self, words: WordSet, misses: int) -> bool:
        if misses <= 0 or words.bit_count() <= misses:
            return misses <= 0
        if (words, misses) not in self.known:
            self.known[words, misses] = self.refuting(words, misses) is None
        return self.known[words, misses]

    def refuting(self, words: WordSet, misses: int) -> str | None:
        for letter in self.index.letters:
            self.work -= 1
            if self.work < 0:
                raise OutOfWork
            families = self.index.families(words, letter)
            if len(families) > 1 and not any(
                self.forces(family, misses - (places == 0)) for places, family in families.items()
            ):
                return letter
        return None
