"""Every extreme equilibrium of a general-sum game."""

from collections.abc import Iterator, Sequence
from typing import Any

from exact.base.rationals import brief
from exact.check import Theorem
from exact.check.games.table.bimatrix import Equilibrium
from exact.check.games.table.equilibria import Component
from exact.families.table.general_sum.view import game_facts, mix_text, shortened
from exact.families.table.view import label_fields
from exact.render.blocks import Block, Fact, Listing, count

MAX_SHOWN = 200


def fields(theorem: Theorem) -> dict[str, Any]:
    found = theorem.facts["equilibria"]
    return {
        "equilibria": found,
        "components": theorem.facts["components"],
        "complete": True,
        "unique": len(found) == 1,
        "count": len(found),
        **label_fields(theorem.game.labels),
    }


def extreme_equilibria(theorem: Theorem) -> Iterator[Equilibrium]:
    yield from theorem.facts["equilibria"]


def summary(theorem: Theorem) -> list[Block]:
    total, components = len(theorem.facts["equilibria"]), theorem.facts["components"]
    if total == 1:
        words = "1; the equilibrium is unique"
    elif total == len(components):
        words = f"{total:,}, each isolated; there are no other equilibria"
    else:
        words = f"{total:,}, in {count(len(components), 'connected component')}"
    return [
        *game_facts(theorem.game),
        Fact("Extreme equilibria", words),
        *equilibrium_listing("Equilibria", theorem),
        *(_convex_sets(components) if total > len(components) else ()),
    ]


def equilibrium_listing(title: str, theorem: Theorem) -> list[Block]:
    labels, found = theorem.game.labels, theorem.facts["equilibria"]
    rows = [
        (
            str(number),
            mix_text(labels, "row", row),
            mix_text(labels, "column", column),
            ", ".join(map(brief, payoffs)),
        )
        for number, (row, column, payoffs) in enumerate(found[:MAX_SHOWN], 1)
    ]
    headings = "#", "row player", "column player", "payoffs"
    return shortened(Listing(title, headings, rows), len(found))


def _convex_sets(components: Sequence[Component]) -> list[Block]:
    sets = [(k, members) for k, part in enumerate(components, 1) for members in part.convex_sets]
    rows = [
        (
            str(k),
            ", ".join(str(position + 1) for position in members[:MAX_SHOWN])
            + ", ..." * (len(members) > MAX_SHOWN),
        )
        for k, members in sets[:MAX_SHOWN]
    ]
    title = "Maximal convex sets: the equilibria are exactly the mixtures within one line"
    return shortened(Listing(title, ("component", "extreme equilibria"), rows), len(sets))
