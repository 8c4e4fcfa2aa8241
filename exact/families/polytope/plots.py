"""Pictures of a polytope game."""

from exact.base.game import SIDES
from exact.check import Theorem
from exact.families.polytope.view import variable_names
from exact.families.table.plots import strategies
from exact.render.charts import Pictures


def draw(theorem: Theorem) -> Pictures:
    points = {side: theorem.facts[side] for side in SIDES if side in theorem.facts}
    if points:
        figure = strategies({side: variable_names(theorem.game, side) for side in SIDES}, points)
        for axes in figure.axes:
            axes.set_ylabel(axes.get_ylabel().replace("probability", "weight"))
        yield "The strategies.", figure
