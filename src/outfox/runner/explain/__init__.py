"""Puts a learner's mistakes into plain words.

Trial repairs of syntax are compiled and never run. Values are only looked up: no function, property
or `__repr__` of the learner's is called. If several parts of a line could be at fault, the advice
names none. Add a rule only for a mistake that real beginners make, with a case in
benchmarks/mistake_cases/, which the tests also run.
"""
