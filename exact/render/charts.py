"""The charts that several kinds of game share."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import takewhile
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
_WIDTH = 9.6  # inches
_TICKS = 12
_ALL_NAMED = 30  # bars


def panels(columns: int, height: float = 3.0) -> tuple[Figure, list[Axes]]:
    """A figure with so many axes side by side."""
    figure = Figure(figsize=(_WIDTH, height))
    return figure, figure.subplots(1, columns, squeeze=False)[0]


def short(label: str) -> str:
    """A label that fits beside an axis. Both ends are kept, since labels often start alike."""
    return printable(label if len(label) <= 14 else f"{label[:7]}…{label[-6:]}")


def number_label(number: Rational) -> str:
    """A short fraction, or else a decimal."""
    return brief(number) if len(brief(number)) <= 14 else "≈ " + decimal_text(number, 6)


def float_unit(largest: Rational) -> tuple[Fraction, str]:
    """A power of ten that brings such numbers into the range of floats, and words for an axis."""
    exponent = (largest.numerator.bit_length() - largest.denominator.bit_length()) * 30103 // 10**5
    if abs(exponent) < 100:
        return Fraction(1), ""
    return Fraction(10) ** exponent, f", in units of 1e{exponent}"


def name_ticks(axis: Axis, names: Sequence[str], most: int = _TICKS) -> None:
    """Label an axis with at most so many of the names, tilted if they would collide."""
    step = -(-len(names) // most)
    labels = [short(name) for name in names[::step]]
    if len(set(labels)) < len(set(names[::step])):  # they differ only in the middle
        alike = len(
            list(takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False)))
        )
        labels = [short(f"…{name[alike:]}") for name in names[::step]]
    tilt = isinstance(axis, XAxis) and len(labels) * max(map(len, labels)) > 40
    style: dict[str, Any] = (
        {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if tilt else {}
    )
    if len(labels) > _TICKS:
        style = {"rotation": 90 if tilt else 0, "size": "small"}
    elif tilt and len(labels) * max(map(len, labels)) > 100:
        style = {"rotation": 90}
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
    # Unused moves may have been left out, and then a bar's name cannot be told from its place.
    name_ticks(axes.xaxis, names, _ALL_NAMED if len(names) <= _ALL_NAMED else _TICKS)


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
    axes.axhline(float(level / unit), color=VALUE_COLOUR)
    # Beside the axes, where it can hide no reply.
    end, frame = (1.01, float(level / unit)), axes.get_yaxis_transform()
    axes.text(*end, number_label(level), transform=frame, va="center", color=VALUE_COLOUR)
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
    if max(len(rows), len(columns)) <= 10:
        _write_entries(axes, table, image.to_rgba(cells))
    if cells.min() < cells.max():  # else its scale would be made up
        axes.figure.colorbar(image, ax=axes, label="payoff" + words)
    axes.set(xlabel="column", ylabel="row")
    name_ticks(axes.xaxis, columns)
    name_ticks(axes.yaxis, rows)


def _write_entries(axes: Axes, table: Table, shades: Any) -> None:
    """Each payoff in its cell, unless the type would be too small to read."""
    entries = {(i, j): table.entry(i, j) for i, j in np.ndindex(table.shape)}
    labels = {
        at: brief(x) if len(brief(x)) <= 7 else decimal_text(x, 3) for at, x in entries.items()
    }
    # Labels and the scale will take a quarter of the width, and a digit is 0.64 of the type's size.
    points = 0.75 * 72 * _WIDTH * axes.get_position().width / table.shape[1]
    size = min(12, points / (0.64 * (max(map(len, labels.values())) + 1)))
    for (i, j), label in labels.items() if size >= 7 else ():
        ink = "white" if sum(shades[i, j, :3]) < 1.6 else "black"
        axes.text(j, i, label, ha="center", va="center", color=ink, size=size)


def strategies(names: Sequence[Sequence[str]], mixes: Sequence[Sequence[Rational]]) -> Figure:
    """A bar chart for each player. Of a long strategy, only the moves in use are shown."""
    figure, both = panels(len(mixes))
    for player, (axes, mix) in enumerate(zip(both, mixes, strict=True)):
        shown = [i for i, chance in enumerate(mix) if chance or len(mix) <= _ALL_SHOWN] or [0]
        bars(axes, [names[player][i] for i in shown], [mix[i] for i in shown], player)
        omitted = f" ({len(shown):,} used of {len(mix):,})" if len(shown) < len(mix) else ""
        axes.set_title(f"{SIDES[player].title()} player{omitted}")
    return figure
