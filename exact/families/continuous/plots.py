"""Pictures of a game on intervals, sampled from the checker's payoff."""

from fractions import Fraction
from typing import Any

import numpy as np

from exact.base.game import OTHER, SIDES
from exact.check import Theorem
from exact.check.games.continuous.piecewise import applying
from exact.check.lemmas.polynomials import evaluate
from exact.render.algebraic import show_briefly
from exact.render.charts import COLOURS, VALUE_COLOUR, Pictures, float_unit, panels

_SAMPLES = 240
_GRID = 100


def draw(theorem: Theorem) -> Pictures:
    game, facts = theorem.game, theorem.facts
    # With more than two players, one deviates from the cutoff that all the others use.
    deviators = SIDES if game.players == 2 else ("row",)
    mixes = {
        side: [tuple(map(_near, atom)) for atom in facts[side]] for side in SIDES if side in facts
    }
    if any(max(map(abs, game.ranges[side])) > 10**100 for side in SIDES):
        return
    if theorem.value is not None:
        figure, both = panels(len(deviators))
        for axes, side in zip(both, deviators, strict=True):
            _deviations(axes, theorem, side, mixes)
        caption = (
            "The proof: the payoff when one player deviates. The line is the value, and no "
            "deviation crosses it. Large dots mark the numbers that are played."
        )
        yield caption, figure
    figure, (axes,) = panels(1, 5.0)
    _best_replies(axes, game, deviators, mixes)
    yield f"Each player's best replies to a fixed number, on a grid of {_GRID} steps.", figure


def _near(number: Any) -> Fraction:
    return number if isinstance(number, Fraction) else Fraction(number.decimal(20))


def _grid(game: Any, side: str, steps: int) -> list[Fraction]:
    low, high = game.ranges[side]
    return [low + (high - low) * Fraction(step, steps) for step in range(steps + 1)]


def _deviations(axes: Any, theorem: Theorem, side: str, mixes: dict[str, Any]) -> None:
    game = theorem.game

    def payoff(at: Fraction) -> Fraction:
        pairs = (({side: at, OTHER[side]: reply}, chance) for reply, chance in mixes[OTHER[side]])
        return Fraction(sum(chance * game.payoff(**pair) for pair, chance in pairs))

    places, played = _grid(game, side, _SAMPLES), [at for at, _ in mixes[side]]
    payoffs = list(map(payoff, places))
    unit, words = float_unit(max(map(abs, payoffs)))
    # Dots, since a line would bridge the jumps of a discontinuous payoff.
    axes.scatter(list(map(float, places)), [float(p / unit) for p in payoffs], 4, COLOURS[side])
    level = float(_near(theorem.value) / unit)
    axes.axhline(level, color=VALUE_COLOUR, label=show_briefly(theorem.value)[:40], zorder=0)
    axes.scatter(list(map(float, played)), [level] * len(played), 50, COLOURS[side])
    axes.legend()
    axes.set(xlabel=game.variables[side], ylabel="payoff" + words)
    axes.set_title(
        f"The {side} player, who {'maximises' if side == 'row' else 'minimises'}, deviates"
    )


def _best_replies(axes: Any, game: Any, deviators: tuple[str, ...], mixes: dict[str, Any]) -> None:
    rows, columns = (_grid(game, side, _GRID) for side in SIDES)
    sections = [game.section("column", column) for column in columns]
    table = np.array([[evaluate(applying(s, row, row), row) for s in sections] for row in rows])
    best = {"row": table == table.max(axis=0), "column": table == table.min(axis=1, keepdims=True)}
    for side in deviators:
        i, j = np.nonzero(best[side])
        label = f"best {game.variables[side]} against {game.variables[OTHER[side]]}"
        points = np.array(columns, dtype=float)[j], np.array(rows, dtype=float)[i]
        axes.scatter(*points, 10, COLOURS[side], label=label, rasterized=len(i) > 2000)
    if len(mixes) == 2:
        pairs = [(float(y), float(x)) for x, _ in mixes["row"] for y, _ in mixes["column"]]
        ring = {"facecolors": "none", "edgecolors": "black", "label": "played"}
        axes.scatter(*zip(*pairs, strict=True), 120, **ring)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    axes.set(xlabel=game.variables["column"], ylabel=game.variables["row"], box_aspect=1)
