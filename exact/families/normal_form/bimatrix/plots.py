"""Pictures of a general-sum game."""

from collections.abc import Sequence
from fractions import Fraction

from matplotlib.figure import Figure

from exact.base.game import PLAYERS, SIDES
from exact.check import Theorem
from exact.check.core.numerals import Vector
from exact.check.games.normal_form.bimatrix import Bimatrix
from exact.check.lemmas.lists import AllEquilibria, Component, Equilibrium
from exact.check.lemmas.profiles import Gains
from exact.families.normal_form.game_view import strategy_names
from exact.render.charts import Pictures, against_replies, float_unit, heat_map, panels, strategies

_NUMBERED = 40


def draw(theorem: Theorem) -> Pictures:
    """The equilibria or their components, and the two tables."""
    game, facts = theorem.game_as(Bimatrix), theorem.facts
    names = [strategy_names(game.labels, k, size) for k, size in enumerate(game.shape)]
    if isinstance(facts, AllEquilibria) and len(facts.equilibria) > 1:
        caption = (
            "The components, a colour each. Left: each line joins the two strategies of an extreme "
            "equilibrium, and lines that touch are connected. Right: their payoffs."
        )
        yield caption, _components(facts.equilibria, facts.components)
    if theorem.kind == "equilibrium":
        found = theorem.facts_as(Gains)
        yield "The strategies.", strategies(names, found.strategies)
        figure, both = panels(2)
        for k, axes in enumerate(both):
            payoffs, scale = game.tables[k].against(1 - k, found.strategies[1 - k])
            expected = [Fraction(payoff, scale) for payoff in payoffs]
            against_replies(axes, names[k], expected, found.payoffs[k], k)
            axes.set_title(f"What each {SIDES[k]} would pay the {SIDES[k]} player")
        yield "The proof: no deviation rises above the line, the equilibrium's payoff.", figure
    figure, both = panels(2, 4.0)
    for axes, side, table in zip(both, SIDES, game.tables, strict=True):
        heat_map(axes, table, *names)
        axes.set_title(f"{side.title()} player's payoffs")
    yield "The two tables.", figure


def _components(equilibria: Sequence[Equilibrium], components: Sequence[Component]) -> Figure:
    figure, (graph, plane) = panels(2, 4.5)
    unit, words = float_unit(max(abs(payoff) for entry in equilibria for payoff in entry.payoffs))
    heights: list[dict[Vector, int]] = [{}, {}]
    numbers: dict[tuple[float, float], list[str]] = {}
    for index, component in enumerate(components):
        colour, points = f"C{index % 10}", []
        for position in component.equilibria:
            entry = equilibria[position]
            ends = [heights[k].setdefault(entry[k], len(heights[k])) for k in PLAYERS]
            graph.plot((0, 1), ends, "o-", color=colour, markersize=4, linewidth=1)
            points.append((float(entry.payoffs[0] / unit), float(entry.payoffs[1] / unit)))
            numbers.setdefault(points[-1], []).append(str(position + 1))
            if len(equilibria) <= _NUMBERED:
                spot = 0.2, 0.8 * ends[0] + 0.2 * ends[1]
                paper = {"facecolor": "white", "edgecolor": "none", "pad": 1}
                graph.text(*spot, str(position + 1), ha="center", va="center", size=8, bbox=paper)
        plane.scatter([x for x, _ in points], [y for _, y in points], color=colour)
    for point, shared in numbers.items() if len(equilibria) <= _NUMBERED else ():
        plane.annotate(", ".join(shared), point, (4, 4), textcoords="offset points", size=8)
    graph.set(xlim=(-0.2, 1.2), yticks=[])
    graph.set_xticks((0, 1), ("row strategies", "column strategies"))
    graph.invert_yaxis()
    graph.spines["left"].set_visible(False)
    plane.set(xlabel="row player's payoff" + words, ylabel="column player's payoff" + words)
    plane.margins(0.1)
    return figure
