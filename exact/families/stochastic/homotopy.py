"""Mixed equilibria of a cycle of states, in floats, by an interior-point homotopy.

Each move's probability times its loss is a weight m times a prior. For a large m the prior solves
that, and as m falls to 0 the path of solutions leads to an equilibrium. It may turn back on the
way, so it is followed by its arc length.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from exact.base.errors import Undecided, quote
from exact.engine.threads import one_blas_thread
from exact.families.stochastic.chains import Chain
from exact.families.stochastic.equations import MAX_UNKNOWNS

Array = NDArray[Any]
_PATHS = 8
_STEPS = 600
_STOPS = (1e-6, 1e-9, 1e-12)  # the weights at which the path offers a point


class _System:
    """A point holds the logarithms of the probabilities, the values, and the logarithm of m."""

    def __init__(self, chain: Chain, members: Sequence[int]) -> None:
        places = {state: k for k, state in enumerate(members)}
        self.sizes = [size for state in members for size in chain.stages[state].shape]
        self.firsts = np.cumsum([0, *self.sizes])
        self.owners = np.repeat(np.arange(len(self.sizes)), self.sizes)
        moves, paid, chances, self.players = [], [], [], len(chain.players)
        for own in chain.values:
            for state in members:
                own[state] = fmpq(0)
        for k, state in enumerate(members):
            stage, firsts = chain.stages[state], self.firsts[k * self.players :][: self.players]
            for cell, (_, _, at) in enumerate(stage.cells):
                moves.append(firsts + stage.moves(cell))
                paid.append([chain.expected(state, payee, [(cell, 1)]) for payee in chain.payees])
                chances.append(np.zeros(len(members)))
                for target, chance in zip(chain.targets[state][at], stage.chances[at], strict=True):
                    if target in places:
                        chances[-1][places[target]] += chance
        scales = [max(map(abs, own)) or 1 for own in zip(*paid, strict=True)]
        self.paid = np.array([[float(x / s) for x, s in zip(c, scales, strict=True)] for c in paid])
        self.moves, self.chances = np.array(moves), np.array(chances)
        self.prior = np.ones(len(self.owners))

    def residuals(self, points: Array) -> Array:
        """A row for each point."""
        count = len(self.owners)
        x, values, weight = np.exp(points[:, :count]), points[:, count:-1], np.exp(points[:, -1:])
        # A discount that fades with m keeps the values defined where play need not end.
        later = self.chances @ values.reshape(len(points), -1, self.players)
        cells = self.paid + later / (1 + weight[:, :, None])
        shares = x[:, self.moves]
        weighted = cells * shares.prod(axis=2, keepdims=True) / shares
        cell_values = np.zeros((count, len(points)), points.dtype)
        np.add.at(cell_values, self.moves.ravel(), weighted.reshape(len(points), -1).T)
        losses = values[:, self.owners] + weight - cell_values.T - weight * self.prior / x
        return np.hstack([losses, np.add.reduceat(x, self.firsts[:-1], axis=1) - 1])

    def corrected(self, point: Array, direction: Array) -> tuple[Array, Array] | None:
        """The path's point across from this one, and its tangent there."""
        last = np.eye(len(point))[-1]
        for _ in range(6):
            table = self.residuals(point + 1e-30j * np.eye(len(point)))  # complex-step derivatives
            matrix = np.vstack([table.imag.T * 1e30, direction])
            sides = np.column_stack([np.append(table.real[0], 0), last])
            step, tangent = np.linalg.solve(matrix, sides).T
            point, size = point - step, np.abs(step).max()
            if not size < 1:
                return None
            if size < 1e-3:
                return point, tangent / np.linalg.norm(tangent)
        return None

    def follow(self, prior: Array) -> Iterator[Array]:
        self.prior = prior / np.add.reduceat(prior, self.firsts[:-1])[self.owners]
        point = np.concatenate([np.log(self.prior), np.zeros(len(self.sizes)), [5.0]])
        tangent, length, stops = -np.eye(len(point))[-1], 0.5, list(_STOPS)
        for _ in range(_STEPS):
            found = None
            with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):
                found = self.corrected(point + length * tangent, tangent)
            if found is None or found[1] @ tangent < 0.9:
                if (length := length / 3) < 1e-7:
                    return
                continue
            (point, tangent), length = found, min(length * 1.5, 3)
            if point[-1] < np.log(stops[0]):
                yield np.exp(point[: len(self.owners)])
                if not (stops := stops[1:]):
                    return


def path_ends(chain: Chain, members: Sequence[int]) -> Iterator[list[list[list[float]]]]:
    """Likely equilibria: for each member and player, the probabilities."""
    if sum(sum(chain.stages[state].shape) for state in members) > MAX_UNKNOWNS:
        raise Undecided(
            f"no pure stationary equilibrium was found for the state "
            f"{quote(chain.names[members[0]])} and those that recur with it, and the search for a "
            f"mixed one is limited to {MAX_UNKNOWNS} moves in a cycle"
        )
    system, random = _System(chain, members), np.random.default_rng(0)
    with one_blas_thread():
        paid = system.paid
        for path in range(_PATHS):
            # Ties make whole sets of equilibria. A slight change of the payoffs picks a corner.
            system.paid = paid + (path > 1) * random.normal(0, 1e-5, paid.shape)
            for chances in system.follow(
                np.exp(random.normal(0, min(path, 2), len(system.owners)))
            ):
                mixes = [mix.tolist() for mix in np.split(chances, system.firsts[1:-1])]
                yield [mixes[k : k + system.players] for k in range(0, len(mixes), system.players)]
