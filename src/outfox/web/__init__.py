"""The static page and its builder."""
