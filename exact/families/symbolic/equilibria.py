"""One equilibrium at a point, by the numeric solvers, and then as formulas."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import TypeVar

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.mixes import pure_mix
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Ratio
from exact.families.symbolic.asking import Clock, Own, Profile, conditions_of
from exact.families.symbolic.cases import Answer
from exact.families.symbolic.game import (
    Strategies,
    SymbolicGame,
    formulas_document,
    strategies_document,
)
from exact.families.symbolic.lifting import lift, replaced, unknown
from exact.families.symbolic.trembles import Weights, find_trembles, trembles_document
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum import play
from exact.families.tree.general_sum.solve import quasi_perfect
from exact.families.tree.general_sum.trembles import Assessment
from exact.families.tree.nodes import Move
from exact.families.tree.solve import is_perfect_information
from exact.numbers.conditions.algebra import cancelled
from exact.numbers.regions import Point, is_in
from exact.render.formulas import point_text

T = TypeVar("T")

_MOST_PURE = 5_000  # profiles of a tree that are tried


class NoPure(Undecided):
    """At some numbers no pure equilibrium was found."""


def answer_of(
    prover: Own, asked: Document, strategies: Strategies, trembles: Document | None = None
) -> Answer:
    """The case with these strategies."""
    found = conditions_of(prover, asked, strategies, trembles)
    payoffs = list(map(cancelled, found.payoffs))
    stated: Document = {
        "strategies": strategies_document(strategies),
        "payoffs": formulas_document(payoffs),
    }
    values = (Condition(paid.bottom, "!=") for paid in payoffs if paid.bottom.symbols)
    stated |= {} if trembles is None else {"trembles": trembles}
    return Answer(stated, list(dict.fromkeys([*found.conditions, *values])))


def as_formulas(profile: Profile) -> list[list[list[Ratio]]]:
    """The same numbers at every point."""
    return [[list(map(Ratio.of, mix)) for mix in own] for own in profile]


def equilibrium_at(prover: Own, concept: str, point: Point) -> Answer:
    """Of this concept. Its conditions hold at the point."""
    game, clock = prover.game, Clock("the search for an equilibrium")
    for found, is_sequential in _candidates(game, concept, point):
        clock.tick()
        strategies, hint = _lifted(prover, found, is_sequential, point)
        is_refined = is_sequential or concept == "sequential"
        trembles = find_trembles(prover, strategies, point, hint) if is_refined else None
        answer = (
            answer_of(prover, {"concept": concept}, strategies) if concept != "sequential" else None
        )
        if trembles is not None:  # as with numbers, no concept is answered with an empty threat
            refined = answer_of(prover, {"concept": "sequential"}, strategies, trembles)
            answer = answer._replace(wishes=refined.conditions) if answer else refined
        if answer and is_in([answer.conditions], point):
            return answer
    where = point_text(point, game.assumptions.names)
    raise (NoPure if concept == "pure" else Undecided)(
        f"no {concept} equilibrium in rational numbers was found at {where}; "
        "formulas here are quotients, so audit one with a helper, as in --assume 'q^2 = c'"
    )


def _candidates(
    game: SymbolicGame, concept: str, point: Point
) -> Iterator[tuple[Assessment, bool]]:
    """Nash equilibria, each with whether it is known to be sequential."""
    tree = game.at(point)
    if game.shape:  # a pure one has the shortest formulas, and the fewest conditions
        yield from ((Assessment(profile, {}), False) for profile in _pure_cells(game, point))
    if tree.player_count <= 2 or is_perfect_information(tree):
        found = quasi_perfect(tree)
        if concept != "pure" or all(1 in mix for own in found.profile for mix in own):
            yield found, not game.shape
    if not game.shape:
        yield from ((Assessment(profile, {}), False) for profile in _pure_plans(tree))
    if tree.player_count > 2 and concept != "pure":
        from exact.families.tree.general_sum.many_players import solve_tree

        if spelling := solve_tree(tree).proof.get("profile"):  # else it is irrational
            profile = [[list(map(Fraction, mix)) for mix in own] for own in spelling]
            yield Assessment(profile, {}), False


def _pure_cells(game: SymbolicGame, point: Point) -> Iterator[list[list[list[Fraction]]]]:
    moves = product(*map(range, game.shape))
    cells = {at: [x.at(point) for x in own] for at, own in zip(moves, game.entries, strict=True)}
    best: dict[object, Fraction] = {}
    for at, paid in cells.items():
        for k, payoff in enumerate(paid):
            best[at[:k], at[k + 1 :]] = max(payoff, best.get((at[:k], at[k + 1 :]), payoff))
    for at, paid in cells.items():
        if all(payoff == best[at[:k], at[k + 1 :]] for k, payoff in enumerate(paid)):
            yield [[pure_mix(move, size)] for move, size in zip(at, game.shape, strict=True)]


def _pure_plans(tree: GameTree) -> Iterator[list[list[list[Fraction]]]]:
    sizes = [len(each.actions) for own in tree.sets for each in own]
    for moves in islice(product(*map(range, sizes)), _MOST_PURE):
        mixes = map(pure_mix, moves, sizes)
        profile = [list(islice(mixes, len(own))) for own in tree.sets]
        paid = play.payoffs_of(tree, profile)
        if all(best_payoff(tree, k, profile) == paid[k] for k in range(len(paid))):
            yield profile


def with_reply(tree: GameTree, player: int, profile: Profile) -> list[list[list[Fraction]]]:
    """The profile, with a pure best reply in place of the player's strategy."""
    changed = [list(map(list, own)) for own in profile]
    changed[player] = play.best_reply(tree, player, changed)
    return changed


def best_payoff(tree: GameTree, player: int, profile: Profile) -> Fraction:
    """What the player's best reply pays."""
    return play.payoffs_of(tree, with_reply(tree, player, profile))[player]


def _lifted(
    prover: Own, found: Assessment, is_sequential: bool, point: Point
) -> tuple[Strategies, Weights | None]:
    """Each probability that is neither 0 nor 1 becomes an unknown, as does each tremble."""
    point, strategies, weights = dict(point), as_formulas(found.profile), []

    def named(number: Fraction) -> Ratio:
        point[f"_{len(point)}"] = number
        return unknown(str(len(point) - 1))

    for mix, numbers in zip(_mixes(strategies), _mixes(found.profile), strict=True):
        *others, last = (k for k, chance in enumerate(numbers) if chance)
        for k in others:
            mix[k] = named(numbers[k])
        mix[last] = 1 - sum((mix[k] for k in others), Ratio.of(0))
    for player, own in enumerate(found.profile):
        for place in range(len(own) if is_sequential else 0):
            weights += [(named(c), k) for c, k in found.weights(Move(player, place)) if k]
    trembles = trembles_document(prover.game, weights, point) if is_sequential else None
    asked = {"concept": "sequential" if is_sequential else "nash"}
    values = lift(conditions_of(prover, asked, strategies, trembles).conditions, point)
    formulas = [[[replaced(p, values) for p in mix] for mix in own] for own in strategies]
    return formulas, [(replaced(c, values), k) for c, k in weights] if is_sequential else None


def _mixes(profile: Sequence[Sequence[T]]) -> Iterator[T]:
    return (mix for own in profile for mix in own)
