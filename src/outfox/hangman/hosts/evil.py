"""The evil host. It holds a proof of the misses that it can force, and never trades it for less.

For a guess, it follows its proof to one family, and gives each other family the proof by its
largest clique. It then tries to prove one miss more for any of them, up to the lives that are left.
Of those that it proves equal, it keeps the hardest on typical players.

Each move starts a fresh search with a fixed budget, so an answer depends on the game alone.
"""

from functools import lru_cache
from typing import NamedTuple

from outfox.chance import Chance
from outfox.hangman.hosts import openings, typical_players
from outfox.hangman.index import Index, places_of
from outfox.hangman.search.best_family import Candidate, FamilySearch
from outfox.hangman.search.budget import Budget
from outfox.hangman.search.forcing import Search
from outfox.hangman.search.positions import Position, SearchSpace, setup_work
from outfox.hangman.search.proofs import Proof
from outfox.hangman.turn import Answer, Question

_OPENING_WORK = 250_000  # with building the search space,
_LEAST_OPENING_WORK = 60_000  # but this much after it
_SHORT_LIST = 30  # words; so few are worth settling, though the hardest take seconds
_SHORT_LIST_WORK = 5_000_000
_MOVE_WORK = 60_000
_TYPICAL_PLAYERS_WORK = 25_000
_MOST_MISSES_SIMULATED = 40  # of a typical player; only a huge alphabet allows more
_SHORTLIST_SIZE = 4


class Plan(NamedTuple):
    """What the host carries from one turn to the next."""

    space: SearchSpace
    position: Position
    proof: Proof


@lru_cache(maxsize=2)
def opening(index: Index, lives: int) -> Plan:
    space = SearchSpace(index)
    if stored := openings.stored_proof(index):
        return Plan(space, space.start, stored)
    work = max(_OPENING_WORK - setup_work(space.start, index.length), _LEAST_OPENING_WORK)
    if len(index.words) <= _SHORT_LIST:
        work = _SHORT_LIST_WORK
    start = Candidate.of(0, space.start, space.clique_proof(space.start))
    FamilySearch(Search(space, Budget())).most_misses([start], lives, work)
    return Plan(space, space.start, start.proof)


def evil(question: Question) -> Answer:
    assert isinstance(question.plan, Plan)
    plan = question.plan._replace(proof=question.plan.proof.after(question.letter))
    letter = plan.space.letters.get(question.letter)  # the host may be keeping to some of the words
    if letter and letter.splits(plan.position.words):
        plan = _best_plan(question, plan)
    return Answer(places_of(question.letter, plan.proof.word), plan)


def _best_plan(question: Question, plan: Plan) -> Plan:
    budget = Budget(_MOVE_WORK)
    space, position = _compacted(plan, question.guessed, budget)
    candidates = _candidates(space, position, question.letter, plan.proof)
    search = FamilySearch(Search(space, budget))
    misses = search.most_misses(candidates, question.lives, budget.left * 2 / 3)
    # Of the families that may be as good, take the hardest on typical players that is proved so.
    shortlist = _hardest_first(_shortlist(candidates, misses), space, question)
    best = next(
        candidate
        for candidate in shortlist
        if candidate.at_least >= misses
        or search.first_to_force([candidate], misses, budget.left / 2)
    )
    return Plan(space, best.position, best.proof)


def _compacted(plan: Plan, guessed: str, budget: Budget) -> tuple[SearchSpace, Position]:
    """The possible words and the letters left, in a smaller search space if it is cheap."""
    space, position, _ = plan
    work = setup_work(position, space.index.length)
    if work < budget.left / 4 and 2 * position.words.bit_count() < len(space.index.words):
        budget.spend(work)
        space = SearchSpace(Index(space.index.to_words(position.words)))
        position = space.start
    letters = [letter for letter in position.letters if letter.name not in guessed]
    return space, position._replace(letters=letters)


def _candidates(
    space: SearchSpace, position: Position, letter: str, proof: Proof
) -> list[Candidate]:
    """Each family with its largest clique as proof, unless `proof` is about it and says more."""
    candidates = []
    for cost, family in typical_players.likeliest_first(position, space.letters[letter]):
        best = space.clique_proof(family)
        same_family = places_of(letter, best.word) == places_of(letter, proof.word)
        better = same_family and proof.misses > best.misses
        candidates.append(Candidate.of(cost, family, proof if better else best))
    return candidates


def _shortlist(candidates: list[Candidate], misses: int) -> list[Candidate]:
    """The likeliest few that may bring `misses`, and the likeliest few that are sure to."""
    possible = [candidate for candidate in candidates if candidate.at_most >= misses]
    sure = [candidate for candidate in possible if candidate.at_least >= misses]
    return list(dict.fromkeys(possible[:_SHORTLIST_SIZE] + sure[: _SHORTLIST_SIZE // 2]))


def _hardest_first(
    candidates: list[Candidate], space: SearchSpace, question: Question
) -> list[Candidate]:
    """By the misses of the most-words player, then of a fixed-order one, then by guesses."""
    line_work = space.letter_work * (2 * len(candidates[0].position.letters) + 50)  # for one game
    lines = _TYPICAL_PLAYERS_WORK // (len(candidates) * line_work)
    if len(candidates) == 1 or lines == 0:
        return candidates
    chance = Chance(question.seed, len(question.guessed))
    order = _fixed_order(question)
    # A game that never varies gives the host away, so chance has a say in the lesser matters.
    minds_fixed_order = chance.below(2)

    def difficulty(candidate: Candidate) -> tuple[int, int, int]:
        lives = min(question.lives, _MOST_MISSES_SIMULATED) - candidate.cost
        most_words = typical_players.against_most_words(candidate.position, lives, lines)
        fixed_order = min(
            typical_players.misses_against_fixed_order(space, candidate.position, order), lives
        )
        return (
            candidate.cost + most_words.misses,
            candidate.cost + fixed_order if minds_fixed_order else 0,
            most_words.guesses + chance.below(3),
        )

    return sorted(chance.shuffled(candidates), key=difficulty, reverse=True)


def _fixed_order(question: Question) -> str:
    """The letters left, roughly commonest first. Each game imagines a slightly different player."""
    chance, index = Chance(question.seed), question.index
    weights = {c: index.containing(c).bit_count() * chance.between(2, 5) for c in index.letters}
    left = (letter for letter in index.letters if letter not in question.guessed + question.letter)
    return "".join(sorted(left, key=weights.__getitem__, reverse=True))
