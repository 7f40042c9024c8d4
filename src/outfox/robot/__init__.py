"""The robot maze."""
