"""Plays games with one program, in one `Setup`, on the lists that it is given."""

import copy
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from outfox.exercises.dialog.driver import Driver
from outfox.exercises.dialog.keyboard import Dialog, Keyboard, Typist
from outfox.exercises.failure import Failure
from outfox.exercises.hangman.word_file import WordFile
from outfox.exercises.hangman_game import hosts, screens
from outfox.exercises.hangman_game.cases import Cases, alphabet_of
from outfox.exercises.hangman_game.game import Game, Played, words_of_length
from outfox.exercises.hangman_game.probe import own_words
from outfox.exercises.hangman_game.probe.players import Player
from outfox.exercises.hangman_game.reports import Setup, Transcript
from outfox.exercises.student_code import StudentCode
from outfox.hangman.patterns import BLANK
from outfox.runner.connection import Link

FILE = "words.txt"
LIVES = 7

_TURNS, _TURNS_ON_OWN_WORDS = 3_000_000, 10_000_000  # room for a host that looks ahead
_MOST_RUNAWAYS, _TURNS_AFTER_THOSE = 4, 100_000
_LETTERS_TO_OPEN, _LETTERS_TO_SCOUT = 8, 12
_MOST_FILES, _SAMPLE = 2, 200


class Deal(NamedTuple):
    """A list and the program's random numbers, with which its board has this length."""

    words: str  # empty for the usual list
    seed: int
    length: int


class Bench:
    """The running program, with our keyboard and word file. All its sessions share this."""

    def __init__(self, student: StudentCode, link: Link, cases: Cases) -> None:
        self.student = student
        self.cases = cases
        self.word_file = WordFile(student.guard)
        self.keyboard = Keyboard(student, link, self._start)
        self.code = own_words.files_of(student.program)
        self.code_words, self.messages = own_words.in_code(self.code)
        self.lists = cases.lists(frozenset([*self.code_words, *self.messages]))
        self.lacking = own_words.lacking(self.code)
        self.calls_main = False
        self.runaways = 0
        self.on_start: Callable[[], None] = lambda: None
        student.seeding.keeps_own_seeds = False  # the same game must come again

    def _start(self) -> None:
        self.on_start()
        self.student.start("__main__")
        if self.calls_main:
            self.student.variables["main"]()

    def explained(self, error: BaseException | None) -> Failure | None:
        return self.student.explained(error) if error else None


