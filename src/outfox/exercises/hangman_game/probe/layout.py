"""How the words of a game are laid out in a file, to suit a program that expects a real list."""

from typing import NamedTuple

from outfox.exercises.hangman_game.cases import Cases
from outfox.exercises.hangman_game.hosts import Words

_COPIES = 12


class ListFormat(NamedTuple):
    one_length_only: bool = False  # it takes its length from a word that it draws
    ends_last_line: bool = True  # in a short list, split("\n") would often draw the empty word
    repeats_lone_words: bool = False  # it wants several words of a length

    def file_for(self, words: Words, cases: Cases) -> str:
        """These words, among one word of each other length."""
        lone = {} if self.one_length_only else cases.one_of_each_length
        groups = {length: [word] for length, word in lone.items()} | {len(words[0]): list(words)}
        lines: list[str] = []
        for _, group in sorted(groups.items()):
            lines += group * _COPIES if self.repeats_lone_words and len(group) == 1 else group
        return self.text(lines)

    def text(self, lines: Words) -> str:
        return "\n".join(lines) + "\n" * self.ends_last_line
