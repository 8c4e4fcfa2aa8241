"""A printed point of a polytope, and the exact ones that its digits may stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exact.base.errors import InputError
from exact.base.rationals import simplest, with_decimal
from exact.claims.strategies import Numbers, PrintedStrategy
from exact.engine.sparse.lp import Constraint, Infeasible, maximise


@dataclass(frozen=True)
class PrintedPoint(PrintedStrategy):
    """Printed numbers that must meet equations, and need not sum to 1."""

    equations: Sequence[Constraint]

    @property
    def adjustment(self) -> str:
        return "" if self.is_legal else " and moved onto the player's equations"

    def refusal(self) -> InputError:
        """The error for digits that no strategy has."""
        if self.is_exact:
            return InputError(f"this is not a strategy: {self._fault(self.values)}")
        return InputError("no point with these digits meets the player's equations")

    def literal(self) -> Numbers:
        return self._inside or self.values

    def has_room(self, truncated: bool = True) -> bool:
        return self._inside is not None and self.fits(self._inside, truncated)

    def simple_readings(self, truncated: bool) -> Iterator[Numbers]:
        point = [simplest(*ends) for ends in self.box(truncated)]
        if not self._fault(point) and self.fits(point, truncated):
            yield point

    def _fault(self, point: Sequence[Fraction]) -> str:
        for index, (terms, total, _) in enumerate(self.equations):
            if (actual := sum(entry * point[j] for j, entry in terms.items())) != total:
                sides = f"{with_decimal(actual)}, not {with_decimal(total or 0)}"
                return f"equation {index}, counting from 0, gives {sides}"
        return ""

    @cached_property
    def _inside(self) -> Numbers | None:
        """A strategy with these digits: as printed, else rounded, else well below the open ends."""
        if not self._fault(self.values):
            return self.values
        margin = len(self.entries)
        for truncated in (False, True):
            box = self.box(truncated)
            below = [Constraint({j: 1, margin: b - a}, None, b) for j, (a, b) in enumerate(box)]
            try:
                found = maximise({margin: 1}, [*self.equations, *below], [*box, (0, 1)])
            except Infeasible:
                continue
            if found.value or not truncated:
                return found.primal[:margin]
        return None
