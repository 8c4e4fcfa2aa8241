"""Proofs about two automata. The checker lists the conditions, and this side shortens them."""

from collections.abc import Sequence
from typing import NoReturn

from exact.base.errors import InputError
from exact.base.game import Document, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.check.games.repeated.theorems import Played, Required
from exact.families.repeated.automata import read_automaton
from exact.families.repeated.game import RepeatedGame
from exact.numbers.conditions.proving import cover
from exact.numbers.regions import where_document


def audits_only(*_: object) -> NoReturn:
    """Refuse to solve, and say what can be asked."""
    raise InputError(
        "a repeated game has a great many equilibria; give a strategy for each player to `audit`, "
        "without --within, or to `payoff`"
    )


def _defined(prover: Prover[RepeatedGame]) -> Document:
    listed = prover.prove(Proposal({"kind": "requirements"}, {})).theorem.facts_as(Required)
    return cover(prover.game.stage.assumptions.conditions, [listed.conditions])


def prove_play(prover: Prover[RepeatedGame], claim: Document) -> Proved:
    """What the automata of a claim are paid."""
    return prover.prove(Proposal({"kind": "play", **claim}, {"defined": prover.once(_defined)}))


def prove_where(prover: Prover[RepeatedGame], claim: Document) -> Proved:
    """Also exactly where the claim holds."""
    listed, assumptions = prove_play(prover, claim), prover.game.stage.assumptions
    conditions = listed.theorem.facts_as(Played).conditions
    where = where_document(assumptions.names, assumptions.conditions, [conditions])
    proof = {**listed.certificate["proof"], "where": where}
    return prover.prove(Proposal(listed.certificate["claim"], proof))


def payoff(prover: Prover[RepeatedGame], strategies: Sequence[Raw]) -> Proved:
    """The discounted totals."""
    automata = [read_automaton(prover.game, k, raw) for k, raw in enumerate(strategies)]
    return prove_play(prover, {"concept": "any", "strategies": automata})
