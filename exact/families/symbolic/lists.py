"""All equilibria, each with a short form of the condition under which it is one."""

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.progress import report
from exact.base.proving import Proposal, Proved
from exact.check.games.symbolic.lists import Candidates
from exact.check.lemmas.conditions import Condition
from exact.families.symbolic.asking import Clock, Own, defined, payoffs_of
from exact.families.symbolic.game import Strategies, formulas_document, strategies_document
from exact.numbers.conditions.algebra import cancelled, poly_document
from exact.numbers.conditions.proving import Counterexample, cover
from exact.numbers.regions import Conditions, prove_within, region_document, simplest_region

_SECONDS = 30


def list_all(prover: Own, concept: str = "nash") -> Proved:
    """The extreme equilibria of a two-player table, or the pure ones of any game."""
    if concept == "nash" and len(prover.game.shape) != 2:
        raise Undecided(
            "in symbols, all equilibria are listed only for tables of two players; "
            "--concept pure lists the pure ones, and --parameter gives each symbol a number"
        )
    try:
        return prover.prove(_listed(prover, concept), kind="equilibria", concept=concept)
    except Undecided as error:
        raise Undecided(f"the list of equilibria is incomplete: {error}") from None


class _Refuter:
    """Candidates share conditions, so a proof that a few cannot all hold serves many times."""

    def __init__(self, given: Conditions) -> None:
        self.given, self.known = given, dict[frozenset[Condition], Document]()

    def proof(self, conditions: Conditions) -> Document | None:
        """That the conditions are impossible, if that is found."""
        own = frozenset(conditions)
        for needed, proof in self.known.items():
            if needed <= own:
                return proof
        try:
            proof = cover([*self.given, *conditions], [])
        except (Counterexample, Undecided):
            return None
        used = (each for each in own if poly_document(each.poly) in proof["polynomials"])
        self.known[frozenset(used)] = proof
        return proof


def _listed(prover: Own, concept: str) -> Proposal:
    given, clock = prover.game.assumptions.conditions, Clock("the search", _SECONDS)
    asked = Proposal({"kind": "candidates", "concept": concept}, {})
    candidates = prover.prove(asked).theorem.facts_as(Candidates).candidates
    groups: dict[Strategies, list[int]] = {}
    impossible, refuter = [], _Refuter(given)
    for index, (strategies, conditions) in enumerate(candidates):
        report(f"examining candidate {index + 1:,} of {len(candidates):,}")
        clock.tick()
        if refutation := refuter.proof(conditions):
            impossible.append(refutation)
        else:
            key = tuple(tuple(tuple(map(cancelled, mix)) for mix in own) for own in strategies)
            groups.setdefault(key, []).append(index)
    claims, proofs = [], []
    for profile, indices in groups.items():
        clock.tick()
        payoffs, exact = payoffs_of(prover, profile), [candidates[k].conditions for k in indices]
        formulas = [*(p for own in profile for mix in own for p in mix), *payoffs]
        values = [Condition(each.bottom, "!=") for each in formulas if each.bottom.symbols]
        when = simplest_region(given, exact)
        claims.append(
            {
                "when": region_document(when),
                "strategies": strategies_document(profile),
                "payoffs": formulas_document(payoffs),
            }
        )
        enough = [list(dict.fromkeys([*part, *values])) for part in exact]
        only_if = prove_within(given, exact, when) if all(when) else []
        proofs.append(
            {"candidates": indices, "if": prove_within(given, when, enough), "only_if": only_if}
        )
    proof = {"defined": prover.once(defined), "equilibria": proofs}
    claim = {"kind": "equilibria", "concept": concept, "equilibria": claims}
    return Proposal(claim, {**proof, "impossible": impossible})
