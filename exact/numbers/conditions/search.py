"""The search for a proof that conditions are impossible, or for a point that meets them.

Each step makes the case simpler: it takes a polynomial apart into factors, fixes a sign that is
needed, or eliminates a variable. A step that loses information may fail; then the next is tried.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, islice

from exact.check.numbers.polynomials import ANY, Signs
from exact.numbers.conditions import elimination
from exact.numbers.conditions.cases import (
    NEGATIVE,
    POSITIVE,
    ZERO,
    Atom,
    Case,
    Closed,
    Identity,
    Proof,
    factored,
    leaf,
    sign_of,
    split,
)
from exact.numbers.conditions.elimination import Bound, bounds_on, slope_of, with_variable
from exact.numbers.conditions.identities import products_of, solve_linear
from exact.numbers.conditions.samples import Values, sample, values_for

Step = Callable[[Case], Proof]

_COST_OF_PRODUCTS = 8  # in cases
_MAX_DEPTH = 70
_MAX_TERMS = 2000


class Met(Exception):
    """The conditions hold at these values. A variable that is left out may be anything."""

    def __init__(self, values: Values) -> None:
        self.values = values


class Stuck(Exception):
    """This way of going on gives neither a proof nor a point."""


class Exhausted(Exception):
    """The search has reached its limit."""


class Search:
    """Over so many variables, and through at most so many cases."""

    def __init__(self, count: int, cases: int) -> None:
        self.variables, self.cases_left, self.depth = range(count), cases, 0

    def refute(self, parent: Case, change: Callable[[Case], object] | None = None) -> Proof:
        """A proof that the case is impossible after this change. Raises `Met` or `Stuck`."""
        self.cases_left -= 1
        if self.cases_left < 0:
            raise Exhausted
        case = Case(parent.known, parent.active)
        self.depth += 1
        try:
            if change:
                change(case)
            _factor(case)
            return case.justified(self._refute_factored(case))
        except Closed as closed:
            return case.justified(closed.proof)
        finally:
            self.depth -= 1

    def assuming(self, case: Case, atom: Atom, signs: Signs) -> Proof:
        """Refute the part of the case where the polynomial has these signs."""
        return self.refute(case, lambda inner: inner.assume(atom, signs))

    def _refute_factored(self, case: Case) -> Proof:
        if self.depth > _MAX_DEPTH or any(len(atom.poly) > _MAX_TERMS for atom in case.active):
            raise Stuck
        used = [k for k in self.variables if with_variable(case, k)]
        facts = [(atom.poly, case.signs(atom)) for atom in case.active]
        if (values := sample(facts, used, 30 if self.depth == 1 else 4)) is not None:
            raise Met(values)
        for step in islice(self._steps(case, used), 3):
            try:
                return step(case)
            except Stuck:
                continue
        raise Stuck

    def _steps(self, case: Case, used: list[int]) -> Iterator[Step]:
        """Alternatives, the most promising first. One that loses nothing ends them."""
        atoms = sorted(case.active, key=lambda atom: (atom.degree, len(atom.poly)))
        degree = atoms[-1].degree
        if len(used) > 1:
            values = solve_linear(case, [[(atom, 1)] for atom in atoms])
            values = dict.fromkeys(used, 0) | values
            if _meets(case, values):
                raise Met(values)
        equations = [
            (slope_of(atom, k).degree, k, atom)
            for atom in atoms
            for k in used
            if case.signs(atom) == ZERO and atom.degrees[k] == 1
        ]
        unsigned = [f for a in atoms if _is_product(a) for f, _ in factored(a)[1]]
        unsigned = [atom for atom in unsigned if len(case.signs(atom)) > 1]
        unequal = [a for a in atoms if case.signs(a) == ANY - ZERO and a.degree == 1]
        if equations and (not unsigned or min(each[0] for each in equations) == 0):
            _, variable, equation = min(equations, key=lambda each: each[0])
            yield partial(self._solve, equation, variable)
        elif unsigned or (unequal and degree == 1):
            yield partial(self._by_sign, min(unsigned or unequal, key=lambda atom: atom.degree))
        else:
            if len(used) > 1 and 1 < degree <= 4:
                self.cases_left -= _COST_OF_PRODUCTS
                solve_linear(case, products_of(case, degree))
            for variable in sorted(used, key=partial(_cost, case)):
                yield partial(self._eliminate, variable)

    def _by_sign(self, atom: Atom, case: Case) -> Proof:
        """Split off one of the polynomial's signs, and leave zero till last."""
        first = POSITIVE if 1 in case.signs(atom) else NEGATIVE
        inside, outside = (partial(self.assuming, case, atom, s) for s in (first, ANY - first))
        return split(atom, first, inside(), outside)

    def _lifting(self, variable: int, case: Case, change: Callable[[Case], object]) -> Proof:
        """Refute what is left without the variable, or extend a point of it by a value."""
        try:
            return self.refute(case, change)
        except Met as met:
            values = {k: met.values.get(k, 0) for k in self.variables if k != variable}
            facts = [(atom.poly.subs(values), case.signs(atom)) for atom in case.active]
            for value in values_for(variable, facts):
                raise Met(values | {variable: value}) from None
            raise Stuck from None

    def _solve(self, equation: Atom, variable: int, case: Case) -> Proof:
        slope = slope_of(equation, variable)
        if len(case.signs(slope)) > 1:
            return self._by_sign(slope, case)
        if case.signs(slope) == ZERO:
            return self.refute(case, partial(_drop_variable, equation, variable))
        change = partial(elimination.substitute, equation=equation, variable=variable)
        return self._lifting(variable, case, change)

    def _eliminate(self, variable: int, case: Case) -> Proof:
        atoms = with_variable(case, variable)
        curved = [atom for atom in atoms if atom.degrees[variable] > 1]
        for atom in (atom for atom in atoms if atom not in curved):
            slope = slope_of(atom, variable)
            if len(case.signs(slope)) > 1:
                return self._by_sign(slope, case)
            if case.signs(slope) == ZERO:
                return self.refute(case, partial(_drop_variable, atom, variable))
            if {-1, 1} <= case.signs(atom) or (curved and len(case.signs(atom)) > 1):
                return self._by_sign(atom, case)
        if not curved:
            return self._lifting(variable, case, partial(elimination.project, variable=variable))
        lower, upper = bounds_on(case, variable)
        for side, direction in ((lower, 1), (upper, -1)):
            for first, second in combinations(side, 2):
                return self._tighten(first, second, direction, case)
        if lower and upper:
            gap, identity = elimination.gap_between(lower[0], upper[0])
            if case.signs(gap) != POSITIVE:
                return self.refute(case, lambda inner: inner.derive(gap, identity))
        for atom in curved if lower or upper else ():
            try:
                return self._expand(
                    elimination.expansion(atom, variable, lower + upper), variable, case
                )
            except Stuck:
                continue
        return self._by_sign(_cut(case, variable, curved, lower + upper), case)

    def _tighten(self, first: Bound, second: Bound, direction: int, case: Case) -> Proof:
        """Of two strict bounds on one side, keep the closer."""
        gap = elimination.gap_between(first, second)[0]
        if {-1, 1} <= case.signs(gap):
            return self._by_sign(gap, case)
        looser = first if -direction in case.signs(gap) else second
        return self.refute(case, lambda inner: inner.active.pop(looser.atom))

    def _expand(self, identity: Identity, variable: int, case: Case) -> Proof:
        """Show that each coefficient has a sign that the polynomial must not have."""
        signs = case.product_signs(*identity[0])
        if {-1, 1} <= signs:
            raise Stuck
        for wanted in sorted(signs - ZERO) or (-1, 1):
            try:
                return self._coefficients(identity, 1, wanted, variable, case)
            except Stuck:
                continue
        raise Stuck

    def _coefficients(
        self, identity: Identity, index: int, wanted: int, variable: int, case: Case
    ) -> Proof:
        """The terms before `index` have the wanted sign, or are zero."""
        if case.contradicts(identity):
            return leaf(identity)
        terms = [(c, own) for c, own in identity[index:] if own[0][0].poly]
        if not terms:  # all may be zero at once, so one more sign is needed
            weak = [own[0][0] for _, own in identity if len(case.signs(own[0][0])) > 1]
            _, first_factors = identity[0]
            second, _ = first_factors[1]
            if len(case.signs(second)) > 1:
                weak.append(second)
            if not weak:
                raise Stuck
            return self._by_sign(weak[0], case)
        factor, ((coefficient, _), *others) = identity[index]
        (rest,) = case.product_signs(factor, others)
        good = frozenset([0, wanted * rest])
        if case.signs(coefficient) <= good:
            return self._coefficients(identity, index + 1, wanted, variable, case)
        if not case.signs(coefficient) & good:
            raise Stuck

        def otherwise(inner: Case) -> None:
            elimination.project(inner, variable)
            inner.assume(coefficient, ANY - good)

        failing = self._lifting(variable, case, otherwise)
        known = Case(case.known | {coefficient: case.signs(coefficient) & good}, case.active)
        onward = partial(self._coefficients, identity, index + 1, wanted, variable, known)
        return split(coefficient, ANY - good, failing, onward)


