"""The verdict on a formula for the values of a series of games, such as the search game on 1 to N.

Each step is about its own game. The checker knows the members of three series by their rules. Of
any other, the steps are taken to be about the members in order, and the statement says so.
"""

from collections.abc import Sequence
from fractions import Fraction

from ..core.game import Game
from ..core.outcomes import Rejected, Theorem
from ..core.shapes import Json, read_choice, read_integer, read_list, read_object
from ..games.continuous.redraw import Redraw
from ..games.normal_form.matrix import Matrix
from ..games.search import Search
from ..numbers.algebraic import same
from ..numbers.polynomials import evaluate, polynomial_text
from ..numbers.quotients import read_formula
from ..numbers.scalars import rational
from ..numbers.words import sized
from .rulings import Ruling, settle

SERIES = {
    "search": "the search game on 1 to n",
    "numfield": "Numfield with K = n",
    "redraw": "the redraw game for n players",
    "listed": "the games that the proof lists in order",
}


def _member(game: Game) -> tuple[str, int | None]:
    if isinstance(game, Search):
        return "search", game.n
    if isinstance(game, Redraw):
        return "redraw", game.players
    return "numfield", game.numfield if isinstance(game, Matrix) else None


def audit_value_formula(printed: Json, steps: Sequence[Theorem]) -> Ruling:
    """The formula gives the value of each game in the range."""
    read_object(printed, "claim.printed", "kind series range value")
    series = read_choice(printed["series"], "claim.printed.series", *SERIES)
    ends = read_list(printed["range"], "claim.printed.range", 2)
    first = read_integer(ends[0], "claim.printed.range[0]", 0)
    last = read_integer(ends[1], "claim.printed.range[1]", first)
    formula, right, wrong = read_formula(printed["value"], "claim.printed.value"), set(), []
    for position, step in enumerate(steps, first):
        name, n = (series, position) if series == "listed" else _member(step.game)
        if name != series or n is None or not first <= n <= last or step.value is None:
            raise Rejected("each step must give the value of a game of the series, in the range")
        top, bottom = (Fraction(rational(evaluate(part, n))) for part in formula)
        if bottom and same(step.value, top / bottom):
            right.add(n)
        else:
            gives = f"gives {sized(top / bottom)}" if bottom else "divides by zero"
            wrong.append(f"at n = {n} it {gives}, and the value is {sized(step.value)}")
    spelling = "({})/({})".format(*(polynomial_text(part, "n") for part in formula))
    claim = f"for n from {first} to {last}, the value of {SERIES[series]} is printed as {spelling}"
    return settle(claim, ([("proved", "so it is")] if len(right) > last - first else []), wrong)
