"""A two-player zero-sum game, as claims about its strategies need it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Generic, NamedTuple

from exact.base.errors import InputError, located
from exact.base.game import PLAYERS, SIDES, Document, Raw
from exact.base.proving import G, Proposal, Proved, Prover
from exact.base.rationals import Rational, text
from exact.check.core.facts import S
from exact.check.core.shapes import Json
from exact.check.lemmas.zero_sum import Optimum
from exact.claims.strategies import Numbers, PrintedStrategy, require_legal, show_distribution
from exact.families import solve

# A strategy: the numbers that are not zero, by position. They are probabilities of moves, of search
# trees or of actions at information sets, or the coordinates of a point.
Weights = dict[int, Fraction]


def weights_of(numbers: Sequence[Fraction]) -> Weights:
    """The numbers that are not 0, by position."""
    return {position: number for position, number in enumerate(numbers) if number}


def largest_size(numbers: Iterable[Rational]) -> Fraction:
    """The greatest absolute value."""
    distinct = {0, *numbers}
    return Fraction(max(max(distinct), -min(distinct)))


def whole_mix(weights: dict[int, int], total: int) -> Weights:
    """From weights that nearly add up to the total. The heaviest makes up the rest."""
    heaviest = max(weights, key=weights.__getitem__)
    weights = {**weights, heaviest: weights[heaviest] + total - sum(weights.values())}
    return {position: Fraction(weight, total) for position, weight in weights.items() if weight}


def dense(weights: Weights, size: int) -> Numbers:
    """A number for every position."""
    zero = Fraction(0)
    return [weights.get(position, zero) for position in range(size)]


class StrategyModel(ABC, Generic[S]):
    """All payoffs are the maximiser's. A `player` argument is the owner of the strategy."""

    maximiser = 0
    constant_sum: Rational = 0  # of the two players' payoffs
    has_pairs = False  # was the game given by both players' payoffs?

    def __init__(self, prover: Prover[G]) -> None:
        self.prove = prover.prove
        self._solve: Callable[[], Proved] = lambda: prover.once(solve)
        self._optima: dict[object, Proved] = {}  # many claims share their nearest optimum
        self.is_solved = False
        self.narrowest: Proved | None = None  # of the bounds that audits have needed so far

    def sign(self, player: int) -> int:
        """1 for the maximiser, and -1 for the minimiser."""
        return 1 if player == self.maximiser else -1

    @abstractmethod
    def read_exactly(self, player: int, raw: Raw, what: str = "") -> S:
        """A strategy with its decimals taken as written. `what` needs the whole of it, if given."""

    @abstractmethod
    def encode(self, player: int, strategy: S) -> Json:
        """A strategy as a certificate spells it."""

    @abstractmethod
    def decode(self, player: int, node: Json) -> S:
        """A strategy from a certificate that has been checked."""

    @abstractmethod
    def best_reply(self, player: int, strategy: S) -> "BestReply[S]":
        """The opponent's best response to the player's strategy, and what that pays."""

    @abstractmethod
    def payoff(self, row: S, column: S) -> Fraction:
        """The maximiser's expected payoff."""

    @abstractmethod
    def show_reply(self, player: int, reply: S) -> tuple[object, str]:
        """A pure strategy for JSON, and in words."""

    @property
    def solution(self) -> Proved:
        """The value and an optimal strategy for each player, checked once."""
        self.is_solved = True
        return self._solve()

    def adopt(self, value: Fraction, proof: Document) -> None:
        """Take a solution that was found on the way to bounds."""
        proved = self.prove(Proposal({"value": text(value)}, proof), kind="value")
        self._solve, self.is_solved = lambda: proved, True

    @property
    def is_slow(self) -> bool:
        """Would bounds on the value come much sooner than the value?"""
        return False

    @property
    def largest_payoff(self) -> Fraction:
        """The size that the width of bounds is measured against."""
        return Fraction(1)

    def estimates(self, width: Fraction) -> Iterator["Estimate"]:
        """Attempts at bounds this close that need no exact solution, the cheapest first."""
        return iter(())

    def estimate(self, pair: Sequence[S]) -> "Estimate":
        """What two strategies guarantee."""
        ends, proof = [], {}
        for player, side in enumerate(SIDES):
            payoff, _, witness = self.best_reply(player, pair[player])
            ends.append(payoff)
            proof[side] = self.encode(player, pair[player])
            proof |= {f"{side}_{key}": part for key, part in witness.items()}
        return Estimate(min(ends), max(ends), proof)

    @cached_property
    def value(self) -> Fraction:
        """The game's exact value."""
        return self.solution.theorem.facts_as(Optimum).value

    @property
    def solution_proof(self) -> Document:
        """A copy of the solution's proof, for claims that rest on it."""
        return dict(self.solution.certificate["proof"])

    @cached_property
    def optimum(self) -> list[S]:
        """The solver's strategies, by player."""
        return [self.decode(k, self.solution_proof[SIDES[k]]) for k in PLAYERS]

    def is_optimal(self, player: int, strategy: S) -> bool:
        """Does the strategy hold the value against a best response?"""
        return self.best_reply(player, strategy).payoff == self.value

    def prove_guarantee(self, player: int, strategy: S) -> Proved:
        """What a strategy secures, checked."""
        payoff, reply, witness = self.best_reply(player, strategy)
        claim = {
            "kind": "guarantee",
            "side": SIDES[player],
            "strategy": self.encode(player, strategy),
            "guarantee": text(payoff),
        }
        return self.prove(Proposal(claim, {"reply": self.encode(1 - player, reply), **witness}))

    def prove_payoff(self, row: S, column: S) -> Proved:
        """What two strategies pay, checked."""
        pair = {"row": self.encode(0, row), "column": self.encode(1, column)}
        claim = {"kind": "payoff", **pair, "payoff": text(self.payoff(row, column))}
        return self.prove(Proposal(claim, {}))

    def prove_spread(self, player: int) -> Proved | None:
        """Any step that the checker needs, to bound how far the player's payoffs can move."""
        return None

    def about_optima(self, kind: str, player: int, **keys: object) -> Document:
        """A claim that states the game's value and a player."""
        return {"kind": kind, "value": text(self.value), "side": SIDES[player], **keys}

    def prove_optimal(self, player: int, strategy: S) -> Proved:
        """The strategy is optimal, checked once."""
        if (key := (player, str(self.encode(player, strategy)))) not in self._optima:
            claim = self.about_optima("optimal", player, strategy=self.encode(player, strategy))
            proof = {"reply": self.solution_proof[SIDES[1 - player]]}
            self._optima[key] = self.prove(Proposal(claim, proof))
        return self._optima[key]


