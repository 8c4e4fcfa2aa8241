"""Pictures of a general-sum game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exact.base.game import OTHER, SIDES
from exact.check import Theorem
from exact.families.table.plots import strategies
from exact.families.table.view import strategy_names
from exact.render.charts import Pictures, against_replies, float_unit, heat_map, panels

_NUMBERED = 40


def draw(theorem: Theorem) -> Pictures:
    game, facts = theorem.game, theorem.facts
    names = {side: strategy_names(game.labels, side, game.size(side)) for side in SIDES}
    if "components" in facts:
        caption = (
            "The components, a colour each. Left: each line joins the two strategies of an extreme "
            "equilibrium, and lines that touch are connected. Right: their payoffs."
        )
        yield caption, _components(facts["equilibria"], facts["components"])
    if theorem.kind == "equilibrium":
        yield "The strategies.", strategies(names, {side: facts[side] for side in SIDES})
        figure, both = panels(2)
        for axes, side, level in zip(both, SIDES, facts["payoffs"], strict=True):
            payoffs, scale = game.tables[side].against(OTHER[side], facts[OTHER[side]])
            against_replies(axes, names[side], [Fraction(p, scale) for p in payoffs], level, side)
            axes.set_title(f"What each {side} would pay the {side} player")
        yield "The proof: no deviation rises above the line, the equilibrium's payoff.", figure
    figure, both = panels(2, 4.0)
    for axes, side in zip(both, SIDES, strict=True):
        heat_map(axes, game.tables[side], names["row"], names["column"])
        axes.set_title(f"{side.title()} player's payoffs")
    yield "The two tables.", figure


def _components(equilibria: Sequence[Any], components: Sequence[Any]) -> Any:
    figure, (graph, plane) = panels(2, 4.5)
    unit, words = float_unit(max(abs(payoff) for entry in equilibria for payoff in entry.payoffs))
    heights: dict[str, dict[Any, int]] = {side: {} for side in SIDES}
    numbers: dict[tuple[float, ...], list[str]] = {}
    for index, component in enumerate(components):
        colour, points = f"C{index % 10}", []
        for position in component.equilibria:
            entry = equilibria[position]
            ends = [heights[s].setdefault(getattr(entry, s), len(heights[s])) for s in SIDES]
            graph.plot((0, 1), ends, "o-", color=colour, markersize=4, linewidth=1)
            points.append(tuple(float(payoff / unit) for payoff in entry.payoffs))
            numbers.setdefault(points[-1], []).append(str(position + 1))
            if len(equilibria) <= _NUMBERED:
                spot = 0.2, 0.8 * ends[0] + 0.2 * ends[1]
                paper = {"facecolor": "white", "edgecolor": "none", "pad": 1}
                graph.text(*spot, str(position + 1), ha="center", va="center", size=8, bbox=paper)
        plane.scatter(*zip(*points, strict=True), color=colour)
    for point, shared in numbers.items() if len(equilibria) <= _NUMBERED else ():
        plane.annotate(", ".join(shared), point, (4, 4), textcoords="offset points", size=8)
    graph.set(xlim=(-0.2, 1.2), yticks=[])
    graph.set_xticks((0, 1), ("row strategies", "column strategies"))
    graph.invert_yaxis()
    graph.spines["left"].set_visible(False)
    plane.set(xlabel="row player's payoff" + words, ylabel="column player's payoff" + words)
    plane.margins(0.1)
    return figure
