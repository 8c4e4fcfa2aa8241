"""Why a refuted claim fails at its point, by the numeric methods. Decimals count as written."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from exact.base.errors import quote
from exact.base.rationals import brief
from exact.check.numbers.multivariate import Point
from exact.claims.fields import player_title
from exact.families.symbolic.equilibria import best_payoff, with_reply
from exact.families.symbolic.game import SymbolicGame
from exact.families.symbolic.printed import Claimed, Entries
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.play import Profile, payoffs_of
from exact.families.tree.general_sum.solve import quasi_perfect


def causes(game: SymbolicGame, claimed: Claimed, point: Point) -> Iterator[str]:
    """Only the first counts: what comes after it assumes that there was none."""
    at, tree = {**point, **claimed.literal}, game.at(point)
    mixes = [mix for own in claimed.strategies for mix in own]
    if not all(x.bottom.at(at) for own in (*mixes, claimed.payoffs) for x in own if x is not None):
        yield "a formula divides by zero"
    for each, mix in zip((each for own in tree.sets for each in own), mixes, strict=True):
        yield from _illegal(each.actions, mix, at)
    if claimed.is_partial:
        return
    profile = [[_numbers(mix, at) for mix in own] for own in claimed.strategies]
    if len(claimed.players) == game.player_count:
        paid = payoffs_of(tree, profile)
        if claimed.concept != "any":
            yield from _deviations(tree, profile, bool(game.shape))
    elif game.is_constant_sum:
        paid = payoffs_of(tree, quasi_perfect(tree).profile)
        for k in claimed.players:
            if (loss := best_payoff(tree, 1 - k, profile) - paid[1 - k]) > 0:
                yield f"it guarantees {brief(loss)} less than an optimal strategy does"
    else:
        return
    for k, formula in enumerate(claimed.payoffs):
        if formula is not None and formula.at(at) != paid[k]:
            whose = f"{player_title(k, len(paid))}'s payoff" if claimed.players else "the value"
            yield f"{whose} is {brief(paid[k])}, and the formula gives {brief(formula.at(at))}"


def _numbers(mix: Entries, at: Point) -> list[Fraction]:
    """A set that was left out is never reached, so any action will do there."""
    return [Fraction(k == 0) if p is None else p.at(at) for k, p in enumerate(mix)]


def _illegal(actions: Sequence[str], mix: Entries, at: Point) -> Iterator[str]:
    chances = {name: p.at(at) for name, p in zip(actions, mix, strict=True) if p is not None}
    for action, chance in chances.items():
        if not 0 <= chance <= 1:
            yield f"the probability of {quote(action)} is {brief(chance)}"
    is_exact = all(p is not None and not any(x.startswith("_") for x in p.symbols) for p in mix)
    if is_exact and sum(chances.values()) != 1:
        yield f"the probabilities sum to {brief(sum(chances.values()))}"


def _deviations(tree: GameTree, profile: Profile, is_table: bool) -> Iterator[str]:
    for k, payoff in enumerate(payoffs_of(tree, profile)):
        if (gain := best_payoff(tree, k, profile) - payoff) > 0:
            how = "deviating"
            if is_table:
                move = with_reply(tree, k, profile)[k][0].index(Fraction(1))
                how = f"playing {quote(tree.sets[k][0].actions[move])}"
            yield f"{player_title(k, len(profile))} gains {brief(gain)} by {how}"
