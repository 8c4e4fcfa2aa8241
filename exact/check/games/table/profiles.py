"""Claims about particular strategies of a general-sum game.

Lemma. In an equilibrium each move is unused or a best reply, which splits the search into cases.
Within a case, each opposing move earns at most the opponent's payoff w, and a best reply earns
exactly w. So the sum of weight × (w - what the move earns) is at least 0, for any weights that are
negative only on best replies. If that sum is negative throughout the box, the case is empty.
"""

from dataclasses import dataclass
from fractions import Fraction

from ...core.facts import Facts
from ...core.game import PLAYERS, SIDES, Conclusion, read_player, read_side
from ...core.numerals import Vector, brief
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object, read_rationals
from ...core.work import limit_work
from ...lemmas.boxes import Box, best_within, box_words, has_room, read_box
from .bimatrix import Bimatrix, Profile

Moves = frozenset[tuple[int, int]]
# An end is included only if it is nearer to 0 than the other, or equals it. Empty for any payoff.
Range = tuple[Fraction, ...]


@dataclass(frozen=True)
class BestReply(Profile):
    replier: int


@dataclass(frozen=True)
class NoEquilibriumWithin(Facts):
    boxes: list[Box]
    payoffs: list[Range]


def _read_stated(game: Bimatrix, claim: Json, proof: Json) -> Profile:
    read_object(proof, "proof", "")
    profile = game.read_profile(claim["profile"], "claim.profile")
    profile.require_stated(claim)
    return profile


def _pay(game: Bimatrix, profile: Profile) -> str:
    payoffs = " and ".join(map(brief, profile.payoffs))
    return f"In {game.describe()}, the stated strategies pay {payoffs}"


def check_profile(game: Bimatrix, claim: Json, proof: Json) -> Conclusion:
    profile = _read_stated(game, read_object(claim, "claim", "profile payoffs gains"), proof)
    gains = " and ".join(map(brief, profile.gains))
    return f"{_pay(game, profile)}, and the players' best deviations gain {gains}.", profile


def check_best_reply(game: Bimatrix, claim: Json, proof: Json) -> Conclusion:
    replier = 1 - read_side(claim, "profile payoffs gains")
    profile = _read_stated(game, claim, proof)
    game.require_no_gain(profile, replier, "claim.profile does not hold a best reply")
    return (
        f"{_pay(game, profile)}, and the {SIDES[replier]} player's is a best reply.",
        BestReply(**vars(profile), replier=replier),
    )


def check_none_within(game: Bimatrix, claim: Json, proof: Json) -> Conclusion:
    read_object(claim, "claim", "row column row_payoff column_payoff")
    boxes = [read_box(claim[s], f"claim.{s}", game.shape[k]) for k, s in enumerate(SIDES)]
    ranges = [_read_range(claim[f"{side}_payoff"], f"claim.{side}_payoff") for side in SIDES]
    steps = read_list(read_object(proof, "proof", "cases")["cases"], "proof.cases")
    limit_work(100 * len(steps) * sum(game.shape) ** 2)
    surely_used = frozenset((k, i) for k in PLAYERS for i, (low, _) in enumerate(boxes[k]) if low)
    pending: list[tuple[Moves, Moves]] = [(frozenset(), surely_used)]
    for index, step in enumerate(steps):
        where = f"proof.cases[{index}]"
        if not pending:
            raise Rejected(f"{where} comes after the last case")
        unused, best = pending.pop()
        splits = type(step) is dict and "split" in step
        read_object(step, where, "side split" if splits else "side weights")
        player = read_player(step["side"], f"{where}.side")
        if splits:
            move = player, read_integer(step["split"], f"{where}.split", 0, game.shape[player] - 1)
            pending += [(unused, best | {move}), (unused | {move}, best)]
            continue
        weights = read_rationals(step["weights"], f"{where}.weights", game.shape[1 - player])
        if any(weight < 0 and (1 - player, j) not in best for j, weight in enumerate(weights)):
            raise Rejected(f"{where} has a negative weight on a move that may not be a best reply")
        box = [
            (Fraction(0),) * 2 if (player, i) in unused else r for i, r in enumerate(boxes[player])
        ]
        if not _is_empty(game, player, weights, box, ranges[1 - player]):
            raise Rejected(f"{where} does not rule out its case")
    if pending:
        raise Rejected("proof.cases leaves a case open")
    limits = (
        f"the {side} player's probabilities in {box_words(box)}{_range_words(ends)}"
        for side, box, ends in zip(SIDES, boxes, ranges, strict=True)
    )
    words = f"In {game.describe()}, no equilibrium has {', and '.join(limits)}."
    return words, NoEquilibriumWithin(boxes, ranges)


def _is_included(end: Fraction, other: Fraction) -> bool:
    return end == other or abs(end) < abs(other)


def _range_words(ends: Range) -> str:
    if not ends:
        return ""
    before, after = "(["[_is_included(*ends)], ")]"[_is_included(*ends[::-1])]
    return f" and payoff in {before}{brief(ends[0])}, {brief(ends[1])}{after}"


def _read_range(node: Json, where: str) -> Range:
    ends = read_rationals(node, where)
    if ends and (len(ends) != 2 or ends[0] > ends[1]):
        raise Rejected(f"{where} must be empty, or a low and a high")
    return ends


def _is_empty(game: Bimatrix, player: int, weights: Vector, box: Box, payoff: Range) -> bool:
    if not has_room(box):
        return True
    earned, denominator = game.tables[1 - player].against(1 - player, weights)
    earned = earned or [0] * len(box)
    bound, reached = best_within([Fraction(-entry, denominator) for entry in earned], box)
    if total := sum(weights):
        if not payoff:
            return False
        far, near = payoff[::-1] if total > 0 else payoff
        bound, reached = bound + total * far, reached and _is_included(far, near)
    return bound < 0 or (bound == 0 and not reached)
