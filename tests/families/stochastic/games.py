"""Small graphs for the tests, and slow, plain ways to value them."""

from fractions import Fraction as F
from functools import cache
from itertools import product
from random import Random

import numpy as np

from exact import Chance, Decision, StochasticGame


def nest(cells, shape):
    if not shape:
        return cells[0]
    size = len(cells) // shape[0]
    return [nest(cells[k : k + size], shape[1:]) for k in range(0, len(cells), size)]


def random_graph(seed, players=2, size=3, at_once=False, zero_sum=False, ending=0.3, paid_on=False):
    """By state: its shape, and cells of payoffs and next states. Zeros and loops abound."""
    random, states = Random(seed), []
    for _ in range(size):
        mover = random.randrange(players)
        shape = [random.choice([1, 2, 2]) if at_once else 1 + (k == mover) for k in range(players)]
        cells = []
        for _ in range(int(np.prod(shape))):
            may_end = random.random() < ending
            later = random.sample(range(size), random.randint(1 - may_end, min(2, size)))
            paid = [random.choice([0, 0, 1, -1, 2, -3]) * (may_end or paid_on) for _ in shape]
            chances = {target: F(1, len(later) + may_end) for target in later}
            cells.append(([paid[0], -paid[0]] if zero_sum else paid, chances))
        states.append((shape, cells))
    return states


def game_of(states, **options):
    tables = {
        k: {
            "payoffs": nest([c[0] for c in cells], shape),
            "next": nest([c[1] for c in cells], shape),
        }
        for k, (shape, cells) in enumerate(states)
    }
    return StochasticGame(tables, **options)


def totals(states, profile, discount=1, doublings=40):
    """What 2 to the `doublings` steps pay, by state and player. A profile has mixes by state."""
    step, paid = np.zeros((len(states),) * 2), np.zeros((len(states), len(profile)))
    for state, (_, cells) in enumerate(states):
        shares = map(np.prod, product(*(own[state] for own in profile)))
        for share, (payoffs, later) in zip(shares, cells, strict=True):
            paid[state] += share * np.array(payoffs, float)
            for target, chance in later.items():
                step[state, target] += share * float(chance * discount)
    for _ in range(doublings):
        paid, step = paid + step @ paid, step @ step
    return paid


def pure_strategies(states, player):
    return product(*(np.eye(shape[player]) for shape, _ in states))


def best_totals(states, profile, player, discount=1, doublings=40):
    """The most that any pure stationary strategy earns from each state."""
    profiles = (
        [*profile[:player], own, *profile[player + 1 :]] for own in pure_strategies(states, player)
    )
    return np.max(
        [totals(states, each, discount, doublings)[:, player] for each in profiles], axis=0
    )


def near(number):
    return float(getattr(number, "low", number))


def floats(strategy):
    return [list(map(near, mix.values())) for mix in strategy.values()]


def showdown(sides=20):
    """A state is who spins, the best score so far, who has it, and the first spin."""

    def after(player, best, leaders, score):
        if score > best:
            best, leaders = score, ()
        return player + 1, best, (*leaders, player) if score == best else leaders, None

    @cache
    def step(state):
        player, best, leaders, first = state
        if player == 3:
            return tuple(F(k in leaders, len(leaders)) for k in range(3))
        spins = range(1, sides + 1)
        if first is None:
            return Chance([(F(1, sides), (player, best, leaders, spin)) for spin in spins])
        scores = (first + spin if first + spin <= sides else 0 for spin in spins)
        again = Chance([(F(1, sides), after(player, best, leaders, score)) for score in scores])
        return Decision(player, None, {"stay": after(player, best, leaders, first), "spin": again})

    return (0, 0, (), None), step.__wrapped__


def truel(skills):
    """Each in turn shoots at another or in the air, and the last one left gets 1."""

    def step(state):
        alive, shooter = state
        if len(alive) == 1:
            return tuple(int(k in alive) for k in range(3))

        def passed(left):
            return left, min(left, key=lambda k: (k - shooter - 1) % 3)

        actions = {
            f"at {k + 1}": Chance(
                [
                    (skills[shooter], passed(tuple(j for j in alive if j != k))),
                    (1 - skills[shooter], passed(alive)),
                ]
            )
            for k in alive
            if k != shooter
        }
        return Decision(shooter, None, {**actions, "air": passed(alive)})

    return StochasticGame.from_rules(((0, 1, 2), 0), step, players=["A", "B", "C"])


def pig(goal, players=2):
    """For two, the states of the built-in game, and the first player's chance."""

    def step(state):
        player, *scores, total = state
        if scores[0] + total >= goal:
            return 1 - player if players == 2 else tuple(int(k == player) for k in range(players))
        rolls = [(sixth, (player, *scores, total + face)) for face in range(2, 7)]
        passed = (player + 1) % players, *scores[1:]
        actions = {"roll": Chance([(sixth, (*passed, scores[0], 0)), *rolls])}
        if total:
            actions["hold"] = *passed, scores[0] + total, 0
        return Decision(player, None, actions)

    sixth = F(1, 6)
    return StochasticGame.from_rules((0,) * (players + 2), step, players=range(players))
