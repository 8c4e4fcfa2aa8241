"""Every extreme equilibrium of a tree of one or two players, in sequence form."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from exact.base.errors import Undecided
from exact.base.game import PLAYERS, SIDES, Document
from exact.base.proving import PartlyProved, Proposal, Proved, Prover
from exact.base.rationals import text
from exact.check.core.numerals import Vector
from exact.check.lemmas.zero_sum import Optimum
from exact.engine.supports import Case, list_equilibria
from exact.families import solve
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.cones import Cutter, Vertex
from exact.families.tree.general_sum.play import plans_of, profile_document
from exact.families.tree.general_sum.sequence_form import Form, plain_form

MAX_ACTIONS = 400  # of each player
MAX_EQUILIBRIA = 10_000
MAX_STEPS = 2 * 10**9  # in listing the vertices of all the cases


def list_all(prover: Prover[GameTree]) -> Proved:
    """The list, checked. Where a constant-sum tree has too many, each action's range instead."""
    game = prover.game
    try:
        if game.player_count > 2:
            raise Undecided("it is made for trees of one or two players")
        if _actions(game) > MAX_ACTIONS:
            raise Undecided(f"a player has more than the limit of {MAX_ACTIONS:,} actions")
        if game.constant_sum is None:
            return prover.prove(_equilibria(game), kind="equilibria")
        return prover.prove(_optimal_sets(game, prover.once(solve)), kind="optimal-sets")
    except Undecided as error:
        reason = f"the list of equilibria is incomplete: {error}"
    if game.constant_sum is None or _actions(game) > MAX_ACTIONS:
        raise Undecided(reason)
    from exact.families.tree.general_sum.optimal_ranges import optimal_ranges

    try:
        ranges = prover.prove(optimal_ranges(game, prover.once(solve)), kind="optimal-ranges")
    except Undecided:
        raise Undecided(reason) from None
    raise PartlyProved(f"{reason}; each action's exact range is given instead", ranges)


def _actions(game: GameTree) -> int:
    return max(own.size - 1 for own in game.sequences)


def extreme_pairs(form: Form) -> tuple[set[tuple[Vertex, Vertex]], Document]:
    """The extreme equilibria, and the proof that they are all."""
    cutters = [Cutter(form, player) for player in PLAYERS]

    def within(case: Case, thrift: int) -> tuple[Iterator[tuple[Vertex, Vertex]], object]:
        if sum(cutter.steps for cutter in cutters) > MAX_STEPS:
            raise Undecided(f"the search for vertices passed the limit of {MAX_STEPS:,} steps")
        k, j = sorted(PLAYERS, key=lambda p: cutters[p].own.size - case.unused[p].bit_count())
        cutters[k].require_few_plans(~case.unused[k])
        xs = cutters[k].vertices(lambda used: not used & case.unused[k], None, case.best[j], thrift)
        answers = {x.answers & ~case.unused[j] for x in xs}
        is_answer = cache(lambda used: any(used & each == used for each in answers))
        ys = cutters[j].vertices(is_answer, None, case.best[k], thrift)
        pairs = (
            (y, x) if k else (x, y)
            for y in ys
            for x in xs
            if not (y.used & ~x.answers or x.used & ~y.answers)
        )
        return pairs, [profile_document(cutter.replies) for cutter in cutters]

    pairs, steps = list_equilibria(
        lambda: [cutter.opponent() for cutter in reversed(cutters)],
        within,
        MAX_EQUILIBRIA,
        patience=5,
    )
    return pairs, {"cases": steps} if steps[1:] else {"replies": steps[0]["list"]}


def _equilibria(game: GameTree) -> Proposal:
    pairs, proof = extreme_pairs(plain_form(game))
    listed = sorted(([_json_form(x.plan), _json_form(y.plan)] for x, y in pairs), reverse=True)
    return Proposal({"kind": "equilibria", "equilibria": listed}, proof)


def _json_form(plan: Vector) -> list[str]:
    return list(map(text, plan))


def _optimal_sets(game: GameTree, solution: Proved) -> Proposal:
    optimum = solution.theorem.facts_as(Optimum)
    cutters = [Cutter(plain_form(game), player) for player in PLAYERS]
    plans = plans_of(game, optimum.strategies)
    levels = game.require_constant_sum() - optimum.value, optimum.value

    def vertices(k: int) -> list[list[str]]:
        (usable,) = cutters[1 - k].answers(np.array([plans[1 - k]], dtype=object))
        cutters[k].require_few_plans(usable)
        found = cutters[k].vertices(lambda used: used & usable == used, levels[k])
        return sorted((_json_form(vertex.plan) for vertex in found), reverse=True)

    claim = {f"{side}_vertices": vertices(k) for k, side in enumerate(SIDES)}
    replies = [profile_document(cutter.replies) for cutter in cutters]
    return Proposal(
        {"kind": "optimal-sets", "value": text(optimum.value), **claim},
        {**solution.certificate["proof"], "replies": replies},
    )
