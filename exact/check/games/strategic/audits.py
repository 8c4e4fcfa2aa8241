"""The verdict on printed strategies and payoffs of any number of players."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ...audits.verdicts import Ruling, Steps, every, settle
from ...core.numerals import Vector, with_size
from ...core.shapes import Json, read_list, read_object
from ...lemmas.boxes import has_room
from ...lemmas.digits import read_figures, worst
from ...lemmas.enclosures import Enclosure
from ...lemmas.nash import Known, Nash
from .equilibria import AllEquilibria, SomeEquilibria
from .floors import Deviation, PayoffRange
from .game import Simultaneous
from .profiles import Profile


class _Printed:
    def __init__(self, game: Simultaneous, node: Json) -> None:
        read_object(node, "claim.printed", "strategies payoffs")
        where, seats = "claim.printed.strategies", len(game.shape)
        listed = zip(read_list(node["strategies"], where, seats), game.shape, strict=True)
        self.strategies = [read_figures(own, where, size) for own, size in listed]
        self.payoffs = read_figures(node["payoffs"], "claim.printed.payoffs", seats)
        self.words = (
            f"the strategies {', '.join(map(str, self.strategies))} and the payoffs {self.payoffs}"
        )

    def verdict(self, found: Nash | Profile) -> str:
        entries = chain(*(own.entries for own in self.strategies), self.payoffs.entries)
        numbers: list[Known] = [*chain(*found.strategies), *found.payoffs]
        return worst(
            number.verdict(digits) if isinstance(number, Enclosure) else digits.verdict(number)
            for digits, number in zip(entries, numbers, strict=True)
            if digits
        )

    def is_above(self, floors: Sequence[Vector]) -> bool:
        box = chain(*(own.box for own in self.strategies))
        return all(floor <= low for floor, (low, _) in zip(chain(*floors), box, strict=True))

    def impossibilities(self, steps: Steps) -> Iterator[str]:
        """Why no strategies with these digits have these payoffs."""
        if not all(has_room(own.box) for own in self.strategies):
            yield "no strategy has these digits"
        for step in every(steps, PayoffRange):
            digits, paid = self.payoffs.entries[step.player], step.payoff
            if digits and self.is_above(step.floors) and paid.verdict(digits) == "refuted":
                ends = f"{with_size(paid.low)} to {with_size(paid.high)}"
                yield f"player {step.player + 1} is paid from {ends}"


def audit_equilibrium(game: Simultaneous, node: Json, steps: Steps) -> Ruling:
    printed = _Printed(game, node)
    found = chain(every(steps, Nash), *(some.equilibria for some in every(steps, SomeEquilibria)))
    refutations = [step.reason for step in every(steps, Deviation) if printed.is_above(step.floors)]
    refutations += printed.impossibilities(steps)
    for listing in every(steps, AllEquilibria):
        if all(printed.verdict(each) == "refuted" for each in listing.equilibria):
            refutations.append("the complete list of equilibria has none with these digits")
    witnesses = ((printed.verdict(each), "one has these digits") for each in found)
    return settle(f"an equilibrium is printed with {printed.words}", witnesses, refutations)


def audit_payoff(game: Simultaneous, node: Json, steps: Steps) -> Ruling:
    printed = _Printed(game, node)
    witnesses = (
        (printed.verdict(each), "some have these digits") for each in every(steps, Profile)
    )
    return settle(
        f"{printed.words} are printed together", witnesses, printed.impossibilities(steps)
    )
