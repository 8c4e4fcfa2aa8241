"""No equilibrium of two players lies in a region. The cases are those of cases.py.

A leaf is given in short, by weights on one player's regrets. The weights on the other's slacks are
filled in here, as the dual of `best_within`. The lemma then checks the leaf, so it is not trusted.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from ...core.game import SIDES, Conclusion, read_player
from ...core.numerals import Vector, brief
from ...core.shapes import Json, read_integer, read_object, read_rationals
from ...lemmas.boxes import Range, box_words, is_included, read_box, read_range
from ...lemmas.cases import require_all_closed
from ...lemmas.lists import EquilibriaWithin, Region
from .bimatrix import Bimatrix
from .cases import Case, Cases, Leaf, Term


def check_none_within(game: Bimatrix, claim: Json, proof: Json) -> Conclusion:
    """No Nash equilibrium has its probabilities and payoffs in the stated ranges."""
    read_object(claim, "claim", "row column row_payoff column_payoff")
    boxes = [read_box(claim[s], f"claim.{s}", game.shape[k]) for k, s in enumerate(SIDES)]
    ranges = [read_range(claim[f"{side}_payoff"], f"claim.{side}_payoff") for side in SIDES]
    cases = Cases(game, Region(boxes, ranges))
    steps = read_object(proof, "proof", "cases")["cases"]
    require_all_closed(cases.root, steps, partial(_examine, game, cases))
    limits = (
        f"the {side} player's probabilities in {box_words(box)}{_range_words(ends)}"
        for side, box, ends in zip(SIDES, boxes, ranges, strict=True)
    )
    words = f"In {game.describe()}, no equilibrium has {', and '.join(limits)}."
    return words, EquilibriaWithin(cases.region, [], "none has those digits")


def _examine(game: Bimatrix, cases: Cases, case: Case, step: Json, where: str) -> Iterable[Case]:
    splits = type(step) is dict and "split" in step
    read_object(step, where, "side split" if splits else "side weights")
    player = read_player(step["side"], f"{where}.side")
    if splits:
        move = read_integer(step["split"], f"{where}.split", 0, game.shape[player] - 1)
        return case.split(player, move)
    weights = read_rationals(step["weights"], f"{where}.weights", game.shape[1 - player])
    regrets = Term(1 - player, {j: weight for j, weight in enumerate(weights) if weight}, {})
    slacks = _slacks(game, cases, case, player, weights)
    cases.require_empty(case, Leaf([regrets], [Term(player, slacks, {})], []), where)
    return []


def _slacks(
    game: Bimatrix, cases: Cases, case: Case, player: int, weights: Vector
) -> dict[int, Fraction]:
    """Probability goes to the moves in order of gain. Those that fill up are weighted."""
    payoffs, denominator = game.tables[1 - player].against(1 - player, weights)
    box = cases.region.boxes[player]
    gains = {m: -payoffs[m] if payoffs else 0 for m in set().union(*case.vertices[player])}
    spare, level = 1 - sum(box[move][0] for move in gains), min(gains.values(), default=0) - 1
    for move in sorted(gains, key=gains.__getitem__, reverse=True):
        spare -= box[move][1] - box[move][0]
        if spare < 0:
            level = gains[move]
            break
    return {m: Fraction(gain - level, denominator) for m, gain in gains.items() if gain > level}


def _range_words(ends: Range) -> str:
    if not ends:
        return ""
    before, after = "(["[is_included(*ends)], ")]"[is_included(*ends[::-1])]
    return f" and payoff in {before}{brief(ends[0])}, {brief(ends[1])}{after}"
