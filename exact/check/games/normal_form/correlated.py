"""Correlated equilibria, and the best strategy to commit to.

A cell is drawn, and each player is told their own move in it. A player is obedient if no swap of a
told move for another gains on average. In a correlated equilibrium all are.

Lemma. Score each cell by a weighted sum of its payoffs, plus positive multiples of what some swaps
lose there. If those swaps' players are obedient, the weighted sum of the expected payoffs is at
most the average score, and so at most the greatest. A leader's strategy with a best reply to it
is a distribution on one column with an obedient follower, so the follower's swaps bound each reply.
"""

from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from ...core.facts import Facts
from ...core.game import Conclusion, Game
from ...core.numerals import Vector, as_integers, brief, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import (
    Json,
    read_distribution,
    read_integer,
    read_list,
    read_object,
    read_rationals,
    require_equal,
)
from ...core.work import limit_work, spend_steps
from ...numbers.words import numbers_words
from .cells import Cells, Weights, cells_of, limit_cells, read_chances, read_weights
from .table import move_name


@dataclass(frozen=True)
class Bound(Facts):
    """The lemma's scores, which hold wherever the `obedient` players are."""

    weights: Vector
    scores: Vector
    obedient: frozenset[int]


@dataclass(frozen=True)
class Correlated(Facts):
    """A correlated equilibrium (Aumann, 1974), with its expected payoffs."""

    chances: Weights
    payoffs: Vector


@dataclass(frozen=True)
class BestCorrelated(Correlated):
    """None has a greater total payoff."""


@dataclass(frozen=True)
class Commitment(Facts):
    """A best strategy for the leader to commit to, and the follower's response."""

    strategy: Vector
    reply: int
    payoffs: Vector
    bound: Bound


def _require_obedience(cells: Cells, player: int, chances: Weights) -> None:
    weights, total = as_integers(chances.values())
    drawn, lines = dict(zip(chances, weights, strict=True)), cells.lines(player)
    limit_work(len(lines) * len(drawn), total, max(map(abs, cells.tables[player])))
    for told in range(len(lines)):
        given = [(k, drawn[c]) for k, c in enumerate(cells.playing(player, told)) if c in drawn]
        action_values = (
            [sum(line[k] * weight for k, weight in given) for line in lines] if given else []
        )
        if action_values and action_values[told] < max(action_values):
            raise Rejected(f"player {player + 1}, told strategy {told + 1}, gains by another")


def _read_bound(cells: Cells, weights: Vector, node: Json) -> Bound:
    """Each of proof.swaps is a player, a told move, and multipliers for the moves swapped in."""
    swaps = []
    for entry in read_list(node, "proof.swaps"):
        player, told, others = read_list(entry, "each of proof.swaps", 3)
        size = cells.shape[read_integer(player, "a swap's player", 0, len(cells.shape) - 1)]
        read_integer(told, "a swap's told move", 0, size - 1)
        swaps.append((player, told, read_weights(others, "a swap's multipliers", size)))
    tops, scale = as_integers([*weights, *(y for *_, others in swaps for y in others.values())])
    limit_cells(len(cells), max(scale, *map(abs, tops)) * cells.denominator)
    factors = tops[: len(weights)]
    scores = [sum(map(mul, factors, paid)) for paid in zip(*cells.tables, strict=True)]
    lines = {player: cells.lines(player) for player in {player for player, *_ in swaps}}
    for player, told, others in swaps:
        places, own = cells.playing(player, told), lines[player]
        spend_steps(len(places) * (1 + len(others)), scale.bit_length())
        for other, multiplier in others.items():
            factor = int(multiplier * scale)
            for cell, kept, swapped in zip(places, own[told], own[other], strict=True):
                scores[cell] += factor * (kept - swapped)
    scale *= cells.denominator
    return Bound(weights, tuple(Fraction(score, scale) for score in scores), frozenset(lines))


