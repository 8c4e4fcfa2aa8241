"""Every subgame-perfect equilibrium of a tree of one or two players, from the last subgames back.

A subgame's *piece* stops where smaller subgames, or ends, start. A *convex set* of a subgame has
some plans of each player, and a convex set of each subgame where its piece stops. Strategies belong
to it if their plans, there and in each smaller subgame, are mixtures of the set's.

Lemma. Within a convex set a player's payoff depends only on the opponent's plan, and linearly. So
choose a convex set for each next subgame, and let both players pick among its plans when they get
there. Strategies that belong to the chosen sets are subgame-perfect exactly when they are a Nash
equilibrium of this game, and listing.py finds those. Where a plan does not lead to a subgame, any
of that subgame's plans may follow, so each is listed.

Convex sets that meet share a listed profile, so components follow from the list. In each subgame
a set's plans are cut out by calling some actions unused and some replies best, so two sets meet in
a face of both. Take a vertex of that face in the whole game, and again in each subgame that the
plan so far avoids: both sets list the strategy that this gives.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, product
from typing import NamedTuple

from ...core.game import PLAYERS, Conclusion
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...core.work import spend_steps
from ...lemmas.components import find_components
from ...lemmas.lists import Equilibrium, require_same
from . import induction
from .game import Behaviour, Sequences, Tree
from .listing import extreme_equilibria
from .nodes import Nodes
from .pure import Listed, read_profiles

MAX_EQUILIBRIA = 100_000  # of one piece
_ONE = Fraction(1)


class Vertex(NamedTuple):
    """A player's plan in a subgame, with the opponent's payoff beside it."""

    weights: tuple[tuple[int, Fraction], ...]  # of the actions in use, in order
    payoff: Fraction  # the opponent's


class ConvexSet(NamedTuple):
    """Equilibria of a subgame that mix freely, with the sets chosen in later subgames."""

    vertices: tuple[tuple[Vertex, ...], ...]  # by player
    inner: tuple[tuple[tuple[int, ...], "ConvexSet"], ...] = ()  # with the actions that lead there

    @property
    def has_one_payoff(self) -> bool:
        """Do all its equilibria pay the same?"""
        return all(len({x.payoff for x in own}) == 1 for own in self.vertices)


def _add_set(player: Sequences, before: int, size: int) -> range:
    player.before.append(before)
    player.numbers.append(range(player.size, player.size + size))
    player.size += size
    return player.numbers[-1]


class SubgamePart:
    """A piece, with its actions numbered afresh as its sets turn up. `actions` maps them back."""

    def __init__(self, nodes: Nodes, top: int) -> None:
        self.players, self.actions = [Sequences(), Sequences()], [[0], [0]]
        self.exits: list[tuple[int, Fraction, tuple[int, ...]]] = []  # node, chance, last actions
        numbers: dict[tuple[int, int], range] = {}
        pending: list[tuple[int, Fraction, tuple[int, ...]]] = [(top, _ONE, (0, 0))]
        while pending:
            n, chance, last = pending.pop()
            if n != top and nodes.top[n] == n:
                self.exits.append((n, chance, last))
                continue
            if n in nodes.chances:
                below = [(nodes.bounded(chance * share), last) for share in nodes.chances[n]]
            else:
                k, index = place = nodes.place[n]
                if place not in numbers:
                    numbers[place] = _add_set(self.players[k], last[k], len(nodes.children[n]))
                    self.actions[k] += nodes.game.players[k].numbers[index]
                below = [(chance, (*last[:k], a, *last[k + 1 :])) for a in numbers[place]]
            pending += reversed([(c, *x) for c, x in zip(nodes.children[n], below, strict=True)])

    def convex_sets(self, chosen: Sequence[ConvexSet], proof: Json) -> list[ConvexSet]:
        """Those that go on with the chosen ones, in a fixed order."""
        spend_steps(100 * (10 + sum(len(own) for each in chosen for own in each.vertices)))
        players = [Sequences({}, [*p.numbers], [*p.before], [], p.size) for p in self.players]
        game = Tree([], players, (), [], [], "")
        # What each action of this game adds to a plan of the subgame.
        parts = [[[(a, _ONE)] if a else [] for a in own] for own in self.actions]
        for (_, chance, last), each in zip(self.exits, chosen, strict=True):
            for k, own in enumerate(each.vertices):
                picks = _add_set(players[k], last[k], len(own)) if own[1:] else [last[k]]
                parts[k] += [[] for _ in range(players[k].size - len(parts[k]))]
                for pick, vertex in zip(picks, own, strict=True):
                    parts[k][pick] += vertex.weights
                    players[k].last.append(pick)
                    players[1 - k].last.append(last[1 - k])
                    game.chances.append(chance)
                    game.payoffs.append((vertex.payoff * k, vertex.payoff * (1 - k)))

        def vertex_of(k: int, found: Equilibrium) -> Vertex:
            spend_steps(10 * sum(map(len, parts[k])))
            weights: dict[int, Fraction] = {}
            for share, part in zip(found.strategies[k], parts[k], strict=True):
                for action, weight in part if share else ():
                    weights[action] = weights.get(action, 0) + share * weight
            return Vertex(tuple(sorted(weights.items())), found.payoffs[1 - k])

        listed = list(extreme_equilibria(game, proof, MAX_EQUILIBRIA))
        pairs = [[vertex_of(k, found) for k in PLAYERS] for found in listed]
        sets = {
            tuple(tuple(sorted({pairs[i][k] for i in members})) for k in PLAYERS)
            for component in find_components(listed)
            for members in component.convex_sets
        }
        entries = [tuple(self.actions[k][last[k]] for k in PLAYERS) for *_, last in self.exits]
        inner = tuple(zip(entries, chosen, strict=True))
        return [ConvexSet(vertices, inner) for vertices in sorted(sets)]


def _whole_game(nodes: Nodes, proofs: Json) -> tuple[list[ConvexSet], tuple[int, ...]]:
    """Its convex sets, and the subgames in which the payoffs start to vary within one."""
    pending, ties = read_list(proofs, "proof.pieces")[::-1], set()
    solved: dict[int, list[ConvexSet]] = {}
    for top in reversed(range(nodes.size)):
        if top in nodes.payoffs:
            first, second, *_ = *nodes.payoffs[top], Fraction(0)
            solved[top] = [ConvexSet(((Vertex((), second),), (Vertex((), first),)))]
        elif nodes.top[top] == top:
            piece, solved[top] = SubgamePart(nodes, top), []
            for chosen in product(*(solved.pop(n) for n, _, _ in piece.exits)):
                if not pending:
                    raise Rejected("proof.pieces is too short")
                solved[top] += (found := piece.convex_sets(chosen, pending.pop()))
                if all(x.has_one_payoff for x in chosen) > all(x.has_one_payoff for x in found):
                    ties.add(top)
    if pending:
        raise Rejected("proof.pieces is too long")
    return solved[0], tuple(sorted(ties))


def _strategies(game: Tree, k: int, whole: ConvexSet) -> Iterator[tuple[Behaviour, Fraction]]:
    """Each plan, with each way to go on where it does not lead; and the opponent's payoff."""
    sets = game.players[k].numbers if k < len(game.players) else []
    for vertex in whole.vertices[k]:
        pending = [(dict(vertex.weights), list(whole.inner))]
        while pending:
            weights, left = pending.pop()
            while left and (not left[-1][0][k] or left[-1][0][k] in weights):
                left += left.pop()[1].inner
            spend_steps(10 + len(weights) + len(left))
            if left:
                each = left.pop()[1]
                pending += [
                    (weights | dict(x.weights), [*left, *each.inner]) for x in each.vertices[k]
                ]
                continue
            spend_steps(100 * len(sets))
            mixes = ([weights.get(action, Fraction(0)) for action in actions] for actions in sets)
            yield tuple(map(_scaled, mixes)), vertex.payoff


