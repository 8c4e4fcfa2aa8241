"""What holds for all strategies whose probabilities are at least given lower bounds.

Lemma. Such a strategy is its lower bounds and a remainder. So the chance of each cell is at least
the product of its lower bounds, and what chance is left over pays between the least and the
greatest entry.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from operator import mul, sub

from ...core.game import Conclusion
from ...core.numerals import Vector, brief, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object, read_rationals, require_equal
from ...lemmas.lists import EquilibriaWithin, PayoffWithin, Region
from ...numbers.enclosures import Enclosure
from .strategic import Simultaneous


def _read_lower_bounds(game: Simultaneous, claim: Json, proof: Json) -> tuple[list[Vector], int]:
    read_object(proof, "proof", "")
    nodes = enumerate(read_list(claim["floors"], "claim.floors", len(game.shape)))
    lower_bounds = [read_rationals(own, f"claim.floors[{k}]", game.shape[k]) for k, own in nodes]
    return lower_bounds, read_integer(claim["player"], "claim.player", 0, len(lower_bounds) - 1)


def _above(lower_bounds: Sequence[Vector]) -> Region:
    return Region(
        [[(low, Fraction(2)) for low in own] for own in lower_bounds], [()] * len(lower_bounds)
    )


def check_deviation(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    """Above the lower bounds, a move that must be used is always beaten by another."""
    read_object(claim, "claim", "floors player used better lead")
    lower_bounds, k = _read_lower_bounds(game, claim, proof)
    used, better = (
        read_integer(claim[s], f"claim.{s}", 0, game.shape[k] - 1) for s in ("used", "better")
    )
    payoffs, (rows, denominator) = game.move_payoffs(k, lower_bounds), game.lines(k)
    spare = 1 - prod(sum(own) for j, own in enumerate(lower_bounds) if j != k)
    advantage = (
        payoffs[better]
        - payoffs[used]
        + spare * Fraction(min(map(sub, rows[better], rows[used])), denominator)
    )
    require_equal(
        read_rational(claim["lead"], "claim.lead"), advantage, "the bound on the advantage"
    )
    if min(map(min, lower_bounds)) < 0 or lower_bounds[k][used] == 0 or advantage <= 0:
        raise Rejected("this does not show that a player gains by deviating")
    reason = (
        f"player {k + 1} uses #{used + 1}, and #{better + 1} earns at least {brief(advantage)} more"
    )
    words = f"In {game.describe()}, wherever the probabilities are at least the stated lower bounds"
    return f"{words}, {reason}.", EquilibriaWithin(_above(lower_bounds), [], reason)


def check_payoff_range(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    """Above the lower bounds, a player's payoff lies in the stated range."""
    lower_bounds, k = _read_lower_bounds(
        game, read_object(claim, "claim", "floors player range"), proof
    )
    rows, denominator = game.lines(k)
    sure, spare = (
        sum(map(mul, lower_bounds[k], game.move_payoffs(k, lower_bounds))),
        1 - prod(map(sum, lower_bounds)),
    )
    low, high = (sure + spare * Fraction(end(map(end, rows)), denominator) for end in (min, max))
    if min(map(min, lower_bounds)) < 0 or read_rationals(claim["range"], "claim.range") != (
        low,
        high,
    ):
        raise Rejected("claim.range is not what these lower bounds give")
    return (
        f"In {game.describe()}, wherever the probabilities are at least the stated lower bounds, "
        "player "
        f"{k + 1} is paid from {brief(low)} to {brief(high)}.",
        PayoffWithin(_above(lower_bounds), k, Enclosure(low, high)),
    )
