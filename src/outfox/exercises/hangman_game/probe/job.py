"""The probe itself: finds how the game starts, plays it, and sends the transcripts."""

from collections.abc import Callable, Iterator
from pathlib import Path
from traceback import walk_tb

from outfox.chance import Chance
from outfox.exercises.dialog.keyboard import Dialog
from outfox.exercises.hangman_game import clues, first_steps, large_list, screens
from outfox.exercises.hangman_game.cases import USUAL_LENGTH, Case, Cases, cases_for
from outfox.exercises.hangman_game.game import Played
from outfox.exercises.hangman_game.probe import own_words, players, rewriting, work
from outfox.exercises.hangman_game.probe.bench import Bench
from outfox.exercises.hangman_game.probe.session import Deal, Session
from outfox.exercises.hangman_game.probe.survey import Survey, best_survey
from outfox.exercises.hangman_game.reports import LAST_SUBJECT, Games, Request, Start
from outfox.exercises.reports import Loading
from outfox.exercises.student_code import StudentCode
from outfox.exercises.student_files import as_saved
from outfox.hangman.patterns import BLANK
from outfox.runner.connection import Link
from outfox.runner.guard import counters, halts
from outfox.runner.program import Program

STEPS_FOR_THE_LARGE_LIST = 10_000_000

_SEEDS_TO_BEGIN, _MORE_SEEDS = 3, range(4, 12)
_MIXED_GAMES, _COMMON_LETTERS = 12, 6
_LEAST_NUMBER = 4  # a smaller one is more likely the key of a menu


def run(program: Program, request: Request, link: Link) -> None:
    cases = cases_for(request.words)
    is_needed = False
    with StudentCode(program, link, ()) as student:
        survey = best_survey(Bench(student, link, cases))
        opening = survey.session.driver.opening
        error = None if opening.typed else opening.error
        is_unreadable = isinstance(error, SyntaxError | ImportError)
        link.send(Loading(problem=student.explained(error) if error and is_unreadable else None))
        student.send_notes()
        link.send(_start_report(survey))
        if not survey.deals:
            link.send(first_steps.boards(student))
            return
        for subject, games in _subjects(survey):
            link.send(Games([game.transcript for game in games], subject=subject))
        is_needed = request.tries_large_list and survey.merit.dodges
    if is_needed:
        _send_large_report(program, link, survey, cases)


def _start_report(survey: Survey) -> Start:
    session = survey.session
    error, program = session.driver.opening.error, session.bench.student.program
    words = session.bench.lists.with_commonest_letter if session.files else ""
    return Start(
        opening=session.transcript(session.driver.opening, Deal(words, 0, 0)),
        has_begun=bool(survey.deals),
        repeats=survey.repeats,
        setup=session.setup,
        style=session.style,
        words=session.words,
        files={_as_named(name, program): layout for name, layout in session.files.items()},
        opens_a_file=bool(session.file_words),
        reads_a_file=survey.reads_a_file,
        lacking=session.bench.lacking if error and not isinstance(error, NameError) else "",
        may_refuse_us=not survey.deals and _may_refuse_us(session),
        uses_chance=any("random" in file.source for file in session.bench.code),
        messages=sorted(session.messages),
    )


def _as_named(file: str, program: Program) -> str:
    """Without the folders of this computer, which a path made from `__file__` has."""
    path, folder = Path(file), Path(program.folder or "").absolute()
    if path.is_relative_to(folder):
        return path.relative_to(folder).as_posix()
    return path.name if path.is_absolute() and file not in program.source else file


def _may_refuse_us(session: Session) -> bool:
    """As at a password, or at a date that it cannot take apart. The game may lie behind that."""
    opening, code = session.driver.opening, session.bench.code
    asked = {question.place for question in opening.questions}
    if all(question.is_pause for question in opening.questions):
        return False
    if error := opening.error:
        lines = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        return isinstance(error, ValueError) and lines[-1] in opening.questions[-1].place
    has_more = sum(file.source.count("input(") for file in code) > len(asked)
    secrets = set(session.words.split()) - session.messages - set(opening.typed)
    return has_more and secrets.isdisjoint(screens.words_of(opening.screens[-1]))


