"""Checks one function of a student's: `calling` is the probe's side, `comparing` the judge's."""
