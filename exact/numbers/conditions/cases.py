"""What is known in one case of a search, and the proofs that close cases."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

from exact.base.game import Document
from exact.check.numbers.polynomials import ANY, RELATIONS, Signs
from exact.numbers.conditions.algebra import Flint, from_flint, poly_document

NEGATIVE, ZERO, POSITIVE = (frozenset([sign]) for sign in (-1, 0, 1))


class Atom:
    """A FLINT polynomial that can be a key."""

    def __init__(self, poly: Flint) -> None:
        self.poly, self._key = poly, (poly.context().nvars(), str(poly))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Atom) and self._key == other._key

    @cached_property
    def degrees(self) -> list[int]:
        """In each variable."""
        return [max(0, int(degree)) for degree in self.poly.degrees()]

    @cached_property
    def degree(self) -> int:
        """The total degree, which is 0 for any constant."""
        return max(0, int(self.poly.total_degree()))

    def coefficients(self, variable: int) -> list[Flint]:
        """As a polynomial in one variable, from the constant term up."""
        found, poly = [], self.poly
        for power in range(1, self.degrees[variable] + 2):
            found.append(poly.subs({variable: 0}))
            poly = poly.derivative(variable) / power
        return found


Product = Sequence[tuple[Atom, int]]  # with exponents
Identity = Sequence[tuple[Any, Product]]  # terms with FLINT coefficients, which add up to zero


@lru_cache(maxsize=20_000)
def factored(atom: Atom) -> tuple[Any, Product]:
    """A constant, and the irreducible factors."""
    constant, found = atom.poly.factor()
    return constant, [(Atom(factor), int(power)) for factor, power in found]


class Proof(NamedTuple):
    """One step, and the proofs of the cases that it leaves."""

    kind: str  # its key in a certificate
    data: Any
    parts: Sequence["Proof"]
    uses: frozenset[Atom]  # whose known signs it relies on


def leaf(identity: Identity) -> Proof:
    """The proof that closes a case by this identity."""
    return Proof("zero", identity, (), frozenset(a for _, own in identity for a, _ in own))


def split(atom: Atom, signs: Signs, inside: Proof, outside: Callable[[], Proof]) -> Proof:
    """Where one side's proof does not use the sign, it serves for both."""
    if atom not in inside.uses:
        return inside
    other = outside()
    if atom not in other.uses:
        return other
    return Proof("split", (atom, RELATIONS[signs]), (inside, other), inside.uses | other.uses)


def sign_of(number: Any) -> int:
    """-1, 0 or 1."""
    return int(number > 0) - int(number < 0)


class Closed(Exception):
    """What is known is contradictory."""

    def __init__(self, identity: Identity) -> None:
        self.proof = leaf(identity)


class Case:
    """Signs that are known, and the polynomials among them that still have to be reckoned with."""

    def __init__(self, known: dict[Atom, Signs], active: Iterable[Atom]) -> None:
        self.known, self.active = dict(known), dict.fromkeys(active)
        self._derived: list[tuple[Atom, Signs, Identity]] = []

    def signs(self, atom: Atom) -> Signs:
        """The signs that the polynomial may have here."""
        if atom in self.known or atom.degree:
            return self.known.get(atom, ANY)
        return frozenset([sign_of(atom.poly.leading_coefficient()) if atom.poly else 0])

    def product_signs(self, coefficient: Any, product: Product) -> set[int]:
        """The signs that a term may have here."""
        signs = {sign_of(coefficient)}
        for atom, power in product:
            signs = {a * b**power for a in signs for b in self.signs(atom)} if power else signs
        return signs

    def contradicts(self, identity: Identity) -> bool:
        """Do the terms' signs keep their sum from zero?"""
        terms = [self.product_signs(*term) for term in identity]
        can_cancel = any(
            1 in first and -1 in second
            for i, first in enumerate(terms)
            for j, second in enumerate(terms)
            if i != j
        )
        return not (can_cancel or all(0 in signs for signs in terms))

    def assume(self, atom: Atom, signs: Signs) -> None:
        """Narrow a polynomial's signs. If none is left, this raises `Closed`."""
        self.known[atom], self.active[atom] = self.signs(atom) & signs, None
        if not self.known[atom]:
            raise Closed([(1, [(atom, 1)]), (-1, [(atom, 1)])])

    def derive(self, atom: Atom, identity: Identity) -> None:
        """Learn what the identity says of this polynomial's sign."""
        if self.contradicts(identity):
            raise Closed(identity)
        before, excluded = self.signs(atom), frozenset[int]()
        for sign in sorted(before):
            self.known[atom] = excluded | {sign}
            if self.contradicts(identity):
                excluded |= {sign}
        self.known[atom] = before
        if excluded:
            self._derived.append((atom, ANY - excluded, identity))
            self.assume(atom, ANY - excluded)

    def justified(self, proof: Proof) -> Proof:
        """The proof, after the steps that derive what it uses."""
        for atom, signs, identity in reversed(self._derived):
            proof = split(atom, signs, proof, partial(leaf, identity))
        return proof


def proof_document(proof: Proof, names: Sequence[str]) -> Document:
    """As `require_covered` reads it."""
    places: dict[Atom, int] = {}

    def place(atom: Atom) -> int:
        return places.setdefault(atom, len(places))

    steps, pending = [], [proof]
    while pending:
        kind, data, parts, _ = pending.pop()
        if kind == "split":
            data = [place(data[0]), data[1]]
        elif kind == "zero":
            data = [[str(c), [[place(atom), k] for atom, k in own if k]] for c, own in data]
        steps.append({kind: data})
        pending += reversed(parts)
    polynomials = [poly_document(from_flint(atom.poly, names)) for atom in places]
    return {"polynomials": polynomials, "cases": steps}
