"""Every perfect equilibrium of two players, from the list of Nash equilibria.

Lemma. Every equilibrium mixes the extreme ones of a convex set. If the mixture leaves a move
unused, then so does each extreme strategy in it. perfect.py says which moves must be unused.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import cast

from ...core.game import PLAYERS, Conclusion, Game
from ...core.numerals import Vector
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...core.work import spend_steps
from ...lemmas.lists import AllEquilibria, Component, Equilibrium, require_same
from ...lemmas.refinements import AllRefined, conclude_list
from . import bimatrix_lists
from .bimatrix import Bimatrix
from .perfect import Moves, best_replies, read_dominated, support_of
from .two_players import as_bimatrix


def check_all(game: Game, claim: Json, proof: Json) -> Conclusion:
    """The listed profiles are exactly the extreme perfect equilibria."""
    pair = as_bimatrix(game)
    read_object(proof, "proof", "nash beliefs dominated")
    step = read_object(proof["nash"], "proof.nash", "claim proof")
    _, facts = bimatrix_lists.check_all(pair, step["claim"], step["proof"])
    nash = cast(AllEquilibria[Equilibrium], facts)
    extremes = nash.equilibria
    convex = _perfect_sets(pair, nash, proof)
    nodes = read_list(read_object(claim, "claim", "equilibria")["equilibria"], "claim.equilibria")
    listed = [pair.read_profile(node, "each of claim.equilibria") for node in nodes]
    profiles = [found.strategies for found in listed]
    perfect: set[tuple[Vector, ...]] = {extremes[k].strategies for each in convex for k in each}
    require_same(profiles, perfect, "claim.equilibria", "extreme and perfect")
    position = {profile: k for k, profile in enumerate(profiles)}
    sets = [frozenset(position[extremes[k].strategies] for k in members) for members in convex]
    return conclude_list(game, AllRefined("perfect", listed, _components(sets)))


def _perfect_sets(game: Bimatrix, nash: AllEquilibria[Equilibrium], proof: Json) -> set[Moves]:
    """Sets of extreme equilibria, by position, whose mixtures are the perfect equilibria."""
    beliefs = read_list(proof["beliefs"], "proof.beliefs", 2)
    safe = [
        [best_replies(game, k, node) for node in read_list(beliefs[k], "each of proof.beliefs")]
        for k in PLAYERS
    ]
    unsafe: list[list[Moves]] = [[], []]
    for node in read_list(proof["dominated"], "proof.dominated"):
        found = read_dominated(game, node, "each of proof.dominated")
        unsafe[found.player].append(found.excess)
    supports = [[support_of(each.strategies[k]) for each in nash.equilibria] for k in PLAYERS]
    sets = set()
    for members in (each for part in nash.components for each in part.convex_sets):
        faces = [_undominated(frozenset(members), supports[k], safe[k], unsafe[k]) for k in PLAYERS]
        for first, second in product(*faces):
            spend_steps(len(members))
            sets.add(first & second)
    return sets - {frozenset()}


def _undominated(
    members: Moves, supports: Sequence[Moves], safe: Sequence[Moves], unsafe: Sequence[Moves]
) -> Iterator[Moves]:
    """Subsets whose mixtures give one player just the undominated strategies of the convex set."""
    pending, seen = [members], {members, frozenset()}
    while pending:
        face = pending.pop()
        used = frozenset[int]().union(*(supports[k] for k in face))
        spend_steps(len(face) * len(used) + len(safe) + len(unsafe))
        if any(used <= best for best in safe):
            yield face
            continue
        excess = next((moves for moves in unsafe if moves <= used), None)
        if excess is None:
            raise Rejected("the proof does not say whether some equilibria are dominated")
        smaller = {frozenset(k for k in face if move not in supports[k]) for move in excess}
        pending += smaller - seen
        seen |= smaller


def _components(sets: Sequence[Moves]) -> tuple[Component, ...]:
    """Each set spans a face, so two of them meet only if they share an extreme equilibrium."""
    holding: dict[int, list[Moves]] = {}
    for members in sorted(sets, key=len, reverse=True):
        rivals = holding.get(min(members), [])
        spend_steps(len(members) * (1 + len(rivals)))
        if not any(members <= larger for larger in rivals):
            for k in members:
                holding.setdefault(k, []).append(members)
    components = []
    while holding:
        reached, convex = [next(iter(holding))], set[Moves]()
        for k in reached:
            for members in set(holding.pop(k, ())) - convex:
                convex.add(members)
                reached += members
        ordered = sorted(tuple(sorted(members)) for members in convex)
        components.append(Component(tuple(sorted(set(reached))), tuple(ordered)))
    return tuple(sorted(components))
