"""The pure equilibria of any tree. Strategies that differ only where their player's own moves
never lead count as one.

Lemma. A mixed deviation pays an average of what pure ones pay, so a pure strategy is a best reply
exactly when each action that it uses is best, with the best play after it. Go through the pure
strategies of all the players but one, and through that player's best replies to them.

Sets of actions are integers, with a bit for each. Bit 0 stands for "no action yet".
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import islice, product
from math import prod
from typing import NamedTuple

from ...core.game import Conclusion
from ...core.numerals import Vector, as_integers
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...core.work import limit_work, spend_steps
from ...lemmas.lists import isolated, require_same
from ...lemmas.printed import NoneFits, read_printed
from ...lemmas.profiles import Gains, in_words, require_stated
from ...lemmas.refinements import AllRefined
from .game import Behaviour, Sequences, Tree


class Listed(NamedTuple):
    """One equilibrium of a list."""

    strategies: tuple[Behaviour, ...]
    payoffs: Vector


@dataclass(frozen=True)
class Pure(Gains[Behaviour]):
    """A Nash equilibrium in pure strategies."""

    refinements = ("pure",)


def read_profiles(game: Tree, claim: Json) -> list[tuple[Behaviour, ...]]:
    """The behaviour strategies of each entry of claim.equilibria."""
    nodes = read_list(read_object(claim, "claim", "equilibria")["equilibria"], "claim.equilibria")
    profiles = []
    for index, node in enumerate(nodes):
        where = f"claim.equilibria[{index}]"
        parts = enumerate(read_list(node, where, len(game.players)))
        profiles.append(tuple(game.read_strategy(k, own, f"{where}[{k}]") for k, own in parts))
    return profiles


@cache
def _sure(move: int, size: int) -> Vector:
    return tuple(Fraction(other == move) for other in range(size))


def behaviour(player: Sequences, used: int) -> Behaviour:
    """A set with none of the used actions gets its first."""
    spend_steps(10 * player.size)
    moves = (next((k for k, a in enumerate(own) if used >> a & 1), 0) for own in player.numbers)
    return tuple(map(_sure, moves, map(len, player.numbers)))


def _count(player: Sequences, allowed: int) -> list[int]:
    """For each action, the ways to play on from it with allowed actions."""
    spend_steps(2 * player.size)
    ways = [allowed >> action & 1 for action in range(player.size)]
    for before, actions in zip(player.before[::-1], player.numbers[::-1], strict=True):
        ways[before] *= sum(ways[actions.start : actions.stop])
    return ways


def _plans(player: Sequences, allowed: int) -> Iterator[int]:
    """The actions that each pure strategy uses, if they are all allowed."""
    ways = _count(player, allowed)
    pending = [(1, 0)] if ways[0] else []
    while pending:
        spend_steps(5, player.size)
        used, index = pending.pop()
        if index == len(player.numbers):
            yield used
        elif used >> player.before[index] & 1:
            pending += [(used | 1 << a, index + 1) for a in player.numbers[index] if ways[a]]
        else:
            pending.append((used, index + 1))


def _equilibria(game: Tree, allowed: Sequence[int]) -> Iterator[tuple[tuple[int, ...], Vector]]:
    """The actions that each player uses, and the payoffs."""
    players = range(len(game.players))
    weighted_payoffs = [
        as_integers([p * paid[k] for p, paid in zip(game.chances, game.payoffs, strict=True)])
        for k in players
    ]

    @cache
    def answer(k: int, others: tuple[int, ...]) -> tuple[int, Fraction]:
        """The player's best actions, and what a best reply pays."""
        own, ends = game.players[k], list(range(len(game.chances)))
        spend_steps(len(ends) + 5 * own.size)
        for player, used in zip(game.players[:k] + game.players[k + 1 :], others, strict=True):
            ends = [end for end in ends if used >> player.last[end] & 1]
        totals = [0] * own.size
        for end in ends:
            totals[own.last[end]] += weighted_payoffs[k][0][end]
        values = own.continuation_values(totals)
        return own.best_actions(values), Fraction(values[0], weighted_payoffs[k][1])

    counts = [_count(game.players[k], allowed[k])[0] for k in players]
    if not all(counts):
        return
    last = counts.index(max(counts))
    limit_work(5000 * len(game.chances) * prod(counts) // counts[last])
    for others in product(*(_plans(game.players[k], allowed[k]) for k in players if k != last)):
        spend_steps(100 * len(players))
        for reply in _plans(game.players[last], allowed[last] & answer(last, others)[0]):
            spend_steps(100 * len(players))
            profile = (*others[:last], reply, *others[last:])
            answers = [answer(k, profile[:k] + profile[k + 1 :]) for k in players]
            if not any(used & ~best for used, (best, _) in zip(profile, answers, strict=True)):
                yield profile, tuple(payoff for _, payoff in answers)


def check_pure(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """The strategies are pure, and a Nash equilibrium with the claimed payoffs."""
    found = game.read_equilibrium(
        read_object(proof, "proof", "profile")["profile"], "proof.profile"
    )
    require_stated(read_object(claim, "claim", "payoffs"), "payoffs", found.payoffs)
    if any(1 not in mix for own in found.strategies for mix in own):
        raise Rejected("proof.profile is not pure")
    return (
        f"In {game.describe()}, a pure equilibrium pays {in_words(found.payoffs)}: "
        "no player can gain by deviating alone.",
        Pure(found.strategies, found.payoffs, found.gains),
    )


def check_all(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """The listed profiles are all the pure Nash equilibria."""
    read_object(proof, "proof", "")
    listed = read_profiles(game, claim)
    # One more than is listed is enough to reject the list.
    some = islice(_equilibria(game, [-1] * len(game.players)), len(listed) + 1)
    found = {tuple(map(behaviour, game.players, used)): payoffs for used, payoffs in some}
    require_same(listed, set(found), "claim.equilibria", "a pure equilibrium")
    equilibria = [Listed(profile, found[profile]) for profile in listed]
    return (
        f"In {game.describe()}, counted by realisation plans, the number of pure equilibria is "
        f"exactly {len(listed):,}.",
        AllRefined("pure", equilibria, isolated(len(listed))),
    )


def check_none_fits(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """An action is allowed if the digits of its set fit playing it for sure."""
    read_object(proof, "proof", "")
    printed = read_printed(game, claim, "claim")
    if printed.concept != "pure":
        raise Rejected("claim.concept must be 'pure'")
    allowed, reason = [], "no pure equilibrium has those digits"
    for player, figures in zip(game.players, printed.strategies, strict=True):
        bits = 1
        for actions in player.numbers:
            entries = figures.entries[actions.start - 1 : actions.stop - 1]
            spend_steps(50 * len(actions) ** 2)
            for move, action in enumerate(actions):
                pairs = zip(entries, _sure(move, len(actions)), strict=True)
                bits |= all(not x or x.verdict(p) != "refuted" for x, p in pairs) << action
            if not bits >> actions.start:
                bits, reason = 0, "the strategies are not pure"
                break
        allowed.append(bits)
    for _, payoffs in _equilibria(game, allowed):
        pairs = zip(printed.payoffs.entries, payoffs, strict=True)
        if all(not digits or digits.verdict(payoff) != "refuted" for digits, payoff in pairs):
            raise Rejected(f"a pure equilibrium that pays {in_words(payoffs)} fits the digits")
    return f"In {game.describe()}, {reason}.", NoneFits(printed, reason)
