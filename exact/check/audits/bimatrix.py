"""Verdicts on printed strategies and payoffs of a general-sum table.

Lemma. Every equilibrium mixes the extreme ones of one convex set, so each of its payoffs lies
between the least and the greatest of theirs. Payoffs drift as those of a zero-sum game do.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ..core.game import PLAYERS, SIDES
from ..core.numerals import Vector
from ..core.shapes import Json, read_list, read_object
from ..games.table.bimatrix import Bimatrix, Profile
from ..games.table.equilibria import AllEquilibria
from ..games.table.profiles import NoEquilibriumWithin, Range
from ..lemmas.boxes import has_room, movable
from ..lemmas.digits import Digits, listing, numbers_words, read_digits, read_figures, worst
from .tables import audit_count, spread
from .verdicts import Ruling, Steps, every, settle
from .zero_sum import misses


class PrintedProfile:
    """Whatever is not printed is free."""

    def __init__(self, game: Bimatrix, printed: Json, keys: str) -> None:
        self.keys = read_object(printed, "claim.printed", keys, "row column payoffs")
        self.strategies = [
            read_figures(printed.get(side, [None] * size), f"claim.printed.{side}", size)
            for side, size in zip(SIDES, game.shape, strict=True)
        ]
        where = "claim.printed.payoffs"
        nodes = read_list(printed["payoffs"], where, 2) if "payoffs" in printed else []
        self.payoffs: list[Digits] = [read_digits(node, f"each of {where}") for node in nodes]

    def __str__(self) -> str:
        parts = *self.strategies, listing(list(map(str, self.payoffs)))
        named = zip((*SIDES, "payoffs"), parts, strict=True)
        return ", ".join(f"{key} {part}" for key, part in named if key in self.keys)

    def witness(self, profile: Profile) -> Ruling:
        verdicts = [self.strategies[k].verdict(profile.strategies[k]) for k in PLAYERS]
        verdicts += map(Digits.verdict, self.payoffs, profile.payoffs)
        row, column, paid = map(numbers_words, (*profile.strategies, profile.payoffs))
        return worst(verdicts), f"{row} against {column} pays {paid}"

    def impossible(self) -> Iterator[str]:
        if any(own.has_negative or not has_room(own.box) for own in self.strategies):
            yield "no strategy has those digits"

    def may_pay(self, corners: Sequence[Vector]) -> bool:
        """Could a mixture of these pairs of payoffs have the digits?"""
        ranges = zip(self.payoffs, zip(*corners, strict=True), strict=False)
        return all(digits.meets(min(paid), max(paid)) for digits, paid in ranges)


def audit_equilibrium(game: Bimatrix, node: Json, steps: Steps) -> Ruling:
    printed = PrintedProfile(game, node, "")
    boxes = [own.box for own in printed.strategies]
    ranges: list[Range] = [digits.reach for digits in printed.payoffs] or [(), ()]

    def refutations() -> Iterator[str]:
        yield from printed.impossible()
        if any((f.boxes, f.payoffs) == (boxes, ranges) for f in every(steps, NoEquilibriumWithin)):
            yield "none has those digits"
        for facts in every(steps, AllEquilibria):
            sets = (members for part in facts.components for members in part.convex_sets)
            if not any(printed.may_pay([facts.equilibria[k].payoffs for k in s]) for s in sets):
                yield "none has those payoffs"

    rulings = (printed.witness(facts) for facts in every(steps, Profile) if not any(facts.gains))
    witnesses = ((verdict, f"in one, {shown}") for verdict, shown in rulings)
    return settle(f"an equilibrium is printed as {printed}", witnesses, refutations())


def audit_payoff(game: Bimatrix, node: Json, steps: Steps) -> Ruling:
    printed, plays = PrintedProfile(game, node, "row column payoffs"), every(steps, Profile)

    def refutations() -> Iterator[str]:
        yield from printed.impossible()
        for play in plays:
            parts = (movable(play.strategies[k], printed.strategies[k].box) for k in PLAYERS)
            moved = sum(parts, Fraction(0))
            for k, side in enumerate(SIDES):
                drift, what = moved * spread(game.tables[k]), f"the {side} player's payoff"
                yield from misses(printed.payoffs[k], play.payoffs[k], drift, what)

    return settle(f"a play is printed as {printed}", map(printed.witness, plays), refutations())


RULES = {"equilibrium": audit_equilibrium, "payoff": audit_payoff, "count": audit_count}
