"""Learns what each of a game's questions is for, by trying answers and watching what changes.

A question is known by its place. It asks for a move, or is an aside that holds the game up (a
pause, "are you sure?"), or comes when the game is over. The same lines must bring the same run.
"""

import copy
import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Protocol

from outfox.exercises.dialog.keyboard import Dialog, Keyboard, Typist
from outfox.exercises.dialog.questions import Place, Question, without

_RUNS_TO_OPEN, _RUNS_TO_GO_ON, _MOST_RUNAWAYS = 250, 60, 4
_MOST_QUESTIONS = 10  # in a row, with no move
_MOST_CONFIRMATIONS = 3
_MOST_ALIKE = 4  # answers that lead to one question, unless the screen offers them
_NONSENSE = "%%"


class Rules(Protocol):
    """What the driver needs to know of a game. Each method only reads the dialog."""

    @property
    def answers(self) -> Sequence[str]:
        """For the questions that are the game's own, such as a file's name. Likeliest first."""

    def is_shown(self, dialog: Dialog) -> bool:
        """Whether the game seems to be on the screen."""

    def moves(self, dialog: Dialog) -> Sequence[str]:
        """A few to try at the question that is waiting, of which one should show."""

    def obeys(self, dialog: Dialog, line: int) -> bool:
        """Whether the move typed as this line is seen to have been made."""

    def goes_on(self, dialog: Dialog, line: int) -> bool:
        """Whether what came after this line, which was no move, is still the same game."""


