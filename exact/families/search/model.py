"""The search game in the zero-sum model. The guesser's weights are on a list of trees."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from exact.base.errors import InputError
from exact.base.game import Raw
from exact.base.proving import Proposal, Prover
from exact.base.rationals import Rational, text
from exact.base.tables import move_names
from exact.check.core.numerals import as_integers
from exact.check.core.shapes import Json
from exact.claims.context import ClaimKind
from exact.claims.strategies import Numbers, PrintedStrategy, printed_strategy
from exact.families.search.first_guesses import FirstGuesses
from exact.families.search.game import SearchGame
from exact.families.search.reading import read_trees
from exact.families.search.trees import ExactTrees, Tree, build_tree, depths
from exact.families.zero_sum.claims import audit_solution, move_kinds, on_model
from exact.families.zero_sum.linear import Extreme
from exact.families.zero_sum.model import Digits, Weights, dense
from exact.families.zero_sum.moves import MoveModel, Moves, Replies, averages, normalised

_GUESSES_SHOWN = 12


class SearchModel(MoveModel):
    """Payoffs and best responses in the search game. Trees are numbered as they turn up."""

    def __init__(self, prover: Prover[SearchGame]) -> None:
        super().__init__(prover)
        self.n = prover.game.n
        self.trees: list[Tree] = []
        self._depths: list[list[int]] = []
        self._positions: dict[Tree, int] = {}
        numbers = move_names(None, self.n)
        self._moves = Moves(self, 0, numbers), FirstGuesses(self, 1, numbers)

    def position(self, tree: Tree) -> int:
        """A tree's place in the list, to which it is added if it is new."""
        return self._positions[tree] if tree in self._positions else self._append(tree)

    def _append(self, tree: Tree) -> int:
        self._positions.setdefault(tree, len(self.trees))
        self.trees.append(tree)
        self._depths.append(depths(tree))
        return len(self.trees) - 1

    def notation(self, player: int) -> Moves:
        return self._moves[player]

    def read_printed(self, player: int, raw: Raw, folder: Path, partial: bool = False) -> Digits:
        if player == 0 or (listed := read_trees(raw, self.n)) is None:
            return super().read_printed(player, raw, folder, partial)
        if partial:
            raise InputError("--partial takes the guesser's first guesses, not whole trees")
        # Each listed tree is an entry of its own, even one that repeats another.
        notation = ListedTrees(self, [self._append(tree) for tree, _ in listed])
        entries = [chance for _, chance in listed]
        return Digits(notation, printed_strategy(notation.names, entries, [range(len(listed))]))

    def entry(self, row: int, column: int) -> Rational:
        return self._depths[column][row]

    def replies(self, player: int, opposing: Weights) -> Replies:
        if player == 0:
            return averages(zip(*(self._depths[k] for k in opposing), strict=True), opposing), int
        weights, total = as_integers(dense(opposing, self.n))
        n, best = self.n, ExactTrees(weights)

        def opening_with(key: int) -> int:
            tree = build_tree(n, lambda i, length: key if length == n else best.roots[length][i])
            return self.position(tree)

        return [1 + Fraction(best.below(0, n, key), total) for key in range(n)], opening_with

    def guesses(self, position: int) -> list[int]:
        """A listed tree's guesses in preorder, counted from 1."""
        return [key + 1 for key in self.trees[position]]

    def spell(self, position: int) -> str:
        """A listed tree's first guesses, for a reader."""
        shown = " ".join(map(str, self.guesses(position)[:_GUESSES_SHOWN]))
        return shown + (" ..." if self.n > _GUESSES_SHOWN else "")

    def encode(self, player: int, strategy: Weights) -> Json:
        if player == 0:
            return super().encode(player, strategy)
        return [{"probability": text(p), "guesses": self.guesses(k)} for k, p in strategy.items()]

    def decode(self, player: int, node: Json) -> Weights:
        if player == 0:
            return super().decode(player, node)
        chances = super().decode(0, [entry["probability"] for entry in node])
        trees = {k: tuple(guess - 1 for guess in node[k]["guesses"]) for k in chances}
        return normalised(*({self.position(trees[k]): p} for k, p in chances.items()))

    def show_reply(self, player: int, reply: Weights) -> tuple[object, str]:
        if player == 0:
            return super().show_reply(player, reply)
        (position,) = reply
        return self.guesses(position), f"the tree {self.spell(position)}"


class ListedTrees(Moves):
    """A probability for each tree that a claim spells out."""

    model: SearchModel

    def __init__(self, model: SearchModel, positions: list[int]) -> None:
        super().__init__(model, 1, list(map(model.spell, positions)))
        self.positions = positions

    def pure(self, move: int) -> int:
        return self.positions[move]

    def strategy(self, numbers: Sequence[Fraction]) -> Weights:
        """Zeros stay, so that a tree that is listed twice keeps its two places."""
        return dict(zip(self.positions, numbers, strict=True))

    def numbers(self, strategy: Weights) -> Numbers:
        return [strategy.get(k, Fraction(0)) for k in self.positions]

    def regrets(self, opposing: Weights) -> list[Fraction]:
        best = self.model.best_reply(0, opposing).payoff
        return [self.model.payoff(opposing, {k: Fraction(1)}) - best for k in self.positions]

    def json_form(self, printed: PrintedStrategy) -> Json:
        trees = list(map(self.model.guesses, self.positions))
        return {"trees": trees, "probabilities": printed.json_form}

    def exclusion(self, printed: PrintedStrategy, found: Extreme) -> Proposal:
        claim, proof = super().exclusion(printed, found)
        trees = list(map(self.model.guesses, self.positions))
        keys = {"kind": "no-trees-within", "value": claim["value"], "box": claim["box"]}
        return Proposal({**keys, "trees": trees}, proof)


KINDS: dict[str, ClaimKind[SearchGame]] = {
    **move_kinds(SearchModel),
    "first-guess": on_model(SearchModel, audit_solution, "column partial"),
}
