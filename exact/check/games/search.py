"""The search game: a hider picks one of 1 to n, and a guesser pays 1 for each guess.

Lemma. A guess outside the range still possible costs 1 and tells nothing, so the guesser loses
nothing by keeping to binary search trees on 1 to n. The best reply to the hider is the cheapest of
all those trees, not only of those in the certificate; lemmas/search_trees.py finds its cost.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from ..core.facts import Play
from ..core.game import Conclusion, read_side
from ..core.numerals import as_integers, brief, read_rational
from ..core.outcomes import Rejected, Undecided
from ..core.shapes import (
    Json,
    read_distribution,
    read_integer,
    read_list,
    read_object,
    read_rationals,
)
from ..core.work import limit_work
from ..lemmas import strategies
from ..lemmas.boxes import read_box
from ..lemmas.guarantees import in_order
from ..lemmas.search_trees import first_guess_costs
from ..lemmas.zero_sum import MoveGame, valued

MAX_NUMBERS = 2000


@dataclass(frozen=True)
class Choice:
    """A pure strategy, with its probability. The hider's has no guesses."""

    probability: Fraction
    guesses: tuple[int, ...] = ()  # preorder: a guess, the tree for "lower", that for "higher"
    depths: tuple[int, ...] = ()  # the guesses needed to find 1, 2, ..., n


Mix = tuple[Choice, ...]


@dataclass(frozen=True)
class BestOpening(Play[Mix]):
    """No strategy with the same opening probabilities guarantees more."""

    player: int
    guarantee: Fraction


def read_tree(node: Json, where: str, n: int, probability: Fraction) -> Choice:
    """A search tree, from its guesses in preorder."""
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
    return Choice(probability, tuple(node), tuple(depths))


@dataclass(frozen=True)
class Search(MoveGame[Mix]):
    """The hider maximises the number of guesses. The guesser's strategies mix search trees."""

    family = "search"
    n: int

    def describe(self) -> str:
        return f"the search game on 1 to {self.n}"

    def title(self, player: int) -> str:
        return "the guesser" if player else "the hider"

    def move_name(self, player: int, index: int) -> str:
        return f"{'opening with' if player else 'hiding at'} {index + 1}"

    def strategy_words(self, player: int, strategy: Mix) -> str:
        """First guesses do not say which trees follow them."""
        if player == 0:
            return super().strategy_words(player, strategy)
        if len(strategy) * self.n > 60:
            return "the guesser's stated mix of trees"
        parts = (f"{brief(c.probability)} on {' '.join(map(str, c.guesses))}" for c in strategy)
        return f"the guesser's strategy ({', '.join(parts)}; each tree in preorder)"

    def read_strategy(self, player: int, node: Json, where: str) -> Mix:
        if player == 0:
            return tuple(map(Choice, read_distribution(node, where, self.n)))
        for index, entry in enumerate(read_list(node, where)):
            read_object(entry, f"{where}[{index}]", "probability guesses")
        chances = read_distribution([entry["probability"] for entry in node], where)
        return tuple(
            read_tree(entry["guesses"], f"{where}[{index}].guesses", self.n, chances[index])
            for index, entry in enumerate(node)
        )

    def reply_payoffs(self, player: int, strategy: Mix) -> tuple[list[int], int]:
        weights, total = as_integers([choice.probability for choice in strategy])
        if player == 0:
            limit_work(self.n**2, total)
            return first_guess_costs(weights), total
        limit_work(self.n * len(weights), total)
        by_number = zip(*(tree.depths for tree in strategy), strict=True)
        return [sum(map(mul, depths, weights)) for depths in by_number], total

    def payoff(self, row: Mix, column: Mix) -> Fraction:
        payoffs, denominator = self.reply_payoffs(1, column)
        return Fraction(sum(map(mul, payoffs, self.openings(0, row))), denominator)

    def openings(self, player: int, strategy: Mix) -> list[Fraction]:
        chances = [Fraction(0)] * self.n
        for index, choice in enumerate(strategy):
            chances[choice.guesses[0] - 1 if player else index] += choice.probability
        return chances

    def pure_payoffs(self, player: int, strategy: Mix) -> list[Sequence[int]]:
        if player == 0:
            raise Rejected("there are too many search trees to list")
        return [tree.depths for tree in strategy if tree.probability]


def read_search(node: Json) -> Search:
    """The search game, from its n."""
    n = read_integer(read_object(node, "game", "kind n")["n"], "game.n", 1)
    if n > MAX_NUMBERS:
        raise Undecided(f"the search game is checked up to {MAX_NUMBERS:,} numbers")
    return Search(n)


def check_best_opening(game: Search, claim: Json, proof: Json) -> Conclusion:
    """A strategy guarantees the most of any that open with its probabilities."""
    player = read_side(claim, "openings guarantee")
    read_object(proof, "proof", "strategy reply")
    guarantee = read_rational(claim["guarantee"], "claim.guarantee")
    strategy = game.read_strategy(player, proof["strategy"], "proof.strategy")
    game.require_guarantee(player, strategy, guarantee, "proof.strategy")
    chances = game.openings(player, strategy)
    if list(read_rationals(claim["openings"], "claim.openings")) != chances:
        raise Rejected("proof.strategy does not open with the claimed probabilities")
    reply = game.read_strategy(1 - player, proof["reply"], "proof.reply")
    if sum(map(mul, strategies.move_gains(game, player, reply, guarantee), chances)) > 0:
        raise Rejected("against proof.reply, these openings can be followed up better than claimed")
    return (
        f"In {game.describe()}, {game.strategy_words(player, strategy)} guarantees "
        f"{brief(guarantee)}, "
        "and no strategy that opens with the same probabilities guarantees better.",
        BestOpening(in_order(player, strategy, reply), player, guarantee),
    )


@dataclass(frozen=True)
class NoTreesWithin(strategies.NoneWithin[Mix]):
    """The box is on the probabilities of these trees, and no other tree is used."""

    trees: list[tuple[int, ...]]


def check_no_trees_within(game: Search, claim: Json, proof: Json) -> Conclusion:
    """No optimal strategy mixes the stated trees with probabilities in the box."""
    read_object(claim, "claim", "value trees box")
    optimum = game.read_optimum(claim, read_object(proof, "proof", "row column reply"))
    reply = game.read_strategy(0, proof["reply"], "proof.reply")
    nodes = enumerate(read_list(claim["trees"], "claim.trees"))
    trees = [read_tree(node, f"claim.trees[{k}]", game.n, Fraction(1)) for k, node in nodes]
    box = read_box(claim["box"], "claim.box", len(trees))
    strategies.require_short([optimum.value - game.payoff(reply, (tree,)) for tree in trees], box)
    return (
        f"{valued(game, optimum.value)}, and no optimal strategy of the guesser mixes the stated "
        "trees with probabilities in the stated box.",
        NoTreesWithin(optimum.strategies, optimum.value, 1, box, [tree.guesses for tree in trees]),
    )
