"""Finds the way in which a program is best played: its `Setup`, and its answers to any menus."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from outfox.exercises.hangman_game import clues
from outfox.exercises.hangman_game.game import Played
from outfox.exercises.hangman_game.probe import players
from outfox.exercises.hangman_game.probe.session import Bench, Deal, Session
from outfox.exercises.hangman_game.reports import Setup

_SEEDS = 4
_MOST_CHOICES, _MOST_REMATCHES = 6, 8


class Merit(NamedTuple):
    """What the games of a menu differ in, the weightiest first."""

    is_played: bool
    dodges: bool
    is_mostly_sound: bool
    keeps_largest: bool
    is_discreet: bool
    reads_a_file: bool
    is_sound: bool


class Survey:
    """A session's ordinary games, on the usual list."""

    def __init__(self, session: Session) -> None:
        self.session = session
        deals = (session.deal(seed=seed) for seed in range(_SEEDS * session.has_begun))
        self.deals = [deal for deal in deals if deal]
        self.games = [self._won(deal) for deal in self.deals]

    @cached_property
    def rematches(self) -> list[Played]:
        """The same deals with other guesses, until the host is seen to dodge."""
        games: list[Played] = []
        for deal, game in self._first_games():
            session, first = self.session, game.guessed[:1]
            hits = [turn.typed for turn in game.turns if turn.is_hit]
            letters = dict.fromkeys([*hits, *(game.word or ""), *session.alphabet])
            others = [letter for letter in letters if letter != first][:_MOST_REMATCHES]
            games += [game, session.play(deal, players.to_lose(session.alphabet))]
            for letter in others:
                games.append(session.play(deal, players.typing(letter)))
                if pair := clues.dodge(games):
                    again = [session.play(deal, players.typing(g.guessed)) for g in pair]
                    return games + again
        return games

    @property
    def sound_games(self) -> int:
        """How many go as expected. None counts if no board is ever read."""
        sound = [game for game in self.games if game.fits and not game.transcript.error]
        return len(sound) + 1 if any(game.hits for game in self.games) else 0

    @cached_property
    def merit(self) -> Merit:
        sound = self.sound_games
        dodges = clues.dodge(self.rematches) is not None
        return Merit(
            is_played=sound > 0,
            dodges=dodges,
            is_mostly_sound=sound > len(self.games) / 2 + 1,
            keeps_largest=dodges and not any(map(clues.smaller_choice, self.games)),
            is_discreet=dodges and not clues.leak([*self.games, *self.rematches]),
            reads_a_file=self.reads_a_file,
            is_sound=sound > len(self.games),
        )

    @property
    def reads_a_file(self) -> bool:
        in_files = set(self.session.file_words)
        from_files = [game for game in self.games if not in_files.isdisjoint(game.possible)]
        return self.session.has_our_words or 2 * len(from_files) > len(self.games)

    def _won(self, deal: Deal) -> Played:
        """Each seed's game starts with another letter."""
        alphabet = self.session.alphabet
        return self.session.play(deal, players.to_win(alphabet, first=alphabet[deal.seed :][:1]))

    def _first_games(self) -> Iterator[tuple[Deal, Played]]:
        yield from zip(self.deals, self.games, strict=True)
        session = self.session  # a teacher's list may give a host no room
        if session.has_our_words and (deal := session.deal(session.bench.lists.rhyming)):
            yield from [(deal, game)] if (game := self._won(deal)).fits else []


def best_survey(bench: Bench) -> Survey:
    """One slip in starting must not hide all that the game does right."""
    best = Survey(Session(bench, Setup()))
    opening = best.session.driver.opening
    has_main = callable(bench.student.variables.get("main"))
    if has_main and not opening.questions and not opening.error:
        with_main = Survey(Session(bench, Setup(calls_main=True)))
        best = with_main if with_main.deals else best
    best = _with_best_choices(best)
    plain, has_our_words = best.session.setup, best.session.has_our_words
    others = [plain._replace(keeps_own_words=True)] if has_our_words else []
    others += [plain._replace(in_capitals=True), plain._replace(strips_lines=True)]
    for setup in others:
        if best.sound_games < _SEEDS:
            other = Survey(Session(bench, setup))
            if other.sound_games > best.sound_games + 1 or (other.deals and not best.deals):
                best = _with_best_choices(other)
    return best


def _with_best_choices(survey: Survey) -> Survey:
    """Try the other answers to each question in turn, until nothing could be better."""
    line = 0
    while not all(survey.merit) and line < len(survey.session.driver.opening.typed):
        survey = max([survey, *_other_choices(survey.session, line)], key=lambda each: each.merit)
        line += 1
    return survey


def _other_choices(session: Session, line: int) -> Iterator[Survey]:
    typed = session.driver.opening.typed
    is_number = typed[line].isdecimal() and not session.driver.opening.questions[line].offered
    if not session.has_begun or (is_number and typed[line] in session.answers):
        return
    for answer in list(islice(session.choices(line), _MOST_CHOICES)):
        yield Survey(Session(session.bench, session.setup, [*typed[:line], answer]))
