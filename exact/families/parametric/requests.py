"""Over a range only the value comes in pieces. Other requests take the range as an assumption."""

from collections.abc import Sequence
from typing import Any

from exact.base.game import Raw
from exact.base.proving import Proved, Prover
from exact.families import family
from exact.families.parametric.game import ParametricGame

Own = Prover[ParametricGame]


def assumed(prover: Own) -> Prover[Any]:
    """A prover for the same game, under the assumption that the symbol is in its range."""
    return Prover(prover.game.assumed())


def list_all(prover: Own) -> Proved:
    """Every extreme equilibrium, and when it is one."""
    return family("symbolic").list_all(assumed(prover))


def solve_as(concept: str, prover: Own, list_all: bool) -> Proved:
    """One solution or all, under a concept other than Nash's."""
    return family("symbolic").solve_as(assumed(prover), concept, list_all)


def eliminate(prover: Own, is_weak: bool) -> Proved:
    """Iterated dominance, in cases."""
    return family("symbolic").eliminate(assumed(prover), is_weak)


def best_reply(prover: Own, replier: int, strategies: Sequence[Raw]) -> Proved:
    """A best response, in cases."""
    return family("symbolic").best_reply(assumed(prover), replier, strategies)


def payoff(prover: Own, strategies: Sequence[Raw]) -> Proved:
    """What the strategies pay, as formulas."""
    return family("symbolic").payoff(assumed(prover), strategies)
