"""The exact solution of polynomial equations near a floating-point one.

Newton's method supplies thousands of digits, and lattice reduction finds the algebraic numbers that
have them. The result is a proposal like any other, for the caller to prove.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt, prod
from typing import Any

import numpy as np
from flint import arb, arb_mat, ctx, fmpq_poly, fmpz_mat, fmpz_poly

from exact.engine.algebraic import Number, real_roots, to_fmpq, to_fraction
from exact.engine.basis import Floats
from exact.progress import report

MAX_DEGREE = 32
_PRECISIONS = (192, 640, 2048, 6144)
_SPARE_BITS = 128  # a relation must also hold for these digits, which the search did not see


def simple_fraction(number: float, radius: float) -> Fraction:
    limits = (*range(1, 13), *(2**power for power in range(4, 60)))
    fractions = (Fraction(number).limit_denominator(limit) for limit in limits)
    return next(fraction for fraction in fractions if abs(fraction - number) <= radius)


class System:
    """FLINT polynomials in several unknowns, all of which are to vanish."""

    def __init__(self, equations: Sequence[Any]) -> None:
        self.equations = list(equations)
        self.unknowns = self.equations[0].context().gens()
        size = len(self.unknowns)
        self.terms = [
            [_terms(p) for p in (equation, *map(equation.derivative, range(size)))]
            for equation in self.equations
        ]

    def _evaluate(self, point: Sequence[Any], convert: Any) -> list[list[Any]]:
        """For each equation, its value and then its gradient."""
        return [
            [
                sum(convert(c) * prod(point[i] ** k for i, k in powers) for c, powers in terms)
                for terms in row
            ]
            for row in self.terms
        ]

    def floats(self, point: Floats) -> Floats:
        return np.array(self._evaluate(point.tolist(), float), dtype=float)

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
            chosen.append(self.equations[best := int(lengths.argmax())])
            direction = gradients[best] @ free / lengths[best]
            free -= np.outer(direction, direction)
        if len(chosen) == len(point):
            return System(chosen), settled
        index = int(np.argmax(free.diagonal() > free.diagonal().max() / 10))
        pin = self.unknowns[index] - to_fmpq(simple_fraction(settled[index], radius))
        return System([*self.equations, pin]).isolate(settled, radius)

    def digits(self, start: Floats, bits: int) -> list[Any]:
        point = list(map(arb, start.tolist()))
        for doubling in range(bits.bit_length()):
            with ctx.workprec(min(128 << doubling, bits) + 64):
                table = self._evaluate(point, arb)
                gradients = arb_mat([row[1:] for row in table])
                step = gradients.solve(arb_mat([row[:1] for row in table]), algorithm="approx")
                point = [(x - dx).mid() for x, dx in zip(point, step.entries(), strict=True)]
        return point

    def recognise(self, start: Floats) -> list[Number] | None:
        """The solution near `start`, in one field; None if it is too large to recognise."""
        for bits in _PRECISIONS:
            report(f"recognising algebraic numbers from {bits:,} bits")
            point = self.digits(start, bits + 2 * _SPARE_BITS)
            with ctx.workprec(bits + 2 * _SPARE_BITS):
                if numbers := _in_one_field(point, bits):
                    return numbers
        return None


def _terms(polynomial: Any) -> list[tuple[Any, list[tuple[int, int]]]]:
    return [
        (coefficient, [(i, int(k)) for i, k in enumerate(powers) if k])
        for powers, coefficient in polynomial.terms()
    ]


def _relation(values: Sequence[Any], bits: int) -> list[Any] | None:
    """Small integers that combine the values to zero."""
    scale = arb(2) ** bits / max(abs(value).mid() for value in values)
    rows = [
        [int(i == j) for j in range(len(values))] + [(value * scale).mid().floor().unique_fmpz()]
        for i, value in enumerate(values)
    ]
    relation = fmpz_mat(rows).lll(delta=0.75).tolist()[0][:-1]
    error = sum(c * value for c, value in zip(relation, values, strict=True)) * scale
    return relation if abs(error) < arb(2) ** -(_SPARE_BITS // 2) else None


def _algebraic(value: Any, bits: int) -> Number | None:
    degree = min(MAX_DEGREE, isqrt(bits) // 2 - 2)
    relation = _relation([value**k for k in range(degree + 1)], bits)
    roots = real_roots(fmpz_poly(relation)) if relation else []
    near = to_fraction(value)
    return next((root for root in roots if abs(root.near(200) - near) < Fraction(1, 2**150)), None)


def _express(value: Any, generator: Number, bits: int) -> Number | None:
    """The value as g(α)/f'(α), where g has far smaller coefficients than the value's own."""
    field, alpha = generator.field, generator.ball(bits + 2 * _SPARE_BITS)
    slope = Number(field, fmpq_poly(list(field.coefficients)).derivative())
    powers = [alpha**k for k in range(field.degree)]
    relation = _relation([*powers, -value * slope.ball(bits + 2 * _SPARE_BITS)], bits)
    if not relation or not relation[-1]:
        return None
    return Number(field, fmpq_poly(relation[:-1], relation[-1])) / slope


def _in_one_field(values: Sequence[Any], bits: int) -> list[Number] | None:
    generator, near = Number.of(0), arb(0)
    numbers: list[Number] = []
    for value in values:
        number = _express(value, Number.of(0), min(bits, 640))
        if number is None and generator:
            number = _express(value, generator, bits)
        if number is not None:
            numbers.append(number)
            continue
        for weight in range(4):  # the value alone, or else a mixture, generates a larger field
            larger = _algebraic(value + weight * near, bits)
            if larger is None:
                return None
            known = [_express(v, larger, bits) for v in values[: len(numbers) + 1]]
            if all(number is not None for number in known):
                break
        else:
            return None
        generator, near = larger, value + weight * near
        numbers = [number for number in known if number is not None]
    return numbers
