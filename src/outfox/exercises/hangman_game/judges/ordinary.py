"""Part 1: the words, the board and the truth. Each judge leaves to the others what is theirs."""

from dataclasses import replace

from outfox.exercises.failure import Failure, Undecided, Wrong
from outfox.exercises.hangman_game import screens
from outfox.exercises.hangman_game.game import Guess, Played
from outfox.exercises.hangman_game.judges.transcripts import Transcripts
from outfox.hangman.patterns import BLANK, board_for
from outfox.wording import count

_ONLY_THOSE_LEFT = (
    "Choose only among the words that are left: those of the right length, which have fitted every "
    "guess so far."
)
_FROM_A_FILE = "Read the words from words.txt, one a line."


def judge_board(played: Transcripts) -> None:
    if played.start.setup.calls_main:
        cause = "The program defines main(), but never calls it, so nothing happens."
        raise Wrong(Failure(cause=cause, advice="Make this the last line of the file: main()"))
    games = played.games("ordinary", "short")
    if (blank := played.start.style.blank) not in screens.BLANKS:
        cause = f'The board shows a blank as "{blank.strip(screens.NOTHING)}".'
        raise played.wrong(games[0], 1, cause, "_, - or * for each letter that is not found yet")
    for game in games:
        if not game.first_board:
            cause = "No board is shown before the first guess."
            raise played.wrong(game, 0, cause, _spaced(BLANK * (game.length or 5)))
        for number, turn in enumerate(game.turns, start=1):
            is_last = number == len(game.turns) and (game.is_over or game.is_complete)
            is_shown = turn.board or _other_length(game, turn.screen)  # which is a lie
            if not is_shown and not is_last and not game.transcript.is_stuck:
                raise played.wrong(game, number, "No board is shown before the next guess.")


def _other_length(game: Played, screen: str) -> int | None:
    """That of a board on this screen, if it is drawn like the first but is not as long."""
    at_first = screens.boards(game.first_screen, game.style.blank)
    new = (seen for seen in screens.boards(screen, game.style.blank) if seen not in at_first)
    lengths = [len(seen.board) for seen in new if seen.style == game.style]
    return lengths[0] if lengths and game.length not in lengths else None


def _require_one_length(played: Transcripts) -> None:
    for game in played.games("ordinary"):
        for number, turn in enumerate(game.turns[:-1] if game.first_board else [], start=1):
            if not turn.board and (length := _other_length(game, turn.screen)):
                cause = f"After {turn.typed}, the board has {length} places, and not {game.length}."
                raise Wrong(replace(played.failure(game, number, cause), advice=_ONLY_THOSE_LEFT))


def judge_words(played: Transcripts) -> None:
    if not played.start.reads_a_file:
        raise _word_from_elsewhere(played)
    if played.start.setup.strips_lines:
        cause = "Each word keeps the end of its line, which then counts as one more letter."
        advice = "Take it off with line.strip(), or read the file with file.read().split()."
        shown = played.failure(played.games("ordinary")[0], 0, cause)
        # We took the ends off, so the screen that we saw is not what a person would see.
        witness = shown.witness and replace(shown.witness, transcript="")
        raise Wrong(replace(shown, happened="", advice=advice, witness=witness))
    usual = played.games("lives")[0]
    for other in played.games("numbers"):
        before, number = numbers_changed(usual, other)
        if other.length - number == usual.length - before in (1, -1):
            cause = f"Asked for {count(number, 'letter')}, the game plays with {other.length}."
            raise played.wrong(other, 1, cause, _spaced(BLANK * number))


def _word_from_elsewhere(played: Transcripts) -> Wrong | Undecided:
    games = played.games("ordinary")
    if not (drawn := [game for game in games if not _has_typed_word(game)]):
        cause = "The word is one that outfox typed, so it has not seen where others come from."
        return played.undecided(games[0], 0, cause, _FROM_A_FILE)
    if played.start.opens_a_file and not (drawn := [game for game in drawn if game.fits]):
        return played.unknown_word(games[0])
    failure = played.failure(drawn[0], 0, "The game does not take its word from a file.")
    return Wrong(replace(failure, advice=_FROM_A_FILE))


def _has_typed_word(game: Played) -> bool:
    answers = map(screens.small, game.transcript.typed[: game.transcript.moves[0]])
    return any(len(answer) == game.length > 1 and game.fits_loosely(answer) for answer in answers)


def judge_hits(played: Transcripts) -> None:
    require_a_hit(played)
    for game in played.games("short") or played.games("ordinary"):
        named = game.named if game.is_over and not played.dodges else []
        words = game.words if len(game.words) == 1 else named
        if not (words or game.fits or played.start.files or played.dodges):
            words = [w for w in game.words if game.has_all_of(w) and game.fits_loosely(w)]
        is_sure = bool(played.start.files) or game.named == [game.word]
        if len(words) == 1 and (is_sure or game.fits_loosely(words[0])):
            _require_boards_of(played, game, words[0])
        _require_letters_to_stay(played, game)


