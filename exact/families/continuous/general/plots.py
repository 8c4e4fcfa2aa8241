"""Pictures of strategies on intervals, and of what deviating from them pays."""

from collections.abc import Mapping
from fractions import Fraction

import numpy as np
from matplotlib.axes import Axes

from exact.check import Theorem
from exact.check.games.continuous.general.equilibria import Equilibrium
from exact.check.games.continuous.general.game import GeneralGame, Profile, as_general
from exact.check.games.continuous.general.integrals import Lottery
from exact.check.games.continuous.general.refutations import Deviation
from exact.claims.fields import player_key
from exact.families.continuous.general import floats
from exact.families.continuous.general.counterexamples import sample_points
from exact.families.continuous.general.proofs import assumed
from exact.render.charts import COLOURS, GREY, Pictures, panels

Point = Mapping[str, Fraction]
_SAMPLES = 400
_MOST_PANELS, _MOST_CASES = 3, 6
_SHADES = ("#9ecae1", "#4292c6", "#08306b")
_GAIN_COLOUR = "#cf222e"


def draw(theorem: Theorem) -> Pictures:
    """The pictures of an equilibrium's cases at sample numbers, or of a deviation."""
    game, facts = as_general(theorem.game), theorem.facts
    if isinstance(facts, Deviation) and not facts.decimals:
        yield from _pictures(game, facts.strategies, facts.at, facts)
    for case in facts.cases[:_MOST_CASES] if isinstance(facts, Equilibrium) else ():
        if (at := next(sample_points(assumed(game).where(case.when)), None)) is not None:
            yield from _pictures(game, case.strategies, at, None)


def _pictures(game: GeneralGame, profile: Profile, at: Point, fault: Deviation | None) -> Pictures:
    symbols = {name: at[name] for name in game.symbols}
    if any(abs(number) > 10**100 for number in at.values()):
        return
    setting = ", ".join(f"{name} = {number}" for name, number in at.items())
    setting = f" Drawn at {setting}." if setting else ""
    shown = game.deviators(profile)[:_MOST_PANELS]
    if varied := [k for k in shown if game.players[k].type or isinstance(profile[k], Lottery)]:
        figure, row = panels(len(varied))
        for axes, index in zip(row, varied, strict=True):
            _strategy(axes, game, profile, index, symbols)
        yield f"The strategies.{setting}", figure
    figure, row = panels(1 if fault else len(shown))
    for axes, index in zip(row, [fault.player] if fault else shown, strict=True):
        _deviations(axes, game, profile, index, at if fault else symbols, fault)
    caption = (
        "What each number pays while the others keep their strategies. What is played is marked"
    )
    yield (
        f"{caption}{', and the cross pays more' if fault else ', and nothing pays more'}.{setting}",
        figure,
    )


def _title(game: GeneralGame, profile: Profile, index: int) -> str:
    if len(game.deviators(profile)) == 1:
        return "Each bidder"
    return player_key(index, len(profile)).capitalize() + (" player" if len(profile) == 2 else "")


def _strategy(axes: Axes, game: GeneralGame, profile: Profile, index: int, at: Point) -> None:
    player, strategy, colour = game.players[index], profile[index], COLOURS[index % 2]
    if isinstance(strategy, Lottery):
        points, weights = floats.lottery_nodes(strategy, at)
        low, high = floats.window(game, profile, index, at)
        places = np.linspace(low, high, _SAMPLES)
        reached = (points <= places[:, None]) @ weights
        axes.plot([low, *places], [0, *reached], color=colour)
        axes.set(xlabel=player.variable, ylabel="distribution function", ylim=(-0.03, 1.03))
    elif player.type:
        ends = floats.quantiles(Lottery((), (player.type.spread,)), at, [0.0001, 0.995])
        types = np.linspace(ends[0], ends[1], _SAMPLES)
        numbers = floats.piecewise(strategy, {**at, player.type.variable: types}) + 0 * types
        axes.scatter(types, numbers, 3, colour)
        axes.set(xlabel=f"type {player.type.variable}", ylabel=player.variable)
    axes.set_title(_title(game, profile, index))


def _deviations(
    axes: Axes, game: GeneralGame, profile: Profile, index: int, at: Point, fault: Deviation | None
) -> None:
    player, strategy = game.players[index], profile[index]
    low, high = floats.window(game, profile, index, at)
    if fault:
        low, high = min(low, float(fault.reply)), max(high, float(fault.reply))
    places = np.linspace(low, high, _SAMPLES)
    curves: list[tuple[floats.Values, str, str | None]] = [(at, COLOURS[index % 2], None)]
    if player.type and not fault:
        name = player.type.variable
        types = floats.quantiles(Lottery((), (player.type.spread,)), at, [0.3, 0.6, 0.9])
        curves = [
            ({**at, name: t}, shade, f"{name} = {t:.2g}")
            for t, shade in zip(types, _SHADES, strict=True)
        ]
    for values, colour, label in curves:
        # Dots, since a line would bridge the jumps of a discontinuous payoff.
        axes.scatter(
            places,
            floats.expected(game, profile, index, values, places),
            3,
            colour if label else GREY,
        )
        if isinstance(strategy, Lottery):
            played = floats.quantiles(strategy, at, list(np.linspace(0.01, 0.99, 25)))
        else:
            played = [float(floats.piecewise(strategy, values))]
        axes.scatter(
            played,
            floats.expected(game, profile, index, values, played),
            36,
            colour,
            label=label or "played",
        )
    if fault:
        paid = floats.expected(game, profile, index, at, [fault.reply])
        axes.scatter(
            [float(fault.reply)],
            paid,
            70,
            _GAIN_COLOUR,
            marker="x",
            label=f"{player.variable} = {fault.reply}",
        )
    if isinstance(strategy, Lottery):
        _keep_flat(axes, game, index, at, (low + high) / 2)
    axes.legend()
    axes.set(
        xlabel=player.variable,
        ylabel="expected payoff",
        title=f"{_title(game, profile, index)} deviates",
    )


def _keep_flat(axes: Axes, game: GeneralGame, index: int, at: Point, middle: float) -> None:
    """Where every number pays the same, the scale must not magnify the error of integration."""
    names = (name for player in game.players for name in (player.variable, *player.private))
    values = {**dict.fromkeys(names, middle), **at}
    sizes = [abs(floats.evaluate(value, values)) for _, value in game.players[index].payoff]
    size, (bottom, top) = max(filter(np.isfinite, sizes), default=0), axes.get_ylim()
    if top - bottom < size / 50:
        axes.set_ylim(bottom - size / 4, top + size / 4)
