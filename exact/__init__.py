"""Solve games in exact arithmetic and prove the answers."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from exact.api import audit as audit
    from exact.api import best_reply as best_reply
    from exact.api import dominance as dominance
    from exact.api import equilibria as equilibria
    from exact.api import exploitability as exploitability
    from exact.api import export as export
    from exact.api import load as load
    from exact.api import payoff as payoff
    from exact.api import solve as solve
    from exact.api import verify as verify
    from exact.base.errors import InputError as InputError
    from exact.base.errors import InputWarning as InputWarning
    from exact.check import Rejected as Rejected
    from exact.check import Theorem as Theorem
    from exact.check import Undecided as Undecided
    from exact.claims.report import Audit as Audit
    from exact.claims.report import Claim as Claim
    from exact.families.continuous.game import ContinuousGame as ContinuousGame
    from exact.families.normal_form.bimatrix.game import BimatrixGame as BimatrixGame
    from exact.families.normal_form.matrix.game import MatrixGame as MatrixGame
    from exact.families.normal_form.strategic.game import StrategicGame as StrategicGame
    from exact.families.poker.game import PokerGame as PokerGame
    from exact.families.polytope.game import PolytopeGame as PolytopeGame
    from exact.families.stochastic.game import StochasticGame as StochasticGame
    from exact.families.tree.game import Chance as Chance
    from exact.families.tree.game import Decision as Decision
    from exact.families.tree.game import GameTree as GameTree
    from exact.families.tree.steps import Pay as Pay
    from exact.measuring import Exploitability as Exploitability
    from exact.results import BestReply as BestReply
    from exact.results import Component as Component
    from exact.results import Dominance as Dominance
    from exact.results import Enclosure as Enclosure
    from exact.results import Equilibria as Equilibria
    from exact.results import Equilibrium as Equilibrium
    from exact.results import Incomplete as Incomplete
    from exact.results import Payoff as Payoff
    from exact.results import Result as Result
    from exact.results import Solution as Solution

# Names load on first use, so that importing the package costs next to nothing.
_PUBLIC = {
    "api": "audit best_reply dominance equilibria exploitability export load payoff solve verify",
    "base.errors": "InputError InputWarning",
    "check": "Rejected Theorem Undecided",
    "claims.report": "Audit Claim",
    "families.continuous.game": "ContinuousGame",
    "families.poker.game": "PokerGame",
    "families.polytope.game": "PolytopeGame",
    "families.stochastic.game": "StochasticGame",
    "families.tree.steps": "Pay",
    "families.normal_form.strategic.game": "StrategicGame",
    "families.normal_form.matrix.game": "MatrixGame",
    "families.normal_form.bimatrix.game": "BimatrixGame",
    "families.tree.game": "Chance Decision GameTree",
    "measuring": "Exploitability",
    "results": "BestReply Component Dominance Enclosure Equilibria Equilibrium Incomplete Payoff "
    "Result Solution",
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'exact' has no attribute {name!r}")
    return getattr(import_module(f"exact.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
