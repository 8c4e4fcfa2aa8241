"""A sequential equilibrium of a small tree of three or more players.

Let each information set respond by logit to what its actions are worth once it is reached. As the
responses sharpen they tend to a sequential equilibrium (McKelvey and Palfrey, 1998). Points on
that path are rounded to fractions, and trembles are sought for each that is a Nash equilibrium.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

import numpy as np

from exact.base.errors import Rejected, Undecided
from exact.base.progress import report
from exact.base.proving import Prover
from exact.base.rationals import simplest
from exact.engine.dense.basis import Floats
from exact.engine.threads import one_blas_thread
from exact.families.normal_form.strategic.choices import ONE, Choices
from exact.families.normal_form.strategic.exactly import pin_down, rational
from exact.families.normal_form.strategic.logit import follow, settle
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.consistency import justify
from exact.families.tree.general_sum.layout import Layout
from exact.families.tree.general_sum.many_players import profile_of, tree_choices
from exact.families.tree.general_sum.trembles import Assessment, sequential_proposal

MAX_ACTIONS = 200
_PATHS = 6
_ERRORS = [Fraction(1, 10**digits) for digits in (1, 2, 3, 5, 8)]


class _Conditional(Choices):
    """Each action's worth is divided by the chance that the others lead to its set."""

    def __init__(self, plain: Choices, layout: Layout) -> None:
        super().__init__(plain.sizes, plain.blocks, plain.payees)
        self.layout = layout

    @cached_property
    def _sets(self) -> list[tuple[range, Floats, Floats, Floats, Floats]]:
        """Each set's actions; the coefficients and exponents of their action values, and of its
        chance.
        """
        moves = sorted(self.layout.members)
        first, sets = dict(zip(moves, self.starts, strict=True)), []
        for move, own, block, (rows, _) in zip(
            moves, self.ranges, self.blocks, self.differences, strict=False
        ):
            paths = [self.layout.history(n, whole=True)[1:] for n in self.layout.members[move]]
            if not (paths := [path for path in paths if path[0]]):
                continue
            reach = np.zeros((len(paths), self.size))
            for line, (_, actions) in zip(reach, paths, strict=True):
                line[[first[m] + k for m, k in actions if m.player != move.player]] = 1
            total = sum(share for share, _ in paths)
            chances = np.array([share / total for share, _ in paths], float)
            exponents = np.array(
                [np.bincount(row[row != ONE], minlength=self.size) for row in block.factors], float
            )
            sets.append((own, rows, exponents, chances, reach))
        return sets

    def in_logs(self, logs: Floats) -> tuple[Floats, Floats]:
        action_values, slopes = np.zeros(self.size), np.zeros((self.size, self.size))
        for own, rows, exponents, chances, reach in self._sets:
            # Against the likeliest node, since the chances themselves underflow.
            top = (reach @ logs).max()
            weights = chances * np.exp(reach @ logs - top)
            terms = rows * np.exp(np.minimum(exponents @ logs - top, 50)) / weights.sum()
            action_values[own] = terms.sum(axis=1)
            slopes[own] = (
                terms @ exponents - np.outer(action_values[own], weights @ reach) / weights.sum()
            )
        return action_values, slopes


def sequential(prover: Prover[GameTree]) -> Assessment:
    """One that has passed the checker."""
    game = prover.game
    if (actions := sum(own.size - 1 for own in game.sequences)) > MAX_ACTIONS:
        raise Undecided(
            "with three or more players and hidden moves, a subgame-perfect or sequential "
            f"equilibrium is sought among up to {MAX_ACTIONS} actions; this tree has {actions:,}"
        )
    plain, layout, tried = tree_choices(game), Layout(game), set()
    with one_blas_thread():
        for point in _candidates(plain, _Conditional(plain, layout)):
            if point in tried or not rational(plain, point):
                continue
            tried.add(point)
            profile = profile_of(game, plain.split(point))
            found = justify(layout, Assessment(profile, {}), {})
            with suppress(Rejected):
                prover.prove(sequential_proposal(layout, found))
                return found
    raise Undecided(
        f"none of {_PATHS} paths led to a sequential equilibrium in fractions, which is all that "
        "can be proved; with three or more players every one may be irrational"
    )


def _candidates(plain: Choices, conditional: Choices) -> Iterator[tuple[Fraction, ...]]:
    generator = np.random.default_rng(0)
    for number in range(_PATHS):
        report(f"following path {number + 1} of logit responses")
        prior = np.exp(generator.normal(0, 0.1 + number, plain.size))
        for point in follow(conditional, prior):
            yield from (_rounded(plain, point, error) for error in _ERRORS)
        # Along a continuum the limit may be irrational, though its neighbours are not.
        if (settled := settle(plain, point, {})) is not None:
            for reach in Fraction(1, 10), Fraction(1, 1000):
                found = pin_down(plain, settled, reach=reach)
                if found and not found.proposal.proof:
                    yield tuple(found.point)


def _rounded(game: Choices, point: Floats, error: Fraction) -> tuple[Fraction, ...]:
    """The simplest fractions so near; each set's likeliest action takes what is left."""
    chances = []
    for mix in game.split(list(map(Fraction, point))):
        near = [simplest(max(p - error, Fraction(0)), p + error) for p in mix]
        near[mix.index(max(mix))] += 1 - sum(near)
        chances += near
    return tuple(chances)
