"""Pictures of the search game."""

from matplotlib.axes import Axes

from exact.check import Theorem
from exact.check.core.facts import Play
from exact.check.games.search import Choice, Search
from exact.check.lemmas.zero_sum import Optimum
from exact.families.zero_sum.plots import replies
from exact.render.charts import COLOURS, GREY, Pictures, bars, number_label, panels


def draw(theorem: Theorem) -> Pictures:
    """The hiding places, the first guesses, and a likeliest search tree."""
    game, pair = theorem.game_as(Search), theorem.facts_as(Play).strategies
    numbers = [str(number) for number in range(1, game.n + 1)]
    figure, both = panels(2)
    for player, title in enumerate(("Hider", "Guesser's first guess")):
        bars(both[player], numbers, game.openings(player, pair[player]), player)
        both[player].set_title(title)
    yield "The hider's distribution, and how the guesser opens.", figure
    if isinstance(theorem.facts, Optimum):
        yield replies(game, theorem.facts.value, [numbers] * 2, pair)
    tree = max(pair[1], key=lambda tree: tree.probability)
    figure, (axes,) = panels(1, 3.4)
    draw_tree(axes, tree)
    yield (
        f"A likeliest search tree, with probability {number_label(tree.probability)}.",
        figure,
    )


def draw_tree(axes: Axes, tree: Choice) -> None:
    """Each guess at its number and its depth, joined to the one before."""
    n, above = len(tree.guesses), {}
    xs: list[float] = []
    ys: list[float] = []
    for guess in tree.guesses:  # in preorder, a node's parent is the latest one a level up
        above[depth := tree.depths[guess - 1]] = guess
        if depth > 1:
            xs += [above[depth - 1], guess, float("nan")]
            ys += [depth - 1, depth, float("nan")]
    axes.plot(xs, ys, color=GREY, linewidth=0.8)
    axes.scatter(range(1, n + 1), tree.depths, 12 if n <= 150 else 3, COLOURS[1], zorder=3)
    disc = {"boxstyle": "circle,pad=0.2", "facecolor": "white", "edgecolor": COLOURS[1]}
    for number, depth in enumerate(tree.depths, 1):
        if depth <= 4 or n <= 31:
            axes.text(number, depth, str(number), ha="center", va="center", size=8, bbox=disc)
    levels = range(1, max(tree.depths) + 1)
    axes.set(xlabel="hidden number", ylabel="guesses", yticks=levels[:: 1 + len(levels) // 20])
    axes.set_ylim(levels.stop - 0.5, 0.4)
    axes.locator_params("x", integer=True)
