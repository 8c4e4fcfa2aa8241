"""Pictures of the search game."""

from typing import Any

from exact.base.game import SIDES
from exact.check import Theorem
from exact.families.table.plots import replies
from exact.render.charts import COLOURS, GREY, Pictures, bars, number_label, panels


def draw(theorem: Theorem) -> Pictures:
    game, facts = theorem.game, theorem.facts
    numbers = [str(number) for number in range(1, game.n + 1)]
    figure, both = panels(2)
    for axes, side, title in zip(both, SIDES, ("Hider", "Guesser's first guess"), strict=True):
        bars(axes, numbers, game.openings(side, facts[side]), side)
        axes.set_title(title)
    yield "The hider's distribution, and how the guesser opens.", figure
    if theorem.value is not None:
        yield replies(theorem, dict.fromkeys(SIDES, numbers), facts)
    tree = max(facts["column"], key=lambda tree: tree.probability)
    figure, (axes,) = panels(1, 3.4)
    draw_tree(axes, tree)
    yield f"The most used search tree, with probability {number_label(tree.probability)}.", figure


def draw_tree(axes: Any, tree: Any) -> None:
    n, above = len(tree.guesses), {}
    xs: list[float] = []
    ys: list[float] = []
    for guess in tree.guesses:  # in preorder, a node's parent is the latest one a level up
        above[depth := tree.depths[guess - 1]] = guess
        if depth > 1:
            xs += [above[depth - 1], guess, float("nan")]
            ys += [depth - 1, depth, float("nan")]
    axes.plot(xs, ys, color=GREY, linewidth=0.8)
    axes.scatter(range(1, n + 1), tree.depths, 12 if n <= 150 else 3, COLOURS["column"], zorder=3)
    disc = {"boxstyle": "circle,pad=0.2", "facecolor": "white", "edgecolor": COLOURS["column"]}
    for number, depth in enumerate(tree.depths, 1):
        if depth <= 4 or n <= 31:
            axes.text(number, depth, str(number), ha="center", va="center", size=8, bbox=disc)
    levels = range(1, max(tree.depths) + 1)
    axes.set(xlabel="hidden number", ylabel="guesses", yticks=levels[:: 1 + len(levels) // 20])
    axes.set_ylim(levels.stop - 0.5, 0.4)
    axes.xaxis.get_major_locator().set_params(integer=True)
