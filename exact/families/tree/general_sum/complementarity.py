"""An equilibrium in sequence form, by Lemke's method.

With trembles, a sequence of k choices must have a weight of at least ε^k (Miltersen and Sørensen).
An action's weight above that floor and its regret are complements. The path starts from a pure
strategy for each player, with a falling penalty on every other action. It stays in the bounded
set of realisation plans, so it ends at an equilibrium (Eaves).
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from random import Random

from exact.base.errors import Undecided
from exact.base.game import PLAYERS
from exact.base.rationals import Rational
from exact.engine.lemke import Lemke, Series, power
from exact.families.tree.general_sum.form import Form

MAX_ACTIONS = 10_000
MAX_WORK = 10**9
_FIRST_TRY = 300_000

Terms = dict[int, Rational]
Plans = list[list[Series]]  # by player and sequence: the weight, as a polynomial in ε


def solve_by_lemke(form: Form, trembles: bool, most_work: int = MAX_WORK) -> Plans:
    """Paths differ widely in length, so a long one is dropped for another, with more patience."""
    if (size := sum(own.size - 1 for own in form.sequences)) > MAX_ACTIONS:
        raise Undecided(f"Lemke's method is limited to {MAX_ACTIONS:,} actions; there are {size:,}")
    random, spent = Random(0), 0
    for attempt in count():
        patience = min(max(_FIRST_TRY, size**2) << attempt, most_work - spent)
        path = _start(form, trembles, _guess(form, attempt + 1), random if attempt else None)
        if all(path.work <= patience for _ in path.pivots()):
            break
        if (spent := spent + path.work) > most_work:
            raise Undecided(f"Lemke's method passed the limit of {most_work:,} steps")
    plans: Plans = [[{0: Fraction(1)}] for _ in PLAYERS]
    for player, plan in enumerate(plans):
        for action in range(1, form.sequences[player].size):
            plan.append(weight := path.value(_variable(form, player, action)))
            if trembles:
                depth = form.depths[player][action]
                weight[depth] = weight.get(depth, Fraction(0)) + 1
    return plans


def _variable(form: Form, player: int, action: int) -> int:
    return action - 1 + player * (form.sequences[0].size - 1)


def _guess(form: Form, rounds: int) -> list[list[int]]:
    """For each set, the best action against a rough opponent: some rounds of fictitious play."""
    lines = [form.against(player) for player in PLAYERS]
    totals, choices = [[1.0], [1.0]], [list[int](), list[int]()]
    for total, own in zip(totals, form.sequences, strict=True):
        for actions, before in zip(*own, strict=True):
            total += [total[before] / len(actions)] * len(actions)
    units = [Fraction(max([0, *(abs(x) for x in stakes.values())]) or 1) for stakes in form.stakes]
    rough = [
        [{j: float(x / units[k]) for j, x in line.items()} for line in lines[k]] for k in PLAYERS
    ]
    for player in PLAYERS * (10 * rounds):
        sets = list(zip(*form.sequences[player], strict=True))
        worth = [sum(x * totals[1 - player][j] for j, x in line.items()) for line in rough[player]]
        choices[player] = []
        for actions, before in reversed(sets):
            choices[player].append(best := max(actions, key=worth.__getitem__))
            worth[before] += worth[best]
        choices[player].reverse()
        played = {0}
        for (_, before), best in zip(sets, choices[player], strict=True):
            if before in played:
                played.add(best)
                totals[player][best] += 1
        totals[player][0] += 1
    return choices


def _combined(parts: Iterable[tuple[Rational, Terms]]) -> Terms:
    total: Terms = {}
    for factor, terms in parts:
        for j, coefficient in terms.items():
            total[j] = total.get(j, 0) + factor * coefficient
    return {j: coefficient for j, coefficient in total.items() if coefficient}


def _start(form: Form, trembles: bool, choices: list[list[int]], random: Random | None) -> Lemke:
    """The weights of the chosen actions, and the others' regrets, in terms of their complements."""
    size = sum(own.size - 1 for own in form.sequences)
    rows: dict[int, Terms] = {}
    weights: list[dict[int, Terms]] = [{0: {power(0): 1}} for _ in PLAYERS]
    for player, weight in enumerate(weights):
        for actions, before, chosen in zip(*form.sequences[player], choices[player], strict=True):
            floor: Terms = {power(form.depths[player][chosen]): 1} if trembles else {}
            others = [action for action in actions if action != chosen]
            weight |= {action: {_variable(form, player, action): 1, **floor} for action in others}
            weight[chosen] = _combined([(1, weight[before]), *((-1, weight[a]) for a in others)])
            rows[_variable(form, player, chosen)] = _combined([(1, weight[chosen]), (-1, floor)])
    cover = {}
    for player in PLAYERS:
        opposing = weights[1 - player]
        worth = [
            _combined((x, opposing[j]) for j, x in line.items()) for line in form.against(player)
        ]
        sets = zip(*form.sequences[player], choices[player], strict=True)
        for actions, before, chosen in reversed(list(sets)):
            best = {**worth[chosen], size + _variable(form, player, chosen): 1}
            worth[before] = _combined([(1, worth[before]), (1, best)])
            for action in actions:
                if action != chosen:
                    regret = size + _variable(form, player, action)
                    rows[regret] = _combined([(1, best), (-1, worth[action])])
                    cover[regret] = random.randint(1, 8) if random else 1
    return Lemke(rows, cover)
