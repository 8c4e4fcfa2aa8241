"""Claims about particular strategies of a general-sum game.

Lemma. In an equilibrium each move is unused or a best reply, which splits the search into cases.
Within a case, each opposing move earns at most the opponent's payoff w, and a best reply earns
exactly w. So the sum of weight × (w - what the move earns) is at least 0, for any weights that are
negative only on best replies. If that sum is negative throughout the box, the case is empty.
"""

from fractions import Fraction
from typing import Any

from ...core.game import OTHER, SIDES, Check, Finding
from ...core.numerals import brief
from ...core.outcomes import Rejected
from ...core.shapes import read_choice, read_integer, read_list, read_object, read_rationals
from ...core.work import limit_work
from ...lemmas.strategies import Box, best_within, has_room, read_box, require_equal
from .bimatrix import Bimatrix

Moves = frozenset[tuple[str, int]]
# The end further from 0 is left out, unless the two are equal. Empty for any payoff.
Range = tuple[Fraction, ...]


def check_profile(game: Bimatrix, claim: Any, proof: Any) -> Finding:
    read_object(claim, "claim", "profile payoffs gains")
    read_object(proof, "proof", "")
    profile = game.read_profile(claim["profile"], "claim.profile")
    payoffs, gains, moves = zip(*(game.regret(side, profile) for side in SIDES), strict=True)
    for key, actual in (("payoffs", payoffs), ("gains", gains)):
        for k, number in enumerate(read_rationals(claim[key], f"claim.{key}", 2)):
            require_equal(number, actual[k], f"claim.{key}[{k}]")
    return (
        f"In {game.describe()}, the stated strategies pay {' and '.join(map(brief, payoffs))}, "
        f"and the players' best deviations gain {' and '.join(map(brief, gains))}.",
        {**profile, "payoffs": payoffs, "gains": gains, "deviations": moves},
    )


def check_none_within(game: Bimatrix, claim: Any, proof: Any) -> Finding:
    read_object(claim, "claim", "row column row_payoff column_payoff")
    boxes = {side: read_box(claim[side], f"claim.{side}", game.size(side)) for side in SIDES}
    ranges = {side: _read_range(claim[f"{side}_payoff"], f"claim.{side}_payoff") for side in SIDES}
    steps = read_list(read_object(proof, "proof", "cases")["cases"], "proof.cases")
    limit_work(100 * len(steps) * (game.size("row") + game.size("column")) ** 2)
    surely_used = frozenset((s, i) for s in SIDES for i, (low, _) in enumerate(boxes[s]) if low)
    pending: list[tuple[Moves, Moves]] = [(frozenset(), surely_used)]
    for index, step in enumerate(steps):
        where = f"proof.cases[{index}]"
        if not pending:
            raise Rejected(f"{where} comes after the last case")
        unused, best = pending.pop()
        splits = type(step) is dict and "split" in step
        read_object(step, where, "side split" if splits else "side weights")
        side = read_choice(step["side"], f"{where}.side", *SIDES)
        if splits:
            move = side, read_integer(step["split"], f"{where}.split", 0, game.size(side) - 1)
            pending += [(unused, best | {move}), (unused | {move}, best)]
            continue
        weights = read_rationals(step["weights"], f"{where}.weights", game.size(OTHER[side]))
        if any(weight < 0 and (OTHER[side], j) not in best for j, weight in enumerate(weights)):
            raise Rejected(f"{where} has a negative weight on a move that may not be a best reply")
        box = [(Fraction(0),) * 2 if (side, i) in unused else r for i, r in enumerate(boxes[side])]
        if not _is_empty(game, side, weights, box, ranges[OTHER[side]]):
            raise Rejected(f"{where} does not rule out its case")
    if pending:
        raise Rejected("proof.cases leaves a case open")
    return f"In {game.describe()}, no equilibrium lies in the stated box.", {}


def _read_range(node: Any, where: str) -> Range:
    ends = read_rationals(node, where)
    if ends and (len(ends) != 2 or ends[0] > ends[1]):
        raise Rejected(f"{where} must be empty, or a low and a high")
    return ends


def _is_empty(game: Bimatrix, side: str, weights: Any, box: Box, payoff: Range) -> bool:
    if not has_room(box):
        return True
    earned, denominator = game.tables[OTHER[side]].against(OTHER[side], weights)
    earned = earned or [0] * len(box)
    bound, reached = best_within([Fraction(-entry, denominator) for entry in earned], box)
    if total := sum(weights):
        if not payoff:
            return False
        far, near = payoff[::-1] if total > 0 else payoff
        bound, reached = bound + total * far, reached and abs(far) <= abs(near)
    return bound < 0 or (bound == 0 and not reached)


CLAIMS: dict[tuple[str, str], Check] = {
    ("bimatrix", "profile"): check_profile,
    ("bimatrix", "none-within"): check_none_within,
}
