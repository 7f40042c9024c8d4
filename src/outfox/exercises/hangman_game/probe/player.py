"""Plays one game by a plan, once it is known how to start it."""

from collections.abc import Callable

from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.game import Game, is_letter
from outfox.exercises.hangman_game.plans import Plan
from outfox.exercises.hangman_game.probe import questions
from outfox.exercises.hangman_game.probe.keyboard import Keyboard, Run
from outfox.exercises.hangman_game.probe.opening import Opening

_MOST_OFFERS = 3  # between two guesses
_WORDS_LOOKED_FOR, _LONGEST_WORD = 100, 25


class HangmanDriver:
    def __init__(self, opening: Opening) -> None:
        self._opening = opening
        asked = len(opening.answers)
        places = list(zip(opening.run.lines, opening.run.screens, strict=False))
        self._questions = {(line, questions.prompt_of(screen)) for line, screen in places[:asked]}
        self._guess_lines = {line for line, _ in places[asked : asked + 1]}
        self._guess_kinds = {None, "letter", questions.kind_of(opening.run.screens[asked])}

    def play(
        self,
        keyboard: Keyboard,
        plan: Plan,
        words: str,
        turns: int,
        steps: Callable[[], int] = lambda: 0,
    ) -> tuple[Game, Run]:
        opening, game = self._opening, Game(plan.words, self._opening.style)
        answers = iter(opening.answers)
        typed: str | None = None
        heard = len(opening.answers)  # the first screen that is not yet part of the game

        def typist(run: Run) -> str | None:
            nonlocal typed, heard
            if (answer := next(answers, None)) is not None:
                return answer
            screen, game.work = "\n".join(run.screens[heard:]), steps()
            if typed is None:
                game.first_screen = screen
            elif self._is_offer(run) and len(run.screens) - heard <= _MOST_OFFERS:
                return questions.refusal(screen)
            else:
                game.add(typed, screen, self._is_over(game, typed, run))
            heard = len(run.screens)
            typed = None if game.is_over else plan.guesser(game)
            return typed and (typed.upper() if opening.in_capitals else typed)

        seed = opening.seeds[plan.seed % len(opening.seeds)] if opening.seeds else plan.seed
        run = keyboard.run(words, seed, typist, turns)
        if typed is not None:
            game.add(typed, "\n".join(run.screens[heard:]), is_over=True)
        elif not run.is_waiting and not game.turns:
            game.first_screen, game.is_over = run.screens[-1], True
        return game, run

    def _is_offer(self, run: Run) -> bool:
        is_question = questions.kind_of(run.screens[-1]) == "yes or no"
        return is_question and run.lines[-1] not in self._guess_lines

    def _is_over(self, game: Game, typed: str, run: Run) -> bool:
        """Whether the program, which is waiting for input, has finished this game."""
        line, screen = run.lines[-1], run.screens[-1]
        kind = questions.kind_of(screen)
        is_opening_question = (line, questions.prompt_of(screen)) in self._questions
        if is_opening_question or _has_started_afresh(game, screen):
            return True
        if line in self._guess_lines and kind in self._guess_kinds:
            return False
        if kind in ("again", "yes or no"):
            return True
        was_refused = not is_letter(typed) or typed in game.guessed
        if not game.turns and not was_refused:  # no game ends on its first guess
            self._guess_lines.add(line)
        if was_refused or line in self._guess_lines:
            return False
        return kind != "letter" or bool(_words_revealed(game, screen))


def _words_revealed(game: Game, screen: str) -> list[str]:
    """The words that this screen names, unless the game shows words all along."""
    named = screens.words_in(screen, game.possible[:_WORDS_LOOKED_FOR])
    earlier = game.first_screen + game.last_screen
    return [] if named and screens.words_in(earlier, game.words[:_WORDS_LOOKED_FOR]) else named


def _has_started_afresh(game: Game, screen: str) -> bool:
    """Some games show the word, and go straight on to an empty board of any length."""
    if not game.turns or not (named := _words_revealed(game, screen)):
        return False
    rest, blank = screens.small(screen).rpartition(named[-1])[2], game.style.blanks
    boards = (seen for n in range(2, _LONGEST_WORD) for seen in screens.boards(rest, n, blank))
    return {seen.has_letters for seen in boards} == {False}
