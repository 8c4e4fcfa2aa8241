"""The search for where a printed claim holds: witnesses at points, lifted to formulas."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.proving import Proposal
from exact.check.games.symbolic.necessary import Part
from exact.check.games.symbolic.play import Conditional
from exact.check.games.symbolic.printed import Necessary
from exact.check.numbers.multivariate import Ratio
from exact.families.symbolic.asking import Clock, Own, defined
from exact.families.symbolic.cases import MAX_CASES
from exact.families.symbolic.game import Strategies, formulas_document, strategies_document
from exact.families.symbolic.lifting import lift, off_ties, replaced
from exact.families.symbolic.printed import Claimed
from exact.families.symbolic.requests import solution
from exact.families.symbolic.trembles import find_trembles, fixed_at
from exact.numbers.conditions.proving import Counterexample
from exact.numbers.regions import (
    Conditions,
    Point,
    counterexample,
    point_document,
    prove_within,
    where_document,
)
from exact.render.formulas import point_text


class Search:
    """`witnesses` grows, with the region in which each serves, until they settle the claim."""

    def __init__(self, prover: Own, claimed: Claimed) -> None:
        self.prover, self.claimed, self.clock = prover, claimed, Clock("the audit")
        self.names, self.given = prover.game.assumptions.names, prover.game.assumptions.conditions
        self.witnesses: list[Document] = []
        self.regions: list[Conditions] = []
        self.help: Document = {}
        is_open = not claimed.is_whole or claimed.literal
        if is_open and prover.game.is_constant_sum and claimed.concept == "nash":
            with suppress(Undecided):
                claim, proof = prover.once(solution)
                unnamed = {key: claim[key] for key in claim if key != "kind"}
                self.help = {"solution": {"claim": unnamed, "proof": proof}}

    def _asked(self, proof: Document) -> Proposal:
        return Proposal({"kind": "printed-conditions", "printed": self.claimed.document}, proof)

    @cached_property
    def parts(self) -> Sequence[Part]:
        """The claim fails unless the further symbols can meet the conditions of one of these."""
        return self.prover.prove(self._asked(self.help)).theorem.facts_as(Necessary).parts

    def _serves(self, witness: Document) -> Conditions:
        theorem = self.prover.prove(self._asked({"witness": witness})).theorem
        return theorem.facts_as(Conditional).conditions

    def proposal(self) -> Proposal:
        """Exactly where the claim holds; or failing that, one point at which it does not."""
        outer, failure, stop = [part.conditions for part in self.parts], None, None
        try:
            failure = self._failure()
        except Undecided as error:  # the witnesses so far may yet show where it holds
            stop = error
        claim = {"printed": self.claimed.document}
        proof: Document = {"defined": self.prover.once(defined)}
        try:
            for part in self.parts if failure else ():
                while point := counterexample(
                    [*self.given, *part.conditions], self.regions, self.names
                ):
                    self._add(part, point)
            where = where_document(self.names, self.given, self.regions, outer)
        except (Undecided, Counterexample) as error:
            if failure is None:
                raise stop or Undecided(str(error)) from None
            at = point_document(failure, self.names)
            proof |= {"impossible": prove_within(fixed_at(failure), outer, []), **self.help}
            return Proposal({"kind": "fails", **claim, "at": at}, proof)
        proof |= {"witnesses": self.witnesses, "where": where, **self.help}
        return Proposal({"kind": "holds", **claim}, proof)

    def _failure(self) -> Point | None:
        """A point at which the claim fails; or none, once the witnesses cover the assumptions."""
        for part in self.parts if self.claimed.concept != "sequential" else ():
            formulas = [p for own in part.strategies for mix in own for p in mix]
            if not self.claimed.literal and all(p.symbols <= set(self.names) for p in formulas):
                self._add(part, dict.fromkeys(self.names, Fraction(1)))  # it is its own witness
        while (found := counterexample(self.given, self.regions, self.names)) is not None:
            point = {name: found[name] for name in self.names}
            if not (met := self._met_at(point)):
                return point
            self._add(*(self._met_at(off_ties(point, self.given, self.regions)) or met))
        return None

    def _met_at(self, point: Point) -> tuple[Part, Point] | None:
        """Numbers for the further symbols, with the decimals as written if that will do."""
        for literal in (self.claimed.literal, {}) if self.claimed.literal else ({},):
            for part in self.parts:
                given = [*fixed_at({**point, **literal}), *part.conditions]
                if (found := counterexample(given, [])) is not None:
                    return Part([*fixed_at(literal), *part.conditions], part.strategies), found
        return None

    def _add(self, part: Part, point: Point) -> None:
        self.clock.tick()
        if len(self.witnesses) == MAX_CASES:
            raise Undecided(f"the claim needs more than the limit of {MAX_CASES} cases")
        values = lift(part.conditions, point)
        at = {name: point[name] for name in self.names}
        strategies = [
            [[replaced(p, values) for p in mix] for mix in own] for own in part.strategies
        ]
        decimals = formulas_document([values[name] for name in sorted(self.claimed.literal)])
        witness = {"strategies": strategies_document(strategies), "decimals": decimals}
        if self.claimed.concept == "sequential":
            # What vanishes only here must tremble here.
            kept = [
                [[p if p.at(at) else Ratio.of(0) for p in mix] for mix in own] for own in strategies
            ]
            witness = self._trembling(witness, strategies, at) or self._trembling(witness, kept, at)
            if not witness:
                where = point_text(at, self.names)
                raise Undecided(f"at {where}, no trembles that were tried give fitting beliefs")
        self.witnesses.append(witness)
        self.regions.append(self._serves(witness))

    def _trembling(self, witness: Document, strategies: Strategies, point: Point) -> Document:
        witness = {**witness, "strategies": strategies_document(strategies)}
        trembles = find_trembles(
            self.prover,
            strategies,
            point,
            conditions=lambda x: self._serves({**witness, "trembles": x}),
        )
        return {} if trembles is None else {**witness, "trembles": trembles}