class Driver:
    """Call `open` once, and then `play` for each game. What it learns is kept for the next."""

    def __init__(self, keyboard: Keyboard, rules: Rules) -> None:
        self.opening = Dialog()  # up to the question for the first move, or as far as it got
        self.is_proved = False  # a move typed there was seen to be made
        self._keyboard = keyboard
        self._rules = rules
        self._move_places: set[Place] = set()
        self._move_prompts: set[str] = set()
        self._asides: dict[Place, str] = {}
        self._endings: dict[Place, list[list[str]]] = {}  # with answers that start no new game
        self._tried: dict[tuple[str, ...], Dialog] = {}
        self._moves: list[int] = []
        self._runaways = 0

    def open(self, first: Sequence[str] = ()) -> bool:
        """Find the answers, beginning with `first`, after which the game asks for a move."""
        self._forget_trials()
        seen = []
        for dialog in self._search(first, _RUNS_TO_OPEN):
            if self._is_obeyed(dialog):
                self.is_proved = True
                return self._begin_with(self._shortened(dialog, len(first)))
            seen.append(dialog)
        self.is_proved = False
        waiting = {each.waiting.place: each for each in reversed(seen) if each.waiting}.values()
        shown = [each for each in waiting if self._rules.is_shown(each)]
        heeding = [each for each in waiting if self._tells_moves_apart(each)]
        in_a_loop = [each for each in heeding if any(map(_is_asked_again, self._moved(each)))]
        if likely := [each for each in heeding if each in shown] or shown or in_a_loop:
            return self._begin_with(self._shortened(min(likely, key=self._doubt), len(first)))
        self.opening = max(seen, key=_reach)
        further = self._past_repeats(self.opening)
        return bool(further) and self.open(further)

    def _past_repeats(self, dialog: Dialog) -> list[str]:
        """A question that comes back may be asked for each player, and not refuse our answer."""
        if not dialog.waiting or len(dialog.typed) > _MOST_QUESTIONS:
            return []
        asked = {question.place for question in dialog.questions}
        answer = dialog.waiting.answers(self._rules.answers)[0]
        for times in range(2, _MOST_QUESTIONS):
            further = self._after([*dialog.typed, *[answer] * times])
            if not further.waiting or further.waiting.place not in asked:
                return further.typed if further.waiting and self._rules.is_shown(further) else []
        return []

    def answering(self, line: int, answer: str) -> "Driver":
        """A driver that gives another answer in the opening. Both go on learning together."""
        other, typed = copy.copy(self), self.opening.typed
        other.opening = replace(self.opening, typed=[*typed[:line], answer, *typed[line + 1 :]])
        return other

    def choices(self, line: int) -> Iterator[str]:
        """The other answers that a player might give to this question of the opening."""
        self._forget_trials()
        question, earlier = self.opening.questions[line], self.opening.typed[:line]

        def is_taken(answer: str) -> bool:
            dialog = self._after([*earlier, answer])
            return dialog.waiting is not None and not _is_asked_again(dialog)

        keys = dict.fromkeys([*question.named, *question.literals])
        answers = list(keys) if is_taken(_NONSENSE) else question.answers(())
        return filter(is_taken, [each for each in answers if each != self.opening.typed[line]])

    def play(self, player: Typist) -> Dialog:
        """One game. `player` is asked once for each move, although the program may be restarted."""
        dialog = Dialog()
        has_left = False

        def typist(now: Dialog) -> str | None:
            nonlocal has_left
            line, question = len(now.typed), now.questions[-1]
            if line < len(dialog.typed):  # back to where a new question was met
                now.moves = [move for move in dialog.moves if move <= line]
                return dialog.typed[line]
            if not now.moves and (answer := self._opening_answer(now)) is not None:
                return answer
            if question.place not in self._move_places:
                return self._aside(now)
            if (move := player(now)) is None:
                has_left = True
            else:
                now.moves.append(line)
            return move

        while True:
            dialog = self._keyboard.run(typist)
            if has_left or not (question := dialog.waiting):
                return dialog
            is_known = question.place in {*self._endings, *self._asides} or question.is_pause
            if not dialog.moves and question.place in self._opening_places:
                return dialog  # an answer that it took before is refused now
            if is_known or not self._learn(dialog):
                dialog.is_over = question.place in self._endings
                dialog.is_stuck = not dialog.is_over
                return dialog

    def farewells(self, dialog: Dialog) -> Iterator[Dialog]:
        """A game that is over and asks one more thing may say the rest only when it is answered."""
        self._forget_trials(dialog.moves)
        for answers in self._endings.get(dialog.waiting.place, []) if dialog.waiting else []:
            yield self._after([*dialog.typed, *answers])

    @property
    def _opening_places(self) -> set[Place]:
        return {question.place for question in self.opening.questions[:-1]}

    def _doubt(self, dialog: Dialog) -> tuple[bool, int]:
        """Best is the first question that comes back after a move, or else the last one."""
        comes_back = any(map(_is_asked_again, self._moved(dialog)))
        return not comes_back, len(dialog.typed) if comes_back else -len(dialog.typed)

    def _begin_with(self, opening: Dialog) -> bool:
        self.opening = opening
        self._take_for_moves(opening.questions[-1])
        return True

    def _take_for_moves(self, question: Question) -> None:
        self._move_places.add(question.place)
        self._move_prompts.add(question.prompt)

    def _opening_answer(self, dialog: Dialog) -> str | None:
        """A question that comes twice gets its answers in turn, and then none."""
        place = dialog.questions[-1].place
        known = zip(self.opening.questions, self.opening.typed, strict=False)
        answers = [answer for question, answer in known if question.place == place]
        earlier = sum(question.place == place for question in dialog.questions[:-1])
        return answers[earlier] if earlier < len(answers) else None

    def _aside(self, dialog: Dialog) -> str | None:
        question = dialog.questions[-1]
        if len(dialog.typed) - max([len(self.opening.typed), *dialog.moves]) > _MOST_QUESTIONS:
            return None
        return "" if question.is_pause else self._asides.get(question.place)

    def _learn(self, dialog: Dialog) -> bool:
        """Find out what the question that is waiting is for. False if no answer gets past it."""
        self._forget_trials(dialog.moves)
        question, line = dialog.questions[-1], len(dialog.typed)
        if self._asks_for_a_move(dialog):
            self._take_for_moves(question)
            return True

        def is_far_enough(way: Dialog) -> bool:
            return self._restarts(way, line) or self._asks_for_a_move(way)

        ways = list(self._search(dialog.typed, _RUNS_TO_GO_ON, is_far_enough))[1:]
        if not ways:
            return False
        if best := self._best_way_on(dialog, ways):
            places = (asked.place for asked in best.questions[line:])
            self._asides |= dict(zip(places, best.typed[line:], strict=False))
        else:
            leaving = (way for way in ways if way.is_over and not self._restarts(way, line))
            by_words = {way.after(line): way.typed[line:] for way in leaving}
            self._endings[question.place] = list(by_words.values())[:_MOST_ALIKE]
        return True

    def _best_way_on(self, dialog: Dialog, ways: list[Dialog]) -> Dialog | None:
        """One that lets the last move be made, or else one that goes on with the same game."""
        rules, line = self._rules, len(dialog.typed)
        staying = [way for way in ways if not self._restarts(way, line)]
        back = [way for way in staying if way.waiting and self._asks_for_a_move(way)]
        ended = [way for way in ways if way.is_over and not way.error]
        if not dialog.moves:
            return next(iter(back), None)
        if not rules.obeys(dialog, last := dialog.moves[-1]):
            made = [way for way in [*back, *ended] if rules.obeys(way, last)]
            if made and (made[0].is_over or rules.goes_on(made[0], line)):
                return made[0]
        if ended or len(staying) < len(ways):
            back = [way for way in back if rules.goes_on(way, line)]

        def fuss(way: Dialog) -> tuple[int, int]:
            """It is least if an offer, such as a hint, is turned down."""
            return len(way.typed), sum(map(str.isalnum, way.after(line)))

        return min(back, key=fuss, default=None)

    def _restarts(self, way: Dialog, line: int) -> bool:
        """No game ends on its first move, so what is asked again then is asked at every turn."""
        places = {question.place for question in way.questions[line:]}
        return len(way.moves) > 1 and bool(places & self._opening_places - set(self._asides))

    def _asks_for_a_move(self, dialog: Dialog) -> bool:
        question = dialog.questions[-1]
        if question.place in self._move_places:
            return True
        if question.is_pause or question.place in self._opening_places:
            return False
        is_like = question.screen.rstrip().endswith(tuple(filter(None, self._move_prompts)))
        return is_like or self._is_obeyed(dialog) or self._tells_moves_apart(dialog)

    def _is_obeyed(self, dialog: Dialog) -> bool:
        """Whether a move that is typed here is made, at once or when it has been confirmed."""
        if self._is_obeyed_at_once(dialog):
            return True
        line = len(dialog.typed)
        for moved in self._moved(dialog):
            if not moved.waiting or moved.waiting.place == dialog.questions[-1].place:
                continue
            # If the move were typed again, it could be the second question that takes it.
            answers = [a for a in moved.waiting.offered if a.lower() != moved.typed[line].lower()]
            for answer in answers[:_MOST_CONFIRMATIONS] or [""]:
                confirmed = self._after([*moved.typed, answer], True)
                is_made = self._rules.obeys(confirmed, line) and confirmed.after(line) != (
                    self._after([*dialog.typed, _NONSENSE, answer], True).after(line)
                )
                if is_made and not self._is_obeyed_at_once(moved):
                    self._asides[moved.waiting.place] = answer
                    return True
        return False

    def _is_obeyed_at_once(self, dialog: Dialog) -> bool:
        """Nonsense must not do the same, as it would if an earlier move were still to be made."""
        line = len(dialog.typed)
        return any(
            self._rules.obeys(moved, line)
            and moved.after(line) != self._after([*dialog.typed, _NONSENSE], True).after(line)
            for moved in self._moved(dialog)
        )

    def _moved(self, dialog: Dialog) -> Iterator[Dialog]:
        if dialog.waiting and not dialog.waiting.is_pause:
            for move in self._rules.moves(dialog):
                moved = self._after([*dialog.typed, move], past_asides=True)
                if len(moved.typed) > len(dialog.typed):  # a saved game can end a replay sooner
                    yield moved

    def _tells_moves_apart(self, dialog: Dialog) -> bool:
        """To any other question, all moves are the same nonsense, unless they are its own keys."""
        question, line = dialog.questions[-1], len(dialog.typed)
        keys = {key.lower()[0] for key in [*question.literals, *question.offered] if len(key) < 4}
        moves = [move for move in self._rules.moves(dialog) if move.lower() not in keys]
        tries = [self._after([*dialog.typed, move], True) for move in [*moves, _NONSENSE]]
        texts = [each.after(line) for each in tries if not each.error]
        for move in [*moves, _NONSENSE]:
            texts = [without(move, text) for text in texts]
        return len(set(texts)) > 1

    def _search(
        self, first: Sequence[str], runs: int, is_goal: Callable[[Dialog], bool] = lambda _: False
    ) -> Iterator[Dialog]:
        """The dialogs that begin with these lines, those with the fewest second choices first."""
        order = count(0, -1)  # of equals, the latest
        queue = [(0, 0, next(order), iter([self._after(first)]))]
        while queue and len(self._tried) < runs and self._runaways < _MOST_RUNAWAYS:
            cost, depth, _, siblings = heapq.heappop(queue)
            if (dialog := next(siblings, None)) is None:
                continue
            yield dialog
            heapq.heappush(queue, (cost + 1, depth, next(order), siblings))
            if dialog.waiting and depth < _MOST_QUESTIONS and not (depth and is_goal(dialog)):
                heapq.heappush(queue, (cost, depth + 1, next(order), self._accepted(dialog)))

    def _accepted(self, dialog: Dialog) -> Iterator[Dialog]:
        """One for each answer that gets past the question. Those that crash it come last."""
        question, crashed = dialog.questions[-1], []
        named, times = question.named, Counter[Place | None]()
        # In a game, the one word that confirms a move may be only in the code.
        likely = (*named, *self._rules.answers, *(["", *question.literals] if self._moves else ()))
        for answer in question.answers(self._rules.answers):
            if self._runaways >= _MOST_RUNAWAYS:
                break
            if times.total() > 1 and answer not in likely:
                continue
            further = self._after([*dialog.typed, answer])
            if further.error:
                crashed.append(further)
            elif not _is_asked_again(further, since=max(self._moves, default=-1) + 1):
                times[place := further.waiting and further.waiting.place] += 1
                if answer in named or times[place] <= _MOST_ALIKE:
                    yield further
        yield from crashed[:1]

    def _shortened(self, opening: Dialog, fixed: int) -> Dialog:
        """Without the answers that were refused, and then asked for again at another place."""
        for line in reversed(range(fixed, len(opening.typed))):
            shorter = self._after([*opening.typed[:line], *opening.typed[line + 1 :]])
            if shorter.waiting and shorter.waiting[:2] == opening.questions[-1][:2]:
                opening = shorter
        return opening

    def _after(self, lines: Sequence[str], past_asides: bool = False) -> Dialog:
        def typist(dialog: Dialog) -> str | None:
            if (line := len(dialog.typed)) < len(lines):
                return lines[line]
            question = dialog.questions[-1]
            if not past_asides or line > len(lines) + _MOST_QUESTIONS:
                return None
            return "" if question.is_pause else self._asides.get(question.place)

        if (key := (str(past_asides), *lines)) not in self._tried:
            self._tried[key] = self._keyboard.run(typist)
            self._tried[key].moves = self._moves
            self._runaways += self._tried[key].ran_away
        return self._tried[key]

    def _forget_trials(self, moves: Sequence[int] = ()) -> None:
        """The files or the seed may have changed. The next trials begin with these moves."""
        self._moves = list(moves)
        self._tried.clear()
        self._runaways = 0


def _is_asked_again(dialog: Dialog, since: int = 0) -> bool:
    """Whether the last answer only brought back a question, from line `since` or later."""
    if not dialog.waiting:
        return False
    asked = list(zip(dialog.questions, ["", *dialog.typed], strict=True))
    last, answer = asked[-1]
    prompt = without(answer, last.prompt)
    return any(
        prompt in (without(answer, earlier.prompt), without(echo, earlier.prompt))
        for earlier, echo in asked[since:-1]
        if earlier.place == last.place
    )


def _reach(dialog: Dialog) -> tuple[int, bool, bool]:
    """How far a try has got. Of equals, `max` takes the first, which is the likeliest."""
    # Of a menu's own choices, one that crashes has got further than one that leaves.
    was_offered = bool(dialog.typed) and dialog.typed[-1] in dialog.questions[-1].offered
    places = {question.place for question in dialog.questions}
    return len(places), dialog.is_over, was_offered and bool(dialog.error)
