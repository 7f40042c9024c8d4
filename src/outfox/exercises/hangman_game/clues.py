"""What games show of their host. The judges go by these, and the probe picks a menu's by them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.game import Game, Played
from outfox.exercises.hangman_game.hosts import Words
from outfox.hangman.patterns import board_for, families

_LARGEST_OTHER_NUMBER = 12  # lives and lengths are seldom larger
_MOST_BOARDS = 2  # before a guess, and after it
_FEWEST_LEAKED = 3  # words, in all the games; a message may have one or two by chance


class Leak(NamedTuple):
    game: Played
    turns: int
    cause: str
    clue: str  # which stands in the line that gives it away


def dodge(games: Sequence[Played]) -> tuple[Played, Played] | None:
    """Two games with the same list and random numbers, of which only one has some letter."""
    deals: dict[tuple[str, int], list[Played]] = {}
    for game in games:
        deals.setdefault((game.transcript.words, game.transcript.seed), []).append(game)
    for alike in deals.values():
        endings = [game for game in alike if game.is_over and game.named]
        has_one_word = len({word for game in endings for word in game.named}) == 1
        if has_one_word and endings[1:] and any(game.named != [game.word] for game in endings):
            continue  # its boards are wrong, but it always ends with the same word
        first_claims: dict[tuple[str, bool], Played] = {}
        for game in alike:
            for letter, is_in_word in _claims(game).items():
                if other := first_claims.get((letter, not is_in_word)):
                    return other, game
                first_claims.setdefault((letter, is_in_word), game)
    return None


def _claims(game: Game) -> dict[str, bool]:
    """For each letter that the host has spoken of, up to any lie: whether the word has it."""
    told = [turn for turn in game.turns if turn.is_hit is not None and turn.possible]
    claims = {turn.typed: bool(turn.is_hit) for turn in told if turn.board or turn.is_hit}
    if game.is_over and game.named == [word := game.word]:
        claims |= {letter: letter in str(word) for letter in sorted(set("".join(game.words)))}
    return claims


def smaller_choice(game: Game, share: float = 1) -> tuple[int, Words] | None:
    """The first turn that keeps less than this share of a largest family, with that family."""
    before = game.words
    for number, turn in enumerate(game.turns, start=1):
        others = len(before) - len(turn.possible)
        if len(turn.possible) < share * others:  # or no other family can be large enough
            largest = max(families(before, turn.typed).values(), key=len)
            if len(turn.possible) < share * len(largest):
                return number, largest
        before = turn.possible
    return None


def leak(games: Sequence[Played]) -> Leak | None:
    """Something that an honest host could not print."""
    words = [each for game in games for each in _words_named(game)]
    counts = [each for game in games if (each := _count_told(game))]
    found = [
        *(words if len({each.clue for each in words}) >= _FEWEST_LEAKED else []),
        *(counts if len(counts) > 1 else []),
        *(each for game in games for each in _tables(game)),
        *(each for game in games if (each := _long_ending(game))),
    ]
    return next(iter(found), None)


def _while_playing(game: Game) -> list[tuple[str, str]]:
    shown = [(game.first_screen, ""), *((turn.screen, turn.guessed) for turn in game.turns)]
    return shown[:-1] if game.is_over else shown


def _words_named(game: Played) -> Iterator[Leak]:
    secrets = set(game.words) - set(game.messages)
    for number, (screen, guessed) in enumerate(_while_playing(game)):
        for word in screens.words_of(screen):
            if word in secrets and word.strip(guessed):
                cause = f"The game prints the word {word} while it is still going on."
                yield Leak(game, number, cause, word)


def _tables(game: Played) -> Iterator[Leak]:
    for number, (screen, guessed) in enumerate(_while_playing(game)):
        seen = {each.board for each in screens.boards(screen, game.style.blank)}
        seen = {board for board in seen if len(board) == game.length}
        if len(seen) > _MOST_BOARDS < len(seen & {board_for(w, guessed) for w in game.words}):
            yield Leak(game, number, "The game prints the boards that it chooses from.", "")


def _long_ending(game: Played) -> Leak | None:
    printed = set(screens.words_of(game.last_screen)) if game.is_over else set()
    named = [word for word in game.possible if word in printed and word not in game.messages]
    if len(named) < 2:
        return None
    cause = f"At the end the game prints {len(named)} words, and an honest host has only one."
    return Leak(game, len(game.turns), cause, named[0])


def _count_told(game: Played) -> Leak | None:
    """One number may be chance. Those that follow the list as it shrinks are not."""
    sizes = [len(game.words), *(len(turn.possible) for turn in game.turns)]
    shown = [screens.numbers_in(screen) for screen, _ in _while_playing(game)][1:]
    for counts in sizes[1:], sizes:  # after it chooses, or before
        told = list(zip(counts, shown, strict=False))
        is_followed = len({size for size, _ in told}) > 1 and all(n in seen for n, seen in told)
        if is_followed and counts[0] > _LARGEST_OTHER_NUMBER:
            cause = f"The game prints how many words still fit: {counts[0]}."
            return Leak(game, 1, cause, str(counts[0]))
    return None
