"""Expected values, from antiderivatives that the certificate gives.

Lemma. If G is continuous on a closed interval and has the derivative g inside it, the integral of g
is the difference of G's values at the ends, or of its limits at infinite ends. A formula changes
sign only finitely often (Wilkie, 1996), so the integral converges absolutely. A density gives no
weight to the cuts between the intervals; atoms are summed one by one, with their ties.

At infinity, exp of a polynomial that falls without bound vanishes faster than any power grows.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ....core.outcomes import Undecided
from ....core.shapes import Json, read_list, read_object
from ....numbers.multivariate import Poly, Ratio
from .expressions import (
    ONE,
    ZERO,
    Comparison,
    Formula,
    Pieces,
    between,
    derivative,
    minus,
    read_formula,
    words,
)
from .regions import Region

DRAWN = "_u"  # the variable of integration
Ends = tuple[Formula | None, Formula | None]  # None is no bound


class Spread(NamedTuple):
    """Probability spread over an interval. With a "cdf" F, its mass is F(high) - F(low)."""

    kind: str  # "density" or "cdf"
    formula: Formula  # in `DRAWN`
    low: Formula | None
    high: Formula | None

    @property
    def density(self) -> Formula:
        """The density: given, or the derivative of the distribution function."""
        return self.formula if self.kind == "density" else derivative(self.formula, DRAWN)

    @property
    def ends(self) -> Ends:
        """The interval on which it is spread."""
        return self.low, self.high


class Lottery(NamedTuple):
    """A mixed strategy: atoms with their probabilities, and parts with a density."""

    atoms: tuple[tuple[Formula, Formula], ...] = ()  # each number, with its probability
    spreads: tuple[Spread, ...] = ()


CERTAIN = Lottery(((ZERO, ONE),))


class Draw(NamedTuple):
    """`variable` is drawn; each stage then gives a name its value, and the last is averaged."""

    variable: str
    lottery: Lottery
    stages: tuple[tuple[str, Pieces], ...]


def along(region: Region, ends: Ends, closure: str) -> Region:
    """The region, with the drawn number free between these ends."""
    return region.free(DRAWN).where(between(DRAWN, ends[0], ends[1], closure))


def in_order(ends: Ends) -> Iterator[Comparison]:
    """The condition that the low end is at most the high one, if both are finite."""
    low, high = ends
    if low is not None and high is not None:
        yield Comparison(minus(high, low), ">=")


def end_values(region: Region, primitive: Formula, ends: Ends) -> list[Ratio]:
    """The values at both ends of a formula that is continuous from one to the other."""
    region.require_all(in_order(ends), "an interval's ends are in order")
    general = along(region, ends, ">=").value(primitive)
    return [
        _limit(region, general, direction, words(primitive))
        if end is None
        else region.let(DRAWN, region.value(end)).value(primitive)
        for end, direction in zip(ends, (-1, 1), strict=True)
    ]


def integral(region: Region, integrand: Ratio, primitive: Formula, ends: Ends) -> Ratio:
    """`integrand` is a value on the open interval."""
    low, high = end_values(region, primitive, ends)
    inside = along(region, ends, ">")
    slope = inside.value(derivative(primitive, DRAWN))
    inside.require(slope - integrand, "=", "an antiderivative has the right derivative")
    return high - low


def _limit(region: Region, value: Ratio, direction: int, shown: str) -> Ratio:
    functions, purpose = region.ledger.functions, f"{shown[:100]} has a limit at infinity"
    varying = [x for x in functions.calls if x in value.symbols and DRAWN in functions.within([x])]
    for name in varying:
        function, argument = functions.calls[name]
        if function != "exp" or DRAWN in functions.within(argument.symbols - {DRAWN}):
            raise Undecided("limits at infinity are known only for quotients with exp in them")
        if DRAWN in argument.bottom.symbols:
            raise Undecided("limits at infinity are known only for exp of a polynomial")
        *lower, leading = argument.top.coefficients(DRAWN)
        region.require(Ratio(leading * direction ** len(lower), argument.bottom), "<", purpose)
    rest = value.substitute(dict.fromkeys(varying, 0))
    top, bottom = rest.top.coefficients(DRAWN), rest.bottom.coefficients(DRAWN)
    if not bottom or len(top) > len(bottom):
        raise Undecided(f"it is not shown that {purpose}")
    region.require(Ratio.of(bottom[-1]), "!=", purpose)
    return Ratio(top[-1], bottom[-1]) if len(top) == len(bottom) else Ratio.of(Poly())


def _outcome(region: Region, draw: Draw, drawn: Ratio, node: Json) -> Ratio:
    region, positions = (
        region.let(draw.variable, drawn),
        read_list(node, "pieces", len(draw.stages)),
    )
    for (name, pieces), position in zip(draw.stages, positions, strict=True):
        value = region.piece(pieces, position)
        region = region.let(name, value)
    return value


def _spread_mean(region: Region, draw: Draw, spread: Spread, node: Json) -> Ratio:
    cuts = read_list(read_object(node, "each of spreads", "cuts parts")["cuts"], "cuts")
    points = [spread.low, *(read_formula(cut, "a cut", region.values) for cut in cuts), spread.high]
    total, parts = Ratio.of(0), read_list(node["parts"], "parts", len(points) - 1)
    for ends, part in zip(pairwise(points), parts, strict=True):
        read_object(part, "each of parts", "pieces primitive")
        inside = along(region, ends, ">")
        outcome = _outcome(inside, draw, inside.value(DRAWN), part["pieces"])
        primitive = read_formula(part["primitive"], "an antiderivative", inside.values)
        total += integral(region, outcome * inside.value(spread.density), primitive, ends)
    return total


def mean(region: Region, draw: Draw, node: Json) -> Ratio:
    """The draw's expected value, throughout the region."""
    read_object(node, "each of means", "atoms spreads")
    total, (atoms, spreads) = Ratio.of(0), draw.lottery
    for (at, chance), part in zip(
        atoms, read_list(node["atoms"], "atoms", len(atoms)), strict=True
    ):
        total += region.value(chance) * _outcome(region, draw, region.value(at), part)
    parts = read_list(node["spreads"], "spreads", len(spreads))
    for spread, part in zip(spreads, parts, strict=True):
        total += _spread_mean(region, draw, spread, part)
    return total
