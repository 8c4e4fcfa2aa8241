"""The part of a table that a list of equilibria is asked to cover."""

from exact.base.game import Document
from exact.base.rationals import text
from exact.check.lemmas.lists import Region


def moves_in(region: Region | None, player: int, size: int) -> tuple[list[int], list[int]]:
    """The moves that every strategy in the region uses, and those that some may."""
    if region is None:
        return [], list(range(size))
    lows, highs = zip(*region.boxes[player], strict=True)
    return [k for k in range(size) if lows[k]], [k for k in range(size) if highs[k]]


def scope_document(region: Region | None) -> Document:
    """The claim's `within`, unless the list covers the whole game."""
    if region is None:
        return {}
    return {"within": [[list(map(text, ends)) for ends in box] for box in region.boxes]}
