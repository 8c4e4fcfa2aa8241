"""The checker lists each concept's conditions. The solver asks for them, and proves their signs."""

from collections.abc import Sequence
from fractions import Fraction
from time import process_time

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.proving import Proposal, Prover
from exact.check.games.symbolic.play import ConditionalPlay
from exact.check.numbers.multivariate import Ratio
from exact.families.symbolic.game import Strategies, SymbolicGame, strategies_document
from exact.numbers.conditions.algebra import cancelled
from exact.numbers.conditions.proving import cover

Own = Prover[SymbolicGame]
Profile = Sequence[Sequence[Sequence[Fraction]]]

MAX_SECONDS = 10  # of the processor, for one search


class Clock:
    """Stops a search that has gone on too long. It never decides an answer."""

    def __init__(self, task: str, seconds: int = MAX_SECONDS) -> None:
        self.task, self.seconds, self.start = task, seconds, process_time()

    def tick(self) -> None:
        """Give up once the time is spent."""
        if process_time() - self.start > self.seconds:
            raise Undecided(f"{self.task} is past the limit of {self.seconds} seconds")


def conditions_of(
    prover: Own, asked: Document, strategies: Strategies, trembles: Document | None = None
) -> ConditionalPlay:
    """`asked` has the concept. The strategies may hold symbols that are not the game's."""
    claim = {"kind": "conditions", **asked, "strategies": strategies_document(strategies)}
    claim |= {} if trembles is None else {"trembles": trembles}
    return prover.prove(Proposal(claim, {})).theorem.facts_as(ConditionalPlay)


def payoffs_of(prover: Own, strategies: Strategies) -> list[Ratio]:
    """In lowest terms."""
    return list(map(cancelled, conditions_of(prover, {"concept": "any"}, strategies).payoffs))


def first_moves(game: SymbolicGame, player: int) -> list[list[Ratio]]:
    """The strategy that always takes the first action."""
    sizes = (len(each.actions) for each in game.frame.sets[player])
    return [[Ratio.of(int(k == 0)) for k in range(size)] for size in sizes]


def defined(prover: Own) -> Document:
    """The proof that the game has no pole or negative chance within its assumptions."""
    game = prover.game
    strategies = [first_moves(game, player) for player in range(game.player_count)]
    requirements = conditions_of(prover, {"concept": "any"}, strategies).requirements
    return cover(game.assumptions.conditions, [requirements])
