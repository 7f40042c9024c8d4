"""The probe itself: finds how the game starts, plays every plan, and sends the transcripts."""

from pathlib import Path

from outfox.exercises.failure import Failure
from outfox.exercises.hangman_game import plans
from outfox.exercises.hangman_game.cases import Cases, cases_for
from outfox.exercises.hangman_game.game import Game
from outfox.exercises.hangman_game.large_list import large_list
from outfox.exercises.hangman_game.probe import opening as openings
from outfox.exercises.hangman_game.probe import rewriting, work
from outfox.exercises.hangman_game.probe.keyboard import Keyboard, Run
from outfox.exercises.hangman_game.probe.opening import Opening, Search
from outfox.exercises.hangman_game.probe.player import HangmanDriver
from outfox.exercises.hangman_game.reports import Games, Request, Start, Transcript
from outfox.exercises.reports import Loading
from outfox.exercises.student_code import StudentCode
from outfox.runner.connection import Link
from outfox.runner.guard import counters, halts
from outfox.runner.program import Program

STEPS_FOR_THE_LARGE_LIST = 10_000_000

_TURNS_WITH_A_CHOICE = 3_000_000  # room for a host that looks ahead
_MOST_RUNAWAYS = 2  # in one subject


def run(program: Program, request: Request, link: Link) -> None:
    cases = cases_for(request.words)
    with StudentCode(program, link, ()) as student:
        keyboard = Keyboard(student, link)
        opening = Search(keyboard, cases).opening()
        error = opening.run.error
        is_unreadable = isinstance(error, SyntaxError | ImportError) and not opening.run.lines
        problem = student.explained(error) if error and is_unreadable else None
        link.send(Loading(problem=problem))
        student.send_notes()
        reads_a_file = keyboard.word_file.was_opened
    played = program if reads_a_file else _reading_a_file(program)
    with StudentCode(played, link, ()) as student:
        keyboard = Keyboard(student, link)
        if played is not program:
            opening = Search(keyboard, cases).opening()
        _put_right(keyboard, opening)
        link.send(_start_report(student, opening, reads_a_file))
        if not opening.length:
            return
        player = HangmanDriver(opening)
        for subject in plans.SUBJECTS:
            link.send(_report(subject, keyboard, player, opening, cases))
    if request.tries_large_list:
        _send_large_report(played, link, player, opening, cases)


def _reading_a_file(program: Program) -> Program:
    """The program with the check's words in place of its own, so that the rest can be judged."""
    for path in Path(program.folder).glob("*.py") if program.folder else []:
        helper = Program(path.name, path.read_text(encoding="utf-8"))
        if changes := rewriting.own_words(counters.tree_or_empty(helper)):
            path.write_text(rewriting.wrapped(helper, changes).source, encoding="utf-8")
    return rewriting.wrapped(program, rewriting.own_words(counters.tree_or_empty(program)))


def _put_right(keyboard: Keyboard, opening: Opening) -> None:
    keyboard.calls_main = opening.repairs.calls_main
    keyboard.word_file.strips_lines = opening.repairs.strips_lines


def _start_report(student: StudentCode, opening: Opening, reads_a_file: bool) -> Start:
    return Start(
        answers=opening.answers,
        screens=opening.run.screens[: len(opening.answers) + 1],
        is_waiting=len(opening.run.lines) > len(opening.answers),
        error=_explained(opening.run.error, student),
        hidden_error=_explained(opening.run.hidden_error, student),
        length=opening.length,
        style=opening.style,
        lives=opening.answer_to("lives"),
        repairs=opening.repairs,
        reads_a_file=reads_a_file,
    )


def _report(
    subject: str, keyboard: Keyboard, player: HangmanDriver, opening: Opening, cases: Cases
) -> Games:
    games, runaways = [], 0
    for plan in plans.plans(subject, cases.of_length(opening.length)):
        words = opening.layout.file_for(plan.words, cases)
        turns = _TURNS_WITH_A_CHOICE if len(plan.words) > 1 else openings.TURNS
        game, run = player.play(keyboard, plan, words, turns)
        games.append(_transcript(game, run, keyboard.student))
        runaways += run.ran_away
        if runaways == _MOST_RUNAWAYS:
            break
    return Games(games, subject=subject)


def _send_large_report(
    program: Program, link: Link, player: HangmanDriver, opening: Opening, cases: Cases
) -> None:
    [plan] = plans.plans(plans.LARGE, cases.of_length(opening.length))
    metered = rewriting.wrapped(program, work.hidden_work(counters.tree_or_empty(program)))
    with StudentCode(metered, link, ()) as student, work.Meter(student.guard) as meter:
        keyboard = Keyboard(student, link)
        _put_right(keyboard, opening)
        words = opening.layout.text(large_list(cases.alphabet))
        game, run = player.play(
            keyboard, plan, words, STEPS_FOR_THE_LARGE_LIST, lambda: meter.steps
        )
        if not run.is_waiting:
            game.work = meter.steps
        report = Games(
            [_transcript(game, run, student)],
            is_too_slow=isinstance(run.error, halts.TooManyTurns),
            is_usual_length=not opening.layout.one_length_only and not opening.seeds,
            subject=plans.LARGE,
        )
        link.send(report)


def _transcript(game: Game, run: Run, student: StudentCode) -> Transcript:
    turns = [(turn.typed, turn.screen) for turn in game.turns]
    error, hidden_error = _explained(run.error, student), _explained(run.hidden_error, student)
    return Transcript(game.first_screen, turns, game.is_over, error, hidden_error, game.work)


def _explained(error: BaseException | None, student: StudentCode) -> Failure | None:
    return student.explained(error) if error else None
