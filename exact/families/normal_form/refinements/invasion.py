"""Mutants in a symmetric game, by Bomze's (1992) test on the cone of alternative best replies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

import numpy as np

from exact.base.errors import Undecided
from exact.base.mixes import pure_mix
from exact.check.core.numerals import as_integers
from exact.claims.strategies import Numbers
from exact.engine.dense.basis import Integers

MAX_TIE_CASES = 100_000
_MUTANTS_COMPARED = 20


@dataclass(frozen=True)
class Directions:
    """Shifts of probability, one towards each of `moves`, and their products under -z(A + Aᵀ)z."""

    moves: list[int]
    products: Integers
    shifts: Integers  # a row for each; with no columns where only the products matter
    scale: int = 1  # the last pivot, which divides the next elimination exactly

    @staticmethod
    def away_from(table: Integers, base: int, moves: list[int], traced: bool) -> "Directions":
        """The shifts of probability from the base to each of these moves."""
        places = [base, *moves]
        both = table[np.ix_(places, places)]
        both = both + both.T
        products = both[1:, :1] + both[:1, 1:] - both[1:, 1:] - both[0, 0]
        shifts = np.zeros((len(moves), len(table) if traced else 0), dtype=object)
        if traced:
            shifts[range(len(moves)), moves], shifts[:, base] = 1, -1
        return Directions(moves, products, shifts)

    def losing(self) -> list[int]:
        """The positions of the shifts that do worse against themselves."""
        return [k for k, loss in enumerate(self.products.diagonal()) if loss > 0]

    def only(self, places: Sequence[int]) -> "Directions":
        """Those at some of the places."""
        kept = np.array(places, dtype=int)
        moves = [self.moves[k] for k in places]
        return Directions(moves, self.products[kept][:, kept], self.shifts[kept], self.scale)

    def after(self, k: int) -> "Directions":
        """From the one at k on."""
        return Directions(self.moves[k:], self.products[k:, k:], self.shifts[k:], self.scale)

    def orthogonal(self) -> "Directions":
        """The others, each made orthogonal to the first."""
        pivot, along = self.products[0, 0], self.products[1:, :1]
        products = (pivot * self.products[1:, 1:] - along * along.T) // self.scale
        shifts = (pivot * self.shifts[1:] - along * self.shifts[:1]) // self.scale
        return Directions(self.moves[1:], products, shifts, pivot)

    def is_definite(self) -> bool:
        """Does every combination of these shifts lose against itself?"""
        rest = self
        while rest.moves:
            if len(rest.losing()) < len(rest.moves):
                return False
            rest = rest.orthogonal()
        return True


def _harmless_shifts(table: Integers, support: list[int], ties: list[int]) -> Iterator[Integers]:
    """Shifts towards best replies that do no worse against themselves. Some, if there are any."""
    directions = Directions.away_from(table, support[0], support[1:] + ties, traced=True)
    for _ in support[1:]:
        if directions.products[0, 0] > 0:
            directions = directions.orthogonal()
        else:
            yield directions.shifts[0]
            directions = directions.after(1)
    pending = [directions]
    for _ in range(MAX_TIE_CASES):
        if not pending:
            return
        rest = pending.pop()
        losing = rest.losing()
        if len(losing) == len(rest.moves) and ((rest.products >= 0).all() or rest.is_definite()):
            continue
        for k, shift in enumerate(rest.shifts):
            if k in losing:
                pending.append(rest.after(k).orthogonal())
            elif (shift[ties] >= 0).all():
                yield shift
    raise Undecided(f"the tied best replies leave more than {MAX_TIE_CASES:,} cases to examine")


def mutants(table: Integers, strategy: Sequence[Fraction]) -> Iterator[Numbers]:
    """Other strategies that do at least as well. There is one unless the strategy is stable."""
    weights = np.array(as_integers(strategy)[0], dtype=object)
    support = np.flatnonzero(weights).tolist()
    payoffs = table[:, support] @ weights[support]
    best = np.flatnonzero(payoffs == payoffs.max()).tolist()
    if not set(support) <= set(best):
        yield pure_mix(best[0], len(table))
        return
    for shift in _harmless_shifts(table, support, sorted(set(best) - set(support))):
        reach = min(p / -change for p, change in zip(strategy, shift, strict=True) if change < 0)
        yield [p + reach * change for p, change in zip(strategy, shift, strict=True)]


def is_stable(table: Integers, strategy: Sequence[Fraction]) -> bool:
    """Can no mutant do as well?"""
    return next(mutants(table, strategy), None) is None


def telling_mutant(table: Integers, strategy: Sequence[Fraction]) -> Numbers | None:
    """One that invades, if a short search finds it, or else one that does as well; best, pure."""
    resident = np.array(strategy, dtype=object)
    payoffs = table @ resident

    def standing(mutant: Numbers) -> tuple[Fraction, int]:
        shift = np.array(mutant, dtype=object) - resident
        moved = np.flatnonzero(shift)
        advantage = shift[moved] @ table[np.ix_(moved, moved)] @ shift[moved]
        return shift @ payoffs, (advantage > 0) - (advantage < 0)

    if not (found := list(islice(mutants(table, strategy), _MUTANTS_COMPARED))):
        return None
    best = np.flatnonzero((payoffs == payoffs.max()) & (resident < 1))[:_MUTANTS_COMPARED]
    pure = [pure_mix(move, len(table)) for move in best]
    return max(pure + found, key=standing)
