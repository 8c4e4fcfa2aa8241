"""Equilibria of a general-sum table with a small common denominator."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from exact.base.errors import Undecided
from exact.base.game import SIDES
from exact.base.proving import Proposal
from exact.check import Theorem
from exact.check.core.facts import Play
from exact.families.normal_form.bimatrix import enumeration
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.bimatrix.solve import (
    equilibrium_proposal,
    integer_payoffs,
    pure_equilibria,
)
from exact.families.normal_form.matrix.simplest import Mix, improved
from exact.families.simplest import denominator

_MAX_ENUMERATED = 24  # strategies of both players together


_STARTS = 5  # extreme equilibria to improve on


def simpler_equilibria(game: BimatrixGame, plain: Theorem) -> Iterator[Proposal]:
    """Equilibria to try in place of the plain one: a pure one, or others made shorter."""
    first, second = integer_payoffs(game)
    starts: list[Sequence[Mix]] = [plain.facts_as(Play).strategies]
    if pure := next(pure_equilibria(first, second), None):
        starts = [pure]
    elif sum(game.shape) <= _MAX_ENUMERATED:
        with suppress(Undecided):
            listed = enumeration.solve(game).claim["equilibria"]
            starts += [[list(map(Fraction, pair[side])) for side in SIDES] for pair in listed]
    for start in sorted(starts, key=lambda pair: max(map(denominator, pair)))[:_STARTS]:
        yield equilibrium_proposal(game, improved((first, second.T), start, 1))
