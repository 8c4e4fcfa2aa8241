"""Sets of real points, and what must be proved about them by the sign lemma.

A check does not decide a sign. It states each implication that it needs to a ledger, and the
certificate proves them all, in order. A formula's value is only ever got from `Region.value`, which
needs that it is defined throughout the region; so no bottom of a quotient is zero there.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import prod
from typing import NamedTuple

from ....core.shapes import Json, read_integer, read_list
from ....core.work import spend_steps
from ....lemmas.conditions import Condition, require_covered
from ....numbers.multivariate import Poly, Ratio
from ....numbers.polynomials import SIGNS
from .expressions import Comparison, Formula, Pieces, words
from .functions import Call, Functions, compared


class Obligation(NamedTuple):
    """Every point that meets all of `given` meets all the conditions of some alternative."""

    given: tuple[Condition, ...]
    alternatives: tuple[tuple[Condition, ...], ...]


@dataclass
class Ledger:
    """Each obligation takes the next of `proofs`. With None they are only listed, for a solver."""

    proofs: list[Json] | None = None
    obligations: dict[Obligation, str] = field(default_factory=dict)  # each with its purpose
    functions: Functions = field(default_factory=Functions)

    @staticmethod
    def of(proof: Json) -> "Ledger":
        """With the proofs of signs that a certificate gives, in order."""
        return Ledger(read_list(proof.get("signs") if type(proof) is dict else None, "proof.signs"))

    def require(self, obligation: Obligation, purpose: str) -> None:
        """Check the obligation with the next proof, unless it has been met already."""
        if obligation in self.obligations:
            return
        index = len(self.obligations)
        self.obligations[obligation] = purpose
        if self.proofs is not None:
            proof = self.proofs[index] if index < len(self.proofs) else None
            require_covered(*obligation, proof, f"proof.signs[{index}] (that {purpose})")

    def require_all_used(self) -> None:
        """Reject proofs of signs that nothing needed."""
        read_list(self.proofs, "proof.signs", len(self.obligations))


@dataclass(frozen=True)
class Region:
    """The points that meet `given`, with a value for each name that a formula may use."""

    ledger: Ledger = field(default_factory=Ledger)
    values: Mapping[str, Ratio] = field(default_factory=dict)
    given: tuple[Condition, ...] = ()

    def let(self, name: str, value: Ratio) -> "Region":
        """The region in which a name stands for this value."""
        return replace(self, values={**self.values, name: value})

    def free(self, name: str) -> "Region":
        """With one more coordinate, of which nothing is known yet."""
        return self.let(name, Ratio.of(Poly.symbol(name)))

    def assuming(self, conditions: Iterable[Condition]) -> "Region":
        """The part of the region where these hold."""
        return replace(self, given=tuple(dict.fromkeys([*self.given, *conditions])))

    def where(self, when: Iterable[Comparison]) -> "Region":
        """Each formula need only be defined where those before it hold."""
        region = self
        for formula, relation in when:
            region = region.assuming([compared(region.value(formula), relation)])
        return region

    def conditions(self, when: Iterable[Comparison]) -> list[Condition]:
        """The comparisons, as signs of polynomials."""
        return [compared(self.value(formula), relation) for formula, relation in when]

    def value(self, formula: Formula) -> Ratio:
        """A formula as a quotient of polynomials, with a symbol for each exp, log or root."""
        spend_steps(100)
        if isinstance(formula, Fraction):
            return Ratio.of(formula)
        if isinstance(formula, str):
            return self.values[formula]
        operator, operand = formula[:2]
        if operator == "+":
            return sum(map(self.value, formula[2:]), self.value(operand))
        if operator == "*":
            return prod(map(self.value, formula[2:]), start=self.value(operand))
        inner = self.value(operand)
        if operator == "^" and formula[2] >= 0:
            return inner ** int(formula[2])
        if operator != "exp":
            needed = {"^": "!=", "log": ">", "root": ">="}[operator]
            self.require(inner, needed, f"{words(formula)[:100]} is defined")
        if operator != "^":
            function = formula[2] if operator == "root" else operator
            return self.ledger.functions.value(Call(function, inner))
        if number := inner.top.constant:
            return Ratio.of(inner.bottom * (1 / number)) ** -int(formula[2])
        return Ratio(inner.bottom, inner.top) ** -int(formula[2])

    def piece(self, pieces: Pieces, node: Json) -> Ratio:
        """The value of the piece at this position, which must apply throughout the region."""
        index = read_integer(node, "the position of a piece", 0, len(pieces) - 1)
        purpose = "one piece of a formula applies throughout a case"
        for earlier in pieces[:index]:
            self.require_some([[c.negated()] for c in self.conditions(earlier.when)], purpose)
        self.require_all(pieces[index].when, purpose)
        return self.value(pieces[index].value)

    def require(self, value: Ratio, relation: str, purpose: str) -> None:
        """Throughout the region, the value has this relation to zero."""
        self.require_some([[compared(value, relation)]], purpose)

    def require_all(self, when: Iterable[Comparison], purpose: str) -> None:
        """Throughout the region, all these comparisons hold."""
        self.require_some([self.conditions(when)], purpose)

    def require_some(self, alternatives: Sequence[Sequence[Condition]], purpose: str) -> None:
        """At each point of the region, all the conditions of some alternative hold."""
        open_goals = [
            [goal for goal in goals if not self._is_plain(goal)] for goals in alternatives
        ]
        if all(open_goals):
            self.ledger.require(self.obligation(open_goals), purpose)

    def obligation(self, alternatives: Sequence[Sequence[Condition]]) -> Obligation:
        """What the sign lemma must show, given the facts about the functions that occur."""
        conditions = [*self.given, *(goal for goals in alternatives for goal in goals)]
        facts = self.ledger.functions.facts(x for poly, _ in conditions for x in poly.symbols)
        return Obligation((*self.given, *facts), tuple(map(tuple, alternatives)))

    def _is_plain(self, goal: Condition) -> bool:
        """Is it true of a number, or given?"""
        if goal.poly.constant is not None:
            return goal.holds_at({})
        wanted = SIGNS[goal.relation]
        return any(poly == goal.poly and SIGNS[known] <= wanted for poly, known in self.given)