class Estimate(NamedTuple):
    """Bounds on the value, and the proof of them."""

    low: Fraction
    high: Fraction
    proof: Document


class Model(StrategyModel[Weights]):
    """A game whose strategies are lists of numbers."""

    @abstractmethod
    def notation(self, player: int) -> "Notation":
        """The usual way to print the player's strategies."""

    @abstractmethod
    def read_printed(self, player: int, raw: Raw, folder: Path, partial: bool = False) -> "Digits":
        """A strategy as a user gives it, with its notation."""

    def read_exactly(self, player: int, raw: Raw, what: str = "") -> Weights:
        with located(SIDES[player], InputError):
            notation, printed = self.read_printed(player, raw, Path())
            if what:
                notation.require_whole(what)
            return notation.strategy(require_legal(printed))


class BestReply(NamedTuple, Generic[S]):
    """The payoff, a response that gives it, and any further keys of its proof."""

    payoff: Fraction
    strategy: S
    witness: Document  # what the checker needs besides, to see that no reply is better


Reply = BestReply[Weights]


class Notation(ABC):
    """A way to print one player's strategies: as a number for each of `names`."""

    is_whole = True  # false if the numbers leave later choices open

    def __init__(self, model: Model, player: int, names: Sequence[str]) -> None:
        self.model, self.player, self.names = model, player, names

    def require_whole(self, what: str) -> None:
        """Refuse a notation that leaves much of the strategy open."""
        if not self.is_whole:
            raise InputError(
                f"{what} needs the guesser's trees, not only the first guesses; give search trees "
                "in preorder, such as '2 1 3=3/5,1 3 2=2/5'"
            )

    def strategy(self, numbers: Sequence[Fraction]) -> Weights:
        """Choices that are left open are made as safely as possible."""
        return weights_of(numbers)

    def strategy_against(self, numbers: Sequence[Fraction], opposing: Weights) -> Weights:
        """Choices that are left open are best replies."""
        return self.strategy(numbers)

    def numbers(self, strategy: Weights) -> Numbers:
        """A strategy's numbers, as they would be printed."""
        return dense(strategy, len(self.names))

    def show(self, strategy: Weights) -> str:
        """A strategy, for a reader."""
        return show_distribution(self.names, self.numbers(strategy))

    def exactly(self, strategy: Weights) -> object:
        """For JSON."""
        return tuple(self.numbers(strategy))

    def json_form(self, printed: PrintedStrategy) -> Json:
        """As an audit's certificate holds it."""
        return printed.json_form

    def leads_to(self) -> dict[int, int]:
        """By the first number of a later choice: the player's own move that leads to it."""
        return {}

    def prove_safest(self, numbers: Sequence[Fraction]) -> Proved | None:
        """That `strategy` makes the open choices as safely as possible, if there are any."""
        return None

    @abstractmethod
    def regrets(self, opposing: Weights) -> list[Fraction]:
        """For each number, what it costs against `opposing`. A best reply pays none of these."""

    @abstractmethod
    def optima_within(
        self, printed: PrintedStrategy, truncated: bool
    ) -> Iterator[Weights | Proposal]:
        """Optima that may fit the digits, and proofs that may show that none does."""

    @abstractmethod
    def nearest(self, target: Sequence[Fraction]) -> Weights | None:
        """The optimum that the least weight must be moved to reach, if this notation has one."""


class Digits(NamedTuple):
    """A printed strategy, with the notation that it is in."""

    notation: Notation
    printed: PrintedStrategy

    @property
    def json_form(self) -> Json:
        """As an audit's certificate holds it."""
        return self.notation.json_form(self.printed)

    def stated(self, kind: str, **keys: object) -> Document:
        """A printed claim about this strategy."""
        return {
            "kind": kind,
            "side": SIDES[self.notation.player],
            "strategy": self.json_form,
            **keys,
        }
