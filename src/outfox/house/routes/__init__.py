"""Finds short routes through a house, and proves how short a route can be."""
