"""Each player's hands as coloured bars, one for each history."""

from collections.abc import Sequence
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from exact.base.game import PLAYERS, SIDES
from exact.base.rationals import brief, decimal_text
from exact.check import Theorem
from exact.check.games.parametric.values import ValueFormulas
from exact.check.games.poker.hands import sample
from exact.check.games.poker.ranges import PokerRange
from exact.families.parametric.plots import pictures
from exact.families.parametric.view import cells
from exact.families.poker.shown import Stretches
from exact.families.poker.view import play_of, played
from exact.render.charts import Pictures

_PLAIN = {"fold": "#c9ced4", "check": "#9ecae8", "call": "#4a9d6b"}
_ROOM = 0.055  # between two labelled thresholds
_CELLS_DRAWN = 6


def _colours(play: Sequence[Stretches]) -> dict[str, Any]:
    """Bets and raises are warm, and darker the later they come."""
    moves = dict.fromkeys(m for own in play for row in own.values() for s in row for m in s.chances)
    bets = [move for move in moves if move not in _PLAIN]
    warm = {m: colormaps["YlOrRd"](0.3 + 0.65 * (k + 0.5) / len(bets)) for k, m in enumerate(bets)}
    return {move: colour for move, colour in _PLAIN.items() if move in moves} | warm


def _label(number: Any) -> str:
    return brief(number) if len(brief(number)) <= 7 else decimal_text(number, 3)


def _history(name: str) -> str:
    return name if len(name) <= 36 else f"{name[:14]}…{name[-20:]}"


def _bars(axes: Axes, found: Stretches, colours: dict[str, Any]) -> None:
    """A mixed range is shared out by height."""
    for row, own in enumerate(found.values()):
        for low, high, chances in own:
            left, width, top = float(sample(low)), float(sample(high) - sample(low)), row - 0.3
            for move, chance in chances.items():
                height = 0.5 * float(sample(chance))
                axes.barh(
                    top, width, height, left, align="edge", color=colours[move], ec="white", lw=0.5
                )
                if width > 0.013 * len(move) + 0.01 and height > 0.24:
                    ink = "black" if sum(to_rgb(colours[move])) > 1.35 else "white"
                    axes.text(
                        left + width / 2,
                        top + height / 2,
                        move,
                        ha="center",
                        va="center",
                        size=8,
                        color=ink,
                    )
                top += height
        last = -1.0
        for end in sorted({sample(end) for stretch in own for end in stretch[:2]} - {0, 1}):
            if end - last > _ROOM:
                axes.vlines(float(end), row + 0.12, row + 0.26, color="black", lw=0.6)
                last = float(end)
                axes.text(last, row + 0.28, _label(end), ha="center", va="top", size=7)
    axes.set(xlim=(0, 1), ylim=(max(len(found), 1) - 0.4, -0.5))
    axes.set_yticks(range(len(found)), list(map(_history, found)), size=8)
    axes.grid(False)


def _figure(play: Sequence[Stretches]) -> Figure:
    heights = [max(len(own), 1) for own in play]
    figure, colours = Figure(figsize=(9.6, 1.9 + 0.55 * sum(heights))), _colours(play)
    both = figure.subplots(2, 1, height_ratios=heights)
    for side, axes, own in zip(SIDES, both, play, strict=True):
        _bars(axes, own, colours)
        axes.set_title(f"{side.title()} player")
    both[1].set_xlabel("hand")
    handles = [Patch(color=colour, label=move[:30]) for move, colour in colours.items()]
    both[0].legend(
        handles=handles,
        loc="upper left",
        bbox_to_anchor=(1.01, 1),
        fontsize=8,
        ncols=1 + len(handles) // 12,
    )
    return figure


def draw(theorem: Theorem) -> Pictures:
    """Both optimal strategies."""
    caption = "The move of each hand at each history. A hand that never gets there is left blank."
    yield caption, _figure([play_of(theorem, player) for player in PLAYERS])


def draw_range(theorem: Theorem) -> Pictures:
    """The value over the range, and the strategies at a few sample points."""
    if not isinstance(theorem.facts, ValueFormulas):
        return
    game = theorem.game_as(PokerRange)
    yield next(pictures(theorem))  # the value against the symbol
    for cell, pair in list(cells(theorem))[:_CELLS_DRAWN]:
        play = [played(game.betting(cell), player, pair[player]) for player in PLAYERS]
        yield f"The move of each hand at {game.symbol} = {brief(cell.inside)}.", _figure(play)
