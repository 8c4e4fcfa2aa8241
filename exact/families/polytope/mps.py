"""A zero-sum game's linear programme in MPS, scaled to integers so that no reader rounds."""

from exact.base.rationals import Rational, decimal_text, text
from exact.check.core.numerals import as_integers
from exact.families.polytope.game import PolytopeGame
from exact.families.polytope.solve import programme, require_polytopes
from exact.formats.notices import warn

_FLOAT_LIMIT = 10**15
_HEADING = """\
* The optimum is the value of the game, and x1, x2, ... are the maximiser's strategy.
NAME          GAME
OBJSENSE
    MAX
ROWS
 N  payoff"""


def write_mps(game: PolytopeGame) -> str:
    """The row player's programme, whose optimum is the value."""
    require_polytopes(game)
    objective, constraints, bounds = programme(game)
    size, equations = game.shape[0], len(game.b)
    names = [f"x{j + 1}" if j < size else f"z{j - size + 1}" for j in range(len(bounds))]
    # The objective is one variable, because scaling it would scale the optimum.
    rows: list[tuple[str, str, dict[int, Rational], Rational]] = [
        ("E", "total", {**objective, len(names): -1}, 0)
    ]
    for i, (terms, _, upper) in enumerate(constraints):
        kind, row = ("E", f"b{i + 1}") if i < equations else ("L", f"y{i - equations + 1}")
        rows.append((kind, row, terms, upper or 0))
    names.append("value")

    columns = [[_line("", name, "payoff", text(int(name == "value")))] for name in names]
    sides, largest = [], 0
    for _, row, terms, side in rows:
        (*entries, right), _ = as_integers([*terms.values(), side])
        largest = max(largest, abs(right), *map(abs, entries))
        for j, entry in zip(terms, entries, strict=True):
            columns[j].append(_line("", names[j], row, text(entry)))
        if right:
            sides.append(_line("", "sides", row, text(right)))
    if largest >= _FLOAT_LIMIT:
        warn(
            f"scaled to integers, the largest coefficient is {decimal_text(largest, 3)}; "
            "solvers such as HiGHS refuse 1e15 and more, and SoPlex fails by 1e120"
        )
    lines = [_HEADING, *(_line(kind, row) for kind, row, _, _ in rows)]
    lines += ["COLUMNS", *(line for column in columns for line in column), "RHS", *sides]
    lines += ["BOUNDS", *(_line("FR", "bounds", name) for name in names[size:]), "ENDATA"]
    return "\n".join(lines) + "\n"


def _line(kind: str, first: str, second: str = "", number: str = "") -> str:
    """Fields at the columns of fixed MPS, with the spaces of free MPS."""
    return f" {kind:2} {first:8}  {second:8}  {number}".rstrip()
