"""A teacher's own exercise: a folder with an answer, from which the checks are worked out.

`loading` is the way in. Nothing is imported here, since each probe would pay for it.
"""
