"""Printed strategies and payoffs of a general-sum game, and the exact ones that they may be."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from exact.base.errors import Undecided
from exact.base.game import SIDES, Document
from exact.base.proving import Proposal
from exact.base.rationals import with_decimal, with_size
from exact.base.tables import move_names
from exact.check.games.table import bimatrix as checked
from exact.check.lemmas.digits import FREE
from exact.claims.context import Context, Finding
from exact.claims.printed import Printed
from exact.claims.strategies import (
    PrintedStrategy,
    read_distribution,
    show_distribution,
)
from exact.families.table.general_sum.box_search import Range, Region
from exact.families.table.general_sum.game import BimatrixGame
from exact.families.table.general_sum.solve import Profile, equilibrium_proposal, profile_document

FITS = ("exact", "rounded", "truncated")  # from the closest to the loosest


class PrintedProfile:
    """What a claim gives of the two strategies and the two payoffs, by player: 0, then 1."""

    def __init__(self, context: Context[BimatrixGame]) -> None:
        self.names = list(map(move_names, context.game.labels, context.game.shape))
        self.strategies: dict[int, PrintedStrategy] = {
            player: read_distribution(
                context.fields[side], self.names[player], context.flag("partial")
            )
            for player, side in enumerate(SIDES)
            if side in context.fields
        }
        self.payoffs = context.payoffs()

    def __str__(self) -> str:
        parts = [f"{SIDES[player]}: {digits}" for player, digits in self.strategies.items()]
        paid = [f"payoffs: {', '.join(map(str, self.payoffs))}"] if self.payoffs else []
        return "; ".join(parts + paid)

    def stated(self, kind: str) -> Document:
        """As an audit's certificate holds it."""
        keys = {SIDES[player]: digits.spelled for player, digits in self.strategies.items()}
        paid = {"payoffs": [payoff.spelled for payoff in self.payoffs]} if self.payoffs else {}
        return {"kind": kind, **keys, **paid}

    def show(self, facts: checked.Profile) -> str:
        strategies = self.show_strategies(facts.strategies)
        return f"{strategies}; payoffs: {', '.join(map(with_size, facts.payoffs))}"

    def show_strategies(self, profile: Sequence[Sequence[Fraction]]) -> str:
        mixes = map(show_distribution, self.names, profile)
        return "; ".join(f"{side}: {mix}" for side, mix in zip(SIDES, mixes, strict=True))

    def digits(self, facts: checked.Profile) -> Iterator[tuple[Printed, Fraction]]:
        """Each printed number, beside the checked one's."""
        for player, strategy in self.strategies.items():
            pairs = zip(strategy.entries, facts.strategies[player], strict=True)
            yield from ((entry, number) for entry, number in pairs if entry)
        yield from zip(self.payoffs, facts.payoffs, strict=False)

    def fit(self, facts: checked.Profile) -> str | None:
        """The loosest way in which the checked one's numbers fit the digits, if they do."""
        fits = {printed.fit(number) for printed, number in self.digits(facts)}
        return None if None in fits else next(fit for fit in reversed(FITS) if fit in fits)

    def region(self, fit: str) -> Region:
        boxes = [[FREE] * len(names) for names in self.names]
        for player, strategy in self.strategies.items():
            ranges = (span(entry, fit) if entry else FREE for entry in strategy.entries)
            boxes[player] = [(max(low, Fraction(0)), high) for low, high in ranges]
        payoffs = [span(payoff, fit) for payoff in self.payoffs]
        return Region(boxes, payoffs or [None, None], half_open=fit == "truncated")

    def readings(self) -> list[Profile]:
        """Both strategies as printed, and then as the fractions that they evidently stand for."""
        row, column = self.strategies.values()
        literal = row.literal(), column.literal()
        evident = row.evident_reading() or literal[0], column.evident_reading() or literal[1]
        return [literal] if evident == literal else [literal, evident]


def prove_equilibrium(context: Context[BimatrixGame], profile: Profile) -> checked.Profile:
    claim, _ = equilibrium_proposal(context.game, profile)
    proposal = Proposal(claim, profile_document(profile))
    return context.prove(proposal, kind="equilibrium").facts_as(checked.Profile)


def accept(context: Context[BimatrixGame], printed: PrintedProfile, profile: Profile) -> Finding:
    """The finding on a claim that this equilibrium fits."""
    facts = prove_equilibrium(context, profile)
    shown, fit = printed.show(facts), printed.fit(facts)
    if fit is None:
        raise Undecided("an equilibrium is very near these irrational numbers, and none has them")
    cut = [
        str(digits) for digits, exact in printed.digits(facts) if digits.fit(exact) == "truncated"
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
    return Finding(verdict, [note], {"exact": facts.as_pair()._asdict()}, exactly=shown)


def both(payoffs: Sequence[Fraction]) -> str:
    return " and ".join(map(with_decimal, payoffs))


def span(printed: Printed, fit: str) -> Range:
    if fit == "exact":
        return printed.value, printed.value
    return printed.rounding if fit == "rounded" else printed.reach