def _subjects(survey: Survey) -> Iterator[tuple[str, list[Played]]]:
    session = survey.session
    lists, alphabet = session.bench.lists, session.alphabet
    short = [game for words in lists.single for game in _on_short_list(session, words)]
    ordinary = survey.games
    if not short:  # more words must make up for those that we would have chosen
        more = filter(None, (session.deal(seed=seed) for seed in _MORE_SEEDS))
        ordinary = ordinary + [session.play(deal, players.to_win(alphabet)) for deal in more]
    known = [game for game in ordinary if game.word and not game.is_complete][:3]
    replays = [session.play(_deal_of(g), players.to_win(alphabet, hint=str(g.word))) for g in known]
    yield "ordinary", ordinary + replays
    yield "short", short
    yield "rematches", survey.rematches
    base = max([*ordinary, *short], key=_fitness_for_rules)
    if base in short and _is_upset_by_its_list(session, base, [*ordinary, *survey.rematches]):
        base = max(ordinary, key=_fitness_for_rules)
    yield from _rules(session, base)
    numbers = dict(_with_other_numbers(session, base))
    yield "numbers", list(numbers.values())
    # With more lives, the host has more room to slip, and its answer to a fifth miss is seen.
    longer = [other for other, game in numbers.items() if game.length == base.length]
    session = [*longer, session][0]
    yield "losses", list(_more_games(session, _MIXED_GAMES if survey.merit.dodges else 1))
    cases = session.bench.cases
    evil = _evil_games(survey, session, cases.evil) if survey.merit.dodges else []
    yield "evil", evil
    is_greedy = not (evil and any(map(clues.smaller_choice, [*evil, *ordinary, *survey.rematches])))
    yield LAST_SUBJECT, [] if is_greedy else _evil_games(survey, session, cases.at_random)


def _more_games(session: Session, mixed: int) -> Iterator[Played]:
    """Those that end with words to spare, and those that tempt a host to lie."""
    lists, alphabet = session.bench.lists, session.alphabet
    if deal := _begun(session, lists.of_few_letters):
        yield session.play(deal, players.to_lose(alphabet))
    if deal := _begun(session, lists.with_commonest_letter):
        yield session.play(deal, players.to_lose(alphabet, alphabet[:1]))
        for seed in range(mixed):
            first = Chance(seed).shuffled(alphabet[:_COMMON_LETTERS])[: 2 + seed % 3]
            yield session.play(deal, players.to_win(alphabet, first))


def _deal_of(game: Played) -> Deal:
    return Deal(game.transcript.words, game.transcript.seed, game.length)


def _begun(session: Session, words: str) -> Deal | None:
    """If the game draws a length, best one that is not found at once."""
    deals = []
    for seed in range(_SEEDS_TO_BEGIN if session.files else 0):
        if (deal := session.deal(words, seed)) and deal.length:
            deals.append(deal)
            if deal.length >= USUAL_LENGTH:
                break
    return max(deals, key=lambda deal: deal.length, default=None)


def _on_short_list(session: Session, words: str) -> list[Played]:
    """With one word of each length, an honest host and an evil one must answer alike."""
    if not (deal := _begun(session, words)):
        return []
    word = next((each for each in words.split() if len(each) == deal.length), "")
    hits = sorted(dict.fromkeys(word), key=word.count, reverse=True)
    miss = next((letter for letter in reversed(session.alphabet) if letter not in word), "")
    scripts = [hits, [*hits[:0:-1], miss, *hits[:1]]] if word else []
    games = [session.play(deal, players.typing(script)) for script in scripts]
    return [game for game in games if _is_as_expected(game, can_read=session.has_shown_a_hit)]


def _is_as_expected(game: Played, can_read: bool) -> bool:
    """Whether it is seen to play with the one word. If not, the list may be what upsets it."""
    boards = [turn.board for turn in game.turns if turn.board]
    places = (zip(board, game.words[0], strict=True) for board in boards)
    is_that_word = all(shown in (letter, BLANK) for pairs in places for shown, letter in pairs)
    has_crashed = game.transcript.error is not None and not game.is_complete
    return is_that_word and not has_crashed and (game.hits > 0 or not can_read)


def _is_upset_by_its_list(session: Session, game: Played, usual: list[Played]) -> bool:
    """Whether to lose on this list brings an error that no game on the usual list has had."""
    error = session.play(_deal_of(game), players.to_lose(session.alphabet)).transcript.error
    errors = (each.transcript.error for each in usual if not each.transcript.words)
    return error is not None and all(each.place != error.place for each in errors if each)


def _fitness_for_rules(game: Played) -> tuple[bool, ...]:
    """The rules about lives need a game with an early hit, and a word that is not found at once."""
    early = [turn for turn in game.turns[:-1] if turn.is_hit]
    is_sure = len(game.words) == 1 and bool(game.transcript.words)  # on a list of ours
    is_whole = game.is_complete or not game.transcript.error
    return is_whole, game.fits or is_sure, bool(early) or is_sure, game.length > 3, game.length > 0


