"""Iterated elimination. Each round removes, for all players at once, all that is dominated."""

import numpy as np

from exact.base.progress import report
from exact.base.proving import G, Proposal, Proved, Prover
from exact.engine.dense.basis import integer_array
from exact.families.normal_form.concepts.cells import cells_of
from exact.families.normal_form.dominated import Weights, examine, sparse


def eliminate(prover: Prover[G], is_weak: bool) -> Proved:
    """Iterated dominance by mixed strategies, with a belief that defends each survivor."""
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
