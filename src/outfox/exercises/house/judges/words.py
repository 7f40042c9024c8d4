"""Judges what a game says in the turns in which it did the right thing, in whatever language."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from outfox.exercises.failure import Failure
from outfox.exercises.house.judges.replay import ReplayedTurn
from outfox.exercises.house.language import letters_of
from outfox.exercises.house.layout import EMPTY_LINE, QUIT
from outfox.exercises.house.screens import Screen, words_in

_RULE_OF_MESSAGE = {"key": "keys", "locked": "locked", "unlocked": "unlocked"}
SPOKEN_RULES = {1: ("walls", "nonsense", "treasure", "winning"), 2: (*_RULE_OF_MESSAGE.values(),)}

_OWN_WORDS = "The words are yours."
_NUMBER = re.compile(r"\d{1,9}")
_DEFEAT = re.compile(r"(?im)^\W*you(?: have|'ve)? los[et]\W*$")  # only ever for a remark


class Speech:
    """Part 1. The words are free, so a message is a line that a plain step does not bring."""

    def __init__(self, turns: Sequence[ReplayedTurn]) -> None:
        self._turns = turns
        steps = [set(words_in(turn.screen.said)) for turn in self._of("walking")]
        # Such as the directions. They make no line into a new one.
        self._changing = set.union(*steps) - set.intersection(*steps) if steps else set()
        self._plain = self._lines_of("walking")

    def faults(self, controls: Mapping[str, str], usual_total: int) -> Iterator[Failure]:
        for turn in self._turns:
            if turn.rule == "walls" and not self._has_news(turn):
                yield turn.failure("it says that a wall is in the way", turn.said, _OWN_WORDS)
            elif turn.rule == "nonsense" and turn.command != EMPTY_LINE:
                if not self._has_news(turn) and not _lists_commands(turn, controls):
                    expected = "it says that this is not a command, or lists the commands"
                    yield turn.failure(expected, turn.said, _OWN_WORDS)
            elif turn.rule == "treasure" and self._lines(turn.screen).keys() <= self._plain:
                yield turn.failure("it says that a treasure was found", turn.said, _OWN_WORDS)
            elif turn.rule == "winning":
                yield from self._faults_at_a_win(turn)
        if (find := _miscounted(self._of("treasure"), usual_total)) and not self._counts_in_words():
            expected = f"it says how many treasures the player has, which is {find.game.found}"
            yield find.failure(expected, find.said)

    def remark(self) -> str | None:
        if any(_DEFEAT.search(turn.screen.said) for turn in self._of("winning")):
            return "Your game seems to tell a winner that they have lost. That costs nothing here."
        return None

    def is_new(self, screen: Screen) -> bool:
        """Whether it has a line that none of these turns has."""
        return bool(self._lines(screen).keys() - self._lines_of(*SPOKEN_RULES[1]) - self._plain)

    def _faults_at_a_win(self, turn: ReplayedTurn) -> Iterator[Failure]:
        expected = "it congratulates the player, in words that only a win brings"
        news = self._lines(turn.screen).keys() - self._plain - self._lines_of("treasure")
        if not news and turn.screen.words:
            yield turn.failure(expected, f"{turn.said}\nand it prints that in other turns too")
        elif not news:
            yield turn.failure(expected, turn.said)
        elif news <= self._lines_of("quitting"):
            advice = (
                "The game ends with the same words after q. After the loop, check that every "
                "treasure was found before you say so."
            )
            yield turn.failure(expected, turn.said, advice)

    def _has_news(self, turn: ReplayedTurn) -> bool:
        """Whether it says more than it said when the player came to this cell."""
        steps = [t for t in self._of("walking") if t.replay is turn.replay]
        arrivals = [step.screen for step in steps if step.number < turn.number]
        earlier = arrivals[-1] if arrivals else turn.replay.opening
        return bool(self._lines(turn.screen) - self._lines(earlier))

    def _counts_in_words(self) -> bool:
        """Whether each count has a word of its own, as in "first" and "second", and no figure."""
        said: defaultdict[int, list[set[str]]] = defaultdict(list)
        for turn in self._turns:
            if turn.rule in ("treasure", "winning"):
                said[turn.game.found].append(set(words_in(turn.screen.said)))
        before = [turn.screen.said for turn in self._of("walking") if not turn.game.found]
        usual = set(words_in(" ".join(before)))
        for turn in self._of("treasure"):
            found = turn.game.found
            news = [line for line in turn.screen.words if self._gist(line) not in self._plain]
            others = [words for count in said if count != found for words in said[count]]
            finds = [t.screen.said for t in self._of("treasure") if t.game.found == found]
            own = set.intersection(*(set(words_in(each)) for each in finds)) - usual
            figures = _numbers(" ".join(news)) - {turn.game.house.treasures}
            if figures or not own.difference(*others):
                return False
        return True

    def _of(self, *rules: str) -> list[ReplayedTurn]:
        return [turn for turn in self._turns if turn.rule in rules]

    def _lines_of(self, *rules: str) -> set[str]:
        return {line for turn in self._of(*rules) for line in self._lines(turn.screen)}

    def _lines(self, screen: Screen) -> Counter[str]:
        return Counter(map(self._gist, screen.words))

    def _gist(self, line: str) -> str:
        """A line without what changes from one plain step to the next."""
        return " ".join(word for word in words_in(line) if word not in self._changing)


def faults_in_fixed_words(
    turns: Sequence[ReplayedTurn], messages: Mapping[str, str], source: str
) -> Iterator[Failure]:
    """Part 2. A short message may be part of other lines, so only its own is out of turn."""
    for name, message in messages.items():
        rule, letters = _RULE_OF_MESSAGE[name], letters_of(message)
        own_lines = set()
        for turn in (turn for turn in turns if turn.rule == rule):
            lines = [line for line in map(letters_of, turn.screen.words) if letters in line]
            own_lines.add(min(lines, key=len, default=letters))
            if letters not in "".join(map(letters_of, turn.screen.words)):
                advice = "These words are fixed. Only their capitals and punctuation are up to you."
                if letters in letters_of(source + "".join(t.screen.said for t in turns)):
                    advice = ""  # the words are there, and only their turn is wrong
                yield turn.failure(f'it prints "{message}" in this turn', turn.said, advice)
        for turn in (turn for turn in turns if turn.rule not in (rule, "walls", "nonsense")):
            if not own_lines.isdisjoint(map(letters_of, turn.screen.words)):
                advice = "Print it only in the turn in which that happens."
                yield turn.failure(f'it does not print "{message}"', "it does", advice)


def _lists_commands(turn: ReplayedTurn, controls: Mapping[str, str]) -> bool:
    words = re.findall(r"\w+", turn.screen.said.lower())
    commands = {command.lower() for command in controls.values()}
    return commands <= set(words) and any(word.startswith(QUIT) for word in words)


def _miscounted(finds: Sequence[ReplayedTurn], usual_total: int) -> ReplayedTurn | None:
    """A game may count those that are found, or those that are left, if it keeps to one."""

    def first_without(count: str) -> int:
        for index, turn in enumerate(finds):
            found = turn.game.found
            due = {
                "found": found,
                "left": turn.game.house.treasures - found,
                "left of the usual": usual_total - found,
            }
            if due[count] not in _numbers(turn.screen.said):
                return index
        return len(finds)

    index = max(map(first_without, ("found", "left", "left of the usual")))
    return finds[index] if index < len(finds) else None


def _numbers(text: str) -> set[int]:
    return set(map(int, _NUMBER.findall(text)))