def _rules(session: Session, base: Played) -> Iterator[tuple[str, list[Played]]]:
    """Games that are lost, and differ from the first two only in guesses that should be free."""
    deal, word = _deal_of(base), base.word or ""

    def lost(*first: str) -> Played:
        return session.play(deal, players.to_lose(session.alphabet, first, hint=word))

    hits = [turn.typed for turn in base.turns[:-1] if turn.is_hit or turn.typed in word]
    to_a_hit = base.guessed[: base.guessed.index(hits[0]) + 1] if hits else ""
    plain = lost()
    yield "lives", [plain, lost(*to_a_hit), lost(*base.guessed[:-1])]
    miss = plain.guessed[:1]
    twice = [lost(*to_a_hit, *to_a_hit[-1:] * base.length), lost(miss, miss)]
    yield "repeats", twice
    texts = players.nonsense(set(session.alphabet) - set(word))
    yield "nonsense", [*(lost(text) for text in texts), lost(*texts)]


def _with_other_numbers(session: Session, base: Played) -> Iterator[tuple[Session, Played]]:
    """To show which of the numbers that the game asks for is the length, and which the lives."""
    typed = session.driver.opening.typed
    for line, answer in enumerate(typed):
        if answer.isdecimal() and int(answer) >= _LEAST_NUMBER:
            for number in int(answer) + 2, int(answer) - 1:
                other = session.answering(line, str(number))
                if begun := other.deal(*_deal_of(base)[:2]):
                    loser = players.to_lose(session.alphabet, hint=base.word or "")
                    yield other, other.play(begun, loser)
                    break


def _evil_games(
    survey: Survey, session: Session, drawn: Callable[[int], list[Case]]
) -> list[Played]:
    """On short lists: alone, or else among the usual words of other lengths."""
    cases = session.bench.cases
    deals = [deal for deal in survey.deals if deal.length in cases.lengths]
    if not session.files or not deals:
        return []
    _, seed, length = min(deals, key=lambda deal: cases.lengths.index(deal.length))
    for others in [], [word for word in session.words.split() if len(word) != length]:
        lists = [(" ".join([*others, *case.words]), case.order) for case in drawn(length)]
        if (deal := session.deal(lists[0][0], seed)) and deal.length == length:
            return [session.play(Deal(w, seed, length), players.to_find(o)) for w, o in lists]
    return []


def _send_large_report(program: Program, link: Link, survey: Survey, cases: Cases) -> None:
    program, *helpers = own_words.files_of(program)
    if not survey.reads_a_file:  # which costs its own point, and should cost no more
        program, *helpers = map(rewriting.reading_a_file, [program, *helpers])
    for helper in helpers:
        tree = counters.tree_or_empty(helper)
        if wrappings := [*work.hidden_work(tree), *work.loops(tree)]:
            helper = rewriting.wrapped(helper, wrappings)
        Path(helper.name).write_bytes(as_saved(helper.name, helper.source))
    metered = rewriting.wrapped(program, work.hidden_work(counters.tree_or_empty(program)))
    with StudentCode(metered, link, ()) as student, work.Meter(student.guard) as meter:
        bench = Bench(student, link, cases)
        bench.on_start = meter.reset
        setup = survey.session.setup._replace(keeps_own_words=False)
        session = Session(bench, setup, survey.session.driver.opening.typed)
        if not (session.has_begun and session.files):
            link.send(Games([], subject="large"))
            return
        letters, steps = iter(cases.alphabet[: large_list.GUESSES]), 0

        def guess(dialog: Dialog) -> str | None:
            nonlocal steps
            steps = meter.steps
            return next(letters, None)

        words, seed = large_list.as_text(cases.alphabet, cases.lengths[0]), survey.deals[0].seed
        dialog = session.run(words, seed, guess, STEPS_FOR_THE_LARGE_LIST)
        length = session.length_in(dialog, "") if dialog.moves else 0
        report = Games(
            [session.transcript(dialog, Deal("", seed, length))],
            is_too_slow=isinstance(dialog.error, halts.TooManyTurns),
            prints_too_much=isinstance(dialog.error, halts.TooMuchOutput),
            has_run_out=dialog.ran_away or isinstance(dialog.error, RecursionError),
            work=steps if dialog.waiting else min(meter.steps, STEPS_FOR_THE_LARGE_LIST),
            subject="large",
        )
        link.send(report)
