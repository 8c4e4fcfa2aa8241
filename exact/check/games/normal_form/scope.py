"""The part of a table within which a list of equilibria is claimed to be complete."""

from collections.abc import Sequence

from ...core.shapes import Json, read_list
from ...lemmas.boxes import read_box
from ...lemmas.lists import Region


def read_scope(claim: Json, shape: Sequence[int]) -> Region | None:
    """The optional claim.within: a range for each probability of each player."""
    if "within" not in claim:
        return None
    nodes = zip(read_list(claim["within"], "claim.within", len(shape)), shape, strict=True)
    boxes = [read_box(node, "each of claim.within", size) for node, size in nodes]
    return Region(boxes, [()] * len(shape))


def forced_moves(region: Region | None, player: int, size: int) -> tuple[set[int], set[int]]:
    """The moves that the player uses throughout the region, and those used anywhere in it."""
    if region is None:
        return set(), set(range(size))
    box = list(enumerate(region.boxes[player]))
    return {move for move, (low, _) in box if low}, {move for move, (_, high) in box if high}
