"""Notebooks and files of saved work, as Jupyter and the page write them."""

import json


def notebook(*cells, picture=""):
    """A cell is its code, or its type and its source."""
    outputs = [{"output_type": "display_data", "data": {"image/png": picture}}]
    typed = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
    listed = [
        {"cell_type": kind, "metadata": {}, "outputs": outputs, "source": text.splitlines(True)}
        for kind, text in typed
    ]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def saved_work(topics, **fields):
    """A topic is its program, or its fields."""
    records = {
        topic: {"format": 1, **({"source": value} if isinstance(value, str) else value)}
        for topic, value in topics.items()
    }
    return json.dumps({"outfox": "saved work", "format": 1, **fields, "topics": records}, indent=1)
