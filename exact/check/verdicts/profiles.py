"""The verdict on printed strategies, payoffs and beliefs of any table or tree.

Lemma. Every equilibrium mixes the extreme ones of one convex set, so each of its numbers lies
between the least and the greatest of theirs. Two strategies can be played with the same dice, so a
payoff moves by at most the probability that moves, times the spread of the payoffs.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, islice
from typing import Any, Protocol

from ..core.game import SIDES
from ..core.numerals import Box
from ..core.shapes import Json, read_object
from ..lemmas.boxes import has_room, movable
from ..lemmas.lists import AllEquilibria, EquilibriaWithin, PayoffWithin, Region, SomeEquilibria
from ..lemmas.printed import NoneFits, Printed, read_printed
from ..lemmas.profiles import Gains, Nash, ProfileGame
from ..lemmas.refinements import AllRefined
from ..numbers.digits import Digits, worst
from ..numbers.words import Known, numbers_words, with_size
from .rulings import Ruling, Steps, every, settle

Game = ProfileGame[Any]


class Found(Protocol):
    """A checked profile, from any kind of theorem."""

    @property
    def strategies(self) -> Sequence[Sequence[Any]]:
        """By player: probabilities, or in a tree a mix for each information set."""

    @property
    def payoffs(self) -> Sequence[Known]:
        """By player."""


def audit_profile(game: Game, node: Json, steps: Steps) -> Ruling:
    """Something of the printed concept has the printed digits."""
    printed = read_printed(game, node, "claim.printed")
    witnesses = (
        (_verdict(printed, found), f"one that fits pays {numbers_words(found.payoffs)}")
        for found in _instances(game, printed.concept, steps)
    )
    refutations = chain(
        (step.reason for step in every(steps, NoneFits) if step.printed == printed),
        _against_any_play(game, printed, steps),
        _against_equilibria(game, printed, steps) if printed.concept != "any" else (),
    )
    return settle(str(printed), witnesses, refutations)


def _instances(game: Game, concept: str, steps: Steps) -> Iterator[Found]:
    for play in every(steps, Gains):
        if concept in ("any", *play.refinements) or (concept == "nash" and not any(play.gains)):
            yield play
    if concept == "nash":
        yield from every(steps, Nash)
        for listing in every(steps, SomeEquilibria) if game.family != "tree" else ():
            yield from listing.equilibria


def _numbers(found: Found) -> list[Known]:
    """Every probability, one choice after another, and then the payoffs."""
    numbers: list[Known] = []
    for part in chain(*found.strategies):  # a probability, or a tree's mix at one set
        numbers += part if isinstance(part, tuple) else [part]
    return [*numbers, *found.payoffs]


def _entries(printed: Printed) -> list[Digits | None]:
    return [*chain(*(own.entries for own in printed.strategies)), *printed.payoffs.entries]


def _verdict(printed: Printed, found: Found) -> str:
    pairs = zip(_entries(printed), _numbers(found), strict=True)
    verdicts = {digits.verdict(x) for digits, x in pairs if digits and (x or not digits.is_zero)}
    if hasattr(found, "beliefs"):
        for (player, k), held in printed.beliefs.items():
            verdicts.add(held.verdict(found.beliefs[player][k]))
    return worst(verdicts)


def _choice_boxes(game: Game, printed: Printed) -> list[Box]:
    ranges = chain(*(own.box for own in printed.strategies))
    return [list(islice(ranges, size)) for size in chain(*game.choices)]


def _is_inside(printed: Printed, region: Region) -> bool:
    """Does the region hold everything that has the digits?"""
    boxes = chain(*(own.box for own in printed.strategies))
    for (low, high), (least, most) in zip(boxes, chain(*region.boxes), strict=True):
        if (low, high) != (least, most) and not (least <= low < most and high <= most):
            return False
    pairs = zip(printed.payoffs.entries, region.payoffs, strict=True)
    return all(not ends or (digits and digits.reach == ends) for digits, ends in pairs)


def _against_any_play(game: Game, printed: Printed, steps: Steps) -> Iterator[str]:
    boxes = _choice_boxes(game, printed)
    if any(own.has_negative for own in printed.strategies) or not all(map(has_room, boxes)):
        yield "no strategy has those digits"
    ranges = [
        (step.player, step.payoff.low, step.payoff.high)
        for step in every(steps, PayoffWithin)
        if _is_inside(printed, step.region)
    ]
    for play in every(steps, Gains) if any(printed.payoffs.entries) else ():
        chances: Iterator[Any] = iter(_numbers(play))
        moved = sum((movable([*islice(chances, len(box))], box) for box in boxes), Fraction(0))
        for player, payoff in enumerate(play.payoffs):
            error = moved * game.spread(player)
            ranges.append((player, payoff - error, payoff + error))
    for player, low, high in ranges:
        digits = printed.payoffs.entries[player]
        if digits and not digits.meets(low, high):
            paid = with_size(low) if low == high else f"from {with_size(low)} to {with_size(high)}"
            yield f"with those digits {game.title(player)} is paid {paid}"


def _against_equilibria(game: Game, printed: Printed, steps: Steps) -> Iterator[str]:
    for within in every(steps, EquilibriaWithin):
        verdicts = {_verdict(printed, found) for found in within.candidates}
        if _is_inside(printed, within.region) and verdicts <= {"refuted"}:
            yield within.reason
    listings: list[Any] = every(steps, AllEquilibria)
    for step in every(steps, AllRefined):
        if step.concept == printed.concept and (
            not step.region or _is_inside(printed, step.region)
        ):
            listings.append(step)
    for listing in listings if game.family != "tree" else ():
        sets = (members for part in listing.components for members in part.convex_sets)
        if not any(_may_fit(printed, [listing.equilibria[k] for k in each]) for each in sets):
            is_nash = isinstance(listing, AllEquilibria)
            which = "the complete list of equilibria has none" if is_nash else "there is none"
            yield f"{which} with those digits"


def _may_fit(printed: Printed, members: Sequence[Found]) -> bool:
    """Could a mixture of these equilibria have the digits? Several are always rational."""
    if len(members) == 1:
        return _verdict(printed, members[0]) != "refuted"
    columns: Any = zip(*map(_numbers, members), strict=True)
    pairs = zip(_entries(printed), columns, strict=True)
    return all(digits.meets(min(each), max(each)) for digits, each in pairs if digits)


def audit_table_profile(concept: str, game: Game, node: Json, steps: Steps) -> Ruling:
    """The same claim without a `concept`, as stored certificates of tables spell it."""
    if game.family == "bimatrix":
        needed = "row column payoffs" if concept == "any" else ""
        read_object(node, "claim.printed", needed, "row column payoffs")
        sides = zip(SIDES, game.choices, strict=True)
        strategies = [node.get(side, [None] * size) for side, (size,) in sides]
        node = {"strategies": strategies, "payoffs": node.get("payoffs", [None, None])}
    read_object(node, "claim.printed", "strategies payoffs")
    return audit_profile(game, {**node, "concept": concept, "beliefs": []}, steps)


RULES = {
    "profile": audit_profile,
    "equilibrium": partial(audit_table_profile, "nash"),
    "payoff": partial(audit_table_profile, "any"),
}
