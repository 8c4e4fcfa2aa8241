"""A quasi-perfect equilibrium in sequence form, by Lemke's method.

A sequence of k choices must have a weight of at least ε^k (Miltersen and Sørensen).
An action's weight above that floor and its regret are complements. The path starts from a pure
strategy for each player, with a falling penalty on every other action. It stays in the bounded
set of realisation plans, so it ends at an equilibrium (Eaves).
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle
from operator import getitem
from random import Random

from exact.base.errors import Undecided
from exact.base.game import PLAYERS
from exact.base.rationals import Rational
from exact.engine.lemke import Cover, Lemke, Rows, Series, power
from exact.engine.sparse.forms import combined
from exact.families.tree.general_sum.sequence_form import Form

MAX_ACTIONS = 3_000
MAX_WORK = 10**8  # of the exact method, which comes last
_FEW_ACTIONS = 80  # with these, an exact path is likely to end before NumPy has loaded
_QUICK_WORK = 100_000
_MAX_UPDATES = 10**11  # of a tableau's entries, in floating point
_FLOAT_PATHS = 12

Terms = dict[int, Rational]
Plans = list[list[Series]]  # by player and sequence: the weight, as a polynomial in ε


def solve_by_lemke(form: Form, most_work: int = MAX_WORK) -> Plans:
    """Plans as series in ε, whose limit is quasi-perfect (Miltersen and Sørensen, 2010)."""
    values = _values(form, most_work)
    plans: Plans = [[{0: Fraction(1)}] for _ in PLAYERS]
    for player, plan in enumerate(plans):
        for action in range(1, form.sequences[player].size):
            weight = values.get(_variable(form, player, action), {})
            plan.append(weight)
            depth = form.depths[player][action]
            weight[depth] = weight.get(depth, Fraction(0)) + 1
    return plans


def _values(form: Form, most_work: int) -> dict[int, Series]:
    """Paths differ widely in length, so a long one is dropped for another, with more patience."""
    if (size := form.actions) > MAX_ACTIONS:
        raise Undecided(f"Lemke's method is limited to {MAX_ACTIONS:,} actions; there are {size:,}")
    guesses, random = _guesses(form), Random(0)
    rows, cover = _start(form, next(guesses), random)
    if size <= _FEW_ACTIONS and (values := Lemke(rows, cover).follow(_QUICK_WORK)) is not None:
        return values
    from exact.engine.lemke_floats import propose_basis, solve_basis

    patience, left = 4 * size, _MAX_UPDATES // size**2
    for _ in range(_FLOAT_PATHS):
        patience = min(patience, left)
        basis = propose_basis(rows, cover, patience)
        if basis and (values := solve_basis(rows, basis)):
            return values
        rows, cover = _start(form, next(guesses), random)
        if not (left := left - patience):
            break
        patience += patience // 2
    if (values := Lemke(rows, cover).follow(most_work)) is None:
        raise Undecided(f"Lemke's method passed the limit of {most_work:,} steps")
    return values


def _variable(form: Form, player: int, action: int) -> int:
    return action - 1 + player * (form.sequences[0].size - 1)


def _guesses(form: Form) -> Iterator[list[list[int]]]:
    """For each set, the best action after more and more rounds of fictitious play."""
    totals, choices = [[1.0], [1.0]], [list[int](), list[int]()]
    for total, own in zip(totals, form.sequences, strict=True):
        for actions, before in zip(*own, strict=True):
            total += [total[before] / len(actions)] * len(actions)
    rough = [[{j: float(x) for j, x in line.items()} for line in form.scaled[k]] for k in PLAYERS]
    for turn, player in enumerate(cycle(PLAYERS), 1):
        own, opposing = form.sequences[player], totals[1 - player]
        values = own.continuation_values(
            sum(x * opposing[j] for j, x in line.items()) for line in rough[player]
        )
        choices[player] = list(map(getitem, own.actions, own.best_choices(values)))
        played = {0}
        for before, best in zip(own.before, choices[player], strict=True):
            if before in played:
                played.add(best)
                totals[player][best] += 1
        totals[player][0] += 1
        if not turn % 20:
            yield choices


def _start(form: Form, choices: list[list[int]], random: Random) -> tuple[Rows, Cover]:
    """The weights of the chosen actions, and the others' regrets, in terms of their complements."""
    size = form.actions
    rows: dict[int, Terms] = {}
    weights: list[dict[int, Terms]] = [{0: {power(0): 1}} for _ in PLAYERS]
    for player, weight in enumerate(weights):
        for actions, before, chosen in zip(*form.sequences[player], choices[player], strict=True):
            floor: Terms = {power(form.depths[player][chosen]): 1}
            others = [action for action in actions if action != chosen]
            weight |= {action: {_variable(form, player, action): 1, **floor} for action in others}
            weight[chosen] = combined((1, weight[before]), *((-1, weight[a]) for a in others))
            rows[_variable(form, player, chosen)] = combined((1, weight[chosen]), (-1, floor))
    cover = {}
    for player in PLAYERS:
        opposing = weights[1 - player]
        values = [
            combined(*((x, opposing[j]) for j, x in line.items())) for line in form.scaled[player]
        ]
        sets = zip(*form.sequences[player], choices[player], strict=True)
        for actions, before, chosen in reversed(list(sets)):
            best = {**values[chosen], size + _variable(form, player, chosen): 1}
            values[before] = combined((1, values[before]), (1, best))
            for action in actions:
                if action != chosen:
                    regret = size + _variable(form, player, action)
                    rows[regret] = combined((1, best), (-1, values[action]))
                    cover[regret] = random.randint(1, 8)
    return rows, cover
