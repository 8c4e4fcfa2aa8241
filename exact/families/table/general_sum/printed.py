"""Printed strategies and payoffs of a general-sum game, and the exact ones that they may be."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from exact.base.errors import InputError, quote
from exact.base.game import SIDES
from exact.base.rationals import brief, with_decimal
from exact.check import Theorem
from exact.claims.context import Case, Ruling
from exact.claims.printed import Printed, read_printed
from exact.claims.strategies import Distribution, read_distribution, show_distribution, split_list
from exact.engine.dense.lemke_howson import Profile
from exact.families.table.general_sum.box_search import Range, Region
from exact.families.table.general_sum.solve import equilibrium_certificate

FITS = ("exact", "rounded", "truncated")  # from the closest to the loosest


class PrintedProfile:
    """What a claim gives of the two strategies and the two payoffs, by player: 0, then 1."""

    def __init__(self, case: Case) -> None:
        self.names: list[Sequence[str]] = [
            getattr(case.game, f"{side}_labels") or [str(k) for k in range(1, size + 1)]
            for side, size in zip(SIDES, case.game.shape, strict=True)
        ]
        self.strategies: dict[int, Distribution] = {
            player: read_distribution(case.fields[side], self.names[player])
            for player, side in enumerate(SIDES)
            if side in case.fields
        }
        self.payoffs = _read_payoffs(case.fields)

    def __str__(self) -> str:
        parts = [f"{SIDES[player]}: {digits}" for player, digits in self.strategies.items()]
        paid = [f"payoffs: {', '.join(map(str, self.payoffs))}"] if self.payoffs else []
        return "; ".join(parts + paid)

    def show(self, theorem: Theorem) -> str:
        facts = theorem.facts
        strategies = self.show_strategies([facts[side] for side in SIDES])
        return f"{strategies}; payoffs: {', '.join(map(brief, facts['payoffs']))}"

    def show_strategies(self, profile: Sequence[Sequence[Fraction]]) -> str:
        mixes = map(show_distribution, self.names, profile)
        return "; ".join(f"{side}: {mix}" for side, mix in zip(SIDES, mixes, strict=True))

    def digits(self, theorem: Theorem) -> Iterator[tuple[Printed, Fraction]]:
        """Each printed number, beside the theorem's."""
        for player, strategy in self.strategies.items():
            yield from zip(strategy.entries, theorem.facts[SIDES[player]], strict=True)
        yield from zip(self.payoffs, theorem.facts["payoffs"], strict=False)

    def fit(self, theorem: Theorem) -> str | None:
        """The loosest way in which the theorem's numbers fit the digits, if they do."""
        fits = {printed.fit(number) for printed, number in self.digits(theorem)}
        return None if None in fits else next(fit for fit in reversed(FITS) if fit in fits)

    def region(self, fit: str) -> Region:
        boxes = [[(Fraction(0), Fraction(2))] * len(names) for names in self.names]
        for player, strategy in self.strategies.items():
            ranges = (span(entry, fit) for entry in strategy.entries)
            boxes[player] = [(max(low, Fraction(0)), high) for low, high in ranges]
        payoffs = [span(payoff, fit) for payoff in self.payoffs]
        return Region(boxes, payoffs or [None, None], half_open=fit == "truncated")

    def readings(self) -> list[Profile]:
        """Both strategies as printed, and then as the fractions that they evidently stand for."""
        row, column = self.strategies.values()
        literal = row.scaled(), column.scaled()
        evident = row.evident_reading() or literal[0], column.evident_reading() or literal[1]
        return [literal] if evident == literal else [literal, evident]


def accept(case: Case, printed: PrintedProfile, profile: Profile) -> Ruling:
    """The ruling on a claim that this equilibrium fits."""
    theorem = case.prove(equilibrium_certificate(case.game, profile))
    shown, fit = printed.show(theorem), printed.fit(theorem)
    cut = [
        str(digits) for digits, exact in printed.digits(theorem) if digits.fit(exact) == "truncated"
    ]
    verdict, ending = {
        "exact": ("proved", "fits the claim exactly"),
        "rounded": ("rounded", "rounds to these digits"),
        "truncated": (
            "rounded",
            f"fits only if {', '.join(list(dict.fromkeys(cut))[:5])} is read as truncated",
        ),
    }[str(fit)]
    note = f"The equilibrium ({shown}) {ending}."
    return Ruling(verdict, [note], {"exact": dict(theorem.facts)}, exactly=shown)


def both(payoffs: Sequence[Fraction]) -> str:
    return " and ".join(map(with_decimal, payoffs))


def span(printed: Printed, fit: str) -> Range:
    if fit == "exact":
        return printed.value, printed.value
    return printed.rounding if fit == "rounded" else printed.reach


def _read_payoffs(fields: dict[str, Any]) -> list[Printed]:
    given = [fields[key] for key in ("payoffs", "value") if key in fields]
    if not given:
        return []
    if len(given) > 1:
        raise InputError("give 'payoffs' or 'value', not both")
    raw = given[0].tolist() if hasattr(given[0], "tolist") else given[0]
    items = split_list(raw.strip().strip("()[]")) if isinstance(raw, str) else raw
    if not isinstance(items, list | tuple) or len(items) != 2:
        raise InputError(
            "a general-sum game has no single value: give the row player's payoff and the column "
            f"player's, as in 3,1, not {quote(raw)}"
        )
    return list(map(read_printed, items))
