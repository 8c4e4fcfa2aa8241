"""Pure strategies, drawn with exactly a solution's probabilities. No float is involved."""

import random
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from numbers import Integral
from typing import Any, NoReturn

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import SIDES, Raw
from exact.check import Theorem
from exact.families import family, view
from exact.render.algebraic import to_python

Bits = Callable[[], int]  # gives 64 random bits
Sampler = Callable[[Bits], Any]


class Samplers:
    """Each player's lotteries, built when they are first drawn from."""

    def __init__(self, theorem: Theorem, player_count: int) -> None:
        self.theorem, self.player_count = theorem, player_count
        self.built: dict[int, Sampler] = {}

    @cached_property
    def fields(self) -> Any:
        """The solution by JSON key, in Python's own numbers."""
        return to_python(view(self.theorem).fields(self.theorem))

    def draw(self, player: Raw, seed: Raw) -> object:
        """One player's pure strategy, or with no player one for each."""
        bits = _random_bits(seed)
        if self.theorem.kind in ("correlated", "correlated-equilibrium"):
            return self._draw_profile(player, bits)
        if player is None:
            return tuple(self._sampler(k)(bits) for k in range(self.player_count))
        return self._sampler(_position(player, self.player_count))(bits)

    def _draw_profile(self, player: Raw, bits: Bits) -> tuple[str, ...]:
        if player is not None:
            raise InputError("a correlated equilibrium draws for all players at once; name none")
        profile = lottery(*zip(*self.fields["distribution"], strict=True))(bits)
        return tuple(
            labels[move] if labels else str(move + 1)
            for labels, move in zip(self.fields["labels"], profile, strict=True)
        )

    def _sampler(self, player: int) -> Sampler:
        own_family = family(self.theorem.game.family)
        if own_family.has_pure_solutions:
            return lambda _: _strategy(self.fields, player)
        if sample := own_family.sample:
            return lambda bits: sample(self.theorem, player, lambda *odds: lottery(*odds)(bits))
        if player not in self.built:
            labels = self.fields.get("labels") or [self.fields.get(f"{s}_labels") for s in SIDES]
            own = labels[player] if player < len(labels) else None
            self.built[player] = _sampler(_strategy(self.fields, player), own)
        return self.built[player]


def _strategy(fields: Mapping[str, Any], player: int) -> Any:
    strategies = fields.get("strategies") or [fields.get(side) for side in SIDES]
    if any(own is None for own in strategies):
        raise InputError("this result has no strategy for each player to draw from")
    return strategies[player]


def needs_numbers(*_: object) -> NoReturn:
    """Refuse to draw with probabilities that are formulas."""
    raise InputError("the probabilities depend on the parameter; solve at one value of it")


def _random_bits(seed: Raw) -> Bits:
    """From a whole number, a `random.Random`, a NumPy generator, or None for a fresh seed."""
    if seed is None or isinstance(seed, Integral):
        seed = random.Random(None if seed is None else int(seed))
    if isinstance(seed, random.Random):
        return lambda: seed.getrandbits(64)
    if hasattr(seed, "bytes"):
        return lambda: int.from_bytes(seed.bytes(8))
    raise InputError(
        f"the seed is a whole number, a random.Random or a NumPy generator, not {quote(seed)}"
    )


def _position(player: Raw, player_count: int) -> int:
    places: dict[object, int] = {k: k for k in range(player_count)}
    if player_count == 2:
        places |= {side: k for k, side in enumerate(SIDES)}
    if not isinstance(player, str | Integral) or player not in places:
        raise InputError(
            f"the player is one of {', '.join(map(repr, places))}, not {quote(player)}"
        )
    return places[player]


def lottery(outcomes: Sequence[object], chances: Sequence[Any]) -> Sampler:
    """A uniform point of [0, 1) gets more digits until it lies within one outcome's share.

    Only comparisons are needed, so an irrational chance is met exactly too. Where a chance is known
    only within an interval, a point that falls inside the doubt gives no draw.
    """
    if any(getattr(chance, "free_symbols", None) for chance in chances):
        needs_numbers()
    lows, highs = (
        [0, *accumulate(getattr(chance, end, chance) for chance in chances[:-1]), 1]
        for end in ("low", "high")
    )

    def draw(bits: Bits) -> object:
        point, width = Fraction(0), Fraction(1)
        while True:
            width /= 2**64
            point += width * bits()
            k = bisect_right(lows, point) - 1
            if highs[k] <= point and point + width <= lows[k + 1]:
                return outcomes[k]
            if point + width <= highs[k]:
                raise Undecided("this draw needs more digits of the solution than were proved")

    return draw


def _sampler(strategy: Any, labels: Sequence[str] | None) -> Sampler:
    """For a strategy in any of the forms that a `Solution` holds."""
    if isinstance(strategy, Mapping):
        sets = {name: lottery(list(mix), list(mix.values())) for name, mix in strategy.items()}
        return lambda bits: {name: draw(bits) for name, draw in sets.items()}
    if hasattr(strategy[0], "probability"):  # a search tree or an atom, with its probability
        (field,) = set(strategy[0]._fields) - {"probability"}
        outcomes = [getattr(entry, field) for entry in strategy]
        return lottery(outcomes, [entry.probability for entry in strategy])
    from exact.families.normal_form.game_view import strategy_names

    return lottery(strategy_names((tuple(labels or ()),), 0, len(strategy)), strategy)
