"""The running program, with our keyboard and word file, and what its dialog driver must know."""

import sys
from collections.abc import Callable, Collection
from functools import lru_cache

from outfox.exercises.dialog.keyboard import Dialog, Keyboard, Typist
from outfox.exercises.hangman.word_file import WordFile
from outfox.exercises.hangman_game import hosts, screens
from outfox.exercises.hangman_game.cases import Cases, alphabet_of
from outfox.exercises.hangman_game.game import split
from outfox.exercises.hangman_game.probe import own_words
from outfox.exercises.hangman_game.reports import Asked, Setup
from outfox.exercises.student_code import StudentCode
from outfox.runner.connection import Link

_TURNS = 3_000_000  # room for a host that looks ahead
_TURNS_ON_OWN_WORDS = 10_000_000
_MOST_RUNAWAYS, _TURNS_AFTER_THOSE = 4, 100_000
_LIVES, _AGE = 7, 25
_MOST_TELLING_LETTERS, _SAMPLE = 8, 200


class Bench(Keyboard):
    """It is the `Rules` of its drivers too. `prepare` says what the next runs are played with."""

    def __init__(self, student: StudentCode, link: Link, cases: Cases) -> None:
        super().__init__(student, link, self._start_program)
        self.student = student
        self.cases = cases
        self.word_file = WordFile(student.guard)
        self.word_file.is_withheld = self._is_withheld
        self.code = own_words.files_of(student.program)
        self.code_words, self.messages = own_words.in_code(self.code)
        self.lacking = own_words.lacking(self.code)  # before a run makes an empty one
        self.lists = cases.lists({*self.code_words, *self.messages})
        self.on_start: Callable[[], None] = lambda: None
        self._setup, self._runaways = Setup(), 0
        self._has_asked = False
        self._lists_read: Collection[str] = ()
        length, *others = map(str, cases.lengths[:5])
        files = ["words.txt", *own_words.data_files(student.program)]
        both = f"{length} {length}", f"{length},{length}"
        self.answers = [length, *files, self.lists.spare, str(_LIVES), *others, *both, str(_AGE)]
        student.seeding.keeps_own_seeds = False  # the same game must come again

    def prepare(self, setup: Setup, words: str, seed: int, lists_read: Collection[str]) -> None:
        """`lists_read` are the files that it is known to read before a game."""
        self._setup, self._lists_read, self.student.seed = setup, lists_read, seed
        self.word_file.words = None if setup.keeps_own_words else split(words)
        self.word_file.strips_lines = setup.strips_lines
        self.word_file.in_capitals = setup.list_in_capitals
        turns = _TURNS_ON_OWN_WORDS if setup.keeps_own_words else _TURNS
        self.student.guard.turns = turns if self._runaways < _MOST_RUNAWAYS else _TURNS_AFTER_THOSE

    def run(self, typist: Typist) -> Dialog:
        dialog = super().run(typist)
        self._runaways += dialog.ran_away
        if dialog.questions and not self._has_asked:
            self._has_asked = True
            self._link.send(Asked())
        return dialog

    def as_typed(self, text: str) -> str:
        return text.upper() if self._setup.in_capitals else text

    @property
    def own_words(self) -> str:
        """Of the files that the last run read, and of the code. A game for two asks for one."""
        in_files = own_words.in_files(*self.word_file.own.values())
        return _joined(in_files, " ".join([*self.code_words, self.lists.spare]))

    @property
    def alphabet(self) -> str:
        return self.cases.alphabet if self.word_file.replaced else alphabet_of(self.own_words)

    @property
    def telling_letters(self) -> str:
        """A few letters, of which nearly every word has one."""
        alphabet = self.cases.alphabet
        return alphabet[0] + alphabet[-1] if self.word_file.replaced else _telling(self.own_words)

    def is_shown(self, dialog: Dialog) -> bool:
        return screens.likeliest_style(dialog.screens[-1]) is not None

    def moves(self, dialog: Dialog) -> list[str]:
        letters = list(self.telling_letters)
        if dialog.moves:
            tried = [screens.small(dialog.typed[line]) for line in dialog.moves]
            fresh = [letter for letter in self.alphabet if letter not in tried]
            letters = [] if self._has_named_a_word(dialog) else [*fresh[:3], *fresh[-1:], tried[0]]
        return list(map(self.as_typed, letters))

    def obeys(self, dialog: Dialog, line: int) -> bool:
        return bool(hits_in(dialog, line))

    def goes_on(self, dialog: Dialog, line: int) -> bool:
        """A game that has ended names its word, or starts again with another board."""
        so_far = Dialog(dialog.screens[: line + 1], dialog.typed[:line], moves=dialog.moves)
        if len(dialog.moves) == 1 or self._has_named_a_word(so_far):
            return len(dialog.moves) == 1
        after = dialog.after(line)
        hits = [each for move in dialog.moves for each in _hits_at_once(so_far, move)]
        styles = {each.style for each in hits}
        if seen := [each.board for each in screens.boards(after) if each.style in styles]:
            return any(screens.continues(board, hit.board) for board in seen for hit in hits)
        return not screens.ends_alike(after, dialog.turns[0])

    def _has_named_a_word(self, dialog: Dialog) -> bool:
        *earlier, last = dialog.turns
        if self.word_file.replaced:
            words = set(self.word_file.words or ()) - set(self.code_words)
        else:
            words = set(split(self.own_words))
        secrets = [word for word in words - self.messages if len(word) > 2]
        is_named = bool(screens.words_in(last, secrets))
        return is_named and not screens.words_in("\n".join(earlier), secrets)

    def _is_withheld(self, name: str) -> bool:
        """Once it has its words, a file that is new to us may be for its scores."""
        is_new = bool(self._lists_read and self.word_file.replaced) and name not in self._lists_read
        return is_new or name == self._setup.other_file

    def _start_program(self) -> None:
        self.on_start()
        self.word_file.replaced.clear()
        self.word_file.own.clear()
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(self.student.seed)
        self.student.start("__main__")
        if self._setup.calls_main:
            self.student.variables["main"]()


def hits_in(dialog: Dialog, line: int) -> list[screens.Sighting]:
    """What could be a board that shows the letter typed as this line."""
    letter = screens.small(dialog.typed[line])
    typed = screens.small("".join(each for each in dialog.typed[:line] if len(each) == 1))
    before = "\n".join(dialog.screens[: line + 1])
    return screens.showing(letter, before, dialog.after(line), typed) if letter else []


def _hits_at_once(dialog: Dialog, line: int) -> list[screens.Sighting]:
    """Before the next move."""
    end = next((move for move in dialog.moves if move > line), len(dialog.typed))
    return hits_in(Dialog(dialog.screens[: end + 1], dialog.typed[:end]), line)


@lru_cache(maxsize=4)
def _joined(*lists: str) -> str:
    return " ".join(dict.fromkeys(" ".join(lists).split()))


@lru_cache(maxsize=4)
def _telling(text: str) -> str:
    words, letters = split(text), ""
    words = words[:: len(words) // _SAMPLE + 1]
    while words and len(letters) < _MOST_TELLING_LETTERS:
        letters += hosts.commonest_letter(words, letters, alphabet_of(text))
        words = [word for word in words if letters[-1] not in word]
    return letters
