"""The value and the strategies, drawn against the parameter."""

from collections.abc import Sequence
from fractions import Fraction

from flint import fmpz_poly
from matplotlib.axes import Axes

from exact.base.game import SIDES
from exact.check import Theorem
from exact.check.games.parametric.game import OverRange, Parametric, Quotient
from exact.check.games.parametric.values import ValueFormulas
from exact.check.numbers.algebraic import Root
from exact.check.numbers.signs import End
from exact.families.parametric import view
from exact.numbers.algebraic import to_fmpq, to_fraction
from exact.render.charts import COLOURS, GREY, VALUE_COLOUR, Pictures, float_unit, panels, short

_STEPS, _LINES = 240, 10


def _near(end: End) -> Fraction | None:
    return end.narrowed(16).low if isinstance(end, Root) else None if isinstance(end, str) else end


def _window(ends: Sequence[End]) -> tuple[Fraction, Fraction]:
    """An unbounded range is drawn until well past its last breakpoint or extreme."""
    finite = [near for near in map(_near, ends) if near is not None] or [Fraction(0)]
    margin = max(finite) - min(finite) or max(Fraction(4), abs(finite[0]))
    return min(finite) - margin * ("-inf" in ends), max(finite) + margin * ("inf" in ends)


def _heights(formula: Quotient, points: Sequence[Fraction]) -> list[Fraction]:
    top, bottom = (fmpz_poly(list(p)) for p in formula)
    return [to_fraction(top(x) / bottom(x)) for x in map(to_fmpq, points)]


def _chance_lines(theorem: Theorem, player: int) -> list[tuple[str, Sequence[Quotient]]]:
    game = theorem.game_as(Parametric)
    flat = (
        [p for mix in view.chances(game, player, plans[player]) for p in mix]
        for _, plans in view.cells(theorem)
    )
    lines = zip(view.action_names(game, player), zip(*flat, strict=True), strict=True)
    # In a tree, a set's first action takes what the others leave.
    firsts = {own.start for own in game.players[player].numbers if "nodes" in game.node}
    return [line for action, line in enumerate(lines, 1) if action not in firsts]


def pictures(theorem: Theorem) -> Pictures:
    """The first is of the value, and suits any game over a range."""
    if not isinstance(theorem.facts, ValueFormulas):
        return
    game, facts = theorem.game_as(OverRange), theorem.facts_as(ValueFormulas)
    cells = list(view.cells(theorem))
    marked = [end for extreme in facts.extremes.values() for ends in extreme.places for end in ends]
    left, right = _window([game.range.low, *(cell.high for cell, _ in cells), *marked])
    unit, words = float_unit(max(-left, right))
    samples = []
    for cell, _ in cells:
        low, high = (
            e if (n := _near(end)) is None else n
            for end, e in ((cell.low, left), (cell.high, right))
        )
        steps = 2 + int(_STEPS * (high - low) / (right - left))
        samples.append([low + (high - low) * Fraction(2 * k + 1, 2 * steps) for k in range(steps)])
    across = [float(x / unit) for own in samples for x in own]

    def curve(formulas: Sequence[Quotient]) -> list[Fraction]:
        return [y for f, own in zip(formulas, samples, strict=True) for y in _heights(f, own)]

    def mark(axes: Axes, end: End, colour: str, label: str | None = None) -> None:
        if (near := _near(end)) is not None:
            style = "--" if label else ":"
            axes.axvline(float(near / unit), color=colour, linestyle=style, lw=1, label=label)

    figure, (axes,) = panels(1)
    heights = curve([piece.value for piece in facts.pieces for _ in piece.cells])
    scale, scale_words = float_unit(max(map(abs, heights)))
    axes.plot(across, [float(y / scale) for y in heights], color=VALUE_COLOUR, label="value")
    for piece in facts.pieces[1:]:
        mark(axes, piece.span.low, GREY)
    for (key, extreme), colour in zip(facts.extremes.items(), COLOURS, strict=False):
        for k, end in enumerate(dict.fromkeys(end for ends in extreme.places for end in ends)):
            mark(axes, end, colour, "_" if k else key)
    axes.set(xlabel=short(game.symbol) + words, ylabel="value" + scale_words)
    axes.legend(loc="best")
    yield f"The value against {game.symbol}, with its breakpoints dotted.", figure

    figure, both = panels(2, 3.6)
    for player, axes in enumerate(both):
        named = _chance_lines(theorem, player)
        lines = {k: curve(formulas) for k, (_, formulas) in enumerate(named)}
        # Of many moves, those that change most are drawn.
        shown = sorted(lines, key=lambda k: (min(lines[k]) - max(lines[k]), -lines[k][0]))[:_LINES]
        drawn = [axes.plot(across, list(map(float, lines[k])))[0] for k in sorted(shown)]
        if drawn:
            labels = [short(named[k][0]) for k in sorted(shown)]
            axes.legend(drawn, labels, loc="center left", bbox_to_anchor=(1, 0.5), fontsize=8)
        part = f" ({len(shown)} of {len(lines):,} moves)" if len(shown) < len(lines) else ""
        axes.set(xlabel=short(game.symbol) + words, ylabel="probability", ylim=(-0.03, 1.03))
        axes.set_title(f"{SIDES[player].title()} player{part}")
    yield f"Optimal strategies against {game.symbol}.", figure
