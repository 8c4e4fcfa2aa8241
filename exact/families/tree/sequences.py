"""One player's sequences of actions, and the backward pass that finds a best response on them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from exact.families.polytope.game import Sparse

Choose = Callable[[Any], Any]  # takes the values of one set's actions


class Sequences(NamedTuple):
    """A player's actions, numbered from 1 across all sets; 0 stands for "no action yet"."""

    actions: list[range]  # of each information set
    before: list[int]  # the player's last action before each set

    @property
    def size(self) -> int:
        """The number of sequences, with the empty one."""
        return self.actions[-1].stop if self.actions else 1

    def backwards(self) -> Iterator[tuple[range, int]]:
        """Each information set's actions and the action before it, later sets first."""
        return zip(reversed(self.actions), reversed(self.before), strict=True)

    def continuation_values(self, totals: Iterable[Any], best: Choose = max) -> list[Any]:
        """Each action's own total, and that of the best play after it (von Stengel, 1996).

        Entry 0 is what a best response collects.
        """
        values = list(totals)
        for actions, before in self.backwards():
            values[before] = values[before] + best(values[actions.start : actions.stop])
        return values

    def best_choices(self, values: Sequence[Any], best: Choose = max) -> list[int]:
        """At each information set, the place of the first action with the best value."""
        options = (values[actions.start : actions.stop] for actions in self.actions)
        return [own.index(best(own)) for own in options]

    def best_actions(self, values: Sequence[Any]) -> Iterator[int]:
        """Every action with the greatest value at its information set."""
        for actions in self.actions:
            most = max(values[actions.start : actions.stop])
            yield from (action for action in actions if values[action] == most)

    def equations(self) -> tuple[Sparse, list[int]]:
        """Sequence 0 has weight 1, and each set's actions share that of the action before it."""
        matrix: Sparse = {(0, 0): 1}
        for row, (actions, before) in enumerate(zip(self.actions, self.before, strict=True), 1):
            matrix[row, before] = -1
            matrix.update({(row, action): 1 for action in actions})
        return matrix, [1] + [0] * len(self.actions)

    def value_terms(self, first: int) -> Iterator[tuple[int, int, int]]:
        """Each action, variable and sign with which the sets' values enter a best response's rows.

        The values are the variables from `first` on. An action collects those of the sets that
        follow it, and is measured against that of its own set.
        """
        for set_value, (actions, before) in enumerate(zip(*self, strict=True), first):
            yield before, set_value, 1
            for action in actions:
                yield action, set_value, -1

    def depths(self) -> list[int]:
        """How many actions make up each sequence."""
        depth = [0]
        for actions, before in zip(self.actions, self.before, strict=True):
            depth += [depth[before] + 1] * len(actions)
        return depth

    def only(self, kept: Sequence[int]) -> "Sequences":
        """These sequences, renumbered. They are in order, and include all that lead to them."""
        numbers, part = {old: new for new, old in enumerate(kept)}, Sequences([], [])
        for actions, before in zip(self.actions, self.before, strict=True):
            if before in numbers and (left := [numbers[a] for a in actions if a in numbers]):
                part.actions.append(range(left[0], left[-1] + 1))
                part.before.append(numbers[before])
        return part
