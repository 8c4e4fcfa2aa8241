"""No perfect equilibrium of two players lies in a region.

A step either splits on which move of a dominated strategy is unused, by the lemma of perfect.py, or
shows that no Nash equilibrium is left.
"""

from functools import partial

from ...core.game import SIDES, Conclusion, Game
from ...core.shapes import Json, read_object
from ...lemmas.boxes import read_box, read_range
from ...lemmas.cases import require_all_closed
from ...lemmas.lists import Region
from ...lemmas.refinements import AllRefined, conclude_list
from .bimatrix import Bimatrix
from .perfect import read_dominated
from .short_cases import check_none_within
from .two_players import as_bimatrix

Unused = frozenset[tuple[int, int]]  # players, each with a move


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
        found = read_dominated(game, step, where)
        box = region.boxes[found.player]
        return [
            unused | {(found.player, move)} for move in sorted(found.excess) if not box[move][0]
        ]
    narrowed = {**claim, **{side: list(claim[side]) for side in SIDES}}
    for player, move in unused:
        narrowed[SIDES[player]][move] = ["0", "0"]
    check_none_within(game, narrowed, step)
    return []
