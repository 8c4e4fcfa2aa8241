"""Pictures of a matrix game."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from exact.base.game import OTHER, SIDES
from exact.check import Theorem
from exact.families.table.view import strategy_names
from exact.render.charts import Pictures, against_replies, bars, heat_map, panels

_ALL_SHOWN = 12


def draw(theorem: Theorem) -> Pictures:
    game, facts = theorem.game, theorem.facts
    names = {side: strategy_names(game.labels, side, game.table.size(side)) for side in SIDES}
    mixes = {side: facts[side] for side in SIDES if side in facts}
    if "row_vertices" in facts:
        vertices = {side: facts[f"{side}_vertices"] for side in SIDES}
        mixes = {s: [sum(p) / len(p) for p in zip(*vertices[s], strict=True)] for s in SIDES}
    if mixes:
        caption = "The average of each optimal set's vertices." if "row_vertices" in facts else ""
        yield caption or "The strategies.", strategies(names, mixes)
    if theorem.value is not None:
        yield replies(theorem, names, mixes)
    figure, (axes,) = panels(1, 5.0)
    heat_map(axes, game.table, names["row"], names["column"])
    yield f"The table of the {game.maximiser} player's payoffs.", figure


def strategies(names: Mapping[str, Sequence[str]], mixes: Mapping[str, Any]) -> Any:
    figure, both = panels(len(mixes))
    for axes, (side, mix) in zip(both, mixes.items(), strict=True):
        shown = [i for i, chance in enumerate(mix) if chance or len(mix) <= _ALL_SHOWN] or [0]
        bars(axes, [names[side][i] for i in shown], [mix[i] for i in shown], side)
        omitted = f" ({len(shown):,} used of {len(mix):,})" if len(shown) < len(mix) else ""
        axes.set_title(f"{side.title()} player{omitted}")
    return figure


def replies(
    theorem: Theorem, names: Mapping[str, Sequence[str]], mixes: Mapping[str, Any]
) -> tuple[str, Any]:
    """The proof of a value, for a matrix or the search game."""
    game, (figure, both) = theorem.game, panels(2)
    for axes, side in zip(both, SIDES, strict=True):
        numerators, denominator = game.reply_payoffs(side, mixes[side])
        payoffs = [Fraction(numerator, denominator) for numerator in numerators]
        against_replies(axes, names[OTHER[side]], payoffs, theorem.value, side)
        bound = "at least" if game.maximises(side) else "at most"
        axes.set_title(f"{game.player(side).capitalize()}'s strategy yields {bound} the value")
        axes.set_xlabel(f"{game.player(OTHER[side])}'s move")
    caption = (
        "The proof: each strategy's payoff against every reply. The line is the value, and no "
        "reply crosses it. Coloured replies meet it exactly."
    )
    return caption, figure
