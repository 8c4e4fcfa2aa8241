"""Pictures of a zero-sum table."""

from exact.base.game import SIDES
from exact.check import Theorem
from exact.check.core.facts import Play
from exact.check.games.normal_form.matrix import Matrix
from exact.check.lemmas.zero_sum import OptimalSets, Optimum
from exact.families.normal_form.game_view import strategy_names
from exact.families.zero_sum.plots import replies
from exact.render.charts import Pictures, heat_map, panels, strategies


def draw(theorem: Theorem) -> Pictures:
    """The strategies, and the table as a heat map."""
    game, facts = theorem.game_as(Matrix), theorem.facts
    names = [strategy_names(game.labels, k, size) for k, size in enumerate(game.table.shape)]
    if isinstance(facts, Play):
        caption, pair = "The strategies.", facts.strategies
        if isinstance(facts, OptimalSets):
            caption = "The average of each optimal set's vertices."
            pair = tuple(
                tuple(sum(p) / len(p) for p in zip(*v, strict=True)) for v in facts.vertices
            )
        yield caption, strategies(names, pair)
        if isinstance(facts, Optimum):
            yield replies(game, facts.value, names, pair)
    figure, (axes,) = panels(1, 5.0)
    heat_map(axes, game.table, *names)
    yield f"The table of the {SIDES[game.maximiser]} player's payoffs.", figure
