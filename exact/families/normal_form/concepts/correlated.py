"""The correlated equilibrium with the greatest total payoff, and all the vertices."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

import numpy as np

from exact.base.errors import Undecided
from exact.base.game import Document, Game
from exact.base.proving import G, Proposal, Proved, Prover
from exact.check.games.normal_form.correlated_vertices import MAX_VERTEX_CELLS
from exact.engine.dense.basis import integer_array
from exact.engine.dense.minimax import minimax
from exact.engine.sparse.lp import Constraint, maximise
from exact.engine.vertices import extreme_rays
from exact.families.normal_form.concepts.cells import Cells, Swap, Terms, cells_of, swaps_document
from exact.families.normal_form.dominated import sparse

MAX_COEFFICIENTS = 250_000
MAX_ZERO_SUM_CELLS = 40_000


def obedience(game: Game, purpose: str, most: int) -> tuple[Cells, dict[Swap, Terms]]:
    """The cells, and what each swap of a recommendation loses (Aumann, 1974)."""
    cells = cells_of(game, purpose, most)
    if (size := prod(cells.shape) * (sum(cells.shape) - game.player_count)) > MAX_COEFFICIENTS:
        raise Undecided(
            f"the conditions of a correlated equilibrium have {size:,} coefficients here, "
            f"past the limit of {MAX_COEFFICIENTS:,}"
        )
    return cells, dict(loss for player in range(game.player_count) for loss in cells.losses(player))


def conditions(prover: Prover[G]) -> tuple[Cells, dict[Swap, Terms]]:
    """As `obedience`, in the form that `Prover.once` takes."""
    return obedience(prover.game, "a correlated equilibrium", MAX_COEFFICIENTS)


def equilibrium_claim(cells: Cells, kind: str, chances: Sequence[Fraction]) -> Document:
    """A distribution over the cells, with its payoffs."""
    paid = cells.paid(enumerate(chances))
    return {"kind": kind, "distribution": sparse(enumerate(chances)), "payoffs": paid}


def prove_best(prover: Prover[G]) -> Proved:
    """A correlated equilibrium with the greatest total payoff."""
    is_constant_sum = prover.game.family == "matrix"
    proposal = _any(prover.game) if is_constant_sum else _best(*prover.once(conditions))
    return prover.prove(proposal, kind="correlated")


def _any(game: Game) -> Proposal:
    """Where all have one total, independent optima will do, and the programme is slow."""
    cells = cells_of(game, "a zero-sum correlated equilibrium", MAX_ZERO_SUM_CELLS)
    _, row, column = minimax(integer_array(cells.payoffs[0].tolist()))
    chances = [p * q for p in row for q in column]
    return Proposal(equilibrium_claim(cells, "correlated", chances), {"swaps": []})


def _best(cells: Cells, losses: dict[Swap, Terms]) -> Proposal:
    totals = dict(enumerate(cells.flat.sum(axis=0).tolist()))
    rows = [Constraint(terms, 0, None) for terms in losses.values()]
    rows.append(Constraint(dict.fromkeys(totals, 1), 1, 1))
    best = maximise(totals, rows, [(0, None)] * len(totals))
    proof = {"swaps": swaps_document(zip(losses, (-y for y in best.dual), strict=False))}
    return Proposal(equilibrium_claim(cells, "correlated", best.primal), proof)


def prove_vertices(prover: Prover[G]) -> Proved:
    """Every vertex of the polytope of correlated equilibria."""
    cells, losses = obedience(prover.game, "the list of correlated vertices", MAX_VERTEX_CELLS)
    matrix = np.zeros((len(losses), prod(cells.shape)), dtype=object)
    for row, terms in zip(matrix, losses.values(), strict=True):
        row[list(terms)] = list(terms.values())
    try:
        rays = extreme_rays(matrix).points.tolist()
        points = [[Fraction(x, sum(ray)) for x in ray] for ray in rays]
        points.sort(key=lambda point: (point.count(Fraction(0)), point), reverse=True)
        claim = {"kind": "correlated-vertices", "vertices": [sparse(enumerate(p)) for p in points]}
        return prover.prove(Proposal(claim, {}), kind="correlated-vertices")
    except Undecided as error:
        raise Undecided(f"the list of vertices is incomplete, so none is shown: {error}") from None


def solve(prover: Prover[G], list_all: bool) -> Proved:
    """The correlated equilibrium of greatest total payoff, or every vertex (Aumann, 1974)."""
    return prove_vertices(prover) if list_all else prove_best(prover)
