"""The subgame-perfect equilibria of a tree in which nothing is hidden, for any number of players.

Lemma (Kuhn). Pure strategies are subgame-perfect exactly when each node's move is best, given what
follows each. If the best moves at a node always pay everybody alike, then by induction each node
has one vector of payoffs, and the subgame-perfect equilibria are all the mixes of best moves.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, product
from math import prod
from operator import mul

from ...core.game import Conclusion
from ...core.numerals import Vector
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_object
from ...core.work import spend_steps
from ...lemmas.lists import Component, isolated, require_same
from ...lemmas.refinements import AllRefined
from .game import Tree
from .nodes import Nodes
from .pure import Listed, behaviour, read_profiles


@dataclass(frozen=True)
class AllSubgamePerfect(AllRefined):
    """A complete list of subgame-perfect equilibria."""

    ties: tuple[int, ...] = ()  # subgames where one player's tie changes what another gets


def _solutions(game: Tree, claim: Json) -> tuple[list[Listed], tuple[int, ...]]:
    """The listed profiles, which must be all the pure ones; and the ties that change payoffs."""
    nodes, listed, ties = Nodes(game), read_profiles(game, claim), set()
    if any(len(members) > 1 for members in nodes.members.values()):
        raise Rejected("backward induction needs a tree in which nothing is hidden")
    # For each node, the moves at the players' nodes from there on, in preorder; and the payoffs.
    solved: dict[int, list[tuple[tuple[int, ...], Vector]]] = {}
    for n in reversed(range(nodes.size)):
        if n in nodes.payoffs:
            solved[n] = [((), nodes.payoffs[n])]
            continue
        below, solved[n] = [solved.pop(child) for child in nodes.children[n]], []
        if prod(map(len, below)) > len(listed):
            raise Rejected("claim.equilibria is incomplete")
        for chosen in product(*below):
            moves, paid = tuple(chain(*(x for x, _ in chosen))), [x for _, x in chosen]
            spend_steps(len(moves) // 50 + 10 * len(paid) * len(game.players))
            if n in nodes.chances:
                means = (sum(map(mul, nodes.chances[n], own)) for own in zip(*paid, strict=True))
                solved[n].append((moves, tuple(nodes.bounded(Fraction(x)) for x in means)))
                continue
            mover = nodes.place[n][0]
            most = max(payoffs[mover] for payoffs in paid)
            best = [move for move, payoffs in enumerate(paid) if payoffs[mover] == most]
            solved[n] += [((move, *moves), paid[move]) for move in best]
            if len({paid[move] for move in best}) > 1:
                ties.add(n)
    if len(solved[0]) > len(listed):  # before spelling out what may be far longer than the file
        raise Rejected("claim.equilibria is incomplete")
    found = {}
    for moves, payoffs in solved[0]:
        used = [0] * len(game.players)
        for (k, index), move in zip(nodes.members, moves, strict=True):
            used[k] |= 1 << game.players[k].numbers[index][move]
        found[tuple(map(behaviour, game.players, used))] = payoffs
    require_same(listed, set(found), "claim.equilibria", "pure and subgame-perfect")
    return [Listed(profile, found[profile]) for profile in listed], tuple(sorted(ties))


def check_all(game: Tree, claim: Json) -> Conclusion:
    """With no tie that changes a payoff, the pure equilibria listed span all the rest."""
    listed, ties = _solutions(game, claim)
    if ties:
        raise Rejected(f"a tie in {Nodes(game).subgame_name(ties[0])} changes the payoffs")
    everything = tuple(range(len(listed)))
    return conclude(game, listed, (Component(everything, (everything,)),), ties)


def check_all_pure(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """The listed profiles are all the pure ones that backward induction gives."""
    read_object(proof, "proof", "")
    listed, ties = _solutions(game, claim)
    return (
        f"In {game.describe()}, counted by the moves at every node, the number of pure "
        f"subgame-perfect equilibria is exactly {len(listed):,}, as listed.",
        AllSubgamePerfect("pure subgame-perfect", listed, isolated(len(listed)), ties=ties),
    )


def conclude(
    game: Tree, listed: Sequence[Listed], components: tuple[Component, ...], ties: tuple[int, ...]
) -> Conclusion:
    """The theorem that the list spans the subgame-perfect equilibria."""
    words = f"the number of subgame-perfect equilibria is exactly {len(listed):,}, as listed"
    if len(listed) > len(components):
        words = (
            "there are infinitely many subgame-perfect equilibria: the mixtures, subgame by "
            f"subgame, within the convex sets of the {len(listed):,} listed"
        )
    facts = AllSubgamePerfect("subgame-perfect", listed, components, ties=ties)
    return f"In {game.describe()}, counted by realisation plans in each subgame, {words}.", facts
