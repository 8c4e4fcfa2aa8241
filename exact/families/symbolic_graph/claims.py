"""Claims about strategies in a graph with symbols. The checker's rule gives each verdict."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from exact.base.errors import InputError
from exact.base.game import Document, Raw
from exact.check.games.symbolic_graph.theorems import Settled
from exact.claims.context import ClaimKind, Context, Finding
from exact.claims.fields import dynamic_concept, listed_payoffs
from exact.claims.labels import by_name
from exact.families.stochastic.policies import by_state, every_strategy, find_state
from exact.families.symbolic.game import formulas_document
from exact.families.symbolic_graph.game import SymbolicGraph
from exact.families.symbolic_graph.requests import prove_claim, read_strategies
from exact.render.formulas import formula_json, formula_text, point_text, region_json, region_text


def _audit(context: Context[SymbolicGraph], concept: str, is_reach: bool = False) -> Finding:
    game, assumptions, goal = context.game, context.game.assumptions, None
    claim: Document = {"concept": concept}
    if is_reach:
        goal = find_state(game, context.required("state"))
        claim["reach"] = game.names[goal]
    if given := listed_payoffs(context.fields, 1 if is_reach else game.player_count, True):
        claim["formulas"] = formulas_document(list(map(assumptions.symbols.read_claimed, given)))
    elif concept == "any":
        raise InputError("this kind of claim needs 'value'")
    strategies = read_strategies(game, every_strategy(context), context.folder)
    proved = prove_claim(context.prover, claim, strategies, goal)
    facts, names = context.keep(proved).facts_as(Settled), assumptions.names
    stated = {**facts.conditions.claim, "kind": "formulas"}
    finding = Finding(context.prover.verdict(stated, [proved])[0], [], stated=stated)
    paid = [own[0].ratio for own in facts.conditions.profile.values[: 1 if is_reach else None]]
    finding.exactly = ", ".join(formula_text(formula, names) for formula in paid)
    spelling = [formula_json(formula, names) for formula in paid]
    finding.data["exact"] = spelling[0] if is_reach else spelling
    if facts.where:
        finding.data["when"] = region_json(facts.where.when, names)
        region = region_text(facts.where.when, names, assumptions.conditions)
        is_plain = facts.where.is_always or not facts.where.when
        holds = f"{region} holds" if is_plain else f"holds exactly when {region}"
        finding.notes.append(f"Within the assumptions, the claim {holds}.")
    if facts.at is not None:
        finding.data["at"] = dict(facts.at)
        finding.notes.append(f"It fails at {point_text(facts.at, names)}.")
    finding.doubt_decimals(chain(given, _probabilities(context)))
    return finding


def _probabilities(context: Context[SymbolicGraph]) -> Iterator[Raw]:
    """As they were printed, in every state."""
    for player, raw in enumerate(every_strategy(context)):
        for mix in by_state(context.game, player, raw, context.folder, by_name):
            yield from mix


def audit_equilibrium(context: Context[SymbolicGraph]) -> Finding:
    """From the start; or as subgame-perfect, from every state."""
    return _audit(context, dynamic_concept(context.fields))


_KEYS = "row column strategies value payoffs"
KINDS: dict[str, ClaimKind[SymbolicGraph]] = {
    **dict.fromkeys(
        ["optimal", "equilibrium", "value"], ClaimKind(audit_equilibrium, f"{_KEYS} concept")
    ),
    "payoff": ClaimKind(partial(_audit, concept="any"), _KEYS),
    "reach": ClaimKind(
        partial(_audit, concept="any", is_reach=True), "row column strategies value state"
    ),
}
