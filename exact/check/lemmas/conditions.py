"""Signs of polynomials under assumptions.

Lemma. Terms that add up to the zero polynomial add up to zero at every point. So no point meets
conditions under which the terms' signs keep their sum from zero. (Stengle's Positivstellensatz,
1974, says that impossible conditions always have such a proof.)

To show that some alternative holds throughout the assumptions, suppose a point at which none does.
Cases split on a sign, or on which condition of an alternative fails, until each is impossible.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ..core.numerals import read_rational
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_choice, read_integer, read_list, read_object
from ..core.work import spend_steps
from ..numbers.multivariate import MAX_POWER, Point, Poly, read_poly
from ..numbers.polynomials import ANY, OPPOSITES, SIGNS, Signs
from ..numbers.scalars import sign
from .cases import require_all_closed

Case = Mapping[Poly, Signs]


class Condition(NamedTuple):
    """A polynomial in a relation to zero."""

    poly: Poly
    relation: str

    def negated(self) -> "Condition":
        """The condition that holds exactly where this one fails."""
        return Condition(self.poly, OPPOSITES[self.relation])

    def holds_at(self, point: Point) -> bool:
        """Does it hold at these numbers?"""
        return sign(self.poly.at(point)) in SIGNS[self.relation]

    def __str__(self) -> str:
        """With each term on the side where it is positive."""
        left = Poly(term for term in self.poly.terms.items() if term[1] > 0)
        return f"{left} {self.relation} {left - self.poly}"


def both_ways(conditions: Iterable[Condition]) -> set[tuple[Poly, Signs]]:
    """Each as it is and with its sides swapped, so that `a < b` and `b > a` give the same set."""
    return {
        (poly * side, frozenset(side * allowed for allowed in SIGNS[relation]))
        for poly, relation in conditions
        for side in (1, -1)
    }


def read_conditions(node: Json, where: str) -> list[Condition]:
    """A list of pairs: a polynomial, and its relation to zero."""
    pairs = (read_list(pair, f"each of {where}", 2) for pair in read_list(node, where))
    return [
        Condition(read_poly(poly, where), read_choice(relation, f"a relation in {where}", *SIGNS))
        for poly, relation in pairs
    ]


def require_covered(
    given: Iterable[Condition], alternatives: Sequence[Sequence[Condition]], proof: Json, where: str
) -> None:
    """Every real point that meets all that is given meets every condition of some alternative."""
    read_object(proof, where, "polynomials cases")
    listed = read_list(proof["polynomials"], f"{where}.polynomials")
    polynomials = [read_poly(node, f"each of {where}.polynomials") for node in listed]
    examine = partial(_examine, polynomials, alternatives)
    require_all_closed(_assuming({}, *given), proof["cases"], examine, f"{where}.cases")


def _signs(case: Case, poly: Poly) -> Signs:
    return case.get(poly, ANY if poly.constant is None else frozenset([sign(poly.constant)]))


def _assuming(case: Case, *conditions: Condition) -> Case:
    spend_steps(10 * (len(case) + sum(len(poly.terms) for poly, _ in conditions)))
    case = dict(case)
    for poly, relation in conditions:
        case[poly] = _signs(case, poly) & SIGNS[relation]
    return case


def _examine(
    polynomials: Sequence[Poly],
    alternatives: Sequence[Sequence[Condition]],
    case: Case,
    step: Json,
    where: str,
) -> list[Case]:
    keys = step if type(step) is dict else {}
    if "split" in keys:
        index, relation = read_list(read_object(step, where, "split")["split"], where, 2)
        poly = polynomials[read_integer(index, where, 0, len(polynomials) - 1)]
        condition = Condition(poly, read_choice(relation, where, *SIGNS))
        return [_assuming(case, condition.negated()), _assuming(case, condition)]
    if "fails" in keys:
        index = read_object(step, where, "fails")["fails"]
        conditions = alternatives[read_integer(index, where, 0, len(alternatives) - 1)]
        return [_assuming(case, condition.negated()) for condition in reversed(conditions)]
    _require_impossible(polynomials, case, read_object(step, where, "zero")["zero"], where)
    return []


def _require_impossible(polynomials: Sequence[Poly], case: Case, terms: Json, where: str) -> None:
    """Each term is a rational, and then pairs of a polynomial's position and its exponent."""
    total, total_signs = Poly(), {0}
    for node in read_list(terms, where):
        coefficient, factors = read_list(node, f"each term of {where}", 2)
        number = read_rational(coefficient, where)
        term, signs = Poly.of(number), {sign(number)}
        for factor in read_list(factors, where):
            index, exponent = read_list(factor, f"each factor of {where}", 2)
            poly = polynomials[read_integer(index, where, 0, len(polynomials) - 1)]
            term *= poly ** read_integer(exponent, f"an exponent in {where}", 1, MAX_POWER)
            signs = {a * b**exponent for a in signs for b in _signs(case, poly)}
        total += term
        sums = (ANY if a * b < 0 else [a or b] for a in total_signs for b in signs)
        total_signs = set().union(*sums)
    if total:
        raise Rejected(f"the terms of {where} do not add up to zero")
    if 0 in total_signs:
        raise Rejected(f"the signs of the terms of {where} allow a sum of zero")