def _require_boards_of(played: Transcripts, game: Played, word: str) -> None:
    for number, turn in enumerate(game.turns, start=1):
        expected = board_for(word, turn.guessed)
        is_last = game.is_over and number == len(game.turns)
        if turn.board and not is_last and _differ(turn.board, expected, game.given):
            cause = _fault_of(turn.board, expected, turn.typed)
            raise played.wrong(game, number, cause, _spaced(expected))


def _require_letters_to_stay(played: Transcripts, game: Played) -> None:
    found: set[str] = set()
    for number, turn in enumerate(game.turns[: -1 if game.is_over else None], start=1):
        if turn.board and found - set(turn.board):
            raise played.wrong(game, number, "The board loses letters that were found earlier.")
        found |= set(turn.board or "") & set(turn.guessed)


def judge_truth(played: Transcripts) -> None:
    require_a_hit(played)
    _require_one_length(played)
    shows_all_places = played.passes(judge_hits)
    rematches = [game for game in played.games("rematches") if not game.transcript.words]
    games = [g for g in [*played.games("ordinary", "losses", "evil"), *rematches] if g.length]
    for game in games:
        if is_crash(played, game) and not game.transcript.words:
            raise played.wrong(game, None, "")
    lies = [game for game in games if not game.fits and any(t.board for t in game.turns)]
    if not shows_all_places:  # which has cost its own points
        lies = [game for game in lies if not any(map(game.fits_loosely, game.words))]
    for game in lies:
        # The program's own words are only known for sure when it names one.
        if played.start.files or (game.is_over and game.named):
            raise _lie(played, game, shows_all_places)
    if 2 * len(lies) > len(games) and (played.dodges or not played.is_understood):
        raise played.unknown_word(lies[0])
    for game in games if shows_all_places else []:
        if game.fits:
            _require_boards_of(played, game, game.possible[0])


def _lie(played: Transcripts, game: Played, shows_all_places: bool) -> Wrong:
    def is_lie(turn: Guess) -> bool:
        """An earlier letter may have moved, before any new one is out of place."""
        due = board_for(turn.possible[0], turn.guessed) if turn.possible else ""
        return not due or (shows_all_places and _differ(turn.board or due, due, game.given))

    number = next(n for n, turn in enumerate(game.turns, start=1) if is_lie(turn))
    turn, before = game.turns[number - 1], [game.words, *(t.possible for t in game.turns)]
    cause = f"After {turn.typed}, no word of the list fits all that the game has said."
    fits = dict.fromkeys(board_for(word, turn.guessed) for word in before[number - 1])
    failure = played.failure(game, number, cause, " or ".join(list(fits)[:4]))
    return Wrong(replace(failure, advice=_ONLY_THOSE_LEFT) if played.dodges else failure)


def require_a_hit(played: Transcripts) -> None:
    """A game that heeds no letter at all would pass many checks by doing nothing."""
    if not played.shows_hits:
        _require_one_length(played)
        game = played.games("short", "ordinary")[0]
        turns = None if game.transcript.error else min(len(game.turns), 3)
        raise played.wrong(game, turns, "No board ever shows a letter that was guessed.")


def is_crash(played: Transcripts, game: Played) -> bool:
    """Whether it stops with an error in the middle. One at its end is paid for there."""
    if not (error := game.transcript.error) or game.is_complete:
        return False
    endings = [*played.games("lives")[:1], *(g for g in played.games("short") if g.is_complete)]
    places = [g.transcript.error.place for g in endings if g.transcript.error and g.turns[1:]]
    return error.place not in places and not 1 < endings[0].misses == game.misses


def numbers_changed(usual: Played, other: Played) -> tuple[int, int]:
    """The one answer in which their openings differ, as it is in each."""
    pairs = zip(usual.transcript.typed, other.transcript.typed, strict=False)
    numbers = ((int(a), int(b)) for a, b in pairs if a != b and a.isdecimal() and b.isdecimal())
    return next(numbers, (0, 0))


def _differ(shown: str, expected: str, given: str) -> bool:
    pairs = zip(shown, expected, strict=True)
    return any(a != b and a not in given and b not in given for a, b in pairs)


def _fault_of(shown: str, expected: str, letter: str) -> str:
    if 0 < shown.count(letter) < expected.count(letter):
        return f"The word has {letter} in {expected.count(letter)} places, but not all are shown."
    if letter in expected and letter not in shown:
        return f"The word has {letter}, but the next board does not show it."
    if set(expected) - set(shown) - {BLANK}:
        return "The board loses letters that were found earlier."
    return f"The board is {_spaced(shown)}, which does not fit the word."


def _spaced(board: str) -> str:
    return " ".join(board)
