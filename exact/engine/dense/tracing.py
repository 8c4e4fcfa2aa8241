"""An equilibrium of two integer matrices, by the tracing procedure in floating point.

Each move gets a bonus of t times what it earns against a prior. For large t the best moves against
the prior are an equilibrium, and a path of equilibria leads from there to t = 0 (van den Elzen and
Talman). Where the payoffs are largely opposed, it is far shorter than Lemke and Howson's paths. A
long one is abandoned, and the profile at its least t is the next prior.
"""

from itertools import count

import numpy as np

from exact.base.progress import report
from exact.engine.dense.basis import Basis, Floats, Integers
from exact.engine.dense.lemke_howson import PIVOT_OVERHEAD, Profile, equilibrium_at, positive
from exact.engine.dense.tableau import FloatTableau
from exact.engine.threads import one_blas_thread

_STEPS_PER_MOVE = 20  # in the first try; each later one is longer
_LARGE_T, _SMALL_T = 1e7, 1e-8
_NOISE = 1e-3
_TOLERANCE = 1e-11


@one_blas_thread()
def trace(first: Integers, second: Integers, work: int) -> Profile | None:
    """An extreme equilibrium, or None if none is reached within the work."""
    random, matrices = np.random.default_rng(work), positive(first, second)
    tables = [np.asarray(matrix / matrix.max(), float) for matrix in matrices]
    prior = [random.dirichlet(np.ones(size)) for size in first.shape]
    steps = work // (2 * (first.size + PIVOT_OVERHEAD))
    for attempt in count():
        allowed = min(steps, int(_STEPS_PER_MOVE * sum(first.shape) * 1.1**attempt))
        if not allowed:
            break
        report(f"tracing a path of up to {allowed:,} steps")
        steps -= allowed
        # Noise breaks the ties all along the path, which is why it stops just short of 0.
        bonuses = [
            table @ mix + _NOISE * (table.std() or 1) * random.normal(size=len(table))
            for table, mix in zip(tables, prior, strict=True)
        ]
        with np.errstate(all="ignore"):
            basis, prior = _follow(tables, bonuses, allowed)
        if basis and (profile := equilibrium_at(matrices, basis)):
            return profile
    return None


class _Side(FloatTableau):
    """A player's chances, numbered first, and then the regrets of the opponent's moves.

    At time t the basic variables are the last column times t, plus the column before it.
    """

    def __init__(self, table: Floats, bonus: Floats, move: int) -> None:
        """The player starts on `move`, and the opponent on the move with the greatest bonus."""
        self.size, reply = table.shape[1], int(bonus.argmax())
        gains = table - table[reply]
        entries = np.column_stack([gains - gains[:, [move]], -gains[:, move], bonus[reply] - bonus])
        entries[:, move] = -1
        entries[reply] = 1
        entries[reply, [move, -1]] = 0
        super().__init__(entries)
        self.basic = np.arange(len(table)) + self.size
        self.basic[reply], self.nonbasic[move] = move, self.size + reply
        self.nonbasic[-2:] = -1
        self._read_sides()

    def _read_sides(self) -> None:
        self.base, self.slope = self.column(-2), self.column(-1)

    def exchange(self, r: int, c: int, column: Floats) -> None:
        self.pivot(r, c, self.row(r), column)
        self._read_sides()

    def first_to_vanish(self, t: float, falls: Floats) -> tuple[float, int]:
        """How far a step can go while the basic variables fall at these rates, and who stops it."""
        levels = np.maximum(self.base + t * self.slope, 1e-15)
        rates = (falls > _TOLERANCE) * falls / levels
        r = int(rates.argmax())
        return (1 / rates[r] if rates[r] > 0 else np.inf), r

    def complement(self, variable: int) -> int:
        """The column of the variable that is paired with one on the other side."""
        return int((self.nonbasic == (variable + self.size) % self.variables).argmax())

    @property
    def variables(self) -> int:
        return int(self.size) + len(self.basic)

    def mix(self, t: float) -> Floats:
        values = np.zeros(self.variables)
        values[self.basic] = self.base + t * self.slope
        return values[: self.size]


def _follow(
    tables: list[Floats], bonuses: list[Floats], steps: int
) -> tuple[Basis | None, list[Floats]]:
    """The supports at t = 0, if the path gets there, and the profile at its least t."""
    sides = [_Side(tables[k], bonuses[k], int(bonuses[1 - k].argmax())) for k in (0, 1)]
    t = least = _LARGE_T
    direction, prior = -1, [side.mix(t) for side in sides]
    for _ in range(steps):
        stops = [side.first_to_vanish(t, -direction * side.slope) for side in sides]
        k = int(stops[1] < stops[0])
        (distance, r), side, other = stops[k], sides[k], sides[1 - k]
        if direction < 0 and distance >= t - _SMALL_T:
            return Basis(*(sorted(s.basic[s.basic < s.size].tolist()) for s in sides)), prior
        t = t + direction * distance
        if not np.isfinite(t):
            break
        if t < least:
            least, prior = t, [each.mix(t) for each in sides]
        # The vanished variable's partner enters on the other side, where a third leaves. That
        # one's partner takes the vanished one's place, and t moves so that it grows.
        c = other.complement(side.basic[r])
        column = other.column(c)
        other.exchange(other.first_to_vanish(t, column)[1], c, column)
        c = side.complement(other.nonbasic[c])
        side.exchange(r, c, side.column(c))
        direction = 1 if side.slope[r] > 0 else -1
    return None, prior
