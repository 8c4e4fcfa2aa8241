"""All equilibria, each with a short form of the condition under which it is one."""

from exact.base.errors import Undecided
from exact.base.progress import report
from exact.base.proving import Proposal, Proved
from exact.check.games.symbolic.lists import Candidates
from exact.check.lemmas.conditions import Condition
from exact.families.symbolic.asking import Clock, Own, defined, payoffs_of
from exact.families.symbolic.game import Strategies, formulas_document, strategies_document
from exact.numbers.conditions.algebra import cancelled
from exact.numbers.regions import is_covered, prove_within, region_document, simplest_region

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


def _listed(prover: Own, concept: str) -> Proposal:
    given, clock = prover.game.assumptions.conditions, Clock("the search", _SECONDS)
    asked = Proposal({"kind": "candidates", "concept": concept}, {})
    candidates = prover.prove(asked).theorem.facts_as(Candidates).candidates
    groups: dict[Strategies, list[int]] = {}
    impossible = []
    for index, (strategies, conditions) in enumerate(candidates):
        report(f"examining candidate {index + 1:,} of {len(candidates):,}")
        clock.tick()
        if is_covered([*given, *conditions], []):
            impossible.append(conditions)
        else:
            key = tuple(tuple(tuple(map(cancelled, mix)) for mix in own) for own in strategies)
            groups.setdefault(key, []).append(index)
    claims, proofs = [], []
    for strategies, indices in groups.items():
        clock.tick()
        payoffs, exact = payoffs_of(prover, strategies), [candidates[k].conditions for k in indices]
        formulas = [*(p for own in strategies for mix in own for p in mix), *payoffs]
        values = [Condition(each.bottom, "!=") for each in formulas if each.bottom.symbols]
        when = simplest_region(given, exact)
        claims.append(
            {
                "when": region_document(when),
                "strategies": strategies_document(strategies),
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
    return Proposal(claim, {**proof, "impossible": prove_within(given, impossible, [])})
