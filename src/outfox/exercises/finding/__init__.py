"""Searches for the one line whose repair makes checks pass. `causes` says what is done with it."""
