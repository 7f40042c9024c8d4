"""Takes up a game on what it showed, although the list or the host has changed since."""

from dataclasses import replace

from outfox.chance import Chance
from outfox.hangman.hosts.evil import opening
from outfox.hangman.index import places_of
from outfox.hangman.letters import plain
from outfox.hangman.patterns import BLANK, spelt_board
from outfox.hangman.rules import Game
from outfox.hangman.start import new_game
from outfox.hangman.words import WordList, as_word_list


def resumed(words: WordList, lives: int, host: str, seed: int, guessed: str, word: str) -> Game:
    """The game in which each guess was answered as `word` answers it.

    A word that has left the list may be unfit, so it stays only in a game that has ended on it.
    If no other fits the board, no word is possible, and the game cannot go on.
    """
    secret = plain(word)
    misses = min(sum(letter not in secret for letter in guessed), lives)
    board = spelt_board(word, guessed)
    listed = words.of_length(len(word))
    is_listed = secret in map(plain, listed)
    is_over = misses == lives or BLANK not in board
    if not is_listed and (is_over or not listed):
        words = as_word_list([*listed, word])
    game = new_game(words, len(word), lives, host, seed)
    index, possible = game._index, game._index.everything if listed or is_over else 0
    for letter in guessed:
        possible = index.families(possible, letter).get(places_of(letter, secret), 0)
    game = replace(game, board=board, guessed=guessed, misses=misses, lives=lives - misses)
    if not possible:
        return replace(game, _possible=0, _secret=secret)
    fitting = index.to_words(possible)
    return replace(
        game,
        _possible=possible,
        _secret=secret if secret in fitting else Chance(seed).choice(fitting),
        _plan=opening(index.only(possible), game.lives) if host == "evil" and not is_over else None,
    )
