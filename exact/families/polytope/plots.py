"""Pictures of a polytope game."""

from exact.check import Theorem
from exact.check.core.facts import Play
from exact.check.games.polytope import Polytope
from exact.families.polytope.view import variable_names
from exact.render.charts import Pictures, strategies


def draw(theorem: Theorem) -> Pictures:
    """Both players' points, if the theorem has them."""
    if not isinstance(theorem.facts, Play):
        return
    game = theorem.game_as(Polytope)
    names = [variable_names(game.labels, k, size) for k, size in enumerate(game.sizes)]
    figure = strategies(names, theorem.facts.strategies)
    for axes in figure.axes:
        axes.set_ylabel(axes.get_ylabel().replace("probability", "weight"))
    yield "The strategies.", figure
