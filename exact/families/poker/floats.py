"""A programme in HiGHS's floating point, which only suggests patterns."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import highspy
import numpy as np

from exact.engine.dense.basis import Floats
from exact.engine.highs import INFINITY, new_model
from exact.engine.sparse.lp import Constraint
from exact.families.poker.programme import Terms
from exact.families.poker.tree import Tree


def in_floats(tree: Tree) -> Tree:
    """With payoffs of at most 1."""
    largest = max(max(abs(end.wins), abs(end.loses)) for end in tree.ends) or 1
    return tree.mapped(lambda amount: float(amount / largest))


def float_model(size: int, rows: Sequence[Constraint]) -> Any:
    """Its variables cost nothing. Masses and payoffs are at most 1, and loose bounds that say so
    spare HiGHS its first dual phase.
    """
    model = new_model()
    model.addVars(size, np.full(size, -2.0), np.full(size, 2.0))
    starts = list(accumulate((len(row.terms) for row in rows), initial=0))
    model.addRows(
        len(rows),
        np.array([-INFINITY if row.lower is None else row.lower for row in rows], float),
        np.array([INFINITY if row.upper is None else row.upper for row in rows], float),
        starts[-1],
        np.array(starts[:-1], np.int32),
        np.array([unknown for row in rows for unknown in row.terms], np.int32),
        np.array([entry for row in rows for entry in row.terms.values()], float),
    )
    return model


def set_costs(model: Any, costs: Terms) -> None:
    """To be minimised."""
    size = model.getNumCol()
    dense = np.zeros(size)
    dense[list(costs)] = list(costs.values())
    model.changeColsCost(size, np.arange(size, dtype=np.int32), dense)


def solution_of(model: Any) -> Floats | None:
    """The best feasible point of the last run, which a limit may have stopped."""
    status = model.getInfo().primal_solution_status
    is_feasible = status == highspy.SolutionStatus.kSolutionStatusFeasible
    return np.array(model.getSolution().col_value) if is_feasible else None
