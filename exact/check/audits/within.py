"""Verdicts on numbers taken at face value, as a floating-point solver prints them.

Lemma. In a zero-sum game, a best reply to a strategy gains the difference between what the pair
pays and what that strategy guarantees. So two guarantees and a payoff give both players' gains.

Printed probabilities are first repaired by one fixed rule, and the sentence says if they were.
No rule repairs a polytope's point. One that misses its constraints stands for every strategy within
a radius of it: any of those proves a claim, and only a reply that holds them all short refutes it.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..core.facts import Facts, Valued
from ..core.game import Game
from ..core.numerals import Vector, as_integers, with_size
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_list, read_object, read_rationals
from ..games.polytope import Polytope, times, transposed
from ..games.search import BestOpening, Choice, Mix, Search, read_tree
from ..lemmas.algebraic import compare, sized
from ..lemmas.digits import read_decimal
from ..lemmas.gains import Gains
from ..lemmas.strategies import Guarantee, Payoff
from .verdicts import find

NOISE = Fraction(1, 10**6)
CONDITION = 1000  # a point's radius, over its miss
ROUNDING = Fraction(1, 100)
_WHERE = "claim.printed.strategies"


class Strategies:
    """The printed strategies, by player. `is_repaired` is final once each has been matched."""

    def __init__(self, game: Game, node: Json) -> None:
        self.game, self.nodes, self.is_repaired = game, read_list(node, _WHERE), False
        self.points: dict[int, Vector] = {}
        self.radii: dict[int, Fraction] = {}
        self.doubts: dict[int, Fraction] = {}  # how much more another point might guarantee

    def __str__(self) -> str:
        if self.points:
            radius = with_size(max(self.radii.values()))
            return f"the proof's strategies, each number within {radius} of the printed one,"
        return "the printed strategies" + ", once repaired," * self.is_repaired

    @property
    def failure(self) -> str:
        """The verdict if these strategies fail, where others might be meant."""
        return "undecided" if self.points else "refuted"

    def repaired(self, node: Json) -> Vector:
        """Negative noise becomes 0. The largest entry takes up noise in the sum; more is scaled."""
        printed = _face_values(node)
        kept = [max(number, Fraction(0)) for number in printed]
        weights, scale = as_integers(kept)
        total = Fraction(sum(weights), scale)
        if abs(total - 1) > ROUNDING or min(printed) < -NOISE:
            raise Rejected(f"{_WHERE} holds numbers that are too far from a distribution")
        if abs(total - 1) > NOISE:
            kept = [number / total for number in kept]
        else:
            kept[kept.index(max(kept))] += 1 - total
        self.is_repaired |= kept != printed
        return tuple(kept)

    def match(self, player: int, strategy: Json) -> bool:
        """Is this checked strategy the printed one?"""
        game, node = self.game, read_list(self.nodes[player], f"each of {_WHERE}")
        if isinstance(game, Polytope):
            return self._match_point(game, player, tuple(_face_values(node)), strategy)
        if isinstance(game, Search):
            return self._match_mix(game, player, node, strategy)
        if all(type(part) is list for part in node):  # a distribution for each information set
            return bool(tuple(map(self.repaired, node)) == strategy)
        return bool(self.repaired(node) == strategy)

    def _match_point(self, game: Polytope, player: int, printed: Vector, point: Vector) -> bool:
        if len(printed) != len(point):
            return False
        if not (radius := _radius(game, player, printed)):
            return printed == point
        self.is_repaired, self.radii[player] = True, radius
        is_near = all(abs(a - b) <= radius for a, b in zip(printed, point, strict=True))
        return is_near and self.points.setdefault(player, point) == point

    def _match_mix(self, game: Search, player: int, node: list[Json], mix: Mix) -> bool:
        if player == 0 or not self.lists_trees(player):
            return list(self.repaired(node)) == game.openings(player, mix)
        entries = [read_object(entry, "each tree", "probability guesses") for entry in node]
        chances = self.repaired([entry["probability"] for entry in entries])
        pairs = zip(entries, chances, strict=True)
        printed = (read_tree(entry["guesses"], "guesses", game.n, p) for entry, p in pairs)
        return _by_tree(printed) == _by_tree(mix)

    def lists_trees(self, player: int) -> bool:
        return any(type(entry) is dict for entry in read_list(self.nodes[player], _WHERE))

    def match_all(self, profile: Sequence[Json]) -> bool:
        return len(profile) == len(self.nodes) and all(
            map(self.match, range(len(profile)), profile)
        )

    def guarantee(self, player: int, steps: Sequence[Facts]) -> Fraction:
        """First guesses alone guarantee what they do when they are best followed up."""
        is_open = isinstance(self.game, Search) and player == 1 and not self.lists_trees(player)
        for facts in steps:
            if (
                isinstance(facts, BestOpening | Guarantee)
                and (isinstance(facts, BestOpening), facts.player) == (is_open, player)
                and self.match(player, facts.strategies[player])
            ):
                if isinstance(self.game, Polytope) and player in self.points:
                    reply: Json = facts.strategies[1 - player]
                    slopes = self.game.against(1 - player, reply)
                    self.doubts[player] = 2 * self.radii[player] * sum(map(abs, slopes))
                return facts.guarantee if isinstance(facts, BestOpening) else facts.payoff
        raise Rejected("no step of the proof gives the guarantee of a printed strategy")


def _radius(game: Polytope, player: int, printed: Vector) -> Fraction:
    """Each equation's miss is measured against its largest coefficient."""
    totals = game.totals[player]
    sums = times(printed, transposed(game.constraints[player]), len(totals))
    largest = [Fraction(0)] * len(totals)
    for (i, _), entry in game.constraints[player].items():
        largest[i] = max(largest[i], abs(entry))
    misses = (abs(a - b) / (scale or 1) for a, b, scale in zip(sums, totals, largest, strict=True))
    return min(NOISE, CONDITION * max(Fraction(0), -min(printed), *misses))


