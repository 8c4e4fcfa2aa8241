"""Perfect equilibria of two players (Selten, 1975).

Lemma (van Damme, 1983). An equilibrium of two players is perfect exactly when no mix weakly
dominates either strategy. A best reply to a belief that gives every opposing move some weight is
not dominated. If y dominates x, then a little of y - x improves any strategy that uses all the
moves on which x exceeds y; so a perfect equilibrium leaves one of those moves unused.

Every equilibrium mixes the extreme ones of a convex set. If the mixture leaves a move unused, then
so does each extreme strategy in it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import cast

from ...core.facts import Facts
from ...core.game import PLAYERS, SIDES, Conclusion, Game, read_player
from ...core.numerals import Vector
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_distribution, read_list, read_object, read_rationals
from ...core.work import spend_steps
from ...lemmas.boxes import read_box, read_range
from ...lemmas.cases import require_all_closed
from ...lemmas.lists import AllEquilibria, Component, Equilibrium, Region
from ...lemmas.profiles import Gains, in_words
from ...lemmas.rays import require_same
from ...lemmas.refinements import AllRefined, conclude_list
from ...numbers.digits import numbers_words
from . import bimatrix_lists
from .bimatrix import Bimatrix
from .short_cases import check_none_within
from .two_players import as_bimatrix

Moves = frozenset[int]
Unused = frozenset[tuple[int, int]]  # players, each with a move


class Perfect(Gains[Vector]):
    """A Nash equilibrium in which neither strategy is weakly dominated."""

    refinements = ("perfect",)


@dataclass(frozen=True)
class Dominated(Facts):
    """The mix `by` weakly dominates the strategy."""

    player: int
    strategy: Vector
    by: Vector

    @property
    def excess(self) -> Moves:
        """Whatever uses all these moves is dominated too."""
        return frozenset(k for k, chance in enumerate(self.strategy) if chance > self.by[k])


def _support(strategy: Vector) -> Moves:
    return frozenset(move for move, chance in enumerate(strategy) if chance)


def _best_replies(game: Bimatrix, player: int, node: Json) -> Moves:
    """To a belief with a positive weight on each opposing move."""
    belief = read_rationals(node, "each belief", game.shape[1 - player])
    if min(belief) <= 0:
        raise Rejected("a belief must give every opposing move a positive weight")
    payoffs, _ = game.tables[player].against(1 - player, belief)
    best = max(payoffs)
    return frozenset(move for move, payoff in enumerate(payoffs) if payoff == best)


def _read_dominated(game: Bimatrix, node: Json, where: str) -> Dominated:
    player = read_player(read_object(node, where, "side strategy by")["side"], f"{where}.side")
    worse, better = (
        read_distribution(node[key], f"{where}.{key}", game.shape[player])
        for key in ("strategy", "by")
    )
    change = [new - old for new, old in zip(better, worse, strict=True)]
    gaps, _ = game.tables[player].against(player, change)
    if min(gaps, default=0) < 0 or not any(gaps):
        raise Rejected(f"{where}.by does not dominate the strategy")
    return Dominated(player, worse, better)


def check_dominated(game: Game, claim: Json, proof: Json) -> Conclusion:
    """One mix weakly dominates another."""
    read_object(proof, "proof", "")
    found = _read_dominated(as_bimatrix(game), claim, "claim")
    return (
        f"In {game.describe()}, the {SIDES[found.player]} player's {numbers_words(found.by)} "
        f"never pays less than {numbers_words(found.strategy)}, and sometimes pays more.",
        found,
    )


def check_one(game: Game, claim: Json, proof: Json) -> Conclusion:
    """Each strategy of an equilibrium is a best response to a belief of full support."""
    pair, node = as_bimatrix(game), read_object(claim, "claim", "equilibrium")["equilibrium"]
    found = pair.read_equilibrium(node, "claim.equilibrium")
    beliefs = read_list(read_object(proof, "proof", "beliefs")["beliefs"], "proof.beliefs", 2)
    for player in PLAYERS:
        if not _support(found.strategies[player]) <= _best_replies(pair, player, beliefs[player]):
            raise Rejected(f"the {SIDES[player]} strategy is no best reply to its belief")
    return (
        f"In {game.describe()}, a perfect equilibrium pays {in_words(found.payoffs)}: neither "
        "player gains by deviating, and neither strategy is weakly dominated.",
        Perfect(found.strategies, found.payoffs, found.gains),
    )


def check_none(game: Game, claim: Json, proof: Json) -> Conclusion:
    """The claim gives ranges, as that of short_cases.py does."""
    pair = as_bimatrix(game)
    read_object(claim, "claim", "row column row_payoff column_payoff")
    boxes = [read_box(claim[s], f"claim.{s}", pair.shape[k]) for k, s in enumerate(SIDES)]
    region = Region(boxes, [read_range(claim[f"{s}_payoff"], f"claim.{s}_payoff") for s in SIDES])
    steps = read_object(proof, "proof", "cases")["cases"]
    require_all_closed(Unused(), steps, partial(_examine, pair, claim, region))
    return conclude_list(game, AllRefined("perfect", [], (), region))


def _examine(
    game: Bimatrix, claim: Json, region: Region, unused: Unused, step: Json, where: str
) -> list[Unused]:
    if type(step) is dict and "by" in step:
        found = _read_dominated(game, step, where)
        box = region.boxes[found.player]
        return [
            unused | {(found.player, move)} for move in sorted(found.excess) if not box[move][0]
        ]
    narrowed = {**claim, **{side: list(claim[side]) for side in SIDES}}
    for player, move in unused:
        narrowed[SIDES[player]][move] = ["0", "0"]
    check_none_within(game, narrowed, step)
    return []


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
        [_best_replies(game, k, node) for node in read_list(beliefs[k], "each of proof.beliefs")]
        for k in PLAYERS
    ]
    unsafe: list[list[Moves]] = [[], []]
    for node in read_list(proof["dominated"], "proof.dominated"):
        found = _read_dominated(game, node, "each of proof.dominated")
        unsafe[found.player].append(found.excess)
    supports = [[_support(each.strategies[k]) for each in nash.equilibria] for k in PLAYERS]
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
