"""Runs a learner's file under limits, and explains its mistakes in plain words."""
