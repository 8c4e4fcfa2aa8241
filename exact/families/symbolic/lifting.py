"""From numbers that meet conditions at one point, to formulas that meet them around it.

Each tie at the point is solved for one unknown. An unknown that no tie holds is moved to a bound.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from random import Random

from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Poly, Ratio
from exact.numbers.conditions.algebra import cancelled, factors, from_flint, to_flint
from exact.numbers.regions import Conditions, Point, Region, is_in

_TRIES = 40


def unknown(name: str) -> Ratio:
    """A further symbol. Its name starts with _, which no symbol of a game does."""
    return Ratio.of(Poly.symbol(f"_{name}"))


def lift(conditions: Conditions, point: Point) -> dict[str, Ratio]:
    """A formula in the game's symbols for each unknown that the point gives a number."""
    point, free = dict(point), [name for name in point if name.startswith("_")]
    values = {name: Ratio.of(Poly.symbol(name)) for name in free}
    while free:
        conditions = [each for each in conditions if not each.poly.symbols.isdisjoint(free)]
        name, formula = _tie(conditions, point, free) or _bound(conditions, point, free[0])
        free.remove(name)
        point[name] = formula.at(point)
        values = {x: replaced(value, {name: formula}) for x, value in values.items()}
        conditions = list(dict.fromkeys(_near(each, name, formula, point) for each in conditions))
    return values


def replaced(formula: Ratio, values: Mapping[str, Ratio]) -> Ratio:
    """With formulas in place of these symbols, which they must not hold; in lowest terms."""
    for name in sorted(formula.symbols & values.keys()):
        names = sorted(formula.symbols | values[name].symbols)
        top, bottom = (to_flint(part, names) for part in (values[name].top, values[name].bottom))
        sides = [part.coefficients(name) or [Poly()] for part in (formula.top, formula.bottom)]
        degree = max(map(len, sides)) - 1
        cleared = (
            sum(to_flint(x, names) * top**k * bottom ** (degree - k) for k, x in enumerate(side))
            for side in sides
        )
        formula = Ratio(*(from_flint(side, names) for side in cleared))
    return cancelled(formula)


def _near(condition: Condition, name: str, formula: Ratio, point: Point) -> Condition:
    """The condition after the substitution, as far as its denominator keeps its sign."""
    if name not in condition.poly.symbols:
        return condition
    new = replaced(Ratio.of(condition.poly), {name: formula})
    return Condition(new.top if new.bottom.at(point) > 0 else -new.top, condition.relation)


def _roots(poly: Poly, names: Iterable[str], point: Point) -> Iterator[tuple[str, Ratio]]:
    """What one of the names must be, for a factor that is linear in it to vanish."""
    for factor, _ in factors(poly)[1]:
        for name in names:
            parts = factor.coefficients(name)
            if len(parts) == 2 and parts[1].at(point):
                yield name, cancelled(Ratio(-parts[0], parts[1]))


def _tie(conditions: Conditions, point: Point, free: Sequence[str]) -> tuple[str, Ratio] | None:
    ties = [each for each in conditions if not each.poly.at(point)]
    for tie in sorted(ties, key=lambda each: (each.relation != "=", len(each.poly.terms))):
        for name, root in _roots(tie.poly, free, point):
            if root.at(point) == point[name]:
                return name, root
    return None


def _bound(conditions: Conditions, point: Point, name: str) -> tuple[str, Ratio]:
    """The nearest bound on either side if that is allowed, and else something between the two."""
    own = [each for each in conditions if name in each.poly.symbols]
    roots = {root: root.at(point) for each in own for _, root in _roots(each.poly, [name], point)}
    below = [root for root, number in roots.items() if number < point[name]]
    above = [root for root, number in roots.items() if number > point[name]]
    ends = [
        pick(side, key=roots.__getitem__) for pick, side in ((max, below), (min, above)) if side
    ]
    inside = [(ends[0] + ends[1]) / 2] if ends[1:] else [x + (1 if below else -1) for x in ends]
    for formula in [*sorted(ends, key=lambda end: len(end.symbols)), *inside]:
        if is_in([own], {**point, name: formula.at(point)}):
            return name, cancelled(formula)
    return name, Ratio.of(point[name])


def off_ties(point: Point, given: Conditions, covered: Region) -> Point:
    """A point nearby that is not yet covered either. Simple numbers tie by accident."""
    generator = Random(0)

    def moved(names: Iterable[str]) -> Point | None:
        for attempt in range(_TRIES):
            size = 1009 * 2 ** (2 + attempt // 4)
            near = point | {
                x: point[x] + Fraction(generator.randint(-999, 999), size) for x in names
            }
            if is_in([given], near) and not is_in(covered, near):
                return near
        return None

    if (near := moved(list(point))) is not None:
        return near
    for name in list(point):  # an equation may hold some of them still
        point = moved([name]) or point
    return point


def signs_at(conditions: Conditions, point: Point) -> list[Condition]:
    """Conditions on single factors that hold at the point, and imply these."""
    found = []
    for poly, relation in conditions:
        constant, parts = factors(poly)
        zeros = [(factor, power) for factor, power in parts if not factor.at(point)]
        if relation == "=":
            found.append(Condition(zeros[0][0], "="))
            continue
        for factor, power in parts:
            is_strict = relation not in ("<=", ">=")
            value = factor.at(point)
            if value and (is_strict or power % 2):
                found.append(
                    Condition(factor if value > 0 else -factor, ">" if is_strict else ">=")
                )
                constant *= value**power
        if zeros:
            sign = Poly.of(1 if constant > 0 else -1)
            found.append(Condition(prod((x**k for x, k in zeros), start=sign), relation))
    return found
