"""The exact solution of polynomial equations near a floating-point one.

Newton's method supplies thousands of digits, and lattice reduction finds the algebraic numbers that
have them. The result is a proposal like any other, for the caller to prove.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt, prod
from typing import Any

import numpy as np
from flint import arb, arb_mat, ctx, fmpz_poly

from exact.base.progress import report
from exact.engine.dense.basis import Floats
from exact.numbers.algebraic import (
    SPARE_BITS,
    Number,
    express,
    integer_relation,
    real_roots,
    to_fmpq,
    to_fraction,
)

MAX_DEGREE = 32
_PRECISIONS = (192, 640, 2048, 6144)


def simple_fraction(number: float, radius: float) -> Fraction:
    """A fraction of small denominator within the radius."""
    limits = (*range(1, 13), *(2**power for power in range(4, 60)))
    fractions = (Fraction(number).limit_denominator(limit) for limit in limits)
    return next(fraction for fraction in fractions if abs(fraction - number) <= radius)


class System:
    """FLINT polynomials in several unknowns, all of which are to vanish."""

    def __init__(self, equations: Sequence[Any]) -> None:
        self.equations = list(equations)
        self.unknowns = self.equations[0].context().gens()
        self.width = len(self.unknowns) + 1
        # For each equation in turn: its value, and then its gradient.
        self.entries = [
            entry
            for equation in self.equations
            for entry in (equation, *map(equation.derivative, range(self.width - 1)))
        ]
        self.owners = np.repeat(np.arange(len(self.entries)), list(map(len, self.entries)))
        self.coefficients = np.array([float(c) for entry in self.entries for c in entry.coeffs()])
        self.powers = np.array([p for entry in self.entries for p in entry.monoms()], dtype=int)

    def floats(self, point: Floats) -> Floats:
        """The equations and their derivatives at a point, in doubles."""
        table = point[:, None] ** np.arange(self.powers.max() + 1)
        terms = self.coefficients * table[np.arange(len(point)), self.powers].prod(axis=1)
        sums = np.bincount(self.owners, terms, len(self.entries))
        return sums.reshape(-1, self.width).astype(np.float64)

    def balls(self, point: Sequence[Any]) -> list[list[Any]]:
        """The same in FLINT's balls."""
        table = [[x**k for k in range(self.powers.max() + 1)] for x in point]
        sums = [
            sum(c * prod(table[i][k] for i, k in enumerate(p) if k) for p, c in entry.terms())
            for entry in self.entries
        ]
        return [sums[start : start + self.width] for start in range(0, len(sums), self.width)]

    def settle(self, point: Floats) -> Floats | None:
        """A nearby solution by Gauss-Newton steps, which allow any number of equations."""
        for _ in range(60):
            table = self.floats(point)
            if np.abs(table[:, 0]).max() < 1e-14:
                break
            step = np.linalg.lstsq(table[:, 1:], table[:, 0], rcond=1e-10)[0]
            point = point - step
            if np.abs(step).max() > 1:
                return None
            if np.abs(step).max() < 1e-14:
                break
        return point if np.abs(self.floats(point)[:, 0]).max() < 1e-11 else None

    def isolate(self, point: Floats, radius: float) -> tuple["System", Floats] | None:
        """A solution, and as many equations as unknowns; free unknowns become simple fractions."""
        settled = self.settle(point)
        if settled is None:
            return None
        gradients = self.floats(settled)[:, 1:]
        chosen: list[Any] = []
        free = np.eye(len(point))
        while (lengths := np.linalg.norm(gradients @ free, axis=1)).max() > 1e-6:
            best = int(lengths.argmax())
            chosen.append(self.equations[best])
            direction = gradients[best] @ free / lengths[best]
            free -= np.outer(direction, direction)
        if len(chosen) == len(point):
            return System(chosen), settled
        index = int(np.argmax(free.diagonal() > free.diagonal().max() / 10))
        pin = self.unknowns[index] - to_fmpq(simple_fraction(settled[index], radius))
        return System([*self.equations, pin]).isolate(settled, radius)

    def digits(self, start: Floats, bits: int) -> list[Any]:
        """The solution near the start, by Newton's method with doubling precision."""
        point = list(map(arb, start.tolist()))
        for doubling in range(bits.bit_length()):
            with ctx.workprec(min(128 << doubling, bits) + 64):
                table = self.balls(point)
                gradients = arb_mat([row[1:] for row in table])
                step = gradients.solve(arb_mat([row[:1] for row in table]), algorithm="approx")
                point = [(x - dx).mid() for x, dx in zip(point, step.entries(), strict=True)]
        return point

    def recognise(self, start: Floats) -> list[Number] | None:
        """The solution near `start`, in one field; None if it is too large to recognise."""
        for bits in _PRECISIONS:
            report(f"recognising algebraic numbers from {bits:,} bits")
            point = self.digits(start, bits + 2 * SPARE_BITS)
            with ctx.workprec(bits + 2 * SPARE_BITS):
                if numbers := in_one_field(point, bits):
                    return numbers
        return None


def _algebraic(value: Any, bits: int, limit: int) -> Number | None:
    highest = min(limit, isqrt(bits) // 2 - 2)
    for degree in (highest // 6 + 1, highest):  # a low degree leaves room for long coefficients
        relation = integer_relation([value**k for k in range(degree + 1)], bits)
        for root in real_roots(fmpz_poly(relation)) if relation else []:
            if abs(root.near(200) - to_fraction(value)) < Fraction(1, 2**150):
                return root
    return None


def in_one_field(values: Sequence[Any], bits: int, degree: int = MAX_DEGREE) -> list[Number] | None:
    """Exact numbers for the balls, all in one field; None if none is found."""
    generator, near = Number.of(0), arb(0)
    numbers: list[Number] = []
    for value in values:
        number = express(value, Number.of(0), bits)
        if number is None and generator:
            number = express(value, generator, bits)
        if number is not None:
            numbers.append(number)
            continue
        for weight in range(4):  # the value alone, or else a mixture, generates a larger field
            larger = _algebraic(value + weight * near, bits, degree)
            if larger is None:
                return None
            known = [express(v, larger, bits) for v in values[: len(numbers) + 1]]
            if all(number is not None for number in known):
                break
        else:
            return None
        generator, near = larger, value + weight * near
        numbers = [number for number in known if number is not None]
    return numbers
