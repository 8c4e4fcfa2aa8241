"""No optimal strategy of a constant-sum tree lies in given boxes.

Lemma. Against a fixed reply, the best strategy within a box for each information set is found set
by set, later sets first, as a best reply is.
"""

from collections.abc import Sequence
from fractions import Fraction

from ...core.game import Conclusion, read_side
from ...core.numerals import Box
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...core.work import limit_work
from ...lemmas import strategies
from ...lemmas.boxes import best_within, has_room, read_box
from .game import Tree


def best_in_set(
    gains: Sequence[Fraction], reached: Sequence[bool], box: Box
) -> tuple[Fraction, bool]:
    """As `best_within`, where some gains are only approached: the bound needs them unused."""
    best, _ = best_within(gains, box)
    if any(low > 0 and not is_reached for (low, _), is_reached in zip(box, reached, strict=True)):
        return best, False
    usable = [ends if ok else (Fraction(0),) * 2 for ends, ok in zip(box, reached, strict=True)]
    return best, sum(high for _, high in usable) >= 1 and best_within(gains, usable) == (best, True)


def check_none_within(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """A best reply among the strategies in the boxes, set by set, falls short of the value."""
    player = read_side(claim, "value boxes")
    optimum = game.read_optimum(claim, read_object(proof, "proof", "row column reply"))
    reply, own = game.read_strategy(1 - player, proof["reply"], "proof.reply"), game.players[player]
    boxes = [
        read_box(node, f"claim.boxes[{index}]", len(own.numbers[index]))
        for index, node in enumerate(read_list(claim["boxes"], "claim.boxes", len(own.sets)))
    ]
    totals, denominator = game.gains(player, reply)
    gains, reached = list(map(Fraction, totals)), [True] * own.size
    for actions, before, box in reversed(list(zip(own.numbers, own.before, boxes, strict=True))):
        best, ok = best_in_set([gains[a] for a in actions], [reached[a] for a in actions], box)
        gains[before], reached[before] = gains[before] + best, reached[before] and ok
        limit_work(100 * own.size, gains[before].numerator, gains[before].denominator)
    surplus = gains[0] / denominator - game.sign(player) * optimum.value
    if all(map(has_room, boxes)) and (surplus > 0 or (surplus == 0 and reached[0])):
        raise Rejected("proof.reply does not hold every strategy in the boxes short of the value")
    return strategies.conclude_none_within(game, optimum, player, [r for b in boxes for r in b])
