"""Solve games in exact arithmetic and prove the answers."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from exact.api import load as load
    from exact.api import solve as solve
    from exact.api import verify as verify
    from exact.base.errors import InputError as InputError
    from exact.base.errors import InputWarning as InputWarning
    from exact.check import Rejected as Rejected
    from exact.check import Theorem as Theorem
    from exact.check import Undecided as Undecided
    from exact.claims.api import audit as audit
    from exact.claims.report import Audit as Audit
    from exact.claims.report import Claim as Claim
    from exact.enumeration import Equilibria as Equilibria
    from exact.enumeration import equilibria as equilibria
    from exact.exporting import export as export
    from exact.families.continuous.game import ContinuousGame as ContinuousGame
    from exact.families.polytope.game import PolytopeGame as PolytopeGame
    from exact.families.table.game import MatrixGame as MatrixGame
    from exact.families.table.general_sum.game import BimatrixGame as BimatrixGame
    from exact.families.tree.game import Chance as Chance
    from exact.families.tree.game import Decision as Decision
    from exact.families.tree.game import GameTree as GameTree
    from exact.replies import best_reply as best_reply
    from exact.replies import payoff as payoff
    from exact.results import Solution as Solution

# Names load on first use, so that importing the package costs next to nothing.
_PUBLIC = {
    "api": "load solve verify",
    "check": "Rejected Theorem Undecided",
    "base.errors": "InputError InputWarning",
    "claims.api": "audit",
    "claims.report": "Audit Claim",
    "enumeration": "Equilibria equilibria",
    "exporting": "export",
    "families.table.general_sum.game": "BimatrixGame",
    "families.continuous.game": "ContinuousGame",
    "families.table.game": "MatrixGame",
    "families.polytope.game": "PolytopeGame",
    "families.tree.game": "Chance Decision GameTree",
    "replies": "best_reply payoff",
    "results": "Solution",
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'exact' has no attribute {name!r}")
    return getattr(import_module(f"exact.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
