"""Trembles that make a profile of formulas sequential at a point, and so around it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice

from exact.base.game import Document
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Poly, Ratio
from exact.families.symbolic.asking import Own, conditions_of
from exact.families.symbolic.game import Strategies, SymbolicGame
from exact.families.symbolic.lifting import lift, replaced, unknown
from exact.numbers.conditions.algebra import ratio_document
from exact.numbers.conditions.points import find_point
from exact.numbers.regions import Conditions, Point, is_in

Weights = Sequence[tuple[Ratio, int]]  # c and k of c·ε^k, for each probability that is zero
_MOST_TRIED = 25


def trembles_document(game: SymbolicGame, weights: Weights, point: Point) -> Document:
    """Chance's moves that cannot happen at the point are ruled out."""
    chances = ((n, k, p) for n, own in game.chances.items() for k, p in enumerate(own))
    return {
        "weights": [[ratio_document(factor), order] for factor, order in weights],
        "never": [[n, k] for n, k, chance in chances if chance and not chance.at(point)],
    }


def fixed_at(point: Mapping[str, Fraction]) -> list[Condition]:
    """That each symbol has its number."""
    return [Condition(Poly.symbol(name) - number, "=") for name, number in point.items()]


def _orders(count: int) -> Iterator[list[int]]:
    """All alike; then one mistake far likelier than the others, or far less likely."""
    yield [1] * count
    for k in range(count if count > 1 else 0):
        for own, other in ((1, 2), (2, 1)):
            yield [own if j == k else other for j in range(count)]


def find_trembles(
    prover: Own,
    strategies: Strategies,
    point: Point,
    hint: Weights | None = None,
    conditions: Callable[[Document], Conditions] | None = None,
) -> Document | None:
    """The plainest that serve, if any is found. `conditions` may ask for more than the concept."""

    def needs(weights: Weights) -> Conditions:
        trembles = trembles_document(prover.game, weights, point)
        if conditions:
            return conditions(trembles)
        return conditions_of(prover, {"concept": "sequential"}, strategies, trembles).conditions

    def attempts() -> Iterator[Weights]:
        count = sum(not chance for own in strategies for mix in own for chance in mix)
        for orders in islice(_orders(count), _MOST_TRIED):
            yield [(Ratio.of(1), order) for order in orders]
        if hint is not None:
            yield hint
        factors = [unknown(f"t{k}") for k in range(count)]
        trembles = trembles_document(prover.game, [(factor, 1) for factor in factors], point)
        open_ended = conditions_of(prover, {"concept": "sequential"}, strategies, trembles)
        if found := find_point([*fixed_at(point), *open_ended.conditions]):
            values = lift(open_ended.conditions, found)
            yield [(replaced(factor, values), 1) for factor in factors]

    serving = (weights for weights in attempts() if is_in([needs(weights)], point))
    return next((trembles_document(prover.game, weights, point) for weights in serving), None)
