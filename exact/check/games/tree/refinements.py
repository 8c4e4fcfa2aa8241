"""Subgame-perfect and sequential equilibria of any tree.

Lemma (Selten). Cut each subgame off where smaller ones start, and pay there what the strategies
pay. If nobody gains in any such piece, then by induction nobody gains in any subgame.

Lemma (Kreps and Wilson). Give each unplayed action the weight c·ε^k, with c > 0 and k ≥ 1, and
scale each set's to sum to 1. As ε falls to 0 these strategies tend to the stated ones. Their
beliefs tend to those that share each set among its nodes of the lowest order in ε, by coefficient.
Given such beliefs and perfect recall, nobody gains from any set onwards unless somebody gains by
changing the action at one set alone (Hendon, Jacobsen and Sloth).

Weights start afresh with each subgame, which changes no ratio within a set. Chance does not
tremble: a set that chance rules out within its subgame has beliefs of 0, and any action will do.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import ClassVar

from ...core.game import Conclusion
from ...core.numerals import Vector, brief, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object, read_rationals
from ...lemmas.profiles import Gains, in_words, require_stated
from .game import Behaviour, Tree
from .nodes import Nodes, Place, Profile

Term = tuple[Fraction, int]  # c and k, of c·ε^k


@dataclass(frozen=True)
class SubgamePerfect(Gains[Behaviour]):
    """A Nash equilibrium of every subgame."""

    refinements: ClassVar[tuple[str, ...]] = ("subgame-perfect",)


@dataclass(frozen=True)
class Sequential(SubgamePerfect):
    """A sequential equilibrium (Kreps and Wilson, 1982), with its beliefs."""

    refinements = ("subgame-perfect", "sequential")

    beliefs: tuple[tuple[Vector, ...], ...]  # by player and set: for each node, in preorder


def check_subgame_perfect(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """The strategies are a Nash equilibrium in every subgame (Selten, 1965)."""
    found = game.read_equilibrium(
        read_object(proof, "proof", "profile")["profile"], "proof.profile"
    )
    require_stated(read_object(claim, "claim", "payoffs"), "payoffs", found.payoffs)
    nodes = Nodes(game)
    for player in range(len(game.players)):
        _require_no_gain_in_subgames(nodes, found.strategies, player)
    return (
        f"In {game.describe()}, a subgame-perfect equilibrium pays {in_words(found.payoffs)}: "
        "no player can gain by deviating alone in any subgame.",
        SubgamePerfect(found.strategies, found.payoffs, found.gains),
    )


def _require_no_gain_in_subgames(nodes: Nodes, profile: Profile, player: int) -> None:
    values, reach = nodes.values(profile, player), [Fraction(1)] * nodes.size
    for n, (above, move) in enumerate(nodes.parent):
        if nodes.top[n] != n:  # chance's and the others' share, within the piece
            is_own = above in nodes.place and nodes.place[above][0] == player
            reach[n] = nodes.bounded(reach[above] * (is_own or nodes.mix(above, profile)[move]))
    own = nodes.game.players[player]
    tops = [nodes.top[nodes.members[player, k][0]] for k in range(len(own.before))]
    piece = {
        action: top for top, actions in zip(tops, own.numbers, strict=True) for action in actions
    }
    later = defaultdict[int, Fraction](Fraction)  # the gains at the piece's sets after each action
    for k, top in reversed(list(enumerate(tops))):
        weights = tuple(reach[n] for n in nodes.members[player, k])
        action_values = nodes.action_values((player, k), weights, values)
        best = max(
            payoff + later[a] for payoff, a in zip(action_values, own.numbers[k], strict=True)
        )
        gain = best - sum(map(mul, profile[player][k], action_values))
        if piece.get(own.before[k]) == top:
            later[own.before[k]] += gain
        elif gain:
            raise Rejected(
                f"proof.profile is not subgame-perfect: in {nodes.subgame_name(top)}, "
                f"{nodes.game.title(player)} gains {brief(gain)} by deviating"
            )


def check_sequential(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """The beliefs are the limit of trembles, and each set's play is best given them."""
    read_object(proof, "proof", "profile trembles beliefs")
    found, nodes = game.read_equilibrium(proof["profile"], "proof.profile"), Nodes(game)
    require_stated(read_object(claim, "claim", "payoffs"), "payoffs", found.payoffs)
    reach = _lowest_terms(nodes, _read_trembles(found.strategies, proof["trembles"]))
    beliefs = []
    for player, listed in enumerate(read_list(proof["beliefs"], "proof.beliefs", len(nodes.names))):
        values, own = nodes.values(found.strategies, player), []
        where = f"proof.beliefs[{player}]"
        for k, node in enumerate(read_list(listed, where, len(nodes.names[player]))):
            belief = _limit([reach[n] for n in nodes.members[player, k]])
            own.append(belief)
            if read_rationals(node, f"{where}[{k}]") != belief:
                raise Rejected(
                    f"the beliefs at {nodes.set_name((player, k))} are not the limit of the "
                    f"trembles, which give {in_words(belief)}"
                )
            action_values = nodes.action_values((player, k), belief, values)
            if gain := max(action_values) - sum(
                map(mul, found.strategies[player][k], action_values)
            ):
                raise Rejected(
                    f"proof.profile is not sequential: at {nodes.set_name((player, k))}, "
                    f"another action gains {brief(gain)}"
                )
        beliefs.append(tuple(own))
    return (
        f"In {game.describe()}, a sequential equilibrium pays {in_words(found.payoffs)}: its "
        "beliefs are the limit of trembles, and no player can gain at any information set "
        "that chance allows.",
        Sequential(found.strategies, found.payoffs, found.gains, tuple(beliefs)),
    )


def _read_trembles(profile: Profile, node: Json) -> dict[Place, list[Term]]:
    """Each action's weight. `node` has a pair for each unplayed one, by player, set and action."""
    unplayed = sum(mix.count(Fraction(0)) for own in profile for mix in own)
    pairs = iter(read_list(node, "proof.trembles", unplayed))

    def tremble() -> Term:
        factor, order = read_list(next(pairs), "each of proof.trembles", 2)
        coefficient = read_rational(factor, "a tremble's coefficient")
        if coefficient <= 0:
            raise Rejected("a tremble's coefficient must be positive")
        return coefficient, read_integer(order, "a tremble's order", 1)

    return {
        (player, k): [(chance, 0) if chance else tremble() for chance in mix]
        for player, own in enumerate(profile)
        for k, mix in enumerate(own)
    }


def _lowest_terms(nodes: Nodes, weights: dict[Place, list[Term]]) -> list[Term]:
    """Of each node's probability within its subgame."""
    reach = [(Fraction(1), 0)] * nodes.size
    for n, (above, move) in enumerate(nodes.parent):
        if nodes.top[n] != n:
            chances = nodes.chances.get(above)
            factor, order = (chances[move], 0) if chances else weights[nodes.place[above]][move]
            reach[n] = nodes.bounded(reach[above][0] * factor), reach[above][1] + order
    return reach


def _limit(terms: list[Term]) -> Vector:
    lowest = min((order for factor, order in terms if factor), default=0)
    shares = [factor * (order == lowest) for factor, order in terms]
    total = sum(shares) or 1
    return tuple(share / total for share in shares)
