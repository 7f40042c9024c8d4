"""What games show of their host. The judges go by these, and the probe picks a menu's by them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.game import Game, Played
from outfox.exercises.hangman_game.hosts import Words
from outfox.hangman.patterns import board_for, families

_LARGEST_OTHER_NUMBER = 12  # lives and lengths are seldom larger
_SURE_TURNS = 4
_MOST_BOARDS = 2  # before a guess, and after it
_FEWEST_LEAKED = 3  # words, in all the games; a message may have one or two by chance


class Leak(NamedTuple):
    game: Played
    turns: int
    cause: str
    clue: str  # which stands in the line that gives it away


def dodge(games: Sequence[Played]) -> bool:
    """Whether games with the same list and random numbers cannot all be of one word."""
    for alike in _by_deal(games):
        first_answers = [set(game.turns[0].possible) for game in alike]
        is_made_up = bool(alike[0].transcript.words)
        if is_made_up and all(first_answers) and not set.intersection(*first_answers):
            return True  # it may lie later, but here it has denied each word in turn
        endings = [game for game in alike if game.is_over and game.named]
        has_wrong_boards = any(game.named != [game.word] for game in endings)
        if has_wrong_boards and endings[1:] and not names_other_words(alike):
            continue
        claims = {claim for game in alike for claim in _claims(game).items()}
        if len(claims) > len(dict(claims)):  # a letter is said to be in the word, and not to be
            return True
    return False


def names_other_words(games: Sequence[Played]) -> bool:
    return any(
        len({word for game in alike if game.is_over for word in game.named}) > 1
        for alike in _by_deal(games)
    )


def _by_deal(games: Sequence[Played]) -> Iterable[list[Played]]:
    deals: dict[tuple[str, int], list[Played]] = {}
    for game in games:
        if game.turns:
            deals.setdefault((game.transcript.words, game.transcript.seed), []).append(game)
    return deals.values()


def _claims(game: Played) -> dict[str, bool]:
    """Whether the word has each letter, by the game's end and by its first few answers.

    Later answers may be those of a new game, which has begun unseen.
    """
    told = [turn for turn in game.turns if turn.is_hit is not None and turn.possible][:_SURE_TURNS]
    claims = {turn.typed: bool(turn.is_hit) for turn in told if turn.board or turn.is_hit}
    could_be_a_message = game.transcript.has_words_in_code and not game.is_complete
    if game.is_over and game.named == [word := game.word] and not could_be_a_message:
        earlier = (screens.words_in(turn.screen, game.words) for turn in game.turns[:-1])
        named = (set(words).difference(game.messages) for words in earlier)
        if any(len(words) == 1 and word not in words for words in named):
            return claims  # that was the word of a game before this one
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
