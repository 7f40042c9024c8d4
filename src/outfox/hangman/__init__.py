"""Evil hangman."""
