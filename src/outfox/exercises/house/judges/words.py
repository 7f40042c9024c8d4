"""Judges what a game says in the turns in which it did the right thing."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from outfox.exercises.failure import Failure
from outfox.exercises.house.judges.replay import ReplayedTurn
from outfox.exercises.house.layout import EMPTY_LINE
from outfox.house import messages
from outfox.house.plan import STEPS
from outfox.wording import shortened

FIXED_MESSAGES = {
    "keys": messages.FOUND_KEY,
    "locked": messages.LOCKED,
    "unlocked": messages.UNLOCKED,
}
SPOKEN_RULES = {1: ("walls", "nonsense", "treasure", "winning"), 2: tuple(FIXED_MESSAGES)}

_PRAISE = re.compile(r"(?i)congra[td]|well done|you(?: have|'ve)? w[io]n\b(?!'t)")
_DEFEAT = re.compile(r"^\W*you(?: have|'ve)? los[et]\W*$")
_ONLY_OF_A_WALL = re.compile(r"^(?!.*\b(or|command|invalid|unknown)\b).*\bwall\b")
_QUESTION = re.compile(r"^\W*((press|hit) (enter|return|any key)|play again)")
_DIRECTION = re.compile(r"\b(?:north|east|south|west|[nesw])\b")
_NUMBER_WORDS = {
    word: number
    for words in ("one two three four five six seven", "first second third fourth fifth sixth")
    for number, word in enumerate(words.split(), 1)
}
_OWN_WORDS = "The words are yours."


def faults_in_own_words(
    turns: Sequence[ReplayedTurn], controls: Mapping[str, str], usual_total: int
) -> Iterator[Failure]:
    """Part 1. The words are free, so a message is a line that a plain step does not bring."""
    plain = {_gist(line) for turn in turns if turn.rule == "walking" for line in turn.screen.words}
    finds = [turn for turn in turns if turn.rule == "treasure"]
    at_a_find = plain | {_gist(line) for turn in finds for line in turn.screen.words}
    at_a_wall = [_news(turn, turns) for turn in turns if turn.rule == "walls"]
    for turn in turns:
        lines = set(map(_gist, turn.screen.words))
        if turn.rule == "walls" and not _news(turn, turns):
            yield turn.failure("it says that a wall is in the way", turn.said, _OWN_WORDS)
        elif turn.rule == "nonsense" and turn.command != EMPTY_LINE:
            if not _lists_commands(turn, controls):
                yield from _faults_at_nonsense(turn, _news(turn, turns), at_a_wall)
        elif turn.rule == "treasure" and lines <= plain:
            yield turn.failure("it says that a treasure was found", turn.said, _OWN_WORDS)
        elif turn.rule == "winning":
            yield from _faults_at_a_win(turn, turns, at_a_find)
        elif turn.rule == "quitting" and _praises_a_quitter(turn, turns, at_a_find):
            advice = "After the loop, check that every treasure was found before you say so."
            yield turn.failure("the game ends, and nobody has won", turn.said, advice)
    yield from _wrong_count(finds, usual_total)


def faults_in_fixed_words(turns: Sequence[ReplayedTurn], source: str) -> Iterator[Failure]:
    """Part 2."""
    for turn in turns:
        letters = _letters(turn.screen.said)
        for rule, message in FIXED_MESSAGES.items():
            is_said = _letters(message) in letters
            if turn.rule == rule and not is_said:
                advice = "These words are fixed. Only their capitals and punctuation are up to you."
                if _letters(message) in _letters(source + "".join(t.screen.said for t in turns)):
                    advice = ""  # the words are there, and only their turn is wrong
                yield turn.failure(f'it prints "{message}" in this turn', turn.said, advice)
            elif is_said and turn.rule not in (rule, "walls", "nonsense"):
                advice = "Print it only in the turn in which that happens."
                yield turn.failure(f'it does not print "{message}"', "it does", advice)


def _faults_at_nonsense(
    turn: ReplayedTurn, news: set[str], at_a_wall: list[set[str]]
) -> Iterator[Failure]:
    """One message may serve for both, such as "You can't do that", unless it blames a wall."""
    expected = "it says that this is not a command, or lists the commands"
    if not news:
        yield turn.failure(expected, turn.said, _OWN_WORDS)
    elif news in at_a_wall and _ONLY_OF_A_WALL.search(" ".join(news)):
        yield turn.failure(expected, turn.said, "These are the words that it prints at a wall.")


def _faults_at_a_win(
    turn: ReplayedTurn, turns: Sequence[ReplayedTurn], at_a_find: set[str]
) -> Iterator[Failure]:
    expected = "it congratulates the player, in words that only a win brings"
    said = set(map(_gist, turn.screen.words))
    news = {line for line in said - at_a_find if not _QUESTION.search(line)}
    at_q = {_gist(line) for t in turns if t.rule == "quitting" for line in t.screen.words}
    praise = next(filter(_PRAISE.search, turn.screen.words), None)
    if not news and praise:
        happened = (
            f"it prints this in other turns too, before the game is won:\n{shortened(praise, 66)}"
        )
        yield turn.failure(expected, happened)
    elif not news:
        yield turn.failure(expected, f"{turn.said}\nand none of that is new" if said else turn.said)
    elif news <= at_q:
        yield turn.failure(expected, turn.said, "The game ends with the same words after q.")
    elif any(map(_DEFEAT.search, news)) and not praise:
        yield turn.failure("it congratulates the player", turn.said)


def _news(turn: ReplayedTurn, turns: Sequence[ReplayedTurn]) -> set[str]:
    """What it says beyond what it said when the player came to this cell."""
    steps = [t for t in turns if t.replay is turn.replay and t.number < turn.number]
    arrivals = [step.screen for step in steps if step.rule == "walking"]
    earlier = arrivals[-1] if arrivals else turn.replay.opening
    return set(Counter(map(_gist, turn.screen.words)) - Counter(map(_gist, earlier.words)))


def _lists_commands(turn: ReplayedTurn, controls: Mapping[str, str]) -> bool:
    words = re.findall(r"\w+", turn.screen.said.lower())
    commands = {controls.get(way, way).lower() for way in STEPS}
    return commands <= set(words) and bool({"q", "quit"} & set(words))


def _praises_a_quitter(
    turn: ReplayedTurn, turns: Sequence[ReplayedTurn], at_a_find: set[str]
) -> bool:
    """A farewell may follow a win too, so its words must be praise, or all that a win brings."""
    said = set(map(_gist, turn.screen.words)) - at_a_find
    wins = [set(map(_gist, t.screen.words)) - at_a_find for t in turns if t.rule == "winning"]
    is_praise = any(map(_PRAISE.search, said))
    is_farewell = re.search("bye|thank|over|end|exit|see you|again", " ".join(said))
    return is_praise or (bool(said) and said in wins and not is_farewell)


def _wrong_count(finds: Sequence[ReplayedTurn], usual_total: int) -> Iterator[Failure]:
    """A game may count those that are found, or those that are left, if it keeps to one."""

    def first_without(count: str) -> int:
        for index, turn in enumerate(finds):
            found, said = turn.game.found, turn.screen.said.lower()
            due = {
                "found": found,
                "left": turn.game.house.treasures - found,
                "left of the usual": usual_total - found,
            }
            words = re.findall(r"[0-9]{1,9}|[a-z]+", said)
            if due[count] not in {int(w) if w.isdigit() else _NUMBER_WORDS.get(w) for w in words}:
                return index
        return len(finds)

    index = max(map(first_without, ("found", "left", "left of the usual")))
    if index < len(finds):
        turn = finds[index]
        expected = f"it says how many treasures the player has, which is {turn.game.found}"
        yield turn.failure(expected, turn.said)


def _gist(line: str) -> str:
    """A line without what changes from one plain step to the next."""
    line = re.sub(r"\d+", "0", _DIRECTION.sub("", line.lower()))
    return " ".join(re.sub(r"[,/'\[\]()]", " ", line).split())


def _letters(text: str) -> str:
    return re.sub("[^a-z]+", "", text.lower())
