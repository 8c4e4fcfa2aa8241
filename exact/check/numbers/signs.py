"""The sign of an integer polynomial at a real algebraic point, or all the way between two.

Lemma. If p's Bernstein coefficients on a closed interval all have one strict sign, p has no root
there. Let a < b be roots of f and g, each alone in its bracket, and write p = f^i g^j q. If q has
no root from a's bracket to b's, both included, and f and g have none there but a and b, then p has
no root strictly between a and b. It therefore has the sign that it has at any one point between.
An infinite end is replaced by Fujiwara's bound, beyond which there is no root.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, count, pairwise, zip_longest
from math import floor
from operator import mul

from ..core.numerals import as_integers, brief, read_rational
from ..core.outcomes import Rejected, Undecided
from ..core.shapes import Json, read_list
from ..core.work import limit_work, spend
from .algebraic import Real, Root, read_real, same
from .polynomials import Polynomial, scaled_bernstein, trim
from .scalars import sign

End = Real | str  # or "-inf" or "inf"

_MAX_BISECTIONS = 1000
_NARROWINGS = (16, 32, 64, 128, 256, 512)


def combine(terms: Iterable[tuple[Polynomial, Polynomial]]) -> Polynomial:
    """The sum of the products of these pairs of integer polynomials."""
    pairs = [(p, q) for p, q in terms if p and q]
    if not pairs:
        return ()
    # Coefficient i of each p meets coefficient j of its q.
    lefts, rights = (list(zip_longest(*side, fillvalue=0)) for side in zip(*pairs, strict=True))
    spend(len(pairs) * len(lefts) * len(rights) * _length(*lefts) * _length(*rights))
    total = [0] * (len(lefts) + len(rights))
    for i, left in enumerate(lefts):
        for j, right in enumerate(rights, i):
            total[j] += sum(map(mul, left, right))
    return trim(total)


def cross(p: Polynomial, q: Polynomial, r: Polynomial, s: Polynomial) -> Polynomial:
    """The numerator of p/q - r/s."""
    return combine([(p, s), (r, tuple(-c for c in q))])


def _length(*lists: Sequence[int]) -> int:
    return 8 + max(map(int.bit_length, chain(*lists))) // 64


def _has_no_root(p: Polynomial, low: Fraction | None, high: Fraction | None) -> bool:
    """Is that shown for the closed interval? None is an infinite end."""
    if len(p) == 1:
        return True
    if low is None or high is None:
        excess = (c.bit_length() - p[-1].bit_length() + 1 for c in reversed(p[:-1]))
        bound = Fraction(2 ** (2 + max(0, *(bits // k for k, bits in enumerate(excess, 1)))))
        low = min(-bound, high or -bound) if low is None else low
        high = max(bound, low) if high is None else high
    pending = [(low, high)]
    for _ in range(_MAX_BISECTIONS):
        ends = pending.pop()
        (a, b), unit = as_integers(ends)
        spend(len(p) ** 2 * (_length(p) + len(p) * _length((a, b, unit))) * _length((a, b, unit)))
        scaled = scaled_bernstein(
            tuple(c * unit ** (len(p) - 1 - k) for k, c in enumerate(p)), a, b
        )
        if scaled[0] * scaled[-1] <= 0:
            return False
        if min(scaled) <= 0 <= max(scaled):
            middle = (ends[0] + ends[1]) / 2
            pending += [(ends[0], middle), (middle, ends[1])]
        if not pending:
            return True
    return False


def _quotient(p: Polynomial, divisor: Polynomial) -> Polynomial | None:
    """If it has integer coefficients, and there is no remainder."""
    rest, quotient = list(p), []
    spend(len(p) * len(divisor) * _length(p) * _length(divisor))
    while len(rest) >= len(divisor):
        factor, remainder = divmod(rest[-1], divisor[-1])
        if remainder:
            return None
        for k, c in enumerate(divisor, len(rest) - len(divisor)):
            rest[k] -= factor * c
        quotient.append(factor)
        rest.pop()
    return None if any(rest) else tuple(reversed(quotient))


def _factor(end: End) -> Polynomial:
    if isinstance(end, Fraction):
        return -end.numerator, end.denominator
    return end.polynomial if isinstance(end, Root) else ()


def _bracket(end: End) -> tuple[Fraction | None, Fraction | None]:
    if isinstance(end, Root):
        return end.low, end.high
    return (None, None) if isinstance(end, str) else (end, end)


def _narrowed(end: End, halvings: int) -> End:
    return end.narrowed(halvings) if isinstance(end, Root) else end


def sign_at(p: Polynomial, point: Real) -> int:
    """The exact sign of p at a rational or an algebraic number."""
    if not isinstance(point, Root):
        total, power, (top, bottom) = 0, 1, point.as_integer_ratio()
        for c in reversed(p):
            total, power = total * top + c * power, power * bottom
        return sign(total)
    if not p or _quotient(p, point.polynomial):
        return 0
    for halvings in _NARROWINGS:
        if _has_no_root(p, point.low, point.high):
            return sign_at(p, point.low)
        point = point.narrowed(halvings)
    raise Undecided("a sign at an irrational point is unknown: two roots are too close to separate")


def _is_misordered(low: End, high: End) -> bool:
    if isinstance(low, str) or isinstance(high, str):
        return False
    least, most = (
        low.low if isinstance(low, Root) else low,
        high.high if isinstance(high, Root) else high,
    )
    return least >= most or same(low, high)


class Point:
    """One number, with the ends and the `sign` of an `OpenInterval`."""

    def __init__(self, at: Real) -> None:
        self.low = self.high = self.inside = at

    def sign(self, p: Polynomial, what: str) -> int:
        """The sign of p here."""
        return sign_at(p, self.inside)


class OpenInterval:
    """The open interval between two ends. `inside` is a short rational in it."""

    def __init__(self, low: End, high: End, where: str) -> None:
        self.low, self.high = self._ends = low, high
        for halvings in _NARROWINGS:
            above, below = _bracket(low)[1], _bracket(high)[0]
            if above is None or below is None or above < below:
                break
            low, high = self._ends = _narrowed(low, halvings), _narrowed(high, halvings)
        else:
            if _is_misordered(low, high):
                raise Rejected(f"{where} must increase")
            raise Undecided(f"two of {where} are too close to separate")
        start = (Fraction(0) if below is None else below - 2) if above is None else above
        longest = max(start.denominator, below.denominator if below else 1)
        limit_work(longest.bit_length(), longest, longest)
        shorts = (Fraction(floor(start * 2**k) + 1, 2**k) for k in count())
        self.inside = next(x for x in shorts if below is None or x < below)
        self._clear: set[Polynomial] = set()

    def sign(self, p: Polynomial, what: str) -> int:
        """The one sign that p has throughout."""
        if p and not self._is_clear(p):
            raise Rejected(f"{what} is not shown to keep its sign about {brief(self.inside)}")
        return sign_at(p, self.inside)

    def _is_clear(self, p: Polynomial) -> bool:
        factors = list(map(_factor, self._ends))
        for factor in factors:
            while factor and (quotient := _quotient(p, factor)):
                # The factor has one root in its own bracket, which is left out of the search.
                edges = [int(factors[0] == factor), int(factors[1] != factor)]
                if factor not in self._clear and len(factor) > 2 and not self._shows(factor, edges):
                    return False
                self._clear.add(factor)
                p = quotient
        return self._shows(p, [0, 1])

    def _shows(self, p: Polynomial, edges: list[int]) -> bool:
        """That p has no root between these edges of the ends' brackets."""
        low, high = self._ends
        for halvings in _NARROWINGS if isinstance(low, Root) or isinstance(high, Root) else (0,):
            if _has_no_root(p, _bracket(low)[edges[0]], _bracket(high)[edges[1]]):
                self._ends = low, high
                return True
            low, high = _narrowed(low, halvings), _narrowed(high, halvings)
        if self._may_be_too_close(p, (low, high), edges):
            raise Undecided("a root is too close to the end of a piece to separate from it")
        return False

    def _may_be_too_close(self, p: Polynomial, ends: tuple[End, End], edges: list[int]) -> bool:
        """Is p's sign in doubt only within the ends' narrowest brackets?"""
        roots = [end for end in ends if isinstance(end, Root)]
        if not roots or edges != [0, 1] or any(_quotient(p, root.polynomial) for root in roots):
            return False
        return _has_no_root(p, _bracket(ends[0])[1], _bracket(ends[1])[0])

    def is_nonzero(self, p: Polynomial) -> bool:
        """Is p shown to have no root inside, nor at a finite end?"""
        return bool(p) and self._shows(p, [0, 1])

    def split(self, node: Json, where: str) -> list["OpenInterval"]:
        """The intervals between the listed cuts, which must increase within it."""
        cuts = [read_real(cut, f"each of {where}") for cut in read_list(node, where)]
        return [OpenInterval(a, b, where) for a, b in pairwise([self.low, *cuts, self.high])]


Place = Point | OpenInterval


def read_range(node: Json, where: str) -> OpenInterval:
    """Two ends, each rational or infinite."""
    ends = zip(read_list(node, where, 2), ("-inf", "inf"), strict=True)
    low, high = (
        e if e == infinite else read_rational(e, f"each of {where}") for e, infinite in ends
    )
    return OpenInterval(low, high, where)
