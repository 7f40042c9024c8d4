"""How many misses can a host force?

The search always asks whether the host can force k misses (`forcing`). A yes comes with a proof,
which says how to answer each guess. A no comes with a refutation, a guess with which the player
gets away with fewer. More words never force less, so the work is in finding a few that suffice:

- `cliques` and `disjoint_words` force misses with no search.
- A clique that forces k - 1 answers every letter that it lacks. So only a letter that is in all
  such cliques is a critical guess, and has to be searched.
- `transpositions` files each proof by its board and letters, and offers it wherever none of those
  letters has been missed.
- A refutation is usually among a player's likeliest guesses, so the search allows ever more
  departures from those: a limited discrepancy search.
- `guess_orders` tries every order of misses at once, and `dense_boards` says where to look first.

The methods take turns (`prover`) until the `bounds` meet. Tables are emptied when they are full, so
a search of any duration stays under 500 MB. The tests hold it equal to plain minimax, and
tests/hangman/reference.py, which shares no code with it, verifies each proof that is stored.
"""
