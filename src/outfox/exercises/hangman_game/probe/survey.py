"""Finds the way in which a program is best played: its `Setup`, and its answers to any menus."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from outfox.exercises.dialog.questions import without
from outfox.exercises.hangman_game import clues, hosts, screens
from outfox.exercises.hangman_game.game import Played
from outfox.exercises.hangman_game.probe import players
from outfox.exercises.hangman_game.probe.bench import Bench
from outfox.exercises.hangman_game.probe.session import Deal, Session
from outfox.exercises.hangman_game.reports import Setup

_SEEDS, _REPLAYS = 4, 2
_MOST_CHOICES, _MOST_REMATCHES = 6, 8


class Merit(NamedTuple):
    """What the games of a menu differ in, the weightiest first."""

    is_played: bool
    dodges: bool
    is_mostly_sound: bool
    has_room: bool  # for a host to slip. With one life, any seems perfect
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
                if clues.dodge(games):
                    return games
        return games

    @cached_property
    def repeats(self) -> bool:
        """Whether the same seed and guesses bring the same game."""
        again = zip(self.deals[:_REPLAYS], self.games, strict=False)
        return all(self._won(deal).boards == game.boards for deal, game in again)

    def is_changed_by(self, line: int, answer: str) -> bool:
        """Whether another answer makes a difference, other than to its own echo."""
        other, usual = self.session.answering(line, answer), self.session.driver.opening.typed[line]
        for deal, game in zip(self.deals[:_REPLAYS], self.games, strict=False):
            again = other.play(deal, players.typing(game.guessed))
            texts = ("".join(each.transcript.screens) for each in (game, again))
            if len({without(usual, without(answer, text)) for text in texts}) > 1:
                return True
        return not self.deals

    @property
    def sound_games(self) -> int:
        """How many go as expected. None counts if no board is ever read."""
        whole = [g for g in self.games if not (g.transcript.error or g.transcript.is_stuck)]
        sound = [game for game in whole if game.fits]
        return len(sound) + 1 if any(game.hits for game in self.games) else 0

    @property
    def takes_our_words(self) -> bool:
        """If so, its own list could only hide what it then gets wrong."""
        games = [game for game in self.games if not game.transcript.error]
        # An evil host with few lives may allow no hit, but it still names one of our words.
        return len(games) == _SEEDS and any(g.named or (g.hits and g.fits) for g in games)

    @cached_property
    def merit(self) -> Merit:
        sound = self.sound_games
        dodges = clues.dodge(self.rematches)
        return Merit(
            is_played=sound > 0,
            dodges=dodges,
            is_mostly_sound=sound > len(self.games) / 2 + 1,
            has_room=any(len(game.turns) >= hosts.LIVES for game in self.games)
            and any(game.misses > 1 for game in self.rematches),
            keeps_largest=dodges and not any(map(clues.smaller_choice, self.games)),
            is_discreet=dodges and not clues.leak([*self.games, *self.rematches]),
            reads_a_file=self.reads_a_file,
            is_sound=sound > len(self.games),
        )

    @property
    def reads_a_file(self) -> bool:
        in_files = set(self.session.file_words.split())
        from_files = [game for game in self.games if not in_files.isdisjoint(game.possible)]
        return bool(self.session.files) or 2 * len(from_files) > len(self.games)

    def _won(self, deal: Deal) -> Played:
        """Each seed's game starts with another letter."""
        alphabet = self.session.alphabet
        return self.session.play(deal, players.to_win(alphabet, first=alphabet[deal.seed :][:1]))

    def _first_games(self) -> Iterator[tuple[Deal, Played]]:
        yield from zip(self.deals, self.games, strict=True)
        session = self.session  # a teacher's list may give a host no room
        if session.files and (deal := session.deal(session.bench.lists.rhyming)):
            yield from [(deal, game)] if (game := self._won(deal)).hits else []


def best_survey(bench: Bench) -> Survey:
    """One slip in starting must not hide all that the game does right."""
    best = Survey(Session(bench, Setup()))
    opening = best.session.driver.opening
    has_main = callable(bench.student.variables.get("main"))
    if has_main and not opening.questions and not opening.error:
        with_main = Survey(Session(bench, Setup(calls_main=True)))
        best = with_main if with_main.deals else best
    if best.deals and best.session.files and not best.session.has_shown_a_hit:
        capitals = Session(bench, best.session.setup._replace(list_in_capitals=True))
        best = Survey(capitals) if capitals.has_shown_a_hit else best
    best = _with_best_choices(best)
    plain = best.session.setup
    shown = [game.board for game in best.games if game.board and game.hits]
    is_doubled = 2 * sum(bool(screens.fuller_half(board)) for board in shown) > len(shown)
    others = [plain._replace(has_two_boards=True)] if is_doubled else []
    if best.session.files and not best.takes_our_words:
        others.append(plain._replace(keeps_own_words=True))
        others += [plain._replace(other_file=name) for name in best.session.files]
    others += [plain._replace(in_capitals=True), plain._replace(strips_lines=True)]
    for setup in others:
        if (best.sound_games < _SEEDS or setup.has_two_boards) and best.repeats:
            other = Survey(Session(bench, setup))
            gain = other.sound_games - best.sound_games
            if gain >= (1 if setup.has_two_boards else 2) or (other.deals and not best.deals):
                best = _with_best_choices(other)
    return best


def _with_best_choices(survey: Survey) -> Survey:
    """Try the other answers to each question in turn, until nothing could be better."""
    line = 0
    while not all(survey.merit) and line < len(survey.session.driver.opening.typed):
        survey = max([survey, *_other_choices(survey, line)], key=lambda each: each.merit)
        line += 1
    return survey


def _other_choices(survey: Survey, line: int) -> Iterator[Survey]:
    session = survey.session
    typed = session.driver.opening.typed
    if not session.has_begun:
        return
    question = session.driver.opening.questions[line]
    is_menu = question.offered or typed[line] not in session.bench.answers
    choices = (each for each in session.choices(line) if is_menu or each.isalpha())
    for answer in list(islice(choices, _MOST_CHOICES)):
        if survey.is_changed_by(line, answer):
            first = [*typed[:line], answer]
            yield (other := Survey(Session(session.bench, session.setup, first)))
            may_need_own = other.session.files or not other.session.driver.is_proved
            if may_need_own and not (session.files or other.takes_our_words):
                setup = session.setup._replace(keeps_own_words=True)
                yield Survey(Session(session.bench, setup, first))
