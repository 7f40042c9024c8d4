import pytest

from outfox import hangman
from outfox.hangman import guessers
from outfox.hangman.patterns import families
from tests.hangman.reference import small_list


def moments(player):
    for seed in range(40):
        words = small_list(seed)
        game = hangman.new_game(words, len(words[0]), 26, "greedy")
        while not game.over:
            yield game, sorted(set("".join(game.possible)) - set(game.guessed))
            game = game.guess(player(game))


def test_fixed_order_takes_no_notice_of_the_board():
    game = guessers.play(hangman.new_game(["quiz"], 4, lives=26), guessers.fixed_order)
    assert game.guessed == "etaoinshrdlcumwfgypbvkjxqz"


def test_fixed_order_goes_on_to_the_letters_of_other_alphabets():
    assert guessers.play(hangman.new_game(["кот"], 3, lives=30), guessers.fixed_order).won


def test_most_words_guesses_the_first_letter_that_most_possible_words_have():
    for game, letters in moments(guessers.most_words):
        counts = [sum(letter in word for word in game.possible) for letter in letters]
        assert guessers.most_words(game) == letters[counts.index(max(counts))]


def test_smallest_family_guesses_the_first_letter_whose_largest_family_is_smallest():
    for game, letters in moments(guessers.smallest_family):
        sizes = [max(map(len, families(game.possible, letter).values())) for letter in letters]
        assert guessers.smallest_family(game) == letters[sizes.index(min(sizes))]


def test_a_guesser_that_repeats_itself_is_stopped():
    with pytest.raises(ValueError, match="again"):
        guessers.play(hangman.new_game(["cat"], 3), lambda game: "e")
