"""Finds the pairs of students whose programs match.

A fingerprint is evidence unless it was handed out, or much of the class has it. Two programs match
if they share most of the evidence in the one that has less, so padding a copy does not hide it.
Identical programs match however many there are, and count as one program among the rest.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from outfox.exercises import handout
from outfox.exercises.exercise import Exercise
from outfox.marking.similarity.fingerprints import (
    ENOUGH,
    FEWEST_IN_CODE,
    fingerprints,
    hashes,
    word_fingerprints,
)

_FEWEST_IN_COMMENTS = 5  # shared fingerprints
_MOST_TWINS = 10  # that each of a set of identical programs is paired with
_BATCHES = 16  # an index of all of a large class's fingerprints would take hundreds of megabytes


class Pair(NamedTuple):
    first: str  # students' labels
    second: str
    share: float
    in_comments: bool  # the code is alike too, but that alone would prove nothing


class Comparer:
    def __init__(self, exercise: Exercise) -> None:
        quoted = word_fingerprints(handout.handout(exercise))
        self._given = hashes(fingerprints(handout.starter(exercise)).stretches) | quoted

    def pairs(self, programs: Iterable[tuple[str, str]]) -> list[Pair]:
        """From each student's label and text, the closest first. No text is kept."""
        labels, code, whole, comments = [], [], [], []
        twins: dict[Hashable, list[str]] = defaultdict(list)
        identical = []
        for label, text in programs:
            found = fingerprints(text)
            own_code, own_comments = (hashes(x) - self._given for x in (found.code, found.comments))
            everything = hashes(found.code + found.routine)
            written = len(everything - self._given)
            is_short = written < FEWEST_IN_CODE  # so it is identical only if its comments are too
            if not is_short or (written and len(own_comments) >= _FEWEST_IN_COMMENTS):
                earlier = twins[found.exact, frozenset(own_comments if is_short else ())]
                identical += [Pair(twin, label, 1, is_short) for twin in earlier[:_MOST_TWINS]]
                earlier.append(label)
                if len(earlier) > 1:
                    own_code, own_comments = set(), set()  # the first stands for them all
            labels.append(label)
            code.append(array("q", own_code))
            whole.append(array("q", everything))
            comments.append(array("q", own_comments))
        pairs = {
            (first, second): Pair(labels[first], labels[second], share, in_comments=True)
            for first, second, share in _matches(comments, _FEWEST_IN_COMMENTS)
            if _share(whole[first], whole[second]) >= ENOUGH
        }
        for first, second, share in _matches(code, FEWEST_IN_CODE):
            pairs[first, second] = Pair(labels[first], labels[second], share, in_comments=False)
        return sorted([*identical, *pairs.values()], key=lambda pair: (-pair.share, pair))

    def matching_lines(self, program: str, other: str) -> set[int]:
        theirs = hashes(fingerprints(other).stretches) - self._given
        return {
            line
            for stretch in fingerprints(program).stretches
            if stretch.fingerprint in theirs
            for line in (stretch.first_line, stretch.last_line)
        }


def most_sharers(class_size: int) -> int:
    """What more students than this share is common knowledge: 10 of 30, or 34 of 300."""
    return max(3, min(class_size // 2, 2 * isqrt(class_size)))


def _matches(programs: Sequence[Collection[int]], fewest: int) -> Iterator[tuple[int, int, float]]:
    evidence = [0] * len(programs)
    groups_of: list[list[tuple[tuple[int, ...], int]]] = [[] for _ in programs]
    for group in _sharers(programs).items():
        students, number = group
        for student in students:
            evidence[student] += number
            groups_of[student].append(group)
    for first, groups in enumerate(groups_of):
        shared: defaultdict[int, int] = defaultdict(int)
        for students, number in groups:
            for second in students[students.index(first) + 1 :]:
                shared[second] += number
        for second, number in shared.items():
            share = number / min(evidence[first], evidence[second])
            if number >= fewest and share >= ENOUGH:
                yield first, second, share


def _sharers(programs: Sequence[Collection[int]]) -> Counter[tuple[int, ...]]:
    """For each small group of students, the number of fingerprints that just they have."""
    most = most_sharers(len(programs))
    groups: Counter[tuple[int, ...]] = Counter()
    for batch in range(_BATCHES):
        holders = defaultdict(list)
        for student, program in enumerate(programs):
            for fingerprint in program:
                if fingerprint % _BATCHES == batch:
                    holders[fingerprint].append(student)
        groups.update(tuple(students) for students in holders.values() if len(students) <= most)
    return groups


def _share(one: Collection[int], other: Collection[int]) -> float:
    return len(set(one).intersection(other)) / (min(len(one), len(other)) or 1)
