"""The row player's best commitment: a linear programme for each reply that could matter."""

from collections.abc import Sequence
from fractions import Fraction

from exact.base.errors import InputError
from exact.base.game import Document
from exact.base.progress import report
from exact.base.proving import G, Proposal, Proved, Prover
from exact.base.rationals import Rational, text
from exact.claims.fields import wrong_concept
from exact.engine.sparse.lp import Constraint, maximise
from exact.families.normal_form.concepts.cells import Cells, Swap, cells_of, swaps_document

MAX_CELLS = 40_000


def table(prover: Prover[G]) -> Cells:
    """The game's cells, if they are within the limit."""
    return cells_of(prover.game, "a commitment", MAX_CELLS)


def commitment_claim(cells: Cells, row: Sequence[Fraction], reply: int) -> Document:
    """The claim of a commitment and its response, with their payoffs."""
    paid = cells.paid((i * cells.shape[1] + reply, chance) for i, chance in enumerate(row))
    return {"kind": "commitment", "row": list(map(text, row)), "reply": reply, "payoffs": paid}


def solve(prover: Prover[G], list_all: bool = False) -> Proved:
    """The best commitment (Conitzer and Sandholm, 2006). Ties favour the leader."""
    if prover.game.player_count != 2:
        raise wrong_concept("commitment")
    if list_all:
        raise InputError("--all does not list commitments; leave it out to get a best one")
    cells = prover.once(table)
    (m, n), columns = cells.shape, cells.payoffs[0].T.tolist()
    value: Rational = min(map(min, columns)) - 1
    multipliers: list[tuple[Swap, Fraction]] = []
    for done, reply in enumerate(sorted(range(n), key=lambda j: -max(columns[j]))):
        if max(columns[reply]) <= value:
            break
        report(f"trying reply {done + 1:,} of at most {n:,}")
        losses = dict(cells.losses(1, reply))
        rows = [Constraint(dict(enumerate(terms.values())), 0, None) for terms in losses.values()]
        # One more variable keeps the best so far, so a reply that is never best has duals too.
        rows.append(Constraint(dict.fromkeys(range(m + 1), 1), 1, 1))
        found = maximise(dict(enumerate([*columns[reply], value])), rows, [(0, None)] * (m + 1))
        multipliers += zip(losses, (-y for y in found.dual), strict=False)
        if found.value > value:
            value, claim = found.value, commitment_claim(cells, found.primal[:m], reply)
    return prover.prove(Proposal(claim, {"swaps": swaps_document(multipliers)}), kind="commitment")
