"""The value of the search game, in Lean."""

from collections.abc import Iterator
from itertools import accumulate

from exact.check import Theorem
from exact.check.numerals import as_integers
from exact.errors import Undecided
from exact.rationals import brief, text
from exact.render.lean.text import assemble, list_literal, mix, part, wrapped

MAX_NUMBERS = 256


def source(theorem: Theorem) -> str:
    n, hider, trees = theorem.game.n, theorem.facts["row"], theorem.facts["column"]
    if n > MAX_NUMBERS:
        raise Undecided(
            f"Lean export is limited to the search game on {MAX_NUMBERS} numbers, not {n:,}"
        )
    strategies = [
        mix("row", "Nat", ((chance, x, "") for x, chance in enumerate(hider, 1))),
        "open Tree (guess stop)",
        *(
            f"def tree{i} : Tree :=\n{wrapped(_term(iter(tree.guesses), 1, n))}"
            for i, tree in enumerate(trees)
        ),
        mix("column", "Tree", ((t.probability, f"tree{i}", "") for i, t in enumerate(trees))),
    ]
    weights, scale = as_integers(hider)
    masses = [0, *accumulate(weights)]
    costs = _least_costs(masses)
    bits = costs[0][n].bit_length()
    proof = part(
        "search_proof",
        n=n,
        positions=n + 1,
        value=text(theorem.value),
        scale=text(scale),
        masses=list_literal(map(text, masses)),
        costs=list_literal(hex(sum(c << bits * b for b, c in enumerate(row))) for row in costs),
        bits=bits,
        modulus=hex(1 << bits),
    )
    rules = part("search", n=n, value=text(theorem.value), brief=brief(theorem.value))
    return assemble(rules, strategies, proof)


def _term(guesses: Iterator[int], low: int, high: int) -> str:
    """The tree on `low` to `high`, from its guesses in preorder."""
    if low > high:
        return "stop"
    guess = next(guesses)
    return f"(guess {guess} {_term(guesses, low, guess - 1)} {_term(guesses, guess + 1, high)})"


def _least_costs(masses: list[int]) -> list[list[int]]:
    """At [a][b], the weighted guesses of the cheapest tree on the numbers from a + 1 to b."""
    size = len(masses)
    costs = [[0] * size for _ in range(size)]
    for a in reversed(range(size)):
        for b in range(a + 1, size):
            sides = min(costs[a][k] + costs[k + 1][b] for k in range(a, b))
            costs[a][b] = masses[b] - masses[a] + sides
    return costs
