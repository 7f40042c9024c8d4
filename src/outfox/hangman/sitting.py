"""One game after another. A host that always ended on the same word would give itself away."""

from collections.abc import Iterable, Iterator, Sequence

from outfox.hangman.index import Index, WordSet
from outfox.hangman.letters import plain
from outfox.hangman.patterns import BLANK, Board
from outfox.hangman.words import LONGEST_WORD, WordList, sizes_by_length

_ENDING = 2  # letters
_RECENT = 2  # games, whose endings are avoided


def fresh_words(index: Index, shown: Sequence[str]) -> WordSet:
    """The words that the evil host keeps to after it has shown these, the latest last."""
    choices = (index.everything & ~stale for stale in _stale(index, [*map(plain, shown)]))
    return next(filter(None, choices), index.everything)


def next_length(words: WordList, length: int, shown: Sequence[str]) -> int:
    """The same while it has a choice and a word that was not shown. Then round the lengths."""
    sizes = {n: size for n, size in sizes_by_length(words).items() if n <= LONGEST_WORD}
    used = [len(word) for word in set(shown) if word in words]
    unused = [n for n in sizes if sizes[n] > used.count(n)]
    if length in unused and sizes[length] > 1:
        return length
    others = [n for n in unused if n != length] or list(sizes)
    return min(others, key=lambda n: (n <= length, n), default=length)


def _stale(index: Index, shown: Sequence[str]) -> Iterator[WordSet]:
    """What to avoid, and then less and less, for a list that has too few other words."""
    same = _fitting(index, shown)
    near = _fitting(index, (board for word in shown for board in _one_letter_from(word)))
    endings = [word[-_ENDING:].rjust(index.length, BLANK) for word in shown[-_RECENT:]]
    alike = _fitting(index, endings)
    yield from (same | near | alike, same | near, same | alike, same)
    # Forget the older half. To forget only the oldest would repeat the words in their order.
    while shown := shown[(len(shown) + 1) // 2 :]:
        yield _fitting(index, shown)


def _one_letter_from(word: str) -> Iterator[Board]:
    for at in range(len(word) + 1):
        before, after = word[:at], word[at + 1 :]
        yield from (before + BLANK + after, before + after, before + BLANK + word[at:])


def _fitting(index: Index, boards: Iterable[Board]) -> WordSet:
    """The words that fit any of the boards, where a blank stands for any letter."""
    found = 0
    for board in boards:
        words = index.everything if len(board) == index.length else 0
        for at, letter in enumerate(board):
            if words and letter != BLANK:
                words &= index.columns(letter)[at] if letter in index.letters else 0
        found |= words
    return found