def _scaled(weights: list[Fraction]) -> tuple[Fraction, ...]:
    """Where the player's own moves within a piece never lead, the mix is even."""
    total = sum(weights)
    return tuple(weight / total if total else Fraction(1, len(weights)) for weight in weights)


def check_all(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """The listed profiles span all the subgame-perfect equilibria."""
    if not read_object(proof, "proof", "", optional="pieces"):
        return induction.check_all(game, claim)
    if len(game.players) > 2:
        raise Rejected("proof.pieces is for trees of one or two players")
    listed, count = read_profiles(game, claim), len(game.players)
    sets, ties = _whole_game(Nodes(game), proof["pieces"])
    found = {}
    for each in sets:
        for x, second in _strategies(game, 0, each):
            for y, first in _strategies(game, 1, each):
                found[(x, y)[:count]] = first, second
                if len(found) > len(listed):
                    raise Rejected("claim.equilibria is incomplete")
    require_same(listed, set(found), "claim.equilibria", "among those that span the rest")
    flat = [[tuple(chain(*own)) for own in (*profile, ())] for profile in listed]
    components = find_components([Equilibrium(pair[0], pair[1], ()) for pair in flat])
    equilibria = [Listed(profile, found[profile][:count]) for profile in listed]
    return induction.conclude(game, equilibria, components, ties)
