"""The charts that several kinds of game share."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.figure import Figure

from exact.base.game import SIDES
from exact.base.rationals import Rational, brief, decimal_text
from exact.check.games.normal_form.table import Table
from exact.render.blocks import printable

Pictures = Iterator[tuple[str, Figure]]

_ALL_SHOWN = 12
COLOURS = ("#0b6bb5", "#d9730d")  # by player
GREY, VALUE_COLOUR = "#8c959f", "#1a7f37"
_TICKS = 12


def panels(columns: int, height: float = 3.0) -> tuple[Figure, list[Axes]]:
    """A figure with so many axes side by side."""
    figure = Figure(figsize=(9.6, height))
    return figure, figure.subplots(1, columns, squeeze=False)[0]


def short(label: str) -> str:
    """A label that fits beside an axis."""
    return printable(label if len(label) <= 14 else label[:13] + "…")


def number_label(number: Rational) -> str:
    """A short fraction, or else a decimal."""
    return brief(number) if len(brief(number)) <= 14 else "≈ " + decimal_text(number, 6)


def float_unit(largest: Rational) -> tuple[Fraction, str]:
    """A power of ten that brings such numbers into the range of floats, and words for an axis."""
    exponent = (largest.numerator.bit_length() - largest.denominator.bit_length()) * 30103 // 10**5
    if abs(exponent) < 100:
        return Fraction(1), ""
    return Fraction(10) ** exponent, f", in units of 1e{exponent}"


def name_ticks(axis: Axis, names: Sequence[str]) -> None:
    """Label an axis with some of the names, tilted if they would collide."""
    step = -(-len(names) // _TICKS)
    labels = [short(name) for name in names[::step]]
    tilt = isinstance(axis, XAxis) and len(labels) * max(map(len, labels)) > 40
    style: dict[str, Any] = (
        {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if tilt else {}
    )
    axis.set_ticks(range(0, len(names), step), labels, **style)


def bars(axes: Axes, names: Sequence[str], heights: Sequence[Rational], player: int) -> None:
    """A bar for each probability, in the player's colour."""
    unit, words = float_unit(max(heights))
    used = [index for index, height in enumerate(heights) if height]
    tops = [float(heights[index] / unit) for index in used]
    if len(names) <= 120:
        axes.bar(used, tops, color=COLOURS[player])
    else:  # bars would be thinner than a pixel
        axes.vlines(used, 0, tops, color=COLOURS[player], linewidth=1)
    axes.set(xlim=(-1, len(names)), ylim=(0, None), ylabel="probability" + words)
    name_ticks(axes.xaxis, names)


def against_replies(
    axes: Axes, names: Sequence[str], payoffs: Sequence[Fraction], level: Fraction, player: int
) -> None:
    """Each reply's payoff beside the proved level; replies that reach it are coloured."""
    unit, words = float_unit(max(map(abs, payoffs)))
    size = 36 if len(names) <= 30 else 10
    for is_best, colour in ((False, GREY), (True, COLOURS[player])):
        places = [i for i, payoff in enumerate(payoffs) if (payoff == level) == is_best]
        heights = [float(payoffs[i] / unit) for i in places]
        axes.scatter(places, heights, size, colour, zorder=3, rasterized=len(places) > 2000)
    axes.axhline(float(level / unit), color=VALUE_COLOUR, label=number_label(level))
    axes.legend(loc="best")
    axes.set(ylabel="payoff" + words)
    name_ticks(axes.xaxis, names)


def heat_map(axes: Axes, table: Table, rows: Sequence[str], columns: Sequence[str]) -> None:
    """A checked table; a large one is sampled at about a pixel's spacing."""
    unit, words = float_unit(Fraction(table.largest, table.denominator))
    scale = unit * table.denominator
    down, across = (1 + len(names) // 500 for names in (rows, columns))
    cells = np.array(
        [[e * scale.denominator / scale.numerator for e in r[::across]] for r in table.rows[::down]]
    )
    reach = np.abs(cells).max() or 1
    is_signed = cells.min() < 0 <= cells.max()
    colours = {"cmap": "RdBu", "vmin": -reach, "vmax": reach} if is_signed else {"cmap": "Blues"}
    extent = (-0.5, len(columns) - 0.5, len(rows) - 0.5, -0.5)
    image = axes.imshow(cells, aspect="auto", extent=extent, interpolation="nearest", **colours)
    axes.figure.colorbar(image, ax=axes, label="payoff" + words)
    if max(len(rows), len(columns)) <= 10:
        for (i, j), cell in np.ndenumerate(cells):
            ink = "white" if sum(image.cmap(image.norm(cell))[:3]) < 1.6 else "black"
            entry = table.entry(i, j)
            label = brief(entry) if len(brief(entry)) <= 7 else decimal_text(entry, 3)
            axes.text(j, i, label, ha="center", va="center", color=ink, size=9)
    axes.set(xlabel="column", ylabel="row")
    name_ticks(axes.xaxis, columns)
    name_ticks(axes.yaxis, rows)


def strategies(names: Sequence[Sequence[str]], mixes: Sequence[Sequence[Rational]]) -> Figure:
    """A bar chart for each player. Of a long strategy, only the moves in use are shown."""
    figure, both = panels(len(mixes))
    for player, (axes, mix) in enumerate(zip(both, mixes, strict=True)):
        shown = [i for i, chance in enumerate(mix) if chance or len(mix) <= _ALL_SHOWN] or [0]
        bars(axes, [names[player][i] for i in shown], [mix[i] for i in shown], player)
        omitted = f" ({len(shown):,} used of {len(mix):,})" if len(shown) < len(mix) else ""
        axes.set_title(f"{SIDES[player].title()} player{omitted}")
    return figure
