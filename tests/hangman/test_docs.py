import doctest
import re

from outfox import hangman
from outfox.hangman import guessers
from outfox.hangman.hosts import openings
from outfox.hangman.words import index_of
from tests.commands import ROOT


def test_the_examples_in_the_code_run():
    for result in map(doctest.testmod, (hangman, guessers)):
        assert (result.failed, result.attempted > 0) == (0, True)


def test_the_table_of_values_is_that_of_the_stored_proofs():
    page = (ROOT / "docs" / "performance.md").read_text("utf-8")
    row = re.search(r"Value of the built-in list(.*)", page)[1]
    proofs = (openings.stored_proof(index_of(hangman.load_words(), n)) for n in range(3, 13))
    assert re.findall(r"\d+", row) == [str(proof.misses) for proof in proofs]
