"""Measuring points of a polytope, which noise leaves just off their equations."""

from fractions import Fraction
from pathlib import Path
from typing import Any

from exact.base.errors import InputError
from exact.base.game import Raw
from exact.base.proving import Prover
from exact.check.verdicts.polytopes_within import CONDITION
from exact.check.verdicts.within import NOISE
from exact.claims.labels import read_entries
from exact.claims.noise import Repaired, as_repaired, short
from exact.engine.sparse.lp import Constraint, Infeasible, maximise
from exact.families.polytope.model import PolytopeModel
from exact.families.polytope.solve import equations
from exact.families.zero_sum.regret_meter import ZeroSumMeter


class PolytopeMeter(ZeroSumMeter):
    """Measures what printed points lose, for `--within`."""

    model: PolytopeModel

    def read(self, player: int, raw: Raw, folder: Path) -> Repaired:
        """The strategy that is nearest in the coordinate that moves most."""
        entries = read_entries(raw, self.model.notation(player).names)
        point, rows = [entry.value for entry in entries], equations(self.model.game, player)
        misses = [
            Fraction(total or 0) - sum(a * point[j] for j, a in row.items())
            for row, total, _ in rows
        ]
        # The unknowns are the moves, in units of the worst fault, so that floats can guide the LP.
        if (unit := max(-min(point), Fraction(0), *misses, *(-miss for miss in misses))) == 0:
            return as_repaired(entries, point)
        most = len(point)
        sizes = (max((max(a, -a) for a in row.terms.values()), default=0) or 1 for row in rows)
        scaled = [abs(miss) / size for miss, size in zip(misses, sizes, strict=True)]
        met = [Constraint(r.terms, m / unit, m / unit) for r, m in zip(rows, misses, strict=True)]
        near = [Constraint({j: s, most: 1}, 0, None) for j in range(most) for s in (1, -1)]
        lower_bounds = [(-min(x, NOISE) / unit, None) for x in point]
        refusal = f"these numbers miss the player's constraints by {short(unit)}, more than noise"
        try:
            moves = maximise({most: -1}, [*met, *near], [*lower_bounds, (0, None)]).primal
        except Infeasible:
            raise InputError(refusal) from None
        if moves[most] * unit > min(NOISE, CONDITION * max(-min(point), *scaled)):
            raise InputError(refusal)
        return as_repaired(entries, [x + unit * moves[j] for j, x in enumerate(point)])


def polytope_meter(prover: Prover[Any]) -> PolytopeMeter:
    """The meter of the prover's game."""
    return PolytopeMeter(prover.once(PolytopeModel))