def _require_payoffs(cells: Cells, chances: Weights, node: Json) -> Vector:
    payoffs = cells.payoffs(chances)
    if read_rationals(node, "claim.payoffs") != payoffs:
        raise Rejected(f"the payoffs are {numbers_words(payoffs)}, not claim.payoffs")
    return payoffs


def read_equilibrium(cells: Cells, claim: Json) -> Correlated:
    """A distribution that every player obeys, with its payoffs."""
    read_object(claim, "claim", "distribution payoffs")
    chances = read_chances(claim["distribution"], "claim.distribution", len(cells))
    for player in range(len(cells.shape)):
        _require_obedience(cells, player, chances)
    return Correlated(chances, _require_payoffs(cells, chances, claim["payoffs"]))


def check_equilibrium(game: Game, claim: Json, proof: Json) -> Conclusion:
    """No player gains by disobeying any recommendation."""
    read_object(proof, "proof", "")
    found = read_equilibrium(cells_of(game), claim)
    paid = numbers_words(found.payoffs)
    return f"In {game.describe()}, a correlated equilibrium pays {paid}.", found


def check_bound(game: Game, claim: Json, proof: Json) -> Conclusion:
    """A bound on a weighted sum of payoffs, over all correlated equilibria."""
    cells = cells_of(game)
    read_object(claim, "claim", "weights bound")
    weights = read_rationals(claim["weights"], "claim.weights", len(cells.shape))
    bound = _read_bound(cells, weights, read_object(proof, "proof", "swaps")["swaps"])
    most = read_rational(claim["bound"], "claim.bound")
    require_equal(most, max(bound.scores), "the greatest score")
    return (
        f"In {game.describe()}, the payoffs of a correlated equilibrium, weighted by "
        f"{numbers_words(weights)}, sum to at most {brief(most)}.",
        bound,
    )


def check_best(game: Game, claim: Json, proof: Json) -> Conclusion:
    """A correlated equilibrium has the greatest total payoff of any."""
    cells = cells_of(game)
    found = read_equilibrium(cells, claim)
    ones, total = (Fraction(1),) * len(cells.shape), sum(found.payoffs, Fraction(0))
    bound = _read_bound(cells, ones, read_object(proof, "proof", "swaps")["swaps"])
    require_equal(total, max(bound.scores), "the bound on the total payoff")
    return (
        f"In {game.describe()}, a correlated equilibrium pays {numbers_words(found.payoffs)}, "
        f"and none pays more than its total of {brief(total)}.",
        BestCorrelated(found.chances, found.payoffs),
    )


def check_commitment(game: Game, claim: Json, proof: Json) -> Conclusion:
    """No commitment pays the leader more (Conitzer and Sandholm, 2006)."""
    cells = cells_of(game)
    if len(cells.shape) != 2:
        raise Rejected("commitment is for two players")
    read_object(claim, "claim", "row reply payoffs")
    strategy = read_distribution(claim["row"], "claim.row", cells.shape[0])
    reply = read_integer(claim["reply"], "claim.reply", 0, cells.shape[1] - 1)
    chances = {cell: p for cell, p in zip(cells.playing(1, reply), strategy, strict=True) if p}
    _require_obedience(cells, 1, chances)
    payoffs = _require_payoffs(cells, chances, claim["payoffs"])
    swaps = read_object(proof, "proof", "swaps")["swaps"]
    bound = _read_bound(cells, (Fraction(1), Fraction(0)), swaps)
    if 0 in bound.obedient:
        raise Rejected("a leader need not be obedient, so only the follower has swaps")
    require_equal(payoffs[0], max(bound.scores), "the bound on the leader's payoff")
    return (
        f"In {game.describe()}, the row player gets {brief(payoffs[0])} by committing to "
        f"{numbers_words(strategy)}, to which {move_name(cells.labels, 1, reply)} is a best reply "
        f"and pays {brief(payoffs[1])}, if ties favour the leader. No commitment gets more from "
        "any best reply.",
        Commitment(strategy, reply, payoffs, bound),
    )
