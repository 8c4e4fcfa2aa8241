"""Games in which what each action is worth is a polynomial in the probabilities.

A choice is one distribution over actions: a player's in a table, or an information set's in a tree.
A point lists the probabilities of all the choices in a row, and an action is its place in that row.
Each game shows that a point is an equilibrium if every used action is worth the most in its choice.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, compress, pairwise
from math import prod
from operator import mul
from typing import NamedTuple

from ..core.numerals import as_integers
from ..core.work import spend
from ..numbers.scalars import Scalar, Symbolic, rational

ONE = -1  # a factor of 1, which pads a product to the length of the others


class Polynomials(NamedTuple):
    """Each row of coefficients, over the denominator, weights the same products of actions."""

    products: Sequence[tuple[int, ...]]
    rows: Sequence[Sequence[int]]
    denominator: int

    @property
    def degree(self) -> int:
        """The number of factors in each product."""
        return len(self.products[0]) if self.products else 0

    def among(self, used: Set[int]) -> "Polynomials":
        """Without the products that vanish when only these actions are used."""
        kept = list(map(frozenset({*used, ONE}).issuperset, self.products))
        rows = [list(compress(row, kept)) for row in self.rows]
        return Polynomials(list(compress(self.products, kept)), rows, self.denominator)

    def at(self, point: Sequence[Scalar]) -> list[Scalar]:
        """Each row's value at these probabilities."""
        scale = 1
        factors: list[Scalar] = [*point, scale]
        if not any(isinstance(chance, Symbolic) for chance in point):
            weights, scale = as_integers(list(map(rational, point)))
            factors = [*weights, scale]
        words = 1 + self.degree * scale.bit_length() // 64
        spend(50 * len(self.products) * words * (len(self.rows) + words))
        terms = [prod(map(factors.__getitem__, product)) for product in self.products]
        unit = Fraction(1, self.denominator * scale**self.degree)
        return [sum(map(mul, terms, row)) * unit for row in self.rows]


@dataclass(frozen=True)
class ActionValues:
    """For each choice, a polynomial for the value of each of its actions."""

    sizes: Sequence[int]  # of each choice
    tables: Sequence[Polynomials]  # a row for each action of each choice; then any lone rows
    payees: Sequence[int]  # for each player, the table whose greatest value is its payoff

    @property
    def choices(self) -> list[range]:
        """The actions of each choice."""
        return [range(*ends) for ends in pairwise(accumulate(self.sizes, initial=0))]
