"""Stochastic games: exactly where that is practical, and else within narrow bounds."""

from fractions import Fraction

from exact.base.errors import InputError, Undecided
from exact.base.proving import Proposal, Proved, Prover
from exact.families.stochastic import endless
from exact.families.stochastic.forms import Graph, without_collecting
from exact.families.stochastic.game import StochasticGame
from exact.families.stochastic.graph import ranking, sure_cells
from exact.families.stochastic.profiles import propose_equilibrium
from exact.families.stochastic.recognition import recognise
from exact.families.stochastic.search import Search

DIGITS = 16  # bounds are at most 10 to the minus this apart


def solve(game: StochasticGame) -> Proposal:
    """The value of a zero-sum game, or else an equilibrium."""
    return propose_values(game, game.graph) if game.is_zero_sum else propose_equilibrium(game)


@without_collecting()
def bounds(prover: Prover[StochasticGame], digits: int) -> Proved:
    """Bounds on the value, to so many digits of the largest payoff."""
    game = prover.game
    if not game.is_zero_sum:
        raise InputError("--digits bounds the value of a zero-sum game, and this one has none")
    paid = {cell.payoffs[0] for form in game.graph.forms for cell in form.cells}
    width = Fraction(max(max(paid), -min(paid)) or 1, 10**digits)
    return prover.prove(propose_values(game, game.graph, width), kind="value")


def propose_values(game: StochasticGame, graph: Graph, width: Fraction | None = None) -> Proposal:
    """For the game's own graph, or one with some strategies fixed. A `width` asks for bounds."""
    search, wants_exact = Search(graph, game.discount), width is None
    is_total, width = game.objective == "total", width or Fraction(1, 10**DIGITS)
    if is_total and not wants_exact and search.sweep and (found := search.sweep.proposal(width)):
        return found
    ranks, traps = ranking(sure_cells(graph, game.discount))
    if traps or not is_total:
        return endless.propose(game, graph, width, wants_exact)
    if wants_exact and search.mixing:
        if found := recognise(search, lambda bits: search.bounds(2**bits)[0]):
            return found
    elif wants_exact and (found := search.exactly()):
        return Proposal(found.claim, {"ranks": ranks, **found.proof})
    return search.within(width)


def from_every_state(prover: Prover[StochasticGame], list_all: bool) -> Proved:
    """Every solution is proved from each state, and so is subgame-perfect."""
    if list_all:
        raise Undecided("all equilibria are listed only for payoff tables and trees")
    kind = "value" if prover.game.is_zero_sum else "equilibrium"
    return prover.prove(solve(prover.game), kind=kind)
