"""Games over a range of one symbol, as the registry sees them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from typing_extensions import override

from exact.base.errors import Undecided
from exact.base.game import Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.check import Theorem
from exact.check.games.parametric.values import ValueFormulas
from exact.families.parametric import view
from exact.families.parametric.formulas import rational
from exact.families.parametric.game import ParametricGame
from exact.families.protocol import Family
from exact.formats.notices import warn
from exact.render.blocks import Block
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind
    from exact.claims.within import Gauge
    from exact.render.charts import Pictures


def _at_one_number(game: ParametricGame, what: str) -> Undecided:
    return Undecided(game.needs_a_number(what))


class ParametricGames(Family[ParametricGame]):
    @override
    def solve(self, game: ParametricGame) -> Proposal:
        from exact.families.parametric.solve import solve

        if all(rational(entry) is not None for own in game.entries for entry in own):
            warn(f"no payoff or probability of this game depends on {game.name}")
        return solve(game)

    @override
    def solve_as(self, prover: Prover[ParametricGame], concept: str, list_all: bool) -> Proved:
        raise _at_one_number(prover.game, f"the concept {concept!r}")

    @override
    def list_all(self, prover: Prover[ParametricGame]) -> Proved:
        raise _at_one_number(prover.game, "a list of all equilibria")

    @override
    def best_reply(
        self, prover: Prover[ParametricGame], replier: int, strategies: Sequence[Raw]
    ) -> Proved:
        raise _at_one_number(prover.game, "a best reply")

    @override
    def payoff(self, prover: Prover[ParametricGame], strategies: Sequence[Raw]) -> Proved:
        raise _at_one_number(prover.game, "a payoff")

    @override
    def gauge(self, prover: Prover[ParametricGame]) -> "Gauge":
        raise _at_one_number(prover.game, "measuring a strategy")

    @override
    def claim_kinds(self) -> Mapping[str, "ClaimKind[ParametricGame]"]:
        from exact.families.parametric.claims import KINDS

        return KINDS

    @override
    def view(self, theorem: Theorem) -> View | None:
        if not isinstance(theorem.facts, ValueFormulas):
            return None
        return View(view.fields, view.summary, python=_python_fields)

    @override
    def as_read(self, theorem: Theorem) -> list[Block]:
        return view.as_read(theorem)

    @override
    def pictures(self, theorem: Theorem) -> "Pictures | None":
        return _pictures(theorem) if isinstance(theorem.facts, ValueFormulas) else None


def _python_fields(proved: Proved) -> Mapping[str, object]:
    from exact.families.parametric.sympy_view import python_fields

    return python_fields(proved.theorem, getattr(proved.game, "symbol", None))


def _pictures(theorem: Theorem) -> "Pictures":
    from exact.families.parametric.plots import pictures

    yield from pictures(theorem)
