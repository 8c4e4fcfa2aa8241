"""The textbook pictures of small tables: best-reply lines, and the flow on a simplex."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from exact.base.game import PLAYERS, SIDES
from exact.base.proving import Prover
from exact.check import Theorem
from exact.check.games.normal_form.bimatrix import Bimatrix
from exact.check.games.normal_form.two_players import as_bimatrix
from exact.check.lemmas.lists import AllEquilibria
from exact.check.lemmas.refinements import AllRefined
from exact.families.normal_form.bimatrix import enumeration
from exact.families.normal_form.bimatrix import plots as general_sum
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.concepts.view import ShownTable
from exact.families.normal_form.matrix import plots as zero_sum
from exact.families.normal_form.refinements import ess
from exact.render.charts import COLOURS, GREY, VALUE_COLOUR, Pictures, number_label, panels, short

_CORNERS = np.array([[0, 0], [1, 0], [0.5, 3**0.5 / 2]])
_GRID = 240  # points along a side, at which the flow is sampled

Point = tuple[Fraction, Fraction]


def draw(theorem: Theorem) -> Pictures:
    """The figures of any table of two players."""
    table = ShownTable(theorem)
    if table.shape in ((2, 2), (3, 3)):
        game = _as_game(as_bimatrix(theorem.game))
        if table.shape == (2, 2):
            caption = (
                "Each player's best replies to the other's mix. They meet at the Nash equilibria."
            )
            yield caption, best_reply_lines(game, table.names)
        elif game.asymmetry() is None:
            caption = (
                "The replicator flow, in which a strategy's share grows with its payoff. The "
                "points are exact and checked; the flow is drawn in floating point."
            )
            yield caption, simplex(game, table.names[0])
    yield from (zero_sum if theorem.game.family == "matrix" else general_sum).draw(theorem)


def _as_game(game: Bimatrix) -> BimatrixGame:
    first, second = (
        [[Fraction(entry, table.denominator) for entry in row] for row in table.rows]
        for table in game.tables
    )
    return BimatrixGame(first, second)


def _best_replies(at_zero: Fraction, at_one: Fraction) -> list[Point]:
    """The corners of a best-reply line, as the other's chance and one's own of the first move.

    The first move's advantage over the second is linear, and given at the two ends.
    """
    zero, one = Fraction(0), Fraction(1)
    start, end = Fraction(at_zero > 0), Fraction(at_one > 0)
    if at_zero * at_one > 0:
        return [(zero, start), (one, end)]
    tie, is_rising = at_zero / (at_zero - at_one), at_one > at_zero
    start, end = Fraction(not is_rising), Fraction(is_rising)
    return [(zero, start), (tie, start), (tie, end), (one, end)]


def best_reply_lines(game: BimatrixGame, names: Sequence[Sequence[str]]) -> Figure:
    """Both best-response correspondences of a 2×2 game, which cross at its equilibria."""
    figure, (axes,) = panels(1, 4.6)
    ticks = [{Fraction(0), Fraction(1)} for _ in PLAYERS]
    for player in PLAYERS:
        first, second = game.lines(player)
        advantages = Fraction(first[1] - second[1]), Fraction(first[0] - second[0])
        style: dict[str, Any] = {"color": COLOURS[player], "label": f"{SIDES[player]} player"}
        if not any(advantages):  # everything is a best reply
            axes.fill_between((0, 1), 0, 1, alpha=0.2, linewidth=0, **style)
            continue
        others, own = zip(*_best_replies(*advantages), strict=True)
        ticks[1 - player].update(others)
        across, up = (others, own) if player else (own, others)
        axes.plot(list(map(float, across)), list(map(float, up)), lw=6 - 3.5 * player, **style)
    listed = enumeration.list_all(Prover(game)).theorem.facts_as(AllEquilibria)
    spots = np.array([(each.row[0], each.column[0]) for each in listed.equilibria], dtype=float)
    is_finite = len(spots) == len(listed.components)
    label = "Nash equilibrium" if is_finite else "extreme Nash equilibrium"
    axes.scatter(spots[:, 0], spots[:, 1], 90, VALUE_COLOUR, ec="white", zorder=3, label=label)
    for player, axis in enumerate((axes.xaxis, axes.yaxis)):
        marks = _spaced(ticks[player])
        axis.set_ticks(list(map(float, marks)), list(map(number_label, marks)))
        axis.set_label_text(f"{SIDES[player]} player's probability of {short(names[player][0])}")
    axes.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), aspect="equal")
    axes.legend(loc="upper left", bbox_to_anchor=(1.03, 1))
    return figure


def _spaced(ticks: set[Fraction]) -> list[Fraction]:
    """An end gives way to a tie that is too close for both to be read."""
    inner = ticks - {Fraction(0), Fraction(1)}
    return sorted(t for t in ticks if t in inner or all(abs(t - x) > 0.1 for x in inner))


def simplex(game: BimatrixGame, names: Sequence[str]) -> Figure:
    """The replicator flow of a symmetric 3×3 game, with its equilibria."""
    figure, (axes,) = panels(1, 5.6)
    prover = Prover(game)
    _draw_flow(axes, prover.once(ess.own_payoffs))
    axes.fill(*_CORNERS.T, fill=False, color="black", linewidth=1)
    for name, corner, shift in zip(names, _CORNERS, ((0, -20), (0, -20), (0, 12)), strict=True):
        axes.annotate(short(name), corner, shift, textcoords="offset points", ha="center")
    listed = ess.prove_all(prover).theorem.facts_as(AllRefined).equilibria
    stable = [found.strategies[0] for found in listed]
    nash = enumeration.list_all(prover).theorem.facts_as(AllEquilibria).equilibria
    others = [each.row for each in nash if each.row == each.column and each.row not in stable]
    for points, fill, label in (
        (stable, VALUE_COLOUR, "evolutionarily stable"),
        (others, "white", "extreme symmetric equilibrium, not stable"),
    ):
        if points:
            spots = np.array(points, dtype=float) @ _CORNERS
            axes.scatter(spots[:, 0], spots[:, 1], 110, fill, ec="black", zorder=4, label=label)
    axes.set(xlim=(-0.08, 1.08), ylim=(-0.1, 0.96), aspect="equal")
    axes.set_axis_off()
    if stable or others:
        axes.legend(loc="upper left", bbox_to_anchor=(0.72, 1))
    return figure


def _draw_flow(axes: Any, table: Any) -> None:
    advantages = table - table.min(axis=0)  # a column's level changes nothing
    if not advantages.any():
        return
    payoffs = (advantages / advantages.max()).astype(float)
    across, up = np.meshgrid(np.linspace(0, 1, _GRID), np.linspace(0, _CORNERS[2, 1], _GRID))
    third = up / _CORNERS[2, 1]
    shares = np.stack([1 - across - third / 2, across - third / 2, third], axis=-1)
    expected = shares @ payoffs.T
    growth = shares * (expected - (shares * expected).sum(axis=-1, keepdims=True))
    is_outside = shares.min(axis=-1) < 0
    east, north = (np.ma.array(growth @ axis, mask=is_outside) for axis in _CORNERS.T)
    axes.streamplot(across, up, east, north, color=GREY, linewidth=0.8, density=1.2)
