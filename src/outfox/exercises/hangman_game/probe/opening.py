"""Finds, by trying, what to type to get a game started, and what words it then plays with.

The list has one word of each length, and nearly all have the commonest letter. So the game has
begun when typing that letter shows a board with it, whatever language the prompts are in.
"""

from collections import Counter
from dataclasses import dataclass, replace

from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.cases import Cases
from outfox.exercises.hangman_game.probe import questions
from outfox.exercises.hangman_game.probe.keyboard import Keyboard, Run
from outfox.exercises.hangman_game.probe.layout import ListFormat
from outfox.exercises.hangman_game.reports import IgnoredLength, Repairs
from outfox.hangman.patterns import letter_pattern

TURNS = 300_000

_MOST_RUNS, _MOST_QUESTIONS, _MOST_RUNAWAYS = 80, 8, 3
_SEEDS_THAT_AGREE, _SEEDS_TO_SEARCH = 6, 60
_SHORTEST_ODD_BOARD = 4
_PLAIN, _ANY_STYLE, _NO_REPAIRS = ListFormat(), screens.Style(), Repairs()


@dataclass(frozen=True)
class Opening:
    answers: tuple[str, ...]
    run: Run  # up to the first guess, and one guess further
    length: int = 0  # 0 if the game never began
    style: screens.Style = _ANY_STYLE
    is_proved: bool = False  # by a hit that was shown
    in_capitals: bool = False
    layout: ListFormat = _PLAIN
    seeds: tuple[int, ...] = ()  # that give this length, if it draws a length at random
    repairs: Repairs = _NO_REPAIRS

    def answer_to(self, kind: str) -> int | None:
        """The number that was last given to a question of this kind."""
        asked = zip(self.run.screens, self.answers, strict=False)
        given = [answer for screen, answer in asked if questions.opening_kind(screen) == kind]
        return int(given[-1]) if given and given[-1].isdecimal() else None


