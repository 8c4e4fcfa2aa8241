"""Exactly where, within the assumptions, a claim about symbols holds.

A region is a list of parts, each a list of conditions. A point is in it if it meets all the
conditions of some part.

Lemma. Let a claim hold throughout one region, the sufficient, and nowhere outside another, the
necessary. If a stated region lies within the first and contains the second, then the claim holds
exactly there. Where the claim's own conditions are known, the two are one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..core.facts import Facts
from ..core.numerals import brief, read_rational
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_list, read_object
from ..numbers.multivariate import Point
from .conditions import Condition, read_conditions, require_covered

Region = Sequence[Sequence[Condition]]


@dataclass(frozen=True)
class Where(Facts):
    """Within the assumptions, the claim holds exactly in `when`."""

    when: Region
    at: Point | None  # numbers within the assumptions at which it fails

    @property
    def is_always(self) -> bool:
        """Does the claim hold for all the numbers assumed?"""
        return any(not part for part in self.when)

    @property
    def verdict(self) -> str:
        """Refuting takes a point at which the claim fails."""
        return "proved" if self.is_always else "undecided" if self.at is None else "refuted"

    def __str__(self) -> str:
        """What follows "it holds"."""
        if self.is_always:
            return "for all the numbers assumed"
        holds = (
            f"exactly when {region_words(self.when)}"
            if self.when
            else "for none of the numbers assumed"
        )
        return holds if self.at is None else f"{holds}, and fails at {point_words(self.at)}"


def region_words(region: Region) -> str:
    """The conditions for a reader, unless they are too long."""
    words = ", or ".join(" and ".join(map(str, part)) for part in region)
    return words if len(words) <= 400 else "the stated conditions hold"


def point_words(point: Point) -> str:
    """Such as `a = 1, b = 1/2`."""
    return ", ".join(f"{name} = {brief(number)}" for name, number in point.items())


def read_region(node: Json, where: str, names: Sequence[str]) -> Region:
    """Its conditions speak of these symbols alone."""
    region = [read_conditions(part, where) for part in read_list(node, where)]
    if any(poly.symbols - set(names) for part in region for poly, _ in part):
        raise Rejected(f"{where} has a name that is none of the symbols")
    return region


def is_in(region: Region, point: Point) -> bool:
    """Does the point meet all the conditions of some part?"""
    return any(all(condition.holds_at(point) for condition in part) for part in region)


def read_point(
    node: Json, where: str, names: Sequence[str], given: Sequence[Condition]
) -> dict[str, Fraction]:
    """A rational for each symbol, within the assumptions."""
    if type(node) is not dict or node.keys() != set(names):
        raise Rejected(f"{where} must give a rational for each symbol")
    point = {name: read_rational(node[name], where) for name in names}
    if not is_in([given], point):
        raise Rejected(f"{where} is not within the assumptions")
    return point


def require_within(
    given: Sequence[Condition], inner: Region, outer: Region, proofs: Json, where: str
) -> None:
    """There is a proof for each part of the inner region."""
    for part, proof in zip(inner, read_list(proofs, where, len(inner)), strict=True):
        require_covered([*given, *part], outer, proof, f"each of {where}")


def check_where(
    names: Sequence[str],
    given: Sequence[Condition],
    sufficient: Region,
    node: Json,
    where: str,
    necessary: Region | None = None,
) -> Where:
    """`node` has the region `when`, the proofs `if` and `only_if`, and perhaps a point `at`.

    The necessary region may have further symbols, for which the claim says that numbers exist.
    """
    read_object(node, where, "when if only_if", optional="at")
    when = read_region(node["when"], f"{where}.when", names)
    require_within(given, when, sufficient, node["if"], f"{where}.if")
    necessary = sufficient if necessary is None else necessary
    if all(when):  # else it is everywhere
        require_within(given, necessary, when, node["only_if"], f"{where}.only_if")
    else:
        read_list(node["only_if"], f"{where}.only_if", 0)
    point = read_point(node["at"], f"{where}.at", names, given) if "at" in node else None
    if point is not None and is_in(when, point):
        raise Rejected(f"the claim does not fail at {where}.at")
    return Where(when, point)
