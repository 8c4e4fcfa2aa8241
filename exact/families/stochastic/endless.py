"""Zero-sum games whose play need not end, for the total or the average.

With a discount very near 1 the game ends, and its optimal strategies, more or less rounded, are the
candidates. What each guarantees in the real game is found exactly, as a best reply.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from exact.base.errors import Undecided
from exact.base.game import PLAYERS, SIDES, Document
from exact.base.proving import Proposal
from exact.base.rationals import as_fraction, decimal_text
from exact.families.stochastic.averages import Averages
from exact.families.stochastic.chains import EndlessTotal
from exact.families.stochastic.equilibria import Equilibrium
from exact.families.stochastic.forms import Graph
from exact.families.stochastic.game import StochasticGame
from exact.families.stochastic.recognition import recognise
from exact.families.stochastic.restriction import Policy, keeping_to
from exact.families.stochastic.search import Search
from exact.families.stochastic.stages import Mix, spread


class _Guarantee:
    """What one player's strategy holds each state to."""

    def __init__(self, game: StochasticGame, graph: Graph, player: int, policy: Policy) -> None:
        self.policy, self.replier, left = policy, 1 - player, keeping_to(graph, {player: policy})
        self.reply = (
            Averages(left, game.names, self.replier)
            if game.objective == "average"
            else Equilibrium(left, game.discount, game.names)
        )
        self.values = self.reply.values[0]
        self.merit = [(1, -1)[player] * x for x in (self.values[0], sum(self.values))]
        self.witness: Document = (
            {"biases": list(map(str, self.reply.biases))}
            if isinstance(self.reply, Averages)
            else {"ranks": self.reply.ranks(self.replier, self.replier)}
        )


def _nearly_patient(graph: Graph, places: int) -> Search:
    return Search(graph, 1 - Fraction(1, 10**places), is_patient=True)


def _roundings(graph: Graph, player: int, mixes: Sequence[Mix], places: int) -> Iterator[Policy]:
    """A tiny probability may be what ends play, or a leak that the opponent can wait for."""
    sizes = [len(graph.forms[form].moves[player]) for form in graph.states]
    chances = [list(map(as_fraction, spread(*pair))) for pair in zip(mixes, sizes, strict=True)]
    seen = []
    for digits in (places // 6, places // 3, 3 * places // 4, 2 * places):
        rounded = [[p.limit_denominator(10**digits) for p in mix] for mix in chances]
        if rounded not in seen:
            seen.append(rounded)
            yield Policy([tuple(p / sum(mix) for p in mix) for mix in rounded])


def _guarantees(game: StochasticGame, graph: Graph, places: int) -> list[_Guarantee]:
    pair = _nearly_patient(graph, places).bounds(10 ** (3 * places))[2]
    best = []
    for player in PLAYERS:
        found, endless = [], None
        for policy in _roundings(graph, player, pair[player], places):
            try:
                found.append(_Guarantee(game, graph, player, policy))
            except EndlessTotal as stop:
                endless = stop
        if endless and not found:
            raise endless
        best.append(max(found, key=lambda guarantee: guarantee.merit))
    return best


def propose(game: StochasticGame, graph: Graph, width: Fraction, wants_exact: bool) -> Proposal:
    """The values, or bounds that are at most `width` apart at the start."""
    places = 2 * len(str(width.denominator)) + 6  # an error may be the square root of 1 - discount
    for attempt in (places, 4 * places):
        low, high = pair = _guarantees(game, graph, attempt)
        is_exact = low.values == high.values
        if is_close := as_fraction(high.values[0] - low.values[0]) <= width:
            break
    # Bounds that close only like a root of 1 - discount are the mark of a value never attained.
    is_slow = is_close and (high.values[0] - low.values[0]) * 10 ** (2 * attempt // 3) > 1
    if wants_exact and not is_exact and not is_slow and game.objective == "total":
        with suppress(Undecided):
            if found := recognise(Search(graph, 1), lambda bits: _limits(graph, bits), 1):
                return found
    if not is_close:
        ends = (decimal_text(as_fraction(side.values[0])) for side in pair)
        raise Undecided(
            "the stationary strategies that were found hold the value only between {} and {}; as "
            "in the Big Match, good strategies may need to remember the play".format(*ends)
        )
    proof = {side: own.policy.document() for side, own in zip(SIDES, pair, strict=True)}
    proof |= {key: [low.witness[key], high.witness[key]] for key in low.witness}
    lows, highs = (list(map(str, side.values)) for side in pair)
    if is_exact and wants_exact:
        return Proposal({"value": lows[0]}, {"values": lows, **proof})
    numbers = {"scale": 0, "low": lows, "high": highs}
    return Proposal({"lower": lows[0], "upper": highs[0]}, numbers | proof)


def _limits(graph: Graph, bits: int) -> list[int]:
    """The values times 2 to the `bits`, if they move smoothly with the discount."""
    places = bits // 3
    scale = 10 ** (2 * places + 6)
    return [(low << bits) // scale for low in _nearly_patient(graph, places).bounds(scale)[0]]
