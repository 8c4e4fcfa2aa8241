"""Pure equilibria: the cells that are a best reply for every player."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from exact.base.errors import Undecided
from exact.base.proving import G, Proposal, Proved, Prover
from exact.check.lemmas.lists import Region
from exact.engine.vertices import MAX_ENTRIES
from exact.families.normal_form.bimatrix.enumeration import MAX_EQUILIBRIA
from exact.families.normal_form.concepts.cells import all_cells
from exact.families.normal_form.refinements.scope import moves_in, scope_document


def _equilibrium_cells(prover: Prover[G]) -> NDArray[np.bool_]:
    payoffs = all_cells(prover.game, "the concept 'pure'").payoffs
    is_best = [table == table.max(axis=k, keepdims=True) for k, table in enumerate(payoffs)]
    return np.array(np.logical_and.reduce(is_best), dtype=bool)


def prove_one(prover: Prover[G], profile: Sequence[Sequence[Fraction]]) -> Proved:
    """A profile of pure strategies is an equilibrium, checked."""
    return _prove_moves(prover, [list(strategy).index(Fraction(1)) for strategy in profile])


def _prove_moves(prover: Prover[G], moves: list[int]) -> Proved:
    return prover.prove(Proposal({"kind": "pure", "equilibrium": moves}, {}), kind="pure")


def prove_all(prover: Prover[G], region: Region | None = None) -> Proved:
    """Every pure equilibrium; or those with the moves that the region allows."""
    cells = prover.once(_equilibrium_cells)
    choices = []
    for player, size in enumerate(cells.shape):
        used, allowed = moves_in(region, player, size)
        choices.append(np.array([m for m in allowed if used in ([], [m])], dtype=int))
    chosen = cells[np.ix_(*choices)]
    limit = min(MAX_EQUILIBRIA, MAX_ENTRIES // sum(cells.shape))
    if (count := int(chosen.sum())) > limit:
        raise Undecided(
            f"a list is limited to {limit:,} pure equilibria of this table, "
            f"and there seem to be {count:,}"
        )
    moves = [own[places] for own, places in zip(choices, np.nonzero(chosen), strict=True)]
    asked = {"kind": "pure-equilibria", **scope_document(region)}
    claim = {**asked, "equilibria": np.transpose(moves).tolist()}
    return prover.prove(Proposal(claim, {}), **{"within": None, **asked})


def solve(prover: Prover[G], list_all: bool = False) -> Proved:
    """One pure equilibrium, or all. Where there is none, the empty list."""
    cells = prover.once(_equilibrium_cells)
    if list_all or not cells.any():
        return prove_all(prover)
    return _prove_moves(prover, list(map(int, np.unravel_index(cells.argmax(), cells.shape))))
