"""Evolutionarily stable strategies of a symmetric table. lemmas/stability.py has their test.

Lemma. A case holds the stable y that use all of some moves, and none but some allowed ones. The
form is definite on the support of y, so a move that makes it indefinite with the used ones is
unused. Let x sum to 1 on the allowed moves, be negative on used ones only, and earn against itself
no less than any allowed move does. Then xAx ≥ yAx and yAy ≥ xAy, so (x - y)A(x - y) ≥ 0. If x keeps
to the used moves, or the form is definite on the allowed ones, it follows that y is x.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from operator import mul

from ...core.facts import Facts
from ...core.game import Conclusion, Game
from ...core.numerals import Vector, as_integers, brief
from ...core.outcomes import Rejected
from ...core.shapes import (
    Json,
    read_distribution,
    read_integer,
    read_list,
    read_object,
    read_rationals,
)
from ...core.work import spend_steps
from ...lemmas.cases import require_all_closed
from ...lemmas.lists import isolated, require_same
from ...lemmas.profiles import Gains
from ...lemmas.refinements import AllRefined, conclude_list
from ...lemmas.stability import is_definite, is_stable
from ...numbers.words import numbers_words
from .scope import forced_moves, read_scope
from .table import Table
from .two_players import as_bimatrix

Case = tuple[set[int], set[int]]  # the used moves, and the allowed ones


class Stable(Gains[Vector]):
    """An evolutionarily stable strategy (Maynard Smith and Price, 1973), for both players."""

    refinements = ("ess",)


@dataclass(frozen=True)
class Mutant(Facts):
    """The payoffs are against the resident, and then against the mutant."""

    resident_payoffs: Vector
    mutant_payoffs: Vector


def _symmetric_table(game: Game) -> Table:
    first, second = as_bimatrix(game).tables
    if (first.rows, first.denominator) != (second.lines(1), second.denominator):
        raise Rejected("the game is not symmetric")
    return first


def _payoff(table: Table, own: Vector, other: Vector) -> Fraction:
    payoffs, denominator = table.against(1, other)
    return Fraction(sum(map(mul, own, payoffs)), denominator)


def _facts(table: Table, strategy: Vector) -> Stable:
    return Stable((strategy,) * 2, (_payoff(table, strategy, strategy),) * 2, (Fraction(0),) * 2)


def check_one(game: Game, claim: Json, proof: Json) -> Conclusion:
    """The stated strategy is evolutionarily stable."""
    read_object(proof, "proof", "")
    table, node = _symmetric_table(game), read_object(claim, "claim", "equilibrium")["equilibrium"]
    strategy = read_distribution(node, "claim.equilibrium", len(table.rows))
    if not is_stable(table.rows, strategy):
        raise Rejected("claim.equilibrium is not evolutionarily stable")
    facts = _facts(table, strategy)
    return (
        f"In {game.describe()}, the strategy {numbers_words(strategy)} is evolutionarily stable, "
        f"and earns {brief(facts.payoffs[0])} against itself.",
        facts,
    )


def check_mutant(game: Game, claim: Json, proof: Json) -> Conclusion:
    """A mutant does at least as well as the resident, which is therefore not stable."""
    read_object(claim, "claim", "resident mutant")
    read_object(proof, "proof", "")
    table = _symmetric_table(game)
    x, y = (
        read_distribution(claim[k], f"claim.{k}", len(table.rows)) for k in ("resident", "mutant")
    )
    resident, mutant = ((_payoff(table, own, x), _payoff(table, own, y)) for own in (x, y))
    if x == y or mutant < resident:
        raise Rejected("claim.mutant is not another strategy that does at least as well")
    how = "does as well as" if mutant == resident else "invades"
    return (
        f"In {game.describe()}, the mutant {numbers_words(y)} {how} {numbers_words(x)}, which is "
        "therefore not evolutionarily stable.",
        Mutant(resident, mutant),
    )


def check_all(game: Game, claim: Json, proof: Json) -> Conclusion:
    """The listed strategies are stable, and no other is, or none within the stated ranges."""
    read_object(claim, "claim", "equilibria", "within")
    table = _symmetric_table(game)
    size = len(table.rows)
    region = read_scope(claim, table.shape)
    row, column = (forced_moves(region, player, size) for player in (0, 1))
    root, found = (row[0] | column[0], row[1] & column[1]), set[Vector]()
    steps = read_object(proof, "proof", "cases")["cases"]
    if _has_room(root):
        require_all_closed(root, steps, partial(_examine, table, found))
    else:
        read_list(steps, "proof.cases", 0)
    nodes = read_list(claim["equilibria"], "claim.equilibria")
    listed = [read_distribution(node, "each of claim.equilibria", size) for node in nodes]
    require_same(listed, found, "claim.equilibria", "a stable strategy that the cases reach")
    facts = [_facts(table, strategy) for strategy in listed]
    return conclude_list(game, AllRefined("ess", facts, isolated(len(facts)), region))


def _has_room(case: Case) -> bool:
    used, allowed = case
    return bool(allowed) and used <= allowed


def _examine(table: Table, found: set[Vector], case: Case, step: Json, where: str) -> list[Case]:
    (used, allowed), last = case, len(table.rows) - 1
    if len(read_object(step, where, "", "split drop point")) != 1:
        raise Rejected(f"{where} needs one of split, drop and point")
    spend_steps(len(allowed))
    if "point" in step:
        strategy = _only_candidate(table, case, step["point"], where)
        if min(strategy) >= 0 and is_stable(table.rows, strategy):
            found.add(strategy)
        return []
    if "split" in step:
        move = read_integer(step["split"], f"{where}.split", 0, last)
        return list(filter(_has_room, [(used, allowed - {move}), (used | {move}, allowed)]))
    nodes = read_list(step["drop"], f"{where}.drop")
    dropped = {read_integer(move, f"each of {where}.drop", 0, last) for move in nodes}
    if any(is_definite(table.rows, sorted(used | {move})) for move in dropped):
        raise Rejected(f"{where} drops a move with which the form is definite")
    return list(filter(_has_room, [(used, allowed - dropped)]))


def _only_candidate(table: Table, case: Case, node: Json, where: str) -> Vector:
    """The x of the lemma, which is given on the allowed moves."""
    used, moves = case[0], sorted(case[1])
    point = read_rationals(node, f"{where}.point", len(moves))
    weights, total = as_integers(point)
    unsure = [weight for move, weight in zip(moves, weights, strict=True) if move not in used]
    if sum(weights) != total or min(unsure, default=0) < 0:
        raise Rejected(f"{where}.point must sum to 1, and be negative on used moves only")
    spend_steps(len(moves) ** 2, total.bit_length())
    payoffs = [sum(map(mul, (table.rows[i][j] for j in moves), weights)) for i in moves]
    if max(payoffs) * total > sum(map(mul, weights, payoffs)):
        raise Rejected(f"an allowed move earns more against {where}.point than that point does")
    if any(unsure) and not is_definite(table.rows, moves):
        raise Rejected(f"the form is not definite on the moves that {where} allows")
    chances, zero = dict(zip(moves, point, strict=True)), Fraction(0)
    return tuple(chances.get(move, zero) for move in range(len(table.rows)))
