"""Which actions good play uses, guessed in floats by predictive counterfactual regret matching.

The method is that of Farina, Kroer and Sandholm. Nothing here needs to be right.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exact.engine.dense.basis import Floats
from exact.families.tree.layout import Indices, Mask
from exact.families.tree.sequences import Sequences

_NUDGE = 1e-30  # makes play uniform where nothing is regretted
_NEGLIGIBLE = 1e-100  # subnormal floats are slow


class _Level(NamedTuple):
    """The sets that a player reaches after equally many moves of its own."""

    actions: slice
    owner: NDArray[np.intp]  # each action's set, within the level
    before: NDArray[np.intp]  # each set's, within the level above
    above: slice


class Learner:
    """One player. Sequences are renumbered by depth, so that a level is a slice."""

    def __init__(self, sequences: Sequences) -> None:
        depth = np.array(sequences.depths())
        order = np.argsort(depth, kind="stable")
        self.position = np.argsort(order)
        widths = list(map(len, sequences.actions))
        owner = np.repeat(np.arange(-1, len(widths)), [1, *widths])[order]
        before = self.position[sequences.before]
        stops, self._levels = np.cumsum(np.bincount(depth)).tolist(), []
        for top, start, stop in zip([0, *stops], stops, stops[1:], strict=False):
            sets, own = np.unique(owner[start:stop], return_inverse=True)
            self._levels.append(
                _Level(slice(start, stop), own, before[sets] - top, slice(top, start))
            )
        self._regrets, self._chances, self.plan = np.zeros((3, len(depth)))
        self.learn(np.zeros(len(depth)))

    def learn(self, gains: Floats) -> None:
        """Respond to what each sequence gains at the ends where it is the last."""
        values, hoped = gains, gains.copy()
        for actions, owner, before, above in reversed(self._levels):
            size, regrets = above.stop - above.start, self._regrets[actions]
            payoffs = np.bincount(owner, self._chances[actions] * values[actions])
            values[above] += np.bincount(before, payoffs, size)
            np.maximum(regrets + values[actions] - payoffs[owner], 0, out=regrets)
            payoffs = np.bincount(owner, self._chances[actions] * hoped[actions])
            weights = np.maximum(regrets + hoped[actions] - payoffs[owner], 0) + _NUDGE
            self._chances[actions] = chances = weights / np.bincount(owner, weights)[owner]
            hoped[above] += np.bincount(before, np.bincount(owner, chances * hoped[actions]), size)
        self.plan[0] = 1
        for actions, owner, before, above in self._levels:
            plan = self.plan[above][before][owner] * self._chances[actions]
            self.plan[actions] = np.where(plan < _NEGLIGIBLE, 0, plan)

    def used(self, plan: Floats, least: float) -> Mask:
        """The sequences whose every action has at least that part of the best weight in its set."""
        is_used = np.ones(len(plan), np.bool_)
        for actions, owner, before, above in self._levels:
            best = np.zeros(len(before))
            np.maximum.at(best, owner, plan[actions])
            is_used[actions] = is_used[above][before][owner] & (
                plan[actions] >= least * best[owner]
            )
        return is_used[self.position]

    def leading_to(self, sequences: Indices) -> Mask:
        """These sequences, and all that lead to them."""
        leads = np.zeros(len(self.plan), np.bool_)
        leads[self.position[sequences]] = True
        for actions, owner, before, above in reversed(self._levels):
            leads[above][before[owner[leads[actions]]]] = True
        return leads[self.position]
