"""Lemke's method, exactly, on a sparse tableau whose constants are polynomials in a small ε.

Variables j and j + size are complements. A row is a dict of integers, and says that its basic
variable times `scale` is the sum of the terms. Key -1 - k holds the coefficient of ε^k, and ties
in ε are broken lexicographically, so the method cannot cycle.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import gcd

from exact.base.progress import report
from exact.base.rationals import Rational
from exact.check.core.numerals import as_integers

Series = dict[int, Fraction]  # by power of ε; no coefficient is 0
Rows = Mapping[int, Mapping[int, Rational]]
Cover = Mapping[int, int]


def power(k: int) -> int:
    """The key of ε^k in a row."""
    return -1 - k


class Lemke:
    """`rows` gives each of a complementary set of variables in terms of the others.

    `cover` is positive on every row whose constant may be negative.
    """

    def __init__(self, rows: Rows, cover: Cover) -> None:
        self.size, self.work = len(rows), 0  # work counts word operations, roughly
        self.artificial, self.start = 2 * self.size, list(rows)
        self.rows: dict[int, dict[int, int]] = {}
        self.scales: dict[int, int] = {}
        for basic, row in rows.items():
            terms = {j: c for j, c in {**row, self.artificial: cover.get(basic, 0)}.items() if c}
            numerators, self.scales[basic] = as_integers([1, *terms.values()])
            self.rows[basic] = dict(zip(terms, numerators[1:], strict=True))
        powers = max((power(j) for row in self.rows.values() for j in row), default=0)
        self.ties = [*map(power, range(max(powers, 0) + 1)), *self.start]

    def follow(self, most_work: int) -> dict[int, Series] | None:
        """The basic variables' values, or None past the limit. The path must end at a solution."""
        entering, sign = self.artificial, 1
        is_solved = all(self._leading(basic) > 0 for basic in self.rows)
        while not is_solved:
            if self.work > most_work:
                return None
            report("following Lemke's path")
            leaving = self._leaving(entering, sign)
            self._pivot(leaving, entering)
            entering, sign = (leaving + self.size) % self.artificial, -1
            is_solved = leaving == self.artificial
        return {
            basic: {power(j): Fraction(c, self.scales[basic]) for j, c in row.items() if j < 0}
            for basic, row in self.rows.items()
        }

    def _entry(self, basic: int, tie: int) -> int:
        """The row's share of a power of ε, or of a far smaller amount added to a starting row."""
        if tie < 0:
            return self.rows[basic].get(tie, 0)
        return self.scales[basic] if tie == basic else -self.rows[basic].get(tie, 0)

    def _leading(self, basic: int) -> int:
        return next(filter(None, (self._entry(basic, tie) for tie in self.ties)))

    def _leaving(self, entering: int, sign: int) -> int:
        rates = {
            b: c * sign for b, row in self.rows.items() if (c := row.get(entering, 0)) * sign > 0
        }
        for tie in self.ties:
            if len(rates) == 1:
                break
            entries = {basic: self._entry(basic, tie) for basic in rates}
            best = next(iter(rates))
            for basic, rate in rates.items():
                if entries[basic] * rates[best] < entries[best] * rate:
                    best = basic
            rates = {
                b: r for b, r in rates.items() if entries[b] * rates[best] == entries[best] * r
            }
        (leaving,) = rates
        return leaving

    def _pivot(self, leaving: int, entering: int) -> None:
        solved = self.rows.pop(leaving)
        solved[leaving], pivot = -self.scales.pop(leaving), -solved.pop(entering)
        if pivot < 0:
            solved, pivot = {j: -c for j, c in solved.items()}, -pivot
        for basic, row in self.rows.items():
            if entering in row:
                common = gcd(row[entering], pivot)
                times, keep = row.pop(entering) // common, pivot // common
                new = {j: c * keep for j, c in row.items()} if keep > 1 else row
                for j, c in solved.items():
                    if total := new.get(j, 0) + times * c:
                        new[j] = total
                    else:
                        del new[j]
                scale = self.scales[basic] * keep
                divisor = gcd(scale, *new.values())
                self.rows[basic] = {j: c // divisor for j, c in new.items()} if divisor > 1 else new
                self.scales[basic] = scale // divisor
                self.work += (len(new) + len(solved)) * (1 + scale.bit_length() // 256) ** 2
        self.work += len(self.rows)
        self.rows[entering], self.scales[entering] = solved, pivot
