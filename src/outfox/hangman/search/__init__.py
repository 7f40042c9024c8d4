"""How many misses can a host force? docs/hangman-search.md explains the method."""
