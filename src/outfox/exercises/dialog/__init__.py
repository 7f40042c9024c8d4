"""Plays a game that asks questions, in any language. `driver` learns what each question is for."""