def _face_values(node: Json) -> list[Fraction]:
    return [read_decimal(entry, "a printed number").value for entry in read_list(node, "numbers")]


def _by_tree(mix: Iterable[Choice]) -> dict[tuple[int, ...], Fraction]:
    chances: dict[tuple[int, ...], Fraction] = {}
    for tree in mix:
        chances[tree.guesses] = chances.get(tree.guesses, 0) + tree.probability
    return {guesses: chance for guesses, chance in chances.items() if chance}


def _listed(numbers: Iterable[Fraction]) -> str:
    return " and ".join(map(with_size, numbers))


def audit_near_optimal(game: Game, printed: Json, steps: Sequence[Facts]) -> tuple[str, str]:
    """Each given strategy's guarantee, and any printed value, is that close to the value."""
    read_object(printed, "claim.printed", "within strategies", optional="value")
    within = read_decimal(printed["within"], "claim.printed.within")
    value = find(steps, Valued, "the value").value
    given = Strategies(game, read_list(printed["strategies"], _WHERE, 2))
    players = [k for k, node in enumerate(given.nodes) if node is not None]
    near = [given.guarantee(k, steps) for k in players]
    doubts = [given.doubts.get(k, Fraction(0)) for k in players] + [Fraction(0)]
    parts = [f"{given} guarantee {_listed(near)}"] * bool(near)
    if "value" in printed:
        near.append((digits := read_decimal(printed["value"], "claim.printed.value")).value)
        parts.append(f"the value is printed as {digits.text}")
    if not near:
        raise Rejected("claim.printed gives neither a strategy nor a value")

    def is_within(number: Fraction, margin: Fraction) -> bool:
        return compare(value, number - margin) >= 0 >= compare(value, number + margin)

    verdict = "proved"
    if not all(is_within(number, within.value) for number in near):
        may_hold = all(map(is_within, near, (within.value + doubt for doubt in doubts)))
        verdict = "undecided" if may_hold else "refuted"
    return (
        verdict,
        f"{', and '.join(parts)}, which is claimed to be within {within.text} of the value, "
        f"{sized(value)}",
    )


def _find_gains(given: Strategies, steps: Sequence[Facts]) -> tuple[Vector, Vector]:
    """The payoffs and the gains. A zero-sum game's one payoff is the maximiser's."""
    for facts in steps:
        if isinstance(facts, Gains) and given.match_all(facts.strategies):
            return facts.payoffs, facts.gains
        if type(facts) is Payoff and given.match_all(facts.strategies):
            if isinstance(given.game, Search) and not given.lists_trees(1):
                raise Rejected("first guesses alone have no payoff")
            gains = (abs(given.guarantee(k, steps) - facts.payoff) for k in (1, 0))
            return (facts.payoff,), tuple(gains)
    raise Rejected("no step of the proof gives what the printed strategies pay")


def audit_near_equilibrium(game: Game, printed: Json, steps: Sequence[Facts]) -> tuple[str, str]:
    """No player gains more than that by deviating, and any printed payoffs are that close."""
    read_object(printed, "claim.printed", "within strategies", optional="payoffs")
    within = read_decimal(printed["within"], "claim.printed.within")
    payoffs, gains = _find_gains(given := Strategies(game, printed["strategies"]), steps)
    misses, reason = list(gains), f"{given} leave gains of {_listed(gains)} by deviating"
    if "payoffs" in printed:
        claimed = _face_values(read_list(printed["payoffs"], "claim.printed.payoffs", len(payoffs)))
        misses += map(Fraction.__sub__, claimed, payoffs)
        reason += f" and pay {_listed(payoffs)}, printed as {' and '.join(printed['payoffs'])}"
    verdict = "proved" if max(map(abs, misses)) <= within.value else given.failure
    return verdict, f"{reason}, where the claim allows {within.text}"


def audit_gains(game: Game, printed: Json, steps: Sequence[Facts]) -> tuple[str, str]:
    """The players gain exactly this much by deviating."""
    read_object(printed, "claim.printed", "strategies gains")
    _, gains = _find_gains(given := Strategies(game, printed["strategies"]), steps)
    claimed = read_rationals(printed["gains"], "claim.printed.gains", len(gains))
    reason = f"{given} leave gains of {_listed(gains)} by deviating"
    return (
        ("proved", reason) if claimed == gains else (given.failure, f"{reason}, not those printed")
    )


AUDITS = {
    "near-optimal": audit_near_optimal,
    "near-equilibrium": audit_near_equilibrium,
    "gains": audit_gains,
}
