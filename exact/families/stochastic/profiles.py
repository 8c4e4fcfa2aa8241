"""Proposals about games with a payoff for each player, and about reaching a state."""

from collections.abc import Mapping, Sequence

from exact.base.errors import Rejected, Undecided
from exact.base.game import Document
from exact.base.proving import Proposal, Proved, Prover
from exact.families.stochastic.candidates import Estimate
from exact.families.stochastic.equations import Equations
from exact.families.stochastic.equilibria import Equilibrium
from exact.families.stochastic.forms import Cell, Form, Graph
from exact.families.stochastic.game import StochasticGame
from exact.families.stochastic.graph import ranking, sure_cells
from exact.families.stochastic.restriction import Policy, keeping_to
from exact.families.stochastic.stages import mix_document


def _ranks(found: Equilibrium, uses: Sequence[tuple[int, int | None]]) -> Document:
    """One list if play must end; else one for each use of the lemma: a payee, and who is free."""
    ranks, traps = ranking(sure_cells(found.graph, found.discount))
    return {"ranks": [found.ranks(*use) for use in uses] if traps else ranks}


def _exact_parts(found: Equilibrium) -> tuple[list[str], Document]:
    values = [list(map(str, own)) for own in found.values]
    uses = [(payee, free) for payee in found.payees for free in (None, payee)]
    return [own[0] for own in values], {"values": values, **_ranks(found, uses)}


def _strategy(found: Equilibrium, player: int) -> list[object]:
    return [mix_document(mixes[player]) for mixes in found.mixes]


def propose_equilibrium(game: StochasticGame, near: Estimate | None = None) -> Proposal:
    """In rationals, or in a box. The search starts from the probabilities `near`, if given."""
    found = Equilibrium(game.graph, game.discount, game.names, near)
    if any(found.inexact):
        claim, proof = Equations(found, found.inexact_mixes, found.inexact).box()
        ranks = _ranks(found, [(player, player) for player in found.players])
        proposal = Proposal({"kind": "equilibrium", **claim}, proof | ranks)
        try:
            Prover(game).prove(proposal)
        except Rejected as error:  # digits cannot tell whether a tie holds throughout the box
            raise Undecided(
                f"the equilibrium found is irrational and degenerate, and its box fails: {error}"
            ) from None
        return proposal
    payoffs, proof = _exact_parts(found)
    proof["strategies"] = [_strategy(found, player) for player in found.players]
    return Proposal({"kind": "equilibrium", "payoffs": payoffs}, proof)


def prove_profile(prover: Prover[StochasticGame], policies: Mapping[int, Policy]) -> Proved:
    """What these strategies pay, with a best reply for the player, if any, who has none."""
    game = prover.game
    found = Equilibrium(keeping_to(game.graph, policies), game.discount, game.names)
    claim: Document = {"kind": "profile", "strategies": []}
    for player in found.players:
        if player in policies:
            claim["strategies"].append(policies[player].document())
        else:
            claim["strategies"].append(_strategy(found, player))
            claim["replier"] = player
    claim["payoffs"], proof = _exact_parts(found)
    return prover.prove(Proposal(claim, proof))


def prove_reach(
    prover: Prover[StochasticGame], policies: Mapping[int, Policy], goal: int
) -> Proved:
    """The chance that these strategies reach a state."""
    graph = keeping_to(prover.game.graph, policies)
    forms = [Form(moves, (Cell((0,), cell.chances),)) for moves, (cell,) in graph.forms]
    counting = Graph([*forms, Form(forms[0].moves, (Cell((1,), ()),))], graph.states, graph.targets)
    counting.states[goal], counting.targets[goal] = len(forms), []
    (chance,), proof = _exact_parts(Equilibrium(counting, 1, prover.game.names))
    strategies = [policies[player].document() for player in sorted(policies)]
    claim = {"strategies": strategies, "state": prover.game.names[goal], "chance": chance}
    return prover.prove(Proposal({"kind": "reach", **claim}, proof))
