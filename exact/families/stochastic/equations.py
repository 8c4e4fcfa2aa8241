"""The equations of a mixed equilibrium: each mix sums to 1, and each move in use is level."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.rationals import as_fraction, text
from exact.families.stochastic.chains import Chain
from exact.families.stochastic.stages import mix_document, spread

MAX_UNKNOWNS = 400
TOLERANCE = fmpq(1, 10**55)
_BITS = 256
_RADIUS = Fraction(1, 10**40)


def shortened(number: fmpq) -> fmpq:
    """The nearest multiple of a small power of two, so that numbers do not grow."""
    return fmpq((number * 2**_BITS).round(), 2**_BITS)


class Equations:
    """In the probabilities of the `mixing` states, and each player's values of the given states.

    The unknowns and the equations come in the checker's order.
    """

    def __init__(
        self, chain: Chain, mixing: Iterable[int], valued: Sequence[Iterable[int]]
    ) -> None:
        self.chain, self.mixing, self.valued = chain, set(mixing), list(map(sorted, valued))
        mixes = (chain.mixes[state][k] for k in chain.players for state in sorted(self.mixing))
        self.mixes = [mix for mix in mixes if isinstance(mix, list)]
        # Each unknown is a place in one of the chain's lists.
        self.unknowns = [(mix, move) for mix in self.mixes for move, p in enumerate(mix) if p]
        self.unknowns += [(chain.values[k], s) for k, own in enumerate(self.valued) for s in own]
        if len(self.unknowns) > MAX_UNKNOWNS:
            raise Undecided(
                f"the equilibrium found is irrational, and a proof is limited to {MAX_UNKNOWNS} "
                "inexact numbers"
            )
        self.size = max(1, *(abs(numbers[place]) for numbers, place in self.unknowns))
        self.levels = [
            (state, player, move)
            for player, states in enumerate(self.valued)
            for state in states
            for move, p in enumerate(
                spread(chain.mixes[state][player], chain.stages[state].shape[player])
            )
            if p
        ]

    def residuals(self) -> list[fmpq]:
        """By how much each equation fails. All are 0 at an equilibrium."""
        chain, found = self.chain, [sum(mix) - 1 for mix in self.mixes]
        for state, player, move in self.levels:
            mixes = chain.mixes[state]
            played = chain.stages[state].played([*mixes[:player], move, *mixes[player + 1 :]])
            level = chain.values[player][state] * sum(chance for _, chance in played)
            found.append(chain.expected(state, player, played) - level)
        return found

    def inverse(self) -> Any:
        """Of the Jacobian, in floats. No unknown is squared, so a difference is a derivative."""
        present, columns = self.residuals(), []
        for numbers, place in self.unknowns:
            numbers[place] += 1
            columns.append([float(a - b) for a, b in zip(self.residuals(), present, strict=True)])
            numbers[place] -= 1
        try:
            jacobian = np.array(columns).T
            inverse = np.linalg.inv(jacobian)
            if (np.abs(inverse) @ np.abs(jacobian)).diagonal().max() < 1e9:
                return inverse
        except np.linalg.LinAlgError:
            pass
        raise Undecided(
            "the equilibrium found is irrational and degenerate, which is not supported"
        )

    def polish(self) -> None:
        """Newton's method. Once it is near, a step with the same inverse adds several digits."""
        for step in range(30):
            if (error := max(map(abs, residuals := self.residuals()))) < self.size * fmpq(
                1, 10**70
            ):
                return
            if error > self.size:
                break
            if step < 3:
                inverse = self.inverse()
            changes = inverse @ [float(residual / error) for residual in residuals]
            for (numbers, place), change in zip(self.unknowns, changes.tolist(), strict=True):
                numbers[place] = shortened(
                    numbers[place] - error * fmpq(*change.as_integer_ratio())
                )
        raise Undecided("Newton's method did not settle")

    def box(self) -> tuple[Document, Document]:
        """The claim and the proof, but for the ranks."""
        chain, radius = self.chain, _RADIUS * 10 ** (len(str(int(self.size))) - 1)

        def near(number: fmpq) -> Document:
            return {"near": text(Fraction(round(as_fraction(number) * 10**60), 10**60))}

        def mix(state: int, player: int) -> object:
            own = chain.mixes[state][player]
            if isinstance(own, int) or state not in self.mixing:
                return mix_document(own)
            return [near(chance) if chance else "0" for chance in own]

        states = range(len(chain.stages))
        values = [
            [(near if state in inexact else str)(own[state]) for state in states]
            for own, inexact in zip(chain.values, map(set, self.valued), strict=True)
        ]
        # The checker's equations are these times the stages' denominators, in units of the radius.
        units = [radius] * len(self.mixes)
        units += [radius * chain.stages[state].denominator for state, _, _ in self.levels]
        inverse = [
            [text(Fraction(f"{entry:.13e}") / unit) for entry, unit in zip(row, units, strict=True)]
            for row in self.inverse().tolist()
        ]
        strategies = [[mix(state, player) for state in states] for player in chain.players]
        claim = {"payoffs": [own[0] for own in values], "radius": text(radius)}
        return claim, {"strategies": strategies, "values": values, "inverse": inverse}
