"""Pictures of a game on intervals, sampled from the checker's payoff."""

from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from exact.base.game import PLAYERS, SIDES
from exact.check import Theorem
from exact.check.core.facts import Play
from exact.check.core.numerals import as_integers
from exact.check.games.continuous.piecewise import IntervalGame, applying
from exact.check.numbers.algebraic import Real
from exact.render.algebraic import show_briefly
from exact.render.charts import COLOURS, VALUE_COLOUR, Pictures, float_unit, panels

Mix = list[tuple[Fraction, Fraction]]

_SAMPLES = 240
_GRID = 100
_RINGS = 50  # pairs of numbers; more would hide the picture


def draw(theorem: Theorem) -> Pictures:
    """The payoff, the strategies, and each player's best responses."""
    game, facts = theorem.game_as(IntervalGame), theorem.facts
    if theorem.kind in ("nash", "not-nash"):
        from exact.families.continuous.general import plots

        yield from plots.draw(theorem)
        return
    # With more than two players, one deviates from the cutoff that all the others use.
    deviators = PLAYERS if game.players == 2 else (0,)
    pair = facts.strategies if isinstance(facts, Play) else ()
    mixes = [[(_near(at), _near(chance)) for at, chance in strategy] for strategy in pair]
    if any(max(map(abs, game.ranges[player])) > 10**100 for player in PLAYERS):
        return
    if (value := theorem.value) is not None:
        figure, both = panels(len(deviators))
        for axes, player in zip(both, deviators, strict=True):
            _deviations(axes, game, value, player, mixes)
        caption = (
            "The proof: the payoff when one player deviates. The line is the value, and no "
            "deviation crosses it. Large dots mark the numbers that are played."
        )
        yield caption, figure
    figure, (axes,) = panels(1, 5.0)
    _best_replies(axes, game, deviators, mixes)
    yield f"Each player's best replies to a fixed number, on a grid of {_GRID} steps.", figure


def _near(number: Real) -> Fraction:
    return number if isinstance(number, Fraction) else Fraction(number.decimal(20))


def _grid(game: IntervalGame, player: int, steps: int) -> list[Fraction]:
    low, high = game.ranges[player]
    return [low + (high - low) * Fraction(step, steps) for step in range(steps + 1)]


def _payoffs(game: IntervalGame, player: int, at: Fraction, places: list[Fraction]) -> Any:
    """What the player's number pays against each of the opponent's. Integers keep this quick."""
    section, (numerators, below) = game.section(player, at), as_integers(places)
    wholes = {id(piece.value): as_integers(piece.value) for piece in section}
    payoffs = []
    for place, above in zip(places, numerators, strict=True):
        coefficients, scale = wholes[id(applying(section, place, place))]
        total, power = 0, 1
        for coefficient in reversed(coefficients):
            total, power = total * above + coefficient * power, power * below
        payoffs.append(Fraction(total * below, scale * power))
    return np.array(payoffs, object)


def _deviations(axes: Axes, game: IntervalGame, value: Real, player: int, mixes: list[Mix]) -> None:
    places, played = _grid(game, player, _SAMPLES), [at for at, _ in mixes[player]]
    paid = (chance * _payoffs(game, 1 - player, at, places) for at, chance in mixes[1 - player])
    payoffs = list(sum(paid, np.zeros(len(places), object)))
    unit, words = float_unit(max(map(abs, payoffs)))
    # Dots, since a line would bridge the jumps of a discontinuous payoff.
    axes.scatter(list(map(float, places)), [float(p / unit) for p in payoffs], 4, COLOURS[player])
    level = float(_near(value) / unit)
    axes.axhline(level, color=VALUE_COLOUR, label=show_briefly(value)[:40], zorder=0)
    axes.scatter(list(map(float, played)), [level] * len(played), 50, COLOURS[player])
    axes.legend()
    axes.set(xlabel=game.variables[player], ylabel="payoff" + words)
    axes.set_title(
        f"The {SIDES[player]} player, who {'minimises' if player else 'maximises'}, deviates"
    )


def _best_replies(
    axes: Axes, game: IntervalGame, deviators: tuple[int, ...], mixes: list[Mix]
) -> None:
    rows, columns = (_grid(game, player, _GRID) for player in PLAYERS)
    table = np.array([_payoffs(game, 1, column, rows) for column in columns]).T
    best = table == table.max(axis=0), table == table.min(axis=1, keepdims=True)
    for player in deviators:
        i, j = np.nonzero(best[player])
        label = f"best {game.variables[player]} against {game.variables[1 - player]}"
        points = np.array(columns, dtype=float)[j], np.array(rows, dtype=float)[i]
        axes.scatter(
            points[0], points[1], 10, COLOURS[player], label=label, rasterized=len(i) > 2000
        )
    if mixes and len(mixes[0]) * len(mixes[1]) <= _RINGS:
        pairs = [(float(y), float(x)) for x, _ in mixes[0] for y, _ in mixes[1]]
        xs, ys = zip(*pairs, strict=True)
        axes.scatter(xs, ys, 120, facecolors="none", edgecolors="black", label="played")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    axes.set(xlabel=game.variables[1], ylabel=game.variables[0], box_aspect=1)
