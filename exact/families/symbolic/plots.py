"""The regions of a result, drawn where there are two symbols. Floats serve only to draw."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from exact.check import Theorem
from exact.check.games.symbolic.cases import Cases
from exact.check.games.symbolic.dominance import Eliminations
from exact.check.games.symbolic.lists import Listed
from exact.check.lemmas.conditions import Condition
from exact.check.lemmas.regions import Region
from exact.check.numbers.polynomials import SIGNS
from exact.families.symbolic.game_view import Shown
from exact.families.symbolic.list_view import on_screen
from exact.numbers.conditions.points import find_point
from exact.render.charts import COLOURS, Pictures, short

_PIXELS, _PANELS, _ACROSS = 300, 12, 4
_SHADES = ListedColormap(["#ffffff", "#e4e4e4", COLOURS[0]])  # not assumed; assumed; in the region
_RIM = 0.04  # of the window
_FAR = 10**9


class _Side(NamedTuple):
    """One symbol's part of the window."""

    ends: tuple[float, float]
    numbers: Any  # one for each pixel


def _regions(theorem: Theorem) -> list[Region]:
    facts = theorem.facts
    if isinstance(facts, Cases):
        return [case.when for case in facts.cases]
    if isinstance(facts, Eliminations):
        return [when for when, _ in facts.cases]
    return [case.when for case in on_screen(theorem)] if isinstance(facts, Listed) else []


def _window(shown: Shown, regions: Sequence[Region]) -> list[_Side]:
    """It holds a point of each region, the assumed bounds, and where two boundaries meet."""
    given = shown.game.assume
    edges = list({poly: None for region in regions for part in region for poly, _ in part})[:8]
    points = [shown.inside([part]) for region in regions for part in region]
    meetings = [*combinations(edges, 1), *combinations(edges, 2)]
    points += (find_point([*given, *(Condition(x, "=") for x in each)]) for each in meetings)
    window = []
    for name in shown.order:
        own = [x.poly.coefficients(name) for x in given if x.poly.symbols == {name}]
        bounds = [-parts[0].at({}) / parts[1].at({}) for parts in own if len(parts) == 2]
        seen: list[Fraction | int] = [
            *bounds,
            *(point[name] for point in points if point and name in point),
        ]
        numbers = [float(x) for x in seen if -_FAR < x < _FAR] or [0.0]
        low, high = min(numbers), max(numbers)
        margin = (high - low) / 2 or 2
        floor = low if low in map(float, bounds) else -np.inf
        ceiling = high if high in map(float, bounds) and low < high else np.inf
        low, high = max(floor, low - margin), min(ceiling, high + margin)
        # An assumed bound is drawn as a rim, so that a region which lies on it is seen.
        ends = low - _RIM * (high - low), high + _RIM * (high - low)
        window.append(_Side(ends, np.linspace(*ends, _PIXELS).clip(floor, ceiling)))
    return window


def _meets(conditions: Sequence[Condition], grid: dict[str, Any]) -> Any:
    """An equation holds at the pixels beside which its polynomial changes sign."""
    found = np.ones((_PIXELS, _PIXELS), bool)
    for poly, relation in conditions:
        largest, values = (
            max((abs(Fraction(c)) for c in poly.terms.values()), default=Fraction(1)),
            np.zeros(found.shape),
        )
        for monomial, coefficient in poly.terms.items():
            values += float(coefficient / largest) * np.prod(
                [grid[x] ** k for x, k in monomial], axis=0
            )
        signs = np.sign(values)
        if relation == "=":
            found &= np.any(np.gradient(signs), axis=0)
        else:
            found &= np.isin(signs, list(SIGNS[relation]))
    return found


def pictures(theorem: Theorem) -> Pictures:
    """A panel for each case, or for each listed equilibrium."""
    shown, regions = Shown(theorem), _regions(theorem)[:_PANELS]
    if len(shown.order) != 2 or not regions:
        return
    across, up = _window(shown, regions)
    mesh = np.meshgrid(across.numbers, up.numbers)
    grid = dict(zip(shown.order, mesh, strict=True))
    assumed, columns = _meets(shown.game.assume, grid), min(len(regions), _ACROSS)
    rows, noun = (
        -(-len(regions) // columns),
        "Equilibrium" if isinstance(theorem.facts, Listed) else "Case",
    )
    figure = Figure(figsize=(min(9.6, 3.2 * columns), 2.9 * rows))
    for number, region in enumerate(regions, 1):
        inside = np.any([_meets(part, grid) for part in region], axis=0)
        axes = figure.add_subplot(rows, columns, number)
        axes.imshow(
            assumed * (1 + inside),
            _SHADES,
            vmin=0,
            vmax=2,
            origin="lower",
            extent=(*across.ends, *up.ends),
            aspect="auto",
            interpolation="nearest",
        )
        words = shown.region(region)
        axes.set_title(f"{noun} {number}" + (f"\n{words}" if len(words) <= 28 else ""))
        axes.set(xlabel=short(shown.order[0]), ylabel=short(shown.order[1]))
    yield f"Where each {noun.lower()} holds, in blue; the rest of what is assumed is grey.", figure
