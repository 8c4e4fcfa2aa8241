"""The registry of families. Each is imported when a game of it first turns up."""

from typing import Any

from exact.base.proving import G, Proved, Prover
from exact.check import Theorem
from exact.families.concepts import TABLES
from exact.families.protocol import Family
from exact.render.views import View


def family(name: str) -> Family[Any]:
    """The family that a game, or a theorem's game, names."""
    match name:
        case "matrix":
            from exact.families.table.family import ZeroSumTables

            return ZeroSumTables()
        case "bimatrix":
            from exact.families.table.general_sum.family import GeneralSumTables

            return GeneralSumTables()
        case "strategic" | "symmetric":
            from exact.families.strategic.family import SimultaneousGames

            return SimultaneousGames()
        case "stochastic":
            from exact.families.stochastic.family import StochasticGames

            return StochasticGames()
        case "parametric":
            from exact.families.parametric.family import ParametricGames

            return ParametricGames()
        case "search":
            from exact.families.search.family import SearchGames

            return SearchGames()
        case "tree":
            from exact.families.tree.family import Trees

            return Trees()
        case "polytope":
            from exact.families.polytope.family import PolytopeGames

            return PolytopeGames()
        case "continuous":
            from exact.families.continuous.family import ContinuousGames

            return ContinuousGames()
    raise LookupError(f"the family {name!r} is not registered")


def solve(prover: Prover[G]) -> Proved:
    """The checked solution of the prover's game."""
    own = family(prover.game.family)
    return prover.prove(own.solve(prover.game), **own.question(prover.game))


def view(theorem: Theorem) -> View:
    own = family(theorem.game.family).view(theorem)
    if own is None and theorem.game.family in TABLES:
        from exact.families.concepts.view import VIEWS

        own = VIEWS.get(theorem.kind)
    return own or View(lambda _: {}, lambda _: [])
