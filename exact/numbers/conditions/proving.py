"""Questions about conditions on symbols, answered with a proof or with a point."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import prod

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Poly
from exact.check.numbers.polynomials import ANY, RELATIONS, SIGNS, Signs
from exact.numbers.algebraic import to_fmpq, to_fraction
from exact.numbers.conditions.algebra import factors, to_flint
from exact.numbers.conditions.cases import Atom, Case, Closed, Proof, proof_document
from exact.numbers.conditions.search import Exhausted, Met, Search, Stuck

Conditions = Sequence[Condition]
Point = dict[str, Fraction]

_MAX_CASES = 1500  # and more for each condition that may fail
_FEW_CASES = 150  # for a question whose answer may only shorten a formula


class Counterexample(Exception):
    """At this point the assumptions hold, and no alternative does."""

    def __init__(self, point: Point) -> None:
        super().__init__(point)
        self.point = point


def cover(given: Iterable[Condition], alternatives: Iterable[Iterable[Condition]]) -> Document:
    """The proof that `require_covered` wants. Raises `Counterexample` or `Undecided`."""
    answer = _answer(tuple(given), tuple(map(tuple, alternatives)), _MAX_CASES)
    if answer is None:
        raise Undecided("the sign of a formula could be neither proved nor refuted")
    if isinstance(answer, dict):
        raise Counterexample(dict(answer))
    return proof_document(*answer)


def implies(given: Iterable[Condition], goals: Iterable[Condition]) -> bool:
    """Is it proved that the goals hold wherever the given conditions do?"""
    return isinstance(_answer(tuple(given), (tuple(goals),), _FEW_CASES), tuple)


@lru_cache(maxsize=20_000)
def _answer(
    given: tuple[Condition, ...], alternatives: tuple[tuple[Condition, ...], ...], cases: int
) -> tuple[Proof, list[str]] | Point | None:
    question = _Question(given, alternatives, cases)
    try:
        return question.prove(given, list(range(len(alternatives)))), question.names
    except Counterexample as found:
        return found.point
    except (Stuck, Exhausted):
        return None


class _Question:
    """A point is sought. While it meets an alternative, one condition of that is made to fail."""

    def __init__(self, given: Conditions, alternatives: Sequence[Conditions], cases: int) -> None:
        polynomials = dict.fromkeys(poly for poly, _ in chain(given, *alternatives))
        self.names = sorted({name for poly in polynomials for name in poly.symbols}) or [""]
        self.atoms = {poly: Atom(to_flint(poly, self.names)) for poly in polynomials}
        self.alternatives = alternatives
        self.search = Search(len(self.names), cases + 50 * sum(map(len, alternatives)))

    def prove(self, given: Conditions, left: list[int]) -> Proof:
        if len(self.alternatives) == len(left) == 1:
            return self._branch(given, left, left[0])
        try:
            return self._refute(given)
        except Met as met:
            values = (to_fmpq(met.values.get(k, 0)) for k in range(len(self.names)))
            point = dict(zip(self.names, map(to_fraction, values), strict=True))
            is_real = _all_hold(given, point)  # a step that loses information may mislead
            held = [k for k in left if not is_real or _all_hold(self.alternatives[k], point)]
            if is_real and not held:
                raise Counterexample({name: x for name, x in point.items() if name}) from None
        except Stuck:
            held = left
        if not held:
            raise Stuck
        return self._branch(given, left, min(held, key=lambda k: len(self.alternatives[k])))

    def _refute(self, given: Conditions) -> Proof:
        case = Case({}, ())
        try:
            for poly, relation in given:
                case.assume(self.atoms[poly], SIGNS[relation])
        except Closed as closed:
            return closed.proof
        return self.search.refute(case)

    def _branch(self, given: Conditions, left: list[int], chosen: int) -> Proof:
        others, parts, is_stuck = [k for k in left if k != chosen], [], False
        for condition in self.alternatives[chosen]:
            try:
                parts.append(self.prove([*given, condition.negated()], others))
            except Stuck:  # another condition may yet fail at a point
                is_stuck = True
                continue
            if self.atoms[condition.poly] not in parts[-1].uses:
                return parts[-1]
        if is_stuck:
            raise Stuck
        return Proof("fails", chosen, parts, frozenset().union(*(part.uses for part in parts)))


def _all_hold(conditions: Conditions, point: Point) -> bool:
    return all(condition.holds_at(point) for condition in conditions)


def simplified(given: Conditions, conditions: Iterable[Condition]) -> list[Condition]:
    """Equivalent where `given` holds: without factors of known sign, or conditions that follow."""
    kept = _merged(_monic(condition) for condition in conditions)
    for condition in sorted(kept, key=lambda each: -len(str(each.poly))):
        others = [other for other in kept if other != condition]
        kept = others + _shortened([*given, *others], condition)
    kept = _merged(kept)
    for condition in sorted(kept, key=lambda each: -len(str(each.poly))):
        others = [other for other in kept if other != condition]
        kept = others if implies([*given, *others], [condition]) else kept
    return sorted(kept, key=lambda each: (len(each.poly.terms), str(each)))


def _merged(conditions: Iterable[Condition]) -> list[Condition]:
    signs: dict[Poly, Signs] = {}
    for poly, relation in conditions:
        signs[poly] = signs.get(poly, ANY) & SIGNS[relation]
    if not all(signs.values()):
        return [Condition(Poly(), ">")]
    return [Condition(poly, RELATIONS[own]) for poly, own in signs.items()]


def _signed(parts: Iterable[tuple[Poly, int]], sign: int, relation: str) -> Condition:
    poly = prod((factor ** (2 - power % 2) for factor, power in parts), start=Poly.of(1))
    return Condition(poly, RELATIONS[frozenset(sign * each for each in SIGNS[relation])])


def _monic(condition: Condition) -> Condition:
    constant, parts = factors(condition.poly)
    return _signed(parts, 1 if constant > 0 else -1, condition.relation) if constant else condition


def _shortened(given: Conditions, condition: Condition) -> list[Condition]:
    """Nothing, if it follows; else the condition on those of its factors that may change sign."""
    if implies(given, [condition]):
        return []
    parts, sign, is_zero_out = [], 1, 0 not in SIGNS[condition.relation]
    nonzero = []
    for factor, power in factors(condition.poly)[1]:
        if implies(given, [Condition(factor, ">")]):
            continue
        if implies(given, [Condition(factor, "<")]):
            sign *= (-1) ** power
        elif is_zero_out and (power % 2 == 0 or condition.relation == "!="):
            nonzero.append(Condition(factor, "!="))
        elif is_zero_out and implies(given, [Condition(factor, ">=")]):
            nonzero.append(Condition(factor, ">"))
        elif is_zero_out and implies(given, [Condition(factor, "<=")]):
            nonzero.append(Condition(factor, "<"))
            sign = -sign
        else:
            parts.append((factor, 1 if condition.relation == "=" else power))
    return [*nonzero, _signed(parts, sign, condition.relation)] if condition.poly else [condition]
