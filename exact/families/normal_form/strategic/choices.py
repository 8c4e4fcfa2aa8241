"""A game as choices among actions, each worth a polynomial in all the probabilities.

A choice is a player's strategy in a table, the one strategy of a symmetric game, or an information
set in a tree. Actions are numbered across all the choices.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from math import factorial, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exact.base.errors import Undecided
from exact.base.rationals import Rational
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Floats
from exact.families.normal_form.strategic.game import Simultaneous, SymmetricGame

MAX_ACTIONS = 1000
MAX_EXPONENTS = 4 * 10**7  # floats held at once
ONE = -1  # a factor of 1, which pads a product to the length of the others
TINY = 1e-60  # stands for 0 in logarithms
_MERGED = 3 * 10**6  # up to this many operations, one product of matrices beats many small ones

Objects = NDArray[np.object_]
Mask = NDArray[np.bool_]


class Block(NamedTuple):
    """A row of whole coefficients for each action of a choice, and a column for each product."""

    factors: NDArray[np.intp]  # a row of actions for each product
    rows: Objects
    denominator: int
    orders: Objects | int = 1  # in how many ways each product arises; the rows include this

    @staticmethod
    def of(factors: Any, entries: Sequence[Rational], shape: Sequence[int]) -> "Block":
        """From rationals, which are put over one denominator."""
        numerators, denominator = as_integers(entries)
        return Block(np.array(factors), np.array(numerators, object).reshape(shape), denominator)

    def among(self, used: Mask) -> "Block":
        """Without the products that vanish when only these actions are used."""
        kept = np.append(used, True)[self.factors].all(axis=1)
        if not kept.any():
            return Block(np.array([[ONE]]), np.zeros((len(self.rows), 1), object), 1)
        return Block(self.factors[kept], self.rows[:, kept], self.denominator)

    def totals(self, factors: Objects) -> Objects:
        """The action values times the denominator. `factors` are the probabilities, and then 1."""
        totals: Objects = (factors[self.factors].prod(axis=1) * self.rows).sum(axis=1)
        return totals

    def nearly(self, factors: Objects, bits: int) -> Objects:
        """The same in fixed point, where 1 is 2**bits."""
        first, *others = self.factors.T
        terms = factors[first]
        for column in others:
            terms = terms * factors[column] >> bits
        totals: Objects = self.rows @ terms
        return totals

    def action_values(self, weights: Sequence[int], scale: int) -> list[Fraction]:
        """At the probabilities weights/scale."""
        unit = self.denominator * scale ** self.factors.shape[1]
        return [Fraction(total, unit) for total in self.totals(np.array([*weights, scale], object))]


class Choices:
    """`payees` has, for each player, the block whose greatest value is its payoff."""

    def __init__(self, sizes: Sequence[int], blocks: list[Block], payees: Sequence[int]) -> None:
        self.sizes, self.blocks, self.payees = sizes, blocks, payees
        self.ranges = [range(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
        self.owner = np.repeat(np.arange(len(sizes)), sizes)
        self.starts = np.array([choice.start for choice in self.ranges], np.intp)
        self.members = (np.arange(len(sizes))[:, None] == self.owner).astype(float)
        self.size = len(self.owner)

    def split(self, point: Sequence[Any]) -> list[list[Any]]:
        """A list of all the probabilities, choice by choice."""
        return [list(point[choice.start : choice.stop]) for choice in self.ranges]

    def _gaps(self, rows: Objects) -> Objects:
        gaps: Objects = rows - rows[0]
        return gaps

    @cached_property
    def differences(self) -> list[tuple[Floats, Fraction]]:
        """Each choice's rows less its first, in units of the largest difference; and that unit."""
        scaled = []
        for block in self.blocks[: len(self.sizes)]:
            rows = self._gaps(block.rows // block.orders)
            unit = np.abs(rows).max() or 1
            scaled.append(
                ((rows * block.orders / unit).astype(float), Fraction(unit, block.denominator))
            )
        return scaled

    @cached_property
    def _batches(self) -> list[tuple[range, Any, Floats, Floats]]:
        """Actions, the actions that their products involve, coefficients, and exponents."""
        blocks = zip(self.ranges, self.blocks, self.differences, strict=False)
        parts = [(own, block.factors, rows) for own, block, (rows, _) in blocks if len(own) > 1]
        terms = sum(len(factors) for _, factors, _ in parts)
        is_merged = terms * self.size**2 <= _MERGED
        columns = [
            np.arange(self.size) if is_merged else np.unique(factors[factors != ONE])
            for _, factors, _ in parts
        ]
        if sum(len(c) * len(p[1]) for c, p in zip(columns, parts, strict=True)) > MAX_EXPONENTS:
            raise Undecided("this game has too many cells for so many strategies")
        batches: list[tuple[range, Any, Floats, Any]] = [
            (own, involved, rows, sum(factor[:, None] == involved for factor in factors.T) * 1.0)
            for involved, (own, factors, rows) in zip(columns, parts, strict=True)
        ]
        if not is_merged or not batches:
            return batches
        merged, start = np.zeros((self.size, terms)), 0
        for own, _, rows in parts:
            merged[own.start : own.stop, start : (start := start + rows.shape[1])] = rows
        return [(range(self.size), slice(None), merged, np.vstack([b[3] for b in batches]))]

    def in_logs(self, logs: Floats) -> tuple[Floats, Floats]:
        """The scaled `differences` in value, and their slopes in the probabilities' logarithms."""
        action_values, slopes = np.zeros(self.size), np.zeros((self.size, self.size))
        for own, involved, rows, exponents in self._batches:
            terms = rows * np.exp(np.maximum(exponents @ logs[involved], -600))
            action_values[own.start : own.stop] = terms.sum(axis=1)
            slopes[own.start : own.stop, involved] = terms @ exponents
        return action_values, slopes

    def at(self, point: Floats) -> tuple[Floats, Floats]:
        """The same, with slopes in the probabilities."""
        point = np.maximum(point, TINY)
        action_values, slopes = self.in_logs(np.log(point))
        return action_values, slopes / point

    def shortfalls(self, action_values: Floats) -> Floats:
        """Each action's regret: the best value in its choice, less its own."""
        return np.maximum.reduceat(action_values, self.starts)[self.owner] - action_values


class Clipped(Choices):
    """In floats, ruinous payoffs count as merely bad, so that they do not drown the others.

    That is right wherever the equilibrium avoids them. The exact stages see the true payoffs.
    """

    def _gaps(self, rows: Objects) -> Objects:
        losses = rows.max(axis=0) - rows
        sizes = sorted(losses[losses > 0]) or [0]
        return super()._gaps(-np.minimum(losses, 1000 * sizes[len(sizes) // 8]))


def require_actions(count: int) -> None:
    """Refuse to look for mixed equilibria among too many actions."""
    if count > MAX_ACTIONS:
        raise Undecided(
            f"mixed equilibria of three or more players are sought among up to {MAX_ACTIONS:,} "
            f"strategies or actions in all, and this game has {count:,}"
        )


def lines(game: Simultaneous, player: int) -> Objects:
    """A row for each of the player's strategies, against all that the others may do."""
    size = game.shape[player]
    if isinstance(game, SymmetricGame):
        return np.array(game.table, object).reshape(size, -1)
    table = np.array(game.tables[player], object).reshape(prod(game.shape[:player]), size, -1)
    return table.swapaxes(0, 1).reshape(size, -1)


def table_choices(game: Simultaneous) -> Choices:
    """One choice for each player; or in a symmetric game, one that all share."""
    if isinstance(game, SymmetricGame):
        size = game.shape[0]
        require_actions(size)
        opponent_profiles = game.opponent_profiles()
        block = Block.of(opponent_profiles, game.table, (size, -1))
        orders = [
            factorial(len(opponents))
            // prod(factorial(opponents.count(move)) for move in set(opponents))
            for opponents in opponent_profiles
        ]
        ways = np.array(orders, object)
        block = block._replace(rows=block.rows * ways, orders=ways)
        return Choices([size], [block], [0] * game.player_count)
    require_actions(sum(game.shape))
    starts, blocks = np.cumsum([0, *game.shape]), []
    for k, size in enumerate(game.shape):
        # Players with one strategy are left out of the axes, of which NumPy allows only 64.
        others = [j for j, width in enumerate(game.shape) if j != k and width > 1]
        cells = np.indices([game.shape[j] for j in others] or [1]).reshape(len(others) or 1, -1).T
        factors = cells + (starts[others] if others else ONE)
        blocks.append(Block.of(factors, lines(game, k).ravel().tolist(), (size, -1)))
    return Choices(game.shape, blocks, range(game.player_count))
