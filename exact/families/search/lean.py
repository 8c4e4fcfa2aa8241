"""The value of the search game, in Lean."""

from collections.abc import Iterator
from itertools import accumulate

from exact.base.rationals import brief, text
from exact.check import Theorem
from exact.check.core.numerals import as_integers
from exact.check.games.search import Search
from exact.check.lemmas.zero_sum import Optimum
from exact.families.search.trees import ExactTrees
from exact.render.lean.limits import MAX_NUMBERS, MAX_TREES, require_at_most, require_short
from exact.render.lean.text import assemble, list_literal, mix, packed, part, wrapped


def source(theorem: Theorem) -> str:
    """A Lean file with the rules, the strategies, and the proof of the value."""
    game, optimum = theorem.game_as(Search), theorem.facts_as(Optimum)
    n, hider, trees = game.n, game.openings(0, optimum.strategies[0]), optimum.strategies[1]
    require_at_most(MAX_NUMBERS, n, "numbers in the search game")
    require_at_most(MAX_TREES, len(trees), "search trees")
    weights, total = as_integers(hider)
    require_short(n * n // 2, total)
    strategies = [
        mix("row", "Nat", ((chance, x, "") for x, chance in enumerate(hider, 1))),
        "open Tree (guess stop)",
        *(
            f"noncomputable def tree{i} : Tree :=\n{wrapped(_term(iter(tree.guesses), 1, n))}"
            for i, tree in enumerate(trees)
        ),
        mix("column", "Tree", ((t.probability, f"tree{i}", "") for i, t in enumerate(trees))),
    ]
    masses = [0, *accumulate(weights)]
    costs = _least_costs(weights)
    bits = costs[0][n].bit_length()
    proof = part(
        "search_proof",
        n=n,
        positions=n + 1,
        value=text(optimum.value),
        masses=packed(masses, bits),
        costs=list_literal(packed(row, bits) for row in costs),
        bits=bits,
    )
    rules = part("search", n=n, value=text(optimum.value), brief=brief(optimum.value))
    return assemble(rules, strategies, proof)


def _term(guesses: Iterator[int], low: int, high: int) -> str:
    """The tree on `low` to `high`, from its guesses in preorder."""
    if low > high:
        return "stop"
    guess = next(guesses)
    return f"(guess {guess} {_term(guesses, low, guess - 1)} {_term(guesses, guess + 1, high)})"


def _least_costs(weights: list[int]) -> list[list[int]]:
    """At [a][b], the weighted guesses of the cheapest tree on the numbers from a + 1 to b."""
    costs, ends = ExactTrees(weights).costs, range(len(weights) + 1)
    return [[costs[b - a][a] if a < b else 0 for b in ends] for a in ends]
