"""Pictures of a polytope game."""

from exact.check import Theorem
from exact.games.base import SIDES
from exact.render.plots.charts import Pictures
from exact.render.plots.matrix import strategies
from exact.render.polytope import variable_names


def draw(theorem: Theorem) -> Pictures:
    points = {side: theorem.facts[side] for side in SIDES if side in theorem.facts}
    if points:
        figure = strategies({side: variable_names(theorem.game, side) for side in SIDES}, points)
        for axes in figure.axes:
            axes.set_ylabel(axes.get_ylabel().replace("probability", "weight"))
        yield "The strategies.", figure
