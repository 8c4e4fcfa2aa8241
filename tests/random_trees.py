"""Seeded game trees with perfect recall, and a slow, plain way to play them."""

from fractions import Fraction
from itertools import product

from exact import Chance, Decision

SIDES = ("row", "column")


def random_tree(random, depth=4):
    """Each player sees their own moves, and some of the others."""
    widths = {}

    def grow(depth, seen):
        if depth == 0 or random.random() < 0.1:
            return Fraction(random.randint(-4, 4), random.randint(1, 2))
        mover, is_public = random.choice([*SIDES, *SIDES, "chance"]), random.random() < 0.3
        name = seen.get(mover)
        width = widths.setdefault((mover, name), random.choice([1, 2, 2, 2, 3]))
        children = [
            grow(
                depth - 1,
                {
                    s: seen[s] + f"{mover[:2]}{k}" * (is_public or s == mover) + "!" * (s == mover)
                    for s in SIDES
                },
            )
            for k in range(width)
        ]
        if mover == "chance":
            weights = [1] + [random.randint(0, 3) for _ in children[1:]]
            pairs = zip(weights, children, strict=True)
            return Chance([(Fraction(weight, sum(weights)), child) for weight, child in pairs])
        return Decision(mover, name, dict(zip("abc", children, strict=False)))

    return grow(depth, dict.fromkeys(SIDES, "start "))


def play(node, strategies):
    if isinstance(node, Chance):
        return sum(chance * play(child, strategies) for chance, child in node.branches)
    if isinstance(node, Decision):
        mix = strategies[node.player][node.information_set]
        return sum(p * play(node.actions[action], strategies) for action, p in mix.items() if p)
    return node


def pure_strategies(sets):
    for choices in product(*(each.actions for each in sets)):
        yield {each.name: {choice: 1} for each, choice in zip(sets, choices, strict=True)}
