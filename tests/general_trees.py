"""Small general-sum trees from the textbooks, and seeded random ones."""

from fractions import Fraction

from exact import Chance, Decision, GameTree
from tests.random_trees import random_tree

ENTRY = GameTree(
    Decision(
        0,
        "start",
        {"Out": (0, 2), "In": Decision(1, "entered", {"Fight": (-1, -1), "Accommodate": (1, 1)})},
    )
)


def _breakfast(kind, likes, duel):
    def meal(name):
        bonus = int(name == likes)
        return Decision(1, name, {"duel": (bonus, duel), "leave": (2 + bonus, 0)})

    return Decision(0, kind, {name: meal(name) for name in ("beer", "quiche")})


BEER_QUICHE = GameTree(
    Chance([("9/10", _breakfast("strong", "beer", -1)), ("1/10", _breakfast("weak", "quiche", 1))])
)


def _guess(left, right):
    return Decision(1, "unsure", {"l": left, "r": right})


# No subgame lies within, and "r" is worse at both nodes: Out, r is subgame-perfect and no more.
NO_SUBGAME = GameTree(
    Decision(0, "start", {"Out": (1, 3), "L": _guess((2, 1), (0, 0)), "M": _guess((0, 2), (0, 1))})
)


def _twice():
    """After Out, both of the second player's sets rest on the same two trembles."""

    def seen(side):
        ask = lambda name: Decision(1, name, {"a": (0, side), "b": (0, 1 - side)})  # noqa: E731
        return Chance([("1/2", ask("first")), ("1/2", ask("second"))])

    return GameTree(Decision(0, "start", {"Out": (1, 1), "L": seen(1), "R": seen(0)}))


TWICE = _twice()


def general_tree(random, depth=4, spread=3):
    def repaid(node):
        if isinstance(node, Chance):
            return Chance([(chance, repaid(child)) for chance, child in node.branches])
        if isinstance(node, Decision):
            actions = {name: repaid(child) for name, child in node.actions.items()}
            return Decision(node.player, node.information_set, actions)
        return random.randint(0, spread), random.randint(0, spread)

    return GameTree(repaid(random_tree(random, depth)))


def random_profile(game, random, mixing=0.0):
    def mix(actions):
        weights = [random.random() < mixing for _ in actions]
        weights[random.randrange(len(actions))] = True
        return {a: Fraction(w, sum(weights)) for a, w in zip(actions, weights, strict=True)}

    return [{each.name: mix(each.actions) for each in sets} for sets in game.sets]


def signalling(size, random, spread=100):
    """So many types, messages and answers, with random payoffs below `spread`."""
    choices = range(size)

    def answer(message):
        paid = {k: (random.randrange(spread), random.randrange(spread)) for k in choices}
        return Decision(1, f"heard {message}", paid)

    types = (Decision(0, f"type {kind}", {k: answer(k) for k in choices}) for kind in choices)
    return GameTree(Chance([(Fraction(1, size), node) for node in types]))
