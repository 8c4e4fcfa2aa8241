"""The solution of a polytope game."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from exact.base.game import PLAYERS, SIDES
from exact.check import Theorem
from exact.check.core.facts import Play
from exact.check.core.game import Labels
from exact.check.games.polytope import Polytope
from exact.claims.strategies import show_distribution
from exact.families.zero_sum.view import solved, value_facts
from exact.render.blocks import Block, Fact, Listing, probability_listing
from exact.render.views import Fields, View


def fields(theorem: Theorem) -> Fields:
    """The value, points and labels, by JSON key."""
    labels, optimum = theorem.game_as(Polytope).labels, solved(theorem)
    return {
        "value": optimum.value,
        "row": optimum.strategies[0],
        "column": optimum.strategies[1],
        "row_labels": labels[0],
        "column_labels": labels[1],
    }


def summary(theorem: Theorem) -> list[Block]:
    """The game, its value and both points, for a reader."""
    game, optimum = theorem.game_as(Polytope), solved(theorem)
    shape = "{:,}×{:,}".format(*game.sizes)
    equations = " and ".join(f"{len(totals):,}" for totals in game.totals)
    return [
        Fact("Game", f"polytope, {shape} with {equations} equations; the row player maximises"),
        *value_facts(theorem),
        *(_point_listing(game.labels, k, optimum.strategies[k]) for k in PLAYERS),
    ]


def show_reply(theorem: Theorem, replier: int) -> tuple[object, str]:
    """A best response as a point, and in words."""
    point = theorem.facts_as(Play).strategies[replier]
    names = variable_names(theorem.game_as(Polytope).labels, replier, len(point))
    return point, show_distribution(names, point) or "the origin"


def variable_names(labels: Labels, player: int, size: int) -> Sequence[str]:
    """The labels, or else x[0], x[1], ... and y[0], y[1], ..."""
    return labels[player] or [f"{'xy'[player]}[{index}]" for index in range(size)]


def _point_listing(labels: Labels, player: int, point: Sequence[Fraction]) -> Listing:
    size, used = len(point), sum(map(bool, point))
    title = f"{SIDES[player].title()} player ({used:,} of {size:,} variables used)"
    entries = zip(variable_names(labels, player, size), point, strict=True)
    listing = probability_listing(title, "variable", entries)
    return replace(listing, headings=[h.replace("probability", "weight") for h in listing.headings])


VALUE = View(fields, summary)
