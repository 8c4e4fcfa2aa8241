"""Regions of the symbols' values: short descriptions of them, and proofs that two agree.

A region is a list of parts, each a list of conditions, as in the checker's `lemmas/regions.py`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import prod

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.rationals import Rational, text
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Poly
from exact.numbers.conditions import proving
from exact.numbers.conditions.algebra import conditions_document, factors

Conditions = Sequence[Condition]
Region = Sequence[Conditions]
Point = dict[str, Fraction]

_MAX_SPLITS = 40
_WEAKER = {">": [">=", "!="], "<": ["<=", "!="], "=": [">=", "<="]}


def is_in(region: Region, point: Point) -> bool:
    """Does the point meet all the conditions of some part?"""
    return any(all(condition.holds_at(point) for condition in part) for part in region)


def counterexample(given: Conditions, region: Region, names: Iterable[str] = ()) -> Point | None:
    """A point that meets what is given, outside the region; None if there is proved to be none.

    Raises `Undecided` otherwise. Those of `names` that do not matter are given the number 1.
    """
    try:
        proving.cover(given, region)
    except proving.Counterexample as found:
        return dict.fromkeys(names, Fraction(1)) | found.point
    return None


def is_covered(given: Conditions, region: Region) -> bool:
    """Is it proved that whatever meets the given conditions is in the region?"""
    with suppress(Undecided):
        return counterexample(given, region) is None
    return False


def strictly(conditions: Conditions) -> list[Condition]:
    """Without their boundaries; but an equation stays."""
    return [Condition(poly, {"<=": "<", ">=": ">"}.get(sign, sign)) for poly, sign in conditions]


def simplest_region(given: Conditions, region: Region) -> list[list[Condition]]:
    """The same points within `given`, in few parts with few and short conditions."""
    parts = [piece for part in region for piece in _by_factors(given, part)]
    if len(parts) < 2:
        return parts
    if is_covered(given, parts):
        return [[]]
    for k in range(len(parts)):
        parts[k] = _widened(given, parts[k], parts)
    for part in sorted(parts, key=lambda part: -len(str(part))):
        others = list(parts)
        others.remove(part)
        parts = others if is_covered([*given, *part], others) else parts
    return parts


def _by_factors(given: Conditions, conditions: Conditions) -> list[list[Condition]]:
    """The parts that are not proved empty, with signs of factors in place of products'."""
    parts, pending, splits = [], [list(conditions)], 0
    while pending:
        part = pending.pop()
        if is_covered([*given, *part], []):
            continue
        part = proving.simplified(given, part)
        products = [each for each in part if sum(k for _, k in factors(each.poly)[1]) > 1]
        if products and splits < _MAX_SPLITS:
            part.remove(products[0])
            pending += [[*part, *way] for way in _ways(products[0])][::-1]
            splits += 1
        else:
            parts.append(part)
    return parts


def _ways(condition: Condition) -> Iterator[list[Condition]]:
    """How a product can have its sign, by its first factor and the rest."""
    constant, ((first, power), *others) = factors(condition.poly)
    rest = prod((factor**k for factor, k in others), start=Poly.of(constant))
    relation = condition.relation
    if relation == "!=" or (relation in "<>" and power % 2 == 0):
        yield [Condition(first, "!="), Condition(rest, relation)]
    elif relation == "=" or power % 2 == 0:
        yield from ([Condition(first, "=")], [Condition(rest, relation)])
    else:
        for sign in (1, -1):
            yield [
                Condition(sign * first, relation.replace("<", ">")),
                Condition(sign * rest, relation),
            ]


def _widened(given: Conditions, part: list[Condition], region: Region) -> list[Condition]:
    """Conditions are dropped or weakened, as long as the part stays within the region."""
    for condition in list(part):
        others = [other for other in part if other != condition]
        weaker = ([Condition(condition.poly, sign)] for sign in _WEAKER.get(condition.relation, ()))
        for instead in ([], *weaker):
            if is_covered([*given, *others, *instead], region):
                part = [x for each in part for x in (instead if each == condition else [each])]
                break
    return part


def region_document(region: Region) -> list[object]:
    """As the checker's `read_region` reads it."""
    return list(map(conditions_document, region))


def point_document(point: Point, names: Sequence[str]) -> dict[str, str]:
    """As the checker's `read_point` reads it."""
    return {name: text(point[name]) for name in names}


def prove_within(given: Conditions, inner: Region, outer: Region) -> list[Document]:
    """The proofs that `require_within` wants."""
    return [proving.cover([*given, *part], outer) for part in inner]


def where_document(
    names: Sequence[str], given: Conditions, sufficient: Region, necessary: Region | None = None
) -> Document:
    """What `check_where` wants. It has a point `at` if the claim fails at a rational one.

    Raises `Counterexample` if the necessary region is the larger, or `Undecided`.
    """
    when = simplest_region(given, sufficient)
    outer = sufficient if necessary is None else necessary
    node: Document = {
        "when": region_document(when),
        "if": prove_within(given, when, sufficient),
        "only_if": prove_within(given, outer, when) if all(when) else [],
    }
    with suppress(Undecided):
        if (point := counterexample(given, when, names)) is not None:
            node["at"] = point_document(point, names)
    return node


def point_text(point: Mapping[str, Rational], order: Sequence[str] = ()) -> str:
    """`V = 2, C = 1/2`."""
    names = [name for name in order if name in point] or sorted(point)
    return ", ".join(f"{name} = {text(point[name])}" for name in names)
