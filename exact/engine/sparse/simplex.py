"""The exact revised simplex method with bounded variables, from any starting basis."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from flint import fmpq

from exact.base.errors import Undecided
from exact.base.progress import report
from exact.engine.sparse.systems import SparseSystem, Vector, dot, subtract

_STALLS_BEFORE_BLAND = 20
_JUMPS = 30


class Infeasible(Exception):
    """No point meets all the constraints."""


class Unbounded(Exception):
    """The objective grows without limit."""


class Programme(NamedTuple):
    """Each row's sum is a variable too, numbered after the columns, so that only bounds remain."""

    objective: Vector
    rows: dict[int, Vector]  # by the variable that each defines
    lower: list[Any]  # by variable: an fmpq or None
    upper: list[Any]

    @property
    def width(self) -> int:
        """The number of variables, less the one that each row adds."""
        return len(self.lower) - len(self.rows)

    def resting_place(self, variable: int, prefer_upper: bool = False) -> Any:
        """Where a variable stays while it is out of the basis."""
        ends = [end for end in (self.lower[variable], self.upper[variable]) if end is not None]
        return ends[-1 if prefer_upper else 0] if ends else fmpq()

    def can_move(self, variable: int, value: Any, way: Any) -> bool:
        """Is the variable short of its bound, in this direction?"""
        end = (self.upper if way > 0 else self.lower)[variable]
        return end is None or bool(end != value)


# From a basis with its values and reduced costs, to another basis.
Adviser = Callable[[Programme, Vector, Vector, Vector], Vector]


class Simplex:
    """A basis is given by `held`, the variables outside it with their values."""

    def __init__(self, programme: Programme, held: Vector) -> None:
        self.programme, self.held = programme, held
        self._factor()

    def optimum(
        self, advise: Adviser, vertex: bool = True, max_pivots: int | None = None
    ) -> tuple[Vector, Vector]:
        """Each variable's value at an optimal vertex, and the reduced costs there.

        Until the point is feasible, the objective is to lessen the sum of the violations.
        Pivots are slow, so the first steps are jumps to the bases that `advise` gives.
        """
        stalls, advised = 0, [self.held]
        for pivots in count(1):
            values = self._extend(self.held)
            violations = self._violations(values)
            prices = self._prices(violations or self.programme.objective)
            improving = [j for j in prices if self.programme.can_move(j, self.held[j], prices[j])]
            if not improving:
                break
            if max_pivots is not None and pivots > max_pivots:
                raise Undecided(f"a linear programme needs more than {max_pivots} exact pivots")
            if pivots == len(advised) <= _JUMPS:
                costs = self._prices(self.programme.objective)
                if (held := advise(self.programme, self.held, values, costs)) not in advised:
                    advised.append(held)
                    self.held = held
                    self._factor()
                    continue
            report(f"exact simplex, pivot {pivots}")
            if stalls < _STALLS_BEFORE_BLAND:
                entering = max(improving, key=lambda j: (abs(prices[j]), -j))
            else:
                entering = min(improving)  # Bland's rule cannot cycle
            step = self._move(entering, 1 if prices[entering] > 0 else -1, values)
            if step is None:
                raise Unbounded
            stalls = 0 if step else stalls + 1
        if violations:
            raise Infeasible
        return self._reach_vertex(values) if vertex else values, prices

    def _reach_vertex(self, values: Vector) -> Vector:
        """A free variable held at zero is no corner. It costs nothing, so move it to one."""
        lower, upper = self.programme.lower, self.programme.upper
        for j in sorted(j for j in self.held if lower[j] is None and upper[j] is None):
            if self._move(j, 1, values) or (j in self.held and self._move(j, -1, values)):
                values = self._extend(self.held)
        return values

    def _factor(self) -> None:
        """Factor the held rows on the basic columns, after repairing a singular proposal."""
        programme, held = self.programme, self.held
        self.tight = {i: row for i, row in programme.rows.items() if i in held}
        basic = {j for j in range(programme.width) if j not in held}
        self.system = SparseSystem(
            {i: {j: row[j] for j in row if j in basic} for i, row in self.tight.items()}
        )
        if not len(self.system.rows) == len(self.tight) == len(basic):
            for i in self.tight.keys() - self.system.rows:
                del held[i]
            for j in basic.difference(self.system.columns):
                held[j] = programme.resting_place(j)
            self._factor()

    def _extend(self, held: Vector) -> Vector:
        """Every variable's value, from those outside the basis."""
        values = {j: value for j, value in held.items() if value}
        values |= self.system.solve(
            {i: values.get(i, 0) - dot(row, values) for i, row in self.tight.items()}
        )
        rows = self.programme.rows
        return values | {i: dot(row, values) for i, row in rows.items() if i not in self.tight}

    def _violations(self, values: Vector) -> Vector:
        """For each variable out of its bounds, the way back: 1 or -1."""
        ways = {}
        for j, (lower, upper) in enumerate(
            zip(self.programme.lower, self.programme.upper, strict=True)
        ):
            if lower is not None and values.get(j, 0) < lower:
                ways[j] = fmpq(1)
            elif upper is not None and values.get(j, 0) > upper:
                ways[j] = fmpq(-1)
        return ways

    def _prices(self, objective: Vector) -> Vector:
        """How fast the objective grows with each held variable."""
        rows = self.programme.rows
        costs = {j: cost for j, cost in objective.items() if j not in rows}
        for i in objective.keys() & rows.keys():  # a violated row, so a basic one
            subtract(costs, -objective[i], rows[i])
        duals = self.system.solve_transposed(costs)
        for i, dual in duals.items():
            subtract(costs, dual, rows[i])
        return {j: price for j, price in (costs | duals).items() if price}

    def _move(self, entering: int, way: int, values: Vector) -> Any:
        """Move a held variable until some variable meets a bound. The distance, or None."""
        stops = []
        for j, rate in self._extend({entering: fmpq(way)}).items():
            value, ends = values.get(j, 0), (self.programme.lower[j], self.programme.upper[j])
            behind, ahead = ends if rate > 0 else ends[::-1]
            end = behind if behind is not None and (behind - value) * rate > 0 else ahead
            if rate and end is not None and (distance := (end - value) / rate) >= 0:
                stops.append((distance, j, end))
        if not stops:
            return None
        distance, leaving, end = min(stops)
        del self.held[entering]
        self.held[leaving] = end
        self._factor()
        return distance
