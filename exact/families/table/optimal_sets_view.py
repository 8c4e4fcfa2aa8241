"""Both optimal sets of a zero-sum table."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from exact.base.game import SIDES
from exact.check import Theorem
from exact.check.games.table.bimatrix import Equilibrium
from exact.check.games.table.equilibria import Component
from exact.families.table.general_sum.list_view import MAX_SHOWN
from exact.families.table.general_sum.view import mix_text, shortened
from exact.families.table.view import (
    game_facts,
    label_fields,
    payoffs,
    strategy_listing,
    value_facts,
)
from exact.render.blocks import Block, Fact, Listing

MAX_PAIRS = 1000  # the pairs of two long lists would swamp the JSON


def fields(theorem: Theorem) -> dict[str, Any]:
    pairs = _count(theorem)
    everything = tuple(range(pairs)) if pairs <= MAX_PAIRS else None
    return {
        **{key: theorem.facts[key] for key in ("value", "row_vertices", "column_vertices")},
        "complete": True,
        "unique": pairs == 1,
        "count": pairs,
        "equilibria": everything and tuple(extreme_equilibria(theorem)),
        "components": everything and (Component(everything, (everything,)),),
        "payoffs": payoffs(theorem),
        "payoffs_for": theorem.game.maximiser,
        **label_fields(theorem.game.labels),
    }


def extreme_equilibria(theorem: Theorem) -> Iterator[Equilibrium]:
    both = payoffs(theorem)
    for row, column in product(theorem.facts["row_vertices"], theorem.facts["column_vertices"]):
        yield Equilibrium(row, column, both)


def _count(theorem: Theorem) -> int:
    return len(theorem.facts["row_vertices"]) * len(theorem.facts["column_vertices"])


def summary(theorem: Theorem) -> list[Block]:
    pairs = _count(theorem)
    words = f"{pairs:,}, each row vertex with each column vertex; they span one convex set"
    return [
        *game_facts(theorem.game),
        *value_facts(theorem),
        Fact("Extreme equilibria", "1; the optimum is unique" if pairs == 1 else words),
        *(block for side in SIDES for block in _optimal_set(theorem, side)),
    ]


def _optimal_set(theorem: Theorem, side: str) -> list[Block]:
    labels, vertices = theorem.game.labels, theorem.facts[f"{side}_vertices"]
    if len(vertices) == 1:
        only = strategy_listing(labels, side, vertices[0])
        return [Listing(f"{only.title}: the only optimal strategy", only.headings, only.rows)]
    title = f"{side.title()} player: the optimal strategies are the mixtures of {len(vertices):,}"
    rows = [(str(k), mix_text(labels, side, v)) for k, v in enumerate(vertices[:MAX_SHOWN], 1)]
    return shortened(Listing(f"{title} vertices", ("vertex", "strategy"), rows), len(vertices))
