"""Verdicts on numbers taken at face value, as a floating-point solver prints them.

Lemma. In a zero-sum game, a best reply to a strategy gains the difference between what the pair
pays and what that strategy guarantees. So two guarantees and a payoff give both players' gains.

Printed probabilities are first repaired by one fixed rule, and the sentence says if they were.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from ..core.game import Game
from ..core.numerals import Vector, as_integers
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_list, read_object, read_rationals
from ..lemmas.guarantees import Guarantee, Payoff
from ..lemmas.profiles import Gains
from ..numbers.digits import compare, read_decimal
from ..numbers.enclosures import Enclosure
from ..numbers.words import sized, with_size
from .rulings import Rule, Ruling, Steps, every
from .values import known_value

NOISE = Fraction(1, 10**6)
ROUNDING = Fraction(1, 100)
WHERE = "claim.printed.strategies"


class Strategies:
    """The printed strategies, by player. `is_repaired` is final once each has been matched."""

    failure = "refuted"  # the verdict if they fail

    def __init__(self, game: Game, node: Json) -> None:
        self.game, self.nodes, self.is_repaired = game, read_list(node, WHERE), False
        self.doubts: dict[int, Fraction] = {}  # how much more another reading might guarantee

    def __str__(self) -> str:
        return (
            "the printed strategies, once repaired,"
            if self.is_repaired
            else "the printed strategies"
        )

    def repaired(self, node: Json) -> Vector:
        """Negative noise becomes 0. The largest entry takes up noise in the sum; more is scaled."""
        printed, scale = as_integers(face_values(node))
        kept = [max(weight, 0) for weight in printed]
        miss = Fraction(abs(sum(kept) - scale), scale)
        if miss > ROUNDING or Fraction(-min(printed), scale) > NOISE:
            raise Rejected(f"{WHERE} holds numbers that are too far from a distribution")
        self.is_repaired |= bool(miss) or kept != printed
        if miss <= NOISE:
            kept[kept.index(max(kept))] += scale - sum(kept)
        total = sum(kept)
        return tuple(Fraction(weight, total) for weight in kept)

    def match(self, player: int, strategy: Json) -> bool:
        """Is this checked strategy the printed one?"""
        node = read_list(self.nodes[player], f"each of {WHERE}")
        if all(type(part) is list for part in node):  # a distribution for each information set
            return bool(tuple(map(self.repaired, node)) == strategy)
        return bool(self.repaired(node) == strategy)

    def match_all(self, profile: Sequence[Json]) -> bool:
        """Is each of the profile's strategies the printed one, as repaired?"""
        return len(profile) == len(self.nodes) and all(
            map(self.match, range(len(profile)), profile)
        )

    def guarantee(self, player: int, steps: Steps) -> Fraction:
        """What the player's printed strategy pays against a best reply."""
        return self.guarantee_step(player, steps).payoff

    def guarantee_step(self, player: int, steps: Steps) -> Guarantee[Json]:
        """The step that gives what the player's printed strategy guarantees."""
        for facts in every(steps, Guarantee):
            if facts.player == player and self.match(player, facts.strategies[player]):
                return facts
        raise Rejected("no step of the proof gives the guarantee of a printed strategy")


def face_values(node: Json) -> list[Fraction]:
    """Printed numbers, each exactly as written."""
    return [read_decimal(entry, "a printed number").value for entry in read_list(node, "numbers")]


def _listed(numbers: Iterable[Fraction]) -> str:
    return " and ".join(map(with_size, numbers))


def audit_near_optimal(read: type[Strategies], game: Game, printed: Json, steps: Steps) -> Ruling:
    """Each given strategy's guarantee, and any printed value, is that close to the value."""
    read_object(printed, "claim.printed", "within strategies", optional="value")
    within = read_decimal(printed["within"], "claim.printed.within")
    value = known_value(steps)
    low, high = (value.low, value.high) if isinstance(value, Enclosure) else (value, value)
    given = read(game, read_list(printed["strategies"], WHERE, 2))
    players = [k for k, node in enumerate(given.nodes) if node is not None]
    near = [given.guarantee(k, steps) for k in players]
    doubts = [given.doubts.get(k, Fraction(0)) for k in players] + [Fraction(0)]
    parts = [f"{given} guarantee {_listed(near)}"] if near else []
    if "value" in printed:
        digits = read_decimal(printed["value"], "claim.printed.value")
        near.append(digits.value)
        parts.append(f"the value is printed as {digits.text}")
    if not near:
        raise Rejected("claim.printed gives neither a strategy nor a value")

    def is_within(number: Fraction, margin: Fraction) -> bool:
        return compare(low, number - margin) >= 0 >= compare(high, number + margin)

    def may_be_within(number: Fraction, margin: Fraction) -> bool:
        return compare(high, number - margin) >= 0 >= compare(low, number + margin)

    verdict = "proved"
    if not all(is_within(number, within.value) for number in near):
        may_hold = all(map(may_be_within, near, (within.value + doubt for doubt in doubts)))
        verdict = "undecided" if may_hold else "refuted"
    return (
        verdict,
        f"{', and '.join(parts)}, which is claimed to be within {within.text} of the value, "
        f"{sized(value)}",
    )


def _find_gains(given: Strategies, steps: Steps) -> tuple[Vector, Vector]:
    """The payoffs and the gains. A zero-sum game's one payoff is the maximiser's."""
    for facts in steps:
        if isinstance(facts, Gains) and given.match_all(facts.strategies):
            return facts.payoffs, facts.gains
        if type(facts) is Payoff and given.match_all(facts.strategies):
            gains = (abs(given.guarantee(k, steps) - facts.payoff) for k in (1, 0))
            return (facts.payoff,), tuple(gains)
    raise Rejected("no step of the proof gives what the printed strategies pay")


def audit_near_equilibrium(
    read: type[Strategies], game: Game, printed: Json, steps: Steps
) -> Ruling:
    """No player gains more than that by deviating, and any printed payoffs are that close."""
    read_object(printed, "claim.printed", "within strategies", optional="payoffs")
    within = read_decimal(printed["within"], "claim.printed.within")
    given = read(game, printed["strategies"])
    payoffs, gains = _find_gains(given, steps)
    misses, reason = list(gains), f"{given} leave gains of {_listed(gains)} by deviating"
    if "payoffs" in printed:
        claimed = face_values(read_list(printed["payoffs"], "claim.printed.payoffs", len(payoffs)))
        misses += map(Fraction.__sub__, claimed, payoffs)
        reason += f" and pay {_listed(payoffs)}, printed as {' and '.join(printed['payoffs'])}"
    verdict = "proved" if max(map(abs, misses)) <= within.value else given.failure
    return verdict, f"{reason}, where the claim allows {within.text}"


def audit_gains(read: type[Strategies], game: Game, printed: Json, steps: Steps) -> Ruling:
    """The players gain exactly this much by deviating."""
    read_object(printed, "claim.printed", "strategies gains")
    given = read(game, printed["strategies"])
    _, gains = _find_gains(given, steps)
    claimed = read_rationals(printed["gains"], "claim.printed.gains", len(gains))
    reason = f"{given} leave gains of {_listed(gains)} by deviating"
    return (
        ("proved", reason) if claimed == gains else (given.failure, f"{reason}, not those printed")
    )


def rules(read: type[Strategies]) -> dict[str, Rule[Game]]:
    """For a family whose printed strategies `read` reads."""
    return {
        "near-optimal": partial(audit_near_optimal, read),
        "near-equilibrium": partial(audit_near_equilibrium, read),
        "gains": partial(audit_gains, read),
    }


RULES = rules(Strategies)
