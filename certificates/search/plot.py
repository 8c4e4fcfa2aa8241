"""Draw the values beside this file, less log₂ N: `python certificates/search/plot.py FILE.png`."""

import csv
import math
import sys
from fractions import Fraction
from pathlib import Path

from matplotlib.figure import Figure


def plot(target: str) -> None:
    with open(Path(__file__).with_name("values.csv"), encoding="utf-8") as file:
        values = {int(row["parameter"]): Fraction(row["value"]) for row in csv.DictReader(file)}
    sizes = [n for n in values if n >= 4]
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(sizes, [values[n] - math.log2(n) for n in sizes], ".-", markersize=3, linewidth=0.8)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:.0f}")
    axes.set(
        title=f"The search game, N = {sizes[0]} to {sizes[-1]}",
        xlabel="N",
        ylabel="value − log₂ N, in guesses",
    )
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(target, dpi=120)


if __name__ == "__main__":
    plot(sys.argv[1])
