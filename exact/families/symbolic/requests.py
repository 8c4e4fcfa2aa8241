"""Solving, replying and paying, for all the numbers assumed."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from exact.base.errors import InputError, Undecided, located
from exact.base.game import Document, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import text
from exact.check.numbers.multivariate import Ratio
from exact.claims.fields import player_key, wrong_concept
from exact.families.symbolic.asking import Own, first_moves
from exact.families.symbolic.cases import Answer, in_cases
from exact.families.symbolic.equilibria import (
    NoPure,
    answer_of,
    as_formulas,
    equilibrium_at,
    with_reply,
)
from exact.families.symbolic.game import SymbolicGame
from exact.families.symbolic.lists import list_all
from exact.families.symbolic.printed import exact_strategy
from exact.numbers.regions import Point, counterexample, strictly


def needs_numbers(prover: Prover[Any], *_: object) -> NoReturn:
    """Refuse a request that is not answered in symbols, with numbers that meet the assumptions."""
    names, given = prover.game.assumptions.names, prover.game.assumptions.conditions
    point = None
    with suppress(Undecided):
        point = counterexample(strictly(given), [], names)
    example = ""
    if point:
        example = ", as in --parameter " + ",".join(f"{x}={text(point[x])}" for x in names)
    raise Undecided(f"this request needs a number for each symbol{example or ', from --parameter'}")


def in_numbers_only(concept: str, prover: Own, *_: object) -> NoReturn:
    """Refuse a concept of tables that is not decided in symbols. Numbers would not help a tree."""
    if not prover.game.shape:
        raise wrong_concept(concept)
    needs_numbers(prover)


def solution(prover: Own) -> Proposal:
    """The value of a constant-sum game, and else a Nash equilibrium."""
    asked = {"kind": "value" if prover.game.is_constant_sum else "equilibrium", "concept": "nash"}
    return in_cases(prover, asked, partial(equilibrium_at, prover, "nash"))


def solve(game: SymbolicGame) -> Proposal:
    """As `solution`."""
    return solution(Prover(game))


def _solve_as(concept: str, prover: Own) -> Proved:
    asked = {"kind": "equilibrium", "concept": concept}
    return prover.prove(in_cases(prover, asked, partial(equilibrium_at, prover, concept)), **asked)


def _refinement(concept: str, prover: Own, is_list: bool) -> Proved:
    if prover.game.shape:
        raise wrong_concept(concept)
    if is_list:
        raise Undecided(f"in symbols, {concept} equilibria are not listed; one can be solved for")
    return _solve_as(concept, prover)


subgame_perfect = partial(_refinement, "subgame-perfect")
sequential = partial(_refinement, "sequential")


def pure(prover: Own, is_list: bool) -> Proved:
    """One pure equilibrium; or if at some numbers there is none, the list of them all."""
    try:
        return list_all(prover, "pure") if is_list else _solve_as("pure", prover)
    except NoPure:
        return list_all(prover, "pure")


def _given(game: SymbolicGame, player: int, raw: Raw) -> list[list[Ratio]]:
    with located(player_key(player, game.player_count), InputError):
        if raw is None and game.frame.sets[player]:
            raise InputError("give this player's strategy, to reply to")
        return exact_strategy(game, player, {} if raw is None else raw, Path())


def payoff(prover: Own, strategies: Sequence[Raw]) -> Proved:
    """What a strategy for each player pays. Decimals count as written."""
    profile = [_given(prover.game, player, raw) for player, raw in enumerate(strategies)]
    answer, asked = (
        answer_of(prover, {"concept": "any"}, profile),
        {"kind": "profile", "concept": "any"},
    )
    return prover.prove(in_cases(prover, asked, lambda _: answer), **asked)


def best_reply(prover: Own, replier: int, strategies: Sequence[Raw]) -> Proved:
    """A pure best reply to the others' strategies, in cases."""
    game, concept = prover.game, {"concept": "any", "replier": replier}
    profile = [
        first_moves(game, player) if player == replier else _given(game, player, raw)
        for player, raw in enumerate(strategies)
    ]

    def answer_at(point: Point) -> Answer:
        numbers = [[[p.at(point) for p in mix] for mix in own] for own in profile]
        profile[replier] = as_formulas(with_reply(game.at(point), replier, numbers))[replier]
        return answer_of(prover, concept, profile)

    asked: Document = {"kind": "profile", **concept}
    return prover.prove(in_cases(prover, asked, answer_at), **asked)
