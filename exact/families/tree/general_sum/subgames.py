"""Every subgame-perfect equilibrium of a tree, from the last subgames back.

With two players, each subgame has convex sets of equilibria. Its *piece*, the part before any
smaller subgame, is solved once for each choice of their convex sets, as a game in which both
players pick among a set's plans on getting there. So a tie may be broken in any proportion.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from exact.base.errors import Undecided
from exact.base.game import PLAYERS, Document
from exact.base.proving import PartlyProved, Proposal, Proved, Prover
from exact.check.core.numerals import Vector
from exact.check.games.tree.induction import AllSubgamePerfect
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.cones import Vertex
from exact.families.tree.general_sum.enumeration import MAX_ACTIONS, MAX_EQUILIBRIA, extreme_pairs
from exact.families.tree.general_sum.induction import every_induction
from exact.families.tree.general_sum.layout import Layout
from exact.families.tree.general_sum.play import Profile, profile_document
from exact.families.tree.general_sum.sequence_form import Form
from exact.families.tree.general_sum.view import subgame_name
from exact.families.tree.nodes import Draw, End, Move
from exact.families.tree.sequences import Sequences
from exact.families.tree.solve import Behaviour, is_perfect_information

MAX_PIECES = 20_000  # each counted once for each choice of convex sets
KIND = "subgame-perfect-equilibria"

Plan = tuple[tuple[tuple[int, Fraction], ...], Fraction]  # the used actions; the opponent's payoff
Exit = tuple[int, Fraction, list[int]]  # a subgame, with chance's share and the last actions


class _ConvexSet(NamedTuple):
    plans: tuple[tuple[Plan, ...], ...]  # by player
    inner: Sequence[tuple[list[int], "_ConvexSet"]]  # the next subgames', and the actions before


def list_all(prover: Prover[GameTree]) -> Proved:
    """All of them; or, where nothing is hidden and that is out of reach, all the pure ones."""
    game = prover.game
    if not is_perfect_information(game):
        if game.player_count > 2:
            raise Undecided(
                "with three or more players, subgame-perfect equilibria are listed only if nothing "
                "is hidden; one can be solved for"
            )
        return prover.prove(_by_pieces(game), kind=KIND)
    profiles, has_ties = every_induction(game, MAX_EQUILIBRIA)
    if not has_ties:
        return prover.prove(Proposal(_claim(KIND, profiles), {}), kind=KIND)
    if game.player_count == 2:
        with suppress(Undecided):
            return prover.prove(_by_pieces(game), kind=KIND)
    proved = prover.prove(Proposal(_claim(f"pure-{KIND}", profiles), {}))
    where = subgame_name(proved.theorem, proved.theorem.facts_as(AllSubgamePerfect).ties[-1])
    why = "too many to list" if game.player_count == 2 else "listed only for two players"
    raise PartlyProved(
        f"every pure subgame-perfect equilibrium is listed, but a tie at the start of {where} "
        f"changes other players' payoffs, and the mixed ones are then {why}",
        proved,
    )


def _claim(kind: str, profiles: Sequence[Profile]) -> Document:
    ordered = sorted(map(list, profiles), reverse=True)
    return {"kind": kind, "equilibria": list(map(profile_document, ordered))}


def _by_pieces(game: GameTree) -> Proposal:
    layout, solved, proofs = Layout(game), dict[int, list[_ConvexSet]](), list[Document]()
    for n, node in reversed(list(enumerate(layout.nodes))):
        if isinstance(node, End):
            first, second, *_ = map(Fraction, (*node.payoffs, 0))
            solved[n] = [_ConvexSet(((((), second),), (((), first),)), [])]
        elif layout.starts_subgame[n]:
            piece, solved[n] = _SubgamePart(layout, n), []
            below = [solved.pop(start) for start, _, _ in piece.exits]
            if len(proofs) + prod(map(len, below)) > MAX_PIECES:
                raise Undecided(
                    f"the subgames' equilibria combine in more than {MAX_PIECES:,} ways, the limit"
                )
            for chosen in product(*below):
                solved[n] += piece.solve(chosen, proofs)
    found: set[tuple[tuple[Vector, ...], ...]] = set()
    for each in solved[0]:
        sides = [_strategies(game, k, each) for k in range(game.player_count)]
        _require_few(prod(map(len, sides)))
        found.update(product(*sides))
        _require_few(len(found))
    profiles: list[Profile] = [[list(map(list, own)) for own in profile] for profile in found]
    return Proposal(_claim(KIND, profiles), {"pieces": proofs})


def _require_few(count: int) -> None:
    if count > MAX_EQUILIBRIA:
        raise Undecided(
            f"it takes more than {MAX_EQUILIBRIA:,} subgame-perfect equilibria, the limit, to span "
            "them all"
        )


def _extend(own: Sequences, before: int, size: int) -> range:
    own.actions.append(range(own.size, own.size + size))
    own.before.append(before)
    return own.actions[-1]


class _SubgamePart:
    """`actions` has the tree's number for each of the piece's own."""

    def __init__(self, layout: Layout, top: int) -> None:
        self.sequences, self.actions = [Sequences([], []) for _ in PLAYERS], [[0], [0]]
        self.exits: list[Exit] = []
        sets: dict[Move, range] = {}
        pending: list[Exit] = [(top, Fraction(1), [0, 0])]
        while pending:
            n, share, last = visit = pending.pop()
            node, children = layout.nodes[n], layout.children[n]
            if n != top and layout.starts_subgame[n]:
                self.exits.append(visit)
            elif isinstance(node, Draw):
                draws = zip(children, node.chances, strict=True)
                pending += [(child, share * chance, last) for child, chance in draws][::-1]
            elif isinstance(node, Move):
                k = node.player
                if node not in sets:
                    sets[node] = _extend(self.sequences[k], last[k], len(children))
                    self.actions[k] += layout.game.sequences[k].actions[node.place]
                moves = zip(children, sets[node], strict=True)
                pending += [(c, share, [last[0], a] if k else [a, last[1]]) for c, a in moves][::-1]

    def solve(self, chosen: Sequence[_ConvexSet], proofs: list[Document]) -> list[_ConvexSet]:
        """The convex sets that go on with the chosen ones. Their proof is added to `proofs`."""
        sequences = [Sequences(list(own.actions), list(own.before)) for own in self.sequences]
        form = Form(sequences, [defaultdict(Fraction), defaultdict(Fraction)])
        # A share of each of the form's actions goes to some of the tree's.
        shares = [[(i, a, Fraction(1)) for i, a in enumerate(own) if a] for own in self.actions]
        for (_, chance, last), each in zip(self.exits, chosen, strict=True):
            for k, plans in enumerate(each.plans):
                picks = _extend(sequences[k], last[k], len(plans)) if plans[1:] else [last[k]]
                for pick, (weights, payoff) in zip(picks, plans, strict=True):
                    shares[k] += [(pick, *weight) for weight in weights]
                    at = (last[0], pick) if k else (pick, last[1])
                    form.weighted_payoffs[1 - k][at] += chance * payoff
        if max(own.size - 1 for own in sequences) > MAX_ACTIONS:
            raise Undecided(f"in some subgame a player has over {MAX_ACTIONS:,} actions, the limit")
        pairs, proof = extreme_pairs(form)
        proofs.append(proof)

        def plan(k: int, vertex: Vertex) -> Plan:
            weights = defaultdict[int, Fraction](Fraction)
            for pick, action, share in shares[k]:
                if vertex.plan[pick]:
                    weights[action] += vertex.plan[pick] * share
            return tuple(sorted(weights.items())), vertex.level

        sets = {
            tuple(tuple(sorted({plan(k, vertex) for vertex in both[k]})) for k in PLAYERS)
            for both in _bicliques(pairs)
        }
        entries = ([self.actions[k][last[k]] for k in PLAYERS] for _, _, last in self.exits)
        inner = list(zip(entries, chosen, strict=True))
        return [_ConvexSet(plans, inner) for plans in sorted(sets)]


def _bicliques(pairs: set[tuple[Vertex, Vertex]]) -> Iterator[tuple[list[Vertex], list[Vertex]]]:
    """The maximal sets of each player's vertices in which every pair is an equilibrium."""
    ys = {y: k for k, y in enumerate({y for _, y in pairs})}
    partners = defaultdict[Vertex, int](int)
    for x, y in pairs:
        partners[x] |= 1 << ys[y]
    shared: set[int] = set()
    for own in set(partners.values()):
        shared |= {own, *(own & others for others in shared)}
    for bits in shared - {0}:
        xs = [x for x, own in partners.items() if own & bits == bits]
        yield xs, [y for y, k in ys.items() if bits >> k & 1]


def _strategies(game: GameTree, k: int, whole: _ConvexSet) -> list[tuple[Vector, ...]]:
    """Each plan, completed in every way in the subgames that it does not lead to."""
    found = []
    pending = [(dict(weights), list(whole.inner)) for weights, _ in whole.plans[k]]
    while pending:
        weights, left = pending.pop()
        while left:
            before, each = left.pop()
            left += each.inner
            if before[k] and before[k] not in weights:
                first, *others = (dict(plan) for plan, _ in each.plans[k])
                pending += [(weights | other, list(left)) for other in others]
                weights |= first
        found.append(tuple(map(tuple, _behaviour(game.sequences[k], weights))))
        _require_few(len(found))
    return found


def _behaviour(own: Sequences, weights: dict[int, Fraction]) -> Behaviour:
    mixes = []
    for actions in own.actions:
        mix = [weights.get(action, Fraction(0)) for action in actions]
        total = sum(mix)
        mixes.append([x / total for x in mix] if total else [Fraction(1, len(mix))] * len(mix))
    return mixes
