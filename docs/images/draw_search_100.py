"""Draw the README's picture from its certificate: `python docs/images/draw_search_100.py`."""

from pathlib import Path

from matplotlib.figure import Figure

import exact
from exact.families.search.plots import draw_tree
from exact.render.charts import bars

HERE = Path(__file__).parent

theorem = exact.verify(HERE / "../../certificates/search/search-100.cert.json")
hidings, trees = theorem.facts.strategies
figure = Figure(figsize=(10, 2.4), layout="constrained")
hider, guesser = figure.subplots(1, 2, width_ratios=(2, 3))
bars(hider, [str(number) for number in range(1, 101)], theorem.game.openings(0, hidings), 0)
draw_tree(guesser, trees[0])
hider.set(title="The hider", xlabel="hidden number")
guesser.set(title=f"One of the guesser's {len(trees)} equally likely trees")
for axes in figure.axes:
    axes.spines[["top", "right"]].set_visible(False)
figure.savefig(HERE / "search-100.png", dpi=110, metadata={"Software": None})
