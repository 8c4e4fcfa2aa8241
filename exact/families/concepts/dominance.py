"""Iterated elimination. Each round removes, for all players at once, all that is dominated."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from exact.base.progress import report
from exact.base.proving import G, Proposal, Proved, Prover
from exact.base.rationals import Rational
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Integers, integer_array
from exact.engine.dense.minimax import minimax
from exact.engine.sparse.lp import Constraint, maximise
from exact.families.concepts.cells import cells_of, sparse

Weights = dict[int, Rational]


class Evidence(NamedTuple):
    is_dominated: bool
    weights: Weights  # a mix of the rivals if so, and otherwise a belief about the others


def _used(weights: Sequence[Rational], places: Sequence[int] | None = None) -> Weights:
    return {places[k] if places else k: weight for k, weight in enumerate(weights) if weight}


def _belief(gaps: Integers, chances: Weights, is_weak: bool) -> Evidence:
    """For weak dominance, chances under which each rival loses must outweigh 1 on every profile."""
    weights, places = as_integers(chances.values())[0], list(chances)
    scale = 1
    if is_weak:
        margins = -(gaps[:, places].astype(object) @ np.array(weights, dtype=object))
        scale = max(0, (-(-gaps.sum(axis=1, dtype=object) // margins)).max())
    return Evidence(False, _used([scale * weight for weight in weights], places))


def examine(gaps: Integers, is_weak: bool) -> Evidence:
    """`gaps` has a row for each rival: what it pays more than the move, against each profile."""
    if not len(gaps):
        return Evidence(False, {} if is_weak else {0: 1})
    lows, leads = gaps.min(axis=1), gaps.max(axis=0)
    if len(better := np.flatnonzero((lows >= 0) & gaps.any(axis=1) if is_weak else lows > 0)):
        return Evidence(True, {int(better[lows[better].argmax()]): 1})
    if leads.min() < (0 if is_weak else 1):
        return _belief(gaps, {int(leads.argmin()): 1}, is_weak)
    value, mix, chances = minimax(integer_array(gaps.tolist()))
    if value > 0:
        return Evidence(True, _used(mix))
    if value < 0 or not is_weak:
        return _belief(gaps, _used(chances), is_weak)
    # Some mix ties at worst. Can one that never loses gain in total?
    totals = dict(enumerate(gaps.sum(axis=1, dtype=object).tolist()))
    rows = [Constraint(dict(enumerate(column)), 0, None) for column in gaps.T.tolist()]
    rows.append(Constraint(dict.fromkeys(totals, 1), None, 1))
    best = maximise(totals, rows, [(0, None)] * len(totals))
    if best.value > 0:
        return Evidence(True, _used(best.primal))
    return Evidence(False, _used([-price for price in best.dual[:-1]]))


def eliminate(prover: Prover[G], is_weak: bool) -> Proved:
    cells = cells_of(prover.game, "iterated dominance")
    shape, players = cells.shape, range(len(cells.shape))
    lines = [integer_array(cells.lines(k).tolist()) for k in players]
    alive = [list(range(size)) for size in shape]
    beliefs: list[dict[int, Weights]] = [{} for _ in players]
    seen: list[list[int]] = [[] for _ in players]
    rounds: list[list[tuple[int, int, Weights]]] = []
    while not rounds or rounds[-1]:
        rounds.append([])
        for k in players:
            numbers = np.arange(lines[k].shape[1]).reshape(shape[:k] + shape[k + 1 :])
            faced = np.ravel(numbers[np.ix_(*alive[:k], *alive[k + 1 :])]).tolist()
            if faced == seen[k]:  # with only rivals gone, a best reply stays one
                continue
            seen[k], left, table = faced, set(faced), lines[k][np.ix_(alive[k], faced)]
            for place, move in enumerate(alive[k]):
                if not is_weak and move in beliefs[k] and left.issuperset(beliefs[k][move]):
                    continue
                report(f"round {len(rounds):,}: player {k + 1}, strategy {move + 1:,}")
                found = examine(np.delete(table, place, axis=0) - table[place], is_weak)
                names = alive[k][:place] + alive[k][place + 1 :] if found.is_dominated else faced
                weights = {names[i]: weight for i, weight in found.weights.items()}
                if found.is_dominated:
                    rounds[-1].append((k, move, weights))
                else:
                    beliefs[k][move] = weights
        for k, move, _ in rounds[-1]:
            alive[k].remove(move)
    asked = {"kind": "elimination", "how": "weakly" if is_weak else "strictly"}
    proof = {
        "rounds": [[[k, m, sparse(mix.items())] for k, m, mix in each] for each in rounds[:-1]],
        "beliefs": [[sparse(beliefs[k][move].items()) for move in alive[k]] for k in players],
    }
    return prover.prove(Proposal({**asked, "remaining": alive}, proof), **asked)
