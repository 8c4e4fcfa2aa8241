"""Matrix and search games behind one interface, for questions about their strategies.

Each player opens with one of a list of moves. In a matrix the move is the whole pure strategy; for
the guesser it is the first guess of a search tree.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from operator import mul
from typing import Any

from exact.base.game import OTHER
from exact.base.rationals import Rational, text
from exact.check.core.numerals import as_integers, read_rational
from exact.families.search.game import SearchGame
from exact.families.search.trees import ExactTrees, Tree, build_tree, depths
from exact.families.table.game import MatrixGame

Mix = dict[Any, Fraction]  # pure strategies with positive probability
# The payoff of each move against a mix, and the pure strategy that earns it.
Replies = tuple[list[Fraction], Callable[[int], Any]]


class Arena(ABC):
    maximiser = "row"

    def sign(self, side: str) -> int:
        return 1 if side == self.maximiser else -1

    @abstractmethod
    def size(self, side: str) -> int: ...

    @abstractmethod
    def entry(self, row: Any, column: Any) -> Rational:
        """The payoff of two pure strategies."""

    @abstractmethod
    def replies(self, side: str, opposing: Mix) -> Replies:
        """What each of the side's moves yields against the opposing mix."""

    @abstractmethod
    def spread(self) -> Rational:
        """The greatest payoff less the least."""

    def move(self, side: str, pure: Any) -> int:
        return int(pure)

    def document(self, side: str, mix: Mix) -> list[Any]:
        return list(map(text, self.openings(side, mix)))

    def read(self, side: str, document: list[Any]) -> Mix:
        return mix_of([read_rational(entry, "a probability") for entry in document])

    def openings(self, side: str, mix: Mix) -> list[Fraction]:
        chances = [Fraction(0)] * self.size(side)
        for pure, chance in mix.items():
            chances[self.move(side, pure)] += chance
        return chances

    def gain(self, side: str, own: Any, opposing: Any) -> Rational:
        """The payoff, signed so that the side wants more."""
        payoff = self.entry(own, opposing) if side == "row" else self.entry(opposing, own)
        return self.sign(side) * payoff

    def best_reply(self, side: str, mix: Mix) -> tuple[Fraction, Any]:
        """What the side's mix guarantees, and the pure reply that holds it to that."""
        payoffs, pure = self.replies(OTHER[side], mix)
        worst = min(payoffs) if side == self.maximiser else max(payoffs)
        return worst, pure(payoffs.index(worst))

    def payoff(self, row: Mix, column: Mix) -> Fraction:
        payoffs, _ = self.replies("row", column)
        return sum((chance * payoffs[move] for move, chance in row.items()), Fraction(0))


def mix_of(chances: Sequence[Fraction]) -> Mix:
    return {move: chance for move, chance in enumerate(chances) if chance}


def _averages(lines: Any, mix: Mix) -> list[Fraction]:
    weights, total = as_integers(mix.values())
    return [Fraction(sum(map(mul, line, weights)), total) for line in lines]


class MatrixArena(Arena):
    def __init__(self, game: MatrixGame) -> None:
        self.table, self.maximiser = game.payoffs, game.payoffs_for

    def size(self, side: str) -> int:
        return len(self.table if side == "row" else self.table[0])

    def entry(self, row: int, column: int) -> Rational:
        return self.table[row][column]

    def spread(self) -> Rational:
        return max(map(max, self.table)) - min(map(min, self.table))

    def replies(self, side: str, opposing: Mix) -> Replies:
        if side == "row":
            return _averages((map(row.__getitem__, opposing) for row in self.table), opposing), int
        return _averages(zip(*map(self.table.__getitem__, opposing), strict=True), opposing), int


class SearchArena(Arena):
    def __init__(self, game: SearchGame) -> None:
        self.n, self.depths = game.n, cache(depths)

    def size(self, side: str) -> int:
        return self.n

    def entry(self, row: int, column: Tree) -> Rational:
        return self.depths(column)[row]

    def spread(self) -> Rational:
        return self.n - 1

    def replies(self, side: str, opposing: Mix) -> Replies:
        if side == "row":
            return _averages(zip(*map(self.depths, opposing), strict=True), opposing), int
        weights, total = as_integers(self.openings("row", opposing))
        n, trees = self.n, ExactTrees(weights)

        def opening_with(key: int) -> Tree:
            return build_tree(n, lambda i, length: key if length == n else trees.roots[length][i])

        return [1 + Fraction(trees.below(0, n, key), total) for key in range(n)], opening_with

    def move(self, side: str, pure: Any) -> int:
        return int(pure if side == "row" else pure[0])

    def document(self, side: str, mix: Mix) -> list[Any]:
        if side == "row":
            return super().document(side, mix)
        return [
            {"probability": text(chance), "guesses": [key + 1 for key in tree]}
            for tree, chance in mix.items()
        ]

    def read(self, side: str, document: list[Any]) -> Mix:
        if side == "row":
            return super().read(side, document)
        chances = super().read(side, [entry["probability"] for entry in document])
        mix: Mix = {}
        for index, chance in chances.items():
            tree = tuple(guess - 1 for guess in document[index]["guesses"])
            mix[tree] = mix.get(tree, 0) + chance
        return mix


def arena_of(game: MatrixGame | SearchGame) -> Arena:
    return MatrixArena(game) if isinstance(game, MatrixGame) else SearchArena(game)


def guarantee_certificate(game: Any, arena: Arena, side: str, mix: Mix) -> dict[str, Any]:
    guarantee, pure = arena.best_reply(side, mix)
    claim = {
        "kind": "guarantee",
        "side": side,
        "strategy": arena.document(side, mix),
        "guarantee": text(guarantee),
    }
    proof = {"reply": arena.document(OTHER[side], {pure: Fraction(1)})}
    return dict(game.certificate(claim, proof))


def payoff_certificate(game: Any, arena: Arena, row: Mix, column: Mix) -> dict[str, Any]:
    claim = {
        "kind": "payoff",
        "row": arena.document("row", row),
        "column": arena.document("column", column),
        "payoff": text(arena.payoff(row, column)),
    }
    return dict(game.certificate(claim, {}))
