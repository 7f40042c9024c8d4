"""Finds out, by trying them, which commands move a game's player in which direction."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from outfox.exercises.house import scenarios
from outfox.exercises.house.layout import NONSENSE, QUIT, Scenario, Site
from outfox.house.plan import DIRECTION_NAMES, STEPS

Controls = Mapping[str, str]  # what to type for a way, or to quit

_OTHER_KEYS = "neswad123468"
_MOST_SPELLINGS, _MOST_OTHER_WORDS = 6, 20
_NONSENSE_WORDS = (NONSENSE, "fly", "bark", "yell", "kick")


class Commands(NamedTuple):
    """What to type at one game."""

    keys: Controls  # the assignment's
    words: Sequence[str]  # the program's own, with which it may compare a command
    controls: Controls  # as far as they are known

    def using(self, controls: Controls) -> "Commands":
        return self._replace(controls={**self.controls, **controls})

    def spelt(self, command: str) -> str:
        if command == NONSENSE:  # a game may look only at the first letter
            initials = {self.spelt(way)[0].lower() for way in STEPS}
            return next(word for word in _NONSENSE_WORDS if word[0] not in initials)
        return self.controls.get(command) or self.keys.get(command, command)

    def meaning(self, typed: str) -> str | None:
        known = (command for command, word in self.controls.items() if word == typed)
        keys = {**self.keys, QUIT: QUIT}
        likely = (command for command, key in keys.items() if typed.lower().startswith(key))
        return next(known, None) or next(likely, None)

    def likely(self, ways: Sequence[str]) -> list[str]:
        """A few commands, of which one should go one of these ways."""
        if known := [self.controls[way] for way in ways if way in self.controls]:
            return known[:2]
        spellings = (each for way in ways[:1] for each in self.spellings(self.keys[way]))
        return list(dict.fromkeys([*(self.keys[way] for way in ways), *spellings]))

    def spellings(self, key: str) -> list[str]:
        longer = [word for word in self.words if word.lower().startswith(key)]
        return list(dict.fromkeys([key, key.upper(), *longer]))[:_MOST_SPELLINGS]

    @property
    def quits(self) -> list[str]:
        """`q`, or its spelling in a game that spells its other commands so."""
        is_plain = all(len(word) == 1 and not word.isupper() for word in self.controls.values())
        return [QUIT] if is_plain else self.spellings(QUIT)


def words_of(strings: Iterable[str]) -> list[str]:
    """A program's short strings, and then the words of its others."""
    texts = list(strings)
    whole = [text for text in texts if re.fullmatch(r"[^\W\d_]{1,12}|[^\x00-\x7f]|[<>^]", text)]
    return list(dict.fromkeys([*whole, *re.findall(r"\b[^\W\d_]{1,12}\b", " ".join(texts))]))


def find_controls(
    site: Site, commands: Commands, works: Callable[[Scenario, Commands], bool]
) -> Commands:
    """`works` plays a game that ends with one step of the way in question.

    A wall may hide a way until another has been found by which to walk away from it.
    """
    others = [*commands.keys.values(), *_OTHER_KEYS, *commands.words[:_MOST_OTHER_WORDS]]
    waiting = list("eswn")
    while waiting:
        known = "".join(commands.controls)
        trials = (
            (way, scenarios.laid_out(partial(scenarios.one_step, way), site, known))
            for way in waiting
        )
        way, scenario = next((trial for trial in trials if trial[1]), (None, None))
        if way is None or scenario is None:
            break
        waiting.remove(way)
        scenario = scenario._replace(ways="nesw")  # a random start may need one not yet tried
        for word in dict.fromkeys([*commands.spellings(commands.keys[way]), *others]):
            if works(scenario, tried := commands.using({way: word})):
                commands = tried
                break
        if not commands.controls and len(waiting) <= len(STEPS) // 2:
            others = []  # none of them has moved the player either way
    return commands


def keep_to(keys: Controls, controls: Controls) -> bool:
    """Whether these are the assignment's keys, or words that start with them, all spelt alike."""
    styles = {(len(word) > 1, word != word.lower()) for word in controls.values() if word.isalpha()}
    return len(styles) <= 1 and len(controls) == len(keys) and not differ(keys, controls)


def differ(keys: Controls, controls: Controls) -> bool:
    return any(not word.lower().startswith(keys[way]) for way, word in controls.items())


def described(controls: Controls) -> list[str]:
    return [f"{controls[way]} for {DIRECTION_NAMES[way]}" for way in STEPS if way in controls]
