"""The warm-up: small tasks that lead from the course to the house and hangman."""