def _is_product(atom: Atom) -> bool:
    constant, factors = factored(atom)
    return bool(constant != 1) or factors != [(atom, 1)]


def _factor(case: Case) -> None:
    """Learn the factors' signs, and set aside each product whose sign then follows."""
    before = None
    while before != case.known:
        before = dict(case.known)
        for atom in list(filter(_is_product, case.active)):
            constant, factors = factored(atom)
            identity = [(1, [(atom, 1)]), (-constant, factors)]
            if case.contradicts(identity):
                raise Closed(identity)
            for factor, _ in factors:
                case.derive(factor, identity)
            if case.product_signs(constant, factors) <= case.signs(atom):
                del case.active[atom]


def _drop_variable(atom: Atom, variable: int, case: Case) -> None:
    """The polynomial is linear in the variable, with a slope that is zero."""
    level, slope = map(Atom, atom.coefficients(variable))
    symbol = Atom(atom.poly.context().gen(variable))
    case.derive(level, [(1, [(atom, 1)]), (-1, [(level, 1)]), (-1, [(slope, 1), (symbol, 1)])])
    del case.active[atom]


def _meets(case: Case, values: Values) -> bool:
    found = ((atom, atom.poly.subs(values)) for atom in case.active)
    return all(sign_of(x.leading_coefficient() if x else 0) in case.signs(a) for a, x in found)


