"""Both optimal sets of a zero-sum table."""

from dataclasses import replace
from itertools import product
from math import prod

from exact.base.detail import most
from exact.base.game import PLAYERS, SIDES
from exact.check import Theorem
from exact.check.games.normal_form.matrix import Matrix
from exact.check.lemmas.lists import Component, Equilibrium
from exact.check.lemmas.zero_sum import OptimalSets
from exact.families.normal_form.matrix.view import (
    TableFields,
    mix_text,
    payoffs,
    solved_facts,
    strategy_listing,
)
from exact.render.blocks import MAX_LISTED, Block, Fact, Listing, shortened
from exact.render.views import View

MAX_PAIRS = 1000  # the pairs of two long lists would swamp the JSON


def fields(theorem: Theorem) -> TableFields:
    """The vertices, and their pairs if those are few, by JSON key."""
    game, facts, paid = theorem.game_as(Matrix), theorem.facts_as(OptimalSets), payoffs(theorem)
    rows, columns = facts.vertices
    pairs = len(rows) * len(columns)
    everything = tuple(range(pairs)) if pairs <= MAX_PAIRS else None
    return {
        "value": facts.value,
        "row_vertices": rows,
        "column_vertices": columns,
        "complete": True,
        "unique": pairs == 1,
        "count": pairs,
        "equilibria": everything and tuple(Equilibrium(*p, paid) for p in product(rows, columns)),
        "components": everything and (Component(everything, (everything,)),),
        "payoffs": paid,
        "payoffs_for": SIDES[game.maximiser],
        "row_labels": game.labels[0],
        "column_labels": game.labels[1],
    }


def summary(theorem: Theorem) -> list[Block]:
    """The value and each optimal set, for a reader."""
    pairs = prod(map(len, theorem.facts_as(OptimalSets).vertices))
    words = f"{pairs:,}, each row vertex with each column vertex; they span one convex set"
    return [
        *solved_facts(theorem),
        Fact("Extreme equilibria", "1; the optimum is unique" if pairs == 1 else words),
        *(block for player in PLAYERS for block in _optimal_set(theorem, player)),
    ]


def _optimal_set(theorem: Theorem, player: int) -> list[Block]:
    labels = theorem.game_as(Matrix).labels
    vertices = theorem.facts_as(OptimalSets).vertices[player]
    if len(vertices) == 1:
        only = strategy_listing(labels, player, vertices[0])
        return [replace(only, title=f"{only.title}: the only optimal strategy")]
    mixtures = f"the optimal strategies are the mixtures of {len(vertices):,} vertices"
    shown = vertices[: most(MAX_LISTED)]
    rows = [(str(k), mix_text(labels, player, vertex)) for k, vertex in enumerate(shown, 1)]
    listing = Listing(f"{SIDES[player].title()} player: {mixtures}", ("vertex", "strategy"), rows)
    return shortened(listing, len(vertices))


OPTIMA = View(fields, summary)
