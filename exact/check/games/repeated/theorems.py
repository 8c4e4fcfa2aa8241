"""What two automata are paid, and exactly where they are an equilibrium that pays as stated.

The lemmas are in deviations.py and lemmas/regions.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.facts import Facts
from ...core.facts import Play as Strategies
from ...core.game import PLAYERS, SIDES, Conclusion
from ...core.shapes import Json, read_choice, read_list, read_object
from ...lemmas.conditions import Condition, require_covered
from ...lemmas.printed import CONCEPTS
from ...lemmas.regions import Where, check_where
from ...numbers.multivariate import Point, Ratio
from ...numbers.words import with_size
from ..symbolic.game import read_formulas
from ..symbolic.quotients import Quotient, defined, unsettled
from .deviations import Deviation, Play
from .game import Automaton, Repeated


@dataclass(frozen=True)
class Played(Strategies[Automaton]):
    """The automata's payoffs, and the conditions under which no deviation gains."""

    claim: Json
    payoffs: Sequence[Ratio]
    deviations: Sequence[Deviation]
    conditions: Sequence[Condition]  # the claim holds exactly where these do
    where: Where | None  # the same in short, if that is proved

    def gaining(self, point: Point) -> Deviation | None:
        """The deviation that gains most there, among those after the shortest history."""
        found = [each for each in self.deviations if each.gain.ratio.at(point) > 0]
        return min(
            found, key=lambda x: (len(x.history), -x.gain.ratio.at(point), x.player), default=None
        )


def deviation_words(game: Repeated, deviation: Deviation, point: Point) -> str:
    """The deviation and its gain at this point, for a reader."""
    player, history, moves, cycle, gain = deviation
    rounds = ", ".join(
        f"({game.label(0, row)}, {game.label(1, column)})" for row, column in history
    )
    while moves and cycle and moves[-1] == cycle[-1]:  # the cycle began a round earlier
        moves, cycle = moves[:-1], [cycle[-1], *cycle[:-1]]
    first, then = (", ".join(game.label(player, move) for move in own) for own in (moves, cycle))
    if not cycle:
        plan = f"{first} once, and then following the strategy"
    else:
        plan = f"{first}, and then " if moves else ""
        plan += f"{then} in turn for ever" if cycle[1:] else f"{then} for ever"
    return (
        f"{f'after the history {rounds}' if history else 'from the start'}, the {SIDES[player]} "
        f"player gains {with_size(gain.ratio.at(point))} by playing {plan}"
    )


@dataclass(frozen=True)
class Required(Facts):
    """The conditions under which the discounted totals exist."""

    conditions: Sequence[Condition]


def check_requirements(game: Repeated, claim: Json, proof: Json) -> Conclusion:
    """List what must hold for the totals to exist, without proving it."""
    read_object(claim, "claim", "")
    read_object(proof, "proof", "")
    words = " and ".join(map(str, game.requirements)) or "nothing"
    return f"Totals in {game.describe()} require {words}.", Required(game.requirements)


def check_play(game: Repeated, claim: Json, proof: Json) -> Conclusion:
    """The automata's payoffs; and, if a proof is given, exactly where the claim holds."""
    read_object(claim, "claim", "concept strategies", "formulas")
    read_object(proof, "proof", "defined", "where")
    require_covered(game.stage.assume, [game.requirements], proof["defined"], "proof.defined")
    concept = read_choice(claim["concept"], "claim.concept", "any", "nash", "subgame-perfect")
    listed = read_list(claim["strategies"], "claim.strategies", 2)
    automata = tuple(map(game.read_automaton, PLAYERS, listed))
    play = Play(game, automata)
    deviations = []
    if concept == "nash":
        deviations = [deviation for player in PLAYERS for deviation in play.paths(player)]
    elif concept == "subgame-perfect":
        deviations = list(play.single_changes())
    totals = [play.total((0, 0), player) for player in PLAYERS]
    conditions = [deviation.gain.compared("<=") for deviation in deviations]
    symbols, what = game.stage.symbols, f"a {CONCEPTS[concept]}"
    if "formulas" in claim:
        formulas = read_formulas(claim["formulas"], "claim.formulas", 2, symbols)
        pairs = zip(totals, map(Quotient.of, formulas), strict=True)
        conditions += [*defined(formulas), *((a - b).compared("=") for a, b in pairs)]
        what += f" that pays {formulas[0]} and {formulas[1]}"
    conditions, where = unsettled(conditions), None
    if "where" in proof:
        where = check_where(symbols, game.stage.assume, [conditions], proof["where"], "proof.where")
    payoffs = [total.ratio for total in totals]
    words = f"are {what} {where}" if where else f"pay {payoffs[0]} and {payoffs[1]}"
    facts = Played(automata, claim, payoffs, deviations, conditions, where)
    return f"In {game.describe()}, the stated automata {words}.", facts