def _cost(case: Case, variable: int) -> tuple[int, int, int]:
    atoms = with_variable(case, variable)
    unknown = sum(len(case.signs(slope_of(atom, variable))) > 1 for atom in atoms)
    return max(atom.degrees[variable] for atom in atoms), unknown, len(atoms)


def _cut(case: Case, variable: int, curved: list[Atom], bounds: list[Bound]) -> Atom:
    """A polynomial whose sign narrows the variable's range: a quadratic's slope, or a midpoint."""
    for atom in (atom for atom in curved if atom.degrees[variable] == 2):
        slope = slope_of(atom, variable)
        if len(case.signs(slope)) > 1:
            return slope
    symbol = curved[0].poly.context().gen(variable)
    if len(bounds) == 2:
        first, second = bounds
        if first.slope.is_constant() and second.slope.is_constant():
            return Atom(symbol + (first.level / first.slope + second.level / second.slope) / 2)
    elif not bounds:
        return Atom(symbol)
    elif bounds[0].slope.is_constant() and bounds[0].level.is_constant():
        slope = bounds[0].slope.leading_coefficient()
        end = -bounds[0].level(*[0] * len(curved[0].degrees)) / slope
        return Atom(symbol - end - sign_of(slope) * (1 + abs(end)))
    raise Stuck