class Session:
    """It is also the `Rules` of its driver."""

    def __init__(self, bench: Bench, setup: Setup, first: Sequence[str] = ()) -> None:
        """`first` are the answers to begin with."""
        self.bench = bench
        self.setup = setup
        self.style: screens.Style | None = None
        self._pictures: set[int] = set()  # the lengths of other things that look like a board
        length = bench.cases.lengths[0]
        pairs = [f"{length}{gap}{length}" for gap in " ,"]
        lengths = map(str, bench.cases.lengths[1:5])
        files = dict.fromkeys([FILE, *own_words.data_files(bench.student.program)[:_MOST_FILES]])
        self.answers = [str(length), *files, bench.lists.spare, str(LIVES), *lengths, *pairs]
        self.driver = Driver(bench.keyboard, self)
        bench.word_file.replaced.clear()
        bench.word_file.own.clear()
        self.turns = _TURNS_ON_OWN_WORDS if setup.keeps_own_words else _TURNS
        self._prepare(bench.lists.with_commonest_letter, 0)
        self.has_begun = self.driver.open(first)
        if self.has_begun:  # the trials may have opened other files
            bench.word_file.replaced.clear()
            bench.word_file.own.clear()
            bench.keyboard.run(partial(_replaying, self.driver.opening.typed))
        self.has_our_words = bool(bench.word_file.replaced)
        self.files = dict(list(bench.word_file.replaced.items())[:_MOST_FILES])
        self.file_words = _words_in_files(*bench.word_file.own.values())
        self.words = bench.lists.natural if self.has_our_words else self._own_words()
        self.alphabet = bench.cases.alphabet if self.has_our_words else alphabet_of(self.words)
        if self.has_begun and self.has_our_words:
            self.deal(bench.lists.with_commonest_letter)  # where a hit is sure, to learn the style

    def answering(self, line: int, answer: str) -> "Session":
        other = copy.copy(self)
        other.driver = self.driver.answering(line, answer)
        return other

    def choices(self, line: int) -> Iterator[str]:
        """The other answers to a question of the opening."""
        self._prepare(self.bench.lists.with_commonest_letter, 0)
        return self.driver.choices(line)

    def on(self, bench: Bench) -> "Session":
        """For a changed copy of the program, whose lines are where they were."""
        other = Session(
            bench, self.setup._replace(keeps_own_words=False), self.driver.opening.typed
        )
        other.style = other.style or self.style
        return other

    @cached_property
    def messages(self) -> set[str]:
        in_code = self.bench.code_words if self.has_our_words or self.file_words else []
        return {*self.bench.messages, *in_code}

    def deal(self, words: str = "", seed: int = 0) -> Deal | None:
        """Guess until a letter shows, to see how long the board is. None if no game begins."""
        telling = "" if self.has_our_words else _telling_letters(self.words)
        letters = iter(list(dict.fromkeys(telling + self.alphabet))[:_LETTERS_TO_SCOUT])

        def scout(dialog: Dialog) -> str | None:
            is_seen = dialog.moves and self.obeys(dialog, dialog.moves[-1])
            return None if is_seen else next(letters, None)

        dialog = self.run(words, seed, scout)
        return Deal(words, seed, self.length_in(dialog, words)) if dialog.moves else None

    def play(self, deal: Deal, player: Player) -> Played:
        words, style = words_of_length(deal.words or self.words, deal.length), self.likely_style
        game: Game | None = None
        guesses: Iterator[str] = iter(())

        def next_guess(dialog: Dialog) -> str | None:
            nonlocal game, guesses
            if game is None:
                game = Game(words, deal.length, style, dialog.turns[0], self.messages)
                guesses = player(game)
            else:
                game.add(dialog.typed[dialog.moves[-1]], dialog.turns[-1])
            return None if game.is_over else next(guesses, None)

        dialog = self.run(deal.words, deal.seed, next_guess)
        return Played.of(self.transcript(dialog, deal), self.words, style, self.messages)

    def transcript(self, dialog: Dialog, deal: Deal) -> Transcript:
        return Transcript(
            screens=dialog.screens,
            typed=dialog.typed,
            moves=dialog.moves,
            is_over=dialog.is_over,
            is_stuck=dialog.is_stuck,
            error=self.bench.explained(dialog.error),
            hidden_error=self.bench.explained(dialog.hidden_error),
            **deal._asdict(),
        )

    def is_shown(self, dialog: Dialog) -> bool:
        return screens.likeliest_style(dialog.screens[-1]) is not None

    def moves(self, dialog: Dialog) -> list[str]:
        if dialog.moves:
            tried = [screens.small(dialog.typed[line]) for line in dialog.moves]
            fresh = [letter for letter in self.alphabet if letter not in tried]
            letters = [] if self._has_named_a_word(dialog) else [*fresh[:3], *fresh[-1:], tried[0]]
        elif self.bench.word_file.replaced:
            letters = [self.bench.cases.alphabet[0], self.bench.cases.alphabet[-1]]
        else:
            letters = list(_telling_letters(self._own_words()))
        return list(map(self._as_typed, letters))

    def obeys(self, dialog: Dialog, line: int) -> bool:
        return bool(self._hits_in(dialog, line))

    def goes_on(self, dialog: Dialog, line: int) -> bool:
        """A game that has ended names its word, or starts again with an empty board."""
        so_far = Dialog(dialog.screens[: line + 1], dialog.typed[:line], moves=dialog.moves)
        if len(dialog.moves) > 1 and self._has_named_a_word(so_far):
            return False
        after, blank = dialog.after(line), self.likely_style.blank
        first = dialog.screens[dialog.moves[0]]
        if not any(self.obeys(so_far, move) for move in dialog.moves):
            return len(dialog.moves) == 1 or not screens.ends_alike(after, first, blank)
        seen = [each for each in screens.boards(after, blank) if each.style == self.likely_style]
        if seen:
            return any(each.letters for each in seen)
        return not screens.ends_alike(after, first, blank)

    def _has_named_a_word(self, dialog: Dialog) -> bool:
        *earlier, last = dialog.turns
        served = self.bench.word_file.words if self.has_our_words else None
        words = set(served or _split(self.words)) - self.messages
        named = screens.words_in(last, [word for word in words if len(word) > 2])
        return bool(named) and not screens.words_in("\n".join(earlier), words)

    @property
    def likely_style(self) -> screens.Style:
        first = self.driver.opening.screens[-1]
        return self.style or screens.likeliest_style(first) or screens.Style()

    def _as_typed(self, text: str) -> str:
        return text.upper() if self.setup.in_capitals else text

    def _own_words(self) -> str:
        typed = [self.bench.lists.spare]  # a game for two asks one of them for the word
        in_files = _words_in_files(*self.bench.word_file.own.values())
        return " ".join(dict.fromkeys([*in_files, *self.bench.code_words, *typed]))

    def _prepare(self, words: str, seed: int) -> None:
        bench, setup = self.bench, self.setup
        bench.word_file.words = None if setup.keeps_own_words else _split(words)
        bench.word_file.strips_lines = setup.strips_lines
        bench.calls_main, bench.student.seed = setup.calls_main, seed
        is_patient = bench.runaways < _MOST_RUNAWAYS
        bench.student.guard.turns = self.turns if is_patient else _TURNS_AFTER_THOSE

    def run(self, words: str, seed: int, player: Typist) -> Dialog:
        self._prepare(words or self.words, seed)
        dialog = self.driver.play(lambda now: (move := player(now)) and self._as_typed(move))
        self.bench.runaways += dialog.ran_away
        return dialog

    def _hits_in(self, dialog: Dialog, line: int) -> list[screens.Sighting]:
        letter = screens.small(dialog.typed[line])
        typed = screens.small("".join(each for each in dialog.typed[:line] if len(each) == 1))
        before = "\n".join(dialog.screens[: line + 1])
        return screens.showing(letter, before, dialog.after(line), typed) if letter else []

    def length_in(self, dialog: Dialog, words: str) -> int:
        """Best by a hit. A new game may have begun by then, so the first screen has a say."""
        first, words = dialog.turns[0], words or self.words
        hits = [each for line in dialog.moves for each in self._hits_in(dialog, line)]
        hits = [each for each in hits if each.style == self.style] or hits
        # A letter beside the board, as in "is a _ e _", is part of it only if some word fits so.
        patterns = {each: re.compile(each.board.replace(BLANK, ".")) for each in hits}
        fitting = (each for each in hits if any(map(patterns[each].fullmatch, _split(words))))
        hit = next(fitting, hits[-1] if hits else None)
        if hit and not self.style:
            self.style = hit.style
            lines = dialog.turns[-1].split("\n")
            others = [line for line in lines if hit not in screens.boards(line, hit.style.blank)]
            self._pictures = set(_empty_boards("\n".join(others), hit.style))
        empty = _empty_boards(first, self.likely_style)
        if not empty and not hit:
            empty = _empty_boards(dialog.turns[1], self.likely_style)
        likely = [length for length in empty if length not in self._pictures]
        if hit and (len(hit.board) in empty or not likely):
            return len(hit.board)
        known = [length for length in likely or empty if words_of_length(words, length)]
        return (known or likely or empty or [0])[-1]


def _replaying(lines: list[str], dialog: Dialog) -> str | None:
    return next(iter(lines[len(dialog.typed) :]), None)


def _empty_boards(screen: str, style: screens.Style) -> list[int]:
    seen = [each for each in screens.boards(screen, style.blank) if not each.letters]
    seen = [each for each in seen if len(each.board) > 1]
    return [len(each.board) for each in [each for each in seen if each.style == style] or seen]


@lru_cache(maxsize=4)
def _telling_letters(text: str) -> str:
    """A few letters, of which nearly every word has one."""
    words, letters = text.split(), ""
    words = words[:: len(words) // _SAMPLE + 1]
    while words and len(letters) < _LETTERS_TO_OPEN:
        letters += hosts.commonest_letter(words, letters, alphabet_of(text))
        words = [word for word in words if letters[-1] not in word]
    return letters


@lru_cache(maxsize=4)
def _split(words: str) -> list[str]:
    return words.split()


@lru_cache(maxsize=4)
def _words_in_files(*texts: str) -> list[str]:
    return [word for text in texts for word in own_words.in_text(text)]
