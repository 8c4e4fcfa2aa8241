"""The search game: a hider picks one of 1 to n, and a guesser pays 1 for each guess.

Lemma. A guess outside the range still possible costs 1 and tells nothing, so the guesser loses
nothing by keeping to binary search trees on 1 to n. Against fixed weights the cheapest tree on a
range costs the range's weight, for the first guess, plus the cheapest trees on either side of the
best first guess. That recurrence covers every tree, not only those in the certificate.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from operator import add, mul
from typing import Any

from ..core.game import Check
from ..core.numerals import as_integers
from ..core.outcomes import Rejected, Undecided
from ..core.shapes import read_distribution, read_integer, read_list, read_object
from ..core.work import MAX_NUMBERS, limit_work
from ..lemmas.zero_sum import MoveGame, check_value


@dataclass(frozen=True)
class Tree:
    probability: Fraction
    guesses: tuple[int, ...]  # preorder: a guess, the tree for "lower", the tree for "higher"
    depths: tuple[int, ...]  # the guesses needed to find 1, 2, ..., n


def read_tree(node: Any, where: str, n: int, probability: Fraction) -> Tree:
    depths = [0] * n
    pending = [(1, n, 1)]
    for index, guess in enumerate(read_list(node, where, n)):
        low, high, depth = pending.pop()
        if type(guess) is not int or not low <= guess <= high:
            raise Rejected(f"{where}[{index}] must be a guess from {low} to {high}")
        depths[guess - 1] = depth
        if guess < high:
            pending.append((guess + 1, high, depth + 1))
        if low < guess:
            pending.append((low, guess - 1, depth + 1))
    return Tree(probability, tuple(node), tuple(depths))


def first_guess_costs(weights: list[int]) -> list[int]:
    """For each first guess, the least weighted number of guesses of any tree that opens with it."""
    n = len(weights)
    before = [0, *accumulate(weights)]
    # starting[i][k] and ending[j][k]: the least cost of the k numbers from, or up to, a position.
    starting = [[0] for _ in range(n + 1)]
    ending = [[0] for _ in range(n + 1)]
    for length in range(1, n):
        for i in range(n - length + 1):
            j = i + length
            cost = before[j] - before[i] + min(map(add, starting[i], reversed(ending[j])))
            starting[i].append(cost)
            ending[j].append(cost)
    return [before[n] + cost for cost in map(add, starting[0], reversed(ending[n]))]


@dataclass(frozen=True)
class Search(MoveGame):
    family = "search"
    n: int

    def describe(self) -> str:
        return f"the search game on 1 to {self.n}"

    def player(self, side: str) -> str:
        return "the hider" if side == "row" else "the guesser"

    def move_name(self, side: str, index: int) -> str:
        if side == "row":
            return f"hiding at {index + 1}"
        return f"opening with {index + 1}"

    def read_strategy(self, side: str, node: Any, where: str) -> tuple[Any, ...]:
        if side == "row":
            return read_distribution(node, where, self.n)
        for index, entry in enumerate(read_list(node, where)):
            read_object(entry, f"{where}[{index}]", "probability guesses")
        chances = read_distribution([entry["probability"] for entry in node], where)
        return tuple(
            read_tree(entry["guesses"], f"{where}[{index}].guesses", self.n, chances[index])
            for index, entry in enumerate(node)
        )

    def reply_payoffs(self, side: str, strategy: Any) -> tuple[list[int], int]:
        if side == "row":
            weights, total = as_integers(strategy)
            limit_work(self.n**3, total)
            return first_guess_costs(weights), total
        weights, total = as_integers([tree.probability for tree in strategy])
        limit_work(self.n * len(weights), total)
        by_number = zip(*(tree.depths for tree in strategy), strict=True)
        return [sum(map(mul, depths, weights)) for depths in by_number], total

    def payoff(self, row: Any, column: Any) -> Fraction:
        payoffs, denominator = self.reply_payoffs("column", column)
        return Fraction(sum(map(mul, payoffs, row)), denominator)

    def openings(self, side: str, strategy: Any) -> list[Fraction]:
        if side == "row":
            return list(strategy)
        chances = [Fraction(0)] * self.n
        for tree in strategy:
            chances[tree.guesses[0] - 1] += tree.probability
        return chances

    def pure_payoffs(self, side: str, strategy: Any) -> list[Sequence[int]]:
        if side == "row":
            raise Rejected("there are too many search trees to list")
        return [tree.depths for tree in strategy if tree.probability]


def read_search(node: Any) -> Search:
    n = read_integer(read_object(node, "game", "kind n")["n"], "game.n", 1)
    if n > MAX_NUMBERS:
        raise Undecided(f"the search game is checked up to {MAX_NUMBERS:,} numbers")
    return Search(n)


GAMES = {"search": read_search}
CLAIMS: dict[tuple[str, str], Check] = {("search", "value"): check_value}
