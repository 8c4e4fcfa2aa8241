"""Perfect equilibria of two players: those in which neither strategy is weakly dominated."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from exact.base.errors import Undecided
from exact.base.game import PLAYERS, SIDES, Document
from exact.base.mixes import spread
from exact.base.proving import G, Proposal, Proved, Prover
from exact.base.rationals import Rational, text
from exact.check.core.numerals import FREE, Box, as_integers
from exact.check.lemmas.lists import Region
from exact.claims.strategies import Numbers
from exact.families.general_sum.counts import convex_sets
from exact.families.normal_form.bimatrix import box_search, enumeration
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.bimatrix.solve import Profile, find_equilibrium
from exact.families.normal_form.concepts.cells import cells_of
from exact.families.normal_form.dominated import examine
from exact.families.normal_form.matrix.solve import profile_document
from exact.families.normal_form.symmetric import pair_of

MAX_CASES = 2000

Moves = frozenset[int]
_UNUSED = Fraction(0), Fraction(0)


class Domination(NamedTuple):
    """The mix `by` weakly dominates the strategy."""

    player: int
    strategy: Sequence[Fraction]
    by: Numbers

    @property
    def culprits(self) -> list[int]:
        """No undominated strategy uses all of these moves."""
        return [k for k, chance in enumerate(self.by) if chance < self.strategy[k]]

    def document(self) -> Document:
        """As a certificate spells it."""
        mixes = {"strategy": list(map(text, self.strategy)), "by": list(map(text, self.by))}
        return {"side": SIDES[self.player], **mixes}


Belief = list[Rational]  # a positive weight on each opposing move


class Dominance:
    """Which strategies of a game are weakly dominated. That depends on their supports alone."""

    def __init__(self, prover: Prover[G]) -> None:
        self.game = pair_of(prover.game, "perfect")
        cells = cells_of(self.game, "perfection")
        self.lines = [cells.lines(player) for player in PLAYERS]
        self.known: dict[tuple[int, Moves], Domination | Belief] = {}

    def of_strategy(self, player: int, strategy: Sequence[Fraction]) -> Domination | Belief:
        """A mix that dominates it, or else a belief to which it is a best reply."""
        lines, (weights, total) = self.lines[player], as_integers(strategy)
        found = examine(total * lines - np.array(weights, dtype=object) @ lines, is_weak=True)
        if not found.is_dominated:
            return [1 + found.weights.get(k, 0) for k in range(lines.shape[1])]
        shares = list(map(Fraction, found.weights.values()))
        return Domination(player, strategy, spread(shares, list(found.weights), len(lines)))

    def of_support(self, player: int, moves: Moves) -> Domination | Belief:
        """Whether mixes of just these moves are dominated depends on the moves alone."""
        if (player, moves) not in self.known:
            even = [Fraction(k in moves, len(moves)) for k in range(len(self.lines[player]))]
            self.known[player, moves] = self.of_strategy(player, even)
        return self.known[player, moves]

    def in_profile(self, profile: Profile) -> Domination | None:
        """How one of the strategies is dominated, if any is."""
        each = (self.of_support(player, _support([profile[player]])) for player in PLAYERS)
        return next((found for found in each if isinstance(found, Domination)), None)


def _support(strategies: Iterable[Sequence[Fraction]]) -> Moves:
    return frozenset(k for strategy in strategies for k, chance in enumerate(strategy) if chance)


def _belief_document(belief: Iterable[Rational]) -> list[str]:
    return list(map(text, belief))


def prove_one(prover: Prover[G], profile: Profile) -> Proved:
    """The equilibrium is perfect, checked with a belief of full support for each player."""
    dominance = prover.once(Dominance)
    found = (dominance.of_support(k, _support([profile[k]])) for k in PLAYERS)
    beliefs = [_belief_document(belief) for belief in found if not isinstance(belief, Domination)]
    claim = {"kind": "perfect", "equilibrium": profile_document(profile)}
    return prover.prove(Proposal(claim, {"beliefs": beliefs}), kind="perfect")


def search(dominance: Dominance, region: Region, is_open: bool) -> Profile | Proposal:
    """A perfect equilibrium in the region; or the proof that there is none, if it `is_open`."""
    pending, cases = [region], list[Document]()
    while pending:
        if len(cases) == MAX_CASES:
            raise Undecided(f"the dominated strategies leave more than {MAX_CASES:,} cases")
        case = pending.pop()
        found = box_search.search(dominance.game, case, is_open)
        if isinstance(found, Proposal):
            cases.append(found.proof)
            continue
        if (domination := dominance.in_profile(found)) is None:
            return found
        cases.append(domination.document())
        player = domination.player
        box = case.boxes[player]
        for move in domination.culprits:
            if not box[move][0]:
                boxes = list(case.boxes)
                boxes[player] = [*box[:move], _UNUSED, *box[move + 1 :]]
                pending.append(replace(case, boxes=boxes))
    claim = {"kind": "no-perfect-within", **box_search.region_document(region)}
    return Proposal(claim, {"cases": cases})


def _find(dominance: Dominance) -> Profile:
    """Any equilibrium, if it happens to be perfect; otherwise a limit of ones with trembles."""
    profile = find_equilibrium(dominance.game)
    if dominance.in_profile(profile) is None:
        return profile
    # Each move trembles with weight 1, against `steadiness` for the strategy itself. What is played
    # then is undominated, and once the trembles are small enough its limit has no other moves.
    steadiness = 2 + sum(int(np.ptp(lines)) * lines.shape[1] for lines in dominance.lines)
    while True:
        first, second = (steadiness * own + own.sum(axis=1)[:, None] for own in dominance.lines)
        shaky = find_equilibrium(BimatrixGame(first.tolist(), second.T.tolist()))
        boxes: list[Box] = [[FREE if chance else _UNUSED for chance in own] for own in shaky]
        found = box_search.search(dominance.game, Region(boxes, [(), ()]), is_open=False)
        if not isinstance(found, Proposal):
            return found
        steadiness **= 2


def prove_all(prover: Prover[G]) -> Proved:
    """The extreme equilibria that are perfect, and which of their mixtures are."""
    dominance = prover.once(Dominance)
    nash = enumeration.solve(dominance.game)
    listing = Prover(dominance.game).prove(nash).theorem
    beliefs: list[list[list[str]]] = [[], []]
    dominated: list[Domination] = []
    safe: list[set[Moves]] = [set(), set()]

    def settle(player: int, strategies: Iterable[Sequence[Fraction]]) -> None:
        """Find evidence on each face of this set that the checker will come to."""
        whole = frozenset(_support([strategy]) for strategy in strategies)
        pending, seen = [whole], {whole, frozenset()}
        while pending:
            used = Moves().union(*(face := pending.pop()))
            if any(used <= moves for moves in safe[player]):
                continue
            earlier = (d for d in dominated if d.player == player and used.issuperset(d.culprits))
            found = next(earlier, None) or dominance.of_support(player, used)
            if not isinstance(found, Domination):
                beliefs[player].append(_belief_document(found))
                safe[player].add(used)
                continue
            if found not in dominated:
                dominated.append(found)
            smaller = {frozenset(s for s in face if move not in s) for move in found.culprits}
            pending += sorted(smaller - seen, key=lambda each: sorted(map(sorted, each)))
            seen |= smaller

    for members in convex_sets(listing):
        for player in PLAYERS:
            settle(player, (member[player] for member in members))

    def is_perfect(profile: Document) -> bool:
        used = ({k for k, chance in enumerate(profile[side]) if chance != "0"} for side in SIDES)
        return all(any(own <= moves for moves in safe[k]) for k, own in enumerate(used))

    extremes = nash.claim["equilibria"]
    claim = {"kind": "perfect-equilibria", "equilibria": list(filter(is_perfect, extremes))}
    proof = {
        "nash": {"claim": {"equilibria": extremes}, "proof": nash.proof},
        "beliefs": beliefs,
        "dominated": [found.document() for found in dominated],
    }
    return prover.prove(Proposal(claim, proof), kind="perfect-equilibria")


def solve(prover: Prover[G], list_all: bool = False) -> Proved:
    """One perfect equilibrium, or all the extreme ones."""
    return prove_all(prover) if list_all else prove_one(prover, _find(prover.once(Dominance)))
