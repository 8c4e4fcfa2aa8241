"""A printed profile: what a claim gives of the players' strategies, payoffs and beliefs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import Any

from exact.base.game import Document
from exact.base.rationals import with_size
from exact.check.core.numerals import FREE
from exact.check.lemmas.lists import Region
from exact.check.numbers.words import Known
from exact.claims.fields import player_key
from exact.claims.printed import Printed
from exact.claims.strategies import Numbers, PrintedStrategy, pairs_text
from exact.render.algebraic import show_briefly

Place = tuple[int, int]  # a player, and one of that player's information sets
FITS = ("exact", "rounded", "truncated")  # from the closest to the loosest


@dataclass(frozen=True)
class PrintedProfile:
    """A strategy that is not `given` is wholly free, as are payoffs beyond those listed."""

    concept: str  # or "any", for strategies that need not be an equilibrium
    strategies: Sequence[PrintedStrategy]  # by player
    given: Sequence[int]
    payoffs: Sequence[Printed]
    beliefs: Mapping[Place, PrintedStrategy] = field(default_factory=dict)

    def __str__(self) -> str:
        parts = [f"{self.key(k)}: {self.strategies[k]}" for k in self.given]
        if self.payoffs:
            parts.append(f"payoffs: {', '.join(map(str, self.payoffs))}")
        for held in self.beliefs.values():
            parts.append(f"beliefs: {', '.join(map(str, held.entries))}")
        return "; ".join(parts)

    def key(self, player: int) -> str:
        """The key under which the player's strategy is given."""
        return player_key(player, len(self.strategies))

    @property
    def each_payoff(self) -> list[Printed | None]:
        """One for each player, or None where it is left out."""
        return [*self.payoffs, *[None] * (len(self.strategies) - len(self.payoffs))]

    @property
    def document(self) -> Document:
        """As the checker reads it."""
        return {
            "concept": self.concept,
            "strategies": [strategy.json_form for strategy in self.strategies],
            "payoffs": [payoff and payoff.json_form for payoff in self.each_payoff],
            "beliefs": [[*place, held.json_form] for place, held in self.beliefs.items()],
        }

    @property
    def stated(self) -> Document:
        """As an audit's certificate holds it."""
        return {"kind": "profile", **self.document}

    @property
    def is_whole(self) -> bool:
        """Do the printed strategies settle the play?"""
        return not any(strategy.is_partial for strategy in self.strategies)

    @property
    def is_exact(self) -> bool:
        """Is every probability and payoff meant exactly?"""
        return all(own.is_exact for own in self.strategies) and not any(
            p.unit for p in self.payoffs
        )

    def readings(self) -> list[list[Numbers]]:
        """The strategies as printed, and then as the simplest fractions with these digits."""
        literal = [strategy.literal() for strategy in self.strategies]
        pairs = zip(self.strategies, literal, strict=True)
        simple = [x if own.is_exact else next(own.simple_readings(True), x) for own, x in pairs]
        return [literal] if simple == literal else [literal, simple]

    def region(self, fit: str = "truncated") -> Region:
        """The ranges of the numbers that fit the digits so well."""
        boxes: list[list[tuple[Fraction, ...]]] = []
        for own in self.strategies:
            ranges = (span(entry, fit) if entry else FREE for entry in own.entries)
            boxes.append([(max(low, Fraction(0)), high) for low, high in ranges])
        return Region(boxes, [span(payoff, fit) if payoff else () for payoff in self.each_payoff])

    def pairs(self, found: Any) -> Iterator[tuple[Printed, Known]]:
        """Each printed number, beside that of a checked profile."""
        entries = chain(*(own.entries for own in self.strategies), self.each_payoff)
        for entry, number in zip(entries, [*probabilities(found), *found.payoffs], strict=True):
            if entry:
                yield entry, number

    def show(self, found: Any) -> str:
        """A checked profile, in the claim's own words."""
        paid = ", ".join(map(_show, found.payoffs))
        return f"{self.show_strategies(probabilities(found))}; payoffs: {paid}"

    def show_strategies(self, numbers: Sequence[Known]) -> str:
        """All the players' probabilities, by the claim's own names."""
        chances, parts = iter(numbers), []
        for player, own in enumerate(self.strategies):
            used = [(name, _show(p)) for name, p in zip(own.names, chances, strict=False) if p]
            if used:
                parts.append(f"{self.key(player)}: {pairs_text(used).replace('=≈', '≈')}")
        return "; ".join(parts)


def _show(number: Known) -> str:
    return with_size(number) if isinstance(number, Fraction) else show_briefly(number)


def probabilities(found: Any) -> list[Known]:
    """Those of a checked profile, one choice after another."""
    parts = chain(*found.strategies)
    return list(chain(*(part if isinstance(part, tuple) else [part] for part in parts)))


def span(printed: Printed, fit: str) -> tuple[Fraction, Fraction]:
    """The range of the numbers that fit the digits so well."""
    if fit == "exact":
        return printed.value, printed.value
    return printed.rounding if fit == "rounded" else printed.reach
