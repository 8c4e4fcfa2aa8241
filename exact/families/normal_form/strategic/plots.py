"""Pictures of equilibria of any number of players."""

from collections.abc import Sequence
from fractions import Fraction

from matplotlib.figure import Figure

from exact.check import Theorem
from exact.check.games.normal_form.strategic import Simultaneous
from exact.check.games.normal_form.symmetric import Symmetric
from exact.check.lemmas.lists import SomeEquilibria
from exact.check.lemmas.nash import ends
from exact.check.lemmas.profiles import Nash
from exact.check.numbers.words import Known
from exact.families.normal_form.strategic.view import move_names
from exact.render.charts import Pictures, bars, name_ticks, panels

_ABREAST = 3
_MOST_DRAWN = 60


def _near(strategy: Sequence[Known]) -> list[Fraction]:
    return [ends(chance)[0] for chance in strategy]


def draw(theorem: Theorem) -> Pictures:
    """One equilibrium's strategies, or a row for each of several."""
    game, facts = theorem.game_as(Simultaneous), theorem.facts
    names = move_names(game)
    if isinstance(facts, SomeEquilibria) and facts.equilibria:
        caption = "Each row is an equilibrium, and a darker cell is a likelier strategy."
        yield caption, _rows(names, facts.equilibria[:_MOST_DRAWN])
    if not isinstance(facts, Nash):
        return
    is_shared = isinstance(game, Symmetric) and len(set(facts.strategies)) == 1
    players = range(1 if is_shared else len(names))
    for start in players[::_ABREAST]:
        some = players[start : start + _ABREAST]
        figure, row = panels(len(some))
        for k, axes in zip(some, row, strict=True):
            bars(axes, names[k], _near(facts.strategies[k]), 0)
            axes.set_title("Every player" if is_shared else f"Player {k + 1}")
        yield "The strategies.", figure


def _rows(names: Sequence[Sequence[str]], listed: Sequence[Nash]) -> Figure:
    figure, row = panels(len(names), min(1.5 + len(listed) / 4, 9))
    for k, axes in enumerate(row):
        shades = [list(map(float, _near(found.strategies[k]))) for found in listed]
        axes.imshow(shades, cmap="Blues", vmin=0, vmax=1, aspect="auto")
        name_ticks(axes.xaxis, names[k])
        name_ticks(axes.yaxis, [str(number + 1) for number in range(len(listed))])
        axes.set_title(f"Player {k + 1}")
    return figure
