"""Optimal strategies of a constant-sum tree with a small common denominator.

Integer programming on the sequence form finds the optimal realisation plan of least denominator.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from exact.base.game import PLAYERS
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import Rational, text
from exact.check import Theorem
from exact.check.core.numerals import as_integers
from exact.check.lemmas.zero_sum import Optimum
from exact.engine.whole_numbers import MAX_TOTAL, Row, least_weights
from exact.families.simplest import denominator
from exact.families.tree.game import GameTree
from exact.families.tree.solve import (
    behaviour,
    pair_document,
    realisation_plan,
    reply_to_plan,
)

_MAX_ACTIONS = 3000  # of both players together


def simpler_optimum(game: GameTree, plain: Theorem) -> Iterator[Proposal]:
    """An optimum to try in place of the plain one, with shorter fractions."""
    optimum = plain.facts_as(Optimum)
    pair = list(optimum.strategies)
    if sum(sequences.size for sequences in game.sequences) > _MAX_ACTIONS:
        return
    for player in PLAYERS:
        report(f"looking for a simpler strategy of {game.title(player)}")
        if denominator(pair[player]) > 1 and (plan := _least_plan(game, player, optimum.value)):
            # Where the player's own moves never lead, any action will do: a pure one.
            opposing = realisation_plan(game, 1 - player, pair[1 - player])
            _, elsewhere = reply_to_plan(game, 1 - player, opposing)
            found = behaviour(game, player, plan, elsewhere)
            pair[player] = min(pair[player], found, key=denominator)
    yield Proposal({"value": text(optimum.value)}, pair_document(pair))


def _least_plan(game: GameTree, player: int, value: Fraction) -> list[Fraction] | None:
    """Variable 0 counts steps of the total, the plan follows, then each opposing set's value."""
    weighted_payoffs, sign = game.weighted_payoffs(0), -1 if player else 1
    # Whole weights earn a whole number of the payoffs' unit, and so must the value.
    step = (value * as_integers(weighted_payoffs.values())[1]).denominator
    own, other = game.sequences[player], game.sequences[1 - player]
    rows: list[Row] = [({0: -step, 1: 1}, True)]
    for actions, before in zip(own.actions, own.before, strict=True):
        rows.append(({1 + before: -1} | {1 + action: 1 for action in actions}, True))
    # Each opposing action yields at least the value of its set; "no action yet", the value.
    action_payoffs: dict[int, dict[int, Rational]] = defaultdict(
        dict, {0: {0: -sign * step * value}}
    )
    for last, weighted_payoff in weighted_payoffs.items():
        action_payoffs[last[1 - player]][1 + last[player]] = sign * weighted_payoff
    for action, set_value, coefficient in other.value_terms(1 + own.size):
        action_payoffs[action][set_value] = coefficient
    rows += [(terms, False) for terms in action_payoffs.values()]
    found = least_weights(rows, 1 + own.size, len(other.actions), MAX_TOTAL // step)
    return None if found is None else [Fraction(weight, found[1]) for weight in found[1:]]
