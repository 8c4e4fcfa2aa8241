"""Proofs about a graph with symbols. The checker lists conditions, and this side settles them."""

from collections.abc import Sequence
from pathlib import Path

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import Document, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.check.games.symbolic_graph.theorems import Conditions, Settled
from exact.check.numbers.multivariate import Point
from exact.claims.labels import by_name
from exact.families.stochastic.equilibria import Equilibrium
from exact.families.stochastic.policies import by_state
from exact.families.symbolic.game import strategies_document
from exact.families.symbolic_graph.game import SymbolicGraph
from exact.families.symbolic_graph.values import ZERO, Strategies, Witness, pure
from exact.numbers.conditions.algebra import conditions_document
from exact.numbers.conditions.proving import Counterexample, cover, simplified
from exact.numbers.regions import counterexample, is_covered, point_document, where_document
from exact.render.formulas import point_text

MAX_CASES = 40


def read_strategies(game: SymbolicGraph, raws: Sequence[Raw], folder: Path = Path()) -> Strategies:
    """A move, or a formula for each move's probability, in every state."""
    read, strategies = game.assumptions.symbols.read_claimed, []

    def read_mix(raw: Raw, moves: Sequence[str]) -> list[Raw]:
        return [ZERO if x is None else read(x) for x in by_name(raw, moves)]

    for player, raw in enumerate(raws):
        strategies.append(by_state(game, player, raw, folder, read_mix))
    return strategies


def _listed(
    prover: Prover[SymbolicGraph], claim: Document, strategies: Strategies, goal: int | None = None
) -> tuple[Conditions, Document]:
    witness = Witness(prover.game, strategies, goal).document(claim["concept"])
    proved = prover.prove(Proposal({"kind": "conditions", **claim}, witness))
    return proved.theorem.facts_as(Conditions), witness


def prove_claim(
    prover: Prover[SymbolicGraph], claim: Document, strategies: Strategies, goal: int | None = None
) -> Proved:
    """Exactly where a claim about the strategies holds; or at least a point at which it fails."""
    claim = {**claim, "strategies": strategies_document(strategies)}
    found, witness = _listed(prover, claim, strategies, goal)
    names, given = prover.game.assumptions.names, prover.game.assumptions.conditions
    proof = {"profile": witness, "defined": cover(given, [found.requirements])}
    try:
        proof["needs"] = cover([*given, *found.profile.legal], [found.profile.needs])
    except Counterexample as failure:
        raise Undecided(
            f"at {point_text(failure.point, names)}, play need not end; "
            "assume a positive chance of ending, or a discount below 1"
        ) from None
    try:
        proof["where"] = where_document(names, given, [found.sufficient], [found.necessary])
    except Counterexample:
        if (point := counterexample(given, [found.necessary], names)) is None:
            raise Undecided(
                "no single move gains in the states that play surely reaches, but one may "
                "elsewhere; give each symbol a number, or claim the concept 'subgame-perfect'"
            ) from None
        proof["at"] = point_document(point, names)
    return prover.prove(Proposal({"kind": "profile", **claim}, proof))


def payoff(prover: Prover[SymbolicGraph], raws: Sequence[Raw]) -> Proved:
    """Each player's total, as a formula."""
    proved = prove_claim(prover, {"concept": "any"}, read_strategies(prover.game, raws))
    if (point := proved.theorem.facts_as(Settled).at) is not None:
        raise InputError(f"at {point_text(point)}, the strategies are not probabilities")
    return proved


def _pure_equilibrium(game: SymbolicGraph, point: Point) -> Strategies:
    with located(f"at {point_text(point, game.assumptions.names)}", Undecided):
        found = Equilibrium(game.at(point), game.discount.at(point), game.names)
        strategies: list[list[Raw]] = [[] for _ in found.players]
        for name, stage, mixes in zip(game.names, found.stages, found.mixes, strict=True):
            for own, mix, size in zip(strategies, mixes, stage.shape, strict=True):
                if not isinstance(mix, int):
                    raise Undecided(
                        f"the equilibrium found mixes in the state {quote(name)}, and with symbols "
                        "only pure ones are sought; `audit` takes mixes as formulas"
                    )
                own.append(pure(mix, size))
    return strategies


def solve(game: SymbolicGraph) -> Proposal:
    """Solve at a point that no case covers yet, and add the case in which that solution holds."""
    prover, names, given = Prover(game), game.assumptions.names, game.assumptions.conditions
    whens, cases = list[Raw](), list[tuple[Document, Document]]()
    while (point := counterexample(given, whens, names)) is not None:
        if len(cases) == MAX_CASES:
            raise Undecided(f"an answer with symbols is limited to {MAX_CASES} cases")
        strategies = _pure_equilibrium(game, point)
        claim = {"concept": "subgame-perfect", "strategies": strategies_document(strategies)}
        found, witness = _listed(prover, claim, strategies)
        goals = [*found.profile.legal, *found.profile.needs, *found.sufficient]
        if not all(goal.holds_at(point) for goal in goals):
            raise Undecided(f"at {point_text(point, names)}, play need not end")
        when = simplified(given, goals)
        whens.append(when)
        case = {"when": conditions_document(when), "strategies": claim["strategies"]}
        cases.append((case, {"profile": witness, "holds": cover([*given, *when], [goals])}))
    for k in reversed(range(len(cases))):
        if is_covered(given, whens[:k] + whens[k + 1 :]):
            del whens[k], cases[k]
    proof = {"defined": cover(given, [found.requirements]), "cover": cover(given, whens)}
    return Proposal(
        {"kind": "equilibrium", "cases": [case for case, _ in cases]},
        {**proof, "cases": [own for _, own in cases]},
    )


def from_every_state(prover: Prover[SymbolicGraph], list_all: bool) -> Proved:
    """Every solution is subgame-perfect."""
    if list_all:
        raise Undecided("all equilibria are listed only for payoff tables and trees")
    return prover.prove(solve(prover.game), kind="equilibrium")
