"""Verdicts on printed correlated equilibria and commitments.

Lemma. A bound's average score is at least its weighted sum of payoffs. So nothing obedient has the
printed digits if the greatest average that they allow is below the least sum that they allow, or
equals it while one of the two is not reached.
"""

from collections.abc import Sequence
from fractions import Fraction

from ..core.game import Game
from ..core.shapes import Json, read_integer, read_object
from ..games.normal_form.cells import cells_of
from ..games.normal_form.correlated import BestCorrelated, Bound, Commitment, Correlated
from ..lemmas.boxes import best_within, has_room
from ..numbers.digits import Digits, Figures, read_digits, read_figures, worst
from ..numbers.words import numbers_words, with_size
from .rulings import Ruling, Steps, every, find, settle


def _excludes(
    bound: Bound, places: Sequence[int], chances: Figures, payoffs: Sequence[Digits | None]
) -> bool:
    most, is_reached = best_within([bound.scores[cell] for cell in places], chances.box)
    least = Fraction(0)
    for weight, digits in zip(bound.weights, payoffs, strict=True):
        if weight:
            if digits is None:
                return False
            end = digits.reach[weight < 0]
            least += weight * end
            is_reached = is_reached and digits.verdict(end) != "refuted"
    return most < least or (most == least and not is_reached)


def audit_correlated(game: Game, printed: Json, steps: Steps) -> Ruling:
    """Some correlated equilibrium has the printed probabilities and payoffs."""
    cells = cells_of(game)
    read_object(printed, "claim.printed", "distribution payoffs")
    chances = read_figures(printed["distribution"], "claim.printed.distribution", len(cells))
    payoffs = read_figures(printed["payoffs"], "claim.printed.payoffs", len(cells.shape))
    places, witnesses = range(len(cells)), []
    for found in every(steps, Correlated):
        fit = chances.verdict(found.chances.get(cell, Fraction(0)) for cell in places)
        shown = f"one that has these digits pays {numbers_words(found.payoffs)}"
        witnesses.append((worst([fit, payoffs.verdict(found.payoffs)]), shown))
    is_excluded = not has_room(chances.box) or any(
        _excludes(bound, places, chances, payoffs.entries) for bound in every(steps, Bound)
    )
    claim = f"a correlated equilibrium is printed as {chances} with the payoffs {payoffs}"
    return settle(claim, witnesses, (["none has these digits"] if is_excluded else []))


def audit_total(game: Game, printed: Json, steps: Steps) -> Ruling:
    """The greatest total payoff of a correlated equilibrium has the printed digits."""
    node = read_object(printed, "claim.printed", "total")["total"]
    digits = read_digits(node, "claim.printed.total")
    total = sum(find(steps, BestCorrelated, "the best total").payoffs, Fraction(0))
    claim = f"the greatest total payoff of a correlated equilibrium is printed as {digits}"
    return digits.verdict(total), f"{claim} and is {with_size(total)}"


def audit_commitment(game: Game, printed: Json, steps: Steps) -> Ruling:
    """Refuting takes a bound for each reply that is allowed, with the leader's best payoff."""
    cells, best = cells_of(game), find(steps, Commitment, "the best commitment")
    read_object(printed, "claim.printed", "row payoffs", "reply")
    row = read_figures(printed["row"], "claim.printed.row", cells.shape[0])
    payoffs = read_figures(printed["payoffs"], "claim.printed.payoffs", 2)
    claim = f"a best commitment is printed as {row} with the payoffs {payoffs}"
    replies = list(range(cells.shape[1]))
    if "reply" in printed:
        replies = [read_integer(printed["reply"], "claim.printed.reply", 0, replies[-1])]
        claim += f" and the reply column {replies[0] + 1}"
    witnesses = (
        (worst([row.verdict(c.strategy), payoffs.verdict(c.payoffs)]), "one has these digits")
        for c in every(steps, Commitment)
        if c.reply in replies
    )
    value, (leader, follower) = best.payoffs[0], payoffs.entries
    paid = [Digits(with_size(value), value, Fraction(0)), follower]
    bounds = [best.bound, *(bound for bound in every(steps, Bound) if 0 not in bound.obedient)]
    is_excluded = (
        (leader is not None and leader.verdict(value) == "refuted")
        or not has_room(row.box)
        or all(any(_excludes(b, cells.playing(1, j), row, paid) for b in bounds) for j in replies)
    )
    reason = f"the best ones pay the leader {with_size(value)}, and none has these digits"
    return settle(claim, witnesses, ([reason] if is_excluded else []))


RULES = {
    "correlated": audit_correlated,
    "correlated-total": audit_total,
    "commitment": audit_commitment,
}