class Search:
    def __init__(self, keyboard: Keyboard, cases: Cases) -> None:
        self._keyboard = keyboard
        self._cases = cases
        self._layout = _PLAIN
        self._runs = self._runaways = 0

    def opening(self) -> Opening:
        found = self._explored(())
        if not found.is_proved:
            found = self._repaired(found)
        return self._with_steady_length(found) if found.is_proved else found

    def _explored(self, answers: tuple[str, ...], tried: Opening | None = None) -> Opening:
        """Depth first. Failing a game that begins, it gives the likeliest try."""
        here = tried or self._tried(answers)
        if here.is_proved or len(here.run.lines) <= len(answers):
            return here
        screen = here.run.screens[len(answers)]
        if here.length and (capitals := self._tried(answers, in_capitals=True)).is_proved:
            return capitals
        if len(answers) == _MOST_QUESTIONS:
            return here
        failures = [here] if here.length else []
        for answer in questions.answers(screen, self._cases.lengths):
            if self._runs > _MOST_RUNS or self._runaways >= _MOST_RUNAWAYS:
                break
            further = self._tried((*answers, answer))
            if further.is_proved or not _is_asked_again(further):
                further = self._explored(further.answers, further)
                if further.is_proved:
                    return further
                failures.append(further)
                if failures[0].length and questions.kind_of(screen) is not None:
                    break
        return max(failures or [here], key=lambda each: each.length > 0)

    def _repaired(self, found: Opening) -> Opening:
        """One mistake in starting must not hide all that the game does right."""
        keyboard = self._keyboard
        has_main = callable(keyboard.student.variables.get("main"))
        if has_main and not found.run.lines and not found.run.error:
            keyboard.calls_main, self._runs = True, 0
            if (mended := self._explored(())).length:
                return replace(mended, repairs=Repairs(calls_main=True))
            keyboard.calls_main = False
        keyboard.word_file.strips_lines, self._runs = True, 0
        if (mended := self._explored(())).is_proved:
            return replace(mended, repairs=Repairs(strips_lines=True))
        keyboard.word_file.strips_lines = False
        self._layout, self._runs = ListFormat(repeats_lone_words=True), 0
        if (mended := self._explored(())).is_proved:
            return mended
        self._layout = _PLAIN
        # It may draw a length that the list lacks, or stumble over words of other lengths.
        for seed in range(1, _SEEDS_THAT_AGREE):
            if (mended := self._tried(found.answers, seed=seed)).is_proved:
                return mended
        mended = self._tried(found.answers, layout=ListFormat(one_length_only=True))
        return mended if mended.is_proved else found

    def _with_steady_length(self, found: Opening) -> Opening:
        """Every game is to have words of one length, whoever chooses it."""
        asked = found.answer_to("length")
        best = asked if asked in self._cases.lengths else self._cases.lengths[0]

        def tries(seeds: int, layout: ListFormat = self._layout) -> list[Opening]:
            answers, in_capitals = found.answers, found.in_capitals
            return [self._tried(answers, in_capitals, n, layout, best) for n in range(seeds)]

        mixed = tries(_SEEDS_THAT_AGREE)
        is_steady = all(each.is_proved and each.length == found.length for each in mixed)
        if is_steady and (asked == found.length or found.length == best):
            return self._with_another_length(found)
        for ends_last_line in True, False:
            layout = self._layout._replace(one_length_only=True, ends_last_line=ends_last_line)
            alone = tries(_SEEDS_THAT_AGREE, layout)
            if all(each.is_proved and each.length == best for each in alone):
                odd = [each for each in mixed if not each.is_proved or each.length != asked]
                if asked and odd:
                    return replace(alone[0], repairs=_with_ignored_length(found, odd[0], asked))
                return replace(alone[0], repairs=found.repairs)
        if asked and asked != found.length:
            found = replace(found, repairs=_with_ignored_length(found, found, asked))
        if is_steady:
            return found
        drawn = dict(enumerate(tries(_SEEDS_TO_SEARCH)))
        lengths = Counter(each.length for each in drawn.values() if each.is_proved)
        length = min(lengths or [found.length], key=self._cases.lengths.index)
        seeds = tuple(n for n, each in drawn.items() if each.is_proved and each.length == length)
        return replace(drawn[seeds[0]], seeds=seeds, repairs=found.repairs) if seeds else found

    def _with_another_length(self, found: Opening) -> Opening:
        """A game that asks for a length must also heed another answer."""
        others = [length for length in self._cases.lengths if length != found.length]
        if found.answer_to("length") is None or not others:
            return found
        answers = tuple(
            str(others[0]) if questions.opening_kind(screen) == "length" else answer
            for screen, answer in zip(found.run.screens, found.answers, strict=False)
        )
        other = self._tried(answers, found.in_capitals)
        if other.is_proved and other.length == found.length:
            return replace(found, repairs=_with_ignored_length(found, other, others[0]))
        return found

    def _tried(
        self,
        answers: tuple[str, ...],
        in_capitals: bool = False,
        seed: int = 0,
        layout: ListFormat | None = None,
        length: int | None = None,
    ) -> Opening:
        """Give these answers, and then the commonest letter."""
        samples, letter = self._cases.one_of_each_length, self._cases.alphabet[0]
        lines = iter([*answers, letter.upper() if in_capitals else letter])
        layout = layout or self._layout
        words = layout.file_for([samples[length or self._cases.lengths[0]]], self._cases)
        run = self._keyboard.run(words, seed, lambda run: next(lines, None), TURNS)
        self._runs += 1
        self._runaways += run.ran_away
        tried = Opening(answers, run, in_capitals=in_capitals, layout=layout)
        if len(run.lines) <= len(answers):
            return tried
        before, after = run.screens[len(answers) :][:2]
        for word in samples.values():
            can_show = letter in word and len(word) > 1
            if can_show and (style := _style_of(letter_pattern(word, letter), before, after)):
                return replace(tried, length=len(word), style=style, is_proved=True)
        return replace(tried, length=self._unproved_length(tried, before))

    def _unproved_length(self, tried: Opening, screen: str) -> int:
        """For a game that seems to ask for a letter here, although it shows no hit."""
        kind = questions.kind_of(screen)
        lengths = [tried.answer_to("length") or 0, *self._cases.lengths]
        known = [length for length in lengths if length in self._cases.lengths]
        shown = [length for length in known if length > 2 and screens.boards(screen, length)]
        if kind == "letter":
            return (shown or known)[0]
        return shown[0] if shown and kind is None else 0


def _style_of(board: str, before: str, after: str) -> screens.Style | None:
    """How `board` is printed after a guess, if it is: best, as the empty one was before it."""
    blanks = screens.BLANKS + screens.OTHER_BLANKS
    shown = screens.boards(after, len(board), blanks)
    styles = [seen.style for seen in shown if seen.board == board]
    if len(board) < _SHORTEST_ODD_BOARD:  # "e." may just end a sentence
        styles = [style for style in styles if style.blanks in screens.BLANKS]
    earlier = {seen.style for seen in screens.boards(before, len(board), blanks) if styles}
    return max(reversed(styles), key=earlier.__contains__, default=None)


def _is_asked_again(tried: Opening) -> bool:
    """Whether the last answer only brought back a question that was asked before."""
    run, asked = tried.run, len(tried.answers)
    places = list(zip(run.lines, map(questions.prompt_of, run.screens), strict=False))
    return len(places) > asked and places[asked] in places[:asked]


def _with_ignored_length(found: Opening, tried: Opening, asked: int) -> Repairs:
    ignored = IgnoredLength(asked, tried.answers, tried.run.screens)
    return found.repairs._replace(ignored_length=ignored)
